#include "lsp/server/framing.h"

#include <stdlib.h>

enum { LARGEST_HEADER_BYTES = 8 * 1024, MOST_LENGTH_DIGITS = 18, LARGEST_IDLE_BYTES = 1024 * 1024 };

static Str unread(const Framer *framer) {
    return gdj_str_slice((Str){framer->data, framer->end}, framer->start, framer->end);
}

void gdj_framer_add(Framer *framer, Str input) {
    if (input.length == 0)
        return;
    if (framer->start) {
        memmove(framer->data, framer->data + framer->start, framer->end - framer->start);
        framer->end -= framer->start;
        framer->start = 0;
    }
    size_t needed = framer->end + input.length;
    if (needed > framer->capacity || framer->capacity > 2 * needed + LARGEST_IDLE_BYTES) {
        framer->capacity = needed + needed / 2;
        framer->data = gdj_realloc(framer->data, framer->capacity);
    }
    memcpy(framer->data + framer->end, input.data, input.length);
    framer->end += input.length;
}

static bool parse_length(Str digits, uint64_t *length) {
    *length = 0;
    for (size_t i = 0; i < digits.length; i++) {
        if (digits.data[i] < '0' || digits.data[i] > '9' || i == MOST_LENGTH_DIGITS)
            return false;
        *length = *length * 10 + (uint64_t)(digits.data[i] - '0');
    }
    return digits.length > 0;
}

// The field need not start a line: after a bad header, the body that it failed to announce comes first.
static bool find_length(Str header, uint64_t *length) {
    Str name = STR("Content-Length:");
    for (size_t end = header.length; end >= name.length; end--) {
        Str rest = gdj_str_from(header, end);
        if (gdj_str_equal_ignoring_case(gdj_str_slice(header, end - name.length, end), name))
            return parse_length(gdj_str_trim(gdj_str_cut(&rest, '\r')), length);
    }
    return false;
}

static void skip_unwanted(Framer *framer) {
    size_t available = unread(framer).length;
    size_t skipped = framer->unwanted_bytes < available ? (size_t)framer->unwanted_bytes : available;
    framer->start += skipped;
    framer->unwanted_bytes -= skipped;
}

Frame gdj_framer_next(Framer *framer) {
    skip_unwanted(framer);
    Str input = unread(framer), blank_line = STR("\r\n\r\n");
    ptrdiff_t header_length = gdj_str_find(input, blank_line);
    if (header_length < 0) {
        if (input.length > LARGEST_HEADER_BYTES)
            framer->start = framer->end - LARGEST_HEADER_BYTES;
        return (Frame){.kind = FRAME_INCOMPLETE};
    }
    size_t body_start = (size_t)header_length + blank_line.length;
    uint64_t length = 0;
    bool has_length = find_length(gdj_str_slice(input, 0, (size_t)header_length), &length);
    if (!has_length || length > LARGEST_MESSAGE_BYTES) {
        framer->start += body_start;
        framer->unwanted_bytes = has_length ? length : 0;
        return (Frame){.kind = has_length ? FRAME_TOO_LARGE : FRAME_BAD_HEADER};
    }
    if (input.length - body_start < length)
        return (Frame){.kind = FRAME_INCOMPLETE};
    framer->start += body_start + length;
    return (Frame){FRAME_BODY, gdj_str_slice(input, body_start, body_start + length)};
}

void gdj_framer_free(Framer *framer) {
    free(framer->data);
}
