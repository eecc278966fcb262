#include "lsp/server/string_completion.h"

#include "analysis/scenes/completion.h"
#include "lsp/server/subjects.h"

// The protocol's CompletionItemKind.
static const int item_kinds[] = {[OFFER_NODE] = 18,   [OFFER_FILE] = 17,  [OFFER_FOLDER] = 19,
                                 [OFFER_ACTION] = 21, [OFFER_METHOD] = 2, [OFFER_SIGNAL] = 23};

bool gdj_add_string_completions(const Session *session, Arena *arena, const Document *document,
                                uint32_t offset, cJSON *items) {
    SourceFile *source;
    const Served *served = gdj_owner_of(&session->projects, arena, document->identity, &source);
    if (!served || !gdj_has_surveys(served))
        return false;
    StringCompletion completion = gdj_complete_string(arena, served->workspace, source->path, offset);
    VEC_EACH (offer, completion.offers) {
        cJSON *item = gdj_json_append_object(items), *edit = cJSON_AddObjectToObject(item, "textEdit");
        gdj_json_add_string(item, "label", offer->value);
        cJSON_AddNumberToObject(item, "kind", item_kinds[offer->kind]);
        if (offer->detail.length)
            gdj_json_add_string(item, "detail", offer->detail);
        gdj_json_add_string(item, "filterText", offer->text);
        gdj_json_add_string(item, "sortText",
                            gdj_str_format(arena, "%04td", offer - completion.offers.items));
        cJSON_AddItemToObject(edit, "range", gdj_range_json(&document->content, completion.replaced));
        gdj_json_add_string(edit, "newText", offer->text);
    }
    return completion.is_partial;
}
