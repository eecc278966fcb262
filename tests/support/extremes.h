// Games that are within every limit, but have very many of one thing.
#ifndef GDJ_EXTREMES_H
#define GDJ_EXTREMES_H
#include "tests/support/sandbox.h"

enum { EXTREME_COUNT = 10000 };

// The texts are as tests/support/numbered.h takes them. Each game has a warning for a private `@Export`
// called `last`, which comes after all else.
typedef struct {
    const char *name;
    const char *head, *item, *tail; // Together they are what gdj_sandbox_write_all takes.
} Extreme;

extern const Extreme gdj_extremes[];
extern const size_t gdj_extreme_kinds;

void gdj_write_extreme(Sandbox *folder, const Extreme *extreme, uint32_t count);
#endif
