// Unified diffs, as `git apply` and `patch -p1` read them.
#ifndef GDJ_DIFF_H
#define GDJ_DIFF_H
#include "analysis/base/str.h"

// Empty if the texts are equal. Only a line feed ends a line.
Str gdj_unified_diff(Arena *arena, Str path, Str before, Str after);
#endif
