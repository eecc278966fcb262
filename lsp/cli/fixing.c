#include "lsp/cli/fixing.h"

#include "analysis/fixes/diff.h"
#include "analysis/project/disk.h"
#include "analysis/project/replacement.h"

#include <stdlib.h>
#include <unistd.h>

// A terminal would obey the control characters in a source; anything else needs the very bytes.
static void print_diff(Printer *out, Str diff) {
    if (!isatty(fileno(out->stream))) {
        fwrite(diff.data, 1, diff.length, out->stream);
        return;
    }
    while (diff.length) {
        Str line = gdj_str_cut(&diff, '\n');
        Style style = line.data[0] == '+' ? STYLE_GOOD : line.data[0] == '-' ? STYLE_BAD : STYLE_PLAIN;
        line.length -= gdj_str_ends_with(line, STR("\r"));
        while (line.length) {
            Str piece = gdj_str_cut(&line, '\t');
            gdj_print(out, style, "%.*s%s", STR_ARG(piece), line.length ? "    " : "");
        }
        gdj_end_line(out);
    }
}

// `git apply` will not write through a link, so the diff names the file behind it.
static void show(const Selection *selection, const ChangedFile *changed, Printer *out) {
    Arena *arena = selection->arena;
    Str path = gdj_path_real(arena, changed->path), mark = gdj_mark_on_disk(arena, path, changed->original);
    print_diff(out, gdj_unified_diff(arena, gdj_shown_path(selection, path),
                                     gdj_str_concat(arena, mark, changed->original),
                                     gdj_str_concat(arena, mark, changed->text)));
}

static int compare_paths(const void *a, const void *b) {
    return gdj_str_compare(((const ChangedFile *)a)->path, ((const ChangedFile *)b)->path);
}

static Rewriting rewrite(const Arguments *arguments, const Selection *selection, Workspace *workspace) {
    StrVec files = gdj_selected_paths(selection, workspace);
    Rewriting rewriting = gdj_rewrite(selection->arena, workspace, &files,
                                      arguments->allows_unsafe_fixes ? FIX_UNSAFE : FIX_SAFE);
    if (rewriting.changed.count)
        qsort(rewriting.changed.items, rewriting.changed.count, sizeof(ChangedFile), compare_paths);
    return rewriting;
}

FixOutcome gdj_fix_selection(const Arguments *arguments, const Selection *selection, Printer *out) {
    FixOutcome outcome = {0};
    VEC_EACH (workspace, selection->workspaces) {
        Rewriting rewriting = rewrite(arguments, selection, *workspace);
        VEC_EACH (changed, rewriting.changed) {
            Str path = changed->path;
            const char *failure = NULL;
            if (!rewriting.has_settled)
                failure = "the fixes did not come to an end, which is a fault in gdjls";
            else if (arguments->shows_diff)
                show(selection, changed, out);
            else
                failure = gdj_replace_file(selection->arena, path, changed->original, changed->text);
            outcome.has_failed |= failure != NULL;
            outcome.files += !failure;
            outcome.fixes += failure ? 0 : changed->fix_count;
            if (!failure)
                continue;
            gdj_complain(selection->arena, "%.*s was not fixed: %s", STR_ARG(gdj_shown_path(selection, path)),
                         failure);
            gdj_workspace_read_file(*workspace, path);
        }
        gdj_workspace_update(*workspace, selection->arena);
    }
    return outcome;
}
