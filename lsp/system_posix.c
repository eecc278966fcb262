#include "lsp/system.h"

#include <signal.h>
#include <stddef.h>

void gdj_prepare_streams(void) {
    signal(SIGPIPE, SIG_IGN);
}

bool gdj_is_signal_ignored(int number) {
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}
