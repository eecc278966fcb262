#include "analysis/base/str.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

static char lower(char character) {
    return character >= 'A' && character <= 'Z' ? (char)(character - 'A' + 'a') : character;
}

bool gdj_take_prefix(Str *rest, const char *prefix) {
    if (!gdj_str_starts_with(*rest, gdj_str(prefix)))
        return false;
    *rest = gdj_str_from(*rest, strlen(prefix));
    return true;
}

int gdj_str_compare(Str a, Str b) {
    size_t shared = a.length < b.length ? a.length : b.length;
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

int gdj_str_order(const void *a, const void *b) {
    return gdj_str_compare(*(const Str *)a, *(const Str *)b);
}

bool gdj_str_equal_ignoring_case(Str a, Str b) {
    if (a.length != b.length)
        return false;
    for (size_t i = 0; i < a.length; i++)
        if (lower(a.data[i]) != lower(b.data[i]))
            return false;
    return true;
}

ptrdiff_t gdj_str_find(Str text, Str needle) {
    if (needle.length == 0)
        return 0;
    for (size_t at = 0; at + needle.length <= text.length; at++) {
        const char *first = memchr(text.data + at, needle.data[0], text.length - needle.length - at + 1);
        if (!first)
            break;
        at = (size_t)(first - text.data);
        if (memcmp(first, needle.data, needle.length) == 0)
            return (ptrdiff_t)at;
    }
    return -1;
}

bool gdj_str_is_one_of(Str word, const char *words) {
    if (word.length == 0 || word.data[0] == '\0')
        return word.length == 0 && words[0] == '\0';
    for (const char *at = words; (at = strchr(at, word.data[0])); at++) {
        if (at > words && at[-1] != ' ')
            continue;
        size_t length = 0;
        while (length < word.length && at[length] == word.data[length] && at[length] != ' ' && at[length])
            length++;
        if (length == word.length && (at[length] == ' ' || at[length] == '\0'))
            return true;
    }
    return false;
}

Str gdj_str_cut(Str *rest, char separator) {
    const char *found = rest->length ? memchr(rest->data, separator, rest->length) : NULL;
    size_t length = found ? (size_t)(found - rest->data) : rest->length;
    Str head = gdj_str_slice(*rest, 0, length);
    *rest = gdj_str_from(*rest, found ? length + 1 : length);
    return head;
}

Str gdj_str_after_last(Str text, char separator) {
    size_t start = text.length;
    while (start > 0 && text.data[start - 1] != separator)
        start--;
    return gdj_str_from(text, start);
}

Str gdj_str_before_last(Str text, char separator) {
    size_t tail = gdj_str_after_last(text, separator).length;
    return gdj_str_slice(text, 0, tail == text.length ? 0 : text.length - tail - 1);
}

static bool is_space(char character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

Str gdj_str_trim(Str text) {
    size_t start = 0, end = text.length;
    while (start < end && is_space(text.data[start]))
        start++;
    while (end > start && is_space(text.data[end - 1]))
        end--;
    return gdj_str_slice(text, start, end);
}

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 32);
}

// The last eight bytes, or all that there are. Overlapping reads spare a loop.
static uint64_t last_word(Str text) {
    const unsigned char *bytes = (const unsigned char *)text.data;
    uint32_t halves[2];
    if (text.length < sizeof halves[0])
        return text.length
                   ? (uint64_t)bytes[0] << 16 | (uint64_t)bytes[text.length / 2] << 8 | bytes[text.length - 1]
                   : 0;
    memcpy(&halves[0], bytes + (text.length < sizeof halves ? 0 : text.length - sizeof halves),
           sizeof halves[0]);
    memcpy(&halves[1], bytes + text.length - sizeof halves[1], sizeof halves[1]);
    return (uint64_t)halves[0] << 32 | halves[1];
}

uint64_t gdj_str_hash(uint64_t seed, Str text) {
    uint64_t hash = mix(mix(seed, 1), text.length), word;
    for (size_t at = 0; at + sizeof word < text.length; at += sizeof word) {
        memcpy(&word, text.data + at, sizeof word);
        hash = mix(hash, word);
    }
    return mix(mix(hash, last_word(text)), 0);
}

size_t gdj_str_distance(Str a, Str b) {
    enum { LONGEST = 127 };
    if (a.length > LONGEST || b.length > LONGEST)
        return a.length + b.length;
    size_t row[LONGEST + 1];
    for (size_t j = 0; j <= b.length; j++)
        row[j] = j;
    for (size_t i = 0; i < a.length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b.length; j++) {
            size_t replaced = diagonal + (lower(a.data[i]) != lower(b.data[j]));
            size_t moved = (row[j] < row[j + 1] ? row[j] : row[j + 1]) + 1;
            diagonal = row[j + 1];
            row[j + 1] = replaced < moved ? replaced : moved;
        }
    }
    return row[b.length];
}

Str gdj_str_copy(Arena *arena, Str text) {
    return gdj_str_concat(arena, text, STR(""));
}

Str gdj_str_concat(Arena *arena, Str a, Str b) {
    char *data = gdj_arena_alloc(arena, a.length + b.length + 1);
    if (a.length)
        memcpy(data, a.data, a.length);
    if (b.length)
        memcpy(data + a.length, b.data, b.length);
    return (Str){data, a.length + b.length};
}

static void reserve(StrBuilder *builder, size_t extra) {
    if (builder->length + extra < builder->capacity)
        return;
    builder->capacity = builder->length * 2 + extra + 24;
    char *grown = gdj_arena_alloc(builder->arena, builder->capacity);
    builder->data = builder->length ? memcpy(grown, builder->data, builder->length) : grown;
}

void gdj_append(StrBuilder *builder, Str text) {
    if (text.length == 0)
        return;
    reserve(builder, text.length);
    memcpy(builder->data + builder->length, text.data, text.length);
    builder->length += text.length;
    builder->data[builder->length] = '\0';
}

void gdj_append_char(StrBuilder *builder, char character) {
    gdj_append(builder, (Str){&character, 1});
}

static void append_format_list(StrBuilder *builder, const char *format, va_list arguments) {
    char buffer[512];
    va_list again;
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(buffer, sizeof buffer, format, arguments);
    if (length < sizeof buffer) {
        gdj_append(builder, (Str){buffer, length});
    } else {
        reserve(builder, length);
        vsnprintf(builder->data + builder->length, length + 1, format, again);
        builder->length += length;
    }
    va_end(again);
}

void gdj_append_format(StrBuilder *builder, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_format_list(builder, format, arguments);
    va_end(arguments);
}

Str gdj_str_format_list(Arena *arena, const char *format, va_list arguments) {
    StrBuilder builder = {.arena = arena};
    append_format_list(&builder, format, arguments);
    return gdj_built(&builder);
}

Str gdj_str_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Str text = gdj_str_format_list(arena, format, arguments);
    va_end(arguments);
    return text;
}

Str gdj_built(const StrBuilder *builder) {
    return builder->length ? (Str){builder->data, builder->length} : STR("");
}

Str gdj_percent_decoded(Arena *arena, Str text) {
    StrBuilder result = {.arena = arena};
    for (size_t at = 0; at < text.length; at++) {
        char character = text.data[at];
        if (character == '%' && at + 2 < text.length && isxdigit((unsigned char)text.data[at + 1]) &&
            isxdigit((unsigned char)text.data[at + 2])) {
            character = (char)strtol((char[]){text.data[at + 1], text.data[at + 2], '\0'}, NULL, 16);
            at += 2;
        }
        gdj_append_char(&result, character);
    }
    return gdj_built(&result);
}

Str gdj_percent_encoded(Arena *arena, Str path) {
    StrBuilder result = {.arena = arena};
    for (size_t at = 0; at < path.length; at++) {
        unsigned char byte = (unsigned char)path.data[at];
        if (isalnum(byte) || (byte && strchr("/-._~", byte)))
            gdj_append_char(&result, (char)byte);
        else
            gdj_append_format(&result, "%%%02X", byte);
    }
    return gdj_built(&result);
}
