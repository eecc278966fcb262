// Times gdjls on generated games, beside what it can fairly be compared with. docs/performance.md explains.
// Usage: gdjls-bench GDJLS FOLDER
#include "analysis/project/disk.h"
#include "analysis/project/replacement.h"
#include "analysis/project/store.h"
#include "tests/bench/game.h"
#include "tests/bench/measure.h"
#include "tests/bench/scenes.h"
#include "tests/support/built_game.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { RUNS = 7, SCENE_BYTES = 50 * 1000 * 1000 };

#define TIME_GDJLS(game, ...)                                                                                \
    gdj_time_command((const char *const[]){(game)->gdjls, __VA_ARGS__, (game)->folder.root.data, NULL})

// The floor for any command: reading and parsing on all cores, without starting a process.
static double time_parsing(const Game *game) {
    double times[RUNS];
    for (size_t i = 0; i < RUNS; i++) {
        double start = gdj_now();
        FileStore *store = gdj_store_new();
        Language language;
        VEC_EACH (path, game->sources)
            if (gdj_language_of_path(*path, &language))
                gdj_store_file(store, *path, language);
        gdj_store_read(store, &store->files);
        times[i] = gdj_now() - start;
        gdj_store_free(store);
    }
    return gdj_median(times, RUNS);
}

// Returns the time of `check`.
static double time_unbuilt(const Game *game) {
    double parse = time_parsing(game), check = TIME_GDJLS(game, "check");
    gdj_note_figure("parsing alone", parse);
    gdj_note_figure("check", check);
    gdj_note_figure("check / parsing", check / parse);
    gdj_note_figure("check as SARIF", TIME_GDJLS(game, "check", "--output-format", "sarif"));
    gdj_note_figure("report", TIME_GDJLS(game, "report"));
    gdj_note_figure("explain", TIME_GDJLS(game, "explain", "Unit1"));
    gdj_note_figure("diff, of two folders", TIME_GDJLS(game, "diff", game->folder.root.data));
    gdj_note_figure("migrate --diff", TIME_GDJLS(game, "migrate", "--diff", "--to-mode", "explicit"));
    return check;
}

static void time_built(Game *game) {
    gdj_build_game(&game->folder, ".");
    double check = TIME_GDJLS(game, "check");
    gdj_note_figure("built by others: check", check);
    gdj_note_figure("built by others: status / check", TIME_GDJLS(game, "status") / check);
    gdj_note_figure("built by others: classify / check", TIME_GDJLS(game, "classify") / check);
    // The JAR is current, so a wrapper that does nothing is enough for the build to be recorded.
    chmod(gdj_sandbox_write(&game->folder, "gradlew", STR("#!/bin/sh\n")).data, S_IRWXU);
    gdj_note_figure("build, less Gradle", TIME_GDJLS(game, "build", "--full"));
    check = TIME_GDJLS(game, "check");
    gdj_note_figure("built by gdjls: check", check);
    gdj_note_figure("built by gdjls: status / check", TIME_GDJLS(game, "status") / check);
    gdj_note_figure("built by gdjls: classify / check", TIME_GDJLS(game, "classify") / check);
}

static void time_scene_reader(const char *path) {
    printf("%-24s%10s%12s%14s\n", "A scene of 50 MB", "MB/s", "wc -w MB/s", "KB of memory");
    for (int shape = 0; shape < SCENE_SHAPE_COUNT; shape++) {
        double times[RUNS], megabytes = SCENE_BYTES / 1e6;
        size_t memory = gdj_write_bench_scene(path, shape, SCENE_BYTES);
        for (size_t i = 0; i < RUNS; i++) {
            double start = gdj_now();
            if (!memory || !(memory = gdj_read_bench_scene(path)))
                gdj_bench_fail("reading a scene");
            times[i] = gdj_now() - start;
        }
        printf("%-24s%10.0f%12.0f%14zu\n", gdj_scene_shape_name(shape),
               megabytes * 1000 / gdj_median(times, RUNS),
               megabytes * 1000 / gdj_time_command((const char *const[]){"wc", "-w", path, NULL}),
               memory / 1024);
    }
    remove(path);
}

static void compare_with_kotlinc(Game *game, double check) {
    const char *kotlinc = getenv("KOTLINC"), *classpath = getenv("GODOT_CLASSPATH");
    if (!kotlinc || !classpath) {
        puts("\nSet KOTLINC and GODOT_CLASSPATH to compare with the compiler.");
        return;
    }
    const char *sources = gdj_sandbox_path(&game->folder, "src").data,
               *classes = gdj_sandbox_path(&game->folder, "out").data;
    double compile = gdj_time_command(
        (const char *const[]){kotlinc, "-jvm-target", "17", "-cp", classpath, "-d", classes, sources, NULL});
    printf("\nkotlinc compiles the first game in %.0f ms: check is %.0f times faster.\n", compile,
           compile / check);
}

int main(int count, char **words) {
    static const GameShape shapes[] = {{100, true}, {500, false}, {5000, false}};
    if (count != 3)
        gdj_bench_fail("reading the arguments GDJLS FOLDER");
    Arena *arena = gdj_arena_new();
    Game games[COUNT_OF(shapes)];
    double checks[COUNT_OF(shapes)];
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        Str root =
            gdj_path_absolute(arena, gdj_str_format(arena, "%s/game-%u", words[2], shapes[i].script_count));
        gdj_make_folders(arena, root);
        games[i] = (Game){.gdjls = words[1], .folder = {arena, root}};
        games[i].sources = gdj_write_game(&games[i].folder, shapes[i]);
        gdj_start_column(shapes[i].script_count);
        checks[i] = time_unbuilt(&games[i]);
        time_built(&games[i]);
        gdj_time_server(&games[i]);
    }
    gdj_print_figures();
    time_scene_reader(gdj_str_format(arena, "%s/large.tscn", words[2]).data);
    compare_with_kotlinc(&games[0], checks[0]);
    gdj_arena_free(arena);
    return 0;
}
