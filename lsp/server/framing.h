// Cuts a stream of bytes into message bodies.
#ifndef GDJ_FRAMING_H
#define GDJ_FRAMING_H
#include "analysis/base/str.h"

enum { LARGEST_MESSAGE_BYTES = 64 * 1024 * 1024 };

typedef enum { FRAME_INCOMPLETE, FRAME_BODY, FRAME_BAD_HEADER, FRAME_TOO_LARGE } FrameKind;

typedef struct {
    FrameKind kind;
    Str body; // Holds until more input is added.
} Frame;

// The zero value is empty.
typedef struct {
    char *data;
    size_t start, end, capacity;
    uint64_t unwanted_bytes; // What is still to come of a body that is too large.
} Framer;

void gdj_framer_add(Framer *framer, Str input);
// After a bad frame, reading goes on at the next header.
Frame gdj_framer_next(Framer *framer);
void gdj_framer_free(Framer *framer);
#endif
