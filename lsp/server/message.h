// JSON-RPC messages, read and written around the limits of cJSON.
#ifndef GDJ_MESSAGE_H
#define GDJ_MESSAGE_H
#include "lsp/json.h"
#include "lsp/server/transport.h"

typedef enum {
    ERROR_PARSE = -32700,
    ERROR_INVALID_REQUEST = -32600,
    ERROR_METHOD_NOT_FOUND = -32601,
    ERROR_INVALID_PARAMS = -32602,
    ERROR_NOT_INITIALIZED = -32002,
    ERROR_CANCELLED = -32800,
} ErrorCode;

typedef enum { MESSAGE_ERROR = 1, MESSAGE_WARNING, MESSAGE_INFO } MessageType;

typedef struct {
    cJSON *json; // NULL if it is malformed. The caller deletes it.
    Str id;      // As written in the body, since a double cannot hold every id. Empty unless valid.
} Message;

// A value of two bytes takes eighty once it is parsed, so the limit on a message's size is not enough.
enum { MOST_MESSAGE_VALUES = 2 * 1000 * 1000 };
bool gdj_has_too_many_values(Str body);
// A NUL or a lone surrogate becomes a character of the same length in every position encoding.
Message gdj_message_parse(Arena *arena, Str body);

// Follows keys joined by dots. NULL if one is absent, or if `object` is NULL.
const cJSON *gdj_json_at(const cJSON *object, const char *keys);
// Its `data` is NULL unless there is a string.
Str gdj_json_text_at(const cJSON *object, const char *keys);
// Whether `array`, which may be anything, holds that string.
bool gdj_json_lists(const cJSON *array, const char *wanted);

// These delete the JSON that they are given. An empty id is sent as null.
void gdj_send_result(Transport *transport, Str id, cJSON *result);
void gdj_send_error(Transport *transport, Str id, ErrorCode code, Str text);
void gdj_send_notification(Transport *transport, const char *method, cJSON *params);
// `params` may be NULL.
void gdj_send_request(Transport *transport, int id, const char *method, cJSON *params);
// Text for a pop-up, where VS Code would make a link of `[text](target)`, and the target may be a command.
cJSON *gdj_notice_json(Str text);
void gdj_show_message(Transport *transport, MessageType type, Str text);
void gdj_log_message(Transport *transport, MessageType type, Str text);
#endif
