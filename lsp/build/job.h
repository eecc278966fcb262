// One build of one Gradle root, from the choice of its task to its status. It tells the compiler report what
// was said, and records what a successful build started from. It never blocks the loop.
#ifndef GDJ_JOB_H
#define GDJ_JOB_H
#include "lsp/build/baseline.h"
#include "lsp/build/process.h"
#include "lsp/build/status.h"
#include "lsp/build/transcript.h"

// Texts last only for the call.
typedef struct {
    void *context;
    // Asked at each stage, since a workspace may be replaced during a build.
    BuildSubject (*find_subject)(void *context, Arena *arena, Str root);
    // May be NULL. It is called again if a full build follows a fast one.
    void (*on_start)(void *context, const Workspace *workspace, BuildStatus status);
    void (*on_log)(void *context, Str line);
    void (*on_end)(void *context, BuildStatus status); // It must not start the next job itself.
} JobListener;

// Start with `{.loop = loop, .listener = listener}`. It serves one build after another.
typedef struct {
    uv_loop_t *loop;
    JobListener listener;
    Arena *arena; // NULL between builds.
    Str root;
    BuildTask task;
    const char **command;
    Process *process;
    Transcript transcript;
    Baseline *baseline;
    BuildFacts facts; // Once the process has ended.
    bool falls_back;  // To a full build.
    bool had_scripts; // At its start. A save may have emptied their files by its end.
    uint64_t start_time;
    bool is_cancelled;
} Job;

static inline bool gdj_job_is_running(const Job *job) {
    return job->arena != NULL;
}
// `goals` are of BuildGoal. If there is nothing to run, it ends before this returns.
void gdj_job_start(Job *job, Str root, uint32_t goals);
// These do nothing between builds. The first ends the job soon, in the usual way.
void gdj_job_cancel(Job *job);
// Ends it at once and in silence. The loop must run on.
void gdj_job_abandon(Job *job);
#endif
