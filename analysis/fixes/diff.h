// Unified diffs, as `git apply` and `patch -p1` read them.
#ifndef GDJ_DIFF_H
#define GDJ_DIFF_H
#include "analysis/base/str.h"

// Empty if the texts are equal. Only a line feed ends a line.
Str gdj_unified_diff(Arena *arena, Str path, Str before, Str after);
// The diff that deletes a file.
Str gdj_removal_diff(Arena *arena, Str path, Str before);
// For each of `before`, the index of the equal piece of `after` that it became, or -1.
int *gdj_match_pieces(Arena *arena, StrVec before, StrVec after);
#endif
