#include "analysis/jvm/memo.h"

static uint32_t *slot_of(const Readers *readers, uint32_t number) {
    uint32_t mask = readers->capacity - 1, at = (uint32_t)(number * 0x9E3779B97F4A7C15U >> 32) & mask;
    while (readers->slots[at] && readers->slots[at] != number)
        at = (at + 1) & mask;
    return &readers->slots[at];
}

static void grow(Arena *arena, Readers *readers) {
    Readers old = *readers;
    readers->capacity = old.capacity ? old.capacity * 2 : 4;
    readers->slots = NEW_ARRAY(arena, uint32_t, readers->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.slots[i])
            *slot_of(readers, old.slots[i]) = old.slots[i];
    gdj_arena_release(arena, old.slots, old.capacity * sizeof *old.slots);
}

void gdj_readers_add(Arena *arena, Readers *readers, uint32_t number) {
    if (readers->count && *slot_of(readers, number))
        return;
    if (readers->count * 4 >= readers->capacity * 3)
        grow(arena, readers);
    *slot_of(readers, number) = number;
    readers->count++;
}
