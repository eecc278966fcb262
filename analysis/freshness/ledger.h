// The state behind freshness.h: for each module, its last build and how each source stands against it.
// Only counts are kept. The words are worked out again when someone asks for them.
#ifndef GDJ_LEDGER_H
#define GDJ_LEDGER_H
#include "analysis/freshness/differences.h"
#include "analysis/freshness/freshness.h"
#include "analysis/freshness/inputs.h"
#include "analysis/freshness/sightings.h"
#include "analysis/project/disk.h"

typedef enum {
    TEXT_BUILT,  // But for white space, it is what the build started from.
    TEXT_EDITED, // It is not.
    TEXT_ADDED,
    TEXT_NEWER,  // Only its time speaks against it.
    TEXT_UNSURE, // It was saved while the build ran, or just after.
} TextState;

typedef struct {
    const ScriptApi *api;
    BuiltScript *built; // NULL if the JAR lacks it, or does not tell.
    bool is_new;
    bool is_vouched_for; // The record says that its registrar was made from this very model.
    Differences differences;
} ScriptJudgement;

typedef struct {
    TextState text;
    const RecordEntry *recorded; // Perhaps under another folder.
    bool is_broken;              // It has syntax errors, so its API says nothing.
    bool has_unknown_classes;
    VEC(ScriptJudgement) scripts;
} Judgement;

typedef struct {
    SourceFile *source;
    bool is_present, is_broken, is_stale;
    const RecordEntry *recorded;
    uint32_t scripts, stale_scripts;
    uint64_t names; // A hash of its scripts' names.
} Account;
typedef VEC(const Account *) Accounts;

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

typedef struct {
    Workspace *workspace;
    uint32_t index; // Of its analysis.
    const Module *module;
    Str record_folder;
    StrVec watched_paths; // The JARs and the source hashes.
    Str gradle_lock;      // Empty unless builds are being watched for.
    GradleRun run;
    bool needs_jar, needs_reload, needs_look_at_gradle;
    BuiltJar *jar;
    uint64_t build_id;

    // These are made anew by each reload.
    Arena *arena;
    Record *record;
    Map recorded_by_content; // Finds a source that has moved.
    SourceHashes hashes;
    Map heirs; // A concrete subclass in the JAR, by its ancestor's registered name.
    BuildFiles build_files;
    Changes build_changes;
    Map accounts_by_path;
    Accounts accounts;
    FreshnessSummary counts; // Of the accounts.
    Roll roll;
} Ledger;

// -- survey.c
Ledger *gdj_ledger(Workspace *workspace, const Module *module);

// -- ledger.c
void gdj_ledger_update(Ledger *ledger, Arena *arena, const SourceFiles *checked, StrVec *changed);
void gdj_ledger_close(Ledger *ledger);
void gdj_list_stale_files(const Ledger *ledger, Arena *arena, StrVec *paths);
// Of the JAR's content and of the dependencies beside it.
uint64_t gdj_build_id(const BuiltJar *jar);

// -- roll.c
const Roll *gdj_roll(Ledger *ledger);
void gdj_drop_roll(Ledger *ledger);
// False while a file that may hold it has syntax errors.
bool gdj_is_certainly_lost(const LostScript *lost);

// -- judgement.c
Judgement gdj_judge(Ledger *ledger, Arena *arena, const ModuleFile *file);
// Without a record: whether upstream's hashes, or else the times, say that the build saw `saved`, which is on
// disk. A file that was changed after `cutoff` may not have been seen.
TextState gdj_judge_saved_text(const Ledger *ledger, Arena *arena, Str path, Str saved, int64_t cutoff);
// "has changed", "is newer than the JAR".
const char *gdj_text_state_predicate(TextState text);

// -- changes.c
// They live in the ledger's arena.
Changes gdj_build_changes(const Ledger *ledger);
// The workspace's text of a build file, which may be unsaved. NULL if it has not read the file.
const Str *gdj_settings_text(const Ledger *ledger, Str path);
// `predicate` is said of the file.
Change gdj_file_change(const Ledger *ledger, Arena *arena, EditClass edit, Str path, const char *predicate);
Change gdj_source_change(const Ledger *ledger, Arena *arena, const ModuleFile *file, TextState text);
// The gravest first.
void gdj_sort_changes(Changes *changes);

// -- snapshot.c
// Records what someone else's build has probably started from. Returns whether it did.
bool gdj_record_observed_build(Ledger *ledger, const Record *earlier);
// After a run of Gradle that compiled sources to the very classes that the JAR has, adds those to the record.
// Returns whether it did.
bool gdj_record_equal_build(Ledger *ledger);
// From now on the sightings can tell a save that changes a source from one that does not.
void gdj_sight_sources(const Ledger *ledger);

// -- status.c
// Those that belong to no present source: to build files and dependencies, and deleted sources.
Changes gdj_module_changes(Ledger *ledger, Arena *arena);

// -- findings.c
void gdj_add_freshness_findings(Ledger *ledger, Arena *arena, Str path, Findings *findings);

static inline Analysis *gdj_ledger_analysis(const Ledger *ledger) {
    return ledger->workspace->analyses.items[ledger->index];
}
static inline bool gdj_has_build(const Ledger *ledger) {
    return ledger->build_id != 0;
}
static inline bool gdj_is_built_source(const ModuleFile *file) {
    return file && file->is_present && !file->compiled &&
           (file->role == ROLE_SCRIPT || file->role == ROLE_GENERATED);
}
static inline bool gdj_is_stale_script(const Judgement *judgement, const ScriptJudgement *script) {
    return judgement->text != TEXT_BUILT || script->is_new || script->differences.count;
}
static inline Str gdj_recorded_name(const Ledger *ledger, Arena *arena, Str path) {
    return gdj_path_relative(arena, ledger->workspace->project->root, path);
}
static inline bool gdj_expects_jar(const Module *module) {
    return module->is_gradle && !module->is_library;
}
#endif
