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

FreshnessSummary gdj_ledger_summary(Ledger *ledger) {
    if (!gdj_has_build(ledger))
        return (FreshnessSummary){.freshness = ledger->build->jar->state == JAR_UNREADABLE
                                                   ? FRESHNESS_UNREADABLE
                                               : gdj_expects_jar(ledger->module) ? FRESHNESS_NEVER_BUILT
                                                                                 : FRESHNESS_NO_JAR};
    const Roll *roll = gdj_roll(ledger);
    FreshnessSummary summary = ledger->counts;
    VEC_EACH (lost, roll->lost)
        summary.stale_scripts += gdj_is_certainly_lost(lost);
    summary.other_changes += ledger->inputs.changes.count + roll->file_changes.count;
    summary.freshness = summary.stale_scripts || summary.other_changes ? FRESHNESS_STALE : FRESHNESS_FRESH;
    return summary;
}

FreshnessSummary gdj_freshness_summary(Workspace *workspace, const Module *module) {
    Ledger *ledger = gdj_ledger(workspace, module);
    return gdj_is_catching_up(ledger) ? ledger->before_audit : gdj_ledger_summary(ledger);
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
    return (Lister){gdj_checked_ledger(workspace, module), arena,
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

static bool declares(const Account *account, Str name) {
    VEC_EACH (claim, account->claims)
        if (claim->is_counted && gdj_str_equal(claim->name, name))
            return true;
    return false;
}

// For a class that no file is bound to.
static void explain_binding(const Lister *lister, const Account *account, ScriptStatus *status) {
    const Resource *resource = gdj_resource_at(lister->root, status->path);
    Str scanned = resource ? gdj_scanned_name(resource) : STR("");
    if (resource && !declares(account, scanned)) {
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
    bool is_newer = gdj_file_stamp(lister->arena, source->path).modified / NANOSECONDS_PER_SECOND >
                    ledger->build->identity.packed / NANOSECONDS_PER_SECOND;
    return gdj_judge_as_godot(&ledger->build->hashes, lister->arena, source->path, saved, is_newer) !=
           TEXT_BUILT;
}

static StrVec differences_of(const Lister *lister, const Account *account, const ScriptJudgement *script) {
    StrVec clauses = {0};
    VEC_EACH (difference, script->differences)
        VEC_PUSH(lister->arena, clauses, difference->clause);
    if (clauses.count == 0 && account->text != TEXT_BUILT)
        VEC_PUSH(lister->arena, clauses,
                 gdj_str_format(lister->arena, "its file %s%s", gdj_text_state_predicate(account->text),
                                account->is_broken ? ", and has syntax errors" : ""));
    return clauses;
}

static void add_script(Lister *lister, const Account *account, const Claim *claim, StrVec differences) {
    ScriptStatus status = {!claim->is_built  ? SCRIPT_NEVER_BUILT
                           : claim->is_stale ? SCRIPT_STALE
                                             : SCRIPT_FRESH,
                           claim->name, account->source->path, .differences = differences};
    if (note_duplicates(lister, &status).count == 0 && lister->root)
        explain_binding(lister, account, &status);
    status.godot_warns =
        status.state == SCRIPT_FRESH && !claim->is_from_dependency && godot_warns(lister, account->source);
    gdj_map_put(lister->arena, &lister->listed, status.class_name, account);
    VEC_PUSH(lister->arena, lister->status.scripts, status);
}

static void add_scripts(Lister *lister, const Account *account) {
    Judgement judgement =
        account->is_stale ? gdj_judge_scripts(lister->ledger, lister->arena, account) : (Judgement){0};
    for (uint32_t i = 0; i < account->scripts; i++) {
        const Claim *claim = &account->claims.items[i];
        add_script(lister, account, claim,
                   claim->is_built && i < judgement.scripts.count
                       ? differences_of(lister, account, &judgement.scripts.items[i])
                       : (StrVec){0});
    }
}

static void add_file(Lister *lister, const Account *account) {
    const SourceFile *source = account->source;
    add_scripts(lister, account);
    if (account->scripts || gdj_accounted_file(lister->ledger, account)->role != ROLE_SCRIPT)
        return;
    if (account->is_broken || source->unit->declarations.count == 0)
        VEC_PUSH(lister->arena, lister->status.scripts,
                 (ScriptStatus){SCRIPT_UNBOUND, .path = source->path,
                                .note = !source->unit        ? STR("it cannot be read")
                                        : account->is_broken ? STR("it has syntax errors")
                                                             : STR("it declares nothing")});
    if (account->text != TEXT_BUILT)
        VEC_PUSH(lister->arena, lister->status.other_changes,
                 gdj_source_change(lister->ledger, lister->arena, account));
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
    Accounts accounts = gdj_accounts(ledger);
    VEC_EACH_VALUE (account, accounts)
        if (account->is_present)
            add_file(lister, account);
    VEC_EACH (lost, gdj_roll(ledger)->lost)
        add_lost_script(lister, lost);
    VEC_EACH (built, ledger->build->jar->scripts)
        if (!gdj_map_get(&lister->listed, (*built)->api.qualified_name))
            add_dependency_script(lister, *built);
    if (lister->status.scripts.count)
        qsort(lister->status.scripts.items, lister->status.scripts.count, sizeof(ScriptStatus),
              compare_scripts);
}

ModuleStatus gdj_module_status(Arena *arena, Workspace *workspace, const Module *module) {
    Lister lister = new_lister(arena, workspace, module);
    const Ledger *ledger = lister.ledger;
    lister.status = (ModuleStatus){gdj_ledger_summary(lister.ledger), ledger->build->jar->stamp.path,
                                   ledger->build->jar->fault, ledger->build->record != NULL,
                                   .other_changes = gdj_module_changes(lister.ledger, arena)};
    if (ledger->build->jar->state != JAR_UNREADABLE && !module->is_library)
        list_scripts(&lister);
    gdj_sort_changes(&lister.status.other_changes);
    return lister.status;
}
