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
    // Only `check` fills these in.
    Fixes fixes;
    Workspace *workspace;
} PlacedFinding;
typedef VEC(PlacedFinding) PlacedFindings;

PlacedFinding gdj_place_finding(const Selection *selection, SourceFile *file, Finding finding);
// For any file of the workspace. A module's folder has the first line and column.
PlacedFindings gdj_place_findings(const Selection *selection, Workspace *workspace, Str path,
                                  const Findings *findings);
// Appends those about the workspace's build files.
void gdj_place_setting_findings(const Selection *selection, const Workspace *workspace,
                                PlacedFindings *placed);
// `error[rule]: message`, without a line end.
void gdj_print_finding(Printer *out, const Finding *finding);
// The same after its place, as a whole line.
void gdj_print_placed_finding(Printer *out, const PlacedFinding *placed);
// A line for each related place.
void gdj_print_related(const Selection *selection, Workspace *workspace, Printer *out,
                       const RelatedPlaces *places);
// Returns the object that it appends.
cJSON *gdj_add_finding_json(cJSON *array, const PlacedFinding *placed);
// Adds the fixes and the related places.
void gdj_add_help_json(const Selection *selection, cJSON *object, const PlacedFinding *placed);
// Prints and frees `document`.
void gdj_print_json(Printer *out, cJSON *document);
#endif
