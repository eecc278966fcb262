#include "lsp/server/session.h"

#include "analysis/compiler/report.h"
#include "analysis/freshness/freshness.h"
#include "analysis/scenes/rename_memory.h"
#include "lsp/server/announcements.h"
#include "lsp/server/builder.h"
#include "lsp/server/client.h"
#include "lsp/server/diagnostics.h"
#include "lsp/server/renewal.h"
#include "lsp/server/uri.h"
#include "lsp/system.h"

// Publishing them takes about a millisecond.
enum { FILES_PER_STEP = 32 };

static void on_notice(void *session, Arena *scratch, Str identity) {
    gdj_builder_notice(((Session *)session)->builder, scratch, identity);
}

static void on_burst(void *context) {
    Session *session = context;
    if (!gdj_tracker_is_settled(&session->tracker))
        gdj_show_findings(session);
}

void gdj_session_init(Session *session, uv_loop_t *loop, Transport *transport, WorkspaceOptions options) {
    *session = (Session){.arena = gdj_arena_new(), .options = options, .transport = transport};
    session->options.is_live = session->options.serves_editor = true;
    session->options.compiler_report = gdj_compiler_report_new();
    session->options.jar_sightings = gdj_jar_sightings_new();
    session->options.rename_memory = gdj_rename_memory_new();
    session->client = gdj_client_new(session->arena);
    session->builder = gdj_builder_new(session, loop);
    session->tracker = (Tracker){.role = TRACKER_PRINCIPAL,
                                 .projects = &session->projects,
                                 .documents = &session->documents,
                                 .options = &session->options,
                                 .listener = {session, on_notice, on_burst}};
    gdj_tracker_start(&session->tracker, loop);
}

void gdj_session_close(Session *session) {
    gdj_client_close(session);
    gdj_builder_close(session->builder);
    gdj_abandon_renewal(session->renewal);
    gdj_tracker_close(&session->tracker);
    gdj_projects_free(&session->projects);
    gdj_rename_memory_free(session->options.rename_memory);
    gdj_jar_sightings_free(session->options.jar_sightings);
    gdj_compiler_report_free(session->options.compiler_report);
    gdj_documents_free(&session->documents);
    gdj_path_set_clear(&session->queued);
    gdj_path_set_clear(&session->withheld);
    gdj_arena_free(session->publications.arena);
    gdj_path_set_clear(&session->told);
    gdj_arena_free(session->arena);
}

static void publish(Session *session, Str identity) {
    Arena *arena = gdj_arena_new();
    gdj_publish_diagnostics(session, arena, identity);
    gdj_arena_free(arena);
    gdj_prune_publications(&session->publications, &session->documents);
}

static void publish_all(Session *session, const PathSet *outdated) {
    VEC_EACH (identity, outdated->paths)
        publish(session, *identity);
}

// A file that has had its turn must be able to join again, which a set of all that were queued would refuse.
static void forget_dequeued(Session *session) {
    PathSet old = session->queued;
    session->queued = (PathSet){0};
    for (; session->dequeued < old.paths.count; session->dequeued++)
        gdj_path_set_add(&session->queued, old.paths.items[session->dequeued]);
    session->dequeued = 0;
    gdj_path_set_clear(&old);
}

static void publish_gradually(Session *session, const PathSet *outdated) {
    if (outdated->paths.count <= FILES_PER_STEP) {
        publish_all(session, outdated);
        return;
    }
    for (const Document *document = session->documents.first; document; document = document->next)
        if (gdj_path_set_has(outdated, document->identity))
            publish(session, document->identity);
    forget_dequeued(session);
    gdj_path_set_add_all(&session->queued, outdated);
}

static void withhold(Session *session, const PathSet *outdated) {
    gdj_path_set_add_all(&session->withheld, outdated);
}

static void release_withheld(Session *session) {
    for (const Served *served = session->projects.first; served; served = served->next)
        if (gdj_has_interim_findings(served->workspace))
            return;
    publish_gradually(session, &session->withheld);
    gdj_path_set_clear(&session->withheld);
}

bool gdj_session_publish_more(Session *session) {
    const StrVec *paths = &session->queued.paths;
    if (session->withheld.paths.count)
        release_withheld(session);
    for (int i = 0; i < FILES_PER_STEP && session->dequeued < paths->count; i++)
        publish(session, paths->items[session->dequeued++]);
    if (session->dequeued == paths->count)
        forget_dequeued(session);
    return paths->count > 0;
}

bool gdj_was_long_work(uint64_t start) {
    enum { LONG_NANOSECONDS = 20 * 1000 * 1000 };
    return uv_hrtime() - start > LONG_NANOSECONDS;
}

typedef void Publisher(Session *session, const PathSet *outdated);

static void settle(Session *session, Publisher *publisher, bool is_renewed) {
    if (session->phase != PHASE_RUNNING)
        return;
    uint64_t start = uv_hrtime();
    Arena *arena = gdj_arena_new();
    PathSet outdated = {0};
    bool has_discovered = gdj_tracker_settle(&session->tracker, arena, &outdated);
    bool has_other_projects = has_discovered || is_renewed;
    if (has_other_projects) {
        gdj_list_published(&session->publications, &outdated);
        gdj_tell_of_projects(session, arena);
    }
    publisher(session, &outdated);
    if (session->tracker.watch_failure)
        gdj_tell_once(
            session, MESSAGE_WARNING,
            gdj_str_concat(arena, STR("gdjls: "), gdj_watch_failure_message(&session->tracker, arena)));
    gdj_announce_changes(session, arena, &outdated, has_other_projects);
    gdj_path_set_clear(&outdated);
    gdj_arena_free(arena);
    if (has_discovered || gdj_was_long_work(start))
        gdj_release_free_memory();
}

void gdj_session_settle(Session *session) {
    if (!gdj_tracker_is_settled(&session->tracker))
        settle(session, publish_all, false);
}

void gdj_show_findings(Session *session) {
    settle(session, publish_gradually, false);
}

void gdj_session_settle_renewed(Session *session, const PathSet *outdated) {
    withhold(session, outdated);
    settle(session, withhold, true);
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
