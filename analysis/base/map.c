#include "analysis/base/map.h"

// After the entries comes a byte for each: 0 if it is free, or else part of its key's hash. So a search
// rarely looks at an entry that it does not want.
static uint8_t *tags_of(const Map *map) {
    return (uint8_t *)(map->entries + map->capacity);
}

static size_t size_of(const Map *map) {
    return map->capacity * (sizeof(MapEntry) + 1);
}

static uint8_t tag_of(uint64_t hash) {
    return (uint8_t)(hash >> 56) | 1;
}

// Where the key is, or would be.
static inline uint32_t probe(const Map *map, Str key, uint64_t hash) {
    const uint8_t *tags = tags_of(map);
    uint32_t mask = map->capacity - 1, at = (uint32_t)hash & mask;
    while (tags[at] && (tags[at] != tag_of(hash) || !gdj_str_equal(map->entries[at].key, key)))
        at = (at + 1) & mask;
    return at;
}

void *gdj_map_get_hashed(const Map *map, Str key, uint64_t hash) {
    if (map->count == 0)
        return NULL;
    uint32_t at = probe(map, key, hash);
    return tags_of(map)[at] ? map->entries[at].value : NULL;
}

static MapEntry *place(Map *map, Str key) {
    uint64_t hash = gdj_str_hash(0, key);
    uint32_t at = probe(map, key, hash);
    if (!tags_of(map)[at]) {
        tags_of(map)[at] = tag_of(hash);
        map->entries[at].key = key.data ? key : STR("");
        map->count++;
    }
    return &map->entries[at];
}

void gdj_map_reserve(Arena *arena, Map *map, uint32_t count) {
    Map grown = {.capacity = map->capacity ? map->capacity : 4};
    while ((uint64_t)count * 4 > (uint64_t)grown.capacity * 3)
        grown.capacity *= 2;
    if (grown.capacity == map->capacity)
        return;
    grown.entries = gdj_arena_lend(arena, size_of(&grown));
    for (uint32_t i = 0; i < map->capacity; i++)
        if (tags_of(map)[i])
            place(&grown, map->entries[i].key)->value = map->entries[i].value;
    gdj_arena_release(arena, map->entries, size_of(map));
    *map = grown;
}

MapEntry *gdj_map_entry(Arena *arena, Map *map, Str key) {
    if (map->count * 4 >= map->capacity * 3)
        gdj_map_reserve(arena, map, map->count + 1);
    return place(map, key);
}

Str gdj_map_intern(Arena *arena, Map *set, Str text) {
    MapEntry *entry = gdj_map_entry(arena, set, text);
    if (!entry->value)
        *entry = (MapEntry){gdj_str_copy(arena, text), set};
    return entry->key;
}
