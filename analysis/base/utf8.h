// Code points in UTF-8 text.
#ifndef GDJ_UTF8_H
#define GDJ_UTF8_H
#include "analysis/base/str.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

// Removes and returns the first code point of a non-empty `*rest`. A stray byte is REPLACEMENT_CHARACTER.
uint32_t gdj_utf8_next(Str *rest);
// Tells one from a replacement character that is really there, by the bytes that it took.
static inline bool gdj_is_stray_byte(uint32_t code_point, size_t length) {
    return code_point == REPLACEMENT_CHARACTER && length == 1;
}
size_t gdj_utf8_count(Str text);
size_t gdj_utf16_length(Str text);
void gdj_append_code_point(StrBuilder *builder, uint32_t code_point);
// With the first letter in the other case, if it is ASCII. The result may be `text` itself.
Str gdj_capitalised(Arena *arena, Str text);
Str gdj_decapitalised(Arena *arena, Str text);
#endif
