// Findings as the commands print them.
#ifndef GDJ_FINDINGS_H
#define GDJ_FINDINGS_H
#include "analysis/fixes/fixes.h"
#include "lsp/cli/printer.h"
#include "lsp/cli/selection.h"
#include "lsp/json.h"

typedef struct {
    Str path; // As shown.
    Position start, end;
    Finding finding;
    Fixes fixes; // Only `check` fills these in.
} PlacedFinding;
typedef VEC(PlacedFinding) PlacedFindings;

PlacedFinding gdj_place_finding(const Selection *selection, SourceFile *file, Finding finding);
// Appends those about the workspace's build files.
void gdj_place_setting_findings(const Selection *selection, const Workspace *workspace,
                                PlacedFindings *placed);
// `error[rule]: message`, without a line end.
void gdj_print_finding(Printer *out, const Finding *finding);
// The same after its place, as a whole line.
void gdj_print_placed_finding(Printer *out, const PlacedFinding *placed);
// Returns the object that it appends.
cJSON *gdj_add_finding_json(cJSON *array, const PlacedFinding *placed);
void gdj_add_fixes_json(const Selection *selection, cJSON *finding, const Fixes *fixes);
// Prints and frees `document`.
void gdj_print_json(Printer *out, cJSON *document);
#endif
