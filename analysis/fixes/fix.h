// A change that mends a finding.
#ifndef GDJ_FIX_H
#define GDJ_FIX_H
#include "analysis/base/map.h"
#include "analysis/fixes/edits.h"
#include "analysis/rules/rules.h"

typedef enum {
    FIX_SAFE,   // Godot sees what it saw before, and other code still compiles.
    FIX_UNSAFE, // It changes what Godot sees or what the code does, or other code may have to follow.
    FIX_CHOICE, // Only the author can tell whether it is right, so it is never applied unasked.
} Safety;

typedef struct {
    Str path;
    Edits edits; // For the file's current text in the workspace.
} FileEdits;

typedef struct {
    Str title;
    Safety safety;
    VEC(FileEdits) files;    // Each once. The finding's own need not be among them.
    RelatedPlaces leftovers; // Places that may have to follow, which it leaves to a person.
} Fix;
typedef VEC(Fix) Fixes;

// Thousands of findings may share one fix, which then has the same `files`. `seen` grows in `arena`.
static inline bool gdj_is_new_fix(Arena *arena, Map *seen, const Fix *fix) {
    Str key = {(const char *)&fix->files.items, sizeof(void *)};
    if (gdj_map_get(seen, key))
        return false;
    gdj_map_put(arena, seen, gdj_str_copy(arena, key), seen);
    return true;
}
#endif
