// Ties each message of a log to a file of the project, or else to a module.
#ifndef GDJ_PLACEMENT_H
#define GDJ_PLACEMENT_H
#include "analysis/compiler/log.h"
#include "analysis/compiler/pages.h"

typedef struct {
    Str root; // Where it ran.
    bool is_foreign;
    Map texts; // The Str of each file when the build started. Others are read now.
} LoggedBuild;

typedef struct {
    Pages pages;
    uint32_t errors, warnings; // Each once, also those that are left to our own rules.
} Placement;

// It lives in `arena`, as does the result, which may point into the messages.
typedef struct Placer Placer;
Placer *gdj_placer_new(Arena *arena, const LoggedBuild *build, const LogMessages *messages);
// Places one more message, and others until uv_hrtime passes `deadline`. Returns whether all are placed. The
// workspace may change between calls, or be replaced.
bool gdj_place_messages(Placer *placer, Workspace *workspace, uint64_t deadline);
Placement gdj_placement(const Placer *placer);
#endif
