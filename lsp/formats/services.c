// Findings as GitHub's workflow commands, and as GitLab's code quality report.
#include "analysis/base/md5.h"
#include "analysis/project/disk.h"
#include "analysis/workspace/surveys.h"
#include "lsp/formats/formats.h"

#include <stdlib.h>

Str gdj_checkout_path(const Selection *selection, const char *variable, Str path) {
    Arena *arena = selection->arena;
    const char *value = getenv(variable);
    Str checkout = value && *value ? gdj_path_absolute(arena, gdj_str(value)) : selection->working_directory;
    // A repository holds a file's text only under its real path.
    Str real_checkout = gdj_path_real(arena, checkout), real = gdj_path_real(arena, path);
    if (gdj_path_is_within(real, real_checkout))
        return gdj_path_relative(arena, real_checkout, real);
    return gdj_path_is_within(path, checkout) ? gdj_path_relative(arena, checkout, path) : path;
}

Str gdj_marked_path(const PlacedFinding *placed) {
    const Module *module = gdj_module_around(placed->workspace, placed->absolute_path);
    bool is_about_module = gdj_str_equal(placed->absolute_path, module->directory) ||
                           gdj_str_equal(placed->absolute_path, module->godot_root);
    return is_about_module && module->build_script.length ? module->build_script : placed->absolute_path;
}

// The runner decodes only its own few escapes, so other control characters are left to the printer.
static void print_escaped(Printer *out, Str text, const char *escaped) {
    StrBuilder result = {.arena = out->arena};
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] && strchr(escaped, text.data[i]))
            gdj_append_format(&result, "%%%02X", text.data[i]);
        else
            gdj_append_char(&result, text.data[i]);
    }
    gdj_print(out, STYLE_PLAIN, "%.*s", STR_ARG(gdj_built(&result)));
}

void gdj_write_github(const CheckResults *results, Printer *out) {
    static const char *const levels[] = {
        [SEVERITY_ERROR] = "error", [SEVERITY_WARNING] = "warning", [SEVERITY_INFO] = "notice"};
    VEC_EACH (placed, results->findings) {
        Str path = gdj_checkout_path(results->selection, "GITHUB_WORKSPACE", gdj_marked_path(placed));
        fputs("::", out->stream); // The printer would escape it.
        gdj_print(out, STYLE_PLAIN, "%s file=", levels[placed->finding.severity]);
        print_escaped(out, path, "%\r\n:,");
        gdj_print(out, STYLE_PLAIN, ",line=%u,endLine=%u", placed->start.line, placed->end.line);
        // An annotation of several lines may have no columns.
        if (placed->start.line == placed->end.line)
            gdj_print(out, STYLE_PLAIN, ",col=%u,endColumn=%u", placed->start.column, placed->end.column);
        gdj_print(out, STYLE_PLAIN, ",title=gdjls (%s)::", gdj_rule(placed->finding.rule)->name);
        // The job's log shows the message alone.
        print_escaped(out,
                      gdj_str_format(out->arena, "%.*s:%u:%u: %.*s", STR_ARG(path), placed->start.line,
                                     placed->start.column, STR_ARG(placed->finding.message)),
                      "%\r\n");
        gdj_end_line(out);
    }
}

// GitLab shows one finding per fingerprint, and takes a new one for a new fault, so no line goes into it.
static Str fingerprint(Arena *arena, Map *repeats, Str path, const Finding *finding) {
    Str key = gdj_str_format(arena, "%.*s\n%s\n%.*s", STR_ARG(path), gdj_rule(finding->rule)->name,
                             STR_ARG(finding->message));
    MapEntry *entry = gdj_map_entry(arena, repeats, key);
    uint32_t *count = entry->value = entry->value ? entry->value : NEW(arena, uint32_t);
    return gdj_md5_text(arena, gdj_str_format(arena, "%u\n%s", (*count)++, key.data));
}

void gdj_write_gitlab(const CheckResults *results, Printer *out) {
    static const char *const levels[] = {
        [SEVERITY_ERROR] = "critical", [SEVERITY_WARNING] = "minor", [SEVERITY_INFO] = "info"};
    cJSON *document = cJSON_CreateArray();
    Map repeats = {0};
    VEC_EACH (placed, results->findings) {
        Str path = gdj_checkout_path(results->selection, "CI_PROJECT_DIR", gdj_marked_path(placed));
        cJSON *object = gdj_json_append_object(document);
        gdj_json_add_string(object, "description", placed->finding.message);
        cJSON_AddStringToObject(object, "check_name", gdj_rule(placed->finding.rule)->name);
        gdj_json_add_string(object, "fingerprint", fingerprint(out->arena, &repeats, path, &placed->finding));
        cJSON_AddStringToObject(object, "severity", levels[placed->finding.severity]);
        cJSON *location = cJSON_AddObjectToObject(object, "location");
        gdj_json_add_string(location, "path", path);
        cJSON *lines = cJSON_AddObjectToObject(location, "lines");
        cJSON_AddNumberToObject(lines, "begin", placed->start.line);
        cJSON_AddNumberToObject(lines, "end", placed->end.line);
    }
    gdj_print_json(out, document);
}
