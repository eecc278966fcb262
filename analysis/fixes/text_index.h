// What drafts look up in one text. Each part is worked out when first asked for, so that thousands of fixes
// to one file read it once.
#ifndef GDJ_TEXT_INDEX_H
#define GDJ_TEXT_INDEX_H
#include "analysis/base/map.h"
#include "analysis/rules/ignore_comments.h"

typedef struct {
    Arena *arena;
    Language language;
    Str text;
    LineIndex lines;
    Map mentions;
    bool has_mentions;
    struct ImportIndex *imports; // See imports.c.
    IgnoreComments comments;     // See comment_fixes.c.
} TextIndex;

// Where a name stands. One in a string template counts as bare.
typedef enum { MENTION_BARE = 1 << 0, MENTION_AFTER_DOT = 1 << 1, MENTION_AFTER_AT = 1 << 2 } MentionKind;

TextIndex *gdj_text_index(Arena *arena, Language language, Str text);
// The line that holds `offset`, without its ending.
Span gdj_line_around(TextIndex *index, uint32_t offset);
// Whether code in `span` has `name` in one of these `kinds` of place.
bool gdj_is_mentioned(TextIndex *index, Span span, Str name, unsigned kinds);
// Removes and returns the next run of letters, digits and underscores. Empty if there is none.
Str gdj_take_next_word(Str *rest);
#endif
