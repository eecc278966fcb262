// What `gdjls explain` shares with the server.
#ifndef GDJ_EXPLAIN_H
#define GDJ_EXPLAIN_H
#include "lsp/cli/lookup.h"
#include "lsp/cli/report.h"

typedef struct {
    Mode first, last;
} ModeRange;

// Start with `{.placer = placer}`. It keeps the findings of the file that it is in, for the next declaration.
typedef struct {
    const Placer *placer;
    const ModuleFile *checked[MODE_COUNT];
    Findings findings[MODE_COUNT];
} Explainer;

// It clears the program's scratch.
void gdj_add_explanation_json(Explainer *explainer, cJSON *array, Declaration declaration, ModeRange modes);
#endif
