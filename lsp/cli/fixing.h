// What `check` does for `--fix` and `--diff`.
#ifndef GDJ_FIXING_H
#define GDJ_FIXING_H
#include "analysis/fixes/rewrite.h"
#include "lsp/cli/printer.h"
#include "lsp/cli/selection.h"

typedef struct {
    uint32_t fixes, files;
    bool has_failed; // Standard error says why.
} FixOutcome;

// Saves the fixed files, or for `--diff` prints their differences. The workspaces must be live; afterwards
// they hold the fixed text of each file that did not fail.
FixOutcome gdj_fix_selection(const Arguments *arguments, const Selection *selection, Printer *out);
#endif
