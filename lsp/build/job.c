#include "lsp/build/job.h"

#include "analysis/freshness/freshness.h"
#include "analysis/workspace/script_api.h"

enum { STEP_NANOSECONDS = 1000 * 1000 };

static void run(Job *job, uint32_t goals);

static uint64_t now(void) {
    return uv_hrtime() / 1000000;
}

static void tell(const Job *job, Str line) {
    job->listener.on_log(job->listener.context, line);
}

static BuildSubject find_subject(const Job *job) {
    return job->listener.find_subject(job->listener.context, job->arena, job->root);
}

static void reset(Job *job) {
    gdj_baseline_free(job->baseline);
    gdj_arena_free(job->arena);
    *job = (Job){.loop = job->loop, .listener = job->listener};
}

static void end(Job *job, BuildStatus status) {
    job->listener.on_end(job->listener.context, status);
    reset(job);
}

// A class that may be one counts, and so does a file that could not be read in full.
static bool has_scripts(Arena *arena, Analysis *analysis) {
    VEC_EACH_VALUE (file, analysis->files)
        if (file->is_present && file->role == ROLE_SCRIPT &&
            (!file->declared->unit || file->declared->unit->errors.count ||
             gdj_file_apis(arena, analysis, file, analysis->module->mode).count))
            return true;
    return false;
}

static bool lacks_scripts(Arena *arena, const BuildSubject *subject) {
    VEC_EACH_VALUE (module, subject->modules)
        VEC_EACH_VALUE (analysis, subject->workspace->analyses)
            if (module->is_library || (analysis->module == module && has_scripts(arena, analysis)))
                return false;
    return subject->modules.count > 0;
}

// It asks the workspace, so it comes before the workspace is told of the build's end.
static BuildFacts facts_about(const Job *job, const BuildSubject *subject) {
    BuildFacts facts = {.task = job->task,
                        .milliseconds = now() - job->start_time,
                        .lacks_scripts = !job->had_scripts && lacks_scripts(job->arena, subject)};
    VEC_EACH (module, subject->modules) {
        FreshnessSummary summary = gdj_freshness_summary(subject->workspace, *module);
        facts.has_earlier_jar |= summary.freshness == FRESHNESS_FRESH || summary.freshness == FRESHNESS_STALE;
    }
    return facts;
}

static void fall_back(Job *job, Str reason) {
    if (job->is_cancelled) {
        end(job, CANCELLED_STATUS);
        return;
    }
    tell(job, gdj_str_concat(job->arena, reason, STR(", so a full one follows")));
    gdj_baseline_free(job->baseline);
    job->baseline = NULL;
    run(job, GOAL_FULL);
}

static void on_committed(void *context, StrVec faults) {
    Job *job = context;
    VEC_EACH (fault, faults)
        tell(job, gdj_str_format(job->arena, "The build was not recorded: %.*s", STR_ARG(*fault)));
    Workspace *workspace = find_subject(job).workspace;
    if (workspace)
        gdj_notice_builds(workspace);
    if (gdj_baseline_has_other_registrars(job->baseline))
        fall_back(job, STR("The fast build packed the registrars of another build"));
    else
        end(job, gdj_final_status(job->arena, &job->facts));
}

static void conclude(Job *job, Workspace *workspace) {
    if (job->falls_back && (workspace || job->is_cancelled))
        fall_back(job, STR("The fast build failed"));
    else if (gdj_makes_jar(job->task) && !job->facts.outcome.has_failed)
        gdj_baseline_commit(job->baseline, workspace, on_committed);
    else
        end(job, gdj_final_status(job->arena, &job->facts));
}

static void on_review_worked(void *context, StrVec faults) {
    (void)faults;
    Job *job = context;
    BuildReview *review = gdj_baseline_review(job->baseline);
    Workspace *workspace = find_subject(job).workspace;
    if (workspace && !gdj_review_step(review, workspace, uv_hrtime() + STEP_NANOSECONDS)) {
        gdj_baseline_work_on_review(job->baseline, on_review_worked);
        return;
    }
    if (workspace)
        job->facts.outcome = gdj_review_outcome(review);
    conclude(job, workspace);
}

// A fast build that failed is reviewed too: what it compiled will not be compiled again, so its warnings must
// be kept.
static void review(Job *job, const BuildSubject *subject, const BuildEnd *result) {
    job->facts = facts_about(job, subject);
    job->facts.outcome.has_failed = result->exit_status || result->signal || result->start_failure.length;
    job->falls_back = job->task == TASK_FAST && result->exit_status != 0;
    gdj_review_end(gdj_baseline_review(job->baseline), result);
    gdj_baseline_work_on_review(job->baseline, on_review_worked);
}

// Gradle lists many tasks that had nothing to do.
static bool is_worth_telling(const BuildStep *step) {
    return step->milliseconds >= 100 ||
           !gdj_str_is_one_of(gdj_str_after_last(step->name, ' '), "UP-TO-DATE NO-SOURCE SKIPPED");
}

static void on_output(void *context, Str bytes) {
    Job *job = context;
    uint32_t told = job->transcript.steps.count;
    gdj_transcript_add(&job->transcript, bytes, now());
    for (; told < job->transcript.steps.count; told++) {
        const BuildStep *step = &job->transcript.steps.items[told];
        if (is_worth_telling(step))
            tell(job, gdj_str_format(job->arena, "%s (%s)", step->name.data,
                                     gdj_duration_text(job->arena, step->milliseconds).data));
    }
}

static void on_process_exit(void *context, int64_t status, int signal) {
    Job *job = context;
    BuildSubject subject = find_subject(job);
    job->process = NULL;
    if (job->transcript.dropped_bytes)
        tell(job, gdj_str_format(job->arena, "%zu bytes from the middle of Gradle's output were not read",
                                 job->transcript.dropped_bytes));
    if (job->is_cancelled)
        end(job, CANCELLED_STATUS);
    else
        review(
            job, &subject,
            &(BuildEnd){.output = gdj_built(&job->transcript.text), .exit_status = status, .signal = signal});
}

static Str command_line(Arena *arena, const char *const *words) {
    StrBuilder line = {.arena = arena};
    gdj_append(&line, STR("Running"));
    for (; *words; words++)
        gdj_append_format(&line, " %s", *words);
    return gdj_built(&line);
}

static void launch(Job *job, const BuildSubject *subject) {
    gdj_baseline_note_start(job->baseline, subject->workspace, job->root);
    job->had_scripts = !lacks_scripts(job->arena, subject);
    job->transcript = (Transcript){.text.arena = job->arena, .last_step_time = now()};
    int failure = gdj_process_start(job->loop, job->root.data, job->command,
                                    (ProcessListener){job, on_output, on_process_exit}, &job->process);
    if (failure) {
        review(job, subject, &(BuildEnd){.start_failure = gdj_start_failure(job->arena, job->root, failure)});
        return;
    }
    if (job->listener.on_start)
        job->listener.on_start(job->listener.context, subject->workspace, gdj_running_status(job->task));
    tell(job, command_line(job->arena, job->command));
}

static void on_baseline_read(void *context, StrVec faults) {
    (void)faults;
    Job *job = context;
    BuildSubject subject = find_subject(job);
    if (job->is_cancelled || !subject.workspace)
        end(job, CANCELLED_STATUS);
    else
        launch(job, &subject);
}

static void run(Job *job, uint32_t goals) {
    BuildSubject subject = find_subject(job);
    if (!subject.workspace) {
        end(job, CANCELLED_STATUS);
        return;
    }
    BuildPlan plan = gdj_plan_build(job->arena, &subject, goals);
    job->task = plan.task;
    if (plan.task == TASK_NONE) {
        BuildFacts facts = facts_about(job, &subject);
        end(job, gdj_final_status(job->arena, &facts));
        return;
    }
    job->command = gdj_build_command(job->arena, job->root, &plan);
    job->baseline = gdj_baseline_new(job->loop, subject.workspace, job->root, &plan, on_baseline_read, job);
}

void gdj_job_start(Job *job, Str root, uint32_t goals) {
    job->arena = gdj_arena_new();
    job->root = gdj_str_copy(job->arena, root);
    job->start_time = now();
    run(job, goals);
}

void gdj_job_cancel(Job *job) {
    job->is_cancelled = gdj_job_is_running(job);
    if (job->process)
        gdj_process_stop(job->process);
}

void gdj_job_abandon(Job *job) {
    if (job->process)
        gdj_process_abandon(job->process);
    reset(job);
}
