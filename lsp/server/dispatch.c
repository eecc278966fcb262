#include "lsp/server/dispatch.h"

#include "lsp/server/announcements.h"
#include "lsp/server/builder.h"
#include "lsp/server/commands.h"
#include "lsp/server/configuration.h"
#include "lsp/server/progress.h"
#include "lsp/system.h"

typedef struct Letter {
    FrameKind kind;
    Message message;
    bool is_cancelled;
} Letter;

static cJSON *on_shutdown(Session *session, Arena *arena, const cJSON *params) {
    (void)arena, (void)params;
    session->phase = PHASE_SHUT_DOWN;
    gdj_client_close(session);
    return cJSON_CreateNull();
}

typedef struct {
    const char *name;
    RequestHandler *on_request;
    NotificationHandler *on_notification;
} Method;

// `$/cancelRequest` is not here: it takes effect as it arrives.
static const Method methods[] = {
    {"initialize", .on_request = gdj_on_initialize},
    {"shutdown", .on_request = on_shutdown},
    {"textDocument/hover", .on_request = gdj_on_hover},
    {"textDocument/codeAction", .on_request = gdj_on_code_action},
    {"textDocument/codeLens", .on_request = gdj_on_code_lens},
    {"textDocument/inlayHint", .on_request = gdj_on_inlay_hint},
    {"textDocument/completion", .on_request = gdj_on_completion},
    {"textDocument/definition", .on_request = gdj_on_definition},
    {"textDocument/references", .on_request = gdj_on_references},
    {"workspace/symbol", .on_request = gdj_on_symbols},
    {"workspace/executeCommand", .on_request = gdj_on_execute_command},
    {"gdjls/report", .on_request = gdj_on_report},
    {"gdjls/explain", .on_request = gdj_on_explain},
    {"gdjls/status", .on_request = gdj_on_status},
    {"gdjls/trust", .on_notification = gdj_on_trust},
    {"window/workDoneProgress/cancel", .on_notification = gdj_on_progress_cancel},
    {"workspace/didChangeConfiguration", .on_notification = gdj_on_did_change_configuration},
    {"textDocument/didOpen", .on_notification = gdj_on_did_open},
    {"textDocument/didChange", .on_notification = gdj_on_did_change},
    {"textDocument/didSave", .on_notification = gdj_on_did_save},
    {"textDocument/didClose", .on_notification = gdj_on_did_close},
    {"workspace/didChangeWatchedFiles", .on_notification = gdj_on_did_change_watched_files},
    {"workspace/didChangeWorkspaceFolders", .on_notification = gdj_on_did_change_workspace_folders},
};

static Method find_method(Str name) {
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        if (gdj_str_is(name, methods[i].name))
            return methods[i];
    return (Method){0};
}

static Str invalid_parameters(Arena *arena, Str name) {
    return gdj_str_format(arena, "the parameters of %.*s are invalid", STR_ARG(name));
}

static void rest_after_request(const Session *session, uint64_t start) {
    for (const Served *served = session->projects.first; served; served = served->next)
        VEC_EACH (analysis, served->workspace->analyses)
            gdj_program_rest((*analysis)->registration.program);
    if (gdj_was_long_work(start))
        gdj_release_free_memory();
}

static void answer(Session *session, Arena *arena, Str id, Str name, const cJSON *params) {
    gdj_session_settle(session);
    uint64_t start = uv_hrtime();
    RequestHandler *handler = find_method(name).on_request;
    cJSON *result = handler ? handler(session, arena, params) : NULL;
    if (result)
        gdj_send_result(session->transport, id, result);
    else if (handler)
        gdj_send_error(session->transport, id, ERROR_INVALID_PARAMS, invalid_parameters(arena, name));
    else
        gdj_send_error(session->transport, id, ERROR_METHOD_NOT_FOUND,
                       gdj_str_format(arena, "gdjls does not answer %.*s", STR_ARG(name)));
    rest_after_request(session, start);
    if (result && session->phase == PHASE_NEW)
        session->phase = PHASE_INITIALIZING;
}

static void take_request(Session *session, Arena *arena, const Letter *letter, Str name,
                         const cJSON *params) {
    Str id = letter->message.id;
    bool is_initialize = gdj_str_is(name, "initialize");
    if (session->phase == PHASE_NEW && !is_initialize)
        gdj_send_error(session->transport, id, ERROR_NOT_INITIALIZED, STR("initialize must come first"));
    else if (session->phase == PHASE_SHUT_DOWN)
        gdj_send_error(session->transport, id, ERROR_INVALID_REQUEST, STR("the server has been shut down"));
    else if (session->phase != PHASE_NEW && is_initialize)
        gdj_send_error(session->transport, id, ERROR_INVALID_REQUEST, STR("initialize may come only once"));
    else if (letter->is_cancelled && !is_initialize && !gdj_str_is(name, "shutdown"))
        gdj_send_error(session->transport, id, ERROR_CANCELLED, STR("the request was cancelled"));
    else
        answer(session, arena, id, name, params);
}

static void take_notification(Session *session, Arena *arena, Str name, const cJSON *params) {
    if (session->phase == PHASE_NEW || session->phase == PHASE_SHUT_DOWN)
        return;
    // This is normally `initialized`, but a client that leaves that out is served too.
    if (session->phase == PHASE_INITIALIZING) {
        gdj_start_configuration(session);
        session->phase = PHASE_RUNNING;
    }
    NotificationHandler *handler = find_method(name).on_notification;
    if (handler && !handler(session, arena, params))
        gdj_log_message(session->transport, MESSAGE_ERROR, invalid_parameters(arena, name));
}

static bool take_message(Session *session, Arena *arena, const Letter *letter) {
    Message message = letter->message;
    Str name = gdj_json_text_at(message.json, "method");
    const cJSON *params = gdj_json_at(message.json, "params");
    bool is_response = gdj_json_at(message.json, "result") || gdj_json_at(message.json, "error");
    if (!message.json) {
        gdj_send_error(session->transport, message.id, ERROR_PARSE, STR("the message is not valid JSON"));
    } else if (name.data && message.id.length) {
        take_request(session, arena, letter, name, params);
    } else if (name.data && !gdj_json_at(message.json, "id")) {
        if (gdj_str_is(name, "exit"))
            return false;
        take_notification(session, arena, name, params);
    } else if (is_response) {
        gdj_take_response(session, message.json);
    } else {
        gdj_send_error(session->transport, message.id, ERROR_INVALID_REQUEST,
                       STR("a request needs a method, and an id that is a string or a number"));
    }
    return true;
}

static bool take_letter(Session *session, const Letter *letter) {
    Arena *arena = gdj_arena_new();
    bool goes_on = true;
    if (letter->kind == FRAME_BAD_HEADER)
        gdj_send_error(session->transport, STR(""), ERROR_PARSE,
                       STR("the header has no valid Content-Length"));
    else if (letter->kind == FRAME_TOO_LARGE)
        gdj_send_error(session->transport, STR(""), ERROR_INVALID_REQUEST,
                       STR("a message of more than 64 MiB or 2,000,000 values was skipped"));
    else
        goes_on = take_message(session, arena, letter);
    gdj_arena_free(arena);
    return goes_on;
}

static void cancel(const Inbox *inbox, const cJSON *id) {
    char *printed = id ? cJSON_PrintUnformatted(id) : NULL;
    Letter *request = printed ? gdj_map_get(&inbox->requests, gdj_str(printed)) : NULL;
    if (request)
        request->is_cancelled = true;
    cJSON_free(printed);
}

void gdj_inbox_add(Inbox *inbox, Frame frame) {
    if (!inbox->arena)
        inbox->arena = gdj_arena_new();
    Letter *letter = NEW(inbox->arena, Letter);
    letter->kind = gdj_has_too_many_values(frame.body) ? FRAME_TOO_LARGE : frame.kind;
    VEC_PUSH(inbox->arena, inbox->letters, letter);
    if (letter->kind != FRAME_BODY)
        return;
    letter->message = gdj_message_parse(inbox->arena, frame.body);
    letter->message.id = gdj_str_copy(inbox->arena, letter->message.id); // The body is soon gone.
    Str name = gdj_json_text_at(letter->message.json, "method");
    if (name.data && letter->message.id.length)
        gdj_map_put(inbox->arena, &inbox->requests, letter->message.id, letter);
    else if (gdj_str_is(name, "$/cancelRequest"))
        cancel(inbox, gdj_json_at(letter->message.json, "params.id"));
}

bool gdj_dispatch(Session *session, Inbox *inbox) {
    bool goes_on = true;
    VEC_EACH (letter, inbox->letters) {
        goes_on = goes_on && take_letter(session, *letter);
        cJSON_Delete((*letter)->message.json);
    }
    gdj_arena_free(inbox->arena);
    *inbox = (Inbox){0};
    return goes_on;
}

int gdj_exit_status(const Session *session) {
    return session->phase == PHASE_SHUT_DOWN ? 0 : 1;
}
