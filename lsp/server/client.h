// The editor at the other end: what it supports, what it has set, and requests to it.
#ifndef GDJ_CLIENT_H
#define GDJ_CLIENT_H
#include "lsp/server/session.h"

typedef struct {
    bool markdown_hovers, related_information, rule_links;
    bool code_actions, document_changes, commands;
    bool completion, definitions, references, symbols;
    bool lenses, lens_refresh, hints, hint_refresh;
    bool configuration, configuration_registration, progress, message_requests;
} Support;

typedef enum { ON_SAVE_MANUAL, ON_SAVE_CHECK, ON_SAVE_AUTOMATIC, ON_SAVE_CONSERVATIVE } OnSave;

// The section `gdjls`. A file in the project can set these, so none of them may grant trust.
typedef struct {
    bool has_mode; // Otherwise the build's.
    Mode mode;
    OnSave on_save;
    bool shows_lenses, shows_hints;
} ClientSettings;

// `result` is NULL if the client answers with an error, or has not answered when the session shuts down.
typedef void ResponseHandler(Session *session, void *context, const cJSON *result);

typedef struct Client {
    Support supports;
    cJSON *options; // Its `initializationOptions`, or NULL.
    ClientSettings settings;
    uint32_t awaited_settings; // While this is not 0, `settings` may be about to change.

    struct Question *questions;
    struct Progress *progresses;
    int last_number; // Of a request or a progress.
    bool is_closed;
} Client;

// It lives in `arena`.
Client *gdj_client_new(Arena *arena);
// Takes the parameters of `initialize`.
void gdj_client_introduce(Session *session, const cJSON *params);
// Ends every open request, and may be repeated. Call it before freeing what their handlers use.
void gdj_client_close(Session *session);

// Takes `params`, which may be NULL, as may `handler`. It is called exactly once; at once if the client is
// closed.
void gdj_ask_client(Session *session, const char *method, cJSON *params, ResponseHandler *handler,
                    void *context);
void gdj_take_response(Session *session, const cJSON *response);
// Shows a message, unless it has been shown before.
void gdj_tell_once(Session *session, MessageType type, Str text);
#endif
