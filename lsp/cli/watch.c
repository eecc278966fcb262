// `gdjls check --watch`. The server's tracker keeps the projects analysed, and each round is a `check` that
// borrows its workspaces.
#include "analysis/freshness/freshness.h"
#include "analysis/project/disk.h"
#include "lsp/cli/check.h"
#include "lsp/server/builder_inputs.h"
#include "lsp/server/tracker.h"

#include <time.h>
#include <unistd.h>

enum { QUIET_MILLISECONDS = 20 };

typedef struct {
    Arguments arguments;
    Printer *out;
    Projects projects;
    Documents documents; // Always empty.
    WorkspaceOptions tracking;
    Tracker tracker;
    InputHistory inputs;
    uv_timer_t quiet;
    bool has_new_input; // For a build, as opposed to something that a build wrote.
    bool has_news;      // Beyond that Gradle is running.
} Watch;

static void track(Watch *watch, Arena *arena) {
    PathSet outdated = {0};
    gdj_tracker_settle(&watch->tracker, arena, &outdated);
    gdj_path_set_clear(&outdated);
}

static void announce(const Watch *watch, Arena *arena) {
    char clock[sizeof "00:00:00"];
    time_t now = time(NULL);
    strftime(clock, sizeof clock, "%H:%M:%S", localtime(&now));
    if (watch->tracker.watch_failure)
        gdj_complain(arena, "%s", gdj_watch_failure_message(&watch->tracker, arena).data);
    if (!gdj_watcher_has_watches(&watch->tracker.watcher)) {
        gdj_complain(arena, "no folder can be watched, so this was the last check");
        return;
    }
    Printer line = gdj_printer(arena, stderr);
    gdj_print(&line, STYLE_FAINT, "[%s] Watching for changes. Press Ctrl-C to stop.", clock);
    gdj_end_line(&line);
}

static void run_round(Watch *watch) {
    Arena *arena = gdj_arena_new();
    Arguments arguments = watch->arguments;
    arguments.arena = arena;
    watch->projects.needs_discovery |= watch->tracker.watch_failure != 0; // It may have missed a change.
    track(watch, arena);
    for (const Served *served = watch->projects.first; served; served = served->next)
        VEC_PUSH(arena, arguments.lent_workspaces, served->workspace);
    arguments.builds &= watch->has_new_input;
    // Without a project nothing is known to be an input, so the build is still owed.
    watch->has_new_input = !watch->projects.first || !watch->projects.first->workspace->analyses.count;
    for (const Served *served = watch->projects.first; served && arguments.builds; served = served->next)
        gdj_inputs_start_build(&watch->inputs, served->workspace);
    Printer out = gdj_printer(arena, watch->out->stream);
    if (isatty(fileno(out.stream)))
        fputs("\x1b[H\x1b[2J", out.stream);
    fflush(out.stream);
    gdj_check_once(&arguments, &out);
    if (arguments.builds)
        gdj_inputs_end_build(&watch->inputs);
    if (fflush(out.stream) != 0)
        uv_stop(watch->quiet.loop);
    announce(watch, arena);
    gdj_arena_free(arena);
}

static void on_quiet(uv_timer_t *timer) {
    run_round(timer->data);
}

static void on_notice(void *context, Arena *scratch, Str identity) {
    Watch *watch = context;
    watch->has_news |= !gdj_is_gradle_lock(identity);
    BuildInput input =
        watch->arguments.builds ? gdj_build_input(&watch->projects, scratch, identity) : (BuildInput){0};
    InputChange change = input.roots.count ? gdj_input_change(&watch->inputs, input.path, false) : INPUT_SAME;
    watch->has_new_input |= change == INPUT_CHANGED;
    if (change == INPUT_RESTLESS)
        gdj_complain(
            scratch,
            "%.*s changes during every build, so that starts no further build; save it again to build",
            STR_ARG(input.path));
}

static void on_burst(void *context) {
    Watch *watch = context;
    if (watch->has_news) {
        uv_timer_start(&watch->quiet, on_quiet,
                       watch->arguments.builds ? QUIET_BEFORE_BUILD_MILLISECONDS : QUIET_MILLISECONDS, 0);
    } else {
        Arena *arena = gdj_arena_new();
        track(watch, arena);
        gdj_arena_free(arena);
    }
    watch->has_news = false;
}

// False if a path leads nowhere, which no change would be seen to mend.
static bool add_folders(Watch *watch, Arena *arena) {
    VEC_EACH (given, watch->arguments.paths) {
        Str path = gdj_path_absolute(arena, *given);
        DiskKind kind = given->length ? gdj_disk_kind(arena, path) : DISK_NOTHING;
        if (kind == DISK_NOTHING)
            return false;
        gdj_projects_add_folder(&watch->projects, kind == DISK_FOLDER ? path : gdj_path_parent(path));
    }
    return true;
}

static void watch_until_stopped(Watch *watch, uv_loop_t *loop) {
    watch->tracker = (Tracker){.projects = &watch->projects,
                               .documents = &watch->documents,
                               .options = &watch->tracking,
                               .listener = {watch, on_notice, on_burst}};
    gdj_tracker_start(&watch->tracker, loop);
    uv_timer_init(loop, &watch->quiet);
    watch->quiet.data = watch;
    run_round(watch);
    uv_run(loop, UV_RUN_DEFAULT);
    uv_close((uv_handle_t *)&watch->quiet, NULL);
    gdj_tracker_close(&watch->tracker);
    uv_run(loop, UV_RUN_DEFAULT);
    uv_loop_close(loop);
}

int gdj_watch(const Arguments *arguments, Printer *out) {
    Watch watch = {.arguments = *arguments, .out = out, .has_new_input = true};
    uv_loop_t loop;
    watch.tracking = watch.arguments.options;
    watch.tracking.is_live = true;
    watch.tracking.jar_sightings = gdj_jar_sightings_new();
    if (!add_folders(&watch, arguments->arena))
        gdj_check_once(arguments, out); // It says what is wrong.
    else if (uv_loop_init(&loop) == 0)
        watch_until_stopped(&watch, &loop);
    else
        gdj_complain(arguments->arena, "cannot watch for changes here");
    gdj_projects_free(&watch.projects);
    gdj_input_history_free(&watch.inputs);
    gdj_jar_sightings_free(watch.tracking.jar_sightings);
    return EXIT_TROUBLE;
}
