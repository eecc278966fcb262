#include "lsp/cli/fixing.h"

#include "analysis/fixes/diff.h"
#include "analysis/project/disk.h"
#include "analysis/project/replacement.h"
#include "lsp/cli/findings.h"

#include <stdlib.h>
#include <unistd.h>

// A terminal would obey the control characters in a source; anything else needs the very bytes.
void gdj_print_diff(Printer *out, Str diff) {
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
Str gdj_file_diff(const Selection *selection, Str path, Str original, const Str *text) {
    Arena *arena = selection->arena;
    if (text && gdj_str_equal(original, *text))
        return STR("");
    Str real = gdj_path_real(arena, path), mark = gdj_mark_on_disk(arena, real, original);
    Str shown = gdj_shown_path(selection, real), before = gdj_str_concat(arena, mark, original);
    return text ? gdj_unified_diff(arena, shown, before, gdj_str_concat(arena, mark, *text))
                : gdj_removal_diff(arena, shown, before);
}

// Returns whether all are as they were.
static bool put_back(const Selection *selection, ChangedFiles files) {
    bool is_restored = true;
    VEC_EACH (file, files) {
        const char *failure = gdj_replace_file(selection->arena, file->path, file->text, file->original);
        if (failure)
            gdj_complain(selection->arena, "%.*s was changed, and could not be put back: %s",
                         STR_ARG(gdj_shown_path(selection, file->path)), failure);
        is_restored &= !failure;
    }
    return is_restored;
}

WriteFailure gdj_replace_all(const Selection *selection, ChangedFiles files) {
    VEC_EACH (file, files) {
        const char *reason = gdj_check_replaceable(selection->arena, file->path, file->original);
        if (reason)
            return (WriteFailure){file->path, reason, false};
    }
    for (uint32_t i = 0; i < files.count; i++) {
        const ChangedFile *file = &files.items[i];
        const char *reason = gdj_replace_file(selection->arena, file->path, file->original, file->text);
        if (reason)
            return (WriteFailure){file->path, reason,
                                  !put_back(selection, (ChangedFiles){files.items, i, i})};
    }
    return (WriteFailure){0};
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
        VEC_EACH (file, rewriting.unreadable) {
            gdj_complain(selection->arena, "%.*s was not fixed: %s",
                         STR_ARG(gdj_shown_path(selection, file->path)), file->message.data);
            saving.outcome.has_failed = true;
        }
        gdj_workspace_update(*workspace, selection->arena);
        print_leftovers(&saving, *workspace, &rewriting);
    }
    return saving.outcome;
}
