// Tells the client of findings: as diagnostics where they have a file, and as messages where they have none.
#ifndef GDJ_DIAGNOSTICS_H
#define GDJ_DIAGNOSTICS_H
#include "lsp/server/session.h"

cJSON *gdj_diagnostic_json(const ClientText *text, const Finding *finding);
// Sends the file's diagnostics if they differ from those last sent, or if it has just been opened.
void gdj_publish_diagnostics(Session *session, Arena *arena, Str identity);
// Shows, once each, what kept a project from being checked and what concerns a whole module.
void gdj_tell_of_projects(Session *session, Arena *arena);
#endif
