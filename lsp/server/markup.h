// Builds text for the client, as Markdown or plain. Nothing in the strings given can become markup.
#ifndef GDJ_MARKUP_H
#define GDJ_MARKUP_H
#include "analysis/base/str.h"

typedef struct {
    StrBuilder text;
    bool is_markdown;
} Markup;

// Ends the paragraph, if there is one.
void gdj_markup_paragraph(Markup *markup);
// Prose, in which code stands between backticks.
void gdj_markup_prose(Markup *markup, Str prose);
void gdj_markup_code(Markup *markup, Str code);
void gdj_markup_strong(Markup *markup, Str prose);
#endif
