// Findings as the commands print them.
#ifndef GDJ_FINDINGS_H
#define GDJ_FINDINGS_H
#include "analysis/fixes/fixes.h"
#include "lsp/cli/json_stream.h"
#include "lsp/cli/selection.h"

typedef struct {
    Str path; // As shown.
    Str absolute_path;
    Position start, end;
    Finding finding;
    Fixes fixes;          // Only `check` fills these in.
    Workspace *workspace; // NULL unless it was placed by way of one.
} PlacedFinding;
typedef VEC(PlacedFinding) PlacedFindings;

typedef struct {
    Position start, end;
} Range;

typedef struct {
    Str path, shown_path, text;
    LineIndex lines;
    ColumnMark *mark;
} PlacedText;
// Of any file of the workspace, which must not change afterwards.
const PlacedText *gdj_placed_text(const Selection *selection, Workspace *workspace, Str path);
const PlacedText *gdj_placed_source(const Selection *selection, const SourceFile *source);
Position gdj_position_at(const PlacedText *file, uint32_t offset);
Range gdj_range_in(const Selection *selection, Workspace *workspace, Str path, Span span);

PlacedFinding gdj_place_finding(const Selection *selection, const SourceFile *file, Finding finding);
// For any file of the workspace. A module's folder has the first line and column.
PlacedFindings gdj_place_findings(const Selection *selection, Workspace *workspace, Str path,
                                  const Findings *findings);
// Appends those about the workspace's build files.
void gdj_place_setting_findings(const Selection *selection, Workspace *workspace, PlacedFindings *placed);
Style gdj_severity_style(Severity severity);
// `error[rule]: message`, without a line end.
void gdj_print_finding(Printer *out, const Finding *finding);
// The same after its place, as a whole line.
void gdj_print_placed_finding(Printer *out, const PlacedFinding *placed);
// A line for each related place.
void gdj_print_related(const Selection *selection, Workspace *workspace, Printer *out,
                       const RelatedPlaces *places);
cJSON *gdj_finding_json(const PlacedFinding *placed);
void gdj_add_range_json(cJSON *object, Range range);
#endif
