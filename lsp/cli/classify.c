// `gdjls classify`
#include "lsp/cli/commands.h"

int gdj_run_classify(const Arguments *arguments, Printer *out) {
    (void)arguments, (void)out;
    return EXIT_TROUBLE;
}
