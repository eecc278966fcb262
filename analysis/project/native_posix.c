#include "analysis/project/native.h"

#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

const char gdj_home_variable[] = "HOME";

Str gdj_path_notation(Arena *arena, Str base, Str path) {
    (void)arena, (void)base;
    return path;
}

size_t gdj_share_length(Str path) {
    (void)path;
    return 0;
}

Str gdj_path_on_host(Arena *arena, Str host, Str path) {
    (void)arena;
    return host.length ? STR("") : path;
}

Str gdj_path_as_listed(Arena *arena, Str path) {
    (void)arena;
    return path;
}

// Without TZ, the C library looks at the disk for every date.
void gdj_settle_time_zone(void) {
    setenv("TZ", ":/etc/localtime", false);
}

#ifdef __GLIBC__
enum { HUGE_PAGE_BYTES = 2 * 1024 * 1024 };

// A huge page starts at a multiple of its size, so what lies before the first is set aside for good. These
// gaps are chained, so that a leak checker does not count them as lost.
static void keep_only_gap(void *block) {
    static _Atomic(void *) gaps;
    void **gap = realloc(block, sizeof(void *) + -(uintptr_t)block % HUGE_PAGE_BYTES);
    if (gap)
        *gap = atomic_exchange(&gaps, gap);
}
#endif

// The heap is grown ahead of need, by two blocks that together fit a thread's 64 MiB, and they are freed
// untouched. So none of this takes any memory until it is used, but a cap on memory would count it.
void gdj_hoard_memory(void) {
#ifdef __GLIBC__
    enum { BLOCK_BYTES = 30 * 1024 * 1024 };
    static const int caps[] = {RLIMIT_AS, RLIMIT_DATA};
    struct rlimit cap;
    for (size_t i = 0; i < COUNT_OF(caps); i++)
        if (getrlimit(caps[i], &cap) != 0 || cap.rlim_cur != RLIM_INFINITY)
            return;
    mallopt(M_MMAP_THRESHOLD, BLOCK_BYTES + 1024 * 1024);
    mallopt(M_TRIM_THRESHOLD, 4 * BLOCK_BYTES);
    char *blocks[] = {malloc(BLOCK_BYTES), malloc(BLOCK_BYTES)};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        if (blocks[i])
            madvise(blocks[i] - (uintptr_t)blocks[i] % (uintptr_t)getpagesize(), BLOCK_BYTES, MADV_HUGEPAGE);
    free(blocks[1]);
    if (blocks[0])
        keep_only_gap(blocks[0]);
#endif
}
