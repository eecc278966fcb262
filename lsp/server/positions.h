// Converts between byte offsets and the protocol's lines and characters.
#ifndef GDJ_POSITIONS_H
#define GDJ_POSITIONS_H
#include "analysis/base/span.h"

#include <cjson/cJSON.h>

typedef enum { ENCODING_UTF16, ENCODING_UTF8 } Encoding;

// A text as the client has it.
typedef struct {
    Str text;
    LineIndex lines;
    Encoding encoding;
    ColumnMark *mark;
} ClientText;

typedef struct {
    uint32_t offset;
    bool splits_pair; // The position is between the two UTF-16 units of the character at `offset`.
} Place;

ClientText gdj_client_text(Arena *arena, Str text, Encoding encoding);
// A position past the end of its line, or of the text, means that end. False if it is no position.
bool gdj_read_position(const ClientText *text, const cJSON *position, Place *place);
// The same as one of the engine's offsets.
bool gdj_read_offset(const ClientText *text, const cJSON *position, uint32_t *offset);
bool gdj_read_range(const ClientText *text, const cJSON *range, Span *span);
// The engine never sees a byte order mark, so its offsets are short by this much.
uint32_t gdj_mark_length(Str text);

// These take the engine's offsets. The JSON is raw: it can only be printed.
uint32_t gdj_line_at(const ClientText *text, uint32_t offset);
cJSON *gdj_range_json(const ClientText *text, Span span);
cJSON *gdj_position_json(const ClientText *text, uint32_t offset);
#endif
