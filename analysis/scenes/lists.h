// Maps whose values are lists.
#ifndef GDJ_LISTS_H
#define GDJ_LISTS_H
#include "analysis/base/map.h"

// The list that a map has at `key`, which it borrows. It is empty at first.
static inline void *gdj_list_at(Arena *arena, Map *map, Str key) {
    MapEntry *entry = gdj_map_entry(arena, map, key);
    return entry->value = entry->value ? entry->value : NEW(arena, StrVec); // Every VEC has this size.
}
#endif
