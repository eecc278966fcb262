// Splits Kotlin text into lexemes: words, literals and symbols, without spaces or comments.
// Part of scanner.c; tree-sitter compiles no other file.
#ifndef KOTLIN_LEXEMES_H
#define KOTLIN_LEXEMES_H
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A symbol of one character is its own kind.
typedef enum {
    END = 0,
    ARROW = 128,
    DOUBLE_COLON,
    RANGE,
    LOOSE_OPERATOR, // `&&`, `||` or `?:`, which may start a line.
    STEP,           // `++` or `--`.
    LITERAL,
    OPEN_STRING,
    OPEN_COMMENT,
    SPARE_CLOSER,   // A closing bracket that closes nothing.
    IMPLIED_CLOSER, // Zero-width: where an unclosed bracket is taken to end.

    // Words that can be names.
    IDENTIFIER,
    KW_BY,
    KW_CATCH,
    KW_CONSTRUCTOR,
    KW_CONTEXT,
    KW_FIELD,
    KW_FILE,
    KW_FINALLY,
    KW_GET,
    KW_IMPORT,
    KW_INIT,
    KW_SET,
    KW_WHERE,
    // Those of them that are modifiers.
    KW_MODIFIER,
    KW_ACCESSOR_MODIFIER,
    KW_COMPANION,
    KW_ENUM,
    KW_OUT,
    KW_SUSPEND,

    // Reserved words.
    KW_AS,
    KW_ELSE,
    KW_IF, // Also `for`.
    KW_IN,
    KW_IS,
    KW_PREFIX, // `throw`, `try` and `do`.
    KW_RETURN,
    KW_SELF, // `this`, `super`, `break` and `continue`, which may take a label.
    KW_WHEN,
    KW_WHILE,
    // Those of them that declare.
    KW_CLASS,
    KW_FUN,
    KW_INTERFACE,
    KW_OBJECT,
    KW_PACKAGE,
    KW_TYPEALIAS,
    KW_VAL,
    KW_VAR,
    KIND_COUNT,
} Kind;

typedef struct {
    uint32_t start, end; // In characters.
    uint32_t reach;      // Of an opening bracket: how many lexemes further its closer is.
    uint16_t indent;     // Of its line.
    uint8_t kind;
    bool starts_line : 1;
    bool is_unclosed : 1; // An opening bracket whose closer is implied.
} Lexeme;

typedef struct {
    Lexeme *items;
    uint32_t count, capacity;
} Lexemes;

// Both the text and the lexemes end in this many zeros, so looking ahead needs no bounds check.
enum { PADDING = 4 };
// The text has one byte for each character; this one stands for any letter outside ASCII.
enum { FOREIGN_LETTER = 0x80 };

static bool is_name_kind(Kind kind) {
    return kind >= IDENTIFIER && kind < KW_AS;
}

static bool is_modifier_kind(Kind kind) {
    return kind >= KW_MODIFIER && kind < KW_AS;
}

static bool is_word_kind(Kind kind) {
    return kind >= IDENTIFIER;
}

static bool is_declaring_kind(Kind kind) {
    return kind >= KW_CLASS;
}

static bool is_opener(Kind kind) {
    return kind == '(' || kind == '[' || kind == '{';
}

static bool is_closer(Kind kind) {
    return kind == ')' || kind == ']' || kind == '}' || kind == IMPLIED_CLOSER;
}

// A scanner cannot report failure, so running out of memory ends the process, as it does in all of gdjls.
static void *resize(void *memory, size_t size) {
    memory = realloc(memory, size);
    if (!memory) {
        fputs("gdjls: out of memory\n", stderr);
        _Exit(2);
    }
    return memory;
}

static inline void push_lexeme(Lexemes *lexemes, Lexeme lexeme) {
    if (lexemes->count == lexemes->capacity) {
        lexemes->capacity = lexemes->capacity * 2 + 1024;
        lexemes->items = resize(lexemes->items, lexemes->capacity * sizeof(Lexeme));
    }
    lexemes->items[lexemes->count++] = lexeme;
}

// Keywords

static const struct {
    Kind kind;
    const char *words;
} keyword_groups[] = {
    {KW_BY, "by"},
    {KW_CATCH, "catch"},
    {KW_CONSTRUCTOR, "constructor"},
    {KW_CONTEXT, "context"},
    {KW_FIELD, "field"},
    {KW_FILE, "file"},
    {KW_FINALLY, "finally"},
    {KW_GET, "get"},
    {KW_IMPORT, "import"},
    {KW_INIT, "init"},
    {KW_SET, "set"},
    {KW_WHERE, "where"},
    {KW_MODIFIER, "abstract actual annotation const crossinline data expect final infix inner lateinit "
                  "noinline open operator override reified sealed tailrec value vararg"},
    {KW_ACCESSOR_MODIFIER, "external inline internal private protected public"},
    {KW_COMPANION, "companion"},
    {KW_ENUM, "enum"},
    {KW_OUT, "out"},
    {KW_SUSPEND, "suspend"},
    {KW_AS, "as"},
    {KW_ELSE, "else"},
    {KW_IF, "if for"},
    {KW_IN, "in"},
    {KW_IS, "is"},
    {KW_PREFIX, "throw try do"},
    {KW_RETURN, "return"},
    {KW_SELF, "this super break continue"},
    {KW_WHEN, "when"},
    {KW_WHILE, "while"},
    {KW_CLASS, "class"},
    {KW_FUN, "fun"},
    {KW_INTERFACE, "interface"},
    {KW_OBJECT, "object"},
    {KW_PACKAGE, "package"},
    {KW_TYPEALIAS, "typealias"},
    {KW_VAL, "val"},
    {KW_VAR, "var"},
};

enum { KEYWORD_SLOTS = 1024 };

typedef struct {
    struct {
        const char *word;
        uint8_t length, kind;
    } slots[KEYWORD_SLOTS];
} Keywords;

// The slot that holds `word`, or the empty one where it would go.
static inline size_t keyword_slot(const Keywords *keywords, const char *word, size_t length) {
    size_t slot = (uint8_t)word[0] * 61u + (uint8_t)word[length - 1] * 7u + length * 131u;
    for (;; slot++) {
        slot %= KEYWORD_SLOTS;
        const char *held = keywords->slots[slot].word;
        if (!held || (keywords->slots[slot].length == length && memcmp(held, word, length) == 0))
            return slot;
    }
}

static void index_keywords(Keywords *keywords) {
    for (size_t i = 0; i < sizeof(keyword_groups) / sizeof(keyword_groups[0]); i++) {
        for (const char *word = keyword_groups[i].words; *word; word += *word == ' ') {
            size_t length = strcspn(word, " "), slot = keyword_slot(keywords, word, length);
            keywords->slots[slot].word = word;
            keywords->slots[slot].length = (uint8_t)length;
            keywords->slots[slot].kind = keyword_groups[i].kind;
            word += length;
        }
    }
}

static Kind word_kind(const Keywords *keywords, const char *word, size_t length) {
    size_t slot = keyword_slot(keywords, word, length);
    return keywords->slots[slot].word ? keywords->slots[slot].kind : IDENTIFIER;
}

// Comments and literals. Each `*_end` returns NULL if there is no end.

// Strings hold templates, which hold strings.
enum { DEEPEST_TEMPLATE = 64 };

typedef struct {
    const Keywords *keywords;
    const char *text;
    // Searching in vain for the end of a string or comment may read the whole file. After this many more such
    // searches, they stay on one line.
    uint32_t patience;
    bool saw_open_raw_string;
    bool seeks_open_raw_string;
} Splitter;

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_word_part(char c) {
    return (uint8_t)((c | 0x20) - 'a') < 26 || is_digit(c) || c == '_' || c == '$' || (c & FOREIGN_LETTER);
}

static inline bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static const char *line_end(const char *at) {
    return at + strcspn(at, "\r\n");
}

static bool must_give_up(const Splitter *splitter, char c) {
    return !c || (splitter->patience == 0 && is_line_end(c));
}

static const char *comment_end(const Splitter *splitter, const char *at) {
    if (at[1] == '/')
        return line_end(at);
    for (uint32_t depth = 0;;) {
        at += strcspn(at, splitter->patience ? "*/" : "*/\r\n");
        if (must_give_up(splitter, *at))
            return NULL;
        int change = (at[0] == '/' && at[1] == '*') - (at[0] == '*' && at[1] == '/');
        at += change ? 2 : 1;
        depth += change;
        if (depth == 0)
            return at;
    }
}

static inline bool is_comment(const char *at) {
    return at[0] == '/' && (at[1] == '/' || at[1] == '*');
}

// A character literal or a name in backticks.
static const char *quoted_end(const char *at) {
    enum { LONGEST_CHARACTER = sizeof("'\\u0000'") - 1 };
    if (*at == '`') {
        at += 1 + strcspn(at + 1, "`\r\n");
        return *at == '`' ? at + 1 : NULL;
    }
    bool is_escape = at[1] == '\\';
    for (int i = 1; i < (is_escape ? LONGEST_CHARACTER : 3) && at[i] && !is_line_end(at[i]); i++)
        if (at[i] == '\'' && i > 1 + is_escape)
            return at + i + 1;
    return NULL;
}

static const char *string_end(const Splitter *splitter, const char *at, int depth);

static const char *template_end(const Splitter *splitter, const char *at, int depth) {
    for (uint32_t open = 0; at && !must_give_up(splitter, *at);) {
        const char *quoted = *at == '\'' || *at == '`' ? quoted_end(at) : NULL;
        open += (*at == '{') - (*at == '}');
        if (open == 0)
            return at + 1;
        at = quoted           ? quoted
             : is_comment(at) ? comment_end(splitter, at)
             : *at == '"'     ? string_end(splitter, at, depth + 1)
                              : at + 1;
    }
    return NULL;
}

static size_t dollars_before(const Splitter *splitter, const char *at) {
    const char *first = at;
    while (first > splitter->text && first[-1] == '$')
        first--;
    return (size_t)(at - first);
}

static bool is_triple_quote(const char *at) {
    return at[0] == '"' && at[1] == '"' && at[2] == '"';
}

// `at` is the opening quote. In `$$"..."`, it takes two dollars to start a template.
static const char *string_end(const Splitter *splitter, const char *at, int depth) {
    size_t prefix = dollars_before(splitter, at);
    bool is_raw = is_triple_quote(at);
    at += is_raw ? 3 : 1;
    while (at && depth < DEEPEST_TEMPLATE && !must_give_up(splitter, *at) && (is_raw || !is_line_end(*at))) {
        if (is_raw ? is_triple_quote(at) : *at == '"')
            return at + (is_raw ? strspn(at, "\"") : 1);
        if (*at == '$') {
            size_t dollars = strspn(at, "$");
            at += dollars;
            if (*at == '{' && dollars >= prefix)
                at = template_end(splitter, at, depth);
        } else {
            at += !is_raw && *at == '\\' && at[1] && !is_line_end(at[1]) ? 2 : 1;
        }
    }
    return NULL;
}

static const char *number_end(const char *at) {
    bool is_hex = at[0] == '0' && (at[1] | 0x20) == 'x';
    while (is_word_part(*at) || (*at == '.' && is_digit(at[1])))
        at += !is_hex && (*at | 0x20) == 'e' && (at[1] == '-' || at[1] == '+') ? 2 : 1;
    return at;
}

// Lexemes. Each `read_*` sets `*kind` and returns the end.

// Whether the quotes that `end` follows stand where a string would start, on a later line than `start`.
static bool ends_at_an_opening(const char *start, const char *end) {
    const char *before = end - 4;
    while (*before == ' ' || *before == '$')
        before--;
    bool follows_return = before - start > 6 && memcmp(before - 5, "return", 6) == 0;
    return (strchr("=(,+", *before) || follows_return) && memchr(start, '\n', (size_t)(end - start));
}

// An unclosed string or comment takes its own line only, so that the rest of the file can still be read.
static const char *read_string(Splitter *splitter, const char *at, Kind *kind) {
    const char *end = string_end(splitter, at, 0);
    if (end && splitter->seeks_open_raw_string && is_triple_quote(at) && ends_at_an_opening(at, end)) {
        splitter->seeks_open_raw_string = false;
        end = NULL;
    }
    *kind = end ? LITERAL : OPEN_STRING;
    if (end)
        return end;
    splitter->saw_open_raw_string |= is_triple_quote(at);
    end = line_end(at);
    bool could_span_lines = is_triple_quote(at) || memchr(at, '{', (size_t)(end - at));
    splitter->patience -= could_span_lines && splitter->patience > 0;
    return end;
}

static const char *read_open_comment(Splitter *splitter, const char *at, Kind *kind) {
    *kind = OPEN_COMMENT;
    // This also bounds the grammar's extras: tree-sitter 0.20 crashes on a node with over 65,535 children.
    if (splitter->patience == 0)
        return at + strlen(at);
    splitter->patience--;
    // Lines that start with a star are surely part of it.
    for (at = line_end(at); at[strspn(at, " \t\r\n")] == '*';)
        at = line_end(at + strspn(at, " \t\r\n"));
    return at;
}

static const char *read_word(Splitter *splitter, const char *at, Kind *kind) {
    const char *end = at;
    while (is_word_part(*end))
        end++;
    if (*end == '"' && at + dollars_before(splitter, end) == end)
        return read_string(splitter, end, kind);
    *kind = word_kind(splitter->keywords, at, (size_t)(end - at));
    return end;
}

static Kind symbol_kind(const char *at) {
    switch (at[0]) {
    case '-':
        return at[1] == '>' ? ARROW : at[1] == '-' ? STEP : '-';
    case '+':
        return at[1] == '+' ? STEP : '+';
    case ':':
        return at[1] == ':' ? DOUBLE_COLON : ':';
    case '.':
        return at[1] == '.' ? RANGE : '.';
    case '?':
        return at[1] == ':' && at[2] != ':' ? LOOSE_OPERATOR : '?';
    case '&':
    case '|':
        return at[1] == at[0] ? LOOSE_OPERATOR : (Kind)at[0];
    default:
        return (Kind)at[0];
    }
}

static const char *read_lexeme(Splitter *splitter, const char *at, Kind *kind) {
    if (is_digit(*at) || (*at == '.' && is_digit(at[1]))) {
        *kind = LITERAL;
        return number_end(at);
    }
    if (is_word_part(*at))
        return read_word(splitter, at, kind);
    if (*at == '"')
        return read_string(splitter, at, kind);
    if (is_comment(at))
        return read_open_comment(splitter, at, kind);
    const char *quoted = *at == '\'' || *at == '`' ? quoted_end(at) : NULL;
    if (quoted) {
        *kind = *at == '`' ? IDENTIFIER : LITERAL;
        return quoted;
    }
    *kind = symbol_kind(at);
    return at + (*kind >= ARROW ? 2 : 1);
}

static const char *skip_indent(const char *at, Lexeme *next) {
    enum { TAB_WIDTH = 4 };
    next->starts_line = true;
    next->indent = 0;
    for (; *at == ' ' || *at == '\t'; at++)
        next->indent += *at == '\t' ? TAB_WIDTH : 1;
    return at;
}

// As in the compiler, a line break inside a block comment does not start a line.
static const char *skip_trivia(const Splitter *splitter, const char *at, Lexeme *next) {
    for (const char *end;;) {
        if (is_line_end(*at))
            at = skip_indent(at + 1, next);
        else if (*at && (uint8_t)*at <= ' ')
            at++;
        else if (is_comment(at) && (end = comment_end(splitter, at)))
            at = end;
        else
            return at;
    }
}

static void split(Splitter *splitter, Lexemes *lexemes) {
    const char *text = splitter->text;
    Lexeme next = {0};
    const char *at = skip_indent(text[0] == '#' && text[1] == '!' ? line_end(text) : text, &next);
    lexemes->count = 0;
    push_lexeme(lexemes, (Lexeme){.kind = ';'}); // So that every other lexeme has one before it.
    while (*(at = skip_trivia(splitter, at, &next))) {
        Kind kind;
        next.start = (uint32_t)(at - text);
        at = read_lexeme(splitter, at, &kind);
        next.end = (uint32_t)(at - text);
        next.kind = kind;
        push_lexeme(lexemes, next);
        next.starts_line = false;
    }
    uint32_t length = (uint32_t)(at - text);
    for (int i = 0; i < PADDING; i++)
        push_lexeme(lexemes, (Lexeme){length, length, .kind = END, .starts_line = true});
}

// `text` holds no zero but its padding.
static void split_into_lexemes(const Keywords *keywords, const char *text, Lexemes *lexemes) {
    enum { PATIENCE = 16 };
    Splitter splitter = {keywords, text, .patience = PATIENCE};
    split(&splitter, lexemes);
    // An unclosed raw string takes the next one's opening quotes, and so on, which leaves the last one open.
    if (splitter.saw_open_raw_string)
        split(&(Splitter){keywords, text, PATIENCE, .seeks_open_raw_string = true}, lexemes);
}
#endif
