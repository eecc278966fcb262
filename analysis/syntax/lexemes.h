// A whole file's tokens, with their indentation and their brackets paired. Private to analysis/syntax.
//
// Where the brackets do not add up, indentation decides which are the odd ones, so that they spoil
// nothing else. A string or comment that never closes ends with its first line.
#ifndef GDJ_LEXEMES_H
#define GDJ_LEXEMES_H
#include "analysis/syntax/lexer.h"
#include "analysis/syntax/reader.h"

typedef struct {
    Str text;
    Span span;
    // The distance to the next lexeme outside any brackets that this one opens. An unclosed brace holds the
    // lines indented under it; any other unclosed bracket holds nothing.
    uint32_t extent;
    uint16_t indent; // Of its line.
    uint8_t kind;    // A TokenKind.
    bool starts_line : 1;
    bool is_flawed : 1; // Unclosed or unmatched, and reported as such.
} Lexeme;

typedef struct {
    const Lexeme *first, *end;
} Run;

// A TOKEN_END lies on either side of the result, so a neighbour can always be looked at.
Run gdj_lexemes_read(Reader *reader);
void gdj_lexemes_free(Run file);
// The first lexeme of `run` that starts at or after `offset`.
const Lexeme *gdj_lexeme_at(Run run, uint32_t offset);

// Reports an error, unless the line has one: a second is nearly always an echo of the first.
void gdj_report_once(Reader *reader, Span span, const char *message);
// Whether the file is so broken that going on would only cost time.
bool gdj_has_given_up(const Reader *reader);

static inline bool gdj_is(const Lexeme *at, const char *text) {
    return gdj_str_is(at->text, text) && at->kind != TOKEN_QUOTED_WORD;
}
static inline bool gdj_is_one_of(const Lexeme *at, const char *words) {
    return (at->kind == TOKEN_WORD || at->kind == TOKEN_SYMBOL) && gdj_str_is_one_of(at->text, words);
}
static inline bool gdj_is_name(const Lexeme *at) {
    return at->kind == TOKEN_WORD || at->kind == TOKEN_QUOTED_WORD;
}
static inline const Lexeme *gdj_after(const Lexeme *at) {
    return at + at->extent;
}
static inline Run gdj_inside(const Lexeme *bracket) {
    return (Run){bracket + 1, gdj_after(bracket) - !bracket->is_flawed};
}
static inline Span gdj_span_of(const Lexeme *first, const Lexeme *end) {
    return first < end ? (Span){first->span.start, end[-1].span.end} : (Span){0};
}

// These look only outside brackets, and return `run.end` if they find nothing.
const Lexeme *gdj_find(Run run, const char *text);
// The start of the first line after `run.first` that is indented by no more than `indent`.
// Lines that start with punctuation which can only continue the line above do not count.
const Lexeme *gdj_find_outdent(Run run, uint32_t indent);
static inline const Lexeme *gdj_find_next_line(Run run) {
    return gdj_find_outdent(run, UINT16_MAX);
}
#endif
