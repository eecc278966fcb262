// The JSON of `gdjls status`, which the server gives too.
#ifndef GDJ_STATUS_JSON_H
#define GDJ_STATUS_JSON_H
#include "analysis/freshness/freshness.h"
#include "lsp/json.h"

// Appends an object to the array `modules`, and returns it. Paths are relative to the folder `base`.
cJSON *gdj_add_status_json(cJSON *modules, Arena *arena, Str base, const Module *module,
                           const ModuleStatus *status);
void gdj_add_changes_json(cJSON *array, Arena *arena, Str base, const Changes *changes);
#endif
