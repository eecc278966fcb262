// What one build starts from: the texts for its messages, and the snapshots for its record. They are read
// and written off the loop.
#ifndef GDJ_BASELINE_H
#define GDJ_BASELINE_H
#include "lsp/build/plan.h"

#include <uv.h>

typedef struct Baseline Baseline;

// It is called from the loop. `faults` say why modules were not recorded, and last as long as the baseline.
typedef void BaselineDone(void *context, StrVec faults);

Baseline *gdj_baseline_new(uv_loop_t *loop, Workspace *workspace, const BuildPlan *plan,
                           BaselineDone *on_read, void *context);
// Once it is read, and just before the build starts. The workspace may be another by now.
void gdj_baseline_note_start(Baseline *baseline, Workspace *workspace);
// After a build that succeeded. `workspace` may be NULL.
void gdj_baseline_commit(Baseline *baseline, Workspace *workspace, BaselineDone *on_committed);
// Accepts NULL. No call comes after this, but the loop must run on.
void gdj_baseline_free(Baseline *baseline);
#endif
