#include "lsp/server/message.h"

#include "analysis/base/utf8.h"

#include <ctype.h>
#include <stdlib.h>

enum { ESCAPE_LENGTH = 6, SUBSTITUTE = 0x1A, HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00 };

// The UTF-16 unit of the `\uXXXX` that the C string starts with, or -1.
static long escaped_unit(const char *text) {
    char digits[5] = {0};
    if (text[0] != '\\' || text[1] != 'u')
        return -1;
    for (int i = 0; i < 4; i++) {
        digits[i] = text[2 + i];
        if (!isxdigit((unsigned char)digits[i]))
            return -1;
    }
    return strtol(digits, NULL, 16);
}

static bool is_surrogate(long unit, long half) {
    return (unit & ~0x3FFL) == half;
}

// Returns how many bytes to pass over.
static size_t mend_escape(char *escape) {
    long unit = escaped_unit(escape);
    if (is_surrogate(unit, HIGH_SURROGATE) &&
        is_surrogate(escaped_unit(escape + ESCAPE_LENGTH), LOW_SURROGATE))
        return ESCAPE_LENGTH + ESCAPE_LENGTH;
    if (unit == 0 || is_surrogate(unit, HIGH_SURROGATE) || is_surrogate(unit, LOW_SURROGATE))
        memcpy(escape, unit ? "\\uFFFD" : "\\u001A", ESCAPE_LENGTH);
    return 2;
}

// cJSON cuts a string at a NUL, and rejects a message with a lone surrogate. Offsets stay as they are.
static Str mended(Arena *arena, Str body) {
    char *text = (char *)gdj_str_copy(arena, body).data;
    for (size_t at = 0; at < body.length; at += text[at] == '\\' ? mend_escape(text + at) : 1)
        if (text[at] == '\0')
            text[at] = SUBSTITUTE;
    return (Str){text, body.length};
}

static bool take_character(Str *rest, char character) {
    *rest = gdj_str_trim(*rest);
    bool is_next = rest->length && rest->data[0] == character;
    *rest = gdj_str_trim(gdj_str_from(*rest, is_next));
    return is_next;
}

static cJSON *take_value(Str *rest) {
    const char *end = NULL;
    cJSON *value = cJSON_ParseWithLengthOpts(rest->data, rest->length, &end, false);
    if (value)
        *rest = gdj_str_from(*rest, (size_t)(end - rest->data));
    return value;
}

// cJSON passes over control characters, a byte order mark and stray bytes, which must not be echoed.
static bool is_plain_value(Str written) {
    for (Str rest = written; rest.length;) {
        size_t before = rest.length;
        uint32_t code_point = gdj_utf8_next(&rest);
        if (code_point < ' ' || gdj_is_stray_byte(code_point, before - rest.length))
            return false;
    }
    return !(written.data[0] & 0x80);
}

// The members are parsed one by one to learn where the id is written.
static bool take_member(Str *rest, cJSON *object, Str *id) {
    cJSON *key = take_value(rest);
    bool has_key = cJSON_IsString(key) && take_character(rest, ':');
    Str before = *rest;
    cJSON *value = has_key ? take_value(rest) : NULL;
    if (value)
        cJSON_AddItemToObject(object, key->valuestring, value);
    Str written = gdj_str_slice(before, 0, before.length - rest->length);
    if (value && strcmp(key->valuestring, "id") == 0 && (cJSON_IsString(value) || cJSON_IsNumber(value)) &&
        is_plain_value(written))
        *id = written;
    cJSON_Delete(key);
    return value != NULL;
}

static bool take_members(Str *rest, cJSON *object, Str *id) {
    if (take_character(rest, '}'))
        return true;
    do {
        if (!take_member(rest, object, id))
            return false;
    } while (take_character(rest, ','));
    return take_character(rest, '}');
}

// Each but the last is followed by a comma or a closing bracket.
bool gdj_has_too_many_values(Str body) {
    size_t count = 0;
    bool is_in_string = false;
    for (size_t at = 0; body.length > MOST_MESSAGE_VALUES && at < body.length; at++) {
        char character = body.data[at];
        at += is_in_string && character == '\\';
        is_in_string ^= character == '"';
        count += !is_in_string && (character == ',' || character == ']' || character == '}');
    }
    return count > MOST_MESSAGE_VALUES;
}

Message gdj_message_parse(Arena *arena, Str body) {
    Str text = mended(arena, body), rest = text, id = {0};
    bool is_object = take_character(&rest, '{');
    cJSON *json = is_object ? cJSON_CreateObject() : take_value(&rest);
    if ((is_object && !take_members(&rest, json, &id)) || rest.length) {
        cJSON_Delete(json);
        json = NULL;
    }
    return (Message){json, id.length ? (Str){body.data + (id.data - text.data), id.length} : id};
}

static const cJSON *member(const cJSON *object, Str key) {
    for (const cJSON *item = cJSON_IsObject(object) ? object->child : NULL; item; item = item->next)
        if (gdj_str_is(key, item->string))
            return item;
    return NULL;
}

const cJSON *gdj_json_at(const cJSON *object, const char *keys) {
    for (Str rest = gdj_str(keys); rest.length;)
        object = member(object, gdj_str_cut(&rest, '.'));
    return object;
}

Str gdj_json_text_at(const cJSON *object, const char *keys) {
    const char *text = cJSON_GetStringValue(gdj_json_at(object, keys));
    return text ? gdj_str(text) : (Str){0};
}

bool gdj_json_lists(const cJSON *array, const char *wanted) {
    const cJSON *item;
    cJSON_ArrayForEach(item, array) {
        if (cJSON_IsString(item) && strcmp(item->valuestring, wanted) == 0)
            return true;
    }
    return false;
}

static cJSON *new_message(const char *label, cJSON *tag) {
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "jsonrpc", "2.0");
    cJSON_AddItemToObject(message, label, tag);
    return message;
}

static void send_json(Transport *transport, cJSON *message, const char *key, cJSON *content) {
    if (content)
        cJSON_AddItemToObject(message, key, content);
    char *body = cJSON_PrintUnformatted(message);
    gdj_transport_send(transport, gdj_str(body));
    cJSON_free(body);
    cJSON_Delete(message);
}

static void send_reply(Transport *transport, Str id, const char *key, cJSON *content) {
    Arena *arena = gdj_arena_new();
    send_json(transport,
              new_message("id", cJSON_CreateRaw(id.length ? gdj_str_copy(arena, id).data : "null")), key,
              content);
    gdj_arena_free(arena);
}

static cJSON *numbered_text(const char *key, int number, Str text) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddNumberToObject(object, key, number);
    gdj_json_add_string(object, "message", text);
    return object;
}

void gdj_send_result(Transport *transport, Str id, cJSON *result) {
    send_reply(transport, id, "result", result);
}

void gdj_send_error(Transport *transport, Str id, ErrorCode code, Str text) {
    send_reply(transport, id, "error", numbered_text("code", code, text));
}

void gdj_send_notification(Transport *transport, const char *method, cJSON *params) {
    send_json(transport, new_message("method", cJSON_CreateString(method)), "params", params);
}

void gdj_send_request(Transport *transport, int id, const char *method, cJSON *params) {
    cJSON *message = new_message("id", cJSON_CreateNumber(id));
    cJSON_AddStringToObject(message, "method", method);
    send_json(transport, message, "params", params);
}

cJSON *gdj_notice_json(Str text) {
    StrBuilder shown = {.arena = gdj_arena_new()};
    for (size_t i = 0; i < text.length; i++) {
        if (i && text.data[i] == '(' && text.data[i - 1] == ']')
            gdj_append_char(&shown, ' ');
        gdj_append_char(&shown, text.data[i]);
    }
    cJSON *json = gdj_json_string(gdj_built(&shown));
    gdj_arena_free(shown.arena);
    return json;
}

void gdj_show_message(Transport *transport, MessageType type, Str text) {
    cJSON *params = cJSON_CreateObject();
    cJSON_AddNumberToObject(params, "type", type);
    cJSON_AddItemToObject(params, "message", gdj_notice_json(text));
    gdj_send_notification(transport, "window/showMessage", params);
}

void gdj_log_message(Transport *transport, MessageType type, Str text) {
    gdj_send_notification(transport, "window/logMessage", numbered_text("type", type, text));
}
