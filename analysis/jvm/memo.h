// Dependency tracking. A memo owns the arena of some derived facts, and whatever those facts were derived
// from lists the memo among its readers.
//
// Facts may point into their own file and at the program's symbols and types, never into another file:
// an edit in a body frees that file's memos and tells no reader.
#ifndef GDJ_MEMO_H
#define GDJ_MEMO_H
#include "analysis/base/vec.h"

#include <stdbool.h>

typedef struct Memo Memo;

typedef struct {
    Memo *memo;
    uint32_t generation; // The entry is stale once the memo has moved on.
} Reading;
typedef VEC(Reading) Readers;

struct Memo {
    struct ProgramFile *file;
    Arena *arena; // NULL until first used.
    Readers readers;
    uint32_t generation;
    // The set of lists that this generation has joined, on the heap.
    const Readers **joined;
    uint32_t joined_count, joined_capacity;
};

// Lists `memo` among `readers`, once. The list grows in `arena`.
void gdj_memo_join(Arena *arena, Memo *memo, Readers *readers);
// Frees the facts, but keeps the memo in the lists that it has joined.
void gdj_memo_drop_facts(Memo *memo);
// Leaves every list.
void gdj_memo_start_generation(Memo *memo);

static inline Arena *gdj_memo_arena(Memo *memo) {
    if (!memo->arena)
        memo->arena = gdj_arena_new();
    return memo->arena;
}

static inline bool gdj_reading_is_current(Reading reading) {
    return reading.generation == reading.memo->generation;
}
#endif
