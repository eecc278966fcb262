#include "analysis/syntax/oddities.h"

#include "analysis/base/utf8.h"

// A line may be megabytes long, and have an error in every token.
enum { MARKER_LENGTH = 7, FARTHEST_BYTES = 400 };

static const char not_utf8[] = "this is not UTF-8 text; save the file as UTF-8";

Oddity gdj_encoding_oddity(Str text) {
    for (Str rest = text; rest.length;) {
        uint32_t offset = (uint32_t)(text.length - rest.length), code_point = gdj_utf8_next(&rest);
        if (gdj_is_stray_byte(code_point, text.length - rest.length - offset) || code_point == 0)
            return (Oddity){not_utf8, {offset, offset}};
    }
    return (Oddity){0};
}

Oddity gdj_binary_oddity(Str text) {
    return (Oddity){.message = text.length && memchr(text.data, 0, text.length) ? not_utf8 : NULL};
}

static const char *message_about(uint32_t code_point, bool starts_token) {
    switch (code_point) {
    case 0xA0:
    case 0x2007:
    case 0x202F:
        return "this is a no-break space, as web pages have; replace it with a plain one";
    case 0x3000:
        return "this is a full-width space; replace it with a plain one";
    case 0x2018:
    case 0x2019:
    case 0x201C:
    case 0x201D:
    case 0x201E:
        return "this is a curly quote; replace it with a straight one";
    case 0x200B:
    case 0x2060:
    case 0xFEFF:
        // javac ignores them inside a name.
        return starts_token ? "there is an invisible character here; remove it" : NULL;
    default:
        return NULL;
    }
}

static bool is_line_break(char character) {
    return character == '\n' || character == '\r';
}

static bool starts_marker(Str text, uint32_t offset) {
    return (offset == 0 || is_line_break(text.data[offset - 1])) && text.length - offset >= MARKER_LENGTH &&
           gdj_str_is_one_of(gdj_str_slice(text, offset, offset + MARKER_LENGTH),
                             "<<<<<<< ======= >>>>>>> |||||||");
}

static Oddity oddity_in(Str text, Span token) {
    if (starts_marker(text, token.start))
        return (Oddity){"this is a merge conflict; resolve it and remove the markers",
                        {token.start, token.start + MARKER_LENGTH}};
    for (Str rest = gdj_span_text(text, token); rest.length;) {
        uint32_t start = token.end - (uint32_t)rest.length;
        const char *message = message_about(gdj_utf8_next(&rest), start && start == token.start);
        if (message)
            return (Oddity){message, {start, token.end - (uint32_t)rest.length}};
    }
    return (Oddity){0};
}

Oddity gdj_code_oddity(Language language, Str text, Span span) {
    // The lexer would pass over the NULs of UTF-16.
    if (gdj_binary_oddity(gdj_span_text(text, span)).message)
        return (Oddity){not_utf8, {span.start, span.start}};
    Lexer lexer = gdj_lexer(language, text, span);
    Oddity oddity = {0};
    for (Token token; !oddity.message && (token = gdj_lexer_next(&lexer)).kind != TOKEN_END;) {
        // It may open a slashy string, which the lexer does not know.
        if (language == LANGUAGE_GROOVY && token.kind == TOKEN_SYMBOL &&
            gdj_str_contains(token.text, STR("/")))
            break;
        if (token.kind == TOKEN_WORD || token.kind == TOKEN_NUMBER || token.kind == TOKEN_SYMBOL)
            oddity = oddity_in(text, token.span);
    }
    return oddity;
}

Oddity gdj_line_oddity(Language language, Str text, uint32_t offset) {
    if (offset > text.length)
        return (Oddity){0};
    Span line = {offset, offset};
    while (line.start && !is_line_break(text.data[line.start - 1]))
        if (offset - --line.start > FARTHEST_BYTES)
            return (Oddity){0};
    while (line.end < text.length && line.end - offset < FARTHEST_BYTES &&
           !is_line_break(text.data[line.end]))
        line.end++;
    return gdj_code_oddity(language, text, line);
}
