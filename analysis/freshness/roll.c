// Calls the roll of the last build's scripts and sources, to find those that are gone.
#include "analysis/freshness/ledger.h"

#include <stdlib.h>

// A script of the last build.
typedef struct {
    Str name;
    BuiltScript *built;
    uint32_t place; // In the order of the build.
    int claims;
    bool is_doubted;
} Expected;

// What a roll is made from. It outlasts renaming a class, so that a keystroke costs no pass over all files.
struct Attendance {
    Arena *arena;
    Map expected;            // By name.
    VEC(Expected *) doubted; // All that have no claim, and some that have one again.
    Map by_file_name;        // Accounts.
    Changes copies;
    StrVec deleted_paths;
};

typedef struct {
    Ledger *ledger;
    Attendance *attendance;
    Arena *arena, *scratch;
    Map by_entry; // The account of each recorded source.
} Call;

static bool is_in_library(const Ledger *ledger, Str path) {
    VEC_EACH (dependency, ledger->module->dependencies)
        if (gdj_path_is_within(path, (*dependency)->directory) &&
            !gdj_path_is_within(ledger->module->directory, (*dependency)->directory))
            return true;
    return false;
}

static Change file_change(const Ledger *ledger, Arena *arena, Str path, const char *predicate) {
    EditClass edit = is_in_library(ledger, path) ? EDIT_INCOMPATIBLE : EDIT_METHOD_ONLY;
    return gdj_file_change(ledger, arena, edit, path, predicate);
}

// -- Attendance

static void doubt(Attendance *attendance, Expected *script) {
    if (!script->is_doubted)
        VEC_PUSH(attendance->arena, attendance->doubted, script);
    script->is_doubted = true;
}

static void expect(Attendance *attendance, Str name, BuiltScript *built) {
    MapEntry *entry = gdj_map_entry(attendance->arena, &attendance->expected, name);
    if (entry->value)
        return;
    Expected script = {name, built, .place = attendance->doubted.count};
    doubt(attendance, entry->value = COPY(attendance->arena, &script));
}

static void expect_scripts(Attendance *attendance, const LastBuild *build) {
    // A dependency's class need have no source here, unless the record says that it had.
    VEC_EACH_VALUE (built, build->jar->scripts)
        if (((built->known & BUILT_HEADER) && !built->api.is_from_dependency) ||
            gdj_record_find(build->record, RECORDED_MODELS, built->api.qualified_name))
            expect(attendance, built->api.qualified_name, built);
    if (build->record && build->jar->state != JAR_LISTED)
        VEC_EACH (entry, build->record->entries[RECORDED_MODELS])
            expect(attendance, (*entry)->name, NULL);
}

static void count_claims(Attendance *attendance, const Account *account, int step) {
    VEC_EACH (claim, account->claims) {
        Expected *script = gdj_map_get(&attendance->expected, claim->name);
        if (script && (script->claims += step) == 0)
            doubt(attendance, script);
    }
}

static void note_entry(Call *call, const Account *account) {
    MapEntry *entry = gdj_map_entry(call->scratch, &call->by_entry, account->recorded->name);
    const Account *other = entry->value;
    bool is_original = other && gdj_str_ends_with(account->source->path, account->recorded->name);
    if (other)
        VEC_PUSH(call->arena, call->attendance->copies,
                 file_change(call->ledger, call->arena, (is_original ? other : account)->source->path,
                             "is a new copy of a source"));
    if (!other || is_original)
        entry->value = (void *)account;
}

static void note_account(Call *call, Account *account) {
    count_claims(call->attendance, account, 1);
    MapEntry *entry =
        gdj_map_entry(call->arena, &call->attendance->by_file_name, gdj_path_name(account->source->path));
    if (!entry->value)
        entry->value = NEW(call->arena, Accounts);
    VEC_PUSH(call->arena, *(Accounts *)entry->value, account);
    if (account->recorded)
        note_entry(call, account);
}

static void find_deleted_sources(Call *call) {
    const Ledger *ledger = call->ledger;
    VEC_EACH (entry, ledger->build->record->entries[RECORDED_SOURCES])
        if (!gdj_map_get(&call->by_entry, (*entry)->name))
            VEC_PUSH(call->arena, call->attendance->deleted_paths,
                     gdj_path_join(call->arena, ledger->workspace->project->root, (*entry)->name));
}

// Upstream's hashes also cover files that are not compiled.
static void find_deleted_hashed_sources(Call *call) {
    const Ledger *ledger = call->ledger;
    VEC_EACH (path, ledger->build->hashes.paths) {
        const Account *account = gdj_map_get(&ledger->accounts_by_path, *path);
        SourceEntry entry;
        if (!(account && account->is_present) &&
            gdj_project_place(ledger->workspace->project, *path, &entry) == ledger->module &&
            entry.role == ROLE_SCRIPT && gdj_disk_kind(call->scratch, *path) == DISK_NOTHING)
            VEC_PUSH(call->arena, call->attendance->deleted_paths, *path);
    }
}

static Attendance *take_attendance(Ledger *ledger) {
    Accounts accounts = gdj_accounts(ledger);
    Arena *arena = gdj_arena_new();
    Call call = {ledger, NEW(arena, Attendance), arena, .scratch = gdj_arena_new()};
    call.attendance->arena = arena;
    expect_scripts(call.attendance, ledger->build);
    VEC_EACH_VALUE (account, accounts)
        if (account->is_present)
            note_account(&call, account);
    if (ledger->build->record)
        find_deleted_sources(&call);
    else
        find_deleted_hashed_sources(&call);
    gdj_arena_free(call.scratch);
    return call.attendance;
}

// -- The roll

static int compare_places(const void *a, const void *b) {
    return (int)(*(Expected *const *)a)->place - (int)(*(Expected *const *)b)->place;
}

static void settle_doubts(Attendance *attendance) {
    uint32_t kept = 0;
    VEC_EACH_VALUE (script, attendance->doubted) {
        script->is_doubted = script->claims == 0;
        if (script->is_doubted)
            attendance->doubted.items[kept++] = script;
    }
    attendance->doubted.count = kept;
    if (kept)
        qsort(attendance->doubted.items, kept, sizeof(Expected *), compare_places);
}

// Where the registrar does not name the source, it is empty unless there is a likely file now.
static Str file_name_of(Arena *arena, const Attendance *attendance, const Expected *script) {
    if (script->built && script->built->file_name.length)
        return script->built->file_name;
    for (Str extensions = STR(".kt .java .scala"); extensions.length;) {
        Str file_name =
            gdj_str_concat(arena, gdj_str_after_last(script->name, '.'), gdj_str_cut(&extensions, ' '));
        if (gdj_map_get(&attendance->by_file_name, file_name))
            return file_name;
    }
    return STR("");
}

const Roll *gdj_roll(Ledger *ledger) {
    Roll *roll = &ledger->roll;
    if (roll->arena || !gdj_has_build(ledger))
        return roll;
    Attendance *attendance = ledger->attendance ? ledger->attendance : take_attendance(ledger);
    ledger->attendance = attendance;
    settle_doubts(attendance);
    Arena *arena = roll->arena = gdj_arena_new();
    Map lost_by_file = {0};
    VEC_EACH_VALUE (script, attendance->doubted) {
        Str file_name = file_name_of(arena, attendance, script);
        const Accounts *namesakes = gdj_map_get(&attendance->by_file_name, file_name);
        VEC_PUSH(arena, roll->lost,
                 (LostScript){script->name, script->built, namesakes ? *namesakes : (Accounts){0}});
        gdj_map_put(arena, &lost_by_file, file_name, script);
    }
    VEC_EACH (copy, attendance->copies)
        VEC_PUSH(arena, roll->file_changes, *copy);
    // A file whose script is gone has been spoken for.
    VEC_EACH (path, attendance->deleted_paths)
        if (!gdj_map_get(&lost_by_file, gdj_path_name(*path)))
            VEC_PUSH(arena, roll->file_changes, file_change(ledger, arena, *path, "is gone"));
    return roll;
}

static void drop_answers(Ledger *ledger) {
    gdj_arena_free(ledger->roll.arena);
    ledger->roll = (Roll){0};
}

void gdj_drop_roll(Ledger *ledger) {
    drop_answers(ledger);
    if (ledger->attendance)
        gdj_arena_free(ledger->attendance->arena);
    ledger->attendance = NULL;
}

static bool have_same_claims(const Account *a, const Account *b) {
    bool do_so = a->claims.count == b->claims.count;
    for (uint32_t i = 0; do_so && i < a->claims.count; i++)
        do_so = gdj_str_equal(a->claims.items[i].name, b->claims.items[i].name);
    return do_so;
}

bool gdj_revise_roll(Ledger *ledger, const Account *old, const Account *account) {
    if (old->is_present != account->is_present || old->recorded != account->recorded) {
        gdj_drop_roll(ledger);
        return true;
    }
    if (have_same_claims(old, account))
        return old->is_broken != account->is_broken && (!ledger->roll.arena || ledger->roll.lost.count);
    drop_answers(ledger);
    if (ledger->attendance) {
        count_claims(ledger->attendance, account, 1);
        count_claims(ledger->attendance, old, -1);
    }
    return true;
}

bool gdj_is_certainly_lost(const LostScript *lost) {
    VEC_EACH (account, lost->namesakes)
        if ((*account)->is_broken)
            return false;
    return true;
}
