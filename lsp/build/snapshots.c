#include "lsp/build/snapshots.h"

#include "analysis/freshness/freshness.h"

struct Snapshots {
    Arena *arena;
    uv_loop_t *loop;
    uv_work_t work;
    VEC(BuildSnapshot *) all;
    StrVec faults;
    void *context;
    SnapshotsDone *on_done; // NULL unless a thread has them.
    bool is_abandoned;
};

void gdj_snapshots_free(Snapshots *snapshots) {
    if (!snapshots)
        return;
    snapshots->is_abandoned = true;
    if (snapshots->on_done)
        return;
    VEC_EACH (snapshot, snapshots->all)
        gdj_snapshot_free(*snapshot);
    gdj_arena_free(snapshots->arena);
}

static void on_worked(uv_work_t *work, int status) {
    (void)status; // Nothing cancels it.
    Snapshots *snapshots = work->data;
    SnapshotsDone *on_done = snapshots->on_done;
    snapshots->on_done = NULL;
    if (snapshots->is_abandoned)
        gdj_snapshots_free(snapshots);
    else
        on_done(snapshots->context, snapshots->faults);
}

static void queue(Snapshots *snapshots, uv_work_cb work, SnapshotsDone *on_done) {
    snapshots->on_done = on_done;
    snapshots->work.data = snapshots;
    uv_queue_work(snapshots->loop, &snapshots->work, work, on_worked);
}

static void read_all(uv_work_t *work) {
    VEC_EACH (snapshot, ((Snapshots *)work->data)->all)
        gdj_snapshot_read(*snapshot);
}

Snapshots *gdj_snapshots_take(uv_loop_t *loop, Workspace *workspace, const BuildPlan *plan,
                              SnapshotsDone *on_read, void *context) {
    Arena *arena = gdj_arena_new();
    Snapshots *snapshots = NEW(arena, Snapshots);
    *snapshots = (Snapshots){arena, loop, .context = context};
    for (uint32_t i = 0; plan->task != TASK_COMPILE && i < plan->modules.count; i++) {
        BuildSnapshot *snapshot =
            gdj_snapshot_new(workspace, plan->modules.items[i], plan->task == TASK_FAST);
        if (snapshot)
            VEC_PUSH(arena, snapshots->all, snapshot);
    }
    if (snapshots->all.count == 0) {
        gdj_snapshots_free(snapshots);
        return NULL;
    }
    queue(snapshots, read_all, on_read);
    return snapshots;
}

static void commit_all(uv_work_t *work) {
    Snapshots *snapshots = work->data;
    VEC_EACH (snapshot, snapshots->all) {
        const char *fault = gdj_snapshot_commit(*snapshot);
        if (fault)
            VEC_PUSH(snapshots->arena, snapshots->faults, gdj_str(fault));
    }
}

void gdj_snapshots_commit(Snapshots *snapshots, SnapshotsDone *on_committed) {
    VEC_EACH (snapshot, snapshots->all)
        gdj_snapshot_note_saves(*snapshot);
    queue(snapshots, commit_all, on_committed);
}
