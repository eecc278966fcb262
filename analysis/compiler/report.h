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
    Str directory; // The Gradle root that it ran in. Empty for the project's root.
    Str output;    // Both streams.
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

// The sources and build scripts as they are on disk, which positions will count in.
typedef struct BuildTexts BuildTexts;
BuildTexts *gdj_build_texts_new(const Workspace *workspace);
// On any thread.
void gdj_read_build_texts(BuildTexts *texts);
// Accepts NULL.
void gdj_build_texts_free(BuildTexts *texts);

// The functions below act on the workspace's `compiler_report`, for its project. The workspace's next
// update shows the result. A project's builds run one at a time, each from a start to an end.

// Call it just before the build starts. It takes `texts`, which have been read.
void gdj_note_build_start(Workspace *workspace, BuildTexts *texts);
// Replaces the errors of that root's last build, and the warnings of the files that were compiled again.
BuildOutcome gdj_note_build_end(Workspace *workspace, const BuildEnd *end);
// For a build that was cancelled: the report stays as it was.
void gdj_note_build_cancelled(Workspace *workspace);

// Takes the log of a build that something else ran, perhaps on another machine, in place of a start and an
// end. Nothing is stored.
void gdj_note_build_log(Workspace *workspace, Str text);

// Gives `compile-error`, `compile-warning` and `build-failed`; nothing for a workspace without a report.
extern const SurveyKind gdj_compiler_survey;
#endif
