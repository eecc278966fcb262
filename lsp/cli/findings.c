#include "lsp/cli/findings.h"

static PlacedFinding place(const Selection *selection, Str path, const LineIndex *lines, Str text,
                           Finding finding) {
    return (PlacedFinding){gdj_shown_path(selection, path),
                           gdj_position(lines, text, finding.span.start),
                           gdj_position(lines, text, finding.span.end),
                           finding,
                           {0}};
}

PlacedFinding gdj_place_finding(const Selection *selection, SourceFile *file, Finding finding) {
    return place(selection, file->path, gdj_source_lines(file), file->text, finding);
}

void gdj_place_setting_findings(const Selection *selection, const Workspace *workspace,
                                PlacedFindings *placed) {
    VEC_EACH (setting, workspace->setting_findings) {
        LineIndex lines = gdj_lines_index(selection->arena, setting->text);
        VEC_PUSH(selection->arena, *placed,
                 place(selection, setting->path, &lines, setting->text, setting->finding));
    }
}

void gdj_print_finding(Printer *out, const Finding *finding) {
    static const Style styles[] = {
        [SEVERITY_ERROR] = STYLE_BAD, [SEVERITY_WARNING] = STYLE_WARNING, [SEVERITY_INFO] = STYLE_FAINT};
    gdj_print(out, styles[finding->severity], "%s[%s]", gdj_severity_name(finding->severity),
              gdj_rule(finding->rule)->name);
    gdj_print(out, STYLE_PLAIN, ": %.*s", STR_ARG(finding->message));
}

void gdj_print_placed_finding(Printer *out, const PlacedFinding *placed) {
    gdj_print(out, STYLE_STRONG, "%.*s:%u:%u: ", STR_ARG(placed->path), placed->start.line,
              placed->start.column);
    gdj_print_finding(out, &placed->finding);
    gdj_end_line(out);
}

static void add_range(cJSON *object, Position start, Position end) {
    cJSON_AddNumberToObject(object, "line", start.line);
    cJSON_AddNumberToObject(object, "column", start.column);
    cJSON_AddNumberToObject(object, "endLine", end.line);
    cJSON_AddNumberToObject(object, "endColumn", end.column);
}

cJSON *gdj_add_finding_json(cJSON *array, const PlacedFinding *placed) {
    const Finding *finding = &placed->finding;
    cJSON *object = gdj_json_append_object(array);
    cJSON_AddStringToObject(object, "rule", gdj_rule(finding->rule)->name);
    cJSON_AddStringToObject(object, "severity", gdj_severity_name(finding->severity));
    gdj_json_add_string(object, "message", finding->message);
    gdj_json_add_string(object, "path", placed->path);
    add_range(object, placed->start, placed->end);
    gdj_json_add_string_or_null(object, "class", finding->class_name);
    gdj_json_add_string_or_null(object, "member", finding->member);
    if (finding->jvm_name.length)
        gdj_json_add_string(object, "jvmName", finding->jvm_name);
    return object;
}

static void add_edit_json(cJSON *array, SourceFile *file, const Edit *edit) {
    cJSON *object = gdj_json_append_object(array);
    add_range(object, gdj_position_in(file, edit->span.start), gdj_position_in(file, edit->span.end));
    gdj_json_add_string(object, "text", edit->text);
}

void gdj_add_fixes_json(const Selection *selection, cJSON *finding, const Fixes *fixes) {
    cJSON *array = cJSON_AddArrayToObject(finding, "fixes");
    VEC_EACH (fix, *fixes) {
        cJSON *object = gdj_json_append_object(array);
        gdj_json_add_string(object, "title", fix->title);
        cJSON_AddStringToObject(object, "safety", gdj_safety_name(fix->safety));
        gdj_json_add_string(object, "path", gdj_shown_path(selection, fix->file->path));
        cJSON *edits = cJSON_AddArrayToObject(object, "edits");
        VEC_EACH (edit, fix->edits)
            add_edit_json(edits, fix->file, edit);
    }
}

void gdj_print_json(Printer *out, cJSON *document) {
    char *text = cJSON_Print(document);
    fputs(text ? text : "null", out->stream);
    gdj_end_line(out);
    cJSON_free(text);
    cJSON_Delete(document);
}
