#include "analysis/base/map.h"

// Names of one length mostly differ at their ends, which spares a call.
static bool is_key(Str stored, Str key) {
    return stored.length == key.length && (stored.data == key.data || key.length == 0 ||
                                           (stored.data[key.length - 1] == key.data[key.length - 1] &&
                                            memcmp(stored.data, key.data, key.length) == 0));
}

static MapEntry *probe(const Map *map, Str key) {
    uint32_t mask = map->capacity - 1;
    for (uint32_t at = (uint32_t)gdj_str_hash(0, key) & mask;; at = (at + 1) & mask)
        if (!map->entries[at].key.data || is_key(map->entries[at].key, key))
            return &map->entries[at];
}

void *gdj_map_get(const Map *map, Str key) {
    return map->count ? probe(map, key)->value : NULL;
}

void gdj_map_reserve(Arena *arena, Map *map, uint32_t count) {
    Map grown = {.count = map->count, .capacity = map->capacity ? map->capacity : 4};
    while ((uint64_t)count * 4 > (uint64_t)grown.capacity * 3)
        grown.capacity *= 2;
    if (grown.capacity == map->capacity)
        return;
    grown.entries = NEW_ARRAY(arena, MapEntry, grown.capacity);
    for (uint32_t i = 0; i < map->capacity; i++)
        if (map->entries[i].key.data)
            *probe(&grown, map->entries[i].key) = map->entries[i];
    gdj_arena_release(arena, map->entries, map->capacity * sizeof(MapEntry));
    *map = grown;
}

MapEntry *gdj_map_entry(Arena *arena, Map *map, Str key) {
    if (map->count * 4 >= map->capacity * 3)
        gdj_map_reserve(arena, map, map->count + 1);
    MapEntry *entry = probe(map, key);
    if (!entry->key.data) {
        entry->key = key.data ? key : STR("");
        map->count++;
    }
    return entry;
}

Str gdj_map_intern(Arena *arena, Map *set, Str text) {
    MapEntry *entry = gdj_map_entry(arena, set, text);
    if (!entry->value)
        *entry = (MapEntry){gdj_str_copy(arena, text), set};
    return entry->key;
}
