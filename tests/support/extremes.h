// Games that have very many of one thing.
#ifndef GDJ_EXTREMES_H
#define GDJ_EXTREMES_H
#include "tests/support/sandbox.h"

enum { EXTREME_KINDS = 15, EXTREME_COUNT = 10000 };

// The texts are as tests/support/numbered.h takes them. Each game has a warning for a private `@Export`
// called `last`, which comes after all else.
typedef struct {
    const char *name;
    bool has_unknowns;              // It passes a limit on inference or on ancestors.
    const char *head, *item, *tail; // Together they are what gdj_sandbox_write_all takes.
} Extreme;

extern const Extreme gdj_extremes[EXTREME_KINDS];

void gdj_write_extreme(Sandbox *folder, const Extreme *extreme, uint32_t count);

// One that is larger than any source may be. Its only node has that script, and its last line is whole.
Str gdj_oversized_scene(Arena *arena, const char *script_path);
#endif
