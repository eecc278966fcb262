#include "lsp/cli/fixing.h"

#include "lsp/cli/changes.h"
#include "lsp/cli/findings.h"

#include <stdlib.h>

static int compare_paths(const void *a, const void *b) {
    return gdj_str_compare(((const ChangedFile *)a)->path, ((const ChangedFile *)b)->path);
}

static Rewriting rewrite(const Arguments *arguments, const Selection *selection, Workspace *workspace) {
    // Before the surveys start, or they would have each script lowered once more.
    gdj_workspace_update(workspace, selection->arena);
    StrVec files = gdj_selected_paths(selection, workspace);
    Rewriting rewriting = gdj_rewrite(selection->arena, workspace, &files,
                                      arguments->allows_unsafe_fixes ? FIX_UNSAFE : FIX_SAFE);
    if (rewriting.changed.count)
        qsort(rewriting.changed.items, rewriting.changed.count, sizeof(ChangedFile), compare_paths);
    return rewriting;
}

typedef struct {
    const Arguments *arguments;
    const Selection *selection;
    Printer *out;
    FixOutcome outcome;
} Saving;

static void save_together(Saving *saving, Workspace *workspace, ChangedFiles files, bool has_settled) {
    const Selection *selection = saving->selection;
    WriteFailure failure = {0};
    if (!has_settled)
        failure.reason = "the fixes did not come to an end, which is a fault in gdjls";
    else if (!saving->arguments->shows_diff)
        failure = gdj_replace_all(selection, files);
    VEC_EACH (file, files) {
        if (failure.reason) {
            bool is_cause = !has_settled || gdj_str_equal(failure.path, file->path);
            gdj_complain(selection->arena, "%.*s was not fixed: %s",
                         STR_ARG(gdj_shown_path(selection, file->path)),
                         is_cause ? failure.reason : "it has to change together with a file that could not");
            gdj_workspace_read_file(workspace, file->path);
            saving->outcome.has_failed = true;
            continue;
        }
        if (saving->arguments->shows_diff)
            gdj_print_diff(saving->out, gdj_file_diff(selection, file->path, file->original, &file->text));
        saving->outcome.files++;
        saving->outcome.fixes += file->fix_count;
    }
}

static void print_leftovers(const Saving *saving, Workspace *workspace, const Rewriting *rewriting) {
    if (rewriting->leftovers.count == 0 || saving->outcome.has_failed)
        return;
    fflush(saving->out->stream);
    Printer err = gdj_printer(saving->selection->arena, stderr);
    gdj_print(&err, STYLE_PLAIN, "These were left as they are, and may have to follow:");
    gdj_end_line(&err);
    gdj_print_related(saving->selection, workspace, &err, &rewriting->leftovers);
}

// One fix may span several scenes, so those are saved together. A source stands alone.
FixOutcome gdj_fix_selection(const Arguments *arguments, const Selection *selection, Printer *out) {
    Saving saving = {.arguments = arguments, .selection = selection, .out = out};
    VEC_EACH (workspace, selection->workspaces) {
        Rewriting rewriting = rewrite(arguments, selection, *workspace);
        ChangedFiles scenes = {0};
        VEC_EACH (changed, rewriting.changed) {
            if (gdj_map_get(&(*workspace)->store->by_path, changed->path))
                save_together(&saving, *workspace, (ChangedFiles){changed, 1, 1}, rewriting.has_settled);
            else
                VEC_PUSH(selection->arena, scenes, *changed);
        }
        save_together(&saving, *workspace, scenes, rewriting.has_settled);
        VEC_EACH (file, rewriting.refused) {
            gdj_complain(selection->arena, "%.*s was not fixed: %s",
                         STR_ARG(gdj_shown_path(selection, file->path)), file->message.data);
            saving.outcome.has_failed = true;
        }
        gdj_workspace_update(*workspace, selection->arena);
        print_leftovers(&saving, *workspace, &rewriting);
    }
    return saving.outcome;
}
