// Completes Godot's annotations, and Godot's names in strings. All else is the general language server's.
#include "analysis/scenes/completion.h"

#include "analysis/fixes/annotation_choices.h"
#include "lsp/server/handlers.h"
#include "lsp/server/locations.h"
#include "lsp/server/subjects.h"

// `kind` is the protocol's CompletionItemKind, written out because cJSON prints numbers slowly.
static cJSON *add_item(cJSON *items, Str label, const char *kind, const ClientText *text, Edit edit) {
    cJSON *item = gdj_json_append_object(items);
    cJSON_AddItemToObjectCS(item, "label", gdj_json_string(label));
    cJSON_AddItemToObjectCS(item, "kind", cJSON_CreateRaw(kind));
    cJSON_AddItemToObjectCS(item, "textEdit", gdj_edit_json(text, edit));
    return item;
}

static void add_annotations(Arena *arena, cJSON *items, Subject subject, const ClientText *text,
                            uint32_t offset) {
    static const char interface[] = "8";
    Span typed;
    VEC_EACH (choice, gdj_annotation_choices(arena, subject.analysis, subject.file, offset, &typed)) {
        cJSON *item =
            add_item(items, choice->name, interface, text, (Edit){.span = typed, .text = choice->spelling});
        gdj_json_add_constant(item, "detail", "Godot annotation");
        gdj_json_add_constant(item, "documentation", choice->purpose);
        if (choice->imports.count)
            cJSON_AddItemToObjectCS(item, "additionalTextEdits", gdj_edits_json(text, &choice->imports));
    }
}

// Returns whether typing on could bring others.
static bool add_names(Arena *arena, cJSON *items, Subject subject, const ClientText *text, uint32_t offset) {
    static const char *const kinds[] = {[OFFER_NODE] = "18",   [OFFER_FILE] = "17",  [OFFER_FOLDER] = "19",
                                        [OFFER_ACTION] = "21", [OFFER_METHOD] = "2", [OFFER_SIGNAL] = "23"};
    StringCompletion completion =
        gdj_complete_string(arena, subject.served->workspace, subject.file->source->path, offset);
    VEC_EACH (offer, completion.offers) {
        cJSON *item = add_item(items, offer->value, kinds[offer->kind], text,
                               (Edit){.span = completion.replaced, .text = offer->text});
        if (offer->detail.length)
            gdj_json_add_string(item, "detail", offer->detail);
        gdj_json_add_string(item, "filterText", offer->text);
        gdj_json_add_string(item, "sortText",
                            gdj_str_format(arena, "%04td", offer - completion.offers.items));
    }
    return completion.is_partial;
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
    if (subjects.count)
        add_annotations(arena, items, subjects.items[0], &document->content, offset);
    bool may_be_in_string = !items->child && subjects.count && gdj_has_surveys(subjects.items[0].served);
    cJSON_AddBoolToObject(list, "isIncomplete",
                          may_be_in_string &&
                              add_names(arena, items, subjects.items[0], &document->content, offset));
    return list;
}
