// Byte ranges in a file's text, and their lines.
#ifndef GDJ_SPAN_H
#define GDJ_SPAN_H
#include "analysis/base/str.h"

typedef struct {
    uint32_t start, end;
} Span;

static inline bool gdj_span_is_empty(Span span) {
    return span.start == span.end;
}
static inline Str gdj_span_text(Str text, Span span) {
    return gdj_str_slice(text, span.start, span.end);
}

// In rising order.
typedef VEC(uint32_t) Offsets;
bool gdj_has_offset_in(const Offsets *offsets, Span span);

// The offset at which each line starts. A line ends at LF, CRLF or a lone CR.
typedef Offsets LineIndex;

LineIndex gdj_lines_index(Arena *arena, Str text);
// The line, counted from 0, that holds `offset`.
uint32_t gdj_lines_find(const LineIndex *lines, uint32_t offset);
// A line without its ending.
Span gdj_lines_span(const LineIndex *lines, Str text, uint32_t line);

// The last column that was counted in a text. The zero value is its start.
typedef struct {
    uint32_t line_start, offset, column;
} ColumnMark;
// The length of `head`, from a line's start to some place, by `measure`. It counts from `mark` if that is in
// the same line, so that the places of a long line together take one pass.
uint32_t gdj_column(Str text, Span head, size_t (*measure)(Str), ColumnMark *mark);
#endif
