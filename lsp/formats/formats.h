// The forms in which `check` gives its findings. docs/ci.md describes each.
#ifndef GDJ_FORMATS_H
#define GDJ_FORMATS_H
#include "lsp/cli/findings.h"

typedef struct {
    const Selection *selection;
    PlacedFindings findings; // By path and place, each once.
    // About no place, such as that there is no build yet. They would only clutter a review.
    PlacedFindings notes;
    uint32_t by_severity[SEVERITY_INFO + 1];
    uint32_t files, scripts, unknowns, fixed;
    uint32_t scenes; // Those that use a script or have a fault, with resources.
} CheckResults;

typedef void FormatWriter(const CheckResults *results, Printer *out);
FormatWriter gdj_write_full, gdj_write_concise, gdj_write_json, gdj_write_sarif, gdj_write_github,
    gdj_write_gitlab;
// How often each rule was broken, in place of the findings.
FormatWriter gdj_write_statistics, gdj_write_statistics_json;

// Whether the output has a use for fixes and related places, which take time to work out.
static inline bool gdj_shows_fixes(const Arguments *arguments) {
    return arguments->shows_statistics || arguments->shows_diff || arguments->format == FORMAT_FULL ||
           arguments->format == FORMAT_JSON || arguments->format == FORMAT_SARIF;
}

// A CI service wants paths from the top of its checkout, which it names in the environment `variable`.
// Without that they are from the working directory. One that lies outside is absolute.
Str gdj_checkout_path(const Selection *selection, const char *variable, Str path);
// A service can mark only files, so a finding about a whole module goes on its build script.
Str gdj_marked_path(const PlacedFinding *placed);
#endif
