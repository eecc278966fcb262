#include "analysis/project/configuration.h"
#include "tests/project/expect.h"

#define CONFIGURED(folder, json) IN(folder CONFIGURATION_FILE) json
#define TWO_GAMES                                                                                            \
    IN("settings.gradle.kts")                                                                                \
    "include(\"a\", \"b\")" IN("a/build.gradle.kts") PLUGIN IN("b/build.gradle.kts") PLUGIN

Test(project_configuration, replaces_the_source_roots) {
    static const Case cases[] = {
        {KOTLIN IN("scripts/A.scala") IN("src/main/kotlin/B.kt")
             CONFIGURED("", "{\"sourceRoots\": [\"scripts/\"]}"),
         "roots=scripts; sources=scripts/A.scala src/main/kotlin/B.kt(outside)"},
        {KOTLIN "sourceSets.main { kotlin.srcDir(made()); kotlin.srcDir(\"build/made\") }" IN("s/A.kt")
             IN("build/made/B.kt") CONFIGURED("", "{\"sourceRoots\": [\"s\"]}"),
         "roots=build/made s; sources=build/made/B.kt(generated) s/A.kt"},
        {IN("s/A.kt") IN("old/A.kt") CONFIGURED("", "{\"sourceRoots\": [\"s\"]}"),
         "kind=loose; sources=old/A.kt(outside) s/A.kt"},
        {TWO_GAMES IN("a/s/A.kt") CONFIGURED("", "{\"sourceRoots\": [\"a/s\"]}"),
         "a:roots=s; b:roots=kotlin java scala"},
    };
    EXPECT_CASES(cases);
}

Test(project_configuration, lets_a_module_override_the_project) {
    static const Case cases[] = {
        {TWO_GAMES CONFIGURED("", "{\"target\": \"0.17\"}") CONFIGURED("b/", "{\"target\": \"0.14\"}"),
         "a:target=0.17; b:target=0.14"},
        {TWO_GAMES IN("b/s/B.kt") CONFIGURED("", "{\"target\": \"0.17\"}")
             CONFIGURED("b/", "{\"sourceRoots\": [\"s\"]}"),
         "b:target=0.17; b:roots=s"},
    };
    EXPECT_CASES(cases);
}

Test(project_configuration, marks_the_root_of_a_loose_folder) {
    Sandbox *sandbox = sandbox_with(CONFIGURED("game/", "{\"target\": \"0.16\"}") IN("game/a/A.kt")
                                        IN("game/b/B.kt") IN("game/.drafts/C.kt"));
    expect_facts(sandbox, "game/a", "root=game; sources=a/A.kt b/B.kt; target=0.16", "a folder");
    expect_facts(sandbox, "game/b/B.kt", "root=game", "a file");
    expect_facts(sandbox, "game/.drafts", "root=game/.drafts; sources=C.kt; target=0.16", "out of reach");
    gdj_sandbox_free(sandbox);
}

Test(project_configuration, gives_a_nested_build_the_same_file_from_anywhere) {
    Sandbox *sandbox = sandbox_with(CONFIGURED("", "{\"target\": \"0.17\"}") IN("one/build.gradle.kts")
                                        PLUGIN IN("two/build.gradle.kts") PLUGIN CONFIGURED("two/", "{}"));
    expect_facts(sandbox, ".", "one:target=0.17; two:target=1.0", "from above");
    expect_facts(sandbox, "one", "root=one; target=0.17", "without its own");
    expect_facts(sandbox, "two", "target=1.0", "with its own");
    gdj_sandbox_free(sandbox);
}

Test(project_configuration, fills_the_classpath_and_lists_what_to_follow) {
    Sandbox *sandbox = sandbox_with(TWO_GAMES CONFIGURED("a/", "{\"classpath\": [\"../libs/x.jar\"]}"));
    Str error;
    const Project *project = gdj_project_discover(sandbox->arena, sandbox->root, &error);
    cr_assert_not_null(project);
    const StrVec *classpath = &project->modules.items[0]->classpath;
    cr_expect(gdj_paths_include(classpath, gdj_sandbox_path(sandbox, "libs/x.jar")));
    cr_expect_eq(project->modules.items[1]->classpath.count, 0);
    static const char *const followed[] = {"gdjls.json", "a/gdjls.json", "b/gdjls.json"};
    for (size_t i = 0; i < COUNT_OF(followed); i++)
        cr_expect(gdj_paths_include(&project->settings_files, gdj_sandbox_path(sandbox, followed[i])), "%s",
                  followed[i]);
    gdj_sandbox_free(sandbox);
}

Test(project_configuration, matches_patterns) {
    static const struct {
        const char *pattern, *path;
        bool covers;
    } cases[] = {
        {"A.kt", "/p/x/y/A.kt", true},
        {"A.kt", "/p/BA.kt", false},
        {"A.kt", "/q/A.kt", false},
        {"p", "/p/A.kt", false},
        {".", "/p/A.kt", true},
        {"old/", "/p/x/old/y/A.kt", true},
        {"./old", "/p/x/old/A.kt", false},
        {"./old", "/p/old/A.kt", true},
        {"./old", "/p/older/A.kt", false},
        {"../q/*.kt", "/q/A.kt", true},
        {"x/*.kt", "/p/x/y/A.kt", false},
        {"x/**/*.kt", "/p/x/A.kt", true},
        {"x/**/*.kt", "/p/x/y/z/A.kt", true},
        {"x/**/*.kt", "/p/x/y/A.java", false},
        {"x/**", "/p/x/y/A.kt", true},
        {"**/a/b/**/c", "/p/a/a/b/b/c/A.kt", true},
        {"**/a/b", "/p/a/x/b/A.kt", false},
        {"*a*b.kt", "/p/aab.b.kt", true},
        {"A.kt*", "/p/A.kt", true},
        {"?.kt", "/p/é.kt", true},
        {"?.kt", "/p/AB.kt", false},
        {"x?A.kt", "/p/x/A.kt", false},
        // These two would never end if every way to place the stars were tried.
        {"*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*b",
         "/p/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", false},
        {"**/a/**/a/**/a/**/a/**/a/**/a/**/a/**/a/**/a/**/a/**/a/**/a/**/a/**/a/**/a/**/b",
         "/p/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a", false},
    };
    Arena *arena = gdj_arena_new();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Glob glob = gdj_glob(arena, STR("/p"), gdj_str(cases[i].pattern));
        cr_expect_eq(gdj_glob_covers(&glob, gdj_str(cases[i].path)), cases[i].covers, "%s on %s",
                     cases[i].pattern, cases[i].path);
    }
    gdj_arena_free(arena);
}
