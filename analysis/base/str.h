// Borrowed byte strings, and a builder for new ones. Text is UTF-8 but is never assumed to be valid.
#ifndef GDJ_STR_H
#define GDJ_STR_H
#include "analysis/base/vec.h"

#include <stdarg.h>
#include <stdbool.h>
#include <string.h>

typedef struct {
    const char *data;
    size_t length;
} Str;
typedef VEC(Str) StrVec;

#define STR(literal) ((Str){"" literal, sizeof(literal) - 1})
// The two arguments of a "%.*s".
#define STR_ARG(text) (int)(text).length, (text).data ? (text).data : ""
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

static inline Str gdj_str(const char *text) {
    return (Str){text, strlen(text)};
}
static inline bool gdj_str_equal(Str a, Str b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}
static inline bool gdj_str_is(Str a, const char *b) {
    return gdj_str_equal(a, gdj_str(b));
}
static inline Str gdj_str_slice(Str text, size_t start, size_t end) {
    return start == end ? STR("") : (Str){text.data + start, end - start};
}
static inline Str gdj_str_from(Str text, size_t start) {
    return gdj_str_slice(text, start, text.length);
}
static inline bool gdj_str_starts_with(Str text, Str prefix) {
    return text.length >= prefix.length && gdj_str_equal(gdj_str_slice(text, 0, prefix.length), prefix);
}
static inline bool gdj_str_ends_with(Str text, Str suffix) {
    return text.length >= suffix.length &&
           gdj_str_equal(gdj_str_from(text, text.length - suffix.length), suffix);
}

// Takes `prefix` off `rest`, if it starts so.
bool gdj_take_prefix(Str *rest, const char *prefix);
int gdj_str_compare(Str a, Str b);
// The same, for qsort on an array of Str.
int gdj_str_order(const void *a, const void *b);
bool gdj_str_equal_ignoring_case(Str a, Str b);
// The offset of the first `needle`, or -1.
ptrdiff_t gdj_str_find(Str text, Str needle);
static inline bool gdj_str_contains(Str text, Str needle) {
    return gdj_str_find(text, needle) >= 0;
}
// Whether `word` is one of the space-separated `words`.
bool gdj_str_is_one_of(Str word, const char *words);
// Removes and returns what comes before the first `separator`; all of `*rest` if there is none.
Str gdj_str_cut(Str *rest, char separator);
// What follows the last `separator`; all of `text` if there is none.
Str gdj_str_after_last(Str text, char separator);
// What precedes the last `separator`; empty if there is none.
Str gdj_str_before_last(Str text, char separator);
Str gdj_str_trim(Str text);
// Chains: pass 0 or an earlier hash as `seed`.
uint64_t gdj_str_hash(uint64_t seed, Str text);
// Edits that turn one into the other, ignoring ASCII case. Long strings count as far apart.
size_t gdj_str_distance(Str a, Str b);

// These results end in a NUL, so their `data` is also a C string.
Str gdj_str_copy(Arena *arena, Str text);
Str gdj_str_concat(Arena *arena, Str a, Str b);
// As in a URI: a `+` is never a space, and a `%` that starts no escape stands for itself.
Str gdj_percent_decoded(Arena *arena, Str text);
Str gdj_percent_encoded(Arena *arena, Str path);
PRINTF_LIKE(2) Str gdj_str_format(Arena *arena, const char *format, ...);
Str gdj_str_format_list(Arena *arena, const char *format, va_list arguments);

// Start with `{.arena = arena}`.
typedef struct {
    Arena *arena;
    char *data;
    size_t length, capacity;
} StrBuilder;

void gdj_append(StrBuilder *builder, Str text);
void gdj_append_char(StrBuilder *builder, char character);
PRINTF_LIKE(2) void gdj_append_format(StrBuilder *builder, const char *format, ...);
// The text so far, ending in a NUL.
Str gdj_built(const StrBuilder *builder);
#endif
