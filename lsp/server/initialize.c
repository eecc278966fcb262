// Agrees with the client on what each side can do, and follows its workspace folders.
#include "lsp/server/builder.h"
#include "lsp/server/client.h"
#include "lsp/server/commands.h"
#include "lsp/server/uri.h"
#include "lsp/version.h"

enum { SYNC_INCREMENTAL = 2 };

static void for_each_folder(Session *session, Arena *arena, const cJSON *folders,
                            void (*action)(Projects *, Str)) {
    const cJSON *folder;
    cJSON_ArrayForEach(folder, folders) {
        action(&session->projects, gdj_path_of_uri(arena, gdj_json_text_at(folder, "uri")));
    }
}

static void add_listing(cJSON *capabilities, const char *provider, const char *key, cJSON *list) {
    cJSON_AddItemToObject(cJSON_AddObjectToObject(capabilities, provider), key, list);
}

static void add_providers(cJSON *capabilities, const Support *supports) {
    static const char *const kinds[] = {"quickfix", FIX_ALL_KIND}, *const triggers[] = {"@", "\"", "/", "%"};
    cJSON_AddTrueToObject(capabilities, "hoverProvider");
    if (supports->code_actions)
        add_listing(capabilities, "codeActionProvider", "codeActionKinds",
                    cJSON_CreateStringArray(kinds, COUNT_OF(kinds)));
    if (supports->completion)
        add_listing(capabilities, "completionProvider", "triggerCharacters",
                    cJSON_CreateStringArray(triggers, COUNT_OF(triggers)));
    if (supports->commands)
        add_listing(capabilities, "executeCommandProvider", "commands", gdj_command_names_json());
    if (supports->lenses)
        cJSON_AddObjectToObject(capabilities, "codeLensProvider");
    if (supports->hints)
        cJSON_AddTrueToObject(capabilities, "inlayHintProvider");
    if (supports->definitions)
        cJSON_AddTrueToObject(capabilities, "definitionProvider");
    if (supports->references)
        cJSON_AddTrueToObject(capabilities, "referencesProvider");
    if (supports->symbols)
        cJSON_AddTrueToObject(capabilities, "workspaceSymbolProvider");
}

static void add_capabilities(cJSON *capabilities, const Session *session) {
    cJSON_AddStringToObject(capabilities, "positionEncoding",
                            session->encoding == ENCODING_UTF8 ? "utf-8" : "utf-16");
    cJSON *sync = cJSON_AddObjectToObject(capabilities, "textDocumentSync");
    cJSON_AddTrueToObject(sync, "openClose");
    cJSON_AddNumberToObject(sync, "change", SYNC_INCREMENTAL);
    cJSON_AddTrueToObject(sync, "save");
    add_providers(capabilities, &session->client->supports);
    cJSON *folders =
        cJSON_AddObjectToObject(cJSON_AddObjectToObject(capabilities, "workspace"), "workspaceFolders");
    cJSON_AddTrueToObject(folders, "supported");
    cJSON_AddTrueToObject(folders, "changeNotifications");
}

cJSON *gdj_on_initialize(Session *session, Arena *arena, const cJSON *params) {
    if (!cJSON_IsObject(params))
        return NULL;
    session->encoding = gdj_json_lists(gdj_json_at(params, "capabilities.general.positionEncodings"), "utf-8")
                            ? ENCODING_UTF8
                            : ENCODING_UTF16;
    gdj_client_introduce(session, params);
    gdj_builder_initialize(session->builder, session->client->options);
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
