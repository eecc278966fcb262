// `gdjls report`
#include "lsp/cli/report.h"

#include "analysis/project/disk.h"
#include "analysis/registration/godot_types.h"
#include "analysis/workspace/libraries.h"
#include "lsp/cli/commands.h"

// A folder of classes is one file to the analysis, but each class in it has a path of its own. `classes`
// gets them by name.
static Str class_file_of(Arena *arena, const ModuleFile *folder, Map *classes, Str name) {
    if (classes->count == 0)
        VEC_EACH (class, folder->declared->classes)
            gdj_map_put(arena, classes, gdj_model_class_name(arena, (*class)->symbol), (*class)->file);
    name.length -= gdj_str_ends_with(name, STR(".")); // As the build spells a Scala object.
    const ProgramFile *file = gdj_map_get(classes, name);
    return file ? file->path : folder->source->path;
}

static PlacedFinding place_error(const Selection *selection, const ModuleFile *file, Map *classes,
                                 Finding finding) {
    if (!file->compiled)
        return gdj_place_finding(selection, file->source, finding);
    return (PlacedFinding){
        .path = gdj_shown_path(selection, class_file_of(selection->arena, file, classes, finding.class_name)),
        .start = {1, 1},
        .end = {1, 1},
        .finding = finding};
}

Report gdj_report_of(const Arguments *arguments, const Selection *selection, const SelectedModule *module) {
    return (Report){.arguments = arguments,
                    .selection = selection,
                    .module = module,
                    .classes = gdj_selected_classes(selection->arena, module),
                    .first_mode = module->analysis->mode,
                    .last_mode = module->analysis->mode,
                    .judged = module->analysis->files,
                    .placer.selection = selection};
}

Prospect gdj_start_prospect(const Report *report, Mode mode) {
    Prospect prospect = {.mode = mode};
    VEC_EACH_VALUE (file, report->judged)
        gdj_map_put(report->selection->arena, &prospect.unjudged, file->source->path, file);
    return prospect;
}

static void judge_file(const Report *report, Prospect *prospect, const ModuleFile *file) {
    Analysis *analysis = report->module->analysis;
    Arena *arena = report->selection->arena;
    if (!gdj_map_get(&prospect->unjudged, file->source->path))
        return;
    gdj_map_put(arena, &prospect->unjudged, file->source->path, NULL);
    bool is_checked = report->module->workspace->options.serves_editor && prospect->mode == analysis->mode;
    FileCheck check = is_checked ? file->check : gdj_analysis_check(analysis, arena, file, prospect->mode);
    if (check.may_fail && prospect->registers == REGISTERS_YES)
        prospect->registers = REGISTERS_UNKNOWN;
    Map classes = {0};
    VEC_EACH (finding, check.unfiltered) {
        if (finding->severity != SEVERITY_ERROR)
            continue;
        VEC_PUSH(arena, prospect->errors, place_error(report->selection, file, &classes, *finding));
        prospect->registers = finding->rule == RULE_UNREADABLE_FILE ? prospect->registers : REGISTERS_NO;
    }
    gdj_program_rest(analysis->registration.program);
}

void gdj_pass_class(const Report *report, Prospect *prospect, Declaration class) {
    judge_file(report, prospect, gdj_file_of(class));
    gdj_program_clear_scratch(class.analysis->registration.program);
}

void gdj_finish_prospect(const Report *report, Prospect *prospect) {
    VEC_EACH_VALUE (file, report->judged)
        judge_file(report, prospect, file);
}

uint32_t gdj_line_of(Declaration declaration) {
    if (declaration.class->compiled)
        return 1;
    return gdj_lines_find(gdj_source_lines(gdj_file_of(declaration)->source),
                          gdj_source_of(declaration).name_span.start) +
           1;
}

void gdj_add_place_json(const Placer *placer, cJSON *object, Declaration declaration) {
    const PlacedText *file = declaration.class->compiled
                                 ? NULL
                                 : gdj_placed_source(placer->selection, gdj_file_of(declaration)->source);
    Position position =
        file ? gdj_position_at(file, gdj_source_of(declaration).name_span.start) : (Position){1, 1};
    gdj_json_add_string(object, "path",
                        file ? file->shown_path
                             : gdj_shown_path(placer->selection, declaration.class->file->path));
    cJSON_AddNumberToObject(object, "line", position.line);
    cJSON_AddNumberToObject(object, "column", position.column);
    if (placer->add_more)
        placer->add_more(placer->context, object, declaration.class->file->path,
                         gdj_source_of(declaration).name_span);
}

cJSON *gdj_placed_finding_json(const Placer *placer, const PlacedFinding *placed) {
    cJSON *object = gdj_finding_json(placed);
    const Selection *selection = placer->selection;
    if (placer->add_more)
        placer->add_more(placer->context, object,
                         gdj_path_join(selection->arena, selection->working_directory, placed->path),
                         placed->finding.span);
    return object;
}

Str gdj_place_text(const Selection *selection, Declaration declaration) {
    Str path = gdj_shown_path(selection, declaration.class->file->path);
    return declaration.class->compiled
               ? path
               : gdj_str_format(selection->arena, "%.*s:%u", STR_ARG(path), gdj_line_of(declaration));
}

void gdj_add_file_classes(Arena *arena, Declarations *classes, Analysis *analysis, const ModuleFile *file) {
    if (gdj_is_reported(file))
        VEC_EACH (class, file->declared->classes)
            if (gdj_is_reportable(*class))
                VEC_PUSH(arena, *classes, (Declaration){analysis, *class, NULL});
}

static bool is_wholly_selected(const SelectedModule *module) {
    uint32_t count = 0;
    VEC_EACH (file, module->analysis->files)
        count += gdj_is_selectable(*file);
    return count == module->files.count;
}

Declarations gdj_selected_classes(Arena *arena, const SelectedModule *module) {
    Declarations classes = {0};
    gdj_analysis_roster(module->analysis, module->analysis->mode); // It lists the libraries' classes.
    VEC_EACH (file, module->files)
        gdj_add_file_classes(arena, &classes, module->analysis, *file);
    if (is_wholly_selected(module))
        VEC_EACH (file, module->analysis->compiled_files)
            if (!gdj_stands_in_for_sources(*file))
                gdj_add_file_classes(arena, &classes, module->analysis, *file);
    return classes;
}

// What casts doubt on the whole report: computed settings, and scripts that the build does not compile.
static void print_notices(const Selection *selection) {
    PlacedFindings notices = {0};
    VEC_EACH (workspace, selection->workspaces) {
        gdj_workspace_note_library_faults(*workspace);
        gdj_place_setting_findings(selection, *workspace, &notices);
    }
    VEC_EACH (module, selection->modules) {
        VEC_EACH (file, module->files) {
            if ((*file)->role == ROLE_SCRIPT)
                continue;
            FileCheck check =
                gdj_analysis_check(module->analysis, selection->arena, *file, module->analysis->mode);
            VEC_EACH (finding, check.findings)
                VEC_PUSH(selection->arena, notices, gdj_place_finding(selection, (*file)->source, *finding));
        }
    }
    Printer errors = gdj_printer(selection->arena, stderr);
    VEC_EACH (notice, notices)
        gdj_print_placed_finding(&errors, notice);
}

static void print_reports(const Arguments *arguments, const Selection *selection, Printer *out) {
    JsonStream stream = {.out = out};
    bool is_json = arguments->format == FORMAT_JSON;
    if (is_json) {
        gdj_json_stream_open(&stream, NULL, '{');
        gdj_json_stream_open(&stream, "modules", '[');
    }
    VEC_EACH (module, selection->modules) {
        Report report = gdj_report_of(arguments, selection, module);
        if (arguments->compares_modes) {
            report.first_mode = MODE_EXPLICIT;
            report.last_mode = gdj_last_mode(module->analysis->registration.target);
        }
        if (is_json) {
            gdj_print_module_json(&report, &stream);
            continue;
        }
        if (module != selection->modules.items)
            gdj_end_line(out);
        gdj_print_module_heading(&report, out);
        (report.first_mode != report.last_mode ? gdj_print_mode_matrix : gdj_print_report)(&report, out);
    }
    if (is_json) {
        gdj_json_stream_close(&stream, ']');
        gdj_json_stream_close(&stream, '}');
    }
}

static bool has_built_classes(const Selection *selection) {
    VEC_EACH (module, selection->modules) {
        if (gdj_has_built_classes(module->analysis))
            continue;
        Str build = gdj_build_directory(selection->arena, module->analysis->module);
        gdj_complain(selection->arena,
                     "there are no class files in %.*s/classes; run `gradle classes` first, or leave out "
                     "`--from classes`",
                     STR_ARG(gdj_shown_path(selection, build)));
        return false;
    }
    return true;
}

static int report_on(const Arguments *arguments, const Selection *selection, Printer *out) {
    if (arguments->options.reads_classes && !has_built_classes(selection))
        return EXIT_TROUBLE;
    print_reports(arguments, selection, out);
    fflush(out->stream);
    print_notices(selection);
    return 0;
}

int gdj_run_report(const Arguments *arguments, Printer *out) {
    return gdj_act_on_selection(arguments, report_on, out);
}
