// What the dispatcher calls. `arena` lasts for one message, and `params` may be anything, or NULL.
#ifndef GDJ_HANDLERS_H
#define GDJ_HANDLERS_H
#include "lsp/server/session.h"

// Returns the result, or NULL if the parameters are invalid. The session has settled.
typedef cJSON *RequestHandler(Session *session, Arena *arena, const cJSON *params);
// Returns false if the parameters are invalid.
typedef bool NotificationHandler(Session *session, Arena *arena, const cJSON *params);

RequestHandler gdj_on_initialize, gdj_on_hover, gdj_on_code_action;
NotificationHandler gdj_on_did_open, gdj_on_did_change, gdj_on_did_save, gdj_on_did_close;
NotificationHandler gdj_on_did_change_watched_files, gdj_on_did_change_workspace_folders;
#endif
