#include "analysis/jvm/memo.h"

#include <stdlib.h>
#include <string.h>

static const Readers **slot_of(const Memo *memo, const Readers *readers) {
    uint32_t mask = memo->joined_capacity - 1;
    uint32_t at = (uint32_t)((uint64_t)(uintptr_t)readers * 0x9E3779B97F4A7C15U >> 32) & mask;
    while (memo->joined[at] && memo->joined[at] != readers)
        at = (at + 1) & mask;
    return &memo->joined[at];
}

static void grow_joined(Memo *memo) {
    const Readers **old = memo->joined;
    uint32_t old_capacity = memo->joined_capacity;
    memo->joined_capacity = old_capacity ? old_capacity * 2 : 8;
    size_t size = memo->joined_capacity * sizeof(void *);
    memo->joined = memset(gdj_realloc(NULL, size), 0, size);
    for (uint32_t i = 0; i < old_capacity; i++)
        if (old[i])
            *slot_of(memo, old[i]) = old[i];
    free((void *)old);
}

// Keeps a much-read list from growing with every edit. Done only when it frees enough to pay for itself.
static void drop_stale(Readers *readers) {
    uint32_t current = 0;
    VEC_EACH (reading, *readers)
        current += gdj_reading_is_current(*reading);
    if (current > readers->count / 2)
        return;
    current = 0;
    VEC_EACH (reading, *readers)
        if (gdj_reading_is_current(*reading))
            readers->items[current++] = *reading;
    readers->count = current;
}

void gdj_memo_join(Arena *arena, Memo *memo, Readers *readers) {
    if (memo->joined_count * 4 >= memo->joined_capacity * 3)
        grow_joined(memo);
    const Readers **slot = slot_of(memo, readers);
    if (*slot)
        return;
    *slot = readers;
    memo->joined_count++;
    if (readers->count == readers->capacity)
        drop_stale(readers);
    VEC_PUSH(arena, *readers, (Reading){memo, memo->generation});
}

void gdj_memo_drop_facts(Memo *memo) {
    gdj_arena_free(memo->arena);
    memo->arena = NULL;
}

void gdj_memo_start_generation(Memo *memo) {
    memo->generation++;
    free((void *)memo->joined);
    memo->joined = NULL;
    memo->joined_count = memo->joined_capacity = 0;
}
