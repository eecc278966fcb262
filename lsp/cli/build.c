// `gdjls build`
#include "lsp/cli/build.h"

#include "lsp/cli/commands.h"

int gdj_compile_selection(const Selection *selection) {
    (void)selection;
    return EXIT_TROUBLE;
}

int gdj_run_build(const Arguments *arguments, Printer *out) {
    (void)arguments, (void)out;
    return EXIT_TROUBLE;
}
