// Writes the benchmark's seeded games. docs/performance.md describes them.
#ifndef GDJ_GAME_H
#define GDJ_GAME_H
#include "tests/support/sandbox.h"

// Every so many scripts have the same plan of languages and inheritance, so games differ only in size.
enum { SCRIPTS_PER_BLOCK = 100 };
// A Kotlin script that four others extend, that a scene uses, and that has one warning.
#define ORDINARY_SCRIPT "game.area0.Unit5"
#define ORDINARY_SCRIPT_PATH "src/main/kotlin/game/area0/Unit5.kt"
// One that nothing extends.
#define LEAF_SCRIPT_PATH "src/main/kotlin/game/area0/Unit6.kt"

typedef struct {
    uint32_t script_count; // A multiple of SCRIPTS_PER_BLOCK.
    bool is_kotlin_only;   // Otherwise a fifth is Java and a tenth Scala.
} GameShape;

void gdj_write_game(Sandbox *folder, GameShape shape);
// A dependency on a large JAR, and a script that extends one of its classes.
void gdj_add_library(Sandbox *folder);
void gdj_remove_library(Sandbox *folder);
#endif
