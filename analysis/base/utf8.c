#include "analysis/base/utf8.h"

uint32_t gdj_utf8_next(Str *rest) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)rest->data;
    size_t length = bytes[0] < 0x80 ? 1 : bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    uint32_t code_point = length == 1 ? bytes[0] : bytes[0] & (0xFFU >> (length + 1));
    bool is_valid = length == 1 || (bytes[0] >= 0xC0 && bytes[0] < 0xF8 && length <= rest->length);
    for (size_t i = 1; is_valid && i < length; i++) {
        is_valid = (bytes[i] & 0xC0) == 0x80;
        code_point = code_point << 6 | (bytes[i] & 0x3F);
    }
    is_valid = is_valid && code_point >= smallest[length] && code_point <= 0x10FFFF &&
               (code_point < 0xD800 || code_point > 0xDFFF);
    *rest = gdj_str_from(*rest, is_valid ? length : 1);
    return is_valid ? code_point : REPLACEMENT_CHARACTER;
}

size_t gdj_utf8_count(Str text) {
    size_t count = 0;
    for (; text.length; count++)
        gdj_utf8_next(&text);
    return count;
}

size_t gdj_utf16_length(Str text) {
    size_t units = 0;
    while (text.length)
        units += gdj_utf8_next(&text) > 0xFFFF ? 2 : 1;
    return units;
}

void gdj_append_code_point(StrBuilder *builder, uint32_t code_point) {
    static const unsigned char leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    int trailing = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    gdj_append_char(builder, (char)(leads[trailing] | code_point >> (6 * trailing)));
    while (trailing-- > 0)
        gdj_append_char(builder, (char)(0x80 | (code_point >> (6 * trailing) & 0x3F)));
}

static Str with_first_shifted(Arena *arena, Str text, char from, char to) {
    if (text.length == 0 || text.data[0] < from || text.data[0] > from + ('z' - 'a'))
        return text;
    char first = (char)(text.data[0] - from + to);
    return gdj_str_concat(arena, (Str){&first, 1}, gdj_str_from(text, 1));
}

Str gdj_capitalised(Arena *arena, Str text) {
    return with_first_shifted(arena, text, 'a', 'A');
}

Str gdj_decapitalised(Arena *arena, Str text) {
    return with_first_shifted(arena, text, 'A', 'a');
}
