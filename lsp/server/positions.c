#include "lsp/server/positions.h"

#include "analysis/base/utf8.h"
#include "analysis/project/disk.h"
#include "lsp/server/message.h"

enum { LONGEST_RANGE_BYTES = 128 };

ClientText gdj_client_text(Arena *arena, Str text, Encoding encoding) {
    return (ClientText){text, gdj_lines_index(arena, text), encoding, NEW(arena, ColumnMark)};
}

// Removes the next character, or for UTF-8 the next byte, and returns how many units it counts for.
static uint32_t take_units(Str *rest, Encoding encoding) {
    if (encoding == ENCODING_UTF16)
        return gdj_utf8_next(rest) > 0xFFFF ? 2 : 1;
    *rest = gdj_str_from(*rest, 1);
    return 1;
}

static Place place_in_line(const ClientText *text, Span line, uint32_t character) {
    for (Str rest = gdj_span_text(text->text, line); rest.length;) {
        uint32_t offset = line.end - (uint32_t)rest.length, units = take_units(&rest, text->encoding);
        if (character < units)
            return (Place){offset, character > 0};
        character -= units;
    }
    return (Place){.offset = line.end};
}

bool gdj_read_position(const ClientText *text, const cJSON *position, Place *place) {
    const cJSON *line = gdj_json_at(position, "line"), *character = gdj_json_at(position, "character");
    if (!cJSON_IsNumber(line) || !cJSON_IsNumber(character) || line->valueint < 0 || character->valueint < 0)
        return false;
    *place = (uint32_t)line->valueint < text->lines.count
                 ? place_in_line(text, gdj_lines_span(&text->lines, text->text, (uint32_t)line->valueint),
                                 (uint32_t)character->valueint)
                 : (Place){.offset = (uint32_t)text->text.length};
    return true;
}

uint32_t gdj_mark_length(Str text) {
    Str mark = BYTE_ORDER_MARK;
    return gdj_str_starts_with(text, mark) ? (uint32_t)mark.length : 0;
}

bool gdj_read_offset(const ClientText *text, const cJSON *position, uint32_t *offset) {
    Place place;
    if (!gdj_read_position(text, position, &place))
        return false;
    uint32_t mark_length = gdj_mark_length(text->text);
    *offset = place.offset < mark_length ? 0 : place.offset - mark_length;
    return true;
}

bool gdj_read_range(const ClientText *text, const cJSON *range, Span *span) {
    return gdj_read_offset(text, gdj_json_at(range, "start"), &span->start) &&
           gdj_read_offset(text, gdj_json_at(range, "end"), &span->end);
}

uint32_t gdj_line_at(const ClientText *text, uint32_t offset) {
    return gdj_lines_find(&text->lines, offset + gdj_mark_length(text->text));
}

// Places are written here because cJSON prints each number as a double and reads it back, which would be
// most of the time of a long answer. Each of these returns the end of what it has written.
static char *write_text(char *end, const char *text) {
    size_t length = strlen(text);
    return (char *)memcpy(end, text, length + 1) + length;
}

static char *write_number(char *end, const char *label, uint32_t number) {
    char digits[sizeof "4294967295"], *first = digits + sizeof digits - 1;
    *first = '\0';
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    return write_text(write_text(end, label), first);
}

static char *write_position(char *end, const ClientText *text, uint32_t offset) {
    uint32_t line = gdj_line_at(text, offset);
    offset += gdj_mark_length(text->text);
    // A finding about a setting is placed in the saved text, which may be longer.
    Span head = {text->lines.items[line], offset < text->text.length ? offset : (uint32_t)text->text.length};
    uint32_t character = text->encoding == ENCODING_UTF16
                             ? gdj_column(text->text, head, gdj_utf16_length, text->mark)
                             : head.end - head.start;
    return write_text(write_number(write_number(end, "{\"line\":", line), ",\"character\":", character), "}");
}

cJSON *gdj_position_json(const ClientText *text, uint32_t offset) {
    char written[LONGEST_RANGE_BYTES];
    write_position(written, text, offset);
    return cJSON_CreateRaw(written);
}

cJSON *gdj_range_json(const ClientText *text, Span span) {
    char written[LONGEST_RANGE_BYTES];
    char *end = write_position(write_text(written, "{\"start\":"), text, span.start);
    write_text(write_position(write_text(end, ",\"end\":"), text, span.end), "}");
    return cJSON_CreateRaw(written);
}
