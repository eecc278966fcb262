// A quick look at the bytes of some code for the places that are worth parsing. Comments and strings can give
// false hits, which parsing then passes over.
#ifndef GDJ_LANDMARKS_H
#define GDJ_LANDMARKS_H
#include "analysis/base/span.h"

typedef struct {
    bool (*is_call)(Str name);
    bool (*is_member_call)(Str name);
    bool (*is_written_member)(Str name);
} LandmarkFilter;

// In order, an offset inside each wanted call, each write to a wanted member, and each write to an element.
Offsets gdj_find_landmarks(Arena *arena, Str text, Span code, const LandmarkFilter *filter);
#endif
