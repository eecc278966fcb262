// What the forms of `gdjls report` share.
#ifndef GDJ_REPORT_H
#define GDJ_REPORT_H
#include "analysis/workspace/description.h"
#include "lsp/cli/findings.h"

typedef enum { REGISTERS_YES, REGISTERS_UNKNOWN, REGISTERS_NO } Registers;

// Whether the whole module registers in one mode, and what stands in the way.
typedef struct {
    Registers registers;
    PlacedFindings errors;
} Prospect;

typedef struct {
    const Arguments *arguments;
    const Selection *selection;
    const SelectedModule *module;
    Declarations classes; // In the order of their files and places.
    Mode first_mode, last_mode;
} Report;

Prospect gdj_prospect(const Report *report, Mode mode);
// Adds `path`, `line` and `column`.
void gdj_add_place_json(const Selection *selection, cJSON *object, Declaration declaration);
// "path:line".
Str gdj_place_text(const Selection *selection, Declaration declaration);
// The reportable classes of the module's selected files.
Declarations gdj_selected_classes(Arena *arena, const SelectedModule *module);

void gdj_add_module_json(const Report *report, cJSON *modules);
void gdj_print_module_heading(const Report *report, Printer *out);
void gdj_print_report(const Report *report, Printer *out);
void gdj_print_mode_matrix(const Report *report, Printer *out);
// The closing lines for one mode.
void gdj_print_prospect(const Report *report, Mode mode, Printer *out);
#endif
