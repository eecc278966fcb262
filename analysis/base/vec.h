// A growable array whose storage lives in an arena. The zero value is empty.
#ifndef GDJ_VEC_H
#define GDJ_VEC_H
#include "analysis/base/arena.h"

#include <stdint.h>

#define VEC(Type)                                                                                            \
    struct {                                                                                                 \
        Type *items;                                                                                         \
        uint32_t count, capacity;                                                                            \
    }

// Returns larger storage with the same items.
void *gdj_vec_grow(Arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t item_size);

// Returns storage with the same items and room for `wanted` in all, which is `items` itself if that has it.
void *gdj_vec_fit(Arena *arena, void *items, uint32_t count, uint32_t *capacity, uint32_t wanted,
                  size_t item_size);

// Returns storage with room for one more item, which is `items` itself while that has room.
static inline void *gdj_vec_reserve(Arena *arena, void *items, uint32_t count, uint32_t *capacity,
                                    size_t item_size) {
    return count < *capacity ? items : gdj_vec_grow(arena, items, count, capacity, item_size);
}

// Pushing may move the items. The pushed expression must not itself push to `vec`.
#define VEC_PUSH(arena, vec, ...)                                                                            \
    ((vec).items = gdj_vec_reserve(arena, (void *)(vec).items, (vec).count, &(vec).capacity,                 \
                                   sizeof(__typeof__(*(vec).items))),                                        \
     (vec).items[(vec).count] = (__VA_ARGS__), (void)(vec).count++)

// Makes room for this many items in all. A long list that grows step by step leaves as much behind as it
// takes.
#define VEC_RESERVE(arena, vec, wanted)                                                                      \
    ((vec).items = gdj_vec_fit(arena, (void *)(vec).items, (vec).count, &(vec).capacity, wanted,             \
                               sizeof(__typeof__(*(vec).items))))

// Declares `item` as a pointer to each element in turn. `vec` is evaluated once.
#define VEC_EACH(item, vec)                                                                                  \
    for (__typeof__(&*(vec).items) item##_end,                                                               \
         item = __extension__({                                                                              \
             __typeof__(vec) item##_all = (vec);                                                             \
             item##_end = item##_all.count ? item##_all.items + item##_all.count : item##_all.items;         \
             item##_all.items;                                                                               \
         });                                                                                                 \
         (item) != item##_end; (item)++)

// For a list of pointers: declares `value` as each of them in turn. None may be NULL.
// `vec` is evaluated once.
#define VEC_EACH_VALUE(value, vec)                                                                           \
    for (__typeof__(*(vec).items) value, *value##_end, *value##_at = __extension__({                         \
             __typeof__(vec) value##_all = (vec);                                                            \
             value##_end = value##_all.count ? value##_all.items + value##_all.count : value##_all.items;    \
             value##_all.items;                                                                              \
         });                                                                                                 \
         value##_at != value##_end && ((value) = *value##_at); value##_at++)

// Moves the items to `arena`, without the spare room.
#define VEC_MOVE(arena, vec)                                                                                 \
    ((vec).items =                                                                                           \
         gdj_arena_copy(arena, (const void *)(vec).items, (vec).count * sizeof(__typeof__(*(vec).items))),   \
     (void)((vec).capacity = (vec).count))

#define VEC_LAST(vec) ((vec).items[(vec).count - 1])
#endif
