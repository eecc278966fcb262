#include "analysis/fixes/edits.h"

static bool goes_before(const Edit *a, const Edit *b) {
    if (a->span.start != b->span.start)
        return a->span.start < b->span.start;
    if (a->span.end != b->span.end)
        return a->span.end < b->span.end;
    return a->is_listed && (!b->is_listed || gdj_str_compare(a->text, b->text) < 0);
}

static bool is_same(const Edit *a, const Edit *b) {
    return a->span.start == b->span.start && a->span.end == b->span.end && gdj_str_equal(a->text, b->text);
}

static uint32_t count_starting_by(const Edits *edits, uint32_t offset) {
    uint32_t low = 0;
    for (uint32_t high = edits->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (edits->items[middle].span.start <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Those that touch `edit`. Merged edits never overlap, so their ends are in order too.
static Edits neighbours(const Edits *edits, const Edit *edit) {
    uint32_t end = count_starting_by(edits, edit->span.end), low = end;
    while (low > 0 && edits->items[low - 1].span.end >= edit->span.start)
        low--;
    return low == end ? (Edits){0} : (Edits){&edits->items[low], end - low, end - low};
}

void gdj_insert_edit(Arena *arena, Edits *edits, Edit edit) {
    VEC_EACH (other, neighbours(edits, &edit))
        if (is_same(other, &edit))
            return;
    uint32_t at = count_starting_by(edits, edit.span.start);
    while (at > 0 && goes_before(&edit, &edits->items[at - 1]))
        at--;
    VEC_PUSH(arena, *edits, edit);
    memmove(&edits->items[at + 1], &edits->items[at], (edits->count - 1 - at) * sizeof(Edit));
    edits->items[at] = edit;
}

// Edits that merely touch collide too: each was written with the other's text as its neighbour.
static bool collides(const Edit *a, const Edit *b) {
    return a->span.start <= b->span.end && b->span.start <= a->span.end && !(a->is_listed && b->is_listed);
}

static bool fits(const Edits *edits, const Edit *edit) {
    bool is_free = true;
    VEC_EACH (other, neighbours(edits, edit)) {
        if (is_same(other, edit))
            return true;
        is_free &= !collides(other, edit);
    }
    return is_free;
}

bool gdj_edits_fit(const Edits *edits, const Edits *more) {
    VEC_EACH (edit, *more)
        if (!fits(edits, edit))
            return false;
    return true;
}

bool gdj_merge_edits(Arena *arena, Edits *edits, const Edits *more) {
    if (!gdj_edits_fit(edits, more))
        return false;
    VEC_EACH (edit, *more)
        gdj_insert_edit(arena, edits, *edit);
    return true;
}

Edits gdj_copy_edits(Arena *arena, const Edits *edits) {
    Edits copy = {0};
    VEC_EACH (edit, *edits)
        VEC_PUSH(arena, copy, (Edit){edit->span, gdj_str_copy(arena, edit->text), edit->is_listed});
    return copy;
}

// The text grows elsewhere, since it would leave its earlier sizes in `arena`.
Str gdj_apply_edits(Arena *arena, Str text, const Edits *edits) {
    StrBuilder result = {.arena = gdj_arena_new()};
    uint32_t copied = 0;
    VEC_EACH (edit, *edits) {
        gdj_append(&result, gdj_str_slice(text, copied, edit->span.start));
        gdj_append(&result, edit->text);
        copied = edit->span.end;
    }
    gdj_append(&result, gdj_str_from(text, copied));
    text = gdj_str_copy(arena, gdj_built(&result));
    gdj_arena_free(result.arena);
    return text;
}
