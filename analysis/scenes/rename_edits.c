// Gathers the edits of one rename, in any number of scenes.
#include "analysis/project/disk.h"
#include "analysis/scenes/rename_parts.h"

#include <stdlib.h>

void gdj_draft_edit(FixDraft *draft, Str path, Span span, Str text) {
    Arena *arena = draft->arena;
    MapEntry *entry = gdj_map_entry(arena, &draft->indexes, path);
    if (!entry->value) {
        entry->value = NEW(arena, uint32_t);
        *(uint32_t *)entry->value = draft->fix.files.count;
        VEC_PUSH(arena, draft->fix.files, (FileEdits){.path = path});
    }
    VEC_PUSH(arena, draft->fix.files.items[*(uint32_t *)entry->value].edits, (Edit){span, text, false});
}

void gdj_draft_string(FixDraft *draft, Str path, Span span, Str old, Str new) {
    if (!gdj_str_equal(old, new))
        gdj_draft_edit(draft, path, span, gdj_escaped_for_scene(draft->arena, new));
}

static int edit_order(const void *a, const void *b) {
    uint32_t first = ((const Edit *)a)->span.start, second = ((const Edit *)b)->span.start;
    return (first > second) - (first < second);
}

static int path_order(const void *a, const void *b) {
    return gdj_str_compare(((const FileEdits *)a)->path, ((const FileEdits *)b)->path);
}

// Several uses may share a place.
static void put_in_order(Edits *edits) {
    qsort(edits->items, edits->count, sizeof(Edit), edit_order);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < edits->count; i++)
        if (edit_order(&edits->items[i], &edits->items[kept - 1]))
            edits->items[kept++] = edits->items[i];
    edits->count = kept;
}

Fix *gdj_finish_draft(FixDraft *draft, Str title, bool is_sure) {
    Fix *fix = NEW(draft->arena, Fix);
    *fix = draft->fix;
    if (fix->files.count)
        qsort(fix->files.items, fix->files.count, sizeof(FileEdits), path_order);
    VEC_EACH (file, fix->files)
        put_in_order(&file->edits);
    fix->safety = is_sure ? FIX_UNSAFE : FIX_CHOICE;
    fix->title = fix->files.count == 1
                     ? gdj_str_format(draft->arena, "%.*s in %.*s", STR_ARG(title),
                                      STR_ARG(gdj_path_name(fix->files.items[0].path)))
                     : gdj_str_format(draft->arena, "%.*s in %u files", STR_ARG(title), fix->files.count);
    return fix;
}

bool gdj_fix_edits(const Fix *fix, const SceneUse *use) {
    const FileEdits *file = fix->files.count
                                ? bsearch(&(FileEdits){.path = gdj_use_path(use)}, fix->files.items,
                                          fix->files.count, sizeof(FileEdits), path_order)
                                : NULL;
    return file && bsearch(&(Edit){.span = use->span}, file->edits.items, file->edits.count, sizeof(Edit),
                           edit_order);
}

void gdj_offer_fix(Arena *arena, Fixes *fixes, const Fix *fix) {
    VEC_EACH (other, *fixes)
        if (other->files.items == fix->files.items)
            return;
    if (fix->files.count)
        VEC_PUSH(arena, *fixes, *fix);
}
