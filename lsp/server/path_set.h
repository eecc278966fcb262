// Paths, each held once, in the order in which they came. The zero value is empty.
#ifndef GDJ_PATH_SET_H
#define GDJ_PATH_SET_H
#include "analysis/base/map.h"

typedef struct {
    Arena *arena;
    Map index;
    StrVec paths;
} PathSet;

// Copies `path`. False if it was there already.
bool gdj_path_set_add(PathSet *set, Str path);
void gdj_path_set_add_all(PathSet *set, const PathSet *others);
// Empties the set and frees its memory.
void gdj_path_set_clear(PathSet *set);

static inline bool gdj_path_set_has(const PathSet *set, Str path) {
    return gdj_map_get(&set->index, path) != NULL;
}
#endif
