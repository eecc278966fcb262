// The snapshots of one build. They read and write the disk off the loop.
#ifndef GDJ_SNAPSHOTS_H
#define GDJ_SNAPSHOTS_H
#include "lsp/build/plan.h"

#include <uv.h>

typedef struct Snapshots Snapshots;

// It is called from the loop. `faults` say why modules were not recorded, and last as long as the snapshots.
typedef void SnapshotsDone(void *context, StrVec faults);

// The build may start once `on_read` is called. NULL, with no call, if the plan makes no JAR for Godot.
Snapshots *gdj_snapshots_take(uv_loop_t *loop, Workspace *workspace, const BuildPlan *plan,
                              SnapshotsDone *on_read, void *context);
// After a build that succeeded.
void gdj_snapshots_commit(Snapshots *snapshots, SnapshotsDone *on_committed);
// Accepts NULL. No call comes after this, but the loop must run on.
void gdj_snapshots_free(Snapshots *snapshots);
#endif
