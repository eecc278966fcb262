// Ties each message of a log to a file of the project, or else to a module.
#ifndef GDJ_PLACEMENT_H
#define GDJ_PLACEMENT_H
#include "analysis/compiler/log.h"
#include "analysis/compiler/pages.h"

typedef struct {
    Workspace *workspace;
    Str root; // Where it ran.
    bool is_foreign;
    const Map *texts; // The Str of each file when the build started. Others are read now.
} LoggedBuild;

typedef struct {
    Pages pages;
    uint32_t errors, warnings; // Each once, also those that are left to our own rules.
} Placement;

// The result lives in `arena`, and may point into the messages and the workspace.
Placement gdj_place_messages(Arena *arena, const LoggedBuild *build, const LogMessages *messages);
#endif
