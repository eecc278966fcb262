// What builds have said: the messages of the compilers, of the registration checks and of Gradle, each tied
// to the text that it is about. The caller owns the report, and may share it among projects. It points into
// no workspace, so one may be replaced at any time, during a build too.
#ifndef GDJ_COMPILER_REPORT_H
#define GDJ_COMPILER_REPORT_H
#include "analysis/workspace/workspace.h"

typedef struct CompilerReport CompilerReport;

// Longer output is not read to its end, and the report says so.
enum { LARGEST_OUTPUT_BYTES = 64 * 1024 * 1024 };

typedef struct {
    Str output; // Both streams.
    int64_t exit_status;
    int signal; // The one that ended it, or 0.
    // Why it could not be started, as a lower-case clause. The rest is then ignored.
    Str start_failure;
} BuildEnd;

typedef struct {
    bool has_failed;
    uint32_t errors;   // Of the compilers and the checks. A failure may have none.
    uint32_t warnings; // With those that earlier builds left.
    // One line, for a failure that no error explains; otherwise empty. It holds until the project's next
    // build ends.
    Str cause;
} BuildOutcome;

CompilerReport *gdj_compiler_report_new(void);
// Accepts NULL. Free the workspaces that point to it first.
void gdj_compiler_report_free(CompilerReport *report);

// Follows one build into the workspace's `compiler_report`, in pieces that keep no request waiting. A
// project's builds run one at a time. One that is freed before it is done leaves the report as it was.
//
//     new, work; then the build; then end, and work and step in turn until it is done
typedef struct BuildReview BuildReview;

// `root` is the Gradle root that the build runs in.
BuildReview *gdj_review_new(const Workspace *workspace, Str root);
// On any thread. The first call reads the texts that positions will count in, so the build should follow
// soon.
void gdj_review_work(BuildReview *review);
void gdj_review_end(BuildReview *review, const BuildEnd *end);
// Goes on until uv_hrtime passes `deadline`. The workspace must be up to date, and may be another each time.
// Returns whether it is done. It has then replaced the errors of that root's last build and the warnings of
// the files that were compiled again, which the workspace's next update shows.
bool gdj_review_step(BuildReview *review, Workspace *workspace, uint64_t deadline);
BuildOutcome gdj_review_outcome(const BuildReview *review);
// On any thread. Accepts NULL.
void gdj_review_free(BuildReview *review);

// Takes the log of a build that something else ran, perhaps on another machine, and reviews it at once.
// Nothing is stored.
void gdj_note_build_log(Workspace *workspace, Str text);

// Gives `compile-error`, `compile-warning` and `build-failed`; nothing for a workspace without a report.
extern const SurveyKind gdj_compiler_survey;
#endif
