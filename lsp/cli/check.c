// `gdjls check`
#include "lsp/cli/check.h"

#include "analysis/base/utf8.h"
#include "analysis/compiler/report.h"
#include "lsp/cli/build.h"
#include "lsp/cli/commands.h"
#include "lsp/cli/findings.h"
#include "lsp/cli/fixing.h"
#include "lsp/surveys.h"

#include <errno.h>
#include <stdlib.h>

typedef struct {
    PlacedFindings findings;
    Map paths; // Those that were asked about.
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

static void add_findings(const Selection *selection, Workspace *workspace, Str path, const Findings *findings,
                         Tally *tally) {
    VEC_EACH (placed, gdj_place_findings(selection, workspace, path, findings)) {
        placed->fixes = gdj_workspace_fixes(selection->arena, workspace, path, &placed->finding);
        gdj_add_related_places(selection->arena, workspace, path, &placed->finding);
        VEC_PUSH(selection->arena, tally->findings, *placed);
    }
}

// Returns the `Findings *` of each source that has any, by path.
static Map check_sources(const Selection *selection, const Workspace *workspace, Tally *tally) {
    Arena *arena = selection->arena;
    Map by_path = {0};
    VEC_EACH (module, selection->modules) {
        for (uint32_t i = 0; module->workspace == workspace && i < module->files.count; i++) {
            const ModuleFile *file = module->files.items[i];
            FileCheck check = gdj_analysis_check(module->analysis, arena, file, module->analysis->mode);
            gdj_program_clear_scratch(module->analysis->registration.program);
            tally->files++;
            tally->scripts += check.script_count;
            tally->unknowns += check.unknown_count;
            VEC_EACH (finding, check.findings) {
                MapEntry *entry = gdj_map_entry(arena, &by_path, file->source->path);
                Findings *findings = entry->value = entry->value ? entry->value : NEW(arena, Findings);
                VEC_PUSH(arena, *findings, *finding);
            }
        }
    }
    return by_path;
}

static Tally collect(const Selection *selection) {
    Tally tally = {0};
    VEC_EACH (workspace, selection->workspaces) {
        Map by_path = check_sources(selection, *workspace, &tally);
        VEC_EACH (path, gdj_selected_paths(selection, *workspace)) {
            const Findings *own = gdj_map_get(&by_path, *path);
            Findings findings = own ? *own : (Findings){0};
            gdj_add_survey_findings(*workspace, selection->arena, *path, &findings);
            add_findings(selection, *workspace, *path, &findings, &tally);
            gdj_map_put(selection->arena, &tally.paths, *path, path);
        }
        // A library is opened only once some name is sought in it.
        gdj_workspace_note_library_faults(*workspace);
        gdj_place_setting_findings(selection, *workspace, &tally.findings);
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

// As `--fix` would find them: it edits only the files that were asked about.
static void print_fixable(const Selection *selection, const Tally *tally) {
    uint32_t safe = 0, unsafe = 0;
    VEC_EACH (placed, tally->findings) {
        if (gdj_automatic_fix(&placed->fixes, FIX_SAFE, &tally->paths))
            safe++;
        else
            unsafe += gdj_automatic_fix(&placed->fixes, FIX_UNSAFE, &tally->paths) != NULL;
    }
    Printer line = gdj_printer(selection->arena, stderr);
    if (safe)
        gdj_print(&line, STYLE_PLAIN, "%u can be fixed with `--fix`%s", safe, unsafe ? ", and " : ".");
    if (unsafe)
        gdj_print(&line, STYLE_PLAIN, "%u %s with `--fix --unsafe-fixes`.", unsafe,
                  safe ? "more" : "can be fixed");
    if (safe || unsafe)
        gdj_end_line(&line);
}

static void print_fixed(const Arguments *arguments, FixOutcome outcome) {
    Printer line = gdj_printer(arguments->arena, stderr);
    gdj_print(&line, STYLE_PLAIN, arguments->shows_diff ? "Would fix " : "Fixed ");
    gdj_print_count(&line, STYLE_PLAIN, outcome.fixes, "finding in ", "findings in ");
    gdj_print_count(&line, STYLE_PLAIN, outcome.files, "file.", "files.");
    gdj_end_line(&line);
}

static void print_json(const Selection *selection, Printer *out, const Tally *tally,
                       const FixOutcome *fixed) {
    cJSON *document = cJSON_CreateObject(), *findings = cJSON_AddArrayToObject(document, "findings");
    VEC_EACH (placed, tally->findings)
        gdj_add_help_json(selection, gdj_add_finding_json(findings, placed), placed);
    cJSON_AddNumberToObject(document, "files", tally->files);
    cJSON_AddNumberToObject(document, "scripts", tally->scripts);
    cJSON_AddNumberToObject(document, "unknown", tally->unknowns);
    cJSON_AddNumberToObject(document, "fixed", fixed->fixes);
    gdj_print_json(out, document);
}

int gdj_print_check(const Arguments *arguments, const Selection *selection, Printer *out) {
    FixOutcome fixed =
        arguments->options.is_live ? gdj_fix_selection(arguments, selection, out) : (FixOutcome){0};
    Tally tally = collect(selection);
    bool has_failed = arguments->shows_diff ? fixed.files : tally.by_severity[SEVERITY_ERROR];
    if (arguments->is_json && !arguments->shows_diff) {
        print_json(selection, out, &tally, &fixed);
    } else {
        for (uint32_t i = 0; !arguments->shows_diff && i < tally.findings.count; i++) {
            const PlacedFinding *placed = &tally.findings.items[i];
            gdj_print_placed_finding(out, placed);
            gdj_print_related(selection, placed->workspace, out, &placed->finding.related);
        }
        fflush(out->stream);
        if (fixed.files || arguments->shows_diff)
            print_fixed(arguments, fixed);
        if (!arguments->shows_diff)
            print_summary(selection, &tally);
        print_fixable(selection, &tally);
    }
    return fixed.has_failed ? EXIT_TROUBLE : has_failed ? EXIT_ERRORS_FOUND : 0;
}

// It may be a pipe, which has no size to ask for.
static const char *read_stream(FILE *stream, StrBuilder *text) {
    char buffer[BUFSIZ];
    for (size_t count;
         text->length <= LARGEST_OUTPUT_BYTES && (count = fread(buffer, 1, sizeof buffer, stream));)
        gdj_append(text, (Str){buffer, count});
    return ferror(stream)                        ? strerror(errno)
           : text->length > LARGEST_OUTPUT_BYTES ? "it is larger than 64 MiB"
                                                 : NULL;
}

static bool take_build_log(Str path, const Selection *selection) {
    StrBuilder log = {.arena = selection->arena};
    FILE *stream = gdj_str_is(path, "-") ? stdin : fopen(path.data, "rb");
    const char *failure = stream ? read_stream(stream, &log) : strerror(errno);
    if (stream && stream != stdin)
        fclose(stream);
    if (failure) {
        gdj_complain(selection->arena, "cannot read %.*s: %.*s", STR_ARG(path),
                     STR_ARG(gdj_decapitalised(selection->arena, gdj_str(failure))));
        return false;
    }
    VEC_EACH (workspace, selection->workspaces)
        gdj_note_build_log(*workspace, gdj_built(&log));
    return true;
}

static int check_selection(const Arguments *arguments, const Selection *selection, Printer *out) {
    if (arguments->build_log.length && !take_build_log(arguments->build_log, selection))
        return EXIT_TROUBLE;
    int built = arguments->builds ? gdj_compile_selection(selection) : 0;
    int checked = gdj_print_check(arguments, selection, out);
    return built > checked ? built : checked;
}

int gdj_check_once(const Arguments *arguments, Printer *out) {
    Selection selection;
    int status = gdj_selection_open(arguments, &selection) ? check_selection(arguments, &selection, out)
                                                           : EXIT_TROUBLE;
    gdj_selection_close(&selection);
    return status;
}

int gdj_run_check(const Arguments *arguments, Printer *out) {
    Arguments own = *arguments;
    own.options.is_live = own.fixes || own.shows_diff;
    own.options.compiler_report = own.builds || own.build_log.length ? gdj_compiler_report_new() : NULL;
    int status = own.watches ? gdj_watch(&own, out) : gdj_check_once(&own, out);
    gdj_compiler_report_free(own.options.compiler_report);
    return status;
}
