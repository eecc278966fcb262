#include "analysis/fixes/rewrite.h"

// A fix may uncover a finding, but chains are short.
enum { MOST_ROUNDS = 64 };

typedef struct {
    SourceFile *file;
    Fixes fixes;       // Those of the current round.
    int changed_index; // In Rewriting.changed, or -1.
} Pending;

typedef struct {
    Arena *arena;
    Workspace *workspace;
    Map by_path;
    VEC(Pending *) files;
    Rewriting result;
} Rewriter;

const Fix *gdj_automatic_fix(const Fixes *fixes, Safety boldest, const Map *paths) {
    VEC_EACH (fix, *fixes)
        if (fix->safety <= boldest && gdj_map_get(paths, fix->file->path))
            return fix;
    return NULL;
}

static void gather(Rewriter *rewriter, Arena *round, CheckedFile checked, Safety boldest) {
    FileCheck check = gdj_analysis_check(checked.analysis, round, checked.file, checked.analysis->mode);
    gdj_program_clear_scratch(checked.analysis->registration.program);
    VEC_EACH (finding, check.findings) {
        Fixes fixes = gdj_fixes(round, checked.analysis, checked.file, finding);
        const Fix *fix = gdj_automatic_fix(&fixes, boldest, &rewriter->by_path);
        Pending *pending = fix ? gdj_map_get(&rewriter->by_path, fix->file->path) : NULL;
        if (pending)
            VEC_PUSH(round, pending->fixes, *fix);
    }
}

static bool parses_with(const Rewriter *rewriter, const SourceFile *file, const Edits *edits) {
    Arena *arena = gdj_arena_new();
    Str text = gdj_apply_edits(arena, file->text, edits);
    bool parses =
        gdj_parse(arena, rewriter->workspace->store->parser, file->language, text)->errors.count == 0;
    gdj_arena_free(arena);
    return parses;
}

// Returns how many fixes `edits` stands for. The others wait for the next round.
static uint32_t choose_edits(const Rewriter *rewriter, Arena *round, const Pending *pending, Edits *edits) {
    uint32_t count = 0;
    VEC_EACH (fix, pending->fixes)
        count += gdj_merge_edits(round, edits, &fix->edits);
    if (count == 0 || parses_with(rewriter, pending->file, edits))
        return count;
    VEC_EACH (fix, pending->fixes) {
        *edits = fix->edits;
        if (parses_with(rewriter, pending->file, edits))
            return 1;
    }
    return 0;
}

static bool apply(Rewriter *rewriter, Arena *round, Pending *pending) {
    SourceFile *file = pending->file;
    Edits edits = {0};
    uint32_t count = choose_edits(rewriter, round, pending, &edits);
    pending->fixes = (Fixes){0};
    if (count == 0)
        return false;
    if (pending->changed_index < 0) {
        pending->changed_index = (int)rewriter->result.changed.count;
        VEC_PUSH(rewriter->arena, rewriter->result.changed,
                 (ChangedFile){.file = file, .original = gdj_str_copy(rewriter->arena, file->text)});
    }
    rewriter->result.changed.items[pending->changed_index].fix_count += count;
    return gdj_workspace_set_text(rewriter->workspace, file->path,
                                  gdj_apply_edits(round, file->text, &edits));
}

Rewriting gdj_rewrite(Arena *arena, Workspace *workspace, const CheckedFiles *files, Safety boldest) {
    Rewriter rewriter = {.arena = arena, .workspace = workspace};
    VEC_EACH (checked, *files) {
        MapEntry *entry = gdj_map_entry(arena, &rewriter.by_path, checked->file->source->path);
        if (entry->value)
            continue;
        Pending *pending = entry->value = NEW(arena, Pending);
        *pending = (Pending){.file = checked->file->source, .changed_index = -1};
        VEC_PUSH(arena, rewriter.files, pending);
    }
    for (int i = 0; i < MOST_ROUNDS && !rewriter.result.has_settled; i++) {
        Arena *round = gdj_arena_new();
        VEC_EACH (checked, *files)
            gather(&rewriter, round, *checked, boldest);
        rewriter.result.has_settled = true;
        VEC_EACH (pending, rewriter.files)
            rewriter.result.has_settled &= !apply(&rewriter, round, *pending);
        gdj_arena_free(round);
    }
    return rewriter.result;
}
