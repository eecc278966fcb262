// A generator of our own, so that a seed means the same everywhere.
#ifndef GDJ_RANDOM_H
#define GDJ_RANDOM_H
#include <stddef.h>
#include <stdint.h>

static inline uint32_t gdj_random_below(uint64_t *state, size_t limit) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*state >> 32) * limit >> 32);
}
#endif
