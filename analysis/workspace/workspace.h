// One project, analysed: the engine that the command line and the language server share.
#ifndef GDJ_WORKSPACE_H
#define GDJ_WORKSPACE_H
#include "analysis/workspace/analysis.h"
#include "analysis/workspace/survey.h"

typedef struct {
    bool has_mode, has_target; // Otherwise each module's own.
    Mode mode;
    TargetId target;
    StrVec selected_rules, ignored_rules; // Names, which outlive the workspace.
    bool reads_classes;                   // Those of the last build stand in for the sources.
    bool is_live;                         // Files will change, so dependencies are tracked.
    bool is_brief;                        // The process is one command, which ends soon.
    bool serves_editor;                   // Then `mode` is the editor's own, and no passing preview.
    // These outlive the workspace, or are NULL.
    struct CompilerReport *compiler_report; // What builds have said.
    struct RenameMemory *rename_memory;     // What scripts were called earlier.
    struct JarSightings *jar_sightings;     // Which JARs a process that watches has seen.
} WorkspaceOptions;

typedef struct {
    const SurveyKind *kind;
    void *state;
} Survey;

typedef struct Workspace {
    Arena *arena;
    WorkspaceOptions options;
    Project *project;
    FileStore *store;
    // One for each Godot module that no other depends on.
    VEC(Analysis *) analyses;
    VEC(Survey) surveys; // Each after those that it asked for when it started.
    SettingFindings setting_findings;
    Map faulty_libraries; // By path.
    size_t settled_size;  // Of the programs' arenas after the first update.
} Workspace;
typedef VEC(Workspace *) Workspaces;

// Takes `arena`, which holds `project`, and reads and parses every source.
Workspace *gdj_workspace_new(Arena *arena, Project *project, WorkspaceOptions options);
void gdj_workspace_free(Workspace *workspace);

// These are for a live workspace. They return false if `path` is no source, and no survey reads it.
// Uses an editor's text for the file, which need not exist.
bool gdj_workspace_set_text(Workspace *workspace, Str path, Str text);
// Takes the file as it is on disk, where it may be new or gone.
bool gdj_workspace_read_file(Workspace *workspace, Str path);

// A program keeps every name that was ever looked up, half-typed ones too. Once they are many, this replaces
// the analyses, so nobody may hold one across it. An update must follow.
void gdj_shed_old_names(Workspace *workspace);

// A file may be listed twice.
typedef struct {
    SourceFiles checked;
    StrVec surveyed; // Where the surveys' findings may have changed.
} Update;
// Checks what is out of date. The result lives in `arena`.
Update gdj_workspace_update(Workspace *workspace, Arena *arena);
// Adds a setting finding for each library that has proved unreadable. An update does this too.
void gdj_workspace_note_library_faults(Workspace *workspace);
// After an update: the file's findings from every module and survey, in order. They hold until the next
// change.
Findings gdj_workspace_findings(Workspace *workspace, Arena *arena, Str path);
// The text that the spans in a source, a build file or a surveyed file count in. Empty if there is none.
Str gdj_workspace_text(Workspace *workspace, Arena *arena, Str path);
#endif
