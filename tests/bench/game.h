// Writes a seeded game for the benchmark.
#ifndef GDJ_GAME_H
#define GDJ_GAME_H
#include "analysis/base/str.h"

typedef struct {
    uint32_t script_count;
    bool is_kotlin_only; // Otherwise a fifth is Java and a tenth Scala.
} GameShape;

// Returns the paths of its sources, in `arena`. The first is Kotlin. A failure ends the process.
StrVec gdj_write_game(Arena *arena, Str root, GameShape shape);
#endif
