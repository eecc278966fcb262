// One lexer for all the JVM languages. It never fails: any text is a series of tokens.
#ifndef GDJ_LEXER_H
#define GDJ_LEXER_H
#include "analysis/base/span.h"
#include "analysis/syntax/language.h"

typedef enum {
    TOKEN_END,
    TOKEN_WORD,        // A name or a keyword.
    TOKEN_QUOTED_WORD, // A name in backticks; `text` leaves them out.
    TOKEN_NUMBER,
    TOKEN_STRING, // A whole literal, with its prefix and templates.
    TOKEN_CHARACTER,
    TOKEN_SYMBOL, // Outside Scala, `<` and `>` only join with a following `=`, since they also close types.
    TOKEN_COMMENT,
} TokenKind;

typedef struct {
    TokenKind kind;
    bool starts_line;
    bool is_unclosed; // A string or comment that the text, or its line, ends inside.
    Span span;
    Str text;
} Token;

// Strings hold templates, which hold strings.
enum { DEEPEST_STRING_TEMPLATE = 32 };

// A plain value: copy it to look ahead.
typedef struct {
    Str text;
    uint32_t at, end;
    Language language;
    bool keeps_comments;
    bool met_deep_template; // One past DEEPEST_STRING_TEMPLATE, which it took for plain text.
} Lexer;

Lexer gdj_lexer(Language language, Str text, Span span);
Token gdj_lexer_next(Lexer *lexer);
// Having just read an opening bracket of any kind, returns the one that closes it, or TOKEN_END.
Token gdj_lexer_skip_brackets(Lexer *lexer);

// Whether `token` is this keyword, plain name or symbol.
static inline bool gdj_token_is(Token token, const char *text) {
    return (token.kind == TOKEN_WORD || token.kind == TOKEN_SYMBOL) && gdj_str_is(token.text, text);
}
// The same for any of the space-separated `texts`.
static inline bool gdj_token_is_one_of(Token token, const char *texts) {
    return (token.kind == TOKEN_WORD || token.kind == TOKEN_SYMBOL) && gdj_str_is_one_of(token.text, texts);
}
static inline bool gdj_token_is_name(Token token) {
    return token.kind == TOKEN_WORD || token.kind == TOKEN_QUOTED_WORD;
}
// +1 for ( [ {, -1 for ) ] }, otherwise 0.
int gdj_token_nesting(Token token);
#endif
