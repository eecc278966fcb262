// `gdjls build`, and the build of `check --build`.
#include "lsp/cli/build.h"

#include "analysis/project/discovery.h"
#include "analysis/workspace/surveys.h"
#include "lsp/build/job.h"
#include "lsp/build/standstill.h"
#include "lsp/cli/check.h"
#include "lsp/cli/commands.h"
#include "lsp/system.h"

#include <signal.h>

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP};

typedef struct {
    const Selection *selection;
    Printer log;
    Job job;
    int status;
    int signal; // The one that stopped it, or 0.
} Runner;

static BuildSubject find_subject(void *context, Arena *arena, Str root) {
    BuildSubject subject = {0};
    VEC_EACH (selected, ((Runner *)context)->selection->modules)
        gdj_offer_module(arena, &subject, root, selected->workspace, selected->analysis->module);
    return subject;
}

static void say(Runner *runner, Style style, Str line) {
    gdj_print(&runner->log, style, "%.*s", STR_ARG(line));
    gdj_end_line(&runner->log);
}

static void on_log(void *runner, Str line) {
    say(runner, STYLE_FAINT, line);
}

static void on_end(void *context, BuildStatus status) {
    Runner *runner = context;
    bool has_succeeded = status.state == BUILD_SUCCEEDED;
    say(runner, has_succeeded ? STYLE_GOOD : STYLE_BAD, status.text);
    int exit_status = has_succeeded ? 0 : status.errors ? EXIT_ERRORS_FOUND : EXIT_TROUBLE;
    runner->status = exit_status > runner->status ? exit_status : runner->status;
}

static void on_signal(uv_signal_t *watcher, int signal) {
    Runner *runner = watcher->data;
    runner->signal = signal;
    gdj_job_cancel(&runner->job);
}

// The build has a process group of its own, which the terminal's signals do not reach.
static void run_jobs(Runner *runner, uv_loop_t *loop, const StrVec *roots, uint32_t goals) {
    uv_signal_t watchers[COUNT_OF(ending_signals)];
    for (size_t i = 0; i < COUNT_OF(watchers); i++) {
        uv_signal_init(loop, &watchers[i]);
        watchers[i].data = runner;
        if (!gdj_is_signal_ignored(ending_signals[i]))
            uv_signal_start(&watchers[i], on_signal, ending_signals[i]);
        uv_unref((uv_handle_t *)&watchers[i]);
    }
    for (uint32_t i = 0; i < roots->count && !runner->signal; i++) {
        gdj_job_start(&runner->job, roots->items[i], goals);
        uv_run(loop, UV_RUN_DEFAULT);
    }
    for (size_t i = 0; i < COUNT_OF(watchers); i++)
        uv_close((uv_handle_t *)&watchers[i], NULL);
    uv_run(loop, UV_RUN_DEFAULT);
}

static StrVec gradle_roots(const Selection *selection) {
    StrVec roots = {0};
    VEC_EACH (selected, selection->modules) {
        const Module *module = selected->analysis->module;
        if (module->is_gradle && !gdj_paths_include(&roots, module->gradle_root))
            VEC_PUSH(selection->arena, roots, module->gradle_root);
    }
    return roots;
}

static int build_selection(const Selection *selection, uint32_t goals) {
    StrVec roots = gradle_roots(selection);
    if (roots.count == 0) {
        gdj_complain(selection->arena, "cannot build: " NO_GRADLE_BUILD);
        return EXIT_TROUBLE;
    }
    uv_loop_t loop;
    int failure = uv_loop_init(&loop);
    if (failure) {
        gdj_complain(selection->arena, "cannot build: %s", uv_strerror(failure));
        return EXIT_TROUBLE;
    }
    Runner runner = {.selection = selection, .log = gdj_printer(selection->arena, stderr)};
    runner.job = (Job){
        .loop = &loop,
        .listener = {.context = &runner, .find_subject = find_subject, .on_log = on_log, .on_end = on_end}};
    run_jobs(&runner, &loop, &roots, goals);
    uv_loop_close(&loop);
    if (runner.signal)
        raise(runner.signal);
    return runner.status;
}

int gdj_compile_selection(const Selection *selection) {
    return build_selection(selection, GOAL_COMPILE);
}

// Returns the status of the build, and lends the workspaces that it has left as they were to `arguments`.
// Their surveys start afresh, since the JAR and Godot's files are new.
static int build_and_lend(Arguments *arguments, const Selection *selection) {
    uint64_t *times = NEW_ARRAY(selection->arena, uint64_t, selection->workspaces.count);
    for (uint32_t i = 0; i < selection->workspaces.count; i++)
        times[i] = gdj_library_times(selection->workspaces.items[i]);
    int status = build_selection(selection, arguments->builds_fully ? GOAL_FULL : GOAL_UPDATE);
    for (uint32_t i = 0; i < selection->workspaces.count; i++) {
        Workspace *workspace = selection->workspaces.items[i];
        gdj_stop_surveys(workspace);
        if (gdj_has_stood_still(workspace, times[i]))
            VEC_PUSH(selection->arena, arguments->lent_workspaces, workspace);
    }
    return status;
}

int gdj_run_build(const Arguments *arguments, Printer *out) {
    Arguments own = *arguments;
    own.options.compiler_report = gdj_compiler_report_new();
    Selection selection;
    bool is_open = gdj_selection_open(&own, &selection);
    int status = is_open ? build_and_lend(&own, &selection) : EXIT_TROUBLE;
    bool has_built = is_open && gradle_roots(&selection).count;
    if (own.lent_workspaces.count == 0)
        gdj_selection_close(&selection);
    int checked = has_built ? gdj_check_once(&own, out) : 0;
    if (own.lent_workspaces.count)
        gdj_selection_close(&selection);
    gdj_compiler_report_free(own.options.compiler_report);
    return checked > status ? checked : status;
}
