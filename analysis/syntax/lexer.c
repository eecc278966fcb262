#include "analysis/syntax/lexer.h"

static Token next_token(Lexer *lexer, int depth);

static char peek(const Lexer *lexer, uint32_t ahead) {
    return lexer->at + ahead < lexer->end ? lexer->text.data[lexer->at + ahead] : '\0';
}

static bool looking_at(const Lexer *lexer, const char *text) {
    return gdj_str_starts_with(gdj_str_slice(lexer->text, lexer->at, lexer->end), gdj_str(text));
}

static void advance(Lexer *lexer, uint32_t count) {
    lexer->at = lexer->end - lexer->at < count ? lexer->end : lexer->at + count;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_word_part(char c) {
    // A bit for each byte: `$` and the digits, then letters and `_`, then all beyond ASCII. It spares
    // branches.
    static const uint64_t parts[] = {0x03FF001000000000, 0x07FFFFFE87FFFFFE, UINT64_MAX, UINT64_MAX};
    return parts[(unsigned char)c / 64] >> (unsigned char)c % 64 & 1;
}

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static bool is_scala_operator_part(char c) {
    return c && strchr("!#%&*+-/:<=>?@\\^|~", c);
}

static bool at_comment(const Lexer *lexer) {
    return peek(lexer, 0) == '/' && (peek(lexer, 1) == '/' || peek(lexer, 1) == '*');
}

static bool skip_comment(Lexer *lexer) {
    if (peek(lexer, 1) == '/') {
        while (lexer->at < lexer->end && !is_line_end(peek(lexer, 0)))
            lexer->at++;
        return true;
    }
    bool nests = lexer->language == LANGUAGE_KOTLIN || lexer->language == LANGUAGE_SCALA;
    advance(lexer, 2);
    for (int depth = 1; lexer->at < lexer->end;) {
        int change = looking_at(lexer, "*/") ? -1 : nests && looking_at(lexer, "/*");
        advance(lexer, change ? 2 : 1);
        depth += change;
        if (depth == 0)
            return true;
    }
    return false;
}

static Token skip_brackets(Lexer *lexer, int depth) {
    for (int open = 1;;) {
        Token token = next_token(lexer, depth);
        open += gdj_token_nesting(token);
        if (open == 0 || token.kind == TOKEN_END)
            return token;
    }
}

static void skip_dollars(Lexer *lexer, uint32_t template_dollars, int depth) {
    uint32_t count = 0;
    while (peek(lexer, count) == '$')
        count++;
    advance(lexer, count);
    bool is_scala = lexer->language == LANGUAGE_SCALA;
    bool starts_template = is_scala ? count % 2 == 1 : count >= template_dollars;
    if (starts_template && is_scala && peek(lexer, 0) == '"') {
        advance(lexer, 1);
    } else if (starts_template && peek(lexer, 0) == '{') {
        advance(lexer, 1);
        if (depth < DEEPEST_STRING_TEMPLATE)
            skip_brackets(lexer, depth + 1);
        else
            lexer->met_deep_template = true;
    }
}

// `template_dollars` is how many dollar signs start a template; 0 if none do.
static bool skip_string(Lexer *lexer, uint32_t template_dollars, int depth) {
    char quote = peek(lexer, 0);
    bool is_triple = peek(lexer, 1) == quote && peek(lexer, 2) == quote;
    bool has_escapes = !is_triple || lexer->language == LANGUAGE_JAVA || lexer->language == LANGUAGE_GROOVY;
    advance(lexer, is_triple ? 3 : 1);
    while (lexer->at < lexer->end) {
        char c = peek(lexer, 0);
        if (!is_triple && is_line_end(c))
            return false;
        if (c == quote && (!is_triple || (peek(lexer, 1) == quote && peek(lexer, 2) == quote))) {
            advance(lexer, is_triple ? 3 : 1);
            while (!has_escapes && peek(lexer, 0) == quote)
                advance(lexer, 1);
            return true;
        }
        if (c == '$' && template_dollars)
            skip_dollars(lexer, template_dollars, depth);
        else
            advance(lexer, c == '\\' && has_escapes && !is_line_end(peek(lexer, 1)) ? 2 : 1);
    }
    return false;
}

static void skip_number(Lexer *lexer) {
    bool is_hex = peek(lexer, 0) == '0' && (peek(lexer, 1) | 0x20) == 'x';
    for (bool has_point = false;; lexer->at++) {
        char c = peek(lexer, 0), next = peek(lexer, 1);
        // Only Java writes `1.` and `1.f`; elsewhere that is a member of an integer.
        bool is_point = c == '.' && !has_point && (is_digit(next) || lexer->language == LANGUAGE_JAVA);
        has_point |= is_point;
        if ((c | 0x20) == (is_hex ? 'p' : 'e') && (next == '-' || next == '+'))
            lexer->at++;
        else if (!is_point && !is_word_part(c))
            return;
    }
}

static void skip_scala_operator(Lexer *lexer) {
    while (is_scala_operator_part(peek(lexer, 0)) && !at_comment(lexer))
        lexer->at++;
}

static void read_word(Lexer *lexer, Token *token, int depth) {
    uint32_t start = lexer->at, end = start, dollars = 0;
    for (; end < lexer->end && is_word_part(lexer->text.data[end]); end++)
        dollars += lexer->text.data[end] == '$';
    lexer->at = end;
    token->kind = TOKEN_WORD;
    bool is_scala = lexer->language == LANGUAGE_SCALA;
    bool is_prefix = is_scala || (lexer->language == LANGUAGE_KOTLIN && dollars == lexer->at - start);
    if (is_prefix && peek(lexer, 0) == '"') {
        token->kind = TOKEN_STRING;
        token->is_unclosed = !skip_string(lexer, is_scala ? 1 : dollars, depth);
    } else if (is_scala && lexer->at - start > 1 && lexer->text.data[lexer->at - 1] == '_') {
        skip_scala_operator(lexer); // `health_=`
    }
}

// The length of a quoted name or character that closes on this line, or 0.
static uint32_t quoted_length(const Lexer *lexer, uint32_t longest) {
    char quote = peek(lexer, 0);
    for (uint32_t i = 1; i < longest && peek(lexer, i) && !is_line_end(peek(lexer, i)); i++) {
        if (peek(lexer, i) == quote)
            return i + 1;
        i += quote == '\'' && peek(lexer, i) == '\\';
    }
    return 0;
}

static uint32_t character_length(const Lexer *lexer) {
    char first = peek(lexer, 1);
    return quoted_length(lexer, first == '\\' ? 9 : first & 0x80 ? 6 : 3);
}

static void skip_symbol(Lexer *lexer) {
    static const char *const compounds[] = {
        "===", "!==", "...", "..<", "==", "!=", "<=", ">=", "&&", "||", "++", "--",
        "+=",  "-=",  "*=",  "/=",  "%=", "->", "::", "?.", "?:", "!!", ".."};
    if (lexer->language == LANGUAGE_SCALA && is_scala_operator_part(peek(lexer, 0))) {
        skip_scala_operator(lexer);
        return;
    }
    char second = peek(lexer, 1);
    bool may_be_compound = second > ' ' && !is_word_part(second) && !strchr("()[]{},;", peek(lexer, 0));
    for (size_t i = 0; may_be_compound && i < COUNT_OF(compounds); i++) {
        if (compounds[i][1] == second && looking_at(lexer, compounds[i])) {
            advance(lexer, (uint32_t)strlen(compounds[i]));
            return;
        }
    }
    lexer->at++;
}

static bool skip_space(Lexer *lexer) {
    bool crossed_line = false;
    while (lexer->at < lexer->end) {
        char c = peek(lexer, 0);
        crossed_line |= is_line_end(c);
        if ((unsigned char)c <= ' ')
            lexer->at++;
        else if (c == '\xEF' && looking_at(lexer, "\xEF\xBB\xBF"))
            lexer->at += 3;
        else
            break;
    }
    return crossed_line;
}

static void read_token(Lexer *lexer, Token *token, int depth) {
    enum { LONGEST_QUOTED_WORD = 1024 };
    char c = peek(lexer, 0);
    uint32_t length = c == '`'    ? quoted_length(lexer, LONGEST_QUOTED_WORD)
                      : c == '\'' ? character_length(lexer)
                                  : 0;
    if (lexer->at == lexer->end) {
        token->kind = TOKEN_END;
    } else if (is_digit(c) || (c == '.' && is_digit(peek(lexer, 1)))) {
        token->kind = TOKEN_NUMBER;
        skip_number(lexer);
    } else if (is_word_part(c)) {
        read_word(lexer, token, depth);
    } else if (at_comment(lexer)) {
        token->kind = TOKEN_COMMENT;
        token->is_unclosed = !skip_comment(lexer);
    } else if (c == '"' || (c == '\'' && lexer->language == LANGUAGE_GROOVY)) {
        bool has_templates =
            c == '"' && (lexer->language == LANGUAGE_KOTLIN || lexer->language == LANGUAGE_GROOVY);
        token->kind = TOKEN_STRING;
        token->is_unclosed = !skip_string(lexer, has_templates, depth);
    } else if (length) {
        token->kind = c == '`' ? TOKEN_QUOTED_WORD : TOKEN_CHARACTER;
        advance(lexer, length);
    } else {
        token->kind = TOKEN_SYMBOL;
        skip_symbol(lexer);
    }
}

static Token next_token(Lexer *lexer, int depth) {
    Token token = {.starts_line = lexer->at == 0};
    do {
        token.starts_line |= skip_space(lexer);
        token.span.start = lexer->at;
        token.is_unclosed = false;
        read_token(lexer, &token, depth);
    } while (token.kind == TOKEN_COMMENT && !lexer->keeps_comments);
    token.span.end = lexer->at;
    uint32_t quotes = token.kind == TOKEN_QUOTED_WORD;
    token.text = gdj_str_slice(lexer->text, token.span.start + quotes, token.span.end - quotes);
    return token;
}

Lexer gdj_lexer(Language language, Str text, Span span) {
    return (Lexer){.text = text, .at = span.start, .end = span.end, .language = language};
}

Token gdj_lexer_next(Lexer *lexer) {
    return next_token(lexer, 0);
}

Token gdj_lexer_skip_brackets(Lexer *lexer) {
    return skip_brackets(lexer, 0);
}

int gdj_token_nesting(Token token) {
    if (token.kind != TOKEN_SYMBOL)
        return 0;
    char c = token.text.data[0];
    return (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
}
