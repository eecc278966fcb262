// Dependency tracking. A memo owns the arena of some derived facts, and whatever those facts were derived
// from lists the memo among its readers.
//
// Facts may point into their own file and at the program's symbols and types, never into another file. So one
// file's facts can be freed without telling any reader, after an edit in a body or to save memory.
#ifndef GDJ_MEMO_H
#define GDJ_MEMO_H
#include "analysis/base/vec.h"

enum { READERS_PER_WORD = 32 };

typedef struct {
    uint32_t place; // The numbers that it stands for, divided by READERS_PER_WORD.
    uint32_t bits;  // 0 in an empty slot.
} ReaderWord;

// A set of memos, by number. One stays in it until the thing read changes, even if it has no use for that any
// more, which at worst checks a file once too often.
typedef struct {
    ReaderWord *slots; // By hash. Some names are read by nearly every file, which then costs a few bits.
    uint32_t count, capacity;
} Readers;

typedef struct {
    struct ProgramFile *file;
    Arena *arena; // NULL until first used.
    Readers readers;
    uint32_t number;      // From 1.
    uint32_t outdated_by; // The last of the program's edits to do so.
} Memo;

typedef VEC(Memo *) MemoVec;

// The set grows in `arena`.
void gdj_readers_add(Arena *arena, Readers *readers, uint32_t number);
#endif
