#include "lsp/server/announcements.h"

#include "lsp/server/client.h"
#include "lsp/server/inlays.h"
#include "lsp/server/lenses.h"
#include "lsp/server/uri.h"

static cJSON *extra_json(const Session *session, Arena *arena, const Document *document, Extra extra) {
    return extra == EXTRA_LENSES ? gdj_lenses_json(session, arena, document)
                                 : gdj_inlays_json(session, arena, document, (Span){0, UINT32_MAX});
}

static bool can_refresh(const Session *session, Extra extra) {
    return extra == EXTRA_LENSES ? session->client->supports.lens_refresh
                                 : session->client->supports.hint_refresh;
}

// Never 0.
static uint64_t hash_of(const cJSON *json) {
    char *printed = cJSON_PrintUnformatted(json);
    uint64_t hash = gdj_str_hash(0, gdj_str(printed)) | 1;
    cJSON_free(printed);
    return hash;
}

static uint64_t extra_hash(const Session *session, Arena *arena, const Document *document, Extra extra) {
    cJSON *json = extra_json(session, arena, document, extra);
    uint64_t hash = hash_of(json);
    cJSON_Delete(json);
    return hash;
}

static bool is_to_be_remembered(const Session *session, const Document *document, Extra extra) {
    return can_refresh(session, extra) && !document->shown_extras[extra];
}

cJSON *gdj_on_code_lens(Session *session, Arena *arena, const cJSON *params) {
    Document *document = gdj_named_document(session, arena, params);
    if (!document)
        return gdj_answer_for_closed(params);
    cJSON *lenses = gdj_lenses_json(session, arena, document);
    if (is_to_be_remembered(session, document, EXTRA_LENSES))
        document->shown_extras[EXTRA_LENSES] = hash_of(lenses);
    return lenses;
}

cJSON *gdj_on_inlay_hint(Session *session, Arena *arena, const cJSON *params) {
    Document *document = gdj_named_document(session, arena, params);
    Span range;
    if (!document)
        return gdj_answer_for_closed(params);
    if (!gdj_read_range(&document->content, gdj_json_at(params, "range"), &range))
        return NULL;
    if (is_to_be_remembered(session, document, EXTRA_HINTS)) // Those of all lines, whichever are asked for.
        document->shown_extras[EXTRA_HINTS] = extra_hash(session, arena, document, EXTRA_HINTS);
    return gdj_inlays_json(session, arena, document, range);
}

// With no `suspects`, it looks at every document.
static void refresh(Session *session, Arena *arena, Extra extra, const PathSet *suspects) {
    static const char *const methods[] = {
        [EXTRA_LENSES] = "workspace/codeLens/refresh", [EXTRA_HINTS] = "workspace/inlayHint/refresh"};
    Document *document = session->documents.first;
    while (document &&
           (!document->shown_extras[extra] || (suspects && !gdj_path_set_has(suspects, document->identity)) ||
            document->shown_extras[extra] == extra_hash(session, arena, document, extra)))
        document = document->next;
    if (!document)
        return;
    for (document = session->documents.first; document; document = document->next)
        document->shown_extras[extra] = 0;
    gdj_ask_client(session, methods[extra], NULL, NULL, NULL);
}

void gdj_refresh_extras(Session *session, Arena *arena) {
    for (Extra extra = 0; extra < EXTRA_COUNT; extra++)
        refresh(session, arena, extra, NULL);
}

static bool is_source(Str path) {
    return gdj_language_of_path(path, &(Language){0});
}

static cJSON *uris_json(const Session *session, Arena *arena, const PathSet *outdated) {
    enum { MOST_URIS = 64 };
    cJSON *uris = cJSON_CreateArray();
    int count = 0;
    VEC_EACH (identity, outdated->paths) {
        SourceFile *source;
        const Served *served = gdj_owner_of(&session->projects, arena, *identity, &source);
        if (!served)
            continue;
        if (++count > MOST_URIS) {
            cJSON_Delete(uris);
            return cJSON_CreateNull();
        }
        const Document *document = gdj_document_of(&session->documents, *identity);
        cJSON_AddItemToArray(
            uris, gdj_json_string(document ? document->uri
                                           : gdj_uri_of_path(arena, gdj_served_client_path(served, arena,
                                                                                           source->path))));
    }
    return uris;
}

void gdj_announce_changes(Session *session, Arena *arena, const PathSet *outdated, bool has_other_projects) {
    // A scene changes the lenses of scripts that are not checked again.
    bool has_only_sources = !has_other_projects;
    VEC_EACH (identity, outdated->paths)
        has_only_sources = has_only_sources && is_source(*identity);
    refresh(session, arena, EXTRA_LENSES, has_only_sources ? outdated : NULL);
    refresh(session, arena, EXTRA_HINTS, has_other_projects ? NULL : outdated);
    if (!cJSON_IsTrue(gdj_json_at(session->client->options, "changeNotifications")))
        return;
    cJSON *params = cJSON_CreateObject();
    cJSON_AddItemToObject(params, "uris",
                          has_other_projects ? cJSON_CreateNull() : uris_json(session, arena, outdated));
    gdj_send_notification(session->transport, "gdjls/changed", params);
}
