#include "analysis/project/json_file.h"

#include "analysis/base/utf8.h"

typedef struct {
    const char *message; // NULL if there is none.
    Span span;
} Flaw;

static Flaw flaw_at(size_t offset, const char *message) {
    return (Flaw){message, {(uint32_t)offset, (uint32_t)offset}};
}

// cJSON takes any byte in a string, and any control character as a space.
static Flaw encoding_flaw(Str text) {
    for (Str rest = text; rest.length;) {
        size_t offset = text.length - rest.length;
        uint32_t code_point = gdj_utf8_next(&rest);
        if (code_point == REPLACEMENT_CHARACTER || code_point == 0)
            return flaw_at(offset, "this is not UTF-8 text; save the file as UTF-8");
        if (code_point < ' ' && !strchr("\t\r\n", (int)code_point))
            return flaw_at(offset, "this is not valid JSON: it has a control character");
    }
    return (Flaw){0};
}

Lexer gdj_json_lexer(Str text) {
    Lexer lexer = gdj_lexer(LANGUAGE_JAVA, text, (Span){0, (uint32_t)text.length});
    lexer.keeps_comments = true;
    return lexer;
}

// The usual slips get their own words. The last two get past cJSON, and `\u0000` would cut its string short.
static Flaw token_flaw(Token previous, Token token) {
    if (token.kind == TOKEN_COMMENT)
        return (Flaw){"JSON has no comments; remove this one", token.span};
    if (gdj_token_is(previous, ",") && gdj_token_nesting(token) < 0)
        return (Flaw){"JSON allows no comma after the last item; remove it", previous.span};
    if (token.kind != TOKEN_STRING)
        return (Flaw){0};
    if (token.is_unclosed)
        return (Flaw){"this string is not closed on its line", token.span};
    if (gdj_str_contains(token.text, STR("\\u0000")))
        return (Flaw){"a string may not hold `\\u0000`", token.span};
    if (previous.kind == TOKEN_STRING || gdj_token_nesting(previous) < 0)
        return (Flaw){"a comma or colon is missing before this string", token.span};
    return (Flaw){0};
}

// The first among the tokens that start by `limit`.
static Flaw first_token_flaw(Str text, size_t limit) {
    Lexer lexer = gdj_json_lexer(text);
    Flaw flaw = {0};
    for (Token token, previous = {0};
         !flaw.message && (token = gdj_lexer_next(&lexer)).kind != TOKEN_END && token.span.start <= limit;
         previous = token)
        flaw = token_flaw(previous, token);
    return flaw;
}

static Flaw syntax_flaw(Str text, size_t offset) {
    Str rest = gdj_str_from(text, offset);
    if (gdj_str_trim(text).length == 0)
        return flaw_at(0, "the file is empty; write `{}` for no settings");
    if (gdj_str_trim(rest).length == 0) {
        Str written = gdj_str_trim(text);
        return flaw_at((size_t)(written.data - text.data) + written.length,
                       "this is not valid JSON: the file ends too early");
    }
    return flaw_at(offset, rest.data[0] == '\\' ? "this is not a JSON escape; write paths with `/`"
                                                : "this is not valid JSON");
}

cJSON *gdj_parse_json_file(const TextFile *file, Mistake *mistake) {
    Str text = file->text;
    const char *end = text.data;
    // The length takes in the closing NUL, by which cJSON tells that nothing follows the value.
    cJSON *document = cJSON_ParseWithLengthOpts(text.data, text.length + 1, &end, true);
    size_t offset = (size_t)(end - text.data);
    Flaw flaw = encoding_flaw(text);
    if (!flaw.message)
        flaw = first_token_flaw(text, offset);
    if (!flaw.message && !document)
        flaw = syntax_flaw(text, offset);
    if (!flaw.message)
        return document;
    cJSON_Delete(document);
    *mistake = (Mistake){gdj_origin(ORIGIN_FILE, file, flaw.span), gdj_str(flaw.message)};
    return NULL;
}

Span gdj_next_json_place(Lexer *lexer) {
    Token token;
    do
        token = gdj_lexer_next(lexer);
    while (gdj_token_is(token, ",") || gdj_token_is(token, ":") || gdj_token_nesting(token) < 0);
    return token.span;
}
