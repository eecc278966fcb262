#include "analysis/base/vec.h"

#include <string.h>

void *gdj_vec_grow(Arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t item_size) {
    return gdj_vec_fit(arena, items, count, capacity,
                       count + (count || item_size > 2 * sizeof(void *) ? 1 : 2), item_size);
}

void *gdj_vec_fit(Arena *arena, void *items, uint32_t count, uint32_t *capacity, uint32_t wanted,
                  size_t item_size) {
    if (wanted <= *capacity)
        return items;
    *capacity = wanted > 2 * count ? wanted : 2 * count; // So that asking for one more each time is linear.
    void *grown = gdj_arena_alloc(arena, *capacity * item_size);
    return count ? memcpy(grown, items, count * item_size) : grown;
}
