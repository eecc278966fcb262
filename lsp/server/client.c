#include "lsp/server/client.h"

#include "lsp/server/configuration.h"

#include <stdlib.h>

typedef struct Question {
    struct Question *next;
    int id;
    ResponseHandler *handler;
    void *context;
} Question;

Client *gdj_client_new(Arena *arena) {
    Client *client = NEW(arena, Client);
    client->settings = gdj_default_settings;
    return client;
}

static bool has(const cJSON *capabilities, const char *keys) {
    const cJSON *capability = gdj_json_at(capabilities, keys);
    return cJSON_IsTrue(capability) || cJSON_IsObject(capability);
}

static Support read_support(const cJSON *all) {
    return (Support){
        .markdown_hovers = gdj_json_lists(gdj_json_at(all, "textDocument.hover.contentFormat"), "markdown"),
        .related_information = has(all, "textDocument.publishDiagnostics.relatedInformation"),
        .rule_links = has(all, "textDocument.publishDiagnostics.codeDescriptionSupport"),
        // Without literals an action could only be a command.
        .code_actions = has(all, "textDocument.codeAction.codeActionLiteralSupport"),
        .document_changes = has(all, "workspace.workspaceEdit.documentChanges"),
        .commands = has(all, "workspace.executeCommand"),
        .completion = has(all, "textDocument.completion"),
        .definitions = has(all, "textDocument.definition"),
        .references = has(all, "textDocument.references"),
        .symbols = has(all, "workspace.symbol"),
        .lenses = has(all, "textDocument.codeLens"),
        .lens_refresh = has(all, "workspace.codeLens.refreshSupport"),
        .hints = has(all, "textDocument.inlayHint"),
        .hint_refresh = has(all, "workspace.inlayHint.refreshSupport"),
        .configuration = has(all, "workspace.configuration"),
        .configuration_registration = has(all, "workspace.didChangeConfiguration.dynamicRegistration"),
        .progress = has(all, "window.workDoneProgress"),
        .message_requests = has(all, "window.showMessage"),
    };
}

void gdj_client_introduce(Session *session, const cJSON *params) {
    session->client->supports = read_support(gdj_json_at(params, "capabilities"));
    session->client->options = cJSON_Duplicate(gdj_json_at(params, "initializationOptions"), true);
}

// The handler may ask again.
static void resolve(Session *session, Question **link, const cJSON *result) {
    Question question = **link;
    free(*link);
    *link = question.next;
    question.handler(session, question.context, result);
}

void gdj_client_close(Session *session) {
    Client *client = session->client;
    client->is_closed = true;
    while (client->questions)
        resolve(session, &client->questions, NULL);
    cJSON_Delete(client->options);
    client->options = NULL;
}

void gdj_ask_client(Session *session, const char *method, cJSON *params, ResponseHandler *handler,
                    void *context) {
    Client *client = session->client;
    if (client->is_closed) {
        cJSON_Delete(params);
        if (handler)
            handler(session, context, NULL);
        return;
    }
    gdj_send_request(session->transport, ++client->last_number, method, params);
    if (!handler)
        return;
    Question *question = gdj_malloc(sizeof(Question));
    *question = (Question){client->questions, client->last_number, handler, context};
    client->questions = question;
}

void gdj_take_response(Session *session, const cJSON *response) {
    const cJSON *id = gdj_json_at(response, "id");
    Question **link = &session->client->questions;
    while (*link && !(cJSON_IsNumber(id) && id->valuedouble == (*link)->id))
        link = &(*link)->next;
    if (*link)
        resolve(session, link,
                cJSON_IsObject(gdj_json_at(response, "error")) ? NULL : gdj_json_at(response, "result"));
}

void gdj_tell_once(Session *session, MessageType type, Str text) {
    if (gdj_path_set_add(&session->told, text))
        gdj_show_message(session->transport, type, text);
}
