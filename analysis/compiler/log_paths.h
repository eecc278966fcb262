// Finds the project's file that a log means.
#ifndef GDJ_LOG_PATHS_H
#define GDJ_LOG_PATHS_H
#include "analysis/workspace/workspace.h"

// Start with the first four.
typedef struct {
    Arena *arena;
    const Workspace *workspace;
    Str directory;   // Where the build ran.
    bool is_foreign; // It may have run in another checkout.
    Map by_name;     // The paths of the sources and build scripts.
} PathFinder;

// The path as the project spells it; empty if the file is not here, or could be one of several.
Str gdj_find_logged_file(PathFinder *finder, Str logged);
#endif
