// The bytes of a scene, through a window of fixed size. What passes is kept, except the inside of long
// values.
#ifndef GDJ_STREAM_H
#define GDJ_STREAM_H
#include "analysis/scenes/scene.h"

typedef struct {
    Arena *arena;
    Scene *scene;
    const char *at, *end; // `*end` is a NUL.
    const char *unkept;   // The window from here on is not in `kept` yet.
    char *window;         // NULL if the whole text is in memory.
    int file;
    bool is_drained, abridges;
    bool has_lost_columns; // Something followed a dropped value on its last line.
    char *kept;
    size_t kept_length, kept_capacity;
    uint32_t dropped_lines, parts;

    // While a value is being skipped:
    bool is_skipping, is_long;
    size_t head_end;
    uint32_t lines;
} Stream;

typedef enum {
    BYTES_BLANK = 1 << 0, // Line breaks too.
    BYTES_WORD = 1 << 1,
    BYTES_NUMBER = 1 << 2,
    BYTES_KEY = 1 << 3,
    BYTES_LINE = 1 << 4,
    BYTES_QUOTED = 1 << 5,
    BYTES_BRACKETED = 1 << 6,
    BYTES_TITLE = 1 << 7,
} ByteClass;
extern const uint8_t gdj_byte_classes[256];

Stream gdj_stream_on_text(Arena *arena, Scene *scene, Str text);
// A file that cannot be opened gives an empty stream and a fault.
Stream gdj_stream_on_file(Arena *arena, Scene *scene, Str path, bool abridges);
// Gives the scene its text, in `arena` if it came from a file.
void gdj_stream_close(Stream *stream, Arena *arena);

// Reads on. False at the end of the file.
bool gdj_stream_refill(Stream *stream);
// Up to `count` bytes, which must be few, without passing them.
Str gdj_stream_ahead(Stream *stream, size_t count);
// What has been passed since `start`, with nothing dropped. It holds until the stream moves.
Str gdj_stream_since(Stream *stream, uint32_t start);
// `text`, from the above, for as long as the stream's arena lasts.
Str gdj_stream_lasting(const Stream *stream, Str text);
// Before a heading or value is read that may be kept. It fails once there are too many.
bool gdj_stream_count_part(Stream *stream);
// Only the first fault counts. Returns false.
bool gdj_stream_fail(Stream *stream, FaultKind kind, Span span, const char *fault);

// Passes blanks and comments, and returns the next byte.
char gdj_stream_next_token(Stream *stream);
// Passes a string, or a bracket and all up to its partner. False if it is not closed.
bool gdj_stream_pass_enclosed(Stream *stream);
// What is passed between these two is dropped if it is long, which the second returns.
void gdj_stream_start_skipping(Stream *stream);
bool gdj_stream_stop_skipping(Stream *stream);

// Leaves only the line breaks of what was passed since `mark`, if a line starts or ends here.
void gdj_stream_drop_since(Stream *stream, size_t mark);

static inline size_t gdj_stream_mark(const Stream *stream) {
    return stream->kept_length + (size_t)(stream->at - stream->unkept);
}

static inline uint32_t gdj_stream_offset(const Stream *stream) {
    return (uint32_t)gdj_stream_mark(stream) + stream->dropped_lines;
}

// NUL at the end.
static inline char gdj_stream_peek(Stream *stream) {
    if (stream->at == stream->end)
        gdj_stream_refill(stream);
    return *stream->at;
}

static inline void gdj_stream_pass(Stream *stream, ByteClass class) {
    do {
        const char *at = stream->at;
        while (gdj_byte_classes[(uint8_t)*at] & class)
            at++;
        stream->at = at;
    } while (stream->at == stream->end && gdj_stream_refill(stream));
}
#endif
