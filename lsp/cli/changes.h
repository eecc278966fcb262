// Shows and saves the changes that `check --fix` and `migrate` have worked out.
#ifndef GDJ_CHANGES_H
#define GDJ_CHANGES_H
#include "analysis/fixes/rewrite.h"
#include "lsp/cli/printer.h"
#include "lsp/cli/selection.h"

// The patch for a file that is still on disk as `original`. With no `text`, it removes the file.
Str gdj_file_diff(const Selection *selection, Str path, Str original, const Str *text);
void gdj_print_diff(Printer *out, Str diff);

typedef VEC(ChangedFile) ChangedFiles;
typedef struct {
    Str path;
    const char *reason;    // NULL if all went well.
    bool has_left_changes; // Standard error names the files that could not be put back.
} WriteFailure;
// Saves all of the files or none. A request to stop is a failure, unless it comes too late to heed.
WriteFailure gdj_replace_all(const Selection *selection, ChangedFiles files);
#endif
