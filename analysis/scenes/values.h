// Reads the values of a scene. Each function starts at a token, and returns false after a fault.
#ifndef GDJ_VALUES_H
#define GDJ_VALUES_H
#include "analysis/scenes/stream.h"

typedef enum {
    DETAIL_NONE,    // Only checked for its end.
    DETAIL_SUMMARY, // Without items.
    DETAIL_ITEMS,
} Detail;

bool gdj_read_value(Stream *stream, Detail detail, SavedValue *value);
// Fails with `fault`, unless the stream has stopped at something that explains more.
bool gdj_fail_here(Stream *stream, Span span, const char *fault);
// Fails, and returns true, if the marker of a merge conflict comes next.
bool gdj_fails_on_conflict(Stream *stream);
#endif
