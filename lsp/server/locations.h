// Places and edits as the protocol writes them.
#ifndef GDJ_LOCATIONS_H
#define GDJ_LOCATIONS_H
#include "lsp/server/session.h"

// Adds `uri` and `range`.
void gdj_add_location(cJSON *object, const ClientFile *file, Span span);
cJSON *gdj_edit_json(const ClientText *text, Edit edit);
cJSON *gdj_edits_json(const ClientText *text, const Edits *edits);
cJSON *gdj_workspace_edit_json(const Session *session, const Served *served, Arena *arena, const Fix *fix);
#endif
