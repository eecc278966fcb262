// Findings as SARIF 2.1.0.
#include "analysis/rules/pages.h"
#include "lsp/formats/formats.h"
#include "lsp/server/uri.h"
#include "lsp/version.h"

// GitHub shows no more, and refuses a file with ten times as many.
enum { MOST_RELATED_PLACES = 100 };

// Braces are placeholders in a message, and `[text](target)` is a link.
static void add_message(Arena *arena, cJSON *object, const char *key, Str text) {
    bool may_link = gdj_str_contains(text, STR("]("));
    StrBuilder plain = {.arena = arena};
    for (size_t i = 0; i < text.length; i++) {
        char character = text.data[i];
        if (character == '{' || character == '}')
            gdj_append_char(&plain, character);
        else if (may_link && (character == '[' || character == ']' || character == '\\'))
            gdj_append_char(&plain, '\\');
        gdj_append_char(&plain, character);
    }
    gdj_json_add_string(cJSON_AddObjectToObject(object, key), "text", gdj_built(&plain));
}

static void add_artifact(const Selection *selection, cJSON *object, Str path) {
    cJSON *artifact = cJSON_AddObjectToObject(object, "artifactLocation");
    Str shown = gdj_checkout_path(selection, "GITHUB_WORKSPACE", path);
    if (gdj_str_equal(shown, path)) {
        gdj_json_add_string(artifact, "uri", gdj_uri_of_path(selection->arena, path));
        return;
    }
    gdj_json_add_string(artifact, "uri", gdj_percent_encoded(selection->arena, shown));
    cJSON_AddStringToObject(artifact, "uriBaseId", "%SRCROOT%");
}

static void add_region(cJSON *object, const char *key, Range range) {
    cJSON *region = cJSON_AddObjectToObject(object, key);
    cJSON_AddNumberToObject(region, "startLine", range.start.line);
    cJSON_AddNumberToObject(region, "startColumn", range.start.column);
    cJSON_AddNumberToObject(region, "endLine", range.end.line);
    cJSON_AddNumberToObject(region, "endColumn", range.end.column);
}

static cJSON *add_location(const Selection *selection, cJSON *array, Str path, Range range) {
    cJSON *location = gdj_json_append_object(array),
          *physical = cJSON_AddObjectToObject(location, "physicalLocation");
    add_artifact(selection, physical, path);
    add_region(physical, "region", range);
    return location;
}

static void add_fix(const Selection *selection, Workspace *workspace, cJSON *object, const Fix *fix) {
    add_message(selection->arena, object, "description", fix->title);
    cJSON *changes = cJSON_AddArrayToObject(object, "artifactChanges");
    VEC_EACH (file, fix->files) {
        cJSON *change = gdj_json_append_object(changes);
        add_artifact(selection, change, file->path);
        cJSON *replacements = cJSON_AddArrayToObject(change, "replacements");
        VEC_EACH (edit, file->edits) {
            cJSON *replacement = gdj_json_append_object(replacements);
            add_region(replacement, "deletedRegion",
                       gdj_range_in(selection, workspace, file->path, edit->span));
            gdj_json_add_string(cJSON_AddObjectToObject(replacement, "insertedContent"), "text",
                                edit->text.length ? edit->text : STR(""));
        }
    }
    cJSON_AddStringToObject(cJSON_AddObjectToObject(object, "properties"), "safety",
                            gdj_safety_name(fix->safety));
}

static void add_result(const Selection *selection, cJSON *result, const PlacedFinding *placed, Map *written) {
    static const char *const levels[] = {
        [SEVERITY_ERROR] = "error", [SEVERITY_WARNING] = "warning", [SEVERITY_INFO] = "note"};
    const Finding *finding = &placed->finding;
    cJSON_AddStringToObject(result, "ruleId", gdj_rule(finding->rule)->name);
    cJSON_AddNumberToObject(result, "ruleIndex", finding->rule);
    cJSON_AddStringToObject(result, "level", levels[finding->severity]);
    add_message(selection->arena, result, "message", finding->message);
    add_location(selection, cJSON_AddArrayToObject(result, "locations"), gdj_marked_path(placed),
                 (Range){placed->start, placed->end});
    cJSON *places = cJSON_AddArrayToObject(result, "relatedLocations"),
          *fixes = cJSON_AddArrayToObject(result, "fixes");
    VEC_EACH (related, finding->related) {
        if (related - finding->related.items == MOST_RELATED_PLACES)
            break;
        cJSON *location =
            add_location(selection, places, related->path,
                         gdj_range_in(selection, placed->workspace, related->path, related->span));
        cJSON_AddNumberToObject(location, "id", (double)(related - finding->related.items));
        add_message(selection->arena, location, "message", related->message);
    }
    VEC_EACH (fix, placed->fixes)
        if (fix->files.count && gdj_is_new_fix(selection->arena, written, fix))
            add_fix(selection, placed->workspace, gdj_json_append_object(fixes), fix);
}

static void add_rule(Arena *arena, cJSON *object, RuleId rule) {
    RulePage page = gdj_page_of_rule(arena, rule);
    cJSON_AddStringToObject(object, "id", gdj_rule(rule)->name);
    add_message(arena, object, "shortDescription", page.summary);
    add_message(arena, object, "fullDescription", page.reason);
    // No placeholders are filled into a help text, whose examples are full of braces.
    cJSON *help = cJSON_AddObjectToObject(object, "help");
    gdj_json_add_string(help, "text", page.text);
    gdj_json_add_string(help, "markdown", page.text);
}

void gdj_write_sarif(const CheckResults *results, Printer *out) {
    cJSON *document = cJSON_CreateObject();
    cJSON_AddStringToObject(
        document, "$schema",
        "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json");
    cJSON_AddStringToObject(document, "version", "2.1.0");
    cJSON *run = gdj_json_append_object(cJSON_AddArrayToObject(document, "runs"));
    cJSON *driver = cJSON_AddObjectToObject(cJSON_AddObjectToObject(run, "tool"), "driver");
    cJSON_AddStringToObject(driver, "name", "gdjls");
    cJSON_AddStringToObject(driver, "version", GDJ_VERSION);
    cJSON *rules = cJSON_AddArrayToObject(driver, "rules");
    for (RuleId rule = 0; rule < RULE_COUNT; rule++)
        add_rule(out->arena, gdj_json_append_object(rules), rule);
    cJSON_AddStringToObject(run, "columnKind", "unicodeCodePoints");
    cJSON_AddItemToObject(run, "newlineSequences",
                          cJSON_CreateStringArray((const char *[]){"\r\n", "\n", "\r"}, 3));
    cJSON *array = cJSON_AddArrayToObject(run, "results");
    Map written = {0};
    VEC_EACH (placed, results->findings)
        add_result(results->selection, gdj_json_append_object(array), placed, &written);
    gdj_print_json(out, document);
}
