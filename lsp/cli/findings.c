#include "lsp/cli/findings.h"

static PlacedFinding place(const Selection *selection, Str path, const LineIndex *lines, Str text,
                           Finding finding) {
    return (PlacedFinding){.path = gdj_shown_path(selection, path),
                           .start = gdj_position(lines, text, finding.span.start),
                           .end = gdj_position(lines, text, finding.span.end),
                           .finding = finding};
}

typedef struct {
    Str text;
    const LineIndex *lines;
} PlacedText;

static PlacedText text_at(const Selection *selection, Workspace *workspace, Str path) {
    SourceFile *source = gdj_map_get(&workspace->store->by_path, path);
    if (source)
        return (PlacedText){source->text, gdj_source_lines(source)};
    Str text = gdj_workspace_text(workspace, selection->arena, path);
    LineIndex *lines = NEW(selection->arena, LineIndex);
    *lines = gdj_lines_index(selection->arena, text);
    return (PlacedText){text, lines};
}

PlacedFindings gdj_place_findings(const Selection *selection, Workspace *workspace, Str path,
                                  const Findings *findings) {
    PlacedFindings placed = {0};
    PlacedText file = findings->count ? text_at(selection, workspace, path) : (PlacedText){0};
    VEC_EACH (finding, *findings) {
        VEC_PUSH(selection->arena, placed, place(selection, path, file.lines, file.text, *finding));
        VEC_LAST(placed).workspace = workspace;
    }
    return placed;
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

void gdj_print_related(const Selection *selection, Workspace *workspace, Printer *out,
                       const RelatedPlaces *places) {
    VEC_EACH (related, *places) {
        PlacedText file = text_at(selection, workspace, related->path);
        Position start = gdj_position(file.lines, file.text, related->span.start);
        gdj_print(out, STYLE_FAINT, "  %.*s:%u:%u: %.*s", STR_ARG(gdj_shown_path(selection, related->path)),
                  start.line, start.column, STR_ARG(related->message));
        gdj_end_line(out);
    }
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

static cJSON *add_place_json(const Selection *selection, cJSON *array, const PlacedText *file, Str path,
                             Span span) {
    cJSON *object = gdj_json_append_object(array);
    gdj_json_add_string(object, "path", gdj_shown_path(selection, path));
    add_range(object, gdj_position(file->lines, file->text, span.start),
              gdj_position(file->lines, file->text, span.end));
    return object;
}

static void add_fix_json(const Selection *selection, Workspace *workspace, cJSON *object, const Fix *fix) {
    gdj_json_add_string(object, "title", fix->title);
    cJSON_AddStringToObject(object, "safety", gdj_safety_name(fix->safety));
    cJSON *edits = cJSON_AddArrayToObject(object, "edits");
    VEC_EACH (file, fix->files) {
        PlacedText text = text_at(selection, workspace, file->path);
        VEC_EACH (edit, file->edits)
            gdj_json_add_string(add_place_json(selection, edits, &text, file->path, edit->span), "text",
                                edit->text);
    }
}

void gdj_add_help_json(const Selection *selection, cJSON *object, const PlacedFinding *placed) {
    cJSON *fixes = cJSON_AddArrayToObject(object, "fixes"),
          *places = cJSON_AddArrayToObject(object, "related");
    VEC_EACH (fix, placed->fixes)
        add_fix_json(selection, placed->workspace, gdj_json_append_object(fixes), fix);
    VEC_EACH (related, placed->finding.related) {
        PlacedText text = text_at(selection, placed->workspace, related->path);
        gdj_json_add_string(add_place_json(selection, places, &text, related->path, related->span), "message",
                            related->message);
    }
}

void gdj_print_json(Printer *out, cJSON *document) {
    char *text = cJSON_Print(document);
    fputs(text ? text : "null", out->stream);
    gdj_end_line(out);
    cJSON_free(text);
    cJSON_Delete(document);
}
