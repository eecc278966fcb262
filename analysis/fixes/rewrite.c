#include "analysis/fixes/rewrite.h"

#include "analysis/project/disk.h"

// A fix may uncover a finding, but chains are short.
enum { MOST_ROUNDS = 64 };

typedef struct {
    Str path;
    bool has_whole_text; // A survey may hold an abridged one, in which edits would go astray.
    bool is_refused;
    Edits edits; // Those of the current round.
    uint32_t fix_count;
    int changed_index; // In Rewriting.changed, or -1.
} Pending;

typedef struct {
    Arena *arena, *round;
    Workspace *workspace;
    Map by_path, leftovers;
    VEC(Pending *) files;
    Fixes taken; // In the current round.
    Rewriting result;
} Rewriter;

static bool edits_only(const Fix *fix, const Map *paths) {
    VEC_EACH (file, fix->files)
        if (!gdj_map_get(paths, file->path))
            return false;
    return true;
}

const Fix *gdj_automatic_fix(const Fixes *fixes, Safety boldest, const Map *paths) {
    VEC_EACH (fix, *fixes)
        if (fix->safety <= boldest && edits_only(fix, paths))
            return fix;
    return NULL;
}

static Fixes gather(const Rewriter *rewriter, Safety boldest) {
    Fixes chosen = {0};
    Map seen = {0};
    gdj_workspace_update(rewriter->workspace, rewriter->round);
    FixBatch *batch = gdj_fix_batch_new(rewriter->round);
    VEC_EACH (pending, rewriter->files) {
        VEC_EACH (finding, gdj_workspace_findings(rewriter->workspace, rewriter->round, (*pending)->path)) {
            Fixes fixes = gdj_batch_fixes(batch, rewriter->workspace, (*pending)->path, finding);
            const Fix *fix = gdj_automatic_fix(&fixes, boldest, &rewriter->by_path);
            if (fix && gdj_is_new_fix(rewriter->round, &seen, fix))
                VEC_PUSH(rewriter->round, chosen, *fix);
        }
    }
    gdj_fix_batch_free(batch);
    return chosen;
}

static void refuse(Rewriter *rewriter, Pending *pending, const char *reason) {
    pending->is_refused = true;
    VEC_PUSH(rewriter->arena, rewriter->result.refused,
             (Related){.path = pending->path, .message = gdj_str(reason)});
}

// Returns whether the workspace was given any text, after which the fixes are out of date.
static bool load_whole_texts(Rewriter *rewriter, const Fixes *fixes) {
    VEC(Pending *) abridged = {0};
    VEC_EACH (fix, *fixes) {
        VEC_EACH (file, fix->files) {
            Pending *pending = gdj_map_get(&rewriter->by_path, file->path);
            if (!pending->has_whole_text)
                VEC_PUSH(rewriter->round, abridged, pending);
            pending->has_whole_text = true;
        }
    }
    VEC_EACH (pending, abridged) {
        Str text;
        const char *failure = gdj_read_large_file(rewriter->round, (*pending)->path, &text);
        if (failure)
            refuse(rewriter, *pending, failure);
        else
            gdj_workspace_set_text(rewriter->workspace, (*pending)->path, text);
    }
    return abridged.count;
}

static bool parses_with(const Rewriter *rewriter, Str path, const Edits *edits) {
    const SourceFile *file = gdj_map_get(&rewriter->workspace->store->by_path, path);
    if (!file)
        return true;
    Arena *arena = gdj_arena_new();
    Str text = gdj_apply_edits(arena, file->text, edits);
    bool parses =
        gdj_parse(arena, rewriter->workspace->store->parser, file->language, text)->errors.count == 0;
    gdj_arena_free(arena);
    return parses;
}

// A fix is taken in all its files or in none. One that collides with another waits for the next round.
static void take_fix(Rewriter *rewriter, const Fix *fix) {
    VEC_EACH (file, fix->files) {
        const Pending *pending = gdj_map_get(&rewriter->by_path, file->path);
        if (pending->is_refused || !gdj_edits_fit(&pending->edits, &file->edits))
            return;
    }
    VEC_EACH (file, fix->files) {
        Pending *pending = gdj_map_get(&rewriter->by_path, file->path);
        gdj_merge_edits(rewriter->round, &pending->edits, &file->edits);
        pending->fix_count += file == fix->files.items;
    }
    VEC_PUSH(rewriter->round, rewriter->taken, *fix);
}

// Returns whether every file still parses. One that would not is refused.
static bool take_fixes(Rewriter *rewriter, const Fixes *fixes) {
    rewriter->taken = (Fixes){0};
    VEC_EACH (pending, rewriter->files) {
        (*pending)->edits = (Edits){0};
        (*pending)->fix_count = 0;
    }
    VEC_EACH (fix, *fixes)
        take_fix(rewriter, fix);
    uint32_t refused = rewriter->result.refused.count;
    VEC_EACH (pending, rewriter->files)
        if ((*pending)->edits.count && !parses_with(rewriter, (*pending)->path, &(*pending)->edits))
            refuse(rewriter, *pending, "gdjls could not read what its fixes would make of it");
    return rewriter->result.refused.count == refused;
}

// Every new text is made before any is handed over, since edits may point into the old ones.
static bool apply_edits(Rewriter *rewriter) {
    bool has_any = false;
    VEC_EACH (item, rewriter->files) {
        Pending *pending = *item;
        if (pending->edits.count == 0)
            continue;
        Str text = gdj_workspace_text(rewriter->workspace, rewriter->round, pending->path);
        if (pending->changed_index < 0) {
            pending->changed_index = (int)rewriter->result.changed.count;
            VEC_PUSH(rewriter->arena, rewriter->result.changed,
                     (ChangedFile){.path = pending->path, .original = gdj_str_copy(rewriter->arena, text)});
        }
        ChangedFile *changed = &rewriter->result.changed.items[pending->changed_index];
        changed->text = gdj_apply_edits(rewriter->arena, text, &pending->edits);
        changed->fix_count += pending->fix_count;
        has_any = true;
    }
    VEC_EACH (pending, rewriter->files)
        if ((*pending)->edits.count)
            gdj_workspace_set_text(rewriter->workspace, (*pending)->path,
                                   rewriter->result.changed.items[(*pending)->changed_index].text);
    return has_any;
}

static void keep_leftover(Rewriter *rewriter, Related place) {
    Arena *arena = rewriter->arena;
    Str key = gdj_str_format(arena, "%u %.*s", place.span.start, STR_ARG(place.path));
    if (gdj_map_get(&rewriter->leftovers, key))
        return;
    gdj_map_put(arena, &rewriter->leftovers, key, rewriter);
    VEC_PUSH(arena, rewriter->result.leftovers,
             (Related){gdj_str_copy(arena, place.path), place.span, gdj_str_copy(arena, place.message)});
}

// Returns whether there may be more to do.
static bool run_round(Rewriter *rewriter, Safety boldest) {
    Fixes fixes = gather(rewriter, boldest);
    if (load_whole_texts(rewriter, &fixes))
        return true;
    while (!take_fixes(rewriter, &fixes))
        continue;
    VEC_EACH (fix, rewriter->taken)
        VEC_EACH (place, fix->leftovers)
            keep_leftover(rewriter, *place);
    return apply_edits(rewriter);
}

Rewriting gdj_rewrite(Arena *arena, Workspace *workspace, const StrVec *paths, Safety boldest) {
    Rewriter rewriter = {.arena = arena, .workspace = workspace};
    VEC_EACH (path, *paths) {
        if (gdj_map_get(&rewriter.by_path, *path))
            continue;
        Pending *pending = NEW(arena, Pending);
        *pending = (Pending){.path = gdj_str_copy(arena, *path),
                             .has_whole_text = gdj_map_get(&workspace->store->by_path, *path) != NULL,
                             .changed_index = -1};
        gdj_map_put(arena, &rewriter.by_path, pending->path, pending);
        VEC_PUSH(arena, rewriter.files, pending);
    }
    for (int i = 0; i < MOST_ROUNDS && !rewriter.result.has_settled; i++) {
        rewriter.round = gdj_arena_new();
        rewriter.result.has_settled = !run_round(&rewriter, boldest);
        gdj_arena_free(rewriter.round);
    }
    return rewriter.result;
}
