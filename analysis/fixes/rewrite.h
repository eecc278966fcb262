// Applies fixes to a live workspace, round after round, until none is left. It never writes to the disk.
#ifndef GDJ_REWRITE_H
#define GDJ_REWRITE_H
#include "analysis/fixes/fixes.h"

typedef struct {
    Str path;
    Str original, text; // The workspace now has the new text.
    uint32_t fix_count;
} ChangedFile;

typedef struct {
    VEC(ChangedFile) changed;
    RelatedPlaces leftovers; // Of the fixes that were applied, each once.
    RelatedPlaces refused;   // Files that a fix would have edited, each with why it did not.
    bool has_settled;        // Otherwise fixes kept undoing each other, and the new texts are of no use.
} Rewriting;

// The one to apply unasked: the first that is at least as safe as `boldest` and edits only files among
// `paths`, or NULL.
const Fix *gdj_automatic_fix(const Fixes *fixes, Safety boldest, const Map *paths);
// Fixes the findings at `paths`, and edits no other files. A source that would no longer parse is
// refused. The result lives in `arena`.
Rewriting gdj_rewrite(Arena *arena, Workspace *workspace, const StrVec *paths, Safety boldest);
#endif
