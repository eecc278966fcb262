#include "analysis/base/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Each file has several arenas, most of them small, so blocks start small and grow slowly.
enum { FIRST_BLOCK_SIZE = 256, LARGEST_BLOCK_SIZE = 32 * 1024, ALIGNMENT = 8 };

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
    Arena *arena = gdj_malloc(sizeof(Arena) + FIRST_BLOCK_SIZE);
    *arena = (Arena){.next = memset(arena + 1, 0, FIRST_BLOCK_SIZE),
                     .available = FIRST_BLOCK_SIZE,
                     .size = FIRST_BLOCK_SIZE};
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
    Block *block = gdj_malloc(sizeof(Block) + size);
    block->previous = arena->blocks;
    arena->blocks = block;
    arena->size += size;
    return memset(block + 1, 0, size);
}

static size_t aligned(size_t size) {
    return (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
}

void gdj_arena_reserve(Arena *arena, size_t size) {
    if (size <= arena->available)
        return;
    arena->available = aligned(size);
    arena->next = add_block(arena, arena->available);
}

void *gdj_arena_alloc(Arena *arena, size_t size) {
    size = aligned(size);
    if (size > arena->available) {
        size_t block_size = aligned(FIRST_BLOCK_SIZE + arena->size / 2);
        block_size = block_size < LARGEST_BLOCK_SIZE ? block_size : LARGEST_BLOCK_SIZE;
        if (size > block_size / 2)
            return add_block(arena, size); // The current block keeps its free space.
        gdj_arena_reserve(arena, block_size);
    }
    char *memory = arena->next;
    arena->next += size;
    arena->available -= size;
    return memory;
}

void gdj_arena_release(Arena *arena, void *memory, size_t size) {
    if (size <= LARGEST_BLOCK_SIZE) // Anything larger has a block to itself.
        return;
    for (Block **link = &arena->blocks, *block; (block = *link); link = &block->previous) {
        if (block + 1 == memory) {
            *link = block->previous;
            arena->size -= aligned(size);
            free(block);
            return;
        }
    }
}

size_t gdj_arena_size(const Arena *arena) {
    return arena->size;
}
