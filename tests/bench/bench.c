// Times gdjls beside what it can fairly be compared with. docs/performance.md has the method and the
// settings.
#include "analysis/project/disk.h"
#include "analysis/project/replacement.h"
#include "tests/bench/game.h"
#include "tests/bench/parts.h"
#include "tests/support/built_game.h"
#include "tests/support/lsp_client.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define ALL_PARTS "commands server age extremes scenes"

static const char usage[] = "usage: gdjls-bench run GDJLS\n"
                            "   or: gdjls-bench write FOLDER SCRIPTS [library] [built]";

static uint32_t read_count(Arena *arena, Str word, uint32_t unit) {
    enum { MOST = 100 * 1000 * 1000 };
    char *end;
    unsigned long count = strtoul(gdj_str_copy(arena, word).data, &end, 10);
    if (*end || count == 0 || count > MOST || count % unit)
        gdj_bench_fail("`%.*s` is no multiple of %u", STR_ARG(word), unit);
    return (uint32_t)count;
}

static bool has_part(const char *name) {
    return gdj_str_is_one_of(gdj_str(name), gdj_variable("PARTS", ALL_PARTS));
}

static void check_settings(void) {
    for (Str rest = gdj_str(gdj_variable("PARTS", "")); rest.length;)
        if (!gdj_str_is_one_of(gdj_str_cut(&rest, ' '), ALL_PARTS))
            gdj_bench_fail("PARTS may have only these words: " ALL_PARTS);
    if (gdj_variable("KOTLINC", gdj_variable("GRADLE", NULL)) && !gdj_variable("GODOT_CLASSPATH", NULL))
        gdj_bench_fail("KOTLINC and GRADLE need GODOT_CLASSPATH");
}

static Sandbox subfolder(Sandbox *scratch, Str name) {
    gdj_sandbox_make_folder(scratch, name.data);
    return (Sandbox){scratch->arena, gdj_sandbox_path(scratch, name.data)};
}

static Games write_games(Sandbox *scratch, const char *gdjls) {
    Arena *arena = scratch->arena;
    Games games = {0};
    for (Str rest = gdj_str(gdj_variable("SIZES", "100 500 5000")); rest.length;) {
        uint32_t count = read_count(arena, gdj_str_cut(&rest, ' '), SCRIPTS_PER_BLOCK);
        if (games.count && count <= VEC_LAST(games).script_count)
            gdj_bench_fail("SIZES must rise");
        Sandbox folder = subfolder(scratch, gdj_str_format(arena, "game-%u", count));
        gdj_write_game(&folder, (GameShape){.script_count = count});
        VEC_PUSH(arena, games,
                 (Game){gdjls, folder, count, ORDINARY_SCRIPT, .ordinary_path = ORDINARY_SCRIPT_PATH});
    }
    return games;
}

// Links are copied as what they lead to, so that none leads back. `cp` names those that lead nowhere, and
// goes on.
static Games copy_project(Sandbox *scratch, const char *gdjls, const char *project) {
    Arena *arena = scratch->arena;
    Str original = gdj_path_real(arena, gdj_path_absolute(arena, gdj_str(project)));
    if (gdj_disk_kind(arena, original) != DISK_FOLDER)
        gdj_bench_fail("PROJECT must be a folder, and %s is none", project);
    if (gdj_path_is_within(scratch->root, original))
        gdj_bench_fail("PROJECT holds the temporary folder; set TMPDIR to one outside it");
    Sandbox copy = {arena, gdj_sandbox_path(scratch, gdj_path_name(original).data)};
    gdj_wait_for_exit(
        gdj_spawn(WORDS("cp", "-RL", "--preserve=timestamps", original.data, copy.root.data), 0, 1));
    Games games = {0};
    VEC_PUSH(arena, games, (Game){gdjls, .folder = copy});
    return games;
}

// A user's project is never built. A generated one is built before the server sees it, as most games are.
static void measure(Game *game) {
    fprintf(stderr, "Measuring %s\n", game->folder.root.data);
    if (!game->script_count)
        gdj_time_server(game);
    if (has_part("commands")) {
        gdj_time_parsing(game);
        gdj_time_commands(game);
        gdj_time_changes(game);
        if (game->script_count)
            gdj_time_library_and_builds(game);
    } else if (game->script_count) {
        gdj_build_game(&game->folder, ".");
    }
    if (game->script_count && has_part("server")) {
        gdj_time_server(game);
        gdj_time_server_builds(game);
    }
}

static int run(const char *gdjls) {
    check_settings();
    Sandbox *scratch = gdj_sandbox_new();
    const char *project = gdj_variable("PROJECT", NULL);
    uint32_t edits = read_count(scratch->arena, gdj_str(gdj_variable("EDITS", "100000")), 500);
    Games games = project ? copy_project(scratch, gdjls, project) : write_games(scratch, gdjls);
    VEC_EACH (game, games)
        measure(game);
    if (has_part("age"))
        gdj_watch_server_age(games.items, edits);
    double extreme_ratio = NAN;
    if (!project) {
        if (has_part("scenes"))
            gdj_time_scene_reader(scratch);
        if (has_part("extremes"))
            extreme_ratio = gdj_time_extremes(gdjls);
        Sandbox kotlin = subfolder(scratch, STR("kotlin"));
        gdj_time_compilers(games.items, &kotlin);
    }
    gdj_print_figures(games);
    gdj_print_goals(games, extreme_ratio);
    gdj_sandbox_free(scratch);
    return 0;
}

// `words` are the folder, the number of scripts, and what else the game is to have.
static int write_one_game(char **words) {
    Arena *arena = gdj_arena_new();
    GameShape shape = {.script_count = read_count(arena, gdj_str(words[1]), SCRIPTS_PER_BLOCK)};
    Sandbox folder = {arena, gdj_path_absolute(arena, gdj_str(words[0]))};
    if (gdj_disk_kind(arena, folder.root) != DISK_NOTHING)
        gdj_bench_fail("%s exists; name a new folder", words[0]);
    gdj_make_folders(arena, folder.root);
    gdj_write_game(&folder, shape);
    for (words += 2; *words; words++) {
        if (strcmp(*words, "library") == 0)
            gdj_add_library(&folder);
        else if (strcmp(*words, "built") == 0)
            gdj_build_game(&folder, ".");
        else
            gdj_bench_fail("%s", usage);
    }
    gdj_arena_free(arena);
    return 0;
}

int main(int count, char **words) {
    if (count > 2 && strcmp(words[1], LAUNCH_WORD) == 0)
        return gdj_launch(words + 2);
    if (count == 3 && strcmp(words[1], "run") == 0)
        return run(words[2]);
    if (count > 3 && strcmp(words[1], "write") == 0)
        return write_one_game(words + 2);
    gdj_bench_fail("%s", usage);
}
