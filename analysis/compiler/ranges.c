#include "analysis/compiler/ranges.h"

#include "analysis/base/utf8.h"
#include "analysis/compiler/log_lines.h"
#include "analysis/syntax/lexer.h"

#include <ctype.h>

enum { LONGEST_EXPRESSION_BYTES = 4096 };

static Str line_text(const RangeFinder *finder, uint32_t line) {
    return gdj_span_text(finder->text, gdj_lines_span(&finder->lines, finder->text, line));
}

// What every encoding keeps of a line. javac writes `?` for what its own lacks.
static Str outline_of(Arena *arena, Str line) {
    StrBuilder outline = {.arena = arena};
    for (size_t at = 0; at < line.length && at < LONGEST_EXPRESSION_BYTES; at++)
        if (line.data[at] > ' ' && (unsigned char)line.data[at] < 0x7F && line.data[at] != '?')
            gdj_append_char(&outline, line.data[at]);
    return gdj_built(&outline);
}

// A log may be older than the text. A line that it quotes is then found if there is only one like it.
static bool find_line(RangeFinder *finder, const LogPlace *place, uint32_t *line) {
    static const uint32_t several;
    Str quoted = outline_of(finder->arena, place->quote);
    *line = place->line - 1;
    if (*line < finder->lines.count &&
        (!quoted.length ||
         gdj_str_equal(quoted, outline_of(finder->arena, gdj_str_trim(line_text(finder, *line))))))
        return true;
    bool is_indexed = finder->lines_by_outline.count > 0;
    for (uint32_t i = 0; !is_indexed && i < finder->lines.count; i++) {
        Str outline = outline_of(finder->arena, gdj_str_trim(line_text(finder, i)));
        MapEntry *entry = gdj_map_entry(finder->arena, &finder->lines_by_outline, outline);
        entry->value = entry->value ? (void *)&several : &finder->lines.items[i];
    }
    const uint32_t *start = quoted.length ? gdj_map_get(&finder->lines_by_outline, quoted) : NULL;
    if (!start || start == &several)
        return false;
    *line = (uint32_t)(start - finder->lines.items);
    return true;
}

// Returns how many of the units lie past the end.
static uint32_t skip_units(const LogPlace *place, Str *rest, uint32_t units) {
    while (units && rest->length)
        units -= gdj_utf8_next(rest) > 0xFFFF && units > 1 && !place->counts_code_points ? 2 : 1;
    return units;
}

static Span trimmed(Str text, Span span) {
    while (span.start < span.end && isspace((unsigned char)text.data[span.start]))
        span.start++;
    while (span.start < span.end && isspace((unsigned char)text.data[span.end - 1]))
        span.end--;
    return span;
}

// Having read the first token of an expression, returns the offset of its end.
static uint32_t end_of_expression(Lexer *lexer, Token token) {
    uint32_t end = token.span.start;
    for (int angles = 0; token.kind != TOKEN_END && gdj_token_nesting(token) >= 0;) {
        angles += gdj_token_is(token, "<") && token.span.start == end;
        angles -= angles && gdj_token_is(token, ">");
        if ((gdj_token_is(token, ",") && !angles) || gdj_token_is(token, ";") || gdj_token_is(token, "else"))
            break;
        Token last = gdj_token_nesting(token) ? gdj_lexer_skip_brackets(lexer) : token;
        end = (last.kind == TOKEN_END ? token : last).span.end;
        token = gdj_lexer_next(lexer);
        if (token.starts_line && !gdj_token_is(token, ".") && !gdj_token_is(token, "?."))
            break;
    }
    return end;
}

static uint32_t start_of_name_before(Str text, uint32_t offset) {
    while (offset && (isalnum((unsigned char)text.data[offset - 1]) || text.data[offset - 1] == '_' ||
                      (unsigned char)text.data[offset - 1] > 0x7F))
        offset--;
    return offset;
}

// Kotlin points at the start of what it means. javac and scalac point at its operator, dot or parenthesis.
static Span range_at(const RangeFinder *finder, uint32_t point, Str message) {
    uint32_t left = (uint32_t)finder->text.length - point;
    Span window = {point, point + (left < LONGEST_EXPRESSION_BYTES ? left : LONGEST_EXPRESSION_BYTES)};
    Lexer lexer = gdj_lexer(finder->language, finder->text, window);
    Token token = gdj_lexer_next(&lexer);
    if (token.kind == TOKEN_END || token.span.start != point)
        return (Span){point, point};
    bool is_kotlin = finder->language == LANGUAGE_KOTLIN;
    bool is_value = token.kind != TOKEN_SYMBOL || gdj_token_is(token, "(");
    if (is_kotlin ? is_value && gdj_contains_any(message, "ype mismatch|cast of") &&
                        !gdj_starts_with_any(message, "None of|none of|Inapplicable|inapplicable")
                  : gdj_token_is(token, "new"))
        return (Span){point, end_of_expression(&lexer, token)};
    if (gdj_contains_any(message, "expected|Expecting|Unexpected") && token.kind == TOKEN_SYMBOL)
        return token.span;
    if (!is_kotlin && gdj_token_is(token, "(")) {
        Token closing = gdj_lexer_skip_brackets(&lexer);
        return (Span){start_of_name_before(finder->text, point),
                      (closing.kind == TOKEN_END ? token : closing).span.end};
    }
    Token next = gdj_lexer_next(&lexer);
    if (gdj_token_is_name(next) && gdj_token_is(token, "@"))
        return (Span){point, next.span.end};
    return !is_kotlin && gdj_token_is_name(next) && gdj_token_is(token, ".") ? next.span : token.span;
}

bool gdj_find_range(RangeFinder *finder, const LogMessage *message, Span *span) {
    const LogPlace *place = &message->place;
    uint32_t line;
    *span = (Span){0};
    if (place->line == 0)
        return true;
    if (finder->lines.count == 0)
        finder->lines = gdj_lines_index(finder->arena, finder->text);
    if (!find_line(finder, place, &line))
        return false;
    Span whole = gdj_lines_span(&finder->lines, finder->text, line);
    if (!place->has_column) {
        *span = trimmed(finder->text, whole);
        return true;
    }
    Str rest = line_text(finder, line);
    rest = gdj_str_from(rest, place->quote.length ? gdj_indentation(rest) : 0);
    if (skip_units(place, &rest, place->column) > 1)
        return false;
    uint32_t point = whole.end - (uint32_t)rest.length;
    skip_units(place, &rest, place->width);
    *span = trimmed(finder->text, (Span){point, whole.end - (uint32_t)rest.length});
    // Carets stop at the end of the line, where the expression may not.
    Span around = trimmed(finder->text, range_at(finder, point, message->text));
    if (gdj_span_is_empty(*span) || (rest.length == 0 && around.end > whole.end))
        *span = around;
    return true;
}
