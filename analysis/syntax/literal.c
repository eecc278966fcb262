#include "analysis/syntax/literal.h"

#include "analysis/base/utf8.h"
#include "analysis/syntax/lexer.h"

#include <errno.h>
#include <stdlib.h>

static bool drop_suffix(char *digits, size_t *length, char suffix) {
    if (*length == 0 || (digits[*length - 1] | 0x20) != suffix)
        return false;
    digits[--*length] = '\0';
    return true;
}

static Number read_integer(Language language, char *digits, size_t length, int base) {
    bool is_long = drop_suffix(digits, &length, 'l');
    bool is_unsigned = drop_suffix(digits, &length, 'u');
    char *end;
    errno = 0;
    uint64_t value = strtoull(base == 2 ? digits + 2 : digits, &end, base);
    if (*end || errno)
        return (Number){0};
    // Kotlin widens a literal that does not fit. Java and Scala let it wrap.
    is_long |= language == LANGUAGE_KOTLIN && value > (is_unsigned ? UINT32_MAX : INT32_MAX);
    return (Number){is_long ? NUMBER_LONG : NUMBER_INT, is_unsigned,
                    is_long ? (int64_t)value : (int32_t)value, 0};
}

Number gdj_read_number(Language language, Str literal) {
    char digits[128] = {0};
    size_t length = 0;
    if (literal.length >= sizeof digits)
        return (Number){0};
    for (size_t i = 0; i < literal.length; i++)
        if (literal.data[i] != '_')
            digits[length++] = literal.data[i];

    int marker = digits[0] == '0' ? digits[1] | 0x20 : 0;
    if (marker == 'b')
        return read_integer(language, digits, length, 2);
    if (!strpbrk(digits, marker == 'x' ? "pP" : ".eEfFdD"))
        return read_integer(language, digits, length,
                            marker == 'x'                         ? 16
                            : marker && language == LANGUAGE_JAVA ? 8
                                                                  : 10);

    bool is_float = drop_suffix(digits, &length, 'f');
    drop_suffix(digits, &length, 'd');
    char *end;
    double value = is_float ? strtof(digits, &end) : strtod(digits, &end);
    return (Number){.kind = *end ? NUMBER_INVALID : is_float ? NUMBER_FLOAT : NUMBER_DOUBLE, .real = value};
}

// Takes up to `most` digits.
static uint32_t take_digits(Str *rest, uint32_t base, size_t most) {
    uint32_t value = 0;
    for (; most > 0 && rest->length; most--, *rest = gdj_str_from(*rest, 1)) {
        char c = rest->data[0];
        uint32_t digit = c >= '0' && c <= '9' ? (uint32_t)(c - '0') : (uint32_t)((c | 0x20) - 'a' + 10);
        if (digit >= base || (c > '9' && digit < 10) || c < '0')
            break;
        value = value * base + digit;
    }
    return value;
}

// After a backslash.
static uint32_t take_escape(Str *rest) {
    static const char letters[] = "btnfrs", values[] = "\b\t\n\f\r ";
    if (rest->data[0] >= '0' && rest->data[0] <= '7')
        return take_digits(rest, 8, 3);
    uint32_t letter = gdj_utf8_next(rest);
    if (letter != 'u') {
        const char *known = letter && letter < 0x80 ? strchr(letters, (int)letter) : NULL;
        return known ? (uint32_t)values[known - letters] : letter;
    }
    uint32_t unit = take_digits(rest, 16, 4);
    if (unit < 0xD800 || unit > 0xDBFF || !gdj_str_starts_with(*rest, STR("\\u")))
        return unit;
    *rest = gdj_str_from(*rest, 2);
    return 0x10000 + ((unit & 0x3FF) << 10) + (take_digits(rest, 16, 4) & 0x3FF);
}

// At the last dollar sign of a template. Empty if no name or brace follows.
static Span take_template(Str text, Str *rest) {
    uint32_t start = (uint32_t)(rest->data - text.data) + 1, end = start + (uint32_t)rest->length - 1;
    Lexer lexer = gdj_lexer(LANGUAGE_KOTLIN, text, (Span){start, end});
    Token first = gdj_lexer_next(&lexer);
    if (first.span.start != start)
        return (Span){0};
    if (gdj_token_is(first, "{")) {
        Token last = gdj_lexer_skip_brackets(&lexer);
        *rest = gdj_str_slice(text, last.span.end, end);
        return (Span){start + 1, last.span.start};
    }
    Str name = first.kind == TOKEN_WORD ? gdj_str_cut(&first.text, '$') : STR("");
    if (name.length)
        *rest = gdj_str_from(*rest, 1 + name.length);
    return (Span){start, start + (uint32_t)name.length};
}

static size_t count_leading(Str text, const char *characters) {
    size_t count = 0;
    while (count < text.length && text.data[count] && strchr(characters, text.data[count]))
        count++;
    return count;
}

#define BLANKS " \t\f\r"

// The last line counts even if it is blank, since the closing quotes are on it.
static size_t common_indentation(Str lines) {
    Str last = gdj_str_after_last(lines, '\n');
    size_t least = count_leading(last, BLANKS);
    while (lines.length) {
        Str line = gdj_str_cut(&lines, '\n');
        size_t indentation = count_leading(line, BLANKS);
        least = indentation < line.length && indentation < least ? indentation : least;
    }
    return least;
}

// A Java text block without its first line, its indentation and the blanks that end its lines.
static Str strip_text_block(Arena *arena, Str content) {
    gdj_str_cut(&content, '\n');
    size_t indentation = common_indentation(content);
    StrBuilder stripped = {.arena = arena};
    while (content.length) {
        size_t length = content.length;
        Str line = gdj_str_cut(&content, '\n');
        bool is_ended = line.length < length;
        while (line.length && count_leading(gdj_str_from(line, line.length - 1), BLANKS))
            line.length--;
        gdj_append(&stripped, gdj_str_from(line, line.length ? indentation : 0));
        gdj_append(&stripped, is_ended ? STR("\n") : STR(""));
    }
    return gdj_built(&stripped);
}

// In Kotlin's `$$"..."`, a template starts with as many dollar signs as the literal does.
static Span accept_template(Str text, Str *rest, size_t dollars) {
    if (count_leading(gdj_str_slice(*rest, 0, rest->length > dollars ? dollars + 1 : 0), "$") != dollars)
        return (Span){0};
    Str attempt = gdj_str_from(*rest, dollars - 1);
    Span template = take_template(text, &attempt);
    *rest = gdj_span_is_empty(template) ? *rest : attempt;
    return template;
}

StringPartVec gdj_read_string(Arena *arena, Language language, Str text, Span span) {
    StringPartVec parts = {0};
    Str literal = gdj_span_text(text, span);
    size_t dollars = language == LANGUAGE_KOTLIN ? count_leading(literal, "$") : 0;
    literal = gdj_str_from(literal, dollars);
    bool is_triple = gdj_str_starts_with(literal, STR("\"\"\""));
    size_t quotes = is_triple ? 3 : 1;
    bool has_prefix = literal.data[0] != '"' && literal.data[0] != '\'';
    if (has_prefix || literal.length < 2 * quotes)
        return parts;

    StrBuilder part = {.arena = arena};
    Str rest = gdj_str_slice(literal, quotes, literal.length - quotes);
    bool is_text_block = is_triple && language == LANGUAGE_JAVA;
    for (rest = is_text_block ? strip_text_block(arena, rest) : rest; rest.length;) {
        char c = rest.data[0];
        Span template = c == '$' && language == LANGUAGE_KOTLIN
                            ? accept_template(text, &rest, dollars ? dollars : 1)
                            : (Span){0};
        if (!gdj_span_is_empty(template)) {
            VEC_PUSH(arena, parts, (StringPart){gdj_built(&part), template});
            part = (StrBuilder){.arena = arena};
            continue;
        }
        rest = gdj_str_from(rest, rest.length > 0);
        if (c == '\\' && is_text_block && gdj_str_starts_with(rest, STR("\n")))
            rest = gdj_str_from(rest, 1);
        else if (c == '\\' && (!is_triple || is_text_block) && rest.length)
            gdj_append_code_point(&part, take_escape(&rest));
        else if (c != '\r')
            gdj_append_char(&part, c);
    }
    VEC_PUSH(arena, parts, (StringPart){.text = gdj_built(&part)});
    return parts;
}
