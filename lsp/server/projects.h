// Decides which projects the server holds, from the client's folders and the files that it opens.
#ifndef GDJ_PROJECTS_H
#define GDJ_PROJECTS_H
#include "lsp/server/documents.h"
#include "lsp/server/path_set.h"
#include "lsp/server/served.h"

// The zero value is empty.
typedef struct {
    Served *first;    // A file that two projects compile belongs to the earlier one.
    PathSet folders;  // The client's.
    PathSet finders;  // Opened files that led to a project, which stays when they are closed.
    PathSet failures; // Where discovery failed.
    PathSet errors;   // Why.
    bool needs_discovery;
    const Documents *documents; // During an update.
} Projects;

void gdj_projects_add_folder(Projects *projects, Str path);
void gdj_projects_remove_folder(Projects *projects, Str path);
// The same folders and finders, with everything yet to be discovered.
Projects gdj_projects_afresh(const Projects *projects);
// Adds and drops projects, leaving the new ones to be started. Returns whether anything changed.
bool gdj_projects_update(Projects *projects, Arena *arena, const Documents *documents);
void gdj_projects_free(Projects *projects);

// The project that speaks for a source, and in `*source` its file there. NULL if there is none.
Served *gdj_owner_of(const Projects *projects, Arena *arena, Str identity, SourceFile **source);

// The same for any file or folder that may have findings, with the project's path for it in `*path`.
Served *gdj_holder_of(const Projects *projects, Arena *arena, Str identity, Str *path);
// Whether some project was discovered from another text of this file than it has now.
bool gdj_has_other_settings(const Projects *projects, const Documents *documents, Arena *arena, Str identity);
// Whether a project that is not yet started, or a failure, would now be discovered otherwise: a change may
// have come between discovery and the start of watching.
bool gdj_has_latecomers(const Projects *projects, const Documents *documents, Arena *arena);
// Whether the sources on disk now show another target than some project was discovered with.
bool gdj_has_other_target(const Projects *projects, const Documents *documents);

// Whether a file of this name makes its folder a build or a Godot project.
bool gdj_is_project_marker(Str name);
bool gdj_holds_project_marker(Arena *arena, Str folder);
// Whether it is the name of a script, a catalogue or the properties.
bool gdj_is_gradle_file(Str name);
#endif
