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
    Mode mode;
    Map unjudged; // The ModuleFiles that are still to be taken in, by path.
} Prospect;

// How JSON says where something is.
typedef struct {
    const Selection *selection;
    // Adds keys beyond `path`, `line` and `column`. May be NULL.
    void (*add_more)(void *context, cJSON *object, Str path, Span span);
    void *context;
} Placer;

typedef struct {
    const Arguments *arguments;
    const Selection *selection;
    const SelectedModule *module;
    Declarations classes; // In the order of their files and places.
    Mode first_mode, last_mode;
    ModuleFiles judged; // Those whose errors decide the prospect.
    Placer placer;
    bool is_outline; // JSON lists no registered member, and nothing that is merely left out.
    // For a reader in this process: an inherited member that has come before is a number, which counts those
    // that were written out, from 0.
    bool numbers_repeats;
} Report;

// Of all of the module, in the mode in use.
Report gdj_report_of(const Arguments *arguments, const Selection *selection, const SelectedModule *module);
Prospect gdj_start_prospect(const Report *report, Mode mode);
// Call when done with a class. It judges the file while its members are at hand, which may then be freed.
void gdj_pass_class(const Report *report, Prospect *prospect, Declaration class);
// Judges the files that are left.
void gdj_finish_prospect(const Report *report, Prospect *prospect);
void gdj_add_place_json(const Placer *placer, cJSON *object, Declaration declaration);
cJSON *gdj_placed_finding_json(const Placer *placer, const PlacedFinding *placed);
static inline Arena *gdj_scratch_of(Declaration declaration) {
    return declaration.analysis->registration.program->scratch;
}
uint32_t gdj_line_of(Declaration declaration);
// "path:line".
Str gdj_place_text(const Selection *selection, Declaration declaration);
// Appends the reportable classes of one file.
void gdj_add_file_classes(Arena *arena, Declarations *classes, Analysis *analysis, const ModuleFile *file);
// The reportable classes of the module's selected files.
Declarations gdj_selected_classes(Arena *arena, const SelectedModule *module);

// Returns the object that it appends.
cJSON *gdj_add_module_json(const Report *report, cJSON *modules);
void gdj_print_module_json(const Report *report, JsonStream *stream);
void gdj_print_module_heading(const Report *report, Printer *out);
void gdj_print_report(const Report *report, Printer *out);
void gdj_print_mode_matrix(const Report *report, Printer *out);

typedef struct {
    uint32_t selected[KIND_FUNCTION + 1];
    uint32_t missing, unknown;
} Counts;
// Adds the class and its members.
void gdj_count_class(Counts *counts, Declaration class, Mode mode);
// Finishes it, and prints the closing lines for its mode.
void gdj_print_prospect(const Report *report, Prospect *prospect, const Counts *counts, Printer *out);
#endif
