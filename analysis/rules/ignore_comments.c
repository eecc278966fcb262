#include "analysis/rules/ignore_comments.h"

#include "analysis/syntax/lexer.h"

#include <ctype.h>

#define SPACES " \t\r\n"

static Str without_leading(Str text, const char *characters) {
    while (text.length && text.data[0] && strchr(characters, text.data[0]))
        text = gdj_str_from(text, 1);
    return text;
}

static Str take_word(Str *rest) {
    size_t length = 0;
    while (length < rest->length && isalpha((unsigned char)rest->data[length]))
        length++;
    Str word = gdj_str_slice(*rest, 0, length);
    *rest = without_leading(gdj_str_from(*rest, length), SPACES);
    return word;
}

static void read_names(Arena *arena, Str text, Str rest, IgnoreComment *comment) {
    if (!gdj_str_starts_with(rest, STR("[")) || !gdj_str_contains(rest, STR("]")))
        return;
    rest = gdj_str_from(rest, 1);
    for (Str list = gdj_str_cut(&rest, ']'); list.length && comment->names.count <= MOST_IGNORES;) {
        Str name = gdj_str_trim(without_leading(gdj_str_cut(&list, ','), SPACES "*"));
        if (name.length) {
            uint32_t start = (uint32_t)(name.data - text.data);
            VEC_PUSH(arena, comment->names, (Span){start, start + (uint32_t)name.length});
        }
    }
}

// Only the start of a comment counts, so that prose and commented-out code silence nothing. Returns what it
// counts for against MOST_IGNORES.
static uint32_t read_comment(Arena *arena, Str text, Token token, IgnoreComments *comments) {
    enum { MOST_TYPOS = 2 };
    Str rest = without_leading(token.text, SPACES "/*"), lead = STR("gdjls:");
    if (!gdj_str_starts_with(rest, lead))
        return 0;
    rest = without_leading(gdj_str_from(rest, lead.length), SPACES);
    Str verb = take_word(&rest);
    IgnoreComment comment = {.span = token.span};
    if (gdj_str_is(verb, "ignore"))
        read_names(arena, text, rest, &comment);
    if (gdj_str_distance(verb, STR("ignore")) <= MOST_TYPOS || gdj_str_starts_with(rest, STR("[")))
        VEC_PUSH(arena, *comments, comment);
    return comment.names.count ? comment.names.count : 1;
}

// For each line, itself with its ending; but the lines from a declaration's first annotation to its name are
// as one.
static Span *reaches_by_line(Arena *arena, const SourceUnit *unit, const LineIndex *lines) {
    Span *reaches = NEW_ARRAY(arena, Span, lines->count);
    for (uint32_t line = 0; line < lines->count; line++)
        reaches[line] =
            (Span){lines->items[line], line + 1 < lines->count ? lines->items[line + 1] : UINT32_MAX};
    VEC_EACH (decl, unit->all) {
        uint32_t first = gdj_lines_find(lines, (*decl)->span.start);
        uint32_t last = gdj_lines_find(lines, (*decl)->name_span.start);
        for (uint32_t line = first; line <= last; line++)
            reaches[line] = (Span){reaches[first].start, reaches[last].end};
    }
    return reaches;
}

// A comment that follows code applies to that line, and any other to the line of the next code.
IgnoreComments gdj_ignore_comments(Arena *arena, const SourceUnit *unit, bool *are_too_many) {
    IgnoreComments comments = {0};
    LineIndex lines = gdj_lines_index(arena, unit->text);
    const Span *reaches = reaches_by_line(arena, unit, &lines);
    Lexer lexer = gdj_lexer(unit->language, unit->text, (Span){0, (uint32_t)unit->text.length});
    lexer.keeps_comments = true;
    uint32_t placed = 0, code_end = 0, ignores = 0;
    for (Token token; (token = gdj_lexer_next(&lexer)).kind != TOKEN_END;) {
        if (token.kind == TOKEN_COMMENT)
            ignores += read_comment(arena, unit->text, token, &comments);
        else
            code_end = token.span.end;
        if (ignores > MOST_IGNORES) {
            *are_too_many = true;
            return (IgnoreComments){0};
        }
        if (placed == comments.count)
            continue;
        uint32_t line = gdj_lines_find(&lines, token.span.start);
        while (code_end > lines.items[line] && placed < comments.count)
            comments.items[placed++].reach = reaches[line];
    }
    return comments;
}
