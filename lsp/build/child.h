// How a system starts and ends the Gradle wrapper with its helpers. Each has its own child_*.c.
#ifndef GDJ_CHILD_H
#define GDJ_CHILD_H
#include "analysis/base/str.h"

#include <uv.h>

typedef struct {
    uv_process_t handle;
    uv_file lifeline[2]; // Where there is one: a pipe that ends the child if we are killed outright.
} Child;

extern const char gdj_wrapper_name[];

// These two return 0 or a libuv error. A child that is prepared must be released, and the handle of one that
// was to start must be closed, even if it did not.
int gdj_child_prepare(Child *child, const char *directory, const char *const *words);
int gdj_child_start(Child *child, uv_loop_t *loop, const char *directory, const char *const *words,
                    uv_file output, uv_exit_cb on_exit);
// Sends SIGTERM or SIGKILL to the child and its helpers, but not to a daemon.
void gdj_child_signal(const Child *child, int signal);
// Lets what is left live on.
void gdj_child_release(const Child *child);
// Reads what is in the pipe already. The result is not positive if there is nothing.
ssize_t gdj_read_waiting(uv_file pipe, uv_buf_t buffer);
// What the error means for a wrapper that exists, as a lower-case clause. Empty if libuv says it best.
Str gdj_wrapper_fault(Arena *arena, Str wrapper, int libuv_error);
#endif
