// Calls the roll of the last build's scripts and sources, to find those that are gone.
#include "analysis/freshness/ledger.h"

typedef struct {
    Ledger *ledger;
    Arena *arena, *scratch;
    Map declared;     // The classes that may be scripts.
    Map by_file_name; // Accounts.
    Map by_entry;     // The account of each recorded source.
    Map lost_by_file; // By the name of the file.
} Call;

static bool is_in_library(const Ledger *ledger, Str path) {
    VEC_EACH (dependency, ledger->module->dependencies)
        if (gdj_path_is_within(path, (*dependency)->directory) &&
            !gdj_path_is_within(ledger->module->directory, (*dependency)->directory))
            return true;
    return false;
}

static void add_file_change(Call *call, Str path, const char *predicate) {
    EditClass edit = is_in_library(call->ledger, path) ? EDIT_INCOMPATIBLE : EDIT_METHOD_ONLY;
    VEC_PUSH(call->arena, call->ledger->roll.file_changes,
             gdj_file_change(call->ledger, call->arena, edit, path, predicate));
}

static void note_entry(Call *call, const Account *account) {
    MapEntry *entry = gdj_map_entry(call->scratch, &call->by_entry, account->recorded->name);
    const Account *other = entry->value;
    bool is_original = other && gdj_str_ends_with(account->source->path, account->recorded->name);
    if (other)
        add_file_change(call, (is_original ? other : account)->source->path, "is a new copy of a source");
    if (!other || is_original)
        entry->value = (void *)account;
}

static void note_account(Call *call, Account *account) {
    VEC_EACH (claim, account->claims)
        gdj_map_put(call->scratch, &call->declared, claim->name, account);
    MapEntry *entry = gdj_map_entry(call->scratch, &call->by_file_name, gdj_path_name(account->source->path));
    if (!entry->value)
        entry->value = NEW(call->scratch, Accounts);
    VEC_PUSH(call->scratch, *(Accounts *)entry->value, account);
    if (account->recorded)
        note_entry(call, account);
}

// For a class whose registrar does not name its source. Empty unless there is such a file now.
static Str likely_file_name(const Call *call, Str name) {
    for (Str extensions = STR(".kt .java .scala"); extensions.length;) {
        Str file_name =
            gdj_str_concat(call->arena, gdj_str_after_last(name, '.'), gdj_str_cut(&extensions, ' '));
        if (gdj_map_get(&call->by_file_name, file_name))
            return file_name;
    }
    return STR("");
}

static void add_if_lost(Call *call, Str name, BuiltScript *built) {
    if (gdj_map_get(&call->declared, name))
        return;
    Str file_name = built && built->file_name.length ? built->file_name : likely_file_name(call, name);
    const Accounts *namesakes = gdj_map_get(&call->by_file_name, file_name);
    LostScript lost = {name, built, namesakes ? *namesakes : (Accounts){0}};
    VEC_MOVE(call->arena, lost.namesakes);
    VEC_PUSH(call->arena, call->ledger->roll.lost, lost);
    gdj_map_put(call->scratch, &call->lost_by_file, file_name, call);
}

static void find_lost_scripts(Call *call) {
    const Ledger *ledger = call->ledger;
    // A dependency's class need have no source here, unless the record says that it had.
    VEC_EACH (built, ledger->build->jar->scripts)
        if ((((*built)->known & BUILT_HEADER) && !(*built)->api.is_from_dependency) ||
            gdj_record_find(ledger->build->record, RECORDED_MODELS, (*built)->api.qualified_name))
            add_if_lost(call, (*built)->api.qualified_name, *built);
    if (ledger->build->record && ledger->build->jar->state != JAR_LISTED)
        VEC_EACH (entry, ledger->build->record->entries[RECORDED_MODELS])
            add_if_lost(call, (*entry)->name, NULL);
}

// One whose script is gone has been spoken for.
static void find_deleted_sources(Call *call) {
    const Ledger *ledger = call->ledger;
    VEC_EACH (entry, ledger->build->record->entries[RECORDED_SOURCES])
        if (!gdj_map_get(&call->by_entry, (*entry)->name) &&
            !gdj_map_get(&call->lost_by_file, gdj_path_name((*entry)->name)))
            add_file_change(call,
                            gdj_path_join(call->arena, ledger->workspace->project->root, (*entry)->name),
                            "is gone");
}

// Upstream's hashes also cover files that are not compiled.
static void find_deleted_hashed_sources(Call *call) {
    const Ledger *ledger = call->ledger;
    VEC_EACH (path, ledger->build->hashes.paths) {
        const Account *account = gdj_map_get(&ledger->accounts_by_path, *path);
        SourceEntry entry;
        if (!(account && account->is_present) && !gdj_map_get(&call->lost_by_file, gdj_path_name(*path)) &&
            gdj_project_place(ledger->workspace->project, *path, &entry) == ledger->module &&
            entry.role == ROLE_SCRIPT && gdj_disk_kind(call->arena, *path) == DISK_NOTHING)
            add_file_change(call, *path, "is gone");
    }
}

const Roll *gdj_roll(Ledger *ledger) {
    if (ledger->roll.arena || !gdj_has_build(ledger))
        return &ledger->roll;
    Accounts accounts = gdj_accounts(ledger);
    Call call = {ledger, ledger->roll.arena = gdj_arena_new(), .scratch = gdj_arena_new()};
    VEC_EACH_VALUE (account, accounts)
        if (account->is_present)
            note_account(&call, account);
    find_lost_scripts(&call);
    if (ledger->build->record)
        find_deleted_sources(&call);
    else
        find_deleted_hashed_sources(&call);
    gdj_arena_free(call.scratch);
    return &ledger->roll;
}

void gdj_drop_roll(Ledger *ledger) {
    gdj_arena_free(ledger->roll.arena);
    ledger->roll = (Roll){0};
}

bool gdj_is_certainly_lost(const LostScript *lost) {
    VEC_EACH (account, lost->namesakes)
        if ((*account)->is_broken)
            return false;
    return true;
}
