#include "lsp/server/locations.h"

#include "lsp/server/client.h"

void gdj_add_location(cJSON *object, const ClientFile *file, Span span) {
    gdj_json_add_string(object, "uri", file->uri);
    cJSON_AddItemToObject(object, "range", gdj_range_json(&file->text, span));
}

cJSON *gdj_edit_json(const ClientText *text, Edit edit) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToObjectCS(object, "range", gdj_range_json(text, edit.span));
    cJSON_AddItemToObjectCS(object, "newText", gdj_json_string(edit.text));
    return object;
}

cJSON *gdj_edits_json(const ClientText *text, const Edits *edits) {
    cJSON *array = cJSON_CreateArray();
    VEC_EACH (edit, *edits)
        cJSON_AddItemToArray(array, gdj_edit_json(text, *edit));
    return array;
}

cJSON *gdj_workspace_edit_json(const Session *session, const Served *served, Arena *arena, const Fix *fix) {
    bool is_versioned = session->client->supports.document_changes;
    cJSON *edit = cJSON_CreateObject();
    cJSON *changes = is_versioned ? cJSON_AddArrayToObject(edit, "documentChanges")
                                  : cJSON_AddObjectToObject(edit, "changes");
    VEC_EACH (edited, fix->files) {
        ClientFile file = gdj_client_file(session, served, arena, edited->path);
        cJSON *edits = gdj_edits_json(&file.text, &edited->edits);
        if (!is_versioned) {
            cJSON_AddItemToObject(changes, gdj_str_copy(arena, file.uri).data, edits);
            continue;
        }
        cJSON *change = gdj_json_append_object(changes),
              *identifier = cJSON_AddObjectToObject(change, "textDocument");
        gdj_json_add_string(identifier, "uri", file.uri);
        cJSON_AddItemToObject(identifier, "version",
                              file.document ? cJSON_CreateNumber(file.document->version)
                                            : cJSON_CreateNull());
        cJSON_AddItemToObject(change, "edits", edits);
    }
    return edit;
}
