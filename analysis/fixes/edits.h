// Text edits, and how those of several fixes are put together.
#ifndef GDJ_EDITS_H
#define GDJ_EDITS_H
#include "analysis/base/span.h"

typedef struct {
    Span span;
    Str text;
    bool is_listed; // It changes one item of a list, such as the imports, so others may touch it. Insertions
                    // are sorted.
} Edit;
// In the order of their places, none overlapping. Insertions at one place apply in this order.
typedef VEC(Edit) Edits;

// After any other insertion at the same place. A repeat, such as a second need of one import, is dropped.
void gdj_insert_edit(Arena *arena, Edits *edits, Edit edit);
// Whether none of `more` collides with one of `edits`.
bool gdj_edits_fit(const Edits *edits, const Edits *more);
// Adds those of `more` that `edits` lacks. Unless all of them fit, adds none and returns false.
bool gdj_merge_edits(Arena *arena, Edits *edits, const Edits *more);
// With their texts.
Edits gdj_copy_edits(Arena *arena, const Edits *edits);
Str gdj_apply_edits(Arena *arena, Str text, const Edits *edits);
#endif
