#include "analysis/base/map.h"

static MapEntry *probe(const Map *map, Str key) {
    uint32_t mask = map->capacity - 1;
    for (uint32_t at = (uint32_t)gdj_str_hash(0, key) & mask;; at = (at + 1) & mask)
        if (!map->entries[at].key.data || gdj_str_equal(map->entries[at].key, key))
            return &map->entries[at];
}

void *gdj_map_get(const Map *map, Str key) {
    return map->count ? probe(map, key)->value : NULL;
}

static void grow(Arena *arena, Map *map) {
    Map grown = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 4};
    grown.entries = NEW_ARRAY(arena, MapEntry, grown.capacity);
    for (uint32_t i = 0; i < map->capacity; i++)
        if (map->entries[i].key.data)
            *probe(&grown, map->entries[i].key) = map->entries[i];
    gdj_arena_release(arena, map->entries, map->capacity * sizeof(MapEntry));
    *map = grown;
}

MapEntry *gdj_map_entry(Arena *arena, Map *map, Str key) {
    if (map->count * 4 >= map->capacity * 3)
        grow(arena, map);
    MapEntry *entry = probe(map, key);
    if (!entry->key.data) {
        entry->key = key.data ? key : STR("");
        map->count++;
    }
    return entry;
}
