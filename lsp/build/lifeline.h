// Ties a child's process group to our own life, so that it ends even if we are killed outright.
#ifndef GDJ_LIFELINE_H
#define GDJ_LIFELINE_H
#include <uv.h>

typedef struct {
    uv_file child_end; // For the child to inherit. It need do nothing with it.
    uv_file own_end;
} Lifeline;

// Returns 0 or a libuv error.
int gdj_lifeline_open(Lifeline *lifeline);
void gdj_lifeline_tie(const Lifeline *lifeline, uv_pid_t group);
// Lets the group live on.
void gdj_lifeline_close(const Lifeline *lifeline);
#endif
