#include "tests/project/expect.h"

#include <unistd.h>

typedef struct {
    const char *path, *facts;
} Start;

static void expect_starts(Sandbox *sandbox, const Start *starts, size_t count) {
    for (size_t i = 0; i < count; i++)
        expect_facts(sandbox, starts[i].path, starts[i].facts, "the sandbox");
    gdj_sandbox_free(sandbox);
}

// clang-format off
static const char several_games[] =
    IN("é b/settings.gradle.kts") "include(\"games:snake\", \"server\")"
    IN("é b/games/snake/build.gradle.kts") PLUGIN
    IN("é b/games/snake/project.godot")
    IN("é b/games/snake/src/main/kotlin/Snake.kt")
    IN("é b/games/snake/demo/project.godot")
    IN("é b/games/draft/build.gradle.kts") PLUGIN
    IN("é b/server/build.gradle.kts")
    IN("é b/samples/A.kt");

static const char builds_elsewhere[] =
    IN("named/godot/project.godot") "[kotlin_jvm]\r\ngradle/gradle_wrapper_dir=\"res://../code\"\r\n"
    IN("named/code/build.gradle.kts") PLUGIN
    IN("inside/project.godot")
    IN("inside/scripts/A.kt")
    IN("inside/code/build.gradle.kts") PLUGIN
    "godot.godotProjectDirectory = file(\"..\")\nsourceSets.main { kotlin.srcDir(\"../scripts\") }";

static const char loose_files[] =
    IN("a/project.godot") IN("a/code/src/main/java/game/A.java") IN("a/scripts/B.kt") IN("c/C.kt")
    IN("a/demo/project.godot") IN("a/demo/build.gradle.kts") PLUGIN;
// clang-format on

Test(project_root, is_found_from_any_path_in_the_build) {
    static const Start starts[] = {
        {".", "root=é b; modules=games/snake"},
        {"é b", "root=é b; modules=games/snake"},
        {"é b/games", "root=é b"},
        {"é b/games/snake", "root=é b"},
        {"é b/games/snake/src", "root=é b"},
        {"é b/games/snake/src/main/kotlin/Snake.kt", "root=é b"},
        {"é b/settings.gradle.kts", "root=é b; modules=games/snake"},
        {"é b/games/draft", "root=é b/games/draft; kind=game"},
        {"é b/games/snake/demo", "root=é b/games/snake/demo; kind=loose"},
        {"é b/server", "root=é b/server; kind=loose"},
        {"é b/samples", "root=é b/samples; kind=loose; sources=A.kt"},
        {"nothing", "error=nothing: no such file or directory"},
    };
    Sandbox *sandbox = sandbox_with(several_games);
    expect_starts(sandbox, starts, COUNT_OF(starts));
}

Test(project_root, is_found_from_the_godot_project) {
    static const Start starts[] = {
        {"named/godot", "root=named/code; kind=game"},
        {"inside", "root=inside/code; sources=../scripts/A.kt"},
        {"inside/scripts/A.kt", "root=inside/code"},
        {"inside/project.godot", "root=inside/code"},
    };
    expect_starts(sandbox_with(builds_elsewhere), starts, COUNT_OF(starts));
}

Test(project_root, of_a_loose_file) {
    static const Start starts[] = {
        {"a/code/src/main/java/game/A.java", "root=a/code; godot=.."},
        {"a/scripts/B.kt", "root=a"},
        {"c/C.kt", "root=c"},
        {"a", "root=a; kind=loose"},
    };
    expect_starts(sandbox_with(loose_files), starts, COUNT_OF(starts));
}

Test(project_root, keeps_a_link_unless_it_misleads) {
    static const Start starts[] = {
        {"whole/games/snake", "root=whole"},
        {"module", "root=é b"},
        {"package/Snake.kt", "root=é b"},
        {"code", "root=inside/code; sources=../scripts/A.kt"},
    };
    Sandbox *sandbox = sandbox_with(several_games);
    gdj_sandbox_write_all(sandbox, gdj_str(builds_elsewhere));
    gdj_sandbox_link(sandbox, "whole", "é b");
    gdj_sandbox_link(sandbox, "module", "é b/games/snake");
    gdj_sandbox_link(sandbox, "package", "é b/games/snake/src/main/kotlin");
    gdj_sandbox_link(sandbox, "code", "inside/code");
    expect_starts(sandbox, starts, COUNT_OF(starts));
}

Test(project_root, is_found_from_a_relative_path) {
    Sandbox *sandbox = sandbox_with(several_games);
    cr_assert_eq(chdir(gdj_sandbox_path(sandbox, "é b/server").data), 0);
    Str error;
    const Project *project = gdj_project_discover(sandbox->arena, STR("./../games/snake/"), &error);
    cr_assert_not_null(project);
    cr_expect_str_eq(project->root.data, gdj_sandbox_path(sandbox, "é b").data);
    cr_expect_str_eq(project->start.data, gdj_sandbox_path(sandbox, "é b/games/snake").data);
    gdj_sandbox_free(sandbox);
}

Test(project_root, survives_any_build_script, .timeout = 60) {
    static const char *const pieces[] = {"godot {", "(",  "a.",      "with(",    "\"${",
                                         "listOf(", "a<", "if (a) ", "val a = ", "subprojects {",
                                         "a b ",    "}",  "import ", "apply "};
    Sandbox *sandbox = gdj_sandbox_new();
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        StrBuilder script = {.arena = sandbox->arena};
        gdj_append(&script, STR(PLUGIN "sourceSets.main.java.srcDir "));
        for (int copy = 0; copy < 2000; copy++)
            gdj_append(&script, gdj_str(pieces[i]));
        gdj_sandbox_write(sandbox, "build.gradle.kts", gdj_built(&script));
        expect_facts(sandbox, ".", "kind=game", pieces[i]);
    }
    gdj_sandbox_free(sandbox);
}
