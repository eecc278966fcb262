#include "analysis/syntax/lexemes.h"

#include <stdlib.h>

enum { LONGEST_LINE = 1024, TAB_WIDTH = 4, BRACKET_KINDS = 3, FARTHEST_OPENER = 64 };

typedef struct {
    Lexeme *lexeme;
    int kind;
    uint32_t indent; // Of the line on which its statement starts.
} Opener;

typedef struct {
    Reader *reader;
    Arena *scratch;
    VEC(Opener) open;
    int surplus[BRACKET_KINDS]; // Openers less closers, not counting those already found to be odd.
    uint32_t indent;            // Of the current statement.
} Pairing;

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

// These two count an endless line as several, or each error on it would cost its whole length.
static uint32_t line_start(Str text, uint32_t offset) {
    uint32_t start = offset;
    while (start > 0 && offset - start < LONGEST_LINE && !is_line_end(text.data[start - 1]))
        start--;
    return start;
}

static uint32_t line_end(Str text, uint32_t offset) {
    uint32_t end = offset;
    while (end < text.length && end - offset < LONGEST_LINE && !is_line_end(text.data[end]))
        end++;
    return end;
}

bool gdj_has_given_up(const Reader *reader) {
    return reader->has_timed_out || reader->unit->errors.count > MOST_ERRORS;
}

void gdj_report_once(Reader *reader, Span span, const char *message) {
    SourceUnit *unit = reader->unit;
    if (gdj_has_given_up(reader))
        return;
    Span line = {line_start(unit->text, span.start), line_end(unit->text, span.start)};
    uint32_t place = 0;
    for (; place < unit->errors.count && unit->errors.items[place].span.start < line.end; place++) {
        if (unit->errors.items[place].span.start >= line.start)
            return;
    }
    bool is_last = unit->errors.count == MOST_ERRORS;
    gdj_reader_error(reader, span, is_last ? "too many syntax errors to read any further" : message);

    // Brackets are checked before declarations, so errors do not arrive in source order.
    SyntaxError *errors = unit->errors.items, added = VEC_LAST(unit->errors);
    memmove(errors + place + 1, errors + place, (unit->errors.count - place - 1) * sizeof *errors);
    errors[place] = added;
}

// 1 to 3 for an opener, -1 to -3 for its closer, otherwise 0.
static int bracket_of(const Lexeme *lexeme) {
    static const signed char brackets[256] = {
        ['('] = 1, ['['] = 2, ['{'] = 3, [')'] = -1, [']'] = -2, ['}'] = -3};
    return lexeme->kind == TOKEN_SYMBOL ? brackets[(unsigned char)lexeme->text.data[0]] : 0;
}

static void leave_unclosed(Pairing *pairing, const Lexeme *limit) {
    static const char *const messages[] = {"this `(` is never closed", "this `[` is never closed",
                                           "this `{` is never closed"};
    Opener opener = pairing->open.items[--pairing->open.count];
    Lexeme *lexeme = opener.lexeme;
    pairing->surplus[opener.kind]--;
    lexeme->is_flawed = true;
    gdj_report_once(pairing->reader, lexeme->span, messages[opener.kind]);
    if (gdj_is(lexeme, "{"))
        lexeme->extent = (uint32_t)(gdj_find_outdent((Run){lexeme, limit}, opener.indent) - lexeme);
}

// The open bracket that `closer` closes, or NULL.
static Opener *find_opener(Pairing *pairing, const Lexeme *closer, int kind) {
    int surplus = pairing->surplus[kind];
    Opener *nearest = NULL;
    for (uint32_t depth = 0; depth < pairing->open.count && depth < FARTHEST_OPENER; depth++) {
        Opener *opener = &VEC_LAST(pairing->open) - depth;
        if (opener->kind != kind)
            continue;
        if (surplus < 0)
            return depth > 0 || (gdj_is(closer, "}") && opener->indent < pairing->indent) ? NULL : opener;
        if (surplus == 0 || !closer->starts_line || opener->indent == closer->indent)
            return opener;
        nearest = nearest ? nearest : opener;
        if (opener->indent < closer->indent)
            break;
    }
    return nearest;
}

static void close_bracket(Pairing *pairing, Lexeme *closer, int kind) {
    Opener *opener = find_opener(pairing, closer, kind);
    if (!opener) {
        pairing->surplus[kind]++;
        closer->is_flawed = true;
        gdj_report_once(pairing->reader, closer->span, "this bracket closes nothing");
        return;
    }
    while (opener != &VEC_LAST(pairing->open))
        leave_unclosed(pairing, closer);
    opener->lexeme->extent = (uint32_t)(closer + 1 - opener->lexeme);
    pairing->indent = opener->indent;
    pairing->open.count--;
}

static bool continues_header(const Pairing *pairing, const Lexeme *at) {
    bool is_in_list = pairing->open.count && !gdj_is(VEC_LAST(pairing->open).lexeme, "{");
    return at->indent > pairing->indent &&
           (gdj_is_one_of(at, "extends implements permits throws with derives :") ||
            gdj_is_one_of(at - 1, "extends implements permits throws with derives") ||
            (!is_in_list && (gdj_is(at, "(") || gdj_is(at - 1, ","))));
}

static void pair_brackets(Pairing *pairing, Lexeme *first, const Lexeme *end) {
    bool needs_indents = pairing->surplus[0] || pairing->surplus[1] || pairing->surplus[2];
    for (Lexeme *at = first; at < end; at++) {
        if (at->starts_line && !(needs_indents && continues_header(pairing, at)))
            pairing->indent = at->indent;
        int bracket = bracket_of(at);
        if (bracket > 0)
            VEC_PUSH(pairing->scratch, pairing->open, (Opener){at, bracket - 1, pairing->indent});
        else if (bracket < 0)
            close_bracket(pairing, at, -bracket - 1);
    }
    while (pairing->open.count)
        leave_unclosed(pairing, end);
}

static uint16_t indent_at(Str text, uint32_t offset) {
    uint16_t indent = 0;
    for (uint32_t i = line_start(text, offset); i < offset; i++) {
        if (text.data[i] != ' ' && text.data[i] != '\t')
            break;
        indent += text.data[i] == ' ' ? 1 : TAB_WIDTH - indent % TAB_WIDTH;
    }
    return indent;
}

static void cut_at_line_end(Reader *reader, Lexer *lexer, Token *token) {
    if (!gdj_has_given_up(reader))
        lexer->at = token->span.end = line_end(lexer->text, token->span.start);
    gdj_report_once(reader, token->span,
                    token->kind == TOKEN_COMMENT ? "this comment is never closed"
                                                 : "this string is never closed");
}

static Token next_code_token(Reader *reader, Lexer *lexer) {
    for (bool starts_line = false;;) {
        Token token = gdj_lexer_next(lexer);
        if (token.is_unclosed)
            cut_at_line_end(reader, lexer, &token);
        token.starts_line |= starts_line;
        if (token.kind != TOKEN_COMMENT)
            return token;
        starts_line = token.starts_line || memchr(token.text.data, '\n', token.text.length);
    }
}

Run gdj_lexemes_read(Reader *reader) {
    Str text = reader->unit->text;
    Lexer lexer = gdj_lexer(reader->unit->language, text, (Span){0, (uint32_t)text.length});
    lexer.keeps_comments = true; // To learn of an unclosed one.
    Pairing pairing = {.reader = reader, .scratch = gdj_arena_new()};
    size_t count = 1, capacity = text.length / 4 + 2;
    Lexeme *all = gdj_malloc(capacity * sizeof *all);
    all[0] = (Lexeme){.kind = TOKEN_END};
    do {
        if (count == capacity)
            all = gdj_realloc(all, (capacity *= 2) * sizeof *all);
        Token token = next_code_token(reader, &lexer);
        all[count] = (Lexeme){
            .text = token.text,
            .span = token.span,
            .extent = token.kind != TOKEN_END,
            .indent = token.starts_line ? indent_at(text, token.span.start) : all[count - 1].indent,
            .kind = (uint8_t)token.kind,
            .starts_line = token.starts_line,
            .is_flawed = token.is_unclosed,
        };
        int bracket = bracket_of(&all[count]);
        if (bracket)
            pairing.surplus[abs(bracket) - 1] += bracket > 0 ? 1 : -1;
    } while (all[count++].kind != TOKEN_END);

    Run file = {all + 1, all + count - 1};
    pair_brackets(&pairing, all + 1, file.end);
    gdj_arena_free(pairing.scratch);
    return file;
}

void gdj_lexemes_free(Run file) {
    free((Lexeme *)file.first - 1);
}

const Lexeme *gdj_lexeme_at(Run run, uint32_t offset) {
    while (run.first < run.end) {
        const Lexeme *middle = run.first + (run.end - run.first) / 2;
        if (middle->span.start < offset)
            run.first = middle + 1;
        else
            run.end = middle;
    }
    return run.first;
}

const Lexeme *gdj_find(Run run, const char *text) {
    Str wanted = gdj_str(text);
    for (const Lexeme *at = run.first; at < run.end; at = gdj_after(at)) {
        if (gdj_str_equal(at->text, wanted) && at->kind != TOKEN_QUOTED_WORD)
            return at;
    }
    return run.end;
}

const Lexeme *gdj_find_outdent(Run run, uint32_t indent) {
    for (const Lexeme *at = gdj_after(run.first); at < run.end; at = gdj_after(at)) {
        if (at->starts_line && at->indent <= indent && !gdj_is_one_of(at, "; , : = {"))
            return at;
    }
    return run.end;
}
