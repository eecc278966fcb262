// The state behind freshness.h: for each module, its last build and how each source stands against it.
// Differences are not kept. They are worked out again when someone asks for them.
#ifndef GDJ_LEDGER_H
#define GDJ_LEDGER_H
#include "analysis/freshness/differences.h"
#include "analysis/freshness/inputs.h"
#include "analysis/freshness/last_build.h"
#include "analysis/freshness/sightings.h"

// A class that is a script, was one in the last build, or may be one.
typedef struct {
    Str name;
    uint64_t model; // Its digest. Only for a ledger that may record.
    bool is_selected, is_from_dependency;
    bool is_counted;  // Otherwise only its unknown verdict speaks for it.
    bool is_built;    // The JAR has it, or does not tell.
    bool is_as_built; // It also registers what the JAR does.
    bool is_stale;
} Claim;

// One source's.
typedef struct {
    SourceFile *source;
    Str name; // As records have it.
    bool is_present, is_stale;
    bool is_broken;    // It has syntax errors, so its API says nothing.
    bool is_unvouched; // Its scripts may differ from the build's in ways that cannot be seen.
    TextState text;
    const RecordEntry *recorded; // Perhaps under another folder.
    uint32_t scripts, stale_scripts;
    VEC(Claim) claims;            // On the heap, with their names.
    uint64_t quick, declarations; // As in a Fingerprint. Only for a ledger that may record.
} Account;
typedef VEC(Account *) Accounts;

// A script of the last build that no source declares.
typedef struct {
    Str name;
    BuiltScript *built; // NULL if only the record tells of it.
    Accounts namesakes; // The files that are called as its source was.
} LostScript;

// What only all files together show.
typedef struct {
    Arena *arena; // NULL if it is out of date.
    VEC(LostScript) lost;
    Changes file_changes; // Deleted and copied sources.
} Roll;
typedef struct Attendance Attendance;

// The files besides the sources.
typedef struct {
    Arena *arena;
    BuildFiles files;
    Changes changes;
} Inputs;

typedef struct {
    Workspace *workspace;
    uint32_t index; // Of its analysis.
    const Module *module;
    BuildPlaces places;
    StrVec watched_paths;    // The JARs and the source hashes.
    JarSightings *sightings; // NULL unless builds are being watched for.
    Str gradle_lock;         // Empty unless they are, or will be.
    GradleRun run;
    bool may_record; // A build may have to be recorded from its accounts.

    LastBuild *build;
    BuildIdentity earlier; // Of the last one before it that had a record.
    Inputs inputs;
    Errand *errand; // The one that is out, or has come back and is yet to be taken in.
    bool needs_build, needs_inputs, needs_look_at_gradle;
    bool owes_record; // Of someone else's build, which has replaced the JAR.
    bool owes_look;   // At what a run of Gradle has compiled.

    // An audit settles every account against a new build, a few at a time.
    Arena *arena;
    bool keeps_accounts;
    Map accounts_by_path;
    Accounts accounts;
    bool is_auditing;
    uint32_t audited, sighted;     // How many of the analysis's files.
    FreshnessSummary counts;       // Of the accounts.
    FreshnessSummary before_audit; // It stands until the ledger has caught up.
    StrVec news;                   // The paths whose findings have changed, and may not be shown before that.
    Roll roll;
    Attendance *attendance; // NULL until a roll needs it.
} Ledger;

// -- survey.c
Ledger *gdj_ledger(Workspace *workspace, const Module *module);
// For an answer about every source. It has them checked first, which gives their APIs on all cores.
Ledger *gdj_checked_ledger(Workspace *workspace, const Module *module);

// -- ledger.c
void gdj_ledger_update(Ledger *ledger, Arena *arena, const SourceFiles *checked, StrVec *changed);
// As gdj_freshness_step.
Backlog gdj_ledger_step(Ledger *ledger, Errand **errand);
void gdj_ledger_set_sightings(Ledger *ledger, JarSightings *sightings);
void gdj_ledger_close(Ledger *ledger);

// -- accounts.c
// Returns whether the module's own findings may have changed.
bool gdj_settle_account(Ledger *ledger, const ModuleFile *file);
void gdj_start_audit(Ledger *ledger);
// Goes on with it until it is done, or uv_hrtime passes `deadline`.
void gdj_audit(Ledger *ledger, uint64_t deadline);
// Without a build there are none until this is called. It starts an audit if need be.
void gdj_open_accounts(Ledger *ledger, bool may_record);
// All of them, settled.
Accounts gdj_accounts(Ledger *ledger);
void gdj_free_accounts(Ledger *ledger);

// -- roll.c
const Roll *gdj_roll(Ledger *ledger);
void gdj_drop_roll(Ledger *ledger);
// For an account that has just been settled. Returns whether the roll may say something else now.
bool gdj_revise_roll(Ledger *ledger, const Account *old, const Account *account);
// False while a file that may hold it has syntax errors.
bool gdj_is_certainly_lost(const LostScript *lost);

// -- judgement.c
typedef struct {
    const ScriptApi *api;
    BuiltScript *built; // NULL if the JAR lacks it, or does not tell.
    uint64_t model;     // Its digest, if there is a record or may be one.
    bool is_new;
    bool is_vouched_for; // The record says that its registrar was made from this very model.
    Differences differences;
} ScriptJudgement;

typedef struct {
    VEC(ScriptJudgement) scripts; // In the order of the account's counted claims.
    StrVec unknown_classes;
} Judgement;

// Sets `text` and `recorded`: by the record, or else by upstream's hashes, or else by time.
void gdj_judge_text(const Ledger *ledger, Arena *scratch, Account *account);
// For a present source whose text has been judged.
Judgement gdj_judge_scripts(const Ledger *ledger, Arena *arena, const Account *account);

// -- changes.c
// What has changed in the inputs. It lives in their arena.
Changes gdj_input_changes(const Ledger *ledger);
// The workspace's text of a build file, which may be unsaved. NULL if it has not read the file.
const Str *gdj_settings_text(const Ledger *ledger, Str path);
// `predicate` is said of the file.
Change gdj_file_change(const Ledger *ledger, Arena *arena, EditClass edit, Str path, const char *predicate);
Change gdj_source_change(const Ledger *ledger, Arena *arena, const Account *account);
// Those that belong to no present source: to build files and dependencies, and deleted sources.
Changes gdj_module_changes(Ledger *ledger, Arena *arena);
// The gravest first.
void gdj_sort_changes(Changes *changes);

// -- status.c
// It finishes any audit.
FreshnessSummary gdj_ledger_summary(Ledger *ledger);

// -- findings.c
void gdj_add_freshness_findings(Ledger *ledger, Arena *arena, Str path, Findings *findings);

static inline Analysis *gdj_ledger_analysis(const Ledger *ledger) {
    return ledger->workspace->analyses.items[ledger->index];
}
static inline const ModuleFile *gdj_accounted_file(const Ledger *ledger, const Account *account) {
    return gdj_map_get(&gdj_ledger_analysis(ledger)->files_by_path, account->source->path);
}
static inline bool gdj_has_build(const Ledger *ledger) {
    return ledger->build->identity.id != 0;
}
static inline bool gdj_is_catching_up(const Ledger *ledger) {
    return ledger->is_auditing || ledger->owes_record;
}
static inline bool gdj_is_built_source(const ModuleFile *file) {
    return file->is_present && !file->compiled && gdj_build_compiles(file->role);
}
static inline bool gdj_is_stale_script(const Account *account, const ScriptJudgement *script) {
    return account->text != TEXT_BUILT || script->is_new || script->differences.count;
}
static inline Str gdj_recorded_name(const Ledger *ledger, Arena *arena, Str path) {
    return gdj_path_relative(arena, ledger->workspace->project->root, path);
}
static inline bool gdj_expects_jar(const Module *module) {
    return module->is_gradle && !module->is_library;
}
#endif
