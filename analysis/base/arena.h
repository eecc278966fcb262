// Bump allocation: everything in an arena is freed at once.
#ifndef GDJ_ARENA_H
#define GDJ_ARENA_H
#include <stddef.h>
#include <string.h>

typedef struct Arena Arena;

Arena *gdj_arena_new(void);
// For what is kept of each of many files, which nearly always takes `room` bytes or more. Beyond those it is
// slower, and leaves hardly any room spare.
Arena *gdj_arena_new_tight(size_t room);
// Accepts NULL.
void gdj_arena_free(Arena *arena);
// Zeroed memory. Never NULL: running out of memory ends the process with status 2.
void *gdj_arena_alloc(Arena *arena, size_t size);
// Makes room for the next allocations, of this size in all, so that none is wasted on them.
void gdj_arena_reserve(Arena *arena, size_t size);
static inline void *gdj_arena_copy(Arena *arena, const void *original, size_t size) {
    return size ? memcpy(gdj_arena_alloc(arena, size), original, size) : NULL;
}
// As gdj_arena_alloc, for a table that may be outgrown.
void *gdj_arena_lend(Arena *arena, size_t size);
// Gives back what this arena has lent, with the same size. Only a large loan is worth freeing early.
void gdj_arena_release(Arena *arena, void *memory, size_t size);
// Bytes taken from the system so far.
size_t gdj_arena_size(const Arena *arena);

// The heap, for buffers that outlive any arena. Fails as gdj_arena_alloc does.
void *gdj_realloc(void *memory, size_t size);
static inline void *gdj_malloc(size_t size) {
    return gdj_realloc(NULL, size);
}

#define NEW(arena, Type) ((Type *)gdj_arena_alloc(arena, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)gdj_arena_alloc(arena, sizeof(Type) * (count)))
#define COPY(arena, pointer) ((__typeof__(pointer))gdj_arena_copy(arena, pointer, sizeof *(pointer)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#endif
