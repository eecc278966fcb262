// The client's notifications about files. One that is not a local file is passed over.
#include "analysis/project/disk.h"
#include "lsp/server/builder.h"
#include "lsp/server/uri.h"

static void take_version(Session *session, Document *document, const cJSON *params) {
    const cJSON *version = gdj_json_at(params, "textDocument.version");
    if (cJSON_IsNumber(version))
        document->version = version->valueint;
    gdj_tracker_touch(&session->tracker, document->identity);
}

bool gdj_on_did_open(Session *session, Arena *arena, const cJSON *params) {
    Str uri = gdj_json_text_at(params, "textDocument.uri"), path = gdj_path_of_uri(arena, uri);
    Str text = gdj_json_text_at(params, "textDocument.text");
    if (path.length && text.data)
        take_version(session, gdj_documents_open(&session->documents, uri, path, text, session->encoding),
                     params);
    return uri.data && text.data;
}

bool gdj_on_did_change(Session *session, Arena *arena, const cJSON *params) {
    Document *document = gdj_named_document(session, arena, params);
    if (!document)
        return true;
    const cJSON *change, *changes = gdj_json_at(params, "contentChanges");
    if (!cJSON_IsArray(changes))
        return false;
    bool is_valid = true;
    cJSON_ArrayForEach(change, changes) {
        is_valid &= gdj_documents_change(&session->documents, document, change);
    }
    take_version(session, document, params);
    return is_valid;
}

bool gdj_on_did_close(Session *session, Arena *arena, const cJSON *params) {
    Document *document = gdj_named_document(session, arena, params);
    if (document) {
        gdj_tracker_touch(&session->tracker, document->identity);
        gdj_documents_close(&session->documents, document);
    }
    return true;
}

// Returns the file's identity, or nothing.
static Str notice_uri(Session *session, Arena *arena, Str uri) {
    Str path = gdj_path_of_uri(arena, uri);
    Str identity = path.length ? gdj_identity_of(arena, path) : path;
    if (identity.length)
        gdj_tracker_notice(&session->tracker, arena, identity);
    return identity;
}

bool gdj_on_did_save(Session *session, Arena *arena, const cJSON *params) {
    Str identity = notice_uri(session, arena, gdj_json_text_at(params, "textDocument.uri"));
    if (identity.length)
        gdj_builder_notice_save(session->builder, arena, identity);
    return true;
}

bool gdj_on_did_change_watched_files(Session *session, Arena *arena, const cJSON *params) {
    const cJSON *change, *changes = gdj_json_at(params, "changes");
    cJSON_ArrayForEach(change, changes) {
        notice_uri(session, arena, gdj_json_text_at(change, "uri"));
    }
    return cJSON_IsArray(changes);
}
