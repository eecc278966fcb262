// The kernel can signal a process group when a pipe loses its last writer, which takes no watching process.
// Only Linux lets us choose the signal; elsewhere it is SIGIO, which a system may ignore.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#include "lsp/build/lifeline.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

int gdj_lifeline_open(Lifeline *lifeline) {
    uv_file ends[2] = {-1, -1};
    int failure = uv_pipe(ends, 0, 0);
    *lifeline = (Lifeline){.child_end = ends[0], .own_end = ends[1]};
    return failure;
}

void gdj_lifeline_tie(const Lifeline *lifeline, uv_pid_t group) {
#ifdef F_SETSIG
    fcntl(lifeline->child_end, F_SETSIG, SIGKILL);
#endif
    fcntl(lifeline->child_end, F_SETOWN, -group);
    fcntl(lifeline->child_end, F_SETFL, O_ASYNC);
}

void gdj_lifeline_close(const Lifeline *lifeline) {
    fcntl(lifeline->child_end, F_SETFL, 0);
    close(lifeline->child_end);
    close(lifeline->own_end);
}
