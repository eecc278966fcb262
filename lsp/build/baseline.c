#include "lsp/build/baseline.h"

#include "analysis/freshness/freshness.h"
#include "lsp/build/lookout.h"
#include "lsp/system.h"

struct Baseline {
    Arena *arena;
    uv_loop_t *loop;
    uv_work_t work;
    VEC(BuildSnapshot *) snapshots;
    BuildReview *review;
    Lookout *lookout; // NULL unless there are snapshots, and the build has started.
    StrVec faults;
    void *context;
    BaselineDone *on_done; // NULL unless a thread has it.
    bool is_abandoned;
};

static void dispose(uv_work_t *work) {
    Baseline *baseline = work->data;
    VEC_EACH (snapshot, baseline->snapshots)
        gdj_snapshot_free(*snapshot);
    gdj_review_free(baseline->review);
    gdj_release_free_memory(); // They hold a copy of every source.
}

static void on_disposed(uv_work_t *work, int status) {
    (void)status; // Nothing cancels it.
    gdj_arena_free(((Baseline *)work->data)->arena);
}

void gdj_baseline_free(Baseline *baseline) {
    if (!baseline)
        return;
    baseline->is_abandoned = true;
    gdj_lookout_close(baseline->lookout);
    baseline->lookout = NULL;
    if (!baseline->on_done)
        uv_queue_work(baseline->loop, &baseline->work, dispose, on_disposed);
}

static void on_worked(uv_work_t *work, int status) {
    (void)status; // Nothing cancels it.
    Baseline *baseline = work->data;
    BaselineDone *on_done = baseline->on_done;
    baseline->on_done = NULL;
    if (baseline->is_abandoned)
        gdj_baseline_free(baseline);
    else
        on_done(baseline->context, baseline->faults);
}

static void queue(Baseline *baseline, uv_work_cb work, BaselineDone *on_done) {
    baseline->on_done = on_done;
    baseline->work.data = baseline;
    uv_queue_work(baseline->loop, &baseline->work, work, on_worked);
}

static void read_all(uv_work_t *work) {
    Baseline *baseline = work->data;
    gdj_review_work(baseline->review);
    VEC_EACH (snapshot, baseline->snapshots)
        gdj_snapshot_read(*snapshot);
}

Baseline *gdj_baseline_new(uv_loop_t *loop, Workspace *workspace, Str root, const BuildPlan *plan,
                           BaselineDone *on_read, void *context) {
    Arena *arena = gdj_arena_new();
    Baseline *baseline = NEW(arena, Baseline);
    *baseline = (Baseline){arena, loop, .review = gdj_review_new(workspace, root), .context = context};
    for (uint32_t i = 0; gdj_makes_jar(plan->task) && i < plan->modules.count; i++) {
        BuildSnapshot *snapshot =
            gdj_snapshot_new(workspace, plan->modules.items[i], plan->task == TASK_FAST);
        if (snapshot)
            VEC_PUSH(arena, baseline->snapshots, snapshot);
    }
    queue(baseline, read_all, on_read);
    return baseline;
}

void gdj_baseline_note_start(Baseline *baseline, const Workspace *workspace, Str root) {
    if (baseline->snapshots.count)
        baseline->lookout = gdj_lookout_new(baseline->loop, workspace->project, root);
}

BuildReview *gdj_baseline_review(const Baseline *baseline) {
    return baseline->review;
}

static void work_on_review(uv_work_t *work) {
    gdj_review_work(((Baseline *)work->data)->review);
}

void gdj_baseline_work_on_review(Baseline *baseline, BaselineDone *on_done) {
    queue(baseline, work_on_review, on_done);
}

static void commit_all(uv_work_t *work) {
    Baseline *baseline = work->data;
    VEC_EACH (snapshot, baseline->snapshots) {
        const char *fault = gdj_snapshot_commit(*snapshot);
        if (fault)
            VEC_PUSH(baseline->arena, baseline->faults, gdj_str(fault));
    }
}

void gdj_baseline_commit(Baseline *baseline, Workspace *workspace, BaselineDone *on_committed) {
    VEC_EACH (snapshot, baseline->snapshots)
        gdj_snapshot_note_saves(*snapshot, workspace, gdj_touched_paths(baseline->lookout));
    queue(baseline, commit_all, on_committed);
}

bool gdj_baseline_has_other_registrars(const Baseline *baseline) {
    VEC_EACH_VALUE (snapshot, baseline->snapshots)
        if (gdj_has_other_registrars(snapshot))
            return true;
    return false;
}
