#include "analysis/base/span.h"

LineIndex gdj_lines_index(Arena *arena, Str text) {
    LineIndex lines = {0};
    VEC_PUSH(arena, lines, 0);
    for (uint32_t at = 0; at < text.length; at++) {
        bool is_lone_return = text.data[at] == '\r' && (at + 1 == text.length || text.data[at + 1] != '\n');
        if (text.data[at] == '\n' || is_lone_return)
            VEC_PUSH(arena, lines, at + 1);
    }
    return lines;
}

static uint32_t count_before(const Offsets *offsets, uint32_t offset) {
    uint32_t low = 0;
    for (uint32_t high = offsets->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (offsets->items[middle] < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool gdj_has_offset_in(const Offsets *offsets, Span span) {
    uint32_t first = count_before(offsets, span.start);
    return first < offsets->count && offsets->items[first] < span.end;
}

uint32_t gdj_lines_find(const LineIndex *lines, uint32_t offset) {
    uint32_t before = count_before(lines, offset);
    return before == 0 || (before < lines->count && lines->items[before] == offset) ? before : before - 1;
}

Span gdj_lines_span(const LineIndex *lines, Str text, uint32_t line) {
    Span span = {lines->items[line],
                 line + 1 < lines->count ? lines->items[line + 1] : (uint32_t)text.length};
    while (span.end > span.start && (text.data[span.end - 1] == '\n' || text.data[span.end - 1] == '\r'))
        span.end--;
    return span;
}

uint32_t gdj_column(Str text, Span head, size_t (*measure)(Str), ColumnMark *mark) {
    // A count cannot go on from the middle of a character.
    if (head.end < text.length && (text.data[head.end] & 0xC0) == 0x80)
        return (uint32_t)measure(gdj_span_text(text, head));
    ColumnMark from = mark->line_start == head.start ? *mark : (ColumnMark){head.start, head.start, 0};
    size_t column = from.offset <= head.end
                        ? from.column + measure(gdj_str_slice(text, from.offset, head.end))
                        : from.column - measure(gdj_str_slice(text, head.end, from.offset));
    *mark = (ColumnMark){head.start, head.end, (uint32_t)column};
    return (uint32_t)column;
}
