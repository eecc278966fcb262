// The pretend editor's part in builds.
#ifndef GDJ_BUILDING_EDITOR_H
#define GDJ_BUILDING_EDITOR_H
#include "tests/protocol/editor.h"

#define ON_SAVE(value) "'trusted':true,'gdjls':{'onSave':'" value "'}"

// Both are the insides of JSON objects, and `options` is not empty.
static inline void start_building(const char *root, const char *capabilities, const char *options) {
    launch(NULL);
    Str format = gdj_str_format(
        sandbox->arena,
        "{'rootUri':%%s,'capabilities':{%s},'initializationOptions':{'statusNotifications':true,%s}}",
        capabilities, options);
    initialize(json(format.data, uri(root)));
    news();
}

static inline void execute(const char *command) {
    cr_assert(cJSON_IsNull(
        gdj_json_at(gdj_client_request(client, "workspace/executeCommand", json("{'command':'%s'}", command)),
                    "result")));
}

// For a file that is not open.
static inline void save(const char *path, const char *text) {
    replace_file(path, text);
    notify_of("textDocument/didSave", path);
}

static inline bool says(const cJSON *message, const char *method, const char *piece) {
    if (!gdj_str_is(gdj_json_text_at(message, "method"), method))
        return false;
    char *text = cJSON_PrintUnformatted(gdj_json_at(message, "params"));
    bool has_piece = strstr(text, piece) != NULL;
    cJSON_free(text);
    return has_piece;
}

// The parameters of the first such message that has not been taken, which may be yet to come.
static inline const cJSON *take_message(const char *method, const char *piece) {
    cJSON *message = client->received->child;
    while (message && !says(message, method, piece))
        message = message->next;
    while (!message || !says(message, method, piece)) {
        message = (cJSON *)gdj_client_receive(client);
        cr_assert_not_null(message, "no %s with `%s` came, after:\n%s", method, piece,
                           cJSON_Print(client->received));
    }
    cJSON_DeleteItemFromObjectCaseSensitive(message, "method");
    return gdj_json_at(message, "params");
}

// Waits for the next status that is not `running`, whose text must start with `text`.
static inline const cJSON *expect_end(const char *state, const char *text) {
    const cJSON *status;
    do
        status = take_message("gdjls/buildStatus", "");
    while (gdj_str_is(gdj_json_text_at(status, "state"), "running"));
    cr_assert(gdj_str_is(gdj_json_text_at(status, "state"), state) &&
                  gdj_str_starts_with(gdj_json_text_at(status, "text"), gdj_str(text)),
              "expected %s `%s`, after:\n%s", state, text, cJSON_Print(client->received));
    return status;
}

// The ranges of the file's `compile-error`s as last published, each followed by a space.
static inline const char *compile_errors(const char *path) {
    const cJSON *message, *diagnostic, *diagnostics = NULL;
    cJSON_ArrayForEach(message, client->received) {
        if (gdj_str_ends_with(gdj_json_text_at(message, "params.uri"), gdj_str(path)))
            diagnostics = gdj_json_at(message, "params.diagnostics");
    }
    StrBuilder ranges = {.arena = sandbox->arena};
    cJSON_ArrayForEach(diagnostic, diagnostics) {
        if (gdj_str_is(gdj_json_text_at(diagnostic, "code"), "compile-error"))
            gdj_append_format(&ranges, "%s ", range_text(diagnostic));
    }
    return gdj_built(&ranges).data;
}
#endif
