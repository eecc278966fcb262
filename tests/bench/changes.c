// Times the commands that change files or wait for a change, on a copy of the game.
#include "tests/bench/parts.h"
#include "tests/support/lsp_client.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { PATIENCE = 1000, HANG_MILLISECONDS = 120 * 1000 };

// A report is followed by this line on standard error, in one write. False if the output ends or stalls.
static bool await_report(const LspClient *watch) {
    char chunk[BUFSIZ];
    struct pollfd errors = {.fd = watch->from_server, .events = POLLIN};
    for (ssize_t count;
         poll(&errors, 1, HANG_MILLISECONDS) > 0 && (count = read(errors.fd, chunk, sizeof chunk)) > 0;)
        if (gdj_str_contains((Str){chunk, (size_t)count}, STR("Watching for changes")))
            return true;
    return false;
}

static void time_watching(Game *game, Sandbox *copy) {
    Str text = gdj_sandbox_read(copy, game->ordinary_path);
    LspClient *watch = gdj_client_start(WORDS("sh", "-c", "exec \"$@\" 2>&1 >/dev/null", "sh", game->gdjls,
                                              "check", "--watch", copy->root.data));
    if (!watch)
        gdj_bench_fail("cannot start `check --watch`");
    Samples times = {.patience = PATIENCE};
    bool has_reported = await_report(watch);
    while (has_reported && gdj_wants_sample(&times)) {
        Str saved = gdj_str_format(copy->arena, "%.*s// %zu\n", STR_ARG(text), times.count);
        double start = gdj_now();
        gdj_sandbox_write(copy, game->ordinary_path, saved);
        has_reported = await_report(watch);
        gdj_add_sample(&times, gdj_now() - start);
    }
    if (has_reported)
        gdj_note_cost(game, "check --watch, from a save to its report",
                      (Cost){gdj_median(&times), gdj_resident_megabytes(watch->process)});
    kill(watch->process, SIGTERM);
    gdj_client_stop(watch);
    if (!has_reported)
        gdj_bench_fail("`check --watch` gave no report");
}

// `--diff` exits with 1 while there is something to fix, which shows that the timed runs wrote.
static void time_fixing(Game *game, const Sandbox *copy, const char *const *restore) {
    const char *const *diff = WORDS(game->gdjls, "check", "--diff", "--unsafe-fixes", copy->root.data);
    if (game->script_count)
        gdj_run_once(diff, ONLY_FAILURE);
    gdj_note_cost(game, "check --fix --unsafe-fixes",
                  gdj_run_often_after(restore,
                                      WORDS(game->gdjls, "check", "--fix", "--unsafe-fixes", copy->root.data),
                                      gdj_fair_statuses(game)));
    if (game->script_count)
        gdj_run_once(diff, ONLY_SUCCESS);
}

void gdj_time_changes(Game *game) {
    Sandbox *copy = gdj_sandbox_new();
    const char *const *restore =
        WORDS("cp", "-RTf", "--preserve=timestamps", game->folder.root.data, copy->root.data);
    gdj_run_once(restore, ONLY_SUCCESS);
    time_watching(game, copy);
    time_fixing(game, copy, restore);
    gdj_sandbox_free(copy);
}
