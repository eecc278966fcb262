// Times the language server: each request, its builds, and typing in an ordinary script and in the most
// extended one.
#include "analysis/base/map.h"
#include "analysis/project/disk.h"
#include "lsp/server/message.h"
#include "lsp/server/uri.h"
#include "tests/bench/parts.h"
#include "tests/bench/visit.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

enum { PATIENCE = 300, SETTLING_MILLISECONDS = 500 };

// -- Choosing scripts

typedef struct {
    Str name;
    const cJSON *report;
    uint64_t file_size;
    uint32_t descendants;
} Candidate;
typedef VEC(Candidate) Candidates;

// Of a report's first module, in its one mode.
static const cJSON *classes_in(const cJSON *reply) {
    const cJSON *modes = gdj_json_follow(reply, "result/modules/0/modes");
    return modes ? gdj_json_at(modes->child, "classes") : NULL;
}

static int compare_sizes(const void *a, const void *b) {
    const Candidate *left = a, *right = b;
    return (left->file_size > right->file_size) - (left->file_size < right->file_size);
}

// The scripts that have a source, the smallest first.
static Candidates list_candidates(Arena *arena, const cJSON *classes) {
    Candidates all = {0};
    const cJSON *class, *ancestor;
    cJSON_ArrayForEach(class, classes) {
        Str uri = gdj_json_text_at(class, "uri");
        if (uri.data)
            VEC_PUSH(arena, all,
                     (Candidate){gdj_json_text_at(class, "fqName"), class,
                                 gdj_file_stamp(arena, gdj_path_of_uri(arena, uri)).size, 0});
    }
    if (all.count == 0)
        gdj_bench_fail("the project has no scripts");
    qsort(all.items, all.count, sizeof(Candidate), compare_sizes);
    Map by_name = {0};
    VEC_EACH (candidate, all)
        gdj_map_put(arena, &by_name, candidate->name, candidate);
    VEC_EACH (candidate, all)
        cJSON_ArrayForEach(ancestor, gdj_json_at(candidate->report, "ancestors")) {
            Candidate *extended = gdj_map_get(&by_name, gdj_str(ancestor->valuestring));
            if (extended)
                extended->descendants++;
        }
    return all;
}

// Their entries in a report, which the caller deletes.
typedef struct {
    cJSON *ordinary, *widest;
} Choice;

static Choice choose_scripts(Game *game, Visit *visit) {
    const cJSON *reply = gdj_visit_ask(visit, "gdjls/report", STR("{\"outline\":true}"), NULL);
    Candidates all = list_candidates(visit->arena, classes_in(reply));
    const Candidate *ordinary = &all.items[all.count / 2], *widest = ordinary;
    VEC_EACH (candidate, all) {
        if (game->ordinary && gdj_str_is(candidate->name, game->ordinary))
            ordinary = candidate;
        if (candidate->descendants > widest->descendants)
            widest = candidate;
    }
    game->ordinary = gdj_str_copy(visit->arena, ordinary->name).data;
    Str path = gdj_path_of_uri(visit->arena, gdj_json_text_at(ordinary->report, "uri"));
    game->ordinary_path = gdj_path_relative(visit->arena, game->folder.root, path).data;
    game->widest_descendants = widest->descendants;
    return (Choice){cJSON_Duplicate(ordinary->report, true), cJSON_Duplicate(widest->report, true)};
}

typedef struct {
    OpenFile file;
    Place name_start, name_end, property_end, comment;
    bool has_property;
} Script;

static Str about_file(const Visit *visit, const OpenFile *file) {
    return gdj_str_format(visit->arena, "{\"textDocument\":{\"uri\":%s}}", file->uri);
}

// Returns the place after its mark.
static Place add_comment(Visit *visit, const OpenFile *file) {
    gdj_visit_type(visit, file, file->end, 0, "//");
    return (Place){file->end.line, file->end.byte + 2};
}

static Script open_script(Visit *visit, const cJSON *entry) {
    Script script = {gdj_visit_open(visit, entry), gdj_place_of(entry, "start"),
                     .name_end = gdj_place_of(entry, "end")};
    const cJSON *reply = gdj_visit_ask(visit, "gdjls/report", about_file(visit, &script.file), NULL);
    const cJSON *property = gdj_json_follow(classes_in(reply), "0/properties/0");
    script.has_property = gdj_json_at(property, "range");
    if (script.has_property)
        script.property_end = gdj_place_of(property, "end");
    script.comment = add_comment(visit, &script.file);
    return script;
}

// -- Requests

static Str about_place(const Visit *visit, const OpenFile *file, Place place) {
    return gdj_str_format(
        visit->arena,
        "{\"textDocument\":{\"uri\":%s},\"position\":{\"line\":%u,\"character\":%u},\"context\":{"
        "\"diagnostics\":[]},"
        "\"range\":{\"start\":{\"line\":0,\"character\":0},\"end\":{\"line\":%u,\"character\":0}}}",
        file->uri, place.line, place.byte, file->end.line);
}

// Returns the last reply's result.
static const cJSON *time_any_reply(Game *game, Visit *visit, const char *label, const char *method,
                                   Str params) {
    Samples times = {.patience = PATIENCE};
    const cJSON *reply = NULL;
    for (double time; gdj_wants_sample(&times); gdj_add_sample(&times, time))
        reply = gdj_visit_ask(visit, method, params, &time);
    gdj_note_time(game, label, gdj_median(&times));
    return gdj_json_at(reply, "result");
}

// A quick answer counts for nothing if it is empty, which in a generated game none should be.
static const cJSON *require_answer(const Game *game, const char *label, const cJSON *result) {
    const cJSON *list = gdj_json_at(result, "items") ? gdj_json_at(result, "items") : result;
    if (!result || (game->script_count && !list->child))
        gdj_bench_fail("the server gave nothing for %s", label);
    return result;
}

static const cJSON *time_request(Game *game, Visit *visit, const char *label, const char *method,
                                 Str params) {
    return require_answer(game, label, time_any_reply(game, visit, label, method, params));
}

// A letter is typed and deleted in turn, and the request follows the diagnostics of each. It goes into a name
// if it can, so that nothing known of the class still holds. Returns the last reply's result.
static const cJSON *time_first_reply(Game *game, Visit *visit, const Script *script, const char *label,
                                     const char *method, Str params) {
    Place place = script->has_property ? script->property_end : script->comment;
    Samples times = {.patience = PATIENCE};
    const cJSON *reply = NULL;
    for (double typed, deleted; gdj_wants_sample(&times); gdj_add_sample(&times, (typed + deleted) / 2)) {
        gdj_visit_type(visit, &script->file, place, 0, "x");
        gdj_visit_ask(visit, method, params, &typed);
        gdj_visit_type(visit, &script->file, place, 1, "");
        reply = gdj_visit_ask(visit, method, params, &deleted);
    }
    gdj_note_time(game, gdj_str_format(visit->arena, "%s" AFTER_KEYSTROKE, label).data, gdj_median(&times));
    return gdj_json_at(reply, "result");
}

// One that editors make as the user types: on unchanged text, and as the first after a keystroke.
static void time_frequent_request(Game *game, Visit *visit, const Script *script, const char *label,
                                  const char *method, Str params) {
    time_request(game, visit, label, method, params);
    require_answer(game, label, time_first_reply(game, visit, script, label, method, params));
}

static void time_completion(Game *game, Visit *visit, const Script *script, const char *label, Str before) {
    const OpenFile *file = &script->file;
    ptrdiff_t at = gdj_str_find(file->text, before);
    if (at >= 0)
        time_frequent_request(
            game, visit, script, label, "textDocument/completion",
            about_place(visit, file, gdj_place_in(visit->arena, file->text, (size_t)at + before.length)));
}

static void time_navigation(Game *game, Visit *visit, Str name) {
    const cJSON *use = time_request(game, visit, "references", "textDocument/references", name)->child;
    if (!use)
        return;
    Place place = gdj_place_of(use, "start");
    OpenFile scene = gdj_visit_open(visit, use);
    time_request(game, visit, "definition, from a scene", "textDocument/definition",
                 about_place(visit, &scene, place));
}

static void time_file_requests(Game *game, Visit *visit, const Script *script) {
    Str name = about_place(visit, &script->file, script->name_start), file = about_file(visit, &script->file);
    // A pause, since a server that is still busy from its start would flatter every ratio to this.
    uv_sleep(SETTLING_MILLISECONDS);
    time_any_reply(game, visit, EMPTY_REQUEST, "bench/nothing", STR("{}"));
    time_first_reply(game, visit, script, EMPTY_REQUEST, "bench/nothing", STR("{}"));
    time_frequent_request(game, visit, script, HOVER, "textDocument/hover", name);
    time_completion(game, visit, script, COMPLETION, STR("@"));
    time_completion(game, visit, script, STRING_COMPLETION, STR("getNodeOrNull(\""));
    time_frequent_request(game, visit, script, CODE_ACTION, "textDocument/codeAction", name);
    time_frequent_request(game, visit, script, CODE_LENS, "textDocument/codeLens", name);
    time_frequent_request(game, visit, script, INLAY_HINT, "textDocument/inlayHint", name);
    time_navigation(game, visit, name);
    time_any_reply(
        game, visit, "command gdjls.showScript", "workspace/executeCommand",
        gdj_str_format(visit->arena, "{\"command\":\"gdjls.showScript\",\"arguments\":[%s]}", name.data));
    time_request(game, visit, "gdjls/explain, at a place", "gdjls/explain", name);
    time_request(game, visit, "gdjls/report, of a file", "gdjls/report", file);
    time_request(game, visit, "gdjls/status, in summary", "gdjls/status", STR("{\"summary\":true}"));
}

static void time_project_requests(Game *game, Visit *visit) {
    Arena *arena = visit->arena;
    Str name = gdj_str(game->ordinary);
    Str query = gdj_str_format(arena, "{\"query\":%s}", gdj_quoted(arena, gdj_str_after_last(name, '.')));
    double time;
    gdj_visit_ask(visit, "workspace/symbol", query, &time);
    gdj_note_time(game, "workspace symbols, the first search", time);
    time_request(game, visit, "workspace symbols", "workspace/symbol", query);
    time_request(game, visit, "gdjls/explain, by name", "gdjls/explain",
                 gdj_str_format(arena, "{\"name\":%s}", gdj_quoted(arena, name)));
    time_request(game, visit, "gdjls/report, in outline", "gdjls/report", STR("{\"outline\":true}"));
    time_any_reply(game, visit, "gdjls/report, of everything", "gdjls/report", STR("{}"));
    time_request(game, visit, "gdjls/status", "gdjls/status", STR("{}"));
    gdj_note_time(game, "another mode, by a setting",
                  gdj_visit_tell(visit, "workspace/didChangeConfiguration",
                                 STR("{\"settings\":{\"gdjls\":{\"mode\":\"explicit\"}}}")));
}

// -- Typing

// A letter is typed and deleted in turn.
static void time_typing(Game *game, Visit *visit, const OpenFile *file, Place place, const char *label) {
    Samples times = {.patience = PATIENCE};
    while (gdj_wants_sample(&times)) {
        double typing = gdj_visit_type(visit, file, place, 0, "x");
        gdj_add_sample(&times, (typing + gdj_visit_type(visit, file, place, 1, "")) / 2);
    }
    gdj_note_time(game, label, gdj_median(&times));
}

static void time_edits(Game *game, Visit *visit, const Script *script, const char *prefix) {
    Arena *arena = visit->arena;
    const OpenFile *file = &script->file;
    time_typing(game, visit, file, script->comment, gdj_str_format(arena, "%s" IN_COMMENT, prefix).data);
    if (script->has_property)
        time_typing(game, visit, file, script->property_end,
                    gdj_str_format(arena, "%s" IN_PROPERTY, prefix).data);
    time_typing(game, visit, file, script->name_end, gdj_str_format(arena, "%s" IN_CLASS, prefix).data);
}

// Answers about a whole project can take more memory than the server holds, so they get a server of their
// own.
void gdj_time_server(Game *game) {
    Visit visit = gdj_start_visit(game);
    Choice choice = choose_scripts(game, &visit);
    time_project_requests(game, &visit);
    gdj_end_visit(&visit);

    double start = gdj_now();
    visit = gdj_start_visit(game);
    double time = gdj_now() - start;
    gdj_note_cost(game, SERVER_START, (Cost){time, gdj_resident_megabytes(visit.client->process)});
    Script script = open_script(&visit, choice.ordinary);
    time_file_requests(game, &visit, &script);
    time_edits(game, &visit, &script, KEYSTROKE);
    gdj_note_time(game, "a save, with no build",
                  gdj_visit_tell(&visit, "textDocument/didSave", about_file(&visit, &script.file)));
    script = open_script(&visit, choice.widest);
    time_edits(game, &visit, &script, BASE_KEYSTROKE);
    gdj_note_memory(game, SERVER_MEMORY, gdj_resident_megabytes(visit.client->process));
    gdj_note_memory(game, SERVER_MEMORY ", private", gdj_private_megabytes(visit.client->process));
    gdj_end_visit(&visit);
    cJSON_Delete(choice.ordinary);
    cJSON_Delete(choice.widest);
}

// -- Builds

static Str about_command(const Visit *visit, const char *command) {
    return gdj_str_format(visit->arena, "{\"command\":\"%s\"}", command);
}

// From the command to the `gdjls/buildStatus` that ends its build.
static double time_one_build(Visit *visit, const char *command) {
    double start = gdj_now();
    gdj_client_ask(visit->client, "workspace/executeCommand", about_command(visit, command));
    for (const cJSON *message; (message = gdj_client_receive(visit->client));) {
        Str state = gdj_json_text_at(message, "params.state");
        if (!gdj_str_is(gdj_json_text_at(message, "method"), "gdjls/buildStatus") ||
            gdj_str_is(state, "running"))
            continue;
        if (gdj_str_is(state, "succeeded"))
            return (double)visit->client->last_read_time / 1e6 - start;
        gdj_bench_fail("%s: %.*s", command, STR_ARG(gdj_json_text_at(message, "params.text")));
    }
    gdj_bench_fail("the server gave no status for %s", command);
}

void gdj_time_server_builds(Game *game) {
    static const char *const commands[] = {"gdjls.checkErrors", "gdjls.fullBuild", "gdjls.build"};
    Visit visit = gdj_start_visit(game);
    gdj_visit_tell(&visit, "gdjls/trust", STR("{\"trusted\":true}"));
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Samples times = {.patience = PATIENCE};
        while (gdj_wants_sample(&times))
            gdj_add_sample(&times, time_one_build(&visit, commands[i]));
        gdj_note_time(game, gdj_str_format(visit.arena, "%s, to its gdjls/buildStatus", commands[i]).data,
                      gdj_median(&times));
    }
    time_any_reply(game, &visit, "gdjls.cancelBuild, with no build", "workspace/executeCommand",
                   about_command(&visit, "gdjls.cancelBuild"));
    gdj_end_visit(&visit);
}

// -- Age

static double idle_processor_time(const Visit *visit) {
    enum { SECOND = 1000 };
    uv_sleep(SETTLING_MILLISECONDS);
    double before = gdj_processor_time(visit->client->process);
    uv_sleep(SECOND);
    return gdj_processor_time(visit->client->process) - before;
}

// Every fourth edit gives a property a name that it never had, since names are what a server might hoard.
static void type_number(Visit *visit, const Script *script, uint32_t number) {
    enum { DIGITS = 10, EDITS_PER_NAME = 4 };
    char typed[DIGITS + 1];
    snprintf(typed, sizeof typed, "%0*u", DIGITS, number);
    bool is_name = script->has_property && number % EDITS_PER_NAME == 0;
    gdj_visit_type(visit, &script->file, is_name ? script->property_end : script->comment,
                   number > 1 ? DIGITS : 0, typed);
}

void gdj_watch_server_age(Game *game, uint32_t edits) {
    enum { EDITS_PER_LOOK = 50 };
    Visit visit = gdj_start_visit(game);
    Choice choice = choose_scripts(game, &visit);
    Script script = open_script(&visit, choice.ordinary);
    double early = NAN, late = NAN;
    for (uint32_t number = 0; number < edits; number++) {
        type_number(&visit, &script, number);
        double *peak = number < edits / 2 ? &early : &late;
        if ((number + 1) % EDITS_PER_LOOK == 0)
            *peak = fmax(*peak, gdj_private_megabytes(visit.client->process));
    }
    game->edit_count = edits;
    gdj_note_memory(game, EARLY_MEMORY, early);
    gdj_note_memory(game, LATE_MEMORY, late);
    gdj_note_time(game, IDLE_SECOND, idle_processor_time(&visit));
    gdj_end_visit(&visit);
    cJSON_Delete(choice.ordinary);
    cJSON_Delete(choice.widest);
}
