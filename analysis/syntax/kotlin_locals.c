#include "analysis/syntax/kotlin_locals.h"

#include "analysis/syntax/lexer.h"

// Looks for the rarest letter of `word`, since most code holds no class and this reads all of it.
static bool mentions(Str code, Str word, size_t rarest) {
    for (size_t at = rarest; at < code.length; at++) {
        const char *found = memchr(code.data + at, word.data[rarest], code.length - at);
        if (!found)
            return false;
        at = (size_t)(found - code.data);
        if (gdj_str_starts_with(gdj_str_from(code, at - rarest), word))
            return true;
    }
    return false;
}

bool gdj_kotlin_may_hold_class(Str code) {
    return mentions(code, STR("object"), 2) || mentions(code, STR("class"), 0);
}

static Token peek(Lexer lexer) {
    return gdj_lexer_next(&lexer);
}

static bool ends_header(Token previous, Token token) {
    if (token.kind == TOKEN_END || gdj_token_nesting(token) < 0 || gdj_token_is_one_of(token, "; class"))
        return true;
    return token.starts_line && !gdj_token_is_one_of(previous, ": , < by where") &&
           !gdj_token_is_one_of(token, "{ : , > by where");
}

// Having just read `keyword`, reads the header and any body. Returns the end, or 0 if it has no supertypes.
static uint32_t read_class(Lexer *lexer, Token keyword) {
    bool has_supertypes = false;
    int angles = 0;
    Token last = keyword;
    while (!ends_header(last, peek(*lexer))) {
        bool is_body = gdj_token_is(peek(*lexer), "{");
        if (!has_supertypes && gdj_token_is_one_of(peek(*lexer), "{ where"))
            break;
        last = gdj_lexer_next(lexer);
        angles += gdj_token_is(last, "<") - gdj_token_is(last, ">");
        has_supertypes |= angles == 0 && gdj_token_is(last, ":");
        if (gdj_token_nesting(last) > 0)
            last = gdj_lexer_skip_brackets(lexer);
        if (is_body)
            break;
    }
    return has_supertypes ? last.span.end : 0;
}

// Having just read the `@`.
static void skip_annotation(Lexer *lexer) {
    for (bool wants_name = true;; wants_name = !wants_name) {
        Token next = peek(*lexer);
        if (gdj_token_is(next, "[") || (gdj_token_is(next, "(") && !next.starts_line)) {
            gdj_lexer_next(lexer);
            gdj_lexer_skip_brackets(lexer);
            return;
        }
        if (wants_name ? !gdj_token_is_name(next) : !gdj_token_is(next, "."))
            return;
        gdj_lexer_next(lexer);
    }
}

// Whether the `@` is that of `return@forEach` or `outer@ for`.
static bool is_label(Token previous, Token at) {
    return gdj_token_is_name(previous) && previous.span.end == at.span.start;
}

static bool starts_class(Token previous, Token token, const Lexer *lexer) {
    if (gdj_token_is(token, "object"))
        return gdj_token_is(peek(*lexer), ":");
    return gdj_token_is(token, "class") && !gdj_token_is(previous, "::");
}

Span gdj_kotlin_find_local_class(Str text, Span code) {
    Lexer lexer = gdj_lexer(LANGUAGE_KOTLIN, text, code);
    Token previous = {0};
    uint32_t start = 0; // Of the annotations and modifiers that lead up to this token, or of the token.
    bool follows_modifier = false;
    for (Token token; (token = gdj_lexer_next(&lexer)).kind != TOKEN_END; previous = token) {
        start = follows_modifier ? start : token.span.start;
        uint32_t end = starts_class(previous, token, &lexer) ? read_class(&lexer, token) : 0;
        if (end)
            return (Span){start, end};
        bool is_annotation = gdj_token_is(token, "@") && !is_label(previous, token);
        if (is_annotation)
            skip_annotation(&lexer);
        follows_modifier = is_annotation || (token.kind == TOKEN_WORD &&
                                             gdj_token_is_one_of(token, "abstract data final inner open") &&
                                             !peek(lexer).starts_line);
    }
    return (Span){0};
}
