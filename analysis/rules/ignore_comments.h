// Finds the comments `gdjls: ignore[rule, rule] any text`, and the code that each applies to.
#ifndef GDJ_IGNORE_COMMENTS_H
#define GDJ_IGNORE_COMMENTS_H
#include "analysis/syntax/declarations.h"

typedef struct {
    Span span;
    VEC(Span) names; // None if it is not well formed.
    Span reach;      // Whole lines. It applies to the findings that start there.
} IgnoreComment;
typedef VEC(IgnoreComment) IgnoreComments;

// Each comment, and each further name in one, may become a finding with a fix.
enum { MOST_IGNORES = 50000 };
// Past that, it gives none and sets `*are_too_many`.
IgnoreComments gdj_ignore_comments(Arena *arena, const SourceUnit *unit, bool *are_too_many);

// A quick test, which may be true in vain. The search goes by the first letter, and `j` is rare in code.
static inline bool gdj_may_have_ignore_comments(const SourceUnit *unit) {
    return unit && gdj_str_contains(unit->text, STR("jls:"));
}
#endif
