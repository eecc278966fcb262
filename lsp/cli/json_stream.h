// Prints JSON, whole or piece by piece, so that a large document need not be held.
#ifndef GDJ_JSON_STREAM_H
#define GDJ_JSON_STREAM_H
#include "lsp/cli/printer.h"
#include "lsp/json.h"

// Start with `{.out = out}`. The line is ended with the outermost value.
typedef struct {
    Printer *out;
    int depth;
    bool has_item; // The innermost open object or array does.
} JsonStream;

// A `key` needs no escapes, and is NULL outside an object. A `bracket` is one of `{}[]`.
void gdj_json_stream_open(JsonStream *stream, const char *key, char bracket);
void gdj_json_stream_close(JsonStream *stream, char bracket);
// `text` is from cJSON_Print, and is freed.
void gdj_json_stream_text(JsonStream *stream, const char *key, char *text);
// Prints and frees `document`.
void gdj_print_json(Printer *out, cJSON *document);
#endif
