// A script in place of Gradle's wrapper. It notes its tasks and then does as the test has told it. Include
// it after the header that declares `sandbox`.
#ifndef GDJ_STAND_IN_H
#define GDJ_STAND_IN_H
#include "analysis/project/disk.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#define SUCCEED "echo '> Task :compileKotlin'; echo 'BUILD SUCCESSFUL in 1s'\n"
// An error in Player.kt, at a line and column that count from 1.
#define FAIL_AT(place)                                                                                       \
    "echo '> Task :compileKotlin FAILED'\n"                                                                  \
    "echo \"e: file://$PWD/src/main/kotlin/Player.kt:" place " Unresolved reference 'nope'.\" >&2\n"         \
    "echo 'FAILURE: Build failed with an exception.' >&2; exit 1\n"
// Goes on once `release` has been called, or the sandbox is gone.
#define WAIT "until [ -e .go ] || [ ! -e .act ]; do sleep 0.02; done\n"
#define HOLD "echo '> Task :held'\n" WAIT
// The same with a child, and both hold the pipe of `watch_processes`.
#define HOLD_WITH_CHILD "exec 4>.alive; sleep 60 &\n" HOLD

#define COMPILE ":classes\n"
#define FAST ":fastBuild\n"
#define FULL ":build -x check\n"

static inline void act(const char *commands) {
    gdj_sandbox_write(sandbox, ".act", gdj_str(commands));
}

static inline void write_wrapper(const char *path, const char *commands) {
    Str text = gdj_str_format(sandbox->arena, "#!/bin/sh\nshift 2\necho \"$*\" >>'%s/.calls'\n. '%s/.act'\n",
                              sandbox->root.data, sandbox->root.data);
    cr_assert_eq(chmod(gdj_sandbox_write(sandbox, path, text).data, S_IRWXU), 0);
    act(commands);
}

static inline void release(void) {
    gdj_sandbox_write(sandbox, ".go", STR(""));
}

// A line for each run since the last call.
static inline void expect_calls(const char *expected) {
    Str path = gdj_sandbox_path(sandbox, ".calls"), calls;
    if (gdj_read_file(sandbox->arena, path, &calls))
        calls = STR("");
    unlink(path.data);
    cr_assert(gdj_str_is(calls, expected), "the wrapper ran\n%.*s\nexpected\n%s", STR_ARG(calls), expected);
}

static inline int watch_processes(void) {
    const char *path = gdj_sandbox_path(sandbox, ".alive").data;
    cr_assert_eq(mkfifo(path, S_IRWXU), 0);
    return open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

static inline bool processes_end_within(int watched, int milliseconds) {
    return poll(&(struct pollfd){.fd = watched, .events = POLLIN}, 1, milliseconds) == 1;
}

static inline void expect_processes_to_end(int watched) {
    cr_assert(processes_end_within(watched, 30 * 1000), "a process of the build is still there");
    close(watched);
}
#endif
