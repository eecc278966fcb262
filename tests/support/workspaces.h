// Opens a sandbox as a live workspace, and reads what the workspace says.
#ifndef GDJ_WORKSPACES_H
#define GDJ_WORKSPACES_H
#include "analysis/fixes/fixes.h"
#include "analysis/workspace/description.h"
#include "analysis/workspace/workspace.h"
#include "tests/support/sandbox.h"

// Returns it up to date. With `name_mode` NULL, each module keeps its own.
Workspace *gdj_open_sandbox(Sandbox *sandbox, TargetId target, Mode mode, const NameMode *name_mode);
// Each class of the file, followed by its listed members. Empty if the file is not reported.
Declarations gdj_declarations_in(Arena *arena, Workspace *workspace, Str path, Mode mode);
// One line with everything that is said of the declaration, except where it is.
Str gdj_description_line(Arena *arena, Declaration declaration, Mode mode);
// The findings, and every description in every mode, of each file in the order of their paths.
Str gdj_snapshot(Arena *arena, Workspace *workspace);
// Those of one finding, in a batch of their own.
Fixes gdj_workspace_fixes(Arena *arena, Workspace *workspace, Str path, const Finding *finding);
// The first line on which two texts differ, from each of them. NULL if they are equal.
const char *gdj_first_difference(Arena *arena, Str got, Str want);
// Sorts `items`.
Str gdj_sorted_list(Arena *arena, StrVec items, const char *separator);
#endif
