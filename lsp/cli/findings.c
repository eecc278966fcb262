#include "lsp/cli/findings.h"

static PlacedFinding place(const Selection *selection, Str path, const LineIndex *lines, Str text,
                           Finding finding, ColumnMark *mark) {
    return (PlacedFinding){.path = gdj_shown_path(selection, path),
                           .absolute_path = path,
                           .start = gdj_next_position(lines, text, finding.span.start, mark),
                           .end = gdj_next_position(lines, text, finding.span.end, mark),
                           .finding = finding};
}

const PlacedText *gdj_placed_text(const Selection *selection, Workspace *workspace, Str path) {
    Arena *arena = selection->arena;
    PlacedText *file = gdj_map_get(selection->placed_texts, path);
    if (file)
        return file;
    file = NEW(arena, PlacedText);
    file->text = gdj_workspace_text(workspace, arena, path);
    LineIndex *lines = NEW(arena, LineIndex);
    *lines = gdj_lines_index(arena, file->text);
    file->lines = lines;
    file->mark = NEW(arena, ColumnMark);
    gdj_map_put(arena, selection->placed_texts, gdj_str_copy(arena, path), file);
    return file;
}

Range gdj_range_in(const Selection *selection, Workspace *workspace, Str path, Span span) {
    const PlacedText *file = gdj_placed_text(selection, workspace, path);
    return (Range){gdj_next_position(file->lines, file->text, span.start, file->mark),
                   gdj_next_position(file->lines, file->text, span.end, file->mark)};
}

PlacedFindings gdj_place_findings(const Selection *selection, Workspace *workspace, Str path,
                                  const Findings *findings) {
    PlacedFindings placed = {0};
    VEC_EACH (finding, *findings) {
        const PlacedText *file = gdj_placed_text(selection, workspace, path);
        VEC_PUSH(selection->arena, placed,
                 place(selection, path, file->lines, file->text, *finding, file->mark));
        VEC_LAST(placed).workspace = workspace;
    }
    return placed;
}

PlacedFinding gdj_place_finding(const Selection *selection, SourceFile *file, Finding finding) {
    return place(selection, file->path, gdj_source_lines(file), file->text, finding, &(ColumnMark){0});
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

cJSON *gdj_add_finding_json(cJSON *array, const PlacedFinding *placed) {
    const Finding *finding = &placed->finding;
    cJSON *object = gdj_json_append_object(array);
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

// cJSON leaves in DEL and the C1 controls, which a terminal obeys, and `##[`, which GitHub's runner does.
// They can only be in strings.
static void write_inert_json(const char *text, FILE *stream) {
    for (const char *unwritten = text;; text++) {
        text += strcspn(text, "#\x7F\xC2");
        const unsigned char *bytes = (const unsigned char *)text;
        bool is_c1 = bytes[0] == 0xC2 && bytes[1] >= 0x80 && bytes[1] <= 0x9F;
        if (bytes[0] && !is_c1 && bytes[0] != 0x7F && strncmp(text, "##[", strlen("##[")) != 0)
            continue;
        fwrite(unwritten, 1, (size_t)(text - unwritten), stream);
        if (!bytes[0])
            return;
        fprintf(stream, "\\u%04x", bytes[is_c1]);
        text += is_c1;
        unwritten = text + 1;
    }
}

void gdj_print_json(Printer *out, cJSON *document) {
    char *text = cJSON_Print(document);
    write_inert_json(text ? text : "null", out->stream);
    gdj_end_line(out);
    cJSON_free(text);
    cJSON_Delete(document);
}
