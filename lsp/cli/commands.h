// The analysing commands. Each returns the process's exit status.
#ifndef GDJ_COMMANDS_H
#define GDJ_COMMANDS_H
#include "lsp/cli/arguments.h"
#include "lsp/cli/printer.h"

int gdj_run_check(const Arguments *arguments, Printer *out);
int gdj_run_report(const Arguments *arguments, Printer *out);
int gdj_run_explain(const Arguments *arguments, Printer *out);
int gdj_run_status(const Arguments *arguments, Printer *out);
int gdj_run_classify(const Arguments *arguments, Printer *out);
int gdj_run_build(const Arguments *arguments, Printer *out);
int gdj_run_migrate(const Arguments *arguments, Printer *out);
int gdj_run_diff(const Arguments *arguments, Printer *out);
int gdj_run_rule(const Arguments *arguments, Printer *out);
#endif
