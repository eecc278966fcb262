#include "analysis/freshness/fingerprint.h"

#include "analysis/syntax/lexer.h"

#define KOTLIN_DECLARATION_STARTS                                                                            \
    "@ val var fun class object interface constructor enum abstract open final override lateinit const "     \
    "public protected private internal data sealed inner annotation inline suspend operator"
#define SCALA_DECLARATION_STARTS                                                                             \
    "@ val var def class object trait enum abstract final override lazy protected private sealed"
#define SCALA_REGION_OPENERS                                                                                 \
    "= => ?=> : <- ) ] if then else while do for yield try catch finally match with return throw"

// Deeper than this, every line break and indentation counts.
enum { DEEPEST = 128 };

typedef enum {
    LAYOUT_BREAK = 1,
    LAYOUT_BLANK_LINE,
    LAYOUT_JOINED,
    LAYOUT_CONTINUED,
    LAYOUT_INDENT,
    LAYOUT_OUTDENT,
    LAYOUT_WIDTH,
} Layout;

typedef enum { BRACKET_BLOCK, BRACKET_LIST, BRACKET_CONDITION, BRACKET_ANNOTATION } Bracket;

// Scala's indented block.
typedef struct {
    uint32_t width, depth;
} Region;

typedef struct {
    Language language;
    Str text;
    uint64_t hash;
    Token previous, before_previous; // Comments are passed over.
    bool has_crossed_line, has_blank_line;
    bool ends_annotation, is_in_annotation_name, ends_condition; // Of `previous`.
    uint32_t depth, region_count;
    uint32_t line_width; // The indentation of the line of `previous`.
    Bracket brackets[DEEPEST];
    Region regions[DEEPEST];
} Reading;

static Str next_line(Str *rest) {
    size_t end = 0;
    while (end < rest->length && rest->data[end] != '\n' && rest->data[end] != '\r')
        end++;
    Str line = gdj_str_slice(*rest, 0, end);
    end += gdj_str_starts_with(gdj_str_from(*rest, end), STR("\r\n")) ? 2 : end < rest->length;
    *rest = gdj_str_from(*rest, end);
    return line;
}

uint64_t gdj_fingerprint_lines(Str text) {
    uint64_t hash = 0;
    while (text.length) {
        Str line = gdj_str_trim(next_line(&text));
        hash = line.length ? gdj_str_hash(hash, line) : hash;
    }
    return hash;
}

static void add_layout(Reading *reading, Layout layout) {
    reading->hash = gdj_hash_number(reading->hash, layout);
}

static void add_text(Reading *reading, Token token) {
    Str text = gdj_span_text(reading->text, token.span);
    if (token.kind == TOKEN_COMMENT)
        reading->hash = gdj_hash_number(reading->hash, gdj_fingerprint_lines(text));
    else if (token.kind != TOKEN_STRING)
        reading->hash = gdj_str_hash(reading->hash, text);
    while (token.kind == TOKEN_STRING && text.length)
        reading->hash = gdj_str_hash(reading->hash, next_line(&text));
}

static bool touches(Token first, Token second) {
    return first.kind != TOKEN_END && first.span.end == second.span.start;
}

// The lexer cuts `>>`, `!in` and `return@label` into several tokens.
static bool is_joined(const Reading *reading, Token token) {
    Token previous = reading->previous;
    if (!touches(previous, token))
        return false;
    if (reading->language == LANGUAGE_KOTLIN)
        return gdj_token_is(previous, "@") || (gdj_token_is(token, "@") && gdj_token_is_name(previous)) ||
               (token.kind == TOKEN_WORD && gdj_token_is(previous, "!") &&
                gdj_token_is_one_of(token, "in is")) ||
               (reading->ends_annotation && gdj_token_is(token, "("));
    return reading->language != LANGUAGE_SCALA && previous.kind == TOKEN_SYMBOL &&
           token.kind == TOKEN_SYMBOL && strchr("<>", previous.text.data[0]) &&
           previous.text.data[0] == token.text.data[0];
}

static bool is_in_list(const Reading *reading) {
    return reading->depth && reading->depth <= DEEPEST &&
           reading->brackets[reading->depth - 1] != BRACKET_BLOCK;
}

// On the next line, a brace still starts a body or a trailing lambda.
static bool takes_brace(const Reading *reading) {
    if (gdj_token_is_name(reading->previous))
        return !gdj_token_is_one_of(reading->previous, "return break continue") &&
               !gdj_token_is(reading->before_previous, "@");
    return gdj_token_is_one_of(reading->previous, ") > ?");
}

static bool kotlin_ignores_break(const Reading *reading, Token token) {
    return is_in_list(reading) || reading->ends_condition ||
           gdj_token_is_one_of(reading->previous,
                               "= -> . ?. ?: && || + - / % : == != === !== < <= >= += -= *= /= %= else") ||
           gdj_token_is_one_of(token, "?. ?: && || : = else catch finally") ||
           (gdj_token_is(token, "{") && takes_brace(reading)) ||
           (reading->ends_annotation && gdj_token_is_one_of(token, KOTLIN_DECLARATION_STARTS));
}

static bool ignores_break(const Reading *reading, Token token) {
    if (reading->language == LANGUAGE_JAVA || reading->previous.kind == TOKEN_END ||
        gdj_token_is_one_of(reading->previous, "{ ( [ , ;") || gdj_token_is_one_of(token, "} ) ] , ; ."))
        return true;
    if (reading->language == LANGUAGE_KOTLIN)
        return kotlin_ignores_break(reading, token);
    return reading->language == LANGUAGE_SCALA &&
           (gdj_token_is_one_of(token, "else catch finally extends") ||
            (reading->ends_annotation && gdj_token_is_one_of(token, SCALA_DECLARATION_STARTS)));
}

static uint32_t indentation_of(const Reading *reading, Token token) {
    uint32_t start = token.span.start, width = 0;
    while (start && reading->text.data[start - 1] != '\n' && reading->text.data[start - 1] != '\r')
        start--;
    while (reading->text.data[start + width] == ' ' || reading->text.data[start + width] == '\t')
        width++;
    return width;
}

static const Region *innermost_region(const Reading *reading) {
    const Region *region = reading->region_count ? &reading->regions[reading->region_count - 1] : NULL;
    return region && region->depth == reading->depth ? region : NULL;
}

// Only where an indented block opens and closes counts, so its width is free to change.
static void add_indentation(Reading *reading, Token token) {
    uint32_t width = indentation_of(reading, token);
    for (const Region *region; (region = innermost_region(reading)) && width < region->width;
         reading->region_count--)
        if (gdj_token_nesting(token) >= 0)
            add_layout(reading, LAYOUT_OUTDENT);
    const Region *around = innermost_region(reading);
    bool is_deeper = width > reading->line_width || (around && width > around->width);
    if (reading->region_count == DEEPEST) {
        reading->hash = gdj_hash_number(reading->hash, LAYOUT_WIDTH + width);
    } else if (gdj_token_is_one_of(reading->previous, SCALA_REGION_OPENERS) && !reading->ends_annotation &&
               (is_deeper || !gdj_token_is_one_of(reading->previous, ") ]"))) {
        reading->regions[reading->region_count++] = (Region){width, reading->depth};
        add_layout(reading, is_deeper ? LAYOUT_INDENT : LAYOUT_CONTINUED);
    } else if (is_deeper && gdj_token_nesting(token) > 0 && !ignores_break(reading, token)) {
        add_layout(reading, LAYOUT_CONTINUED);
    }
    reading->line_width = width;
}

// A blank line keeps Scala from joining a brace, or an operator's operand, to the line above.
static bool heeds_blank_line(const Reading *reading, Token token) {
    Token previous = reading->previous;
    return gdj_token_is(token, "{") ||
           (token.kind == TOKEN_SYMBOL && !gdj_token_is_one_of(token, "@ } ) ] .")) ||
           (previous.kind == TOKEN_SYMBOL && !gdj_token_is_one_of(previous, "{ } ( ) [ ] , ; : = => *"));
}

static void add_line_break(Reading *reading, Token token) {
    if (!ignores_break(reading, token))
        add_layout(reading, LAYOUT_BREAK);
    if (reading->language != LANGUAGE_SCALA)
        return;
    if (reading->has_blank_line && heeds_blank_line(reading, token))
        add_layout(reading, LAYOUT_BLANK_LINE);
    add_indentation(reading, token);
}

static Bracket bracket_opened_by(const Reading *reading, Token token) {
    if (gdj_token_is(token, "{"))
        return BRACKET_BLOCK;
    if (reading->ends_annotation && !reading->has_crossed_line)
        return BRACKET_ANNOTATION;
    // `while` may also end a `do`.
    return gdj_token_is_one_of(reading->previous, "if for") ? BRACKET_CONDITION : BRACKET_LIST;
}

// Returns the kind that `token` closes, if any.
static Bracket follow_brackets(Reading *reading, Token token) {
    int nesting = gdj_token_nesting(token);
    if (nesting > 0 && reading->depth++ < DEEPEST)
        reading->brackets[reading->depth - 1] = bracket_opened_by(reading, token);
    if (nesting >= 0 || reading->depth == 0)
        return BRACKET_BLOCK;
    while (innermost_region(reading))
        reading->region_count--;
    return --reading->depth < DEEPEST ? reading->brackets[reading->depth] : BRACKET_BLOCK;
}

static void follow(Reading *reading, Token token) {
    Bracket closed = follow_brackets(reading, token);
    bool is_label = gdj_token_is_name(reading->previous) && touches(reading->previous, token);
    bool continues_name =
        reading->ends_annotation && touches(reading->previous, token) && gdj_token_is_one_of(token, ". :");
    reading->ends_annotation =
        closed == BRACKET_ANNOTATION || (reading->is_in_annotation_name && gdj_token_is_name(token));
    reading->is_in_annotation_name = continues_name || (gdj_token_is(token, "@") && !is_label);
    reading->ends_condition = closed == BRACKET_CONDITION;
    reading->before_previous = reading->previous;
    reading->previous = token;
    reading->has_crossed_line = reading->has_blank_line = false;
}

static bool has_blank_line(Str space) {
    next_line(&space);
    return gdj_str_contains(space, STR("\n")) || gdj_str_contains(space, STR("\r"));
}

uint64_t gdj_fingerprint(Language language, Str text) {
    Reading reading = {.language = language, .text = text};
    Lexer lexer = gdj_lexer(language, text, (Span){0, (uint32_t)text.length});
    lexer.keeps_comments = true;
    uint32_t end = 0;
    for (Token token; (token = gdj_lexer_next(&lexer)).kind != TOKEN_END; end = token.span.end) {
        reading.has_crossed_line |= token.starts_line;
        if (language == LANGUAGE_SCALA && token.starts_line)
            reading.has_blank_line |= has_blank_line(gdj_str_slice(text, end, token.span.start));
        if (token.kind != TOKEN_COMMENT) {
            if (reading.has_crossed_line)
                add_line_break(&reading, token);
            else if (is_joined(&reading, token))
                add_layout(&reading, LAYOUT_JOINED);
            follow(&reading, token);
        }
        add_text(&reading, token);
    }
    return reading.hash;
}
