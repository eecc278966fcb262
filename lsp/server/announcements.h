// Tells the client when something that it has asked for, and may still show, is out of date.
#ifndef GDJ_ANNOUNCEMENTS_H
#define GDJ_ANNOUNCEMENTS_H
#include "lsp/server/handlers.h"

// These remember what they answer.
RequestHandler gdj_on_code_lens, gdj_on_inlay_hint;

// Call it when the session has settled, with the identities whose findings were worked out again.
void gdj_announce_changes(Session *session, Arena *arena, const PathSet *outdated, bool has_other_projects);
// Asks for new lenses and hints, if those of any open document differ from what it was given.
void gdj_refresh_extras(Session *session, Arena *arena);
#endif
