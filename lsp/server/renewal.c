#include "lsp/server/renewal.h"

#include "lsp/system.h"

#include <stdlib.h>

typedef struct Renewal {
    Session *session; // NULL once it is abandoned.
    uv_work_t work;
    // The thread's, while it has the work.
    uv_loop_t loop;
    bool has_loop;
    WorkspaceOptions options;
    Documents documents;
    Projects projects;
    Tracker understudy;
    PathSet outdated;
} Renewal;

static void prepare(uv_work_t *work) {
    Renewal *renewal = work->data;
    renewal->has_loop = uv_loop_init(&renewal->loop) == 0;
    if (!renewal->has_loop)
        return;
    Arena *arena = gdj_arena_new();
    gdj_tracker_start(&renewal->understudy, &renewal->loop);
    gdj_tracker_settle(&renewal->understudy, arena, &renewal->outdated);
    // This leaves little for the session's thread to catch up on.
    gdj_watcher_drain(&renewal->understudy.watcher);
    gdj_tracker_settle(&renewal->understudy, arena, &renewal->outdated);
    gdj_arena_free(arena);
}

static void dispose(uv_work_t *work) {
    Renewal *renewal = work->data;
    if (renewal->has_loop) {
        gdj_tracker_close(&renewal->understudy);
        uv_run(&renewal->loop, UV_RUN_DEFAULT);
        uv_loop_close(&renewal->loop);
    }
    gdj_projects_free(&renewal->projects);
    gdj_documents_free(&renewal->documents);
    gdj_path_set_clear(&renewal->outdated);
    gdj_release_free_memory();
}

static void on_disposed(uv_work_t *work, int status) {
    (void)status; // Nothing cancels it.
    free(work->data);
}

static void hand_over(Renewal *renewal, Session *session) {
    Tracker *tracker = &session->tracker;
    if (!tracker->awaits_understudy)
        return;
    tracker->awaits_understudy = false;
    // The system may have no room for a second watcher, and the understudy may then have missed a change.
    if (!renewal->has_loop || (renewal->understudy.watch_failure && !tracker->watch_failure)) {
        session->projects.needs_discovery = true;
        gdj_session_settle(session);
        return;
    }
    Arena *arena = gdj_arena_new();
    gdj_tracker_take_over(tracker, arena, &renewal->understudy);
    gdj_arena_free(arena);
    gdj_session_settle_renewed(session, &renewal->outdated);
}

static void on_prepared(uv_work_t *work, int status) {
    (void)status; // Nothing cancels it.
    Renewal *renewal = work->data;
    Session *session = renewal->session;
    if (session)
        session->renewal = NULL;
    if (session && session->phase == PHASE_RUNNING) {
        gdj_session_settle(session);
        hand_over(renewal, session);
    }
    uv_queue_work(work->loop, work, dispose, on_disposed);
}

void gdj_start_renewal(Session *session) {
    Renewal *renewal = session->renewal = gdj_malloc(sizeof *renewal);
    *renewal = (Renewal){.session = session,
                         .work.data = renewal,
                         .options = session->options,
                         .documents = gdj_documents_copy(&session->documents),
                         .projects = gdj_projects_afresh(&session->projects),
                         .understudy = {.role = TRACKER_UNDERSTUDY,
                                        .projects = &renewal->projects,
                                        .documents = &renewal->documents,
                                        .options = &renewal->options}};
    renewal->options.jar_sightings = NULL;
    session->tracker.wants_renewal = false;
    session->tracker.awaits_understudy = true;
    uv_queue_work(session->tracker.watcher.timer.loop, &renewal->work, prepare, on_prepared);
}

void gdj_abandon_renewal(Renewal *renewal) {
    if (renewal)
        renewal->session = NULL;
}
