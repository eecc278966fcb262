// What one build starts from: the review for its messages, and the snapshots for its record. They are read
// and written off the loop.
#ifndef GDJ_BASELINE_H
#define GDJ_BASELINE_H
#include "analysis/compiler/report.h"
#include "lsp/build/plan.h"

#include <uv.h>

typedef struct Baseline Baseline;

// It is called from the loop. `faults` say why modules were not recorded, and last as long as the baseline.
typedef void BaselineDone(void *context, StrVec faults);

Baseline *gdj_baseline_new(uv_loop_t *loop, Workspace *workspace, Str root, const BuildPlan *plan,
                           BaselineDone *on_read, void *context);
// Once it is read, and just before the build starts. The workspace may be another by now.
void gdj_baseline_note_start(Baseline *baseline, const Workspace *workspace, Str root);
// It must be left alone while a call back is due.
BuildReview *gdj_baseline_review(const Baseline *baseline);
// Has a thread do the review's work. The loop answers requests before it calls back.
void gdj_baseline_work_on_review(Baseline *baseline, BaselineDone *on_done);
// After a build that succeeded. `workspace` may be NULL.
void gdj_baseline_commit(Baseline *baseline, Workspace *workspace, BaselineDone *on_committed);
// Once it is committed. As gdj_has_other_registrars, for any module.
bool gdj_baseline_has_other_registrars(const Baseline *baseline);
// Accepts NULL. No call comes after this, but the loop must run on.
void gdj_baseline_free(Baseline *baseline);
#endif
