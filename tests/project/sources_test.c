#include "tests/project/expect.h"

#include <sys/stat.h>
#include <unistd.h>

// clang-format off
Test(project_sources, gives_each_source_its_role) {
    static const Case cases[] = {
        {KOTLIN
         IN("src/main/kotlin/A.kt")
         IN("src/main/java/B.kt")
         IN("src/main/scala/C.java"),
         "sources=src/main/java/B.kt src/main/kotlin/A.kt src/main/scala/C.java"},
        {KOTLIN
         IN("scripts/A.kt")
         IN("src/main/kotlin/B.java"),
         "sources=scripts/A.kt(outside) src/main/kotlin/B.java(left-out)"},
        {KOTLIN "godot.languages = setOf(KOTLIN)"
         IN("src/main/java/A.java"),
         "sources=src/main/java/A.java(left-out)"},
        {KOTLIN "sourceSets.main { kotlin.srcDir(pick()) }"
         IN("game/A.kt")
         IN("build/B.kt"),
         "sources=game/A.kt"},
        {KOTLIN "sourceSets.main { kotlin.srcDir(layout.buildDirectory.dir(\"g\")) }"
         IN("build/g/A.kt")
         IN("build/B.kt"),
         "sources=build/g/A.kt(generated)"},
        {GROOVY "buildDir = 'made'\nsourceSets.main.java.srcDir \"$buildDir/g\""
         IN("made/g/A.kt")
         IN("made/B.kt"),
         "sources=made/g/A.kt(generated)"},
    };
    EXPECT_CASES(cases);
}

Test(project_sources, leaves_out_what_is_no_script) {
    static const Case cases[] = {
        {KOTLIN
         IN("build/generated/A.kt")
         IN("bin/main/B.kt")
         IN(".godot/C.kt")
         IN("src/main/kotlin/.D.kt")
         IN("x.kts"),
         "sources="},
        {KOTLIN
         IN("src/test/kotlin/A.kt")
         IN("src/integrationTest/java/B.java")
         IN("buildSrc/C.kt"),
         "sources="},
        {KOTLIN "sourceSets { test { kotlin.srcDir(\"tests\") }; create(\"tools\") }"
         IN("tests/A.kt")
         IN("src/tools/kotlin/B.kt"),
         "sources="},
        {KOTLIN IN("android/settings.gradle") IN("android/A.java"), "sources="},
        {KOTLIN
         IN("settings.gradle") "include 'a'"
         IN("a/A.kt")
         IN("a/build.gradle") "sourceSets.main.java.srcDir '../common'"
         IN("common/B.kt"),
         "sources="},
        {KOTLIN
         IN("src/main/kotlin/build/A.kt")
         IN("src/main/kotlin/bin/B.kt"),
         "sources=src/main/kotlin/bin/B.kt src/main/kotlin/build/A.kt"},
        {KOTLIN "sourceSets.main { kotlin.srcDir(\"game\") }"
         IN("game/build/main/A.kt"),
         "sources=game/build/main/A.kt"},
        {KOTLIN "sourceSets.main { kotlin.srcDir(\".\") }"
         IN("A.kt")
         IN("build/B.kt")
         IN("src/test/C.kt"),
         "sources=A.kt"},
    };
    EXPECT_CASES(cases);
}

Test(project_sources, lists_a_loose_folder) {
    static const Case cases[] = {
        {IN("A.kt")
         IN("é t/B.java")
         IN(".git/C.kt")
         IN("src/test/D.kt"),
         "kind=loose; name=game; sources=A.kt é t/B.java"},
        {IN("build/A.kt")
         IN("bin/main/B.kt")
         IN("x/src/C.kt")
         IN("x/out/D.kt")
         IN("y/build/generated/E.kt"),
         "sources=x/src/C.kt"},
        {IN("src/main/kotlin/build/A.kt")
         IN("game/bin/B.kt"),
         "sources=game/bin/B.kt src/main/kotlin/build/A.kt"},
        {IN("build/A.kt") "package game.build", "sources=build/A.kt"},
        {IN("A.kt") IN("other/build.gradle") IN("other/B.kt"), "sources=A.kt"},
        {IN("settings.gradle") "include 'a'" IN("a/build.gradle") IN("a/A.kt"), "kind=loose; sources=a/A.kt"},
    };
    EXPECT_CASES(cases);
}
// clang-format on

Test(project_sources, follows_links_once) {
    Sandbox *sandbox = sandbox_with(KOTLIN IN("src/main/kotlin/z/A.kt") IN("common/B.kt"));
    gdj_sandbox_link(sandbox, "src/main/kotlin/a", "z");
    gdj_sandbox_link(sandbox, "src/main/kotlin/z/up", "..");
    gdj_sandbox_link(sandbox, "src/main/kotlin/common", "../../../common");
    gdj_sandbox_link(sandbox, "common/back", "../src/main/kotlin");
    gdj_sandbox_link(sandbox, "src/main/kotlin/Self.kt", "Self.kt");
    gdj_sandbox_link(sandbox, "src/main/kotlin/Gone.kt", "nowhere");
    expect_facts(sandbox, ".", "sources=src/main/kotlin/common/B.kt src/main/kotlin/z/A.kt", "links");
    gdj_sandbox_free(sandbox);
}

Test(project_sources, does_not_wait_for_a_pipe, .timeout = 10) {
    Sandbox *sandbox = sandbox_with(IN("A.kt"));
    cr_assert_eq(mkfifo(gdj_sandbox_path(sandbox, "Player.kt").data, 0600), 0);
    expect_facts(sandbox, ".", "sources=A.kt Player.kt", "a pipe");
    expect_facts(sandbox, "Player.kt", "error=Player.kt: not a regular file", "a pipe");
    cr_assert_eq(mkfifo(gdj_sandbox_path(sandbox, "build.gradle").data, 0600), 0);
    expect_facts(sandbox, ".", "error=build.gradle: not a regular file", "a pipe");
    gdj_sandbox_free(sandbox);
}

Test(project_sources, fails_on_what_it_may_not_read) {
    enum { NOBODY = 65534 };
    bool is_superuser = geteuid() == 0;
    if (is_superuser && seteuid(NOBODY) != 0)
        cr_skip_test("the superuser may read anything");
    static const char *const paths[] = {"src/main/kotlin/game", "build.gradle.kts"};
    Sandbox *sandbox = sandbox_with(KOTLIN IN("src/main/kotlin/game/A.kt") IN("data/B.kt"));
    Str elsewhere = gdj_sandbox_path(sandbox, "data");
    chmod(elsewhere.data, 0);
    expect_facts(sandbox, ".", "sources=src/main/kotlin/game/A.kt", "a closed folder outside the roots");
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Str path = gdj_sandbox_path(sandbox, paths[i]);
        chmod(path.data, 0);
        Str fact = gdj_str_format(sandbox->arena, "error=%s: permission denied", gdj_path_name(path).data);
        expect_facts(sandbox, ".", fact.data, "no permission");
        chmod(path.data, 0700);
    }
    Str source = gdj_sandbox_path(sandbox, "src/main/kotlin/game/A.kt"), text;
    chmod(source.data, 0);
    expect_facts(sandbox, ".", "sources=src/main/kotlin/game/A.kt", "an unreadable source");
    cr_expect_str_eq(gdj_read_file(sandbox->arena, source, &text), "permission denied");
    chmod(elsewhere.data, 0700);
    gdj_sandbox_free(sandbox);
    cr_assert(!is_superuser || seteuid(0) == 0);
}

Test(project_sources, places_files_that_do_not_exist) {
    static const struct {
        const char *path;
        int role; // -1 for none.
    } cases[] = {
        {"game/src/main/kotlin/new/build/A.kt", ROLE_SCRIPT},
        {"game/src/main/kotlin/A.scala", ROLE_LANGUAGE_LEFT_OUT},
        {"game/new/A.kt", ROLE_OUTSIDE_ROOTS},
        {"game/src/main/kotlin/A.txt", -1},
        {"game/src/main/kotlin/.hidden/A.kt", -1},
        {"game/src/test/kotlin/A.kt", -1},
        {"game/build/A.kt", -1},
        {"game/nested/src/main/kotlin/A.kt", -1},
        {"game2/A.kt", -1},
    };
    Sandbox *sandbox = sandbox_with(IN("game/build.gradle.kts") PLUGIN IN("game/nested/build.gradle"));
    Str error;
    const Project *project = gdj_project_discover(sandbox->arena, gdj_sandbox_path(sandbox, "game"), &error);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SourceEntry entry;
        const Module *module = gdj_project_place(project, gdj_sandbox_path(sandbox, cases[i].path), &entry);
        cr_expect_eq(module ? (int)entry.role : -1, cases[i].role, "%s", cases[i].path);
    }
    gdj_sandbox_free(sandbox);
}
