#include "lsp/system.h"

#include <signal.h>
#include <stdio.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

void gdj_prepare_streams(void) {
    signal(SIGPIPE, SIG_IGN);
    setvbuf(stderr, NULL, _IOLBF, 0); // A line is printed in many pieces.
}

bool gdj_is_signal_ignored(int number) {
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

// Only this C library keeps the free pages in the middle of its heap.
void gdj_release_free_memory(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
