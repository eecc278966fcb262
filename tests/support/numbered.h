// Text that is repeated with a running number.
#ifndef GDJ_NUMBERED_H
#define GDJ_NUMBERED_H
#include "analysis/base/str.h"

// In `pattern`, each `#` becomes `number` and each `~` the one after it.
static inline void gdj_append_numbered(StrBuilder *text, const char *pattern, uint32_t number) {
    for (; *pattern; pattern++)
        if (*pattern == '#' || *pattern == '~')
            gdj_append_format(text, "%u", number + (*pattern == '~'));
        else
            gdj_append_char(text, *pattern);
}

static inline Str gdj_numbered(Arena *arena, const char *pattern, uint32_t number) {
    StrBuilder text = {.arena = arena};
    gdj_append_numbered(&text, pattern, number);
    return gdj_built(&text);
}

// `count` items, numbered from 0, between `head` and `tail`.
static inline Str gdj_repeated(Arena *arena, const char *head, const char *item, uint32_t count,
                               const char *tail) {
    StrBuilder text = {.arena = arena};
    gdj_append(&text, gdj_str(head));
    for (uint32_t i = 0; i < count; i++)
        gdj_append_numbered(&text, item, i);
    gdj_append(&text, gdj_str(tail));
    return gdj_built(&text);
}
#endif
