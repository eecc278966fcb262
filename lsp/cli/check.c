// `gdjls check`
#include "lsp/cli/check.h"

#include "analysis/compiler/report.h"
#include "lsp/cli/build.h"
#include "lsp/cli/commands.h"
#include "lsp/cli/fixing.h"
#include "lsp/cli/input.h"
#include "lsp/formats/formats.h"
#include "lsp/surveys.h"

#include <stdlib.h>

static int compare_placed(const void *a, const void *b) {
    const PlacedFinding *first = a, *second = b;
    int order = gdj_str_compare(first->path, second->path);
    return order ? order : gdj_compare_findings(&first->finding, &second->finding);
}

// Two games that share a library would each report what is wrong in it.
static void sort_and_count(CheckResults *results) {
    PlacedFindings *findings = &results->findings;
    if (findings->count)
        qsort(findings->items, findings->count, sizeof(PlacedFinding), compare_placed);
    uint32_t kept = 0;
    VEC_EACH (placed, *findings) {
        if (kept && compare_placed(&findings->items[kept - 1], placed) == 0)
            continue;
        results->by_severity[placed->finding.severity]++;
        findings->items[kept++] = *placed;
    }
    findings->count = kept;
}

static void add_findings(const Selection *selection, Workspace *workspace, Str path, const Findings *findings,
                         CheckResults *results) {
    VEC_EACH (placed, gdj_place_findings(selection, workspace, path, findings)) {
        if (placed->finding.rule == RULE_NEVER_BUILT && placed->finding.severity == SEVERITY_INFO) {
            VEC_PUSH(selection->arena, results->notes, *placed);
            continue;
        }
        VEC_PUSH(selection->arena, results->findings, *placed);
    }
}

// Returns the `Findings *` of each source that has any, by path.
static Map check_sources(const Selection *selection, const Workspace *workspace, bool needs_fixes,
                         CheckResults *results) {
    Arena *arena = selection->arena;
    Map by_path = {0};
    VEC_EACH (module, selection->modules) {
        if (module->workspace != workspace)
            continue;
        gdj_analysis_check_files(module->analysis, &module->files,
                                 needs_fixes && !workspace->options.is_live ? &gdj_fixing_sequel : NULL);
        VEC_EACH_VALUE (file, module->files) {
            FileCheck check = file->check;
            results->files++;
            results->scripts += check.script_count;
            results->unknowns += check.unknown_count;
            VEC_EACH (finding, check.findings) {
                MapEntry *entry = gdj_map_entry(arena, &by_path, file->source->path);
                Findings *findings = entry->value = entry->value ? entry->value : NEW(arena, Findings);
                VEC_PUSH(arena, *findings, *finding);
            }
        }
    }
    return by_path;
}

// `paths` gets those that were asked about.
static CheckResults collect(const Selection *selection, bool needs_fixes, Map *paths) {
    CheckResults results = {.selection = selection};
    VEC_EACH (workspace, selection->workspaces) {
        if ((*workspace)->options.is_live)
            gdj_workspace_update(*workspace, selection->arena);
        Map by_path = check_sources(selection, *workspace, needs_fixes, &results);
        VEC_EACH (path, gdj_selected_paths(selection, *workspace)) {
            const Findings *own = gdj_map_get(&by_path, *path);
            Findings findings = own ? *own : (Findings){0};
            gdj_add_survey_findings(*workspace, selection->arena, *path, &findings);
            add_findings(selection, *workspace, *path, &findings, &results);
            results.scenes += gdj_is_scene_path(*path) && !gdj_map_get(paths, *path);
            gdj_map_put(selection->arena, paths, *path, path);
        }
        // A library is opened only once some name is sought in it.
        gdj_workspace_note_library_faults(*workspace);
        gdj_place_setting_findings(selection, *workspace, &results.findings);
    }
    sort_and_count(&results);
    return results;
}

static void add_fixes(CheckResults *results) {
    Arena *arena = results->selection->arena;
    FixBatch *batch = gdj_fix_batch_new(arena);
    VEC_EACH (placed, results->findings) {
        placed->fixes = gdj_batch_fixes(batch, placed->workspace, placed->absolute_path, &placed->finding);
        gdj_add_related_places(arena, placed->workspace, placed->absolute_path, &placed->finding);
    }
    gdj_fix_batch_free(batch);
}

static void print_summary(const Selection *selection, const CheckResults *results) {
    Printer summary = gdj_printer(selection->arena, stderr);
    VEC_EACH (note, results->notes) {
        if (!gdj_str_is(note->path, "."))
            gdj_print(&summary, STYLE_STRONG, "%.*s: ", STR_ARG(note->path));
        gdj_print_finding(&summary, &note->finding);
        gdj_end_line(&summary);
    }
    gdj_print(&summary, STYLE_PLAIN, "Checked ");
    if (results->files || !results->scenes) {
        gdj_print_count(&summary, STYLE_PLAIN, results->scripts, "script in ", "scripts in ");
        gdj_print_count(&summary, STYLE_PLAIN, results->files, "file", "files");
        gdj_print(&summary, STYLE_PLAIN, "%s", results->scenes ? ", and " : "");
    }
    if (results->scenes)
        gdj_print_count(&summary, STYLE_PLAIN, results->scenes, "scene", "scenes");
    if (selection->modules.count == 1) {
        const Analysis *analysis = selection->modules.items[0].analysis;
        gdj_print(&summary, STYLE_PLAIN, " (target %s, %s)", analysis->registration.target->name,
                  gdj_mode_name(analysis->mode));
    }
    gdj_print(&summary, STYLE_PLAIN, ": ");
    gdj_print_count(&summary, results->by_severity[SEVERITY_ERROR] ? STYLE_BAD : STYLE_GOOD,
                    results->by_severity[SEVERITY_ERROR], "error", "errors");
    gdj_print(&summary, STYLE_PLAIN, ", ");
    gdj_print_count(&summary, STYLE_PLAIN, results->by_severity[SEVERITY_WARNING], "warning", "warnings");
    gdj_print(&summary, STYLE_PLAIN, ", %u unknown%s.", results->unknowns,
              results->unknowns ? " (`gdjls report` lists them)" : "");
    gdj_end_line(&summary);
}

// As `--fix` would find them: it edits only the files that were asked about.
static void print_fixable(const Selection *selection, const CheckResults *results, const Map *paths) {
    uint32_t safe = 0, unsafe = 0;
    VEC_EACH (placed, results->findings) {
        if (gdj_automatic_fix(&placed->fixes, FIX_SAFE, paths))
            safe++;
        else
            unsafe += gdj_automatic_fix(&placed->fixes, FIX_UNSAFE, paths) != NULL;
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

static FormatWriter *writer_for(const Arguments *arguments) {
    static FormatWriter *const writers[] = {
        [FORMAT_FULL] = gdj_write_full,     [FORMAT_CONCISE] = gdj_write_concise,
        [FORMAT_JSON] = gdj_write_json,     [FORMAT_SARIF] = gdj_write_sarif,
        [FORMAT_GITHUB] = gdj_write_github, [FORMAT_GITLAB] = gdj_write_gitlab};
    if (arguments->shows_statistics)
        return arguments->format == FORMAT_JSON ? gdj_write_statistics_json : gdj_write_statistics;
    return writers[arguments->format];
}

static int print_check(const Arguments *arguments, const Selection *selection, Printer *out) {
    FixOutcome fixed = arguments->fixes || arguments->shows_diff
                           ? gdj_fix_selection(arguments, selection, out)
                           : (FixOutcome){0};
    Map paths = {0};
    CheckResults results = collect(selection, gdj_shows_fixes(arguments), &paths);
    results.fixed = fixed.fixes;
    if (gdj_shows_fixes(arguments))
        add_fixes(&results);
    if (!arguments->shows_diff)
        writer_for(arguments)(&results, out);
    fflush(out->stream);
    if (arguments->format != FORMAT_JSON || arguments->shows_diff || arguments->output_file.length) {
        if (fixed.files || arguments->shows_diff)
            print_fixed(arguments, fixed);
        if (!arguments->shows_diff)
            print_summary(selection, &results);
        print_fixable(selection, &results, &paths);
    }
    bool has_faults = results.by_severity[SEVERITY_ERROR] ||
                      (arguments->fails_on_warnings && results.by_severity[SEVERITY_WARNING]);
    bool has_failed = arguments->shows_diff ? fixed.files : has_faults;
    return fixed.has_failed ? EXIT_TROUBLE : has_failed ? EXIT_ERRORS_FOUND : 0;
}

static bool take_build_log(Str path, const Selection *selection) {
    Str log;
    if (!gdj_read_input(selection->arena, path, LARGEST_OUTPUT_BYTES, &log))
        return false;
    VEC_EACH (workspace, selection->workspaces)
        gdj_note_build_log(*workspace, log);
    return true;
}

static int check_selection(const Arguments *arguments, const Selection *selection, Printer *out) {
    if (arguments->build_log.length && !take_build_log(arguments->build_log, selection))
        return EXIT_TROUBLE;
    int built = arguments->builds ? gdj_compile_selection(selection) : 0;
    int checked = print_check(arguments, selection, out);
    return built > checked ? built : checked;
}

int gdj_check_once(const Arguments *arguments, Printer *out) {
    return gdj_act_on_selection(arguments, check_selection, out);
}

int gdj_run_check(const Arguments *arguments, Printer *out) {
    Arguments own = *arguments;
    own.options.is_live = own.fixes || own.shows_diff;
    own.options.compiler_report = own.builds || own.build_log.length ? gdj_compiler_report_new() : NULL;
    int status = own.watches ? gdj_watch(&own, out) : gdj_check_once(&own, out);
    gdj_compiler_report_free(own.options.compiler_report);
    return status == EXIT_ERRORS_FOUND && own.exits_with_zero ? 0 : status;
}
