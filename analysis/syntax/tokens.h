// A lexer with one token of lookahead, for the parsers and for whatever else reads code token by token.
#ifndef GDJ_TOKENS_H
#define GDJ_TOKENS_H
#include "analysis/syntax/lexer.h"

// A plain value: copy it to backtrack.
typedef struct {
    Arena *arena;
    Lexer lexer;
    Token next;
    uint32_t previous_end;
    int depth;
    bool has_failed;
    bool ignores_lines; // Inside parentheses a line's end ends nothing.
} Tokens;

static inline Tokens gdj_tokens(Arena *arena, Language language, Str text, Span span) {
    Tokens tokens = {.arena = arena, .lexer = gdj_lexer(language, text, span), .previous_end = span.start};
    tokens.next = gdj_lexer_next(&tokens.lexer);
    tokens.next.starts_line = false;
    return tokens;
}

static inline Tokens gdj_tokens_within(const Tokens *outer, Span span) {
    Tokens inner = gdj_tokens(outer->arena, outer->lexer.language, outer->lexer.text, span);
    inner.depth = outer->depth;
    inner.ignores_lines = outer->lexer.language == LANGUAGE_JAVA;
    return inner;
}

static inline Token gdj_take(Tokens *tokens) {
    Token taken = tokens->next;
    tokens->previous_end = taken.span.end;
    tokens->next = gdj_lexer_next(&tokens->lexer);
    return taken;
}

static inline Token gdj_second(const Tokens *tokens) {
    Lexer ahead = tokens->lexer;
    return gdj_lexer_next(&ahead);
}

static inline bool gdj_at(const Tokens *tokens, const char *text) {
    return gdj_token_is(tokens->next, text);
}

static inline bool gdj_at_one_of(const Tokens *tokens, const char *texts) {
    return gdj_token_is_one_of(tokens->next, texts);
}

static inline bool gdj_at_end(const Tokens *tokens) {
    return tokens->next.kind == TOKEN_END;
}

static inline bool gdj_on_same_line(const Tokens *tokens) {
    return tokens->ignores_lines || !tokens->next.starts_line;
}

static inline bool gdj_accept(Tokens *tokens, const char *text) {
    if (!gdj_at(tokens, text))
        return false;
    gdj_take(tokens);
    return true;
}

// Gives up: all input counts as read, so every loop ends.
static inline void gdj_fail(Tokens *tokens) {
    tokens->has_failed = true;
    tokens->lexer.at = tokens->lexer.end;
    tokens->next = gdj_lexer_next(&tokens->lexer);
}

static inline void gdj_expect(Tokens *tokens, const char *text) {
    if (!gdj_accept(tokens, text))
        gdj_fail(tokens);
}

// Bounds recursion; pair it with `tokens->depth--`.
static inline void gdj_descend(Tokens *tokens) {
    enum { DEEPEST_NESTING = 100 };
    if (++tokens->depth > DEEPEST_NESTING)
        gdj_fail(tokens);
}

// At an opening bracket, takes everything through its partner and returns what lies between.
static inline Span gdj_take_brackets(Tokens *tokens) {
    uint32_t start = tokens->next.span.end;
    tokens->next = gdj_lexer_skip_brackets(&tokens->lexer);
    tokens->has_failed |= gdj_at_end(tokens);
    return (Span){start, gdj_take(tokens).span.start};
}

// Takes one token, or all of a pair of brackets.
static inline void gdj_skip_one(Tokens *tokens) {
    if (gdj_token_nesting(tokens->next) > 0)
        gdj_take_brackets(tokens);
    else
        gdj_take(tokens);
}
#endif
