// `gdjls diff`
#include "lsp/cli/commands.h"

int gdj_run_diff(const Arguments *arguments, Printer *out) {
    (void)arguments, (void)out;
    return EXIT_TROUBLE;
}
