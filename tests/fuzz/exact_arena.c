// Takes the place of analysis/base/arena.c. Each allocation is a block of its own, so that the sanitizer sees
// a read past its end.
#include "tests/fuzz/fuzz.h"

#include <sanitizer/asan_interface.h>

typedef struct Piece {
    struct Piece *previous;
} Piece;

struct Arena {
    Piece *last;
    size_t size;
};

void *gdj_realloc(void *memory, size_t size) {
    void *resized = realloc(memory, size ? size : 1);
    REQUIRE(resized);
    return resized;
}

Arena *gdj_arena_new(void) {
    return memset(gdj_malloc(sizeof(Arena)), 0, sizeof(Arena));
}

Arena *gdj_arena_new_tight(size_t room) {
    (void)room;
    return gdj_arena_new();
}

void gdj_arena_free(Arena *arena) {
    while (arena && arena->last) {
        Piece *piece = arena->last;
        arena->last = piece->previous;
        free(piece);
    }
    free(arena);
}

void *gdj_arena_alloc(Arena *arena, size_t size) {
    Piece *piece = gdj_malloc(sizeof(Piece) + size);
    piece->previous = arena->last;
    *arena = (Arena){piece, arena->size + size};
    return memset(piece + 1, 0, size);
}

void gdj_arena_reserve(Arena *arena, size_t size) {
    (void)arena;
    (void)size;
}

void *gdj_arena_lend(Arena *arena, size_t size) {
    return gdj_arena_alloc(arena, size);
}

void gdj_arena_release(Arena *arena, void *memory, size_t size) {
    (void)arena;
    ASAN_POISON_MEMORY_REGION(memory, size);
}

size_t gdj_arena_size(const Arena *arena) {
    return arena->size;
}
