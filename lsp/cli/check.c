// `gdjls check`
#include "lsp/cli/commands.h"
#include "lsp/cli/findings.h"

#include <stdlib.h>

typedef struct {
    PlacedFindings findings;
    uint32_t by_severity[SEVERITY_INFO + 1];
    uint32_t files, scripts, unknowns;
} Tally;

static int compare_placed(const void *a, const void *b) {
    const PlacedFinding *first = a, *second = b;
    int order = gdj_str_compare(first->path, second->path);
    return order ? order : gdj_compare_findings(&first->finding, &second->finding);
}

// Two games that share a library would each report what is wrong in it.
static void sort_and_count(Tally *tally) {
    PlacedFindings *findings = &tally->findings;
    if (findings->count)
        qsort(findings->items, findings->count, sizeof(PlacedFinding), compare_placed);
    uint32_t kept = 0;
    VEC_EACH (placed, *findings) {
        if (kept && compare_placed(&findings->items[kept - 1], placed) == 0)
            continue;
        tally->by_severity[placed->finding.severity]++;
        findings->items[kept++] = *placed;
    }
    findings->count = kept;
}

static Tally collect(const Selection *selection) {
    Tally tally = {0};
    VEC_EACH (workspace, selection->workspaces)
        gdj_place_setting_findings(selection, *workspace, &tally.findings);
    VEC_EACH (module, selection->modules) {
        VEC_EACH (file, module->files) {
            FileCheck check =
                gdj_analysis_check(module->analysis, selection->arena, *file, module->analysis->mode);
            gdj_program_clear_scratch(module->analysis->registration.program);
            tally.files++;
            tally.scripts += check.script_count;
            tally.unknowns += check.unknown_count;
            VEC_EACH (finding, check.findings)
                VEC_PUSH(selection->arena, tally.findings,
                         gdj_place_finding(selection, (*file)->source, *finding));
        }
    }
    sort_and_count(&tally);
    return tally;
}

static void print_summary(const Selection *selection, const Tally *tally) {
    Printer summary = gdj_printer(selection->arena, stderr);
    gdj_print(&summary, STYLE_PLAIN, "Checked ");
    gdj_print_count(&summary, STYLE_PLAIN, tally->scripts, "script in ", "scripts in ");
    gdj_print_count(&summary, STYLE_PLAIN, tally->files, "file", "files");
    if (selection->modules.count == 1) {
        const Analysis *analysis = selection->modules.items[0].analysis;
        gdj_print(&summary, STYLE_PLAIN, " (target %s, %s)", analysis->registration.target->name,
                  gdj_mode_name(analysis->mode));
    }
    gdj_print(&summary, STYLE_PLAIN, ": ");
    gdj_print_count(&summary, tally->by_severity[SEVERITY_ERROR] ? STYLE_BAD : STYLE_GOOD,
                    tally->by_severity[SEVERITY_ERROR], "error", "errors");
    gdj_print(&summary, STYLE_PLAIN, ", ");
    gdj_print_count(&summary, STYLE_PLAIN, tally->by_severity[SEVERITY_WARNING], "warning", "warnings");
    gdj_print(&summary, STYLE_PLAIN, ", %u unknown%s.", tally->unknowns,
              tally->unknowns ? " (`gdjls report` lists them)" : "");
    gdj_end_line(&summary);
}

static void print_json(Printer *out, const Tally *tally) {
    cJSON *document = cJSON_CreateObject(), *findings = cJSON_AddArrayToObject(document, "findings");
    VEC_EACH (placed, tally->findings)
        gdj_add_finding_json(findings, placed);
    cJSON_AddNumberToObject(document, "files", tally->files);
    cJSON_AddNumberToObject(document, "scripts", tally->scripts);
    cJSON_AddNumberToObject(document, "unknown", tally->unknowns);
    gdj_print_json(out, document);
}

int gdj_run_check(const Arguments *arguments, Printer *out) {
    Selection selection;
    int status = EXIT_TROUBLE;
    if (gdj_selection_open(arguments, &selection)) {
        Tally tally = collect(&selection);
        status = tally.by_severity[SEVERITY_ERROR] ? EXIT_ERRORS_FOUND : 0;
        if (arguments->is_json) {
            print_json(out, &tally);
        } else {
            VEC_EACH (placed, tally.findings)
                gdj_print_placed_finding(out, placed);
            fflush(out->stream);
            print_summary(&selection, &tally);
        }
    }
    gdj_selection_close(&selection);
    return status;
}
