// Applies fixes to a live workspace, round after round, until none is left. It never touches the disk.
#ifndef GDJ_REWRITE_H
#define GDJ_REWRITE_H
#include "analysis/fixes/fixes.h"
#include "analysis/workspace/workspace.h"

typedef struct {
    SourceFile *file; // It now has the new text.
    Str original;
    uint32_t fix_count;
} ChangedFile;

typedef struct {
    Analysis *analysis;
    const ModuleFile *file;
} CheckedFile;
typedef VEC(CheckedFile) CheckedFiles;

typedef struct {
    VEC(ChangedFile) changed;
    bool has_settled; // Otherwise fixes kept undoing each other, and the new texts are of no use.
} Rewriting;

// The one to apply unasked: the first that is at least as safe as `boldest` and edits one of `paths`, or
// NULL.
const Fix *gdj_automatic_fix(const Fixes *fixes, Safety boldest, const Map *paths);
// Fixes the findings of `files`, and edits no others. A fix after which a file would not parse is left out.
// The result lives in `arena`.
Rewriting gdj_rewrite(Arena *arena, Workspace *workspace, const CheckedFiles *files, Safety boldest);
#endif
