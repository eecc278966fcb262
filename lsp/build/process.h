// A program on a libuv loop, in a process group of its own and with no shell. What it moves out of that
// group, as Gradle does with its daemon, is left alone and never waited for.
#ifndef GDJ_PROCESS_H
#define GDJ_PROCESS_H
#include "analysis/base/str.h"

#include <uv.h>

typedef struct Process Process;

typedef struct {
    void *context;
    void (*on_output)(void *context, Str bytes); // Both streams, in the order of their writing.
    // The last call, after which the process is gone.
    void (*on_exit)(void *context, int64_t status, int signal);
} ProcessListener;

// `words` starts with the program's path and ends in NULL. Returns 0 or a libuv error.
int gdj_process_start(uv_loop_t *loop, const char *directory, const char *const *words,
                      ProcessListener listener, Process **process);
// Asks the group to end, and soon makes it. The listener hears of the exit.
void gdj_process_stop(Process *process);
// Ends the group at once. The listener hears nothing more, but the loop must run on.
void gdj_process_abandon(Process *process);
#endif
