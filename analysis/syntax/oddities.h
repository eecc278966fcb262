// What gets into a file by pasting, merging or saving, and is hard to see as the cause of an error.
#ifndef GDJ_ODDITIES_H
#define GDJ_ODDITIES_H
#include "analysis/syntax/lexer.h"

typedef struct {
    const char *message; // The cause and the cure. NULL if there is none.
    Span span;
} Oddity;

// The first byte that is no UTF-8, or a NUL, as UTF-16 has.
Oddity gdj_encoding_oddity(Str text);
// Only a NUL, for a file that may be Latin-1.
Oddity gdj_binary_oddity(Str text);
// A NUL within `span`, or else the first of these outside strings and comments: a merge conflict's marker, a
// curly quote, or a space that is no plain one. No compiler takes any of these.
Oddity gdj_code_oddity(Language language, Str text, Span span);
// The same, on the line that holds `offset`.
Oddity gdj_line_oddity(Language language, Str text, uint32_t offset);
#endif
