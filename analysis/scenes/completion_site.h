// Finds the string argument under a cursor and what it should name. It goes by tokens alone, since the code
// around a cursor seldom parses.
#ifndef GDJ_COMPLETION_SITE_H
#define GDJ_COMPLETION_SITE_H
#include "analysis/base/span.h"
#include "analysis/syntax/language.h"

typedef enum {
    WANTS_NOTHING,
    WANTS_NODE,
    WANTS_FILE,
    WANTS_SCENE,
    WANTS_ACTION,
    WANTS_METHOD,
    WANTS_RPC,
    WANTS_SIGNAL,
} Wanted;

typedef struct {
    Wanted wanted;
    Span object;   // The expression whose node, method or signal is named. For `this`, an empty one.
    Span replaced; // Between the quotes; up to the cursor if the closing one is yet to be typed.
    Str typed;     // The value of what precedes the cursor.
} CompletionSite;

CompletionSite gdj_completion_site(Arena *arena, Language language, Str text, uint32_t offset);
// What stands for `value` between the quotes of a plain string.
Str gdj_string_contents(Arena *arena, Language language, Str value);
#endif
