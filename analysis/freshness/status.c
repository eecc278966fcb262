// Each script's state, which joins what was built with what Godot binds a file to.
#include "analysis/freshness/ledger.h"
#include "analysis/resources/resources.h"

#include <stdlib.h>

enum { NANOSECONDS_PER_SECOND = 1000000000 };

const char *gdj_freshness_name(Freshness freshness) {
    static const char *const names[] = {"fresh", "stale", "never-built", "unreadable", "no-jar"};
    return names[freshness];
}

const char *gdj_script_state_name(ScriptState state) {
    static const char *const names[] = {"fresh",       "stale",   "never-built",
                                        "only-in-jar", "unbound", "duplicate"};
    return names[state];
}

Changes gdj_module_changes(Ledger *ledger, Arena *arena) {
    Changes changes = {0};
    VEC_EACH (change, ledger->build_changes)
        VEC_PUSH(arena, changes, *change);
    VEC_EACH (change, gdj_roll(ledger)->file_changes)
        VEC_PUSH(arena, changes, *change);
    return changes;
}

FreshnessSummary gdj_freshness_summary(Workspace *workspace, const Module *module) {
    Ledger *ledger = gdj_ledger(workspace, module);
    if (!gdj_has_build(ledger))
        return (FreshnessSummary){.freshness = ledger->jar->state == JAR_UNREADABLE ? FRESHNESS_UNREADABLE
                                               : gdj_expects_jar(module)            ? FRESHNESS_NEVER_BUILT
                                                                                    : FRESHNESS_NO_JAR};
    FreshnessSummary summary = ledger->counts;
    const Roll *roll = gdj_roll(ledger);
    VEC_EACH (lost, roll->lost)
        summary.stale_scripts += gdj_is_certainly_lost(lost);
    summary.other_changes += ledger->build_changes.count + roll->file_changes.count;
    summary.freshness = summary.stale_scripts || summary.other_changes ? FRESHNESS_STALE : FRESHNESS_FRESH;
    return summary;
}

Str gdj_freshness_text(Arena *arena, FreshnessSummary summary) {
    static const char *const texts[] = {"Up to date", NULL, "Never built", "The JAR cannot be read",
                                        "No JAR"};
    if (summary.freshness != FRESHNESS_STALE)
        return gdj_str(texts[summary.freshness]);
    StrBuilder text = {.arena = arena};
    if (summary.stale_scripts)
        gdj_append_format(&text, "%u script%s changed%s", summary.stale_scripts,
                          summary.stale_scripts == 1 ? "" : "s", summary.other_changes ? ", and " : "");
    if (summary.other_changes)
        gdj_append_format(&text, "%u %schange%s%s", summary.other_changes,
                          summary.stale_scripts ? "other " : "", summary.other_changes == 1 ? "" : "s",
                          summary.stale_scripts ? "," : "");
    gdj_append(&text, STR(" since the last build"));
    return gdj_built(&text);
}

typedef struct {
    Ledger *ledger;
    Arena *arena;
    GodotRoot *root; // NULL unless Godot binds sources to classes.
    ModuleStatus status;
    Map listed; // The names of the classes so far.
} Lister;

static Lister new_lister(Arena *arena, Workspace *workspace, const Module *module) {
    bool binds_sources = !gdj_target_has(gdj_target(module->target), TRAIT_ATTACHES_BY_GDJ);
    return (Lister){gdj_ledger(workspace, module), arena,
                    .root = binds_sources ? gdj_root_of_module(workspace, module) : NULL};
}

static Str duplicate_note(const Lister *lister, const Resources *files) {
    StrBuilder note = {.arena = lister->arena};
    gdj_append(&note, STR("Godot loads only one of "));
    for (uint32_t i = 0; i < files->count; i++)
        gdj_append_format(&note, "%s`%.*s`",
                          i == 0                 ? ""
                          : i + 1 < files->count ? ", "
                                                 : " and ",
                          STR_ARG(gdj_recorded_name(lister->ledger, lister->arena, files->items[i]->path)));
    return gdj_built(&note);
}

static bool declares(const Judgement *judgement, Str name) {
    VEC_EACH (script, judgement->scripts)
        if (gdj_str_equal(script->api->qualified_name, name))
            return true;
    return false;
}

// For a class that no file is bound to.
static void explain_binding(const Lister *lister, const Judgement *judgement, ScriptStatus *status) {
    const Resource *resource = gdj_resource_at(lister->root, status->path);
    Str scanned = resource ? gdj_scanned_name(resource) : STR("");
    if (resource && !declares(judgement, scanned)) {
        status->state = SCRIPT_UNBOUND;
        status->note = scanned.length ? gdj_str_format(lister->arena, "Godot takes the file for `%.*s`",
                                                       STR_ARG(scanned))
                                      : STR("Godot finds no class in the file");
        return;
    }
    status->state = status->state == SCRIPT_FRESH ? SCRIPT_ONLY_IN_JAR : status->state;
    status->note = resource ? gdj_str_format(lister->arena, "its file stands for `%.*s`", STR_ARG(scanned))
                            : STR("its file is not among Godot's");
}

// Returns the files that Godot binds to the class.
static Resources note_duplicates(const Lister *lister, ScriptStatus *status) {
    Resources files = lister->root ? gdj_files_named(lister->root, status->class_name) : (Resources){0};
    if (files.count > 1) {
        status->state = SCRIPT_DUPLICATE;
        status->note = duplicate_note(lister, &files);
    }
    return files;
}

// Godot's own rule goes by the bytes or, in whole seconds, by the time. The JAR's time stands in for the
// moment at which it was loaded.
static bool godot_warns(const Lister *lister, const SourceFile *source) {
    const Ledger *ledger = lister->ledger;
    Str saved = source->text;
    if (!lister->root || (source->has_unsaved_text && gdj_read_file(lister->arena, source->path, &saved)))
        return false;
    int64_t end_of_second =
        (ledger->jar->stamp.modified / NANOSECONDS_PER_SECOND + 1) * NANOSECONDS_PER_SECOND - 1;
    return gdj_judge_saved_text(ledger, lister->arena, source->path, saved, end_of_second) != TEXT_BUILT;
}

static StrVec differences_of(const Lister *lister, const Judgement *judgement,
                             const ScriptJudgement *script) {
    StrVec clauses = {0};
    VEC_EACH (difference, script->differences)
        VEC_PUSH(lister->arena, clauses, difference->clause);
    if (clauses.count == 0 && !script->is_new && judgement->text != TEXT_BUILT)
        VEC_PUSH(lister->arena, clauses,
                 gdj_str_format(lister->arena, "its file %s%s", gdj_text_state_predicate(judgement->text),
                                judgement->is_broken ? ", and has syntax errors" : ""));
    return clauses;
}

static void add_script(Lister *lister, const ModuleFile *file, const Judgement *judgement,
                       const ScriptJudgement *script) {
    bool is_built =
        gdj_has_build(lister->ledger) && (script->built || lister->ledger->jar->state != JAR_LISTED);
    ScriptStatus status = {.state = !is_built                                ? SCRIPT_NEVER_BUILT
                                    : gdj_is_stale_script(judgement, script) ? SCRIPT_STALE
                                                                             : SCRIPT_FRESH,
                           .class_name = script->api->qualified_name,
                           .path = file->source->path,
                           .differences = is_built ? differences_of(lister, judgement, script) : (StrVec){0}};
    if (note_duplicates(lister, &status).count == 0 && lister->root)
        explain_binding(lister, judgement, &status);
    status.godot_warns =
        status.state == SCRIPT_FRESH && !script->api->is_from_dependency && godot_warns(lister, file->source);
    gdj_map_put(lister->arena, &lister->listed, status.class_name, file);
    VEC_PUSH(lister->arena, lister->status.scripts, status);
}

static void add_file(Lister *lister, const ModuleFile *file) {
    const SourceFile *source = file->source;
    Judgement judgement = gdj_judge(lister->ledger, lister->arena, file);
    VEC_EACH (script, judgement.scripts)
        add_script(lister, file, &judgement, script);
    if (judgement.scripts.count || file->role != ROLE_SCRIPT)
        return;
    if (judgement.is_broken || source->unit->declarations.count == 0)
        VEC_PUSH(lister->arena, lister->status.scripts,
                 (ScriptStatus){SCRIPT_UNBOUND, .path = source->path,
                                .note = !source->unit         ? STR("it cannot be read")
                                        : judgement.is_broken ? STR("it has syntax errors")
                                                              : STR("it declares nothing")});
    if (judgement.text != TEXT_BUILT)
        VEC_PUSH(lister->arena, lister->status.other_changes,
                 gdj_source_change(lister->ledger, lister->arena, file, judgement.text));
}

static void add_lost_script(Lister *lister, const LostScript *lost) {
    ScriptStatus status = {SCRIPT_ONLY_IN_JAR, .class_name = lost->name};
    if (gdj_is_certainly_lost(lost))
        VEC_PUSH(lister->arena, status.differences, STR("no source declares it any more"));
    else
        status.note = STR("its file has syntax errors");
    gdj_map_put(lister->arena, &lister->listed, lost->name, lost);
    VEC_PUSH(lister->arena, lister->status.scripts, status);
}

static void add_dependency_script(Lister *lister, const BuiltScript *built) {
    ScriptStatus status = {SCRIPT_ONLY_IN_JAR, built->api.qualified_name,
                           .note =
                               built->api.is_from_dependency ? STR("it comes from a dependency") : STR("")};
    Resources files = note_duplicates(lister, &status);
    if (files.count == 1) {
        status.state = SCRIPT_FRESH;
        status.path = files.items[0]->path;
    }
    VEC_PUSH(lister->arena, lister->status.scripts, status);
}

static int compare_scripts(const void *a, const void *b) {
    const ScriptStatus *first = a, *second = b;
    int order = gdj_str_compare(first->class_name, second->class_name);
    return order ? order : gdj_str_compare(first->path, second->path);
}

static void list_scripts(Lister *lister) {
    Ledger *ledger = lister->ledger;
    VEC_EACH (file, gdj_ledger_analysis(ledger)->files)
        if (gdj_is_built_source(*file))
            add_file(lister, *file);
    VEC_EACH (lost, gdj_roll(ledger)->lost)
        add_lost_script(lister, lost);
    VEC_EACH (built, ledger->jar->scripts)
        if (!gdj_map_get(&lister->listed, (*built)->api.qualified_name))
            add_dependency_script(lister, *built);
    if (lister->status.scripts.count)
        qsort(lister->status.scripts.items, lister->status.scripts.count, sizeof(ScriptStatus),
              compare_scripts);
}

ModuleStatus gdj_module_status(Arena *arena, Workspace *workspace, const Module *module) {
    Lister lister = new_lister(arena, workspace, module);
    const Ledger *ledger = lister.ledger;
    lister.status =
        (ModuleStatus){gdj_freshness_summary(workspace, module), ledger->jar->stamp.path, ledger->jar->fault,
                       ledger->record != NULL, .other_changes = gdj_module_changes(lister.ledger, arena)};
    if (ledger->jar->state != JAR_UNREADABLE && !module->is_library)
        list_scripts(&lister);
    gdj_sort_changes(&lister.status.other_changes);
    return lister.status;
}
