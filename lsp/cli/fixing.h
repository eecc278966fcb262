// What `check` does for `--fix` and `--diff`, and the ways to show and save changes that `migrate` shares.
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

// The patch for a file that is still on disk as `original`. With no `text`, it removes the file.
Str gdj_file_diff(const Selection *selection, Str path, Str original, const Str *text);
void gdj_print_diff(Printer *out, Str diff);

typedef VEC(ChangedFile) ChangedFiles;
typedef struct {
    Str path;
    const char *reason;    // NULL if all went well.
    bool has_left_changes; // Standard error names the files that could not be put back.
} WriteFailure;
// Saves all of the files or none.
WriteFailure gdj_replace_all(const Selection *selection, ChangedFiles files);
#endif
