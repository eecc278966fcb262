// Caps on a test's process, which each gdjls that it starts inherits and counts afresh. Past one, it is
// killed or fails to allocate, and so fails the test.
#ifndef GDJ_CAPS_H
#define GDJ_CAPS_H
#include "tests/cli/expect.h"

#include <sys/resource.h>

#ifndef __has_feature
#define __has_feature(name) 0 // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#endif

// The sanitizer is slow, and reserves terabytes.
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
enum { CAPS_MEMORY = false, MOST_CPU_SECONDS = 100 };
#else
enum { CAPS_MEMORY = true, MOST_CPU_SECONDS = 15 };
#endif
enum { MOST_DATA_BYTES = 1 << 30 };

static inline void open_capped_sandbox(void) {
    open_sandbox();
    cr_assert_eq(setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_CPU_SECONDS, MOST_CPU_SECONDS}), 0);
    if (CAPS_MEMORY)
        cr_assert_eq(setrlimit(RLIMIT_DATA, &(struct rlimit){MOST_DATA_BYTES, MOST_DATA_BYTES}), 0);
}

// Both streams.
static inline Str checked(int status) {
    CommandResult result = GDJLS("check", "--output-format", "concise");
    return gdj_str_concat(sandbox->arena, expect_status(status, result).out, result.err);
}
#endif
