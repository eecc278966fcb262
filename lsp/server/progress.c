#include "lsp/server/progress.h"

#include "lsp/server/client.h"

#include <stdlib.h>

// Nothing may be sent under a token until the client has accepted it.
typedef enum { TOKEN_OFFERED, TOKEN_ACCEPTED, TOKEN_REFUSED } TokenState;

struct Progress {
    Progress *next;
    Session *session;
    int token;
    TokenState state;
    cJSON *beginning, *ending; // Held back while the token is only offered.
    void (*on_cancel)(void *context);
    void *context;
};

static cJSON *token_json(const Progress *progress) {
    cJSON *params = cJSON_CreateObject();
    cJSON_AddNumberToObject(params, "token", progress->token);
    return params;
}

static cJSON *value_json(const char *kind, const char *key, Str text) {
    cJSON *value = cJSON_CreateObject();
    cJSON_AddStringToObject(value, "kind", kind);
    if (text.length)
        cJSON_AddItemToObject(value, key, gdj_notice_json(text));
    return value;
}

static void send_value(const Progress *progress, cJSON *value) {
    if (progress->state != TOKEN_ACCEPTED || progress->session->client->is_closed) {
        cJSON_Delete(value);
        return;
    }
    cJSON *params = token_json(progress);
    cJSON_AddItemToObject(params, "value", value);
    gdj_send_notification(progress->session->transport, "$/progress", params);
}

static void finish(Progress *progress) {
    send_value(progress, progress->ending);
    Progress **link = &progress->session->client->progresses;
    while (*link != progress)
        link = &(*link)->next;
    *link = progress->next;
    free(progress);
}

static void on_token_answer(Session *session, void *context, const cJSON *result) {
    (void)session;
    Progress *progress = context;
    progress->state = result ? TOKEN_ACCEPTED : TOKEN_REFUSED;
    send_value(progress, progress->beginning);
    if (progress->ending)
        finish(progress);
}

Progress *gdj_progress_begin(Session *session, Str title, void (*on_cancel)(void *context), void *context) {
    Client *client = session->client;
    if (!client->supports.progress || client->is_closed)
        return NULL;
    Progress *progress = gdj_malloc(sizeof(Progress));
    *progress = (Progress){.next = client->progresses,
                           .session = session,
                           .token = ++client->last_number,
                           .beginning = value_json("begin", "title", title),
                           .on_cancel = on_cancel,
                           .context = context};
    client->progresses = progress;
    cJSON_AddBoolToObject(progress->beginning, "cancellable", on_cancel != NULL);
    gdj_ask_client(session, "window/workDoneProgress/create", token_json(progress), on_token_answer,
                   progress);
    return progress;
}

void gdj_progress_report(Progress *progress, Str message) {
    if (!progress)
        return;
    if (progress->state != TOKEN_OFFERED) {
        send_value(progress, value_json("report", "message", message));
        return;
    }
    cJSON_DeleteItemFromObjectCaseSensitive(progress->beginning, "message");
    if (message.length)
        cJSON_AddItemToObject(progress->beginning, "message", gdj_notice_json(message));
}

void gdj_progress_end(Progress *progress, Str message) {
    if (!progress)
        return;
    progress->on_cancel = NULL;
    progress->ending = value_json("end", "message", message);
    if (progress->state != TOKEN_OFFERED)
        finish(progress);
}

bool gdj_on_progress_cancel(Session *session, Arena *arena, const cJSON *params) {
    (void)arena;
    const cJSON *token = gdj_json_at(params, "token");
    Progress *progress = session->client->progresses;
    while (progress && !(cJSON_IsNumber(token) && token->valuedouble == progress->token))
        progress = progress->next;
    if (progress && progress->on_cancel) {
        void (*on_cancel)(void *) = progress->on_cancel;
        progress->on_cancel = NULL;
        on_cancel(progress->context);
    }
    return token != NULL;
}
