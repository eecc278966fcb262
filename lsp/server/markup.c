#include "lsp/server/markup.h"

void gdj_markup_paragraph(Markup *markup) {
    if (markup->text.length)
        gdj_append(&markup->text, markup->is_markdown ? STR("\n\n") : STR("\n"));
}

// A line break could end a code span or start a block.
static char on_one_line(char character) {
    return (char)((unsigned char)character < ' ' ? ' ' : character);
}

static void append_words(Markup *markup, Str words) {
    for (size_t i = 0; i < words.length; i++) {
        char character = on_one_line(words.data[i]);
        bool starts_address = gdj_str_starts_with(gdj_str_from(words, i), STR("://")) ||
                              (character == '.' && i >= 3 &&
                               gdj_str_equal_ignoring_case(gdj_str_slice(words, i - 3, i), STR("www")));
        if (markup->is_markdown && (starts_address || strchr("\\*_[]<>&~|$@", character)))
            gdj_append_char(&markup->text, '\\');
        gdj_append_char(&markup->text, character);
    }
}

void gdj_markup_code(Markup *markup, Str code) {
    if (code.length == 0)
        return;
    gdj_append_char(&markup->text, '`');
    for (size_t i = 0; i < code.length; i++)
        gdj_append_char(&markup->text, (char)(code.data[i] == '`' ? '\'' : on_one_line(code.data[i])));
    gdj_append_char(&markup->text, '`');
}

// A backtick from the user's source only moves the border between words and code, and both are safe.
void gdj_markup_prose(Markup *markup, Str prose) {
    while (prose.length) {
        append_words(markup, gdj_str_cut(&prose, '`'));
        gdj_markup_code(markup, gdj_str_cut(&prose, '`'));
    }
}

void gdj_markup_strong(Markup *markup, Str prose) {
    Str stars = markup->is_markdown ? STR("**") : STR("");
    gdj_append(&markup->text, stars);
    gdj_markup_prose(markup, prose);
    gdj_append(&markup->text, stars);
}
