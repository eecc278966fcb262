// Supplies every token of the Kotlin declaration grammar.
//
// Where a token ends can depend on text far ahead: an unclosed brace shows only at the end of the file. But
// tree-sitter's lexer cannot go back. So the first, zero-width token reads the whole file into lexemes and
// pairs their brackets, and each later token is a run of those lexemes. A tree therefore cannot be edited and
// reused.
#include "tree_sitter/parser.h"

#include "brackets.h"
#include "extents.h"

// In the order of the grammar's `externals`.
typedef enum {
    T_START,
    T_END,
    T_OPEN_PAREN,
    T_CLOSE_PAREN,
    T_OPEN_SQUARE,
    T_CLOSE_SQUARE,
    T_OPEN_BRACE,
    T_CLOSE_BRACE,
    T_LESS,
    T_GREATER,
    T_COMMA,
    T_SEMICOLON,
    T_COLON,
    T_DOT,
    T_EQUALS,
    T_AT,
    T_PACKAGE,
    T_IMPORT,
    T_AS,
    T_CLASS,
    T_INTERFACE,
    T_OBJECT,
    T_TYPEALIAS,
    T_FUN,
    T_VAL,
    T_VAR,
    T_CONSTRUCTOR,
    T_INIT,
    T_GET,
    T_SET,
    T_FIELD,
    T_BY,
    T_WHERE,
    T_CONTEXT,
    T_ENUM_CLASS,
    T_COMPANION_OBJECT,
    T_FILE_TARGET,
    T_CONSTRUCTOR_AHEAD,
    T_MODIFIER,
    T_NAME,
    T_PATH,
    T_WILDCARD,
    T_USE_SITE,
    T_RECEIVER,
    T_TYPE_ARGUMENTS,
    T_CONTEXT_RECEIVERS,
    T_TYPE,
    T_EXPRESSION,
    T_DELEGATE,
    T_ARGUMENTS,
    T_BLOCK,
    T_FRAGMENT,
    T_UNCLOSED_BRACKET,
    T_UNMATCHED_BRACKET,
    T_UNCLOSED_STRING,
    T_UNCLOSED_COMMENT,
    T_UNFINISHED,
    T_UNEXPECTED,
    T_LEFTOVERS,
    T_UNKNOWN_MODIFIER,
    T_MISSING_NAME,
    T_MISSING_TYPE,
    T_MISSING_EXPRESSION,
    T_MISSING_PARAMETERS,
    T_MISSING_ANGLE,
    T_MISSING_CLOSER,
    T_MISSING_COMMA,
    T_MISSING_SEMICOLON,
    T_MISSING_DECLARATION,
} TokenType;

// The start token comes once and is never chosen, so its value also serves for "no token".
#define T_NONE T_START

// Lexemes that are tokens by themselves, wherever the grammar allows them.
static const uint8_t plain_tokens[KIND_COUNT] = {
    [END] = T_END,
    ['('] = T_OPEN_PAREN,
    [')'] = T_CLOSE_PAREN,
    ['['] = T_OPEN_SQUARE,
    [']'] = T_CLOSE_SQUARE,
    ['{'] = T_OPEN_BRACE,
    ['}'] = T_CLOSE_BRACE,
    ['<'] = T_LESS,
    ['>'] = T_GREATER,
    [','] = T_COMMA,
    [';'] = T_SEMICOLON,
    [':'] = T_COLON,
    ['.'] = T_DOT,
    ['='] = T_EQUALS,
    ['@'] = T_AT,
    [IMPLIED_CLOSER] = T_MISSING_CLOSER,
    [KW_PACKAGE] = T_PACKAGE,
    [KW_IMPORT] = T_IMPORT,
    [KW_AS] = T_AS,
    [KW_CLASS] = T_CLASS,
    [KW_INTERFACE] = T_INTERFACE,
    [KW_OBJECT] = T_OBJECT,
    [KW_TYPEALIAS] = T_TYPEALIAS,
    [KW_FUN] = T_FUN,
    [KW_VAL] = T_VAL,
    [KW_VAR] = T_VAR,
    [KW_CONSTRUCTOR] = T_CONSTRUCTOR,
    [KW_GET] = T_GET,
    [KW_SET] = T_SET,
    [KW_FIELD] = T_FIELD,
    [KW_BY] = T_BY,
    [KW_WHERE] = T_WHERE,
};

// What tree-sitter saves with each token.
typedef struct {
    uint32_t next; // The first lexeme that no token has taken.
    // A token of code that is being handed out in pieces, to show its flaws.
    uint32_t code_end;
    uint8_t code_type;
    bool code_is_complete;
    // Among the modifiers since the last keyword.
    bool saw_enum, saw_companion;
} Progress;

typedef struct {
    Progress progress;
    char *text;
    size_t text_capacity;
    Lexemes lexemes;
    Keywords keywords;
} Scanner;

// A token that starts at the next lexeme. It is zero-width if it also ends there.
typedef struct {
    TokenType type;
    Extent extent;
} Token;

static const Token no_token = {.type = T_NONE};

static Token token(TokenType type, const Lexeme *end) {
    return (Token){type, complete(end)};
}

// Tokens that are the only thing allowed where they are allowed

static Token code_or_missing(TokenType type, TokenType missing, const Lexeme *at, Extent extent) {
    return extent.end == at ? token(missing, at) : (Token){type, extent};
}

static Token required_code(const Lexeme *at, const bool *valid) {
    if (valid[T_TYPE])
        return code_or_missing(T_TYPE, T_MISSING_TYPE, at, type_extent(at));
    if (valid[T_EXPRESSION])
        return code_or_missing(T_EXPRESSION, T_MISSING_EXPRESSION, at, expression_extent(at, false));
    if (valid[T_DELEGATE])
        return code_or_missing(T_DELEGATE, T_MISSING_EXPRESSION, at, expression_extent(at, true));
    return no_token;
}

// Words

static Token path_token(const Lexeme *at, const bool *valid) {
    // A path must touch its `@`, and share a line with its `import` or `package`.
    bool follows_keyword = at[-1].kind == KW_IMPORT || at[-1].kind == KW_PACKAGE;
    bool is_adrift = at[-1].kind == '@' ? at[-1].end != at->start : follows_keyword && at->starts_line;
    if (is_adrift || !is_name(at))
        return no_token;
    if (valid[T_USE_SITE] && is_use_site(at))
        return token(T_USE_SITE, at + 1);
    for (at++; at->kind == '.' && is_name(at + 1) && !(follows_keyword && at[1].starts_line);)
        at += 2;
    return token(T_PATH, at);
}

static bool has_named_parameter(const Lexeme *parenthesis) {
    const Lexeme *name = skip_modifiers(parenthesis + 1, true);
    return name->kind == ':' || (is_name_kind(name->kind) && name[1].kind == ':');
}

static Token modifier_token(const Lexeme *at, const bool *valid) {
    if (at->kind == KW_CONTEXT && at[1].kind == '(' && valid[T_FUN]) {
        bool has_parameters = at[1].is_unclosed || has_named_parameter(at + 1);
        return has_parameters ? token(T_CONTEXT, at + 1) : token(T_CONTEXT_RECEIVERS, after(at + 1));
    }
    bool is_modifier =
        is_modifier_kind(at->kind) || (at->kind == KW_IN && valid[T_NAME]) ||
        (at->kind == KW_FUN && at[1].kind == KW_INTERFACE && (at->starts_line || !at[1].starts_line));
    bool could_be_name = valid[T_NAME] && !is_word_kind(at[1].kind) && at[1].kind != '@';
    return is_modifier && !could_be_name ? token(T_MODIFIER, at + 1) : no_token;
}

static Token name_token(const Lexeme *at, const bool *valid) {
    // A companion needs no name, so a word on the next line is one only if more of the header follows.
    bool is_optional = valid[T_FUN];
    if (is_optional && at->starts_line && at[1].kind != '{' && at[1].kind != ':')
        return no_token;
    return is_name(at) ? token(T_NAME, at + 1) : no_token;
}

static Token keyword_token(const Progress *progress, const Lexeme *at, const bool *valid) {
    TokenType type = plain_tokens[at->kind];
    if (at->kind == KW_CLASS && progress->saw_enum && valid[T_ENUM_CLASS])
        type = T_ENUM_CLASS;
    else if (at->kind == KW_OBJECT && progress->saw_companion)
        type = T_COMPANION_OBJECT;
    else if (at->kind == KW_INIT && at[1].kind == '{')
        type = T_INIT;
    return valid[type] ? token(type, at + 1) : no_token;
}

static Token word_token(const Progress *progress, const Lexeme *at, const bool *valid) {
    Token found = no_token;
    if (valid[T_PATH])
        return path_token(at, valid);
    if (valid[T_MODIFIER])
        found = modifier_token(at, valid);
    if (!found.type && valid[T_NAME])
        found = name_token(at, valid);
    return found.type ? found : keyword_token(progress, at, valid);
}

// Symbols

static Token symbol_token(const Lexeme *at, const bool *valid) {
    if (valid[T_BLOCK] && at->kind == '{')
        return token(T_BLOCK, after(at));
    // An annotation's arguments must start on its line.
    if (valid[T_ARGUMENTS] && at->kind == '(' && (!at->starts_line || valid[T_OPEN_BRACE]))
        return token(T_ARGUMENTS, after(at));
    if (valid[T_TYPE_ARGUMENTS] && at->kind == '<' && skip_angles(at) != at)
        return token(T_TYPE_ARGUMENTS, skip_angles(at));
    if (valid[T_WILDCARD] && at->kind == '.' && at[1].kind == '*')
        return token(T_WILDCARD, at + 2);
    if (valid[T_FILE_TARGET] && at->kind == '@' && at[1].kind == KW_FILE && at[2].kind == ':')
        return token(T_FILE_TARGET, at + 3);
    TokenType type = plain_tokens[at->kind];
    return valid[type] ? token(type, at + 1) : no_token;
}

// Broken text

static const Lexeme *rest_of_line(const Lexeme *at, Kind stop) {
    do
        at = after(at);
    while (!at->starts_line && !is_terminator(at) && at->kind != stop);
    return at;
}

static bool is_enum_entry(const Lexeme *at) {
    at = skip_modifiers(at, false);
    return at->kind == IDENTIFIER && (at[1].kind == ',' || at[1].kind == '(' || is_terminator(at + 1));
}

// A declaration where a list could go on belongs to what comes after the list.
static Token list_interruption(const Lexeme *at, const bool *valid) {
    if (valid[T_MISSING_SEMICOLON] && at->kind != IDENTIFIER && starts_declaration(at)) {
        const Lexeme *next_line = rest_of_line(at, END);
        if (!is_enum_entry(next_line))
            return token(T_MISSING_SEMICOLON, at);
        return valid[T_UNEXPECTED] ? token(T_UNEXPECTED, next_line) : token(T_MISSING_COMMA, at);
    }
    bool is_in_type_parameters = valid[T_MISSING_NAME] && valid[T_MODIFIER];
    if (is_in_type_parameters && line_starts_declaration(at))
        return token(valid[T_MISSING_ANGLE] ? T_MISSING_ANGLE : T_MISSING_NAME, at);
    return no_token;
}

// Always finds a token: every state of the grammar allows one of these.
static Token recovery_token(const Lexeme *at, const bool *valid) {
    for (TokenType missing = T_MISSING_ANGLE; missing >= T_MISSING_NAME; missing--)
        if (valid[missing])
            return token(missing, at);
    bool is_in_list = !valid[T_FUN];
    if (valid[T_LEFTOVERS] && !at->starts_line && !is_terminator(at))
        return token(T_LEFTOVERS, rest_of_line(at, valid[T_OPEN_BRACE] ? '{' : is_in_list ? ',' : END));
    if (valid[T_MISSING_COMMA] && !valid[T_UNEXPECTED])
        return token(T_MISSING_COMMA, at);
    if (valid[T_MISSING_DECLARATION] && (is_terminator(at) || !valid[T_UNEXPECTED]))
        return token(T_MISSING_DECLARATION, at);
    if (valid[T_FUN] && is_name_kind(at->kind) && !at[1].starts_line && starts_declaration(at + 1))
        return token(T_UNKNOWN_MODIFIER, at + 1);
    return valid[T_UNEXPECTED] ? token(T_UNEXPECTED, rest_of_line(at, is_in_list ? ',' : END)) : no_token;
}

// One that calls `this` or `super` is a secondary one, which the class above does not own.
static bool is_primary_constructor(const Lexeme *at) {
    at = skip_modifiers(at, true);
    const Lexeme *next = at->kind == KW_CONSTRUCTOR ? skip_parentheses(at + 1) : NULL;
    return next && !(next->kind == ':' && next[1].kind == KW_SELF);
}

static Token choose_token(const Progress *progress, const Lexeme *at, const bool *valid) {
    if (at->kind == OPEN_COMMENT)
        return token(T_UNCLOSED_COMMENT, at + 1);
    Token found = required_code(at, valid);
    if (!found.type)
        found = list_interruption(at, valid);
    if (found.type)
        return found;
    if (valid[T_CONSTRUCTOR_AHEAD] && is_primary_constructor(at))
        return token(T_CONSTRUCTOR_AHEAD, at);
    const Lexeme *receiver = valid[T_RECEIVER] ? receiver_end(at) : NULL;
    if (receiver)
        return token(T_RECEIVER, receiver);
    found = is_word_kind(at->kind) ? word_token(progress, at, valid) : symbol_token(at, valid);
    return found.type ? found : recovery_token(at, valid);
}

static TokenType flaw_of(const Lexeme *at) {
    return at->is_unclosed            ? T_UNCLOSED_BRACKET
           : at->kind == SPARE_CLOSER ? T_UNMATCHED_BRACKET
           : at->kind == OPEN_STRING  ? T_UNCLOSED_STRING
           : at->kind == OPEN_COMMENT ? T_UNCLOSED_COMMENT
                                      : T_NONE;
}

// Code comes as one token, unless it has flaws: then each gets a token of its own, at the spot.
static Token next_piece(Scanner *scanner, const Lexeme *start) {
    Progress *progress = &scanner->progress;
    const Lexeme *end = scanner->lexemes.items + progress->code_end;
    for (const Lexeme *at = start; at < end; at++) {
        bool is_loose_end = at + 1 == end && !progress->code_is_complete && at->kind != IMPLIED_CLOSER;
        TokenType flaw = flaw_of(at) ? flaw_of(at) : is_loose_end ? T_UNFINISHED : T_NONE;
        if (flaw)
            return at == start ? token(flaw, at + 1) : token(T_FRAGMENT, at);
    }
    Token rest = token(progress->code_type, end);
    progress->code_type = T_NONE;
    return rest;
}

static void note_modifier(Progress *progress, TokenType type, const Lexeme *at) {
    bool is_keyword = type >= T_PACKAGE && type <= T_COMPANION_OBJECT && type != T_CONTEXT;
    if (type == T_MODIFIER) {
        progress->saw_enum |= at->kind == KW_ENUM;
        progress->saw_companion |= at->kind == KW_COMPANION;
    } else if (is_keyword || type == T_UNEXPECTED || type == T_MISSING_DECLARATION) {
        progress->saw_enum = progress->saw_companion = false;
    }
}

static Token next_token(Scanner *scanner, const Lexeme *at, const bool *valid) {
    Progress *progress = &scanner->progress;
    if (!progress->code_type) {
        Token found = choose_token(progress, at, valid);
        note_modifier(progress, found.type, at);
        if (found.type < T_TYPE || found.type > T_BLOCK)
            return found;
        progress->code_type = found.type;
        progress->code_end = (uint32_t)(found.extent.end - scanner->lexemes.items);
        progress->code_is_complete = found.extent.is_complete;
    }
    return next_piece(scanner, at);
}

// tree-sitter's side

static char narrow(int32_t character) {
    enum { BYTE_ORDER_MARK = 0xFEFF };
    if (character > 0 && character < FOREIGN_LETTER)
        return (char)character;
    return character == 0 || character == BYTE_ORDER_MARK ? ' ' : (char)FOREIGN_LETTER;
}

static void reserve_text(Scanner *scanner, size_t length) {
    if (length + PADDING > scanner->text_capacity) {
        scanner->text_capacity = (length + PADDING) * 2;
        scanner->text = resize(scanner->text, scanner->text_capacity);
    }
}

static size_t copy_from_lexer(Scanner *scanner, TSLexer *lexer) {
    size_t length = 0;
    for (; lexer->lookahead != 0 || !lexer->eof(lexer); lexer->advance(lexer, false)) {
        reserve_text(scanner, length);
        scanner->text[length++] = narrow(lexer->lookahead);
    }
    return length;
}

static _Thread_local const char *preview;
static _Thread_local size_t preview_length;

// Optional: shows the scanner the text that this thread is about to parse, which saves a quarter of the time.
void tree_sitter_kotlin_preview(const char *text, size_t length) {
    preview = text;
    preview_length = length;
}

// Only in ASCII is each byte sure to be one of tree-sitter's characters.
static bool is_plain_ascii(const char *text, size_t length) {
    uint64_t seen = 0, chunk;
    size_t i = 0;
    for (; i + sizeof chunk <= length; i += sizeof chunk) {
        memcpy(&chunk, text + i, sizeof chunk);
        seen |= chunk;
    }
    for (; i < length; i++)
        seen |= (uint8_t)text[i];
    return !(seen & 0x8080808080808080u) && !memchr(text, 0, length);
}

static void read_file(Scanner *scanner, TSLexer *lexer) {
    bool has_preview = preview && is_plain_ascii(preview, preview_length);
    size_t length = has_preview ? preview_length : copy_from_lexer(scanner, lexer);
    reserve_text(scanner, length);
    if (has_preview)
        memcpy(scanner->text, preview, length);
    preview = NULL;
    memset(scanner->text + length, 0, PADDING);
    split_into_lexemes(&scanner->keywords, scanner->text, &scanner->lexemes);
    balance_brackets(&scanner->lexemes);
}

static void advance(TSLexer *lexer, uint32_t count, bool skips) {
    while (count--)
        lexer->advance(lexer, skips);
}

bool tree_sitter_kotlin_external_scanner_scan(void *payload, TSLexer *lexer, const bool *valid) {
    Scanner *scanner = payload;
    if (scanner->progress.next == 0) {
        lexer->mark_end(lexer);
        read_file(scanner, lexer);
        scanner->progress.next = 1; // Lexeme 0 stands for the start.
        lexer->result_symbol = T_START;
        return true;
    }
    const Lexeme *at = scanner->lexemes.items + scanner->progress.next;
    Token found = at[-1].kind == END ? no_token : next_token(scanner, at, valid);
    if (!found.type)
        return false;
    if (found.extent.end > at) {
        advance(lexer, at->start - at[-1].end, true);
        advance(lexer, found.extent.end[-1].end - at->start, false);
    }
    lexer->mark_end(lexer);
    scanner->progress.next = (uint32_t)(found.extent.end - scanner->lexemes.items);
    lexer->result_symbol = found.type;
    return true;
}

void *tree_sitter_kotlin_external_scanner_create(void) {
    Scanner *scanner = memset(resize(NULL, sizeof(Scanner)), 0, sizeof(Scanner));
    index_keywords(&scanner->keywords);
    return scanner;
}

void tree_sitter_kotlin_external_scanner_destroy(void *payload) {
    Scanner *scanner = payload;
    free(scanner->text);
    free(scanner->lexemes.items);
    free(scanner);
}

unsigned tree_sitter_kotlin_external_scanner_serialize(void *payload, char *buffer) {
    memcpy(buffer, &((Scanner *)payload)->progress, sizeof(Progress));
    return sizeof(Progress);
}

void tree_sitter_kotlin_external_scanner_deserialize(void *payload, const char *buffer, unsigned length) {
    Scanner *scanner = payload;
    if (length == sizeof(Progress))
        memcpy(&scanner->progress, buffer, sizeof(Progress));
    else
        scanner->progress = (Progress){0};
}
