// The pretend editor, with every capability that the server looks for.
#ifndef GDJ_CAPABLE_EDITOR_H
#define GDJ_CAPABLE_EDITOR_H
#include "tests/protocol/editor.h"

#define ALL_CAPABILITIES                                                                                     \
    "{'textDocument':{'hover':{'contentFormat':['plaintext']},'completion':{},'definition':{},"              \
    "'references':{},'codeLens':{},'inlayHint':{},"                                                          \
    "'publishDiagnostics':{'relatedInformation':true,'codeDescriptionSupport':true},"                        \
    "'codeAction':{'codeActionLiteralSupport':{'codeActionKind':{'valueSet':['quickfix']}}}},"               \
    "'workspace':{'symbol':{},'executeCommand':{},'codeLens':{'refreshSupport':true},"                       \
    "'inlayHint':{'refreshSupport':true}}}"

// Returns the server's capabilities. `options` is JSON, with ' for ".
static inline const cJSON *start_capable(const char *options) {
    launch(NULL);
    return gdj_json_at(
        initialize(json("{'rootUri':%s,'initializationOptions':%s,'capabilities':" ALL_CAPABILITIES "}",
                        uri(""), with_double_quotes(options))),
        "capabilities");
}

// It holds until the news are next taken.
static inline const cJSON *result_of(const char *method, Str params) {
    const cJSON *result = gdj_json_at(gdj_client_request(client, method, params), "result");
    cr_assert_not_null(result, "%s failed", method);
    return result;
}

static inline int error_code_of(const char *method, Str params) {
    return number_at(gdj_client_request(client, method, params), "error.code");
}

static inline Str about(const char *path) {
    return json("{'textDocument':{'uri':%s}}", uri(path));
}

static inline Str at(const char *path, int line, int character) {
    return json("{'textDocument':{'uri':%s},'position':{'line':%d,'character':%d}}", uri(path), line,
                character);
}

static inline const char *text_at(const cJSON *object, const char *keys) {
    Str text = gdj_json_text_at(object, keys);
    cr_assert_not_null(text.data, "%s is not a string", keys);
    return text.data;
}

static inline const cJSON *first_at(const cJSON *object, const char *keys) {
    return cJSON_GetArrayItem(gdj_json_at(object, keys), 0);
}

// The file's name and the range, of anything with `uri` and `range`.
static inline const char *place_text(const cJSON *location) {
    return json("%s %s", gdj_str_after_last(gdj_json_text_at(location, "uri"), '/').data,
                range_text(location))
        .data;
}

// `settings` is the section, with ' for ".
static inline void configure(const char *settings) {
    gdj_client_notify(client, "workspace/didChangeConfiguration",
                      json("{'settings':{'gdjls':%s}}", with_double_quotes(settings)));
}

// The last diagnostics that were sent for a file whose URI ends so, among the messages not yet taken.
static inline const cJSON *diagnostics_of(const char *ending) {
    catch_up();
    const cJSON *message, *last = NULL;
    cJSON_ArrayForEach(message, client->received) {
        if (gdj_str_ends_with(gdj_json_text_at(message, "params.uri"), gdj_str(ending)))
            last = gdj_json_at(message, "params.diagnostics");
    }
    return last;
}
#endif
