// Patterns for paths: `*` and `?` within a name, and `**` for any number of folders.
#ifndef GDJ_GLOB_H
#define GDJ_GLOB_H
#include "analysis/base/str.h"

typedef struct {
    Str base;     // The path up to the first wildcard.
    StrVec names; // The rest.
} Glob;

// Why `pattern` cannot be used, as a clause that follows it; NULL if it can.
const char *gdj_glob_fault(Str pattern);
// `pattern` is relative to `folder`. One with no slash before its end applies at any depth.
Glob gdj_glob(Arena *arena, Str folder, Str pattern);
// Whether it matches `path` or a folder above it. The time is at most the product of their lengths.
bool gdj_glob_covers(const Glob *glob, Str path);
#endif
