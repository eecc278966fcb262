// Leads from scenes to the declarations that they use, and back. Both requests answer null wherever a general
// language server has the answer.
#include "analysis/scenes/navigation.h"

#include "lsp/server/handlers.h"
#include "lsp/server/locations.h"
#include "lsp/server/subjects.h"

// Where a request points. `served` is NULL if that is in no project.
typedef struct {
    const Served *served;
    Str path;
    uint32_t offset;
} Cursor;

// False if the parameters are invalid.
static bool read_cursor(const Session *session, Arena *arena, const cJSON *params, Cursor *cursor) {
    const Document *document = gdj_named_document(session, arena, params);
    *cursor = (Cursor){0};
    if (!document)
        return gdj_json_text_at(params, "textDocument.uri").data != NULL;
    const Served *served = gdj_holder_of(&session->projects, arena, document->identity, &cursor->path);
    cursor->served = served && gdj_has_surveys(served) && served->workspace->analyses.count ? served : NULL;
    return gdj_read_offset(&document->content, gdj_json_at(params, "position"), &cursor->offset);
}

static cJSON *answer(const Session *session, Arena *arena, const Cursor *cursor, FilePlaces places) {
    if (places.count == 0)
        return cJSON_CreateNull();
    cJSON *locations = cJSON_CreateArray();
    ClientFile file = {0};
    VEC_EACH (place, places) {
        if (place == places.items || !gdj_str_equal(place->path, place[-1].path))
            file = gdj_client_file(session, cursor->served, arena, place->path);
        gdj_add_location(gdj_json_append_object(locations), &file, place->span);
    }
    return locations;
}

cJSON *gdj_on_definition(Session *session, Arena *arena, const cJSON *params) {
    Cursor cursor;
    if (!read_cursor(session, arena, params, &cursor))
        return NULL;
    FilePlaces places = {0};
    if (cursor.served)
        places = gdj_scene_definitions(cursor.served->workspace, arena, cursor.path, cursor.offset);
    return answer(session, arena, &cursor, places);
}

cJSON *gdj_on_references(Session *session, Arena *arena, const cJSON *params) {
    Cursor cursor;
    if (!read_cursor(session, arena, params, &cursor))
        return NULL;
    FilePlaces places = {0};
    if (cursor.served)
        places = gdj_scene_references(cursor.served->workspace, arena, cursor.path, cursor.offset,
                                      cJSON_IsTrue(gdj_json_at(params, "context.includeDeclaration")));
    return answer(session, arena, &cursor, places);
}
