#include "lsp/server/session.h"

#include "lsp/server/diagnostics.h"
#include "lsp/server/uri.h"

void gdj_session_notice(Session *session, Arena *arena, Str identity) {
    ChangeKind kind = gdj_classify_change(&session->layout, &session->projects, arena, identity);
    if (kind == CHANGE_LAYOUT)
        session->projects.needs_discovery = true;
    else if (kind == CHANGE_SOURCE && !gdj_document_of(&session->documents, identity))
        gdj_path_set_add(&session->touched, identity);
}

static bool is_change_wanted(void *context, Arena *scratch, Str identity) {
    const Session *session = context;
    return gdj_classify_change(&session->layout, &session->projects, scratch, identity) != CHANGE_NONE;
}

static void on_disk_changes(void *session, Arena *scratch, const StrVec *identities) {
    VEC_EACH (identity, *identities)
        gdj_session_notice(session, scratch, *identity);
    gdj_session_settle(session);
}

void gdj_session_init(Session *session, uv_loop_t *loop, Transport *transport, WorkspaceOptions options) {
    *session = (Session){.arena = gdj_arena_new(), .options = options, .transport = transport};
    session->options.is_live = true;
    gdj_watcher_init(&session->watcher, loop, (WatcherListener){session, is_change_wanted, on_disk_changes});
}

void gdj_session_close(Session *session) {
    gdj_watcher_close(&session->watcher);
    gdj_layout_free(&session->layout);
    gdj_projects_free(&session->projects);
    while (session->documents.first)
        gdj_documents_close(&session->documents, session->documents.first);
    gdj_path_set_clear(&session->touched);
    gdj_path_set_clear(&session->told);
    gdj_arena_free(session->arena);
}

static void watch(Session *session, Arena *arena) {
    gdj_layout_update(&session->layout, arena, &session->projects);
    int failure = gdj_watcher_set_folders(&session->watcher, &session->layout.folders.paths);
    if (!failure)
        return;
    Str text = gdj_str_format(arena, "some folders cannot be watched (%s), so changes on disk may be missed",
                              failure == UV_ENOSPC || failure == UV_EMFILE
                                  ? "the system's limit on watches is reached"
                                  : uv_strerror(failure));
    if (gdj_path_set_add(&session->told, text))
        gdj_log_message(session->transport, MESSAGE_WARNING, text);
}

// Sources are read only once their folders are watched, so that no change falls between the two.
static bool find_projects(Session *session, Arena *arena) {
    enum { MOST_ATTEMPTS = 4 };
    int attempts = 0;
    while (gdj_projects_update(&session->projects, arena, &session->documents)) {
        watch(session, arena);
        session->projects.needs_discovery =
            ++attempts < MOST_ATTEMPTS && gdj_has_latecomers(&session->layout, &session->projects, arena);
    }
    return attempts > 0;
}

static void give_text(const Session *session, Served *served, Arena *arena, Str identity) {
    const Document *document = gdj_document_of(&session->documents, identity);
    Str path = gdj_served_path(served, arena, identity);
    if (document)
        gdj_workspace_set_text(served->workspace, path, gdj_engine_text(document));
    else
        gdj_workspace_read_file(served->workspace, path);
}

static void update_project(Session *session, Served *served, Arena *arena, PathSet *stale) {
    if (served->workspace) {
        VEC_EACH (identity, session->touched.paths)
            give_text(session, served, arena, *identity);
    } else {
        gdj_served_start(served, session->options);
        for (const Document *document = session->documents.first; document; document = document->next)
            give_text(session, served, arena, document->identity);
        VEC_EACH (setting, served->workspace->setting_findings)
            gdj_path_set_add(stale, gdj_identity_of(arena, setting->path));
    }
    Update update = gdj_workspace_update(served->workspace, arena);
    VEC_EACH (source, update.checked)
        gdj_path_set_add(stale, gdj_served_identity(served, arena, (*source)->path));
}

void gdj_session_settle(Session *session) {
    if (session->phase != PHASE_RUNNING ||
        (session->touched.paths.count == 0 && !session->projects.needs_discovery))
        return;
    Arena *arena = gdj_arena_new();
    PathSet stale = {0};
    // The file being typed in is published first.
    VEC_EACH (identity, session->touched.paths)
        gdj_path_set_add(&stale, *identity);
    bool has_other_projects = find_projects(session, arena);
    for (Served *served = session->projects.first; served; served = served->next)
        update_project(session, served, arena, &stale);
    if (has_other_projects) {
        gdj_list_published(session, &stale);
        gdj_tell_of_projects(session, arena);
    }
    VEC_EACH (identity, stale.paths)
        gdj_publish_diagnostics(session, arena, *identity);
    gdj_path_set_clear(&stale);
    gdj_path_set_clear(&session->touched);
    gdj_arena_free(arena);
}

ClientFile gdj_client_file(const Session *session, const Served *served, Arena *arena, Str path) {
    const Document *document = gdj_document_of(&session->documents, gdj_served_identity(served, arena, path));
    if (document)
        return (ClientFile){document->uri, document->content, document};
    return (ClientFile){.uri = gdj_uri_of_path(arena, gdj_served_client_path(served, arena, path)),
                        .text = gdj_client_text(arena, gdj_workspace_text(served->workspace, arena, path),
                                                session->encoding)};
}

Document *gdj_named_document(const Session *session, Arena *arena, const cJSON *params) {
    return gdj_document_at(&session->documents,
                           gdj_path_of_uri(arena, gdj_json_text_at(params, "textDocument.uri")));
}
