// Turns a compiler's line and column into a span of the text.
#ifndef GDJ_RANGES_H
#define GDJ_RANGES_H
#include "analysis/base/map.h"
#include "analysis/compiler/log.h"

// Start with the first three.
typedef struct {
    Arena *arena;
    Str text;
    Language language;
    LineIndex lines;
    Map lines_by_outline;
} RangeFinder;

// For a point, the token or expression there, or an empty span where something is missing. For a line, its
// code. False if the text cannot be the one that the compiler read.
bool gdj_find_range(RangeFinder *finder, const LogMessage *message, Span *span);
#endif
