// `--show-settings`
#ifndef GDJ_SHOW_SETTINGS_H
#define GDJ_SHOW_SETTINGS_H
#include "lsp/cli/arguments.h"
#include "lsp/cli/printer.h"

// Returns the process's exit status.
int gdj_show_settings(const Arguments *arguments, Printer *out);
#endif
