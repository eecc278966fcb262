// The survey, with a ledger for each analysis.
#include "analysis/freshness/ledger.h"

typedef VEC(Ledger) Ledgers;

static Ledger new_ledger(Workspace *workspace, uint32_t index) {
    Arena *arena = workspace->arena;
    const Module *module = workspace->analyses.items[index]->module;
    Ledger ledger = {workspace, index, module, gdj_build_places(arena, module), .arena = gdj_arena_new()};
    if (!module->is_library) {
        ledger.watched_paths = gdj_jar_paths(arena, module->godot_root);
        VEC_PUSH(arena, ledger.watched_paths, gdj_source_hashes_path(arena, module->godot_root));
    }
    if ((workspace->options.jar_sightings || workspace->options.serves_editor) && gdj_expects_jar(module)) {
        ledger.sightings = workspace->options.jar_sightings;
        ledger.gradle_lock = gdj_gradle_lock(arena, module->gradle_root);
        ledger.needs_look_at_gradle = true;
    }
    ledger.may_record = ledger.sightings || workspace->options.compiler_report; // Builds may be run.
    return ledger;
}

static void *start(Workspace *workspace) {
    Ledgers *ledgers = NEW(workspace->arena, Ledgers);
    for (uint32_t i = 0; i < workspace->analyses.count; i++)
        VEC_PUSH(workspace->arena, *ledgers, new_ledger(workspace, i));
    return ledgers;
}

static void stop(void *survey) {
    VEC_EACH (ledger, *(Ledgers *)survey)
        gdj_ledger_close(ledger);
}

static void list_folders(void *survey, Arena *arena, StrVec *folders) {
    VEC_EACH (ledger, *(Ledgers *)survey) {
        VEC_EACH (path, ledger->watched_paths)
            VEC_PUSH(arena, *folders, gdj_path_parent(*path));
        if (gdj_expects_jar(ledger->module))
            VEC_PUSH(arena, *folders, ledger->places.record_folder);
        if (ledger->gradle_lock.length)
            VEC_PUSH(arena, *folders, gdj_path_parent(ledger->gradle_lock));
        VEC_EACH (folder, ledger->inputs.files.folders)
            VEC_PUSH(arena, *folders, gdj_str_copy(arena, *folder));
    }
}

// Whether `path` is `folder`, or leads to it from below `base`.
static bool leads_to(Str path, Str folder, Str base) {
    return gdj_path_is_within(folder, path) && path.length > base.length;
}

static bool concerns_jar(const Ledger *ledger, Str path) {
    VEC_EACH (watched, ledger->watched_paths)
        if (leads_to(path, *watched, ledger->module->godot_root) ||
            (gdj_str_equal(gdj_path_parent(path), gdj_path_parent(*watched)) &&
             gdj_str_ends_with(path, STR(".jar"))))
            return true;
    return false;
}

static bool concerns_record(const Ledger *ledger, Str path) {
    Str folder = ledger->places.record_folder;
    return gdj_expects_jar(ledger->module) &&
           (gdj_str_equal(path, folder) || gdj_str_equal(path, gdj_path_parent(folder)) ||
            (gdj_path_is_within(path, folder) && gdj_str_ends_with(path, STR(".record"))));
}

static bool concerns_build(const Ledger *ledger, Str path) {
    return concerns_jar(ledger, path) || concerns_record(ledger, path);
}

// A build file that the workspace has read brings a new workspace when its text changes, but not its time.
static bool concerns_inputs(const Ledger *ledger, Str path) {
    return gdj_may_be_build_file(&ledger->inputs.files, path);
}

static bool concerns_gradle(const Ledger *ledger, Str path) {
    return ledger->gradle_lock.length && leads_to(path, ledger->gradle_lock, ledger->module->gradle_root);
}

static bool reads(void *survey, Arena *scratch, Str path) {
    (void)scratch;
    VEC_EACH (ledger, *(Ledgers *)survey)
        if (concerns_build(ledger, path) || concerns_inputs(ledger, path) || concerns_gradle(ledger, path))
            return true;
    return false;
}

static void take(void *survey, Str path, const Str *text) {
    (void)text;
    VEC_EACH (ledger, *(Ledgers *)survey) {
        ledger->needs_build |= concerns_build(ledger, path);
        ledger->needs_inputs |= concerns_inputs(ledger, path);
        ledger->needs_look_at_gradle |= concerns_gradle(ledger, path);
    }
}

// The first update has every source, and none of them has been saved.
static void note_saves(const Ledgers *ledgers, const SourceFiles *checked) {
    const Ledger *first = ledgers->count ? ledgers->items : NULL;
    if (first && first->build && first->workspace->options.jar_sightings)
        VEC_EACH (source, *checked)
            gdj_note_save(first->workspace->options.jar_sightings, (*source)->path);
}

static void update(void *survey, Arena *arena, const SourceFiles *checked, StrVec *changed) {
    note_saves(survey, checked);
    VEC_EACH (ledger, *(Ledgers *)survey)
        gdj_ledger_update(ledger, arena, checked, changed);
}

static void list_paths(void *survey, Arena *arena, StrVec *paths) {
    VEC_EACH (ledger, *(Ledgers *)survey) {
        VEC_PUSH(arena, *paths, ledger->module->directory);
        VEC_EACH_VALUE (account, ledger->accounts)
            if (account->is_stale)
                VEC_PUSH(arena, *paths, account->source->path);
    }
}

static void add_findings(void *survey, Arena *arena, Str path, Findings *findings) {
    VEC_EACH (ledger, *(Ledgers *)survey)
        gdj_add_freshness_findings(ledger, arena, path, findings);
}

const SurveyKind gdj_freshness_survey = {.start = start,
                                         .stop = stop,
                                         .list_folders = list_folders,
                                         .reads = reads,
                                         .take = take,
                                         .update = update,
                                         .list_paths = list_paths,
                                         .add_findings = add_findings};

Ledger *gdj_ledger(Workspace *workspace, const Module *module) {
    VEC_EACH (ledger, *(Ledgers *)gdj_survey(workspace, &gdj_freshness_survey))
        if (ledger->module == module)
            return ledger;
    return NULL;
}

Ledger *gdj_checked_ledger(Workspace *workspace, const Module *module) {
    VEC_EACH_VALUE (analysis, workspace->analyses)
        if (!workspace->options.is_live && analysis->module == module && analysis->mode == module->mode)
            gdj_analysis_check_files(analysis, &analysis->files, NULL);
    return gdj_ledger(workspace, module);
}

// It does not start the survey, which a lone file's workspace goes without.
static Ledgers standing_ledgers(const Workspace *workspace) {
    VEC_EACH (survey, workspace->surveys)
        if (survey->kind == &gdj_freshness_survey)
            return *(Ledgers *)survey->state;
    return (Ledgers){0};
}

Backlog gdj_freshness_step(Workspace *workspace, Errand **errand) {
    Ledgers ledgers = standing_ledgers(workspace);
    Backlog backlog = BACKLOG_NONE;
    *errand = NULL;
    for (uint32_t i = 0; backlog == BACKLOG_NONE && i < ledgers.count; i++)
        backlog = gdj_ledger_step(&ledgers.items[i], errand);
    return backlog;
}

bool gdj_has_interim_findings(Workspace *workspace) {
    VEC_EACH (ledger, standing_ledgers(workspace))
        if (gdj_is_catching_up(ledger))
            return true;
    return false;
}

void gdj_set_sightings(Workspace *workspace, JarSightings *sightings) {
    workspace->options.jar_sightings = sightings;
    VEC_EACH (ledger, standing_ledgers(workspace))
        gdj_ledger_set_sightings(ledger, sightings);
}

void gdj_notice_vanished_file(Workspace *workspace, Str path) {
    SourceEntry entry;
    bool is_source = gdj_project_place(workspace->project, path, &entry) && entry.role == ROLE_SCRIPT;
    bool is_read = false;
    VEC_EACH (ledger, standing_ledgers(workspace))
        is_read |= ledger->sightings &&
                   (is_source || concerns_inputs(ledger, path) ||
                    gdj_is_input_by_name(&ledger->inputs.files, workspace->project, ledger->module, path));
    if (is_read)
        gdj_note_passing(workspace->options.jar_sightings, path);
}

void gdj_notice_vanished_folder(Workspace *workspace, Str path) {
    JarSightings *sightings = workspace->options.jar_sightings;
    VEC_EACH (file, sightings ? gdj_sighted_sources(sightings) : (StrVec){0})
        if (gdj_path_is_within(*file, path))
            gdj_note_deletion(sightings, *file);
}

void gdj_notice_builds(Workspace *workspace) {
    VEC_EACH (ledger, *(Ledgers *)gdj_survey(workspace, &gdj_freshness_survey))
        ledger->needs_build = true;
}

const ScriptApi *gdj_last_built_api(Workspace *workspace, const Module *module, Str qualified_name) {
    BuiltJar *jar = gdj_ledger(workspace, module)->build->jar;
    BuiltScript *script = gdj_built_script(jar, qualified_name);
    if (script)
        gdj_read_built_members(jar, script);
    return script ? &script->api : NULL;
}

ScriptApis gdj_last_built_apis(Arena *arena, Workspace *workspace, const Module *module) {
    ScriptApis apis = {0};
    VEC_EACH (script, gdj_ledger(workspace, module)->build->jar->scripts)
        VEC_PUSH(arena, apis, &(*script)->api);
    return apis;
}

uint64_t gdj_last_build_id(Workspace *workspace, const Module *module) {
    return gdj_ledger(workspace, module)->build->identity.id;
}

bool gdj_is_other_build_input(Workspace *workspace, const Module *module, Str path) {
    return gdj_may_be_build_file(&gdj_ledger(workspace, module)->inputs.files, path);
}
