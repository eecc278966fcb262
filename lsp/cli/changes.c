#include "lsp/cli/changes.h"

#include "analysis/fixes/diff.h"
#include "analysis/project/disk.h"
#include "analysis/project/replacement.h"
#include "lsp/system.h"

#include <signal.h>
#include <uv.h>

// A terminal would obey the control characters in a source; anything else needs the very bytes.
void gdj_print_diff(Printer *out, Str diff) {
    if (uv_guess_handle(fileno(out->stream)) != UV_TTY) {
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
    if (text && gdj_str_equal(original, *text))
        return STR("");
    Arena *work = gdj_arena_new();
    Str real = gdj_path_real(work, path), mark = gdj_mark_on_disk(work, real, original);
    Str shown = gdj_shown_path(selection, real), before = gdj_str_concat(work, mark, original);
    Str diff = text ? gdj_unified_diff(selection->arena, shown, before, gdj_str_concat(work, mark, *text))
                    : gdj_removal_diff(selection->arena, shown, before);
    gdj_arena_free(work);
    return diff;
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

static volatile sig_atomic_t was_interrupted;

static void note_interruption(int number) {
    was_interrupted = number;
}

// `*count` gets the number of files that are staged.
static WriteFailure stage_all(Arena *arena, ChangedFiles files, StagedFile *staged, uint32_t *count) {
    for (*count = 0; *count < files.count; ++*count) {
        const ChangedFile *file = &files.items[*count];
        const char *reason =
            was_interrupted ? "gdjls was interrupted"
                            : gdj_stage_file(arena, file->path, file->original, file->text, &staged[*count]);
        if (reason)
            return (WriteFailure){file->path, reason, false};
    }
    return (WriteFailure){0};
}

static WriteFailure check_all(Arena *arena, ChangedFiles files) {
    VEC_EACH (file, files) {
        const char *reason = gdj_check_replaceable(arena, file->path, file->original);
        if (reason)
            return (WriteFailure){file->path, reason, false};
    }
    return (WriteFailure){0};
}

// All is on disk before the first file is replaced, so a full disk leaves nothing to undo.
static WriteFailure replace_all(const Selection *selection, ChangedFiles files) {
    Arena *arena = selection->arena;
    StagedFile *staged = NEW_ARRAY(arena, StagedFile, files.count);
    uint32_t staged_count = 0, done = 0;
    WriteFailure failure = stage_all(arena, files, staged, &staged_count);
    // As late as possible, since nothing keeps an editor from saving meanwhile.
    failure = failure.reason ? failure : check_all(arena, files);
    for (; !failure.reason && done < files.count; done++) {
        const char *reason = gdj_commit_file(&staged[done]);
        if (reason)
            failure = (WriteFailure){files.items[done].path, reason,
                                     !put_back(selection, (ChangedFiles){files.items, done, done})};
    }
    while (done < staged_count)
        gdj_discard_file(&staged[done++]);
    return failure;
}

WriteFailure gdj_replace_all(const Selection *selection, ChangedFiles files) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    void (*handlers[COUNT_OF(signals)])(int);
    was_interrupted = 0;
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        handlers[i] = signal(signals[i], gdj_is_signal_ignored(signals[i]) ? SIG_IGN : note_interruption);
    WriteFailure failure = replace_all(selection, files);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        signal(signals[i], handlers[i]);
    // A single file has no outcome to explain. The signal only had to wait until no temporary file was left.
    if (was_interrupted && files.count <= 1)
        raise(was_interrupted);
    return failure;
}
