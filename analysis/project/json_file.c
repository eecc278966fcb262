#include "analysis/project/json_file.h"

#include "analysis/syntax/oddities.h"

static Oddity flaw_at(size_t offset, const char *message) {
    return (Oddity){message, {(uint32_t)offset, (uint32_t)offset}};
}

// cJSON takes any byte in a string, and any control character as a space.
static Oddity encoding_flaw(Str text) {
    Oddity flaw = gdj_encoding_oddity(text);
    for (size_t i = 0; !flaw.message && i < text.length; i++)
        if ((unsigned char)text.data[i] < ' ' && !strchr("\t\r\n", text.data[i]))
            flaw = flaw_at(i, "this is not valid JSON: it has a control character");
    return flaw;
}

Lexer gdj_json_lexer(Str text) {
    Lexer lexer = gdj_lexer(LANGUAGE_JAVA, text, (Span){0, (uint32_t)text.length});
    lexer.keeps_comments = true;
    return lexer;
}

// The usual slips get their own words. The last two get past cJSON, and `\u0000` would cut its string short.
static Oddity token_flaw(Token previous, Token token) {
    if (token.kind == TOKEN_COMMENT)
        return (Oddity){"JSON has no comments; remove this one", token.span};
    if (gdj_token_is(previous, ",") && gdj_token_nesting(token) < 0)
        return (Oddity){"JSON allows no comma after the last item; remove it", previous.span};
    if (token.kind != TOKEN_STRING)
        return (Oddity){0};
    if (token.is_unclosed)
        return (Oddity){"this string is not closed on its line", token.span};
    if (gdj_str_contains(token.text, STR("\\u0000")))
        return (Oddity){"a string may not hold `\\u0000`", token.span};
    if (previous.kind == TOKEN_STRING || gdj_token_nesting(previous) < 0)
        return (Oddity){"a comma or colon is missing before this string", token.span};
    return (Oddity){0};
}

// The first among the tokens that start by `limit`.
static Oddity first_token_flaw(Str text, size_t limit) {
    Lexer lexer = gdj_json_lexer(text);
    Oddity flaw = {0};
    for (Token token, previous = {0};
         !flaw.message && (token = gdj_lexer_next(&lexer)).kind != TOKEN_END && token.span.start <= limit;
         previous = token)
        flaw = token_flaw(previous, token);
    return flaw;
}

static Oddity syntax_flaw(Str text, size_t offset) {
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
    Oddity flaw = encoding_flaw(text);
    if (!flaw.message && !document)
        flaw = gdj_line_oddity(LANGUAGE_JAVA, text, (uint32_t)offset);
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
