// Times whole runs of each command.
#include "tests/bench/game.h"
#include "tests/bench/parts.h"
#include "tests/support/built_game.h"

#define TIME(game, label, ...)                                                                               \
    gdj_note_cost(                                                                                           \
        game, label,                                                                                         \
        gdj_run_often(WORDS((game)->gdjls, __VA_ARGS__, (game)->folder.root.data), gdj_fair_statuses(game)))

void gdj_time_commands(Game *game) {
    TIME(game, CHECK, "check");
    if (gdj_use_cores(2))
        TIME(game, CHECK_ON_TWO_CORES, "check");
    gdj_use_cores(1);
    TIME(game, CHECK_ON_ONE_CORE, "check");
    gdj_use_cores(0);
    TIME(game, "check, as SARIF", "check", "--output-format", "sarif");
    TIME(game, "check --diff --unsafe-fixes", "check", "--diff", "--unsafe-fixes", "--exit-zero");
    TIME(game, "report", "report");
    TIME(game, "report, as JSON", "report", "--output-format", "json");
    TIME(game, "explain", "explain", game->ordinary);
    TIME(game, "diff, of two folders", "diff", game->folder.root.data);
    TIME(game, "migrate --diff --to-mode", "migrate", "--diff", "--to-mode", "explicit");
    gdj_note_cost(game, "rule", gdj_run_often(WORDS(game->gdjls, "rule", "lost-write"), ONLY_SUCCESS));
    if (!game->script_count) {
        TIME(game, "status", "status");
        TIME(game, "classify", "classify");
    }
}

// The JAR's entries take far more memory than the figures, which are in the game's own arena.
static void with_scratch(const Game *game, void (*change)(Sandbox *)) {
    Sandbox folder = {gdj_arena_new(), game->folder.root};
    change(&folder);
    gdj_arena_free(folder.arena);
}

static void build(Sandbox *folder) {
    gdj_build_game(folder, ".");
}

void gdj_time_library_and_builds(Game *game) {
    with_scratch(game, gdj_add_library);
    TIME(game, CHECK_WITH_LIBRARY, "check");
    gdj_remove_library(&game->folder);

    with_scratch(game, build);
    TIME(game, CHECK AFTER_OTHERS, "check");
    TIME(game, "status" AFTER_OTHERS, "status");
    TIME(game, "classify" AFTER_OTHERS, "classify");

    // The first has no record to spare it the registrars, and in a large game would be the only sample.
    gdj_run_once(WORDS(game->gdjls, "build", "--full", game->folder.root.data), gdj_fair_statuses(game));
    TIME(game, "build --full, less Gradle", "build", "--full");
    TIME(game, CHECK AFTER_OURS, "check");
    TIME(game, "status" AFTER_OURS, "status");
    TIME(game, "classify" AFTER_OURS, "classify");
}
