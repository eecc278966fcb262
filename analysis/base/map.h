// A hash map from strings to pointers, stored in an arena. The zero value is empty.
#ifndef GDJ_MAP_H
#define GDJ_MAP_H
#include "analysis/base/str.h"

typedef struct {
    Str key;
    void *value;
} MapEntry;

typedef struct {
    MapEntry *entries;
    uint32_t count, capacity;
} Map;

// For a key that is sought in many maps: `hash` is its gdj_str_hash, with the seed 0.
void *gdj_map_get_hashed(const Map *map, Str key, uint64_t hash);
// NULL when absent.
static inline void *gdj_map_get(const Map *map, Str key) {
    return map->count ? gdj_map_get_hashed(map, key, gdj_str_hash(0, key)) : NULL;
}
// The entry for `key`, added with a NULL value if absent; valid until the next addition.
// An addition also outdates any copy of the map.
// The map borrows the key. A caller whose key is short-lived replaces the entry's with a copy.
MapEntry *gdj_map_entry(Arena *arena, Map *map, Str key);
// Makes room for this many entries in all, which is cheaper than growing step by step.
void gdj_map_reserve(Arena *arena, Map *map, uint32_t count);
// The copy of `text` that `set` holds, made in `arena` if need be.
Str gdj_map_intern(Arena *arena, Map *set, Str text);

// The map borrows the number.
static inline Str gdj_number_key(const uint64_t *number) {
    return (Str){(const char *)number, sizeof *number};
}

static inline uint64_t gdj_hash_number(uint64_t seed, uint64_t number) {
    return gdj_str_hash(seed, gdj_number_key(&number));
}

static inline void gdj_map_put(Arena *arena, Map *map, Str key, const void *value) {
    gdj_map_entry(arena, map, key)->value = (void *)value;
}
#endif
