// Follows spans from one version of a text to another, however it came about.
#ifndef GDJ_ALIGNMENT_H
#define GDJ_ALIGNMENT_H
#include "analysis/base/span.h"
#include "analysis/syntax/language.h"

typedef struct {
    Span before;
    uint32_t after; // Where the same bytes start now.
} KeptText;

typedef struct {
    Str before, after;
    bool is_unchanged;
    VEC(KeptText) kept; // In order.
} Alignment;

// It borrows both texts.
Alignment gdj_align(Arena *arena, Language language, Str before, Str after);
// False if more than whitespace has changed in the span, or next to an empty one.
bool gdj_follow_span(const Alignment *alignment, Span *span);
#endif
