#include "analysis/jvm/memo.h"

static ReaderWord *slot_of(const Readers *readers, uint32_t place) {
    uint32_t mask = readers->capacity - 1, at = (uint32_t)(place * 0x9E3779B97F4A7C15U >> 32) & mask;
    while (readers->slots[at].bits && readers->slots[at].place != place)
        at = (at + 1) & mask;
    return &readers->slots[at];
}

static void grow(Arena *arena, Readers *readers) {
    Readers old = *readers;
    readers->capacity = old.capacity ? old.capacity * 2 : 2;
    readers->slots = gdj_arena_lend(arena, readers->capacity * sizeof(ReaderWord));
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.slots[i].bits)
            *slot_of(readers, old.slots[i].place) = old.slots[i];
    gdj_arena_release(arena, old.slots, old.capacity * sizeof(ReaderWord));
}

void gdj_readers_add(Arena *arena, Readers *readers, uint32_t number) {
    uint32_t place = number / READERS_PER_WORD;
    ReaderWord *word = readers->count ? slot_of(readers, place) : NULL;
    if (!word || !word->bits) {
        if ((readers->count + 1) * 4 > readers->capacity * 3)
            grow(arena, readers);
        word = slot_of(readers, place);
        word->place = place;
        readers->count++;
    }
    word->bits |= 1U << number % READERS_PER_WORD;
}
