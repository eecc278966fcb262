// Agrees with the client on what each side can do, and follows its workspace folders.
#include "lsp/server/handlers.h"
#include "lsp/server/uri.h"
#include "lsp/version.h"

enum { SYNC_INCREMENTAL = 2 };

static bool offers(const cJSON *params, const char *keys, const char *wanted) {
    const cJSON *offer, *all = gdj_json_at(params, keys);
    cJSON_ArrayForEach(offer, all) {
        if (cJSON_IsString(offer) && strcmp(offer->valuestring, wanted) == 0)
            return true;
    }
    return false;
}

static void for_each_folder(Session *session, Arena *arena, const cJSON *folders,
                            void (*action)(Projects *, Str)) {
    const cJSON *folder;
    cJSON_ArrayForEach(folder, folders) {
        action(&session->projects, gdj_path_of_uri(arena, gdj_json_text_at(folder, "uri")));
    }
}

static void add_capabilities(cJSON *capabilities, const Session *session) {
    cJSON_AddStringToObject(capabilities, "positionEncoding",
                            session->encoding == ENCODING_UTF8 ? "utf-8" : "utf-16");
    cJSON *sync = cJSON_AddObjectToObject(capabilities, "textDocumentSync");
    cJSON_AddTrueToObject(sync, "openClose");
    cJSON_AddNumberToObject(sync, "change", SYNC_INCREMENTAL);
    cJSON_AddTrueToObject(sync, "save");
    cJSON_AddTrueToObject(capabilities, "hoverProvider");
    if (session->takes_code_actions)
        cJSON_AddItemToArray(
            cJSON_AddArrayToObject(cJSON_AddObjectToObject(capabilities, "codeActionProvider"),
                                   "codeActionKinds"),
            cJSON_CreateString("quickfix"));
    cJSON *folders =
        cJSON_AddObjectToObject(cJSON_AddObjectToObject(capabilities, "workspace"), "workspaceFolders");
    cJSON_AddTrueToObject(folders, "supported");
    cJSON_AddTrueToObject(folders, "changeNotifications");
}

cJSON *gdj_on_initialize(Session *session, Arena *arena, const cJSON *params) {
    if (!cJSON_IsObject(params))
        return NULL;
    session->encoding =
        offers(params, "capabilities.general.positionEncodings", "utf-8") ? ENCODING_UTF8 : ENCODING_UTF16;
    session->hovers_in_markdown = offers(params, "capabilities.textDocument.hover.contentFormat", "markdown");
    // Without literals an action could only be a command.
    session->takes_code_actions =
        cJSON_IsObject(gdj_json_at(params, "capabilities.textDocument.codeAction.codeActionLiteralSupport"));
    session->takes_document_changes =
        cJSON_IsTrue(gdj_json_at(params, "capabilities.workspace.workspaceEdit.documentChanges"));
    session->takes_related_information =
        cJSON_IsTrue(gdj_json_at(params, "capabilities.textDocument.publishDiagnostics.relatedInformation"));
    for_each_folder(session, arena, gdj_json_at(params, "workspaceFolders"), gdj_projects_add_folder);
    if (session->projects.folders.paths.count == 0)
        gdj_projects_add_folder(&session->projects,
                                gdj_path_of_uri(arena, gdj_json_text_at(params, "rootUri")));

    cJSON *result = cJSON_CreateObject();
    add_capabilities(cJSON_AddObjectToObject(result, "capabilities"), session);
    cJSON *info = cJSON_AddObjectToObject(result, "serverInfo");
    cJSON_AddStringToObject(info, "name", "gdjls");
    cJSON_AddStringToObject(info, "version", GDJ_VERSION);
    return result;
}

bool gdj_on_did_change_workspace_folders(Session *session, Arena *arena, const cJSON *params) {
    for_each_folder(session, arena, gdj_json_at(params, "event.removed"), gdj_projects_remove_folder);
    for_each_folder(session, arena, gdj_json_at(params, "event.added"), gdj_projects_add_folder);
    return cJSON_IsObject(gdj_json_at(params, "event"));
}
