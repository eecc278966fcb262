#include "lsp/server/builder_backlog.h"

#include "analysis/freshness/freshness.h"
#include "lsp/server/renewal.h"
#include "lsp/system.h"

#include <stdlib.h>

typedef enum { AWAITED_NOTHING, AWAITED_PUBLISHING, AWAITED_ALL } Awaited;

struct Clerk {
    Session *session; // NULL once it is closed.
    ClerkListener listener;
    uv_prepare_t turn;
    uv_idle_t hurry; // While active, the loop does not sleep.
    uv_work_t work;
    Errand *errand; // The one that a thread has.
    int holders;    // Its handles, and that errand.
    Awaited awaited;
};

static void let_go(Clerk *clerk) {
    if (--clerk->holders == 0)
        free(clerk);
}

static void run_errand(uv_work_t *work) {
    gdj_run_errand(((Clerk *)work->data)->errand);
    gdj_release_free_memory(); // Reading a JAR takes many times what is kept of it.
}

static void on_errand_run(uv_work_t *work, int status) {
    (void)status; // Nothing cancels it.
    Clerk *clerk = work->data;
    gdj_return_errand(clerk->errand);
    clerk->errand = NULL;
    if (clerk->session)
        gdj_show_findings(clerk->session);
    let_go(clerk);
}

// Of the first workspace that has one. Those that are about to be replaced need none.
static Backlog step_surveys(Clerk *clerk) {
    if (clerk->errand || clerk->session->renewal)
        return BACKLOG_WAITS;
    Backlog backlog = BACKLOG_NONE;
    for (Served *served = clerk->session->projects.first; served && !backlog; served = served->next)
        backlog = gdj_freshness_step(served->workspace, &clerk->errand);
    if (clerk->errand) {
        clerk->holders++;
        uv_queue_work(clerk->turn.loop, &clerk->work, run_errand, on_errand_run);
    }
    if (backlog == BACKLOG_NEWS)
        gdj_show_findings(clerk->session);
    return backlog;
}

// Renewed projects are shown before the next renewal, or steady writing could put that off for ever.
static Backlog step(Clerk *clerk, bool is_on_hold) {
    Session *session = clerk->session;
    gdj_session_settle(session);
    if (gdj_session_publish_more(session))
        return BACKLOG_STEPS;
    if (session->tracker.wants_renewal && !session->renewal && !session->withheld.paths.count)
        gdj_start_renewal(session);
    Backlog backlog = is_on_hold ? BACKLOG_WAITS : step_surveys(clerk);
    return backlog == BACKLOG_NONE && session->withheld.paths.count ? BACKLOG_STEPS : backlog;
}

static void on_hurry(uv_idle_t *idle) {
    (void)idle;
}

static void on_turn(uv_prepare_t *turn) {
    Clerk *clerk = turn->data;
    uv_idle_stop(&clerk->hurry);
    if (clerk->session->phase != PHASE_RUNNING)
        return;
    Backlog backlog = step(clerk, clerk->listener.is_on_hold(clerk->listener.context));
    if (backlog == BACKLOG_STEPS || backlog == BACKLOG_NEWS)
        uv_idle_start(&clerk->hurry, on_hurry);
    if (clerk->awaited == AWAITED_ALL ? backlog == BACKLOG_NONE
                                      : clerk->awaited && !clerk->session->queued.paths.count) {
        clerk->awaited = AWAITED_NOTHING;
        clerk->listener.on_caught_up(clerk->listener.context);
    }
}

bool gdj_clerk_has_published(Clerk *clerk) {
    bool has = clerk->session->phase != PHASE_RUNNING || !gdj_session_publish_more(clerk->session);
    clerk->awaited = has ? AWAITED_NOTHING : AWAITED_PUBLISHING;
    return has;
}

bool gdj_clerk_is_caught_up(Clerk *clerk) {
    bool is = clerk->session->phase != PHASE_RUNNING || step(clerk, false) == BACKLOG_NONE;
    clerk->awaited = is ? clerk->awaited : AWAITED_ALL;
    return is;
}

Clerk *gdj_clerk_new(Session *session, uv_loop_t *loop, ClerkListener listener) {
    Clerk *clerk = gdj_malloc(sizeof *clerk);
    *clerk = (Clerk){session, listener, .holders = 2};
    uv_prepare_init(loop, &clerk->turn);
    uv_idle_init(loop, &clerk->hurry);
    clerk->turn.data = clerk->hurry.data = clerk->work.data = clerk;
    uv_prepare_start(&clerk->turn, on_turn);
    return clerk;
}

static void on_closed(uv_handle_t *handle) {
    let_go(handle->data);
}

void gdj_clerk_close(Clerk *clerk) {
    clerk->session = NULL;
    uv_close((uv_handle_t *)&clerk->turn, on_closed);
    uv_close((uv_handle_t *)&clerk->hurry, on_closed);
}
