#include "lsp/cli/findings.h"

static const PlacedText *add_text(const Selection *selection, Str path, Str text) {
    Arena *arena = selection->arena;
    PlacedText *file = NEW(arena, PlacedText);
    *file = (PlacedText){gdj_str_copy(arena, path), gdj_shown_path(selection, path), text,
                         gdj_lines_index(arena, text), NEW(arena, ColumnMark)};
    gdj_map_put(arena, selection->placed_texts, file->path, file);
    return file;
}

const PlacedText *gdj_placed_text(const Selection *selection, Workspace *workspace, Str path) {
    const PlacedText *file = gdj_map_get(selection->placed_texts, path);
    return file ? file : add_text(selection, path, gdj_workspace_text(workspace, selection->arena, path));
}

const PlacedText *gdj_placed_source(const Selection *selection, const SourceFile *source) {
    const PlacedText *file = gdj_map_get(selection->placed_texts, source->path);
    return file ? file : add_text(selection, source->path, source->text);
}

Position gdj_position_at(const PlacedText *file, uint32_t offset) {
    return gdj_next_position(&file->lines, file->text, offset, file->mark);
}

Range gdj_range_in(const Selection *selection, Workspace *workspace, Str path, Span span) {
    const PlacedText *file = gdj_placed_text(selection, workspace, path);
    return (Range){gdj_position_at(file, span.start), gdj_position_at(file, span.end)};
}

static PlacedFinding place(const PlacedText *file, Workspace *workspace, Finding finding) {
    return (PlacedFinding){.path = file->shown_path,
                           .absolute_path = file->path,
                           .start = gdj_position_at(file, finding.span.start),
                           .end = gdj_position_at(file, finding.span.end),
                           .finding = finding,
                           .workspace = workspace};
}

PlacedFindings gdj_place_findings(const Selection *selection, Workspace *workspace, Str path,
                                  const Findings *findings) {
    PlacedFindings placed = {0};
    VEC_EACH (finding, *findings)
        VEC_PUSH(selection->arena, placed,
                 place(gdj_placed_text(selection, workspace, path), workspace, *finding));
    return placed;
}

PlacedFinding gdj_place_finding(const Selection *selection, const SourceFile *file, Finding finding) {
    return place(gdj_placed_source(selection, file), NULL, finding);
}

void gdj_place_setting_findings(const Selection *selection, Workspace *workspace, PlacedFindings *placed) {
    VEC_EACH (setting, workspace->setting_findings)
        VEC_EACH (one, gdj_place_findings(selection, workspace, setting->path,
                                          &(Findings){&setting->finding, 1, 1}))
            VEC_PUSH(selection->arena, *placed, *one);
}

Style gdj_severity_style(Severity severity) {
    static const Style styles[] = {
        [SEVERITY_ERROR] = STYLE_BAD, [SEVERITY_WARNING] = STYLE_WARNING, [SEVERITY_INFO] = STYLE_FAINT};
    return styles[severity];
}

void gdj_print_finding(Printer *out, const Finding *finding) {
    gdj_print(out, gdj_severity_style(finding->severity), "%s[%s]", gdj_severity_name(finding->severity),
              gdj_rule(finding->rule)->name);
    gdj_print(out, STYLE_PLAIN, ":");
    // A compiler's message may have several lines.
    for (Str rest = finding->message; rest.length;) {
        Str line = gdj_str_trim(gdj_str_cut(&rest, '\n'));
        gdj_print(out, STYLE_PLAIN, "%s%.*s", line.length ? " " : "", STR_ARG(line));
    }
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
        Position start = gdj_range_in(selection, workspace, related->path, related->span).start;
        gdj_print(out, STYLE_FAINT, "  %.*s:%u:%u: %.*s", STR_ARG(gdj_shown_path(selection, related->path)),
                  start.line, start.column, STR_ARG(related->message));
        gdj_end_line(out);
    }
}

void gdj_add_range_json(cJSON *object, Range range) {
    cJSON_AddNumberToObject(object, "line", range.start.line);
    cJSON_AddNumberToObject(object, "column", range.start.column);
    cJSON_AddNumberToObject(object, "endLine", range.end.line);
    cJSON_AddNumberToObject(object, "endColumn", range.end.column);
}

cJSON *gdj_finding_json(const PlacedFinding *placed) {
    const Finding *finding = &placed->finding;
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "rule", gdj_rule(finding->rule)->name);
    cJSON_AddStringToObject(object, "severity", gdj_severity_name(finding->severity));
    gdj_json_add_string(object, "message", finding->message);
    gdj_json_add_string(object, "path", placed->path);
    gdj_add_range_json(object, (Range){placed->start, placed->end});
    gdj_json_add_string_or_null(object, "class", finding->class_name);
    gdj_json_add_string_or_null(object, "member", finding->member);
    if (finding->jvm_name.length)
        gdj_json_add_string(object, "jvmName", finding->jvm_name);
    return object;
}
