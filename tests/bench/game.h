// Writes a seeded game for the benchmark.
#ifndef GDJ_GAME_H
#define GDJ_GAME_H
#include "tests/support/sandbox.h"

typedef struct {
    uint32_t script_count;
    bool is_kotlin_only; // Otherwise a fifth is Java and a tenth Scala.
} GameShape;

// Returns the paths of its sources. The first is Kotlin.
StrVec gdj_write_game(Sandbox *folder, GameShape shape);
#endif
