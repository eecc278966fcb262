// One project, analysed: the engine that the command line and the language server share.
#ifndef GDJ_WORKSPACE_H
#define GDJ_WORKSPACE_H
#include "analysis/workspace/analysis.h"

typedef struct {
    bool has_mode, has_target; // Otherwise each module's own.
    Mode mode;
    TargetId target;
    StrVec selected_rules, ignored_rules; // Names, which outlive the workspace.
    bool reads_classes;                   // Those of the last build stand in for the sources.
    bool is_live;                         // Files will change, so dependencies are tracked.
} WorkspaceOptions;

typedef struct {
    Arena *arena;
    WorkspaceOptions options;
    Project *project;
    FileStore *store;
    // One for each Godot module that no other depends on.
    VEC(Analysis *) analyses;
    SettingFindings setting_findings;
    Map faulty_libraries; // By path.
    size_t settled_size;  // Of the programs' arenas after the first update.
} Workspace;

// Takes `arena`, which holds `project`, and reads and parses every source.
Workspace *gdj_workspace_new(Arena *arena, Project *project, WorkspaceOptions options);
void gdj_workspace_free(Workspace *workspace);

// These are for a live workspace. They return false if `path` is not one of the project's sources.
// Uses an editor's text for the file, which need not exist.
bool gdj_workspace_set_text(Workspace *workspace, Str path, Str text);
// Takes the file as it is on disk, where it may be new or gone.
bool gdj_workspace_read_file(Workspace *workspace, Str path);

// Checks what is out of date, and returns those files, in `arena`. One may be listed twice.
SourceFiles gdj_workspace_update(Workspace *workspace, Arena *arena);
// Adds a setting finding for each library that has proved unreadable. An update does this too.
void gdj_workspace_note_library_faults(Workspace *workspace);
// After an update: the file's findings from every module that has it, in order. They hold until the next
// change.
Findings gdj_workspace_findings(Workspace *workspace, Arena *arena, Str path);
#endif
