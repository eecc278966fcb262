// The survey, with a ledger for each analysis.
#include "analysis/freshness/ledger.h"

typedef VEC(Ledger) Ledgers;

static void *start(Workspace *workspace) {
    Arena *arena = workspace->arena;
    Ledgers *ledgers = NEW(arena, Ledgers);
    for (uint32_t i = 0; i < workspace->analyses.count; i++) {
        const Module *module = workspace->analyses.items[i]->module;
        bool watches = workspace->options.jar_sightings && gdj_expects_jar(module);
        VEC_PUSH(arena, *ledgers,
                 (Ledger){.workspace = workspace,
                          .index = i,
                          .module = module,
                          .record_folder = gdj_record_folder(arena, gdj_build_directory(arena, module)),
                          .watched_paths =
                              module->is_library ? (StrVec){0} : gdj_built_paths(arena, module->godot_root),
                          .gradle_lock = watches ? gdj_gradle_lock(arena, module->gradle_root) : STR(""),
                          .needs_jar = true,
                          .needs_look_at_gradle = watches});
    }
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
            VEC_PUSH(arena, *folders, ledger->record_folder);
        if (ledger->gradle_lock.length)
            VEC_PUSH(arena, *folders, gdj_path_parent(ledger->gradle_lock));
        VEC_EACH (folder, ledger->build_files.folders)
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
    return gdj_str_equal(path, ledger->record_folder) ||
           gdj_str_equal(path, gdj_path_parent(ledger->record_folder)) ||
           (gdj_path_is_within(path, ledger->record_folder) && gdj_str_ends_with(path, STR(".record")));
}

// A build file that the workspace has read brings a new workspace when its text changes, but not its time.
static bool concerns_build(const Ledger *ledger, Str path) {
    return gdj_expects_jar(ledger->module) &&
           (concerns_record(ledger, path) || gdj_may_be_build_file(&ledger->build_files, path));
}

static bool concerns_gradle(const Ledger *ledger, Str path) {
    return ledger->gradle_lock.length && leads_to(path, ledger->gradle_lock, ledger->module->gradle_root);
}

static bool reads(void *survey, Arena *scratch, Str path) {
    (void)scratch;
    VEC_EACH (ledger, *(Ledgers *)survey)
        if (concerns_jar(ledger, path) || concerns_build(ledger, path) || concerns_gradle(ledger, path))
            return true;
    return false;
}

static void take(void *survey, Str path, const Str *text) {
    (void)text;
    VEC_EACH (ledger, *(Ledgers *)survey) {
        ledger->needs_jar |= concerns_jar(ledger, path);
        ledger->needs_reload |= concerns_build(ledger, path);
        ledger->needs_look_at_gradle |= concerns_gradle(ledger, path);
    }
}

// The first update has every source, and none of them has been saved.
static void note_saves(const Ledgers *ledgers, const SourceFiles *checked) {
    const Ledger *first = ledgers->count ? ledgers->items : NULL;
    if (first && first->jar && first->workspace->options.jar_sightings)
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
        gdj_list_stale_files(ledger, arena, paths);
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

void gdj_notice_builds(Workspace *workspace) {
    VEC_EACH (ledger, *(Ledgers *)gdj_survey(workspace, &gdj_freshness_survey))
        ledger->needs_jar = true;
}

static const ScriptApi *with_members(Ledger *ledger, BuiltScript *script) {
    if (script)
        gdj_read_built_members(ledger->jar, script);
    return script ? &script->api : NULL;
}

const ScriptApi *gdj_last_built_api(Workspace *workspace, const Module *module, Str qualified_name) {
    Ledger *ledger = gdj_ledger(workspace, module);
    return with_members(ledger, gdj_built_script(ledger->jar, qualified_name));
}

ScriptApis gdj_last_built_apis(Arena *arena, Workspace *workspace, const Module *module) {
    Ledger *ledger = gdj_ledger(workspace, module);
    ScriptApis apis = {0};
    VEC_EACH (script, ledger->jar->scripts)
        VEC_PUSH(arena, apis, with_members(ledger, *script));
    return apis;
}

uint64_t gdj_last_build_id(Workspace *workspace, const Module *module) {
    return gdj_ledger(workspace, module)->build_id;
}

bool gdj_is_other_build_input(Workspace *workspace, const Module *module, Str path) {
    return gdj_may_be_build_file(&gdj_ledger(workspace, module)->build_files, path);
}
