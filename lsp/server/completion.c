// Completes Godot's annotations, and Godot's names in strings. All else is the general language server's.
#include "analysis/fixes/annotation_choices.h"
#include "lsp/server/handlers.h"
#include "lsp/server/locations.h"
#include "lsp/server/string_completion.h"
#include "lsp/server/subjects.h"

static void add_annotation(cJSON *items, const ClientText *text, Span typed, const AnnotationChoice *choice) {
    enum { KIND_INTERFACE = 8 };
    cJSON *item = gdj_json_append_object(items);
    gdj_json_add_string(item, "label", choice->name);
    cJSON_AddNumberToObject(item, "kind", KIND_INTERFACE);
    cJSON_AddStringToObject(item, "detail", "Godot annotation");
    cJSON_AddStringToObject(item, "documentation", choice->purpose);
    cJSON_AddItemToObject(item, "textEdit",
                          gdj_edit_json(text, (Edit){.span = typed, .text = choice->spelling}));
    if (choice->imports.count)
        cJSON_AddItemToObject(item, "additionalTextEdits", gdj_edits_json(text, &choice->imports));
}

cJSON *gdj_on_completion(Session *session, Arena *arena, const cJSON *params) {
    const Document *document = gdj_named_document(session, arena, params);
    uint32_t offset;
    if (!document)
        return gdj_answer_for_closed(params);
    if (!gdj_read_offset(&document->content, gdj_json_at(params, "position"), &offset))
        return NULL;
    cJSON *list = cJSON_CreateObject(), *items = cJSON_AddArrayToObject(list, "items");
    Subjects subjects = gdj_subjects_of(session, arena, document->identity);
    Span typed;
    if (subjects.count)
        VEC_EACH (choice, gdj_annotation_choices(arena, subjects.items[0].analysis, subjects.items[0].file,
                                                 offset, &typed))
            add_annotation(items, &document->content, typed, choice);
    bool may_be_in_string = !items->child && subjects.count && gdj_has_surveys(subjects.items[0].served);
    cJSON_AddBoolToObject(list, "isIncomplete",
                          may_be_in_string &&
                              gdj_add_string_completions(session, arena, document, offset, items));
    return list;
}
