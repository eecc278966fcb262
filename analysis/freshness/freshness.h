// What Godot has not seen yet: each module's sources, held against the JAR that its last build left.
// Everything here uses the build's mode. Unsaved text counts, except in a snapshot. The workspace must be up
// to date, and `module` is that of one of its analyses. Results hold until the workspace changes.
#ifndef GDJ_FRESHNESS_H
#define GDJ_FRESHNESS_H
#include "analysis/registration/api.h"
#include "analysis/workspace/workspace.h"

extern const SurveyKind gdj_freshness_survey;

typedef enum {
    FRESHNESS_FRESH,
    FRESHNESS_STALE,
    FRESHNESS_NEVER_BUILT,
    FRESHNESS_UNREADABLE, // The JAR is damaged, or is still being written.
    FRESHNESS_NO_JAR,     // A library, or a loose folder without one: none is expected.
} Freshness;

typedef enum {
    SCRIPT_FRESH,
    SCRIPT_STALE,
    SCRIPT_NEVER_BUILT,
    SCRIPT_ONLY_IN_JAR, // No file stands for it, so Godot calls it `jvm://...`.
    SCRIPT_UNBOUND,     // Godot finds no script class in the file.
    SCRIPT_DUPLICATE,
} ScriptState;
enum { SCRIPT_STATE_COUNT = SCRIPT_DUPLICATE + 1 };

// In rising order.
typedef enum { EDIT_UNCHANGED, EDIT_METHOD_ONLY, EDIT_STRUCTURAL, EDIT_INCOMPATIBLE } EditClass;

// As in JSON: "never-built", "only-in-jar", "method-only".
const char *gdj_freshness_name(Freshness freshness);
const char *gdj_script_state_name(ScriptState state);
const char *gdj_edit_class_name(EditClass edit);

// -- Status.

typedef struct {
    Freshness freshness;
    uint32_t scripts;
    uint32_t stale_scripts; // With those that are new or removed.
    uint32_t other_changes; // To sources without scripts, build files and dependencies.
} FreshnessSummary;

// Cheap enough for every keystroke. While there is a backlog, it may be that of the build before.
FreshnessSummary gdj_freshness_summary(Workspace *workspace, const Module *module);
// For a status bar: "Up to date", "2 scripts changed since the last build", "Never built".
Str gdj_freshness_text(Arena *arena, FreshnessSummary summary);

typedef struct {
    ScriptState state;
    Str class_name;     // Qualified. Empty for a file without a class.
    Str path;           // Of its source. Empty if it has none.
    StrVec differences; // From the last build, as clauses: "`mana` is new".
    Str note;           // Why it is unbound, a duplicate or only in the JAR.
    bool godot_warns;   // Godot takes it for stale, although it is not.
} ScriptStatus;
typedef VEC(ScriptStatus) ScriptStatuses;

typedef struct {
    EditClass edit;
    Str message;            // A clause that names what it is about.
    Str path;               // May be empty, or gone.
    Str class_name, member; // Empty where there is none. The member is named as in the source.
    StrVec scenes;          // The paths of those that cannot follow.
} Change;
typedef VEC(Change) Changes;

typedef struct {
    FreshnessSummary summary;
    Str jar;         // Its path, or empty.
    Str fault;       // Why it is unreadable.
    bool has_record; // Of what the build started from. Otherwise only times tell whether code has changed.
    ScriptStatuses scripts; // Sorted by class, then path.
    Changes other_changes;
} ModuleStatus;

ModuleStatus gdj_module_status(Arena *arena, Workspace *workspace, const Module *module);

// -- The edit since the last build.

typedef struct {
    EditClass edit;
    Changes reasons; // The gravest first.
} Classification;

// It starts the survey of scenes if a script or a property is gone. Whether the target has a fast build is
// the caller's question.
Classification gdj_classify(Arena *arena, Workspace *workspace, const Module *module);

// -- The last build. A survey that uses these asks for this one when it starts.

// What Godot knows of the class. NULL if it was not registered, or if the JAR does not tell.
const ScriptApi *gdj_last_built_api(Workspace *workspace, const Module *module, Str qualified_name);
// All of them, perhaps without their members.
ScriptApis gdj_last_built_apis(Arena *arena, Workspace *workspace, const Module *module);
// It changes whenever those answers may. 0 if there is no readable JAR.
uint64_t gdj_last_build_id(Workspace *workspace, const Module *module);

// -- Builds.

// Whether the module's build reads this file, which is no source of its own: a resource, a class of buildSrc.
bool gdj_is_other_build_input(Workspace *workspace, const Module *module, Str path);
// Whether gdj_classify could ask for too small a build because this source is `saved` on disk, where Gradle
// reads it, and has another text in the workspace.
bool gdj_unsaved_text_misleads(Workspace *workspace, const Module *module, Str path, Str saved);

// What a build starts from, as it is on disk. It points into no workspace.
typedef struct BuildSnapshot BuildSnapshot;

// Adds what a snapshot needs to the backlog. Once that is gone, taking one is quick.
void gdj_expect_snapshot(Workspace *workspace, const Module *module);
// NULL for a module that makes no JAR for Godot.
BuildSnapshot *gdj_snapshot_new(Workspace *workspace, const Module *module, bool is_fast);
// Call it on any thread, just before the build starts.
void gdj_snapshot_read(BuildSnapshot *snapshot);
// Call it after the build, so that a save which was seen to change nothing is not held against a file, and
// a file that came meanwhile is, even if it has gone. `touched` are the paths at which anything happened.
// The workspace may be another by now, or NULL.
void gdj_snapshot_note_saves(BuildSnapshot *snapshot, Workspace *workspace, const StrVec *touched);
// Call it on any thread, only after a build that succeeded and went as far as the JAR, and then
// gdj_notice_builds. Returns NULL, or why nothing was recorded as a lower-case clause in static storage,
// which costs only precision.
const char *gdj_snapshot_commit(BuildSnapshot *snapshot);
// After that: whether a fast build has packed registrars that the last JAR did not have. A full build that
// failed or was cancelled leaves such behind.
bool gdj_has_other_registrars(const BuildSnapshot *snapshot);
// Accepts NULL.
void gdj_snapshot_free(BuildSnapshot *snapshot);
// Has the next update look at the JARs and records again, without waiting for a watcher.
void gdj_notice_builds(Workspace *workspace);

// The JARs and saves that a watching process has seen, so that it knows someone else's build even if the
// workspace was replaced meanwhile. Only a workspace that has this in its options ever records such a build.
typedef struct JarSightings JarSightings;
JarSightings *gdj_jar_sightings_new(void);
void gdj_jar_sightings_free(JarSightings *sightings);
// For such a workspace, which would miss both. A watcher has told of this path, and nothing is there now.
void gdj_notice_vanished_file(Workspace *workspace, Str path);
// This folder of sources is gone, and may be back before a discovery.
void gdj_notice_vanished_folder(Workspace *workspace, Str path);
// Such a workspace watches the file that tells when Gradle runs. A change to it alone brings no new finding.
bool gdj_is_gradle_lock(Str path);
// Whether Gradle is running there, or was a moment ago.
bool gdj_is_gradle_about(Arena *scratch, Str gradle_root);
// Sightings belong to one thread. An editor's workspace may be started without them on another and get them
// afterwards, and may give them up, with NULL, to be freed on another.
void gdj_set_sightings(Workspace *workspace, JarSightings *sightings);

// -- The backlog. An update of a workspace that has sightings and serves an editor leaves all that takes long
// to its owner: reading a new build, recording it, and holding every source against it.

// Work on data of its own.
typedef struct Errand Errand;

typedef enum {
    BACKLOG_NONE,
    BACKLOG_NEWS,  // The next update has findings to show.
    BACKLOG_WAITS, // For an errand.
    BACKLOG_STEPS,
} Backlog;

// Works for about a millisecond, and says what is left. `*errand` is NULL, or a new one for the caller.
Backlog gdj_freshness_step(Workspace *workspace, Errand **errand);
// Whether the findings are about to change, because a build is still being recorded or audited.
bool gdj_has_interim_findings(Workspace *workspace);
// On any thread.
void gdj_run_errand(Errand *errand);
// After that, on the workspace's thread, even if the workspace is gone. Its next update takes the result.
void gdj_return_errand(Errand *errand);
#endif
