// Quick fixes for the findings that a range touches.
#include "analysis/fixes/fixes.h"
#include "lsp/server/diagnostics.h"
#include "lsp/server/handlers.h"

typedef struct {
    const Session *session;
    Arena *arena;
    const Served *served;
    const Document *document;
    Span range;
    cJSON *actions;
} Request;

static cJSON *edits_json(const ClientText *text, const Edits *edits) {
    cJSON *array = cJSON_CreateArray();
    VEC_EACH (edit, *edits) {
        cJSON *item = gdj_json_append_object(array);
        cJSON_AddItemToObject(item, "range", gdj_range_json(text, edit->span));
        gdj_json_add_string(item, "newText", edit->text);
    }
    return array;
}

static cJSON *workspace_edit_json(const Request *request, const Fix *fix) {
    bool is_versioned = request->session->takes_document_changes;
    cJSON *edit = cJSON_CreateObject();
    cJSON *changes = is_versioned ? cJSON_AddArrayToObject(edit, "documentChanges")
                                  : cJSON_AddObjectToObject(edit, "changes");
    VEC_EACH (edited, fix->files) {
        ClientFile file = gdj_client_file(request->session, request->served, request->arena, edited->path);
        cJSON *edits = edits_json(&file.text, &edited->edits);
        if (!is_versioned) {
            cJSON_AddItemToObject(changes, gdj_str_copy(request->arena, file.uri).data, edits);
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

static cJSON *action_with(const Request *request, const cJSON *edit) {
    cJSON *action;
    cJSON_ArrayForEach(action, request->actions) {
        if (cJSON_Compare(gdj_json_at(action, "edit"), edit, true))
            return action;
    }
    return NULL;
}

// Several findings may have one fix, as all the members of a class that is no script do.
static void add_action(const Request *request, const Finding *finding, const Fix *fix, bool is_preferred) {
    cJSON *edit = workspace_edit_json(request, fix), *action = action_with(request, edit);
    if (action) {
        cJSON_Delete(edit);
    } else {
        action = gdj_json_append_object(request->actions);
        gdj_json_add_string(action, "title", fix->title);
        cJSON_AddStringToObject(action, "kind", "quickfix");
        cJSON_AddBoolToObject(action, "isPreferred", is_preferred);
        cJSON_AddArrayToObject(action, "diagnostics");
        cJSON_AddItemToObject(action, "edit", edit);
    }
    cJSON *diagnostics = cJSON_GetObjectItemCaseSensitive(action, "diagnostics");
    cJSON *diagnostic = gdj_diagnostic_json(&request->document->content, finding), *other;
    cJSON_ArrayForEach(other, diagnostics) {
        if (cJSON_Compare(other, diagnostic, true)) {
            cJSON_Delete(diagnostic); // Two games compile the file.
            return;
        }
    }
    cJSON_AddItemToArray(diagnostics, diagnostic);
}

static void add_actions(const Request *request, Analysis *analysis, const ModuleFile *file) {
    VEC_EACH (finding, file->check.findings) {
        if (finding->span.end < request->range.start || request->range.end < finding->span.start)
            continue;
        Fixes fixes = gdj_fixes(request->arena, analysis, file, finding);
        VEC_EACH (fix, fixes)
            add_action(request, finding, fix, fix == fixes.items && fix->safety != FIX_CHOICE);
    }
}

static bool wants_quick_fixes(const cJSON *params) {
    const cJSON *kind, *kinds = gdj_json_at(params, "context.only");
    cJSON_ArrayForEach(kind, kinds) {
        if (cJSON_IsString(kind) && gdj_str_is_one_of(gdj_str(kind->valuestring), "quickfix "))
            return true; // The empty kind is the root of all.
    }
    return !cJSON_IsArray(kinds);
}

static bool read_offset(const Document *document, const cJSON *position, uint32_t *offset) {
    Place place;
    if (!gdj_read_position(&document->content, position, &place))
        return false;
    uint32_t mark_length = gdj_mark_length(document->content.text);
    *offset = place.offset < mark_length ? 0 : place.offset - mark_length;
    return true;
}

cJSON *gdj_on_code_action(Session *session, Arena *arena, const cJSON *params) {
    Request request = {
        .session = session, .arena = arena, .document = gdj_named_document(session, arena, params)};
    if (!request.document)
        return gdj_json_text_at(params, "textDocument.uri").data ? cJSON_CreateArray() : NULL;
    if (!read_offset(request.document, gdj_json_at(params, "range.start"), &request.range.start) ||
        !read_offset(request.document, gdj_json_at(params, "range.end"), &request.range.end))
        return NULL;
    request.actions = cJSON_CreateArray();
    SourceFile *source;
    request.served = gdj_owner_of(&session->projects, arena, request.document->identity, &source);
    if (!request.served || !session->takes_code_actions || !wants_quick_fixes(params))
        return request.actions;
    VEC_EACH (analysis, request.served->workspace->analyses) {
        const ModuleFile *file = gdj_map_get(&(*analysis)->files_by_path, source->path);
        if (file)
            add_actions(&request, *analysis, file);
    }
    return request.actions;
}
