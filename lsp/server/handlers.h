// What the dispatcher calls. `arena` lasts for one message, and `params` may be anything, or NULL.
#ifndef GDJ_HANDLERS_H
#define GDJ_HANDLERS_H
#include "lsp/server/session.h"

#define FIX_ALL_KIND "source.fixAll.gdjls"

// Returns the result, or NULL if the parameters are invalid. The session has settled.
typedef cJSON *RequestHandler(Session *session, Arena *arena, const cJSON *params);
// Returns false if the parameters are invalid.
typedef bool NotificationHandler(Session *session, Arena *arena, const cJSON *params);

RequestHandler gdj_on_initialize, gdj_on_hover, gdj_on_code_action, gdj_on_completion, gdj_on_symbols;
RequestHandler gdj_on_definition, gdj_on_references, gdj_on_report, gdj_on_explain, gdj_on_status;
NotificationHandler gdj_on_did_open, gdj_on_did_change, gdj_on_did_save, gdj_on_did_close;
NotificationHandler gdj_on_did_change_watched_files, gdj_on_did_change_workspace_folders;

// For a request about a document that is not open: null, unless it names none.
static inline cJSON *gdj_answer_for_closed(const cJSON *params) {
    return gdj_json_text_at(params, "textDocument.uri").data ? cJSON_CreateNull() : NULL;
}
#endif
