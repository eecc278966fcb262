// The commands `report`, `explain` and `status` as requests, with places that an editor can use.
#include "analysis/project/disk.h"
#include "lsp/cli/explain.h"
#include "lsp/cli/lookup.h"
#include "lsp/server/handlers.h"
#include "lsp/server/locations.h"
#include "lsp/server/subjects.h"
#include "lsp/server/uri.h"
#include "lsp/status_json.h"

// One project's part of a request.
typedef struct {
    const Session *session;
    const Served *served;
    Selection selection;
    Placer placer;
    Map files; // A `ClientFile *` for each path.
} Writing;

static void add_place(void *context, cJSON *object, Str path, Span span) {
    Writing *writing = context;
    Arena *arena = writing->selection.arena;
    const SourceFile *source = gdj_map_get(&writing->served->workspace->store->by_path, path);
    if (!source)
        return;
    ClientFile *file = gdj_map_get(&writing->files, path);
    if (!file) {
        file = NEW(arena, ClientFile);
        *file = gdj_client_file(writing->session, writing->served, arena, source->path);
        gdj_map_put(arena, &writing->files, source->path, file);
    }
    gdj_add_location(object, file, span);
}

static Writing *start_writing(const Session *session, Arena *arena, const Served *served) {
    Writing *writing = NEW(arena, Writing);
    *writing = (Writing){.session = session,
                         .served = served,
                         .selection = {.arena = arena,
                                       .working_directory = served->project->root,
                                       .placed_texts = NEW(arena, Map)},
                         .placer = {&writing->selection, add_place, writing}};
    return writing;
}

static void add_uri(cJSON *object, const char *key, Arena *arena, const Served *served, Str path) {
    gdj_json_add_string(object, key, gdj_uri_of_path(arena, gdj_served_client_path(served, arena, path)));
}

typedef struct {
    bool is_named, is_all;
    Mode mode;
    bool is_outline;
} Wishes;

static bool read_wishes(const cJSON *params, Wishes *wishes) {
    const cJSON *mode = gdj_json_at(params, "mode");
    Str name = gdj_json_text_at(params, "mode");
    *wishes = (Wishes){.is_all = gdj_str_equal_ignoring_case(name, STR("all")),
                       .is_outline = cJSON_IsTrue(gdj_json_at(params, "outline"))};
    wishes->is_named = gdj_mode_from_name(name, &wishes->mode);
    return wishes->is_all || wishes->is_named || !mode || cJSON_IsNull(mode);
}

static ModeRange modes_of(const Analysis *analysis, Wishes wishes) {
    const Target *target = analysis->registration.target;
    if (wishes.is_all)
        return (ModeRange){MODE_EXPLICIT, gdj_last_mode(target)};
    Mode mode = wishes.is_named ? gdj_available_mode(target, wishes.mode) : analysis->mode;
    return (ModeRange){mode, mode};
}

// The analysis has them in the order in which they appeared.
static ModuleFiles sorted_files(Arena *arena, const Analysis *analysis) {
    ModuleFiles files = {0};
    VEC_EACH (file, analysis->files)
        VEC_PUSH(arena, files, *file);
    gdj_sort_files(&files);
    return files;
}

static SelectedModule whole_module(Arena *arena, const Served *served, Analysis *analysis) {
    SelectedModule module = {.workspace = served->workspace, .analysis = analysis};
    VEC_EACH (file, sorted_files(arena, analysis))
        if (gdj_is_selectable(*file))
            VEC_PUSH(arena, module.files, *file);
    return module;
}

// With no `only`, all of the module.
static void add_module(Writing *writing, cJSON *modules, Analysis *analysis, ModuleFile *only,
                       Wishes wishes) {
    Arena *arena = writing->selection.arena;
    SelectedModule module = only ? (SelectedModule){writing->served->workspace, analysis, {&only, 1, 1}}
                                 : whole_module(arena, writing->served, analysis);
    ModeRange modes = modes_of(analysis, wishes);
    Report report = {.selection = &writing->selection,
                     .module = &module,
                     .first_mode = modes.first,
                     .last_mode = modes.last,
                     .judged = only ? module.files : sorted_files(arena, analysis),
                     .placer = writing->placer,
                     .is_outline = wishes.is_outline};
    if (only)
        gdj_add_file_classes(arena, &report.classes, analysis, only);
    else
        report.classes = gdj_selected_classes(arena, &module);
    add_uri(gdj_add_module_json(&report, modules), "uri", arena, writing->served,
            analysis->module->directory);
}

// A folder without Godot in it is analysed too, but is no game.
static const Served *next_game(const Served *served) {
    while (served && !gdj_served_is_game(served))
        served = served->next;
    return served;
}

cJSON *gdj_on_report(Session *session, Arena *arena, const cJSON *params) {
    Str uri = gdj_json_text_at(params, "textDocument.uri"), path = gdj_path_of_uri(arena, uri);
    Wishes wishes;
    if (!read_wishes(params, &wishes) || (!uri.data && cJSON_IsObject(gdj_json_at(params, "textDocument"))))
        return NULL;
    cJSON *result = cJSON_CreateObject(), *modules = cJSON_AddArrayToObject(result, "modules");
    if (path.length)
        VEC_EACH (subject, gdj_subjects_of(session, arena, gdj_identity_of(arena, path)))
            add_module(start_writing(session, arena, subject->served), modules, subject->analysis,
                       subject->file, wishes);
    for (const Served *served = next_game(session->projects.first); served && !uri.data;
         served = next_game(served->next))
        VEC_EACH (analysis, served->workspace->analyses)
            add_module(start_writing(session, arena, served), modules, *analysis, NULL, wishes);
    return result;
}

static void add_explanations(const Writing *writing, cJSON *array, const Declarations *found, Wishes wishes) {
    wishes.is_all = !wishes.is_named;
    Explainer explainer = {.placer = &writing->placer};
    VEC_EACH (declaration, *found)
        gdj_add_explanation_json(&explainer, array, *declaration, modes_of(declaration->analysis, wishes));
}

static void explain_by_name(const Session *session, Arena *arena, Str name, Wishes wishes, cJSON *result) {
    cJSON *array = cJSON_AddArrayToObject(result, "declarations");
    Lookup lookup = {.name = name};
    for (const Served *served = next_game(session->projects.first); served;
         served = next_game(served->next)) {
        lookup.found.count = 0;
        VEC_EACH (analysis, served->workspace->analyses) {
            SelectedModule module = whole_module(arena, served, *analysis);
            gdj_look_up_in_module(arena, &lookup, &module);
        }
        add_explanations(start_writing(session, arena, served), array, &lookup.found, wishes);
    }
    cJSON *nearest = cJSON_AddArrayToObject(result, "nearest");
    for (size_t i = 0; !array->child && i < COUNT_OF(lookup.nearest) && lookup.nearest[i].name.length; i++)
        cJSON_AddItemToArray(nearest, gdj_json_string(lookup.nearest[i].name));
}

cJSON *gdj_on_explain(Session *session, Arena *arena, const cJSON *params) {
    Str name = gdj_json_text_at(params, "name");
    Wishes wishes;
    Pointed pointed;
    if (!read_wishes(params, &wishes) || (!name.data && !gdj_read_pointed(session, arena, params, &pointed)))
        return NULL;
    cJSON *result = cJSON_CreateObject();
    if (name.data) {
        explain_by_name(session, arena, name, wishes, result);
        return result;
    }
    cJSON *array = cJSON_AddArrayToObject(result, "declarations");
    cJSON_AddArrayToObject(result, "nearest");
    if (pointed.declarations.count)
        add_explanations(start_writing(session, arena, pointed.subject.served), array, &pointed.declarations,
                         wishes);
    return result;
}

static void add_status(cJSON *modules, Arena *arena, const Served *served, const Module *module,
                       bool is_summary) {
    ModuleStatus status = is_summary
                              ? (ModuleStatus){.summary = gdj_freshness_summary(served->workspace, module)}
                              : gdj_module_status(arena, served->workspace, module);
    cJSON *object = gdj_add_status_json(modules, arena, served->project->root, module, &status);
    cJSON *script = cJSON_GetObjectItemCaseSensitive(object, "scripts")->child;
    VEC_EACH (each, status.scripts) {
        if (each->path.length)
            add_uri(script, "uri", arena, served, each->path);
        script = script->next;
    }
    for (Str unasked = is_summary ? STR("jar fault hasRecord scripts changes") : STR(""); unasked.length;)
        cJSON_DeleteItemFromObjectCaseSensitive(object, gdj_str_copy(arena, gdj_str_cut(&unasked, ' ')).data);
    add_uri(object, "uri", arena, served, module->directory);
    add_uri(object, "root", arena, served, served->project->root);
    cJSON_AddStringToObject(object, "buildMode", gdj_mode_name(module->mode));
    cJSON_AddStringToObject(object, "mode", gdj_mode_name(gdj_mode_in_use(module)));
}

cJSON *gdj_on_status(Session *session, Arena *arena, const cJSON *params) {
    cJSON *result = cJSON_CreateObject(), *modules = cJSON_AddArrayToObject(result, "modules");
    for (const Served *served = next_game(session->projects.first); served; served = next_game(served->next))
        for (uint32_t i = 0; gdj_has_surveys(served) && i < served->workspace->analyses.count; i++)
            add_status(modules, arena, served, served->workspace->analyses.items[i]->module,
                       cJSON_IsTrue(gdj_json_at(params, "summary")));
    return result;
}
