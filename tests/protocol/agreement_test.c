// After any series of edits the server shows what a fresh `check` finds, and reports what `report` does. The
// server has the folder `live`; the commands have `fresh`, where the editor's unsaved texts are saved.
#include "analysis/base/map.h"
#include "tests/protocol/capable_editor.h"
#include "tests/support/command.h"
#include "tests/support/random.h"
#include "tests/support/templates.h"

#include <criterion/parameterized.h>
#include <stdio.h>

enum { STEPS = 60, MOST_EVENTS_PER_STEP = 3, GREATEST_WEIGHT = 16 };

#define SCENE_WITH(scripts)                                                                                  \
    "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://src/main/" scripts "\" id=\"1\"]\n"

static const Template more_templates[] = {
    {"Boss.kt",
     "«package foes¦package foes¦package other¦»\n«import kit.Armed¦import kit.*¦import kit.Armed as "
     "Base¦»\n" IMPORTS "«@Script ¦@Script(kit.Armed.TAG) ¦»class Boss : «Armed¦Armed¦Base¦Node»() {\n"
     "    «@Export ¦¦@Export private »var rage = «1¦ammo¦kit.Armed.ROUNDS¦kit.Gun().range()»\n"
     "    «@Register ¦»fun roar() { «¦call(\"reload\")¦call(\"roar\")¦rpc(\"reload\")» }\n"
     "    «¦override fun _ready() {}¦// gdjls: ignore[non-public-member]»\n}\n"},
    {"Armed.java",
     "package kit;\nimport godot.annotation.*;\n«@Script ¦»public «¦abstract »class Armed extends "
     "godot.api.«Node¦Node2D¦Resource» {\n"
     "    public static final String TAG = «\"Hero\"¦\"Boss\"¦\"Gun\"»;\n"
     "    public static final «int¦double» ROUNDS = 6;\n"
     "    «@Export ¦»«public¦protected» «int¦String¦Gun» «ammo¦ammo¦shells»;\n"
     "    «@Register ¦@Register @Rpc ¦»public void reload(«¦int count») {}\n}\n"},
    {"Gun.scala",
     "package kit\nimport godot.annotation.*\n«@Script ¦»class Gun extends «Armed¦godot.api.Node»:\n"
     "  «@Export ¦»var range«: Float¦» = Armed.ROUNDS\n"},
    {"hero.tscn",
     SCENE_WITH("«kotlin/Base.kt¦java/Middle.java¦scala/Leaf.scala¦kotlin/User.kt»") //
     "[node name=\"Hero\" type=\"«Node¦Node2D»\"]\nscript = ExtResource(\"1\")\n"
     "«health = 2¦health = \"full\"¦»\n«armour = 1¦speed = 1.5¦copied = 3¦»\n"
     "«¦[connection signal=\"hit\" from=\".\" to=\".\" method=\"fire\"]»\n"},
    {"boss.tscn", SCENE_WITH("«kotlin/Boss.kt¦kotlin/moved/Boss.kt¦java/Armed.java¦scala/Gun.scala»") //
     "[node name=\"Boss\" type=\"«Node¦Node2D»\"]\n«script = ExtResource(\"1\")¦»\n«ammo = 2¦rage = 1¦»\n"},
    {"level.tscn",
     "[gd_scene format=3]\n[ext_resource type=\"PackedScene\" path=\"res://hero.tscn\" id=\"1\"]\n"
     "[ext_resource type=\"PackedScene\" path=\"res://«boss¦boss¦level».tscn\" id=\"2\"]\n"
     "[node name=\"Level\" type=\"Node\"]\n"
     "[node name=\"A\" parent=\".\" instance=ExtResource(\"1\")]\n«health = 5¦armour = 2¦»\n"
     "[node name=\"B\" parent=\".\" instance=ExtResource(\"2\")]\n«ammo = 5¦range = 2.0¦»\n"
     "[connection signal=\"«hit¦ready»\" from=\"A\" to=\"B\" method=\"«reload¦roar»\"]\n"},
};

static const Template build_script = {
    "build.gradle.kts",
    BUILD "«¦godot { annotationProcessingMode.set(AnnotationProcessingMode.Explicit) }¦"
          "godot { annotationProcessingMode.set(AnnotationProcessingMode.Automatic) }»\n"};

// A text's `data` is NULL if there is none.
typedef struct {
    const Template *template;
    bool is_moved;
    Str saved, typed;
} File;

typedef struct {
    uint64_t random;
    File files[SOURCE_TEMPLATE_COUNT + COUNT_OF(more_templates)], script;
    int version;
    StrBuilder history;
    Map diagnostics; // By path: the lines of its diagnostics, a `StrVec *`.
} Game;

static const char *path_of(const File *file) {
    Str ending = gdj_str_after_last(gdj_str(file->template->name), '.');
    const char *folder = gdj_str_is(ending, "kt")                  ? SOURCES
                         : gdj_str_is_one_of(ending, "java scala") ? json("src/main/%s/", ending.data).data
                                                                   : "";
    return json("%s%s%s", folder, file->is_moved ? "moved/" : "", file->template->name).data;
}

static const char *live_path(const File *file) {
    return json("live/%s", path_of(file)).data;
}

static void put(const char *path, Str text) {
    if (text.data)
        gdj_sandbox_write(sandbox, path, text);
    else
        remove(gdj_sandbox_path(sandbox, path).data);
}

static void mirror(const File *file) {
    put(json("fresh/%s", path_of(file)).data, file->typed.data ? file->typed : file->saved);
}

// The server's own watcher would see it too, but nothing tells when it has.
static void save(File *file, Str text) {
    file->saved = text;
    put(live_path(file), text);
    mirror(file);
    if (client)
        tell_of_change(live_path(file));
}

static void type(Game *game, File *file, Str text) {
    if (file->typed.data)
        change(live_path(file), ++game->version, json("{'text':%s}", gdj_quoted(sandbox->arena, text)));
    else
        open_file(live_path(file), gdj_str_copy(sandbox->arena, text).data);
    file->typed = text;
    mirror(file);
}

static Str any_text(Game *game, const File *file) {
    return gdj_choose_text(sandbox->arena, gdj_random_below(&game->random, UINT32_MAX), file->template);
}

static void rewrite(Game *game, File *file) {
    save(file, any_text(game, file));
}

static void retype(Game *game, File *file) {
    type(game, file, any_text(game, file));
}

// The server hears of a half-typed text, and works on it.
static void type_in_two_goes(Game *game, File *file) {
    Str text = any_text(game, file);
    type(game, file, gdj_str_slice(text, 0, gdj_random_below(&game->random, text.length)));
    catch_up();
    type(game, file, text);
}

static void add_a_line(Game *game, File *file) {
    type(game, file, gdj_str_concat(sandbox->arena, STR("\n"), file->typed.data ? file->typed : file->saved));
}

static void close_file(Game *game, File *file) {
    (void)game;
    notify_of("textDocument/didClose", live_path(file));
    file->typed = (Str){0};
    mirror(file);
}

static void save_typed(Game *game, File *file) {
    (void)game;
    save(file, file->typed.data ? file->typed : file->saved);
}

static void delete_file(Game *game, File *file) {
    close_file(game, file);
    save(file, (Str){0});
}

static void move_file(Game *game, File *file) {
    Str text = file->saved;
    delete_file(game, file);
    file->is_moved = !file->is_moved;
    save(file, text);
}

static void change_mode(Game *game, File *file) {
    (void)file;
    rewrite(game, &game->script);
}

// Each request leaves something behind in the engine that a later edit has to drop.
static void look_around(Game *game, File *file) {
    (void)game;
    result_of("textDocument/codeLens", about(live_path(file)));
    result_of("workspace/symbol", json("{'query':'a'}"));
}

static const struct {
    const char *name;
    void (*happen)(Game *game, File *file);
    uint32_t weight;
    bool needs_file;
} events[] = {
    {"rewrite", rewrite, 16, false},
    {"retype", retype, 16, true},
    {"type in two goes", type_in_two_goes, 6, true},
    {"add a line to", add_a_line, 4, true},
    {"close", close_file, 6, true},
    {"save", save_typed, 4, true},
    {"delete", delete_file, 4, true},
    {"move", move_file, 2, true},
    {"look around in", look_around, 4, true},
    {"change the mode, leaving", change_mode, 1, false},
};

static void let_something_happen(Game *game) {
    uint32_t at;
    do
        at = gdj_random_below(&game->random, COUNT_OF(events));
    while (gdj_random_below(&game->random, GREATEST_WEIGHT) >= events[at].weight);
    File *file = &game->files[gdj_random_below(&game->random, COUNT_OF(game->files))];
    at = events[at].needs_file && !file->saved.data ? 0 : at;
    gdj_append_format(&game->history, "\n%s %s", events[at].name, path_of(file));
    events[at].happen(game, file);
}

static void take_diagnostics(Game *game, const cJSON *params) {
    static const char *const severities[] = {"", "error", "warning", "info"};
    Str path =
        gdj_str_from(gdj_json_text_at(params, "uri"), json("file://%s/live/", sandbox->root.data).length);
    StrVec *lines = NEW(sandbox->arena, StrVec);
    gdj_map_put(sandbox->arena, &game->diagnostics, gdj_str_copy(sandbox->arena, path), lines);
    const cJSON *each;
    cJSON_ArrayForEach(each, gdj_json_at(params, "diagnostics")) {
        // Only a server can know what a member was called earlier.
        if (strcmp(text_at(each, "code"), "used-by-scene") != 0)
            VEC_PUSH(sandbox->arena, *lines,
                     json("%s %s %s %s: %s", path.data, range_text(each),
                          severities[number_at(each, "severity")], text_at(each, "code"),
                          text_at(each, "message")));
    }
}

// Names the first line that only one of them has, or has more often.
static void expect_same(const Game *game, StrVec server, StrVec command) {
    Str end = STR("~");
    VEC_PUSH(sandbox->arena, server, end);
    VEC_PUSH(sandbox->arena, command, end);
    qsort(server.items, server.count, sizeof(Str), gdj_str_order);
    qsort(command.items, command.count, sizeof(Str), gdj_str_order);
    for (uint32_t i = 0; i < server.count; i++)
        if (!gdj_str_equal(server.items[i], command.items[i]))
            cr_assert_fail("%s\nthe server has\n%s\nwhere a fresh start has\n%s", game->history.data,
                           server.items[i].data, command.items[i].data);
}

static StrVec shown_by_server(Game *game) {
    cr_assert_not_null(gdj_client_request(client, "test/barrier", STR("null")), "%s", game->history.data);
    for (cJSON *message; (message = cJSON_DetachItemFromArray(client->received, 0)); cJSON_Delete(message))
        if (gdj_json_at(message, "params.diagnostics"))
            take_diagnostics(game, gdj_json_at(message, "params"));
    StrVec all = {0};
    for (uint32_t i = 0; i < game->diagnostics.capacity; i++)
        if (game->diagnostics.entries[i].value)
            VEC_EACH (line, *(const StrVec *)game->diagnostics.entries[i].value)
                VEC_PUSH(sandbox->arena, all, *line);
    return all;
}

static cJSON *fresh_json(const char *const *words) {
    return gdj_command_json(gdj_command(sandbox->arena, gdj_sandbox_path(sandbox, "fresh").data, words));
}

static StrVec found_by_check(void) {
    cJSON *result = fresh_json(WORDS("check", "--output-format=json"));
    StrVec lines = {0};
    const cJSON *each;
    cJSON_ArrayForEach(each, gdj_json_at(result, "findings")) {
        VEC_PUSH(sandbox->arena, lines,
                 json("%s %d:%d-%d:%d %s %s: %s", text_at(each, "path"), number_at(each, "line") - 1,
                      number_at(each, "column") - 1, number_at(each, "endLine") - 1,
                      number_at(each, "endColumn") - 1, text_at(each, "severity"), text_at(each, "rule"),
                      text_at(each, "message")));
    }
    cJSON_Delete(result);
    return lines;
}

// A line for each value, without the places that only an editor gets.
static void flatten(const cJSON *value, const char *way, StrVec *lines) {
    if (!value->child)
        VEC_PUSH(sandbox->arena, *lines, json("%s = %s", way, gdj_json_shown(sandbox->arena, value)));
    int index = 0;
    for (const cJSON *item = value->child; item; item = item->next) {
        const char *step = item->string ? item->string : json("%d", index++).data;
        if (!gdj_str_is_one_of(gdj_str(step), "uri range"))
            flatten(item, json("%s/%s", way, step).data, lines);
    }
}

static void expect_same_report(const Game *game) {
    StrVec server = {0}, command = {0};
    cJSON *printed = fresh_json(WORDS("report", "--mode=all", "--output-format=json"));
    flatten(printed, "", &command);
    cJSON_Delete(printed);
    flatten(result_of("gdjls/report", json("{'mode':'all'}")), "", &server);
    expect_same(game, server, command);
}

static StrVec symbols_of_server(void) {
    StrVec lines = {0};
    const cJSON *each, *all = result_of("workspace/symbol", json("{'query':''}"));
    cJSON_ArrayForEach(each, all) {
        VEC_PUSH(sandbox->arena, lines,
                 json("%s, %s, %s", text_at(each, "name"), text_at(each, "containerName"),
                      place_text(gdj_json_at(each, "location"))));
    }
    return lines;
}

static void start_in(const char *folder) {
    launch(NULL);
    initialize(json("{'rootUri':%s,'capabilities':" ALL_CAPABILITIES "}", uri(folder)));
}

static void expect_same_symbols(const Game *game) {
    LspClient *old = client;
    start_in("fresh");
    StrVec fresh = symbols_of_server();
    shut_down();
    client = old;
    expect_same(game, symbols_of_server(), fresh);
}

static void start_game(Game *game) {
    for (size_t i = 0; i < COUNT_OF(game->files); i++) {
        game->files[i].template =
            i < SOURCE_TEMPLATE_COUNT ? &gdj_source_templates[i] : &more_templates[i - SOURCE_TEMPLATE_COUNT];
        rewrite(game, &game->files[i]);
    }
    game->script.template = &build_script;
    rewrite(game, &game->script);
    for (Str folders = STR("live fresh"); folders.length;) {
        Str folder = gdj_str_cut(&folders, ' ');
        write_file(json("%.*s/project.godot", STR_ARG(folder)).data, "");
        write_file(json("%.*s/settings.gradle.kts", STR_ARG(folder)).data, "rootProject.name = \"game\"");
    }
    start_in("live");
}

ParameterizedTestParameters(protocol_agreement, holds_after_any_edits) {
    static unsigned seeds[] = {1, 2, 3, 4, 5, 6, 7, 8};
    return cr_make_param_array(unsigned, seeds, COUNT_OF(seeds));
}

ParameterizedTest(const unsigned *seed, protocol_agreement, holds_after_any_edits, .init = set_up,
                  .fini = tear_down) {
    Game game = {*seed, .version = 1, .history.arena = sandbox->arena};
    gdj_append_format(&game.history, "seed %u:", *seed);
    start_game(&game);
    for (int step = 0; step < STEPS; step++) {
        for (uint32_t left = gdj_random_below(&game.random, MOST_EVENTS_PER_STEP) + 1; left; left--)
            let_something_happen(&game);
        expect_same(&game, shown_by_server(&game), found_by_check());
        // A report works out everything, which could hide what an edit has failed to drop.
        if (gdj_random_below(&game.random, 4) == 0)
            expect_same_report(&game);
        if (gdj_random_below(&game.random, 4) == 0)
            expect_same_symbols(&game);
    }
    shut_down();
}
