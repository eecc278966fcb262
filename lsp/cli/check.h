// What `check` shares with `check --watch` and `build`. Each returns an exit status.
#ifndef GDJ_CLI_CHECK_H
#define GDJ_CLI_CHECK_H
#include "lsp/cli/printer.h"
#include "lsp/cli/selection.h"

// Opens the projects, builds them if asked to, and prints their findings.
int gdj_check_once(const Arguments *arguments, Printer *out);
// Does so again after each change, until it is interrupted.
int gdj_watch(const Arguments *arguments, Printer *out);
#endif
