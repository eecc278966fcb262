#include "analysis/base/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Most arenas stay small, so blocks start small and grow slowly.
enum { FIRST_BLOCK_SIZE = 256, LARGEST_BLOCK_SIZE = 32 * 1024, SMALLEST_LOAN = 1024, ALIGNMENT = 8 };

typedef struct Block {
    struct Block *previous;
} Block;

typedef struct Loan {
    struct Loan *previous, **link;
} Loan;

struct Arena {
    Block *blocks;
    Loan *loans;
    char *next;
    size_t size;
    uint32_t available;
    bool is_tight;
};

void *gdj_realloc(void *memory, size_t size) {
    void *resized = realloc(memory, size ? size : 1);
    if (!resized) {
        fputs("gdjls: out of memory\n", stderr);
        _Exit(2);
    }
    return resized;
}

static size_t aligned(size_t size) {
    return (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
}

static Arena *arena_with(size_t room, bool is_tight) {
    Arena *arena = gdj_malloc(sizeof(Arena) + room);
    *arena = (Arena){
        .next = memset(arena + 1, 0, room), .size = room, .available = (uint32_t)room, .is_tight = is_tight};
    return arena;
}

Arena *gdj_arena_new(void) {
    return arena_with(FIRST_BLOCK_SIZE, false);
}

Arena *gdj_arena_new_tight(size_t room) {
    return arena_with(room < LARGEST_BLOCK_SIZE ? aligned(room) : LARGEST_BLOCK_SIZE, true);
}

void gdj_arena_free(Arena *arena) {
    if (!arena)
        return;
    for (Block *block = arena->blocks, *previous; block; block = previous) {
        previous = block->previous;
        free(block);
    }
    for (Loan *loan = arena->loans, *previous; loan; loan = previous) {
        previous = loan->previous;
        free(loan);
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

void gdj_arena_reserve(Arena *arena, size_t size) {
    if (size <= arena->available || aligned(size) > UINT32_MAX)
        return;
    arena->available = (uint32_t)aligned(size);
    arena->next = add_block(arena, arena->available);
}

static size_t next_block_size(const Arena *arena) {
    size_t size = aligned(arena->is_tight ? arena->size / 64 : FIRST_BLOCK_SIZE + arena->size / 2);
    return size < LARGEST_BLOCK_SIZE ? size : LARGEST_BLOCK_SIZE;
}

void *gdj_arena_alloc(Arena *arena, size_t size) {
    size = aligned(size);
    if (size > arena->available) {
        size_t block_size = next_block_size(arena);
        if (size > block_size / 2)
            return add_block(arena, size); // The current block keeps its free space.
        gdj_arena_reserve(arena, block_size);
    }
    char *memory = arena->next;
    arena->next += size;
    arena->available -= (uint32_t)size;
    return memory;
}

void *gdj_arena_lend(Arena *arena, size_t size) {
    if (size < SMALLEST_LOAN)
        return gdj_arena_alloc(arena, size);
    Loan *loan = gdj_malloc(sizeof(Loan) + size);
    *loan = (Loan){arena->loans, &arena->loans};
    if (loan->previous)
        loan->previous->link = &loan->previous;
    arena->loans = loan;
    arena->size += size;
    return memset(loan + 1, 0, size);
}

void gdj_arena_release(Arena *arena, void *memory, size_t size) {
    if (size < SMALLEST_LOAN)
        return;
    Loan *loan = (Loan *)memory - 1;
    *loan->link = loan->previous;
    if (loan->previous)
        loan->previous->link = loan->link;
    arena->size -= size;
    free(loan);
}

size_t gdj_arena_size(const Arena *arena) {
    return arena->size;
}
