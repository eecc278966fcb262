// Leads from scenes to the declarations that they use, and back.
#ifndef GDJ_SERVER_NAVIGATION_H
#define GDJ_SERVER_NAVIGATION_H
#include "analysis/workspace/description.h"
#include "lsp/server/handlers.h"

// Both answer null wherever a general language server has the answer.
RequestHandler gdj_on_definition, gdj_on_references;
// The `Location` of each place where a scene uses the declaration.
cJSON *gdj_scene_locations(const Session *session, const Served *served, Arena *arena,
                           Declaration declaration);
#endif
