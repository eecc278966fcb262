// Findings in our own JSON, with their fixes and related places.
#include "lsp/formats/formats.h"

static cJSON *add_place(const Selection *selection, Workspace *workspace, cJSON *array, Str path, Span span) {
    cJSON *object = gdj_json_append_object(array);
    gdj_json_add_string(object, "path", gdj_shown_path(selection, path));
    gdj_add_range_json(object, gdj_range_in(selection, workspace, path, span));
    return object;
}

static void add_fix(const Selection *selection, Workspace *workspace, cJSON *object, const Fix *fix) {
    gdj_json_add_string(object, "title", fix->title);
    cJSON_AddStringToObject(object, "safety", gdj_safety_name(fix->safety));
    cJSON *edits = cJSON_AddArrayToObject(object, "edits");
    VEC_EACH (file, fix->files)
        VEC_EACH (edit, file->edits)
            gdj_json_add_string(add_place(selection, workspace, edits, file->path, edit->span), "text",
                                edit->text);
}

void gdj_write_json(const CheckResults *results, Printer *out) {
    const Selection *selection = results->selection;
    Map written = {0};
    cJSON *document = cJSON_CreateObject(), *findings = cJSON_AddArrayToObject(document, "findings");
    VEC_EACH (placed, results->findings) {
        cJSON *object = gdj_finding_json(placed);
        cJSON_AddItemToArray(findings, object);
        cJSON *fixes = cJSON_AddArrayToObject(object, "fixes"),
              *places = cJSON_AddArrayToObject(object, "related");
        VEC_EACH (fix, placed->fixes)
            if (fix->files.count && gdj_is_new_fix(selection->arena, &written, fix))
                add_fix(selection, placed->workspace, gdj_json_append_object(fixes), fix);
        VEC_EACH (related, placed->finding.related)
            gdj_json_add_string(add_place(selection, placed->workspace, places, related->path, related->span),
                                "message", related->message);
    }
    cJSON *notes = cJSON_AddArrayToObject(document, "notes");
    VEC_EACH (note, results->notes)
        cJSON_AddItemToArray(notes, gdj_finding_json(note));
    cJSON_AddNumberToObject(document, "files", results->files);
    cJSON_AddNumberToObject(document, "scripts", results->scripts);
    cJSON_AddNumberToObject(document, "unknown", results->unknowns);
    cJSON_AddNumberToObject(document, "fixed", results->fixed);
    gdj_print_json(out, document);
}
