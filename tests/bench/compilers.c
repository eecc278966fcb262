// Times compiling a game beside checking it. The game is all Kotlin, so that one compiler reads every source.
#include "tests/bench/game.h"
#include "tests/bench/parts.h"

#include <stdlib.h>

enum { WARMING_BUILDS = 6, TIMED_BUILDS = 7 };

static void stop_gradle(void) {
    gdj_run_once(WORDS(getenv("GRADLE"), "--stop"), ONLY_SUCCESS);
}

// The Kotlin plugin with its defaults, so with incremental compilation in a daemon.
static void write_gradle_build(Sandbox *folder) {
    gdj_sandbox_write_all(folder, STR("//@ file settings.gradle.kts\n"
                                      "pluginManagement { repositories { mavenCentral() } }\n"
                                      "//@ file gradle.properties\n"
                                      "org.gradle.jvmargs=-Xmx2g\n"
                                      "//@ file build.gradle.kts\n"
                                      "plugins { kotlin(\"jvm\") version \"2.3.20\" }\n"
                                      "repositories { mavenCentral() }\n"
                                      "val godot = System.getenv(\"GODOT_CLASSPATH\").split(':')\n"
                                      "dependencies { compileOnly(files(godot)) }\n"));
}

// The cheapest edit for Gradle: in a body, in a class that nothing extends.
static void edit_leaf(Sandbox *folder, Str text, int number) {
    size_t at = (size_t)gdj_str_find(text, STR("show()"));
    gdj_sandbox_write(
        folder, LEAF_SCRIPT_PATH,
        gdj_str_format(folder->arena, "%.*sGD.print(%d); %s", (int)at, text.data, number, text.data + at));
}

static double time_gradle(Sandbox *folder, const char *gradle) {
    write_gradle_build(folder);
    Str text = gdj_sandbox_read(folder, LEAF_SCRIPT_PATH);
    atexit(stop_gradle);
    Samples times = {0};
    for (int build = -WARMING_BUILDS; build < TIMED_BUILDS; build++) {
        edit_leaf(folder, text, build);
        Cost cost = gdj_run_once(WORDS(gradle, "--project-dir", folder->root.data, "classes"), ONLY_SUCCESS);
        if (build >= 0)
            gdj_add_sample(&times, cost.time);
    }
    return gdj_median(&times);
}

void gdj_time_compilers(Game *game, Sandbox *scratch) {
    const char *kotlinc = gdj_variable("KOTLINC", NULL), *gradle = gdj_variable("GRADLE", NULL),
               *classpath = gdj_variable("GODOT_CLASSPATH", NULL);
    if (!kotlinc && !gradle)
        return;
    gdj_write_game(scratch, (GameShape){game->script_count, .is_kotlin_only = true});
    gdj_note_cost(game, CHECK_IN_KOTLIN,
                  gdj_run_often(WORDS(game->gdjls, "check", scratch->root.data), ONLY_SUCCESS));
    if (kotlinc)
        gdj_note_cost(
            game, KOTLINC,
            gdj_run_once(WORDS(kotlinc, "-jvm-target", "17", "-cp", classpath, "-d",
                               gdj_sandbox_path(scratch, "out").data, gdj_sandbox_path(scratch, "src").data),
                         ONLY_SUCCESS));
    if (gradle)
        gdj_note_time(game, GRADLE, time_gradle(scratch, gradle));
}
