// Runs Gradle for a command, and waits for it.
#ifndef GDJ_CLI_BUILD_H
#define GDJ_CLI_BUILD_H
#include "lsp/cli/selection.h"

// Compiles the selected modules, touching nothing that Godot reads, into the workspaces' compiler report,
// which must not be NULL. Progress and a status go to standard error. Returns 0, EXIT_ERRORS_FOUND, or
// EXIT_TROUBLE if a build failed for a cause that is not in the code. A signal that would end the process
// first stops the build, and is then raised again.
int gdj_compile_selection(const Selection *selection);
#endif
