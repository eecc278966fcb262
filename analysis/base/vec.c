#include "analysis/base/vec.h"

#include <string.h>

void *gdj_vec_grow(Arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t item_size) {
    *capacity = count ? count * 2 : item_size > 2 * sizeof(void *) ? 1 : 2;
    void *grown = gdj_arena_alloc(arena, *capacity * item_size);
    return count ? memcpy(grown, items, count * item_size) : grown;
}
