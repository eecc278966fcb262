// What `gdjls explain` shares with the server.
#ifndef GDJ_EXPLAIN_H
#define GDJ_EXPLAIN_H
#include "lsp/cli/lookup.h"
#include "lsp/cli/report.h"

typedef struct {
    Mode first, last;
} ModeRange;

void gdj_look_up_in_module(Arena *arena, Lookup *lookup, const SelectedModule *module);
// It clears the program's scratch.
void gdj_add_explanation_json(const Placer *placer, cJSON *array, Declaration declaration, ModeRange modes);
#endif
