#include "analysis/base/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Most arenas hold one small file, so blocks start small and stop doubling early.
enum { FIRST_BLOCK_SIZE = 1024, LARGEST_BLOCK_SIZE = 32 * 1024, ALIGNMENT = 8 };

typedef struct Block {
    struct Block *previous;
} Block;

struct Arena {
    Block *blocks;
    char *next;
    size_t available;
    size_t size;
};

void *gdj_realloc(void *memory, size_t size) {
    void *resized = realloc(memory, size ? size : 1);
    if (!resized) {
        fputs("gdjls: out of memory\n", stderr);
        _Exit(2);
    }
    return resized;
}

Arena *gdj_arena_new(void) {
    Arena *arena = gdj_realloc(NULL, sizeof(Arena) + FIRST_BLOCK_SIZE);
    *arena = (Arena){.next = (char *)(arena + 1), .available = FIRST_BLOCK_SIZE, .size = FIRST_BLOCK_SIZE};
    return arena;
}

void gdj_arena_free(Arena *arena) {
    if (!arena)
        return;
    for (Block *block = arena->blocks, *previous; block; block = previous) {
        previous = block->previous;
        free(block);
    }
    free(arena);
}

static char *add_block(Arena *arena, size_t size) {
    Block *block = gdj_realloc(NULL, sizeof(Block) + size);
    block->previous = arena->blocks;
    arena->blocks = block;
    arena->size += size;
    return (char *)(block + 1);
}

void *gdj_arena_alloc(Arena *arena, size_t size) {
    size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (size > arena->available) {
        size_t block_size = arena->size < LARGEST_BLOCK_SIZE ? arena->size : LARGEST_BLOCK_SIZE;
        if (size > block_size / 2)
            return memset(add_block(arena, size), 0, size); // The current block keeps its free space.
        arena->next = add_block(arena, block_size);
        arena->available = block_size;
    }
    char *memory = arena->next;
    arena->next += size;
    arena->available -= size;
    return memset(memory, 0, size);
}

size_t gdj_arena_size(const Arena *arena) {
    return arena->size;
}
