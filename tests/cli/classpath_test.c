// Which JARs a build leads to, and what happens when its files do not lead to the game.
#include "tests/cli/expect.h"

#include <stdlib.h>

#define PUBLISHED "home/.m2/repository/g/a/1.0/"
#define JAR "'" PUBLISHED "a-1.0.jar'"
#define RECORD "build/intermediates/registrar-generation/runtime-classpath.idx"
#define LIBRARIES "modules/0/settings/libraries/value"
#define CATALOGUE "gradle/libs.versions.toml"

typedef struct {
    const char *declaration, *jars;
} Form;

static void set_up(void) {
    open_sandbox();
    setenv("HOME", gdj_sandbox_path(sandbox, "home").data, true);
    unsetenv("GRADLE_USER_HOME");
}

TestSuite(cli_classpath, .init = set_up, .fini = close_sandbox);

// clang-format off
static void expect_forms(const char *script, const Form *forms, size_t count) {
    write_files(FILE_AT("libs/a.jar") FILE_AT("libs/b.jar") FILE_AT("libs/more/c.jar") FILE_AT("libs/notes.txt")
                FILE_AT(PUBLISHED "a-1.0.jar") FILE_AT(PUBLISHED "a-1.0-all.jar"));
    for (size_t i = 0; i < count; i++) {
        gdj_sandbox_write(sandbox, script,
                          gdj_str_format(sandbox->arena, "plugins { id(\"com.utopia-rise.godot-jvm\") }\n"
                                                         "dependencies {\n%s\n}\n", forms[i].declaration));
        expect_json(GDJLS_JSON("check", "--show-settings"), LIBRARIES,
                    gdj_str_format(sandbox->arena, "[%s]", forms[i].jars).data);
    }
}

Test(cli_classpath, follows_each_kotlin_form) {
    static const Form forms[] = {
        {"implementation(fileTree(\"libs\"))", "'libs/a.jar', 'libs/b.jar', 'libs/more/c.jar'"},
        {"implementation(fileTree(mapOf(\"dir\" to \"libs\", \"include\" to listOf(\"*.jar\"))))",
         "'libs/a.jar', 'libs/b.jar'"},
        {"implementation(fileTree(\"include\" to \"*.jar\", \"dir\" to \"libs\", \"exclude\" to \"a*\"))",
         "'libs/b.jar'"},
        {"implementation(fileTree(\"libs\") { include(\"**/*.jar\"); exclude(\"a.jar\", \"b.jar\") })",
         "'libs/more/c.jar'"},
        {"implementation(project.fileTree(projectDir).matching { include(\"libs/a.jar\") })", "'libs/a.jar'"},
        {"implementation(fileTree(\"libs\") { exclude { isOld(it) } })", ""},
        {"implementation(files(\"libs/a.jar\", \"libs/b.jar\"))", "'libs/a.jar', 'libs/b.jar'"},
        {"implementation(\"g\", \"a\", \"1.0\")", JAR},
        {"implementation(\"g\", \"a\", version = \"1.0\")", JAR},
        {"implementation(name = \"a\", group = \"g\", version = \"1.0\")", JAR},
        {"implementation(\"g\", \"a\", \"1.0\", classifier = \"all\", ext = \"jar\")", "'" PUBLISHED "a-1.0-all.jar'"},
        {"implementation(\"g:a:1.0@jar\")", JAR},
        {"implementation(\"g:a:1.0:all@jar\")", "'" PUBLISHED "a-1.0-all.jar'"},
        {"implementation(\"g:a:1.0!!\")", JAR},
        {"implementation(\"g:a:1.0\") { exclude(group = \"x\"); isTransitive = false }", JAR},
        {"\"implementation\"(\"g:a:1.0\")", JAR},
        {"add(\"implementation\", \"g:a:1.0\")", JAR},
        {"implementation(\"g:a:1.0@pom\")", ""},
        {"implementation(\"g:a:1.+\")", ""},
        {"runtimeOnly(\"g:a:1.0\")", ""},
    };
    expect_forms("build.gradle.kts", forms, COUNT_OF(forms));
}

Test(cli_classpath, follows_each_groovy_form) {
    static const Form forms[] = {
        {"implementation fileTree(dir: 'libs', include: ['*.jar'])", "'libs/a.jar', 'libs/b.jar'"},
        {"implementation fileTree(['dir': 'libs', excludes: ['more', 'b.jar']])", "'libs/a.jar'"},
        {"implementation fileTree('libs') { include 'b.jar' }", "'libs/b.jar'"},
        {"implementation group: 'g', name: 'a', version: '1.0'", JAR},
        {"implementation([group: 'g', name: 'a', version: '1.0'])", JAR},
        {"implementation 'x:y:1', 'g:a:1.0@jar'", JAR},
        {"implementation('g:a:1.0') { exclude group: 'x' }", JAR},
    };
    expect_forms("build.gradle", forms, COUNT_OF(forms));
}

Test(cli_classpath, leaves_a_dynamic_version_to_the_last_build) {
    write_files(BUILD_SCRIPT("build.gradle.kts") "dependencies { implementation(\"g:a:1.+\") }\n"
                FILE_AT(PUBLISHED "a-1.0.jar") FILE_AT("cache/a-1.1.jar") FILE_AT(RECORD) "cache/a-1.1.jar\tx\n");
    expect_json(GDJLS_JSON("check", "--show-settings"), LIBRARIES, "['cache/a-1.1.jar']");
    EXPECT_IN_ORDER(GDJLS("check", "--show-settings").out, "libraries cache/a-1.1.jar (recorded by the last build)");
}

Test(cli_classpath, takes_the_jars_in_a_configured_folder) {
    write_files(GAME FILE_AT("gdjls.json") "{\"classpath\": [\"libs\"]}\n"
                FILE_AT("libs/b.jar") "PK\n" FILE_AT("libs/a.jar") "PK\n" FILE_AT("libs/old/c.jar"));
    expect_json(GDJLS_JSON("check", "--show-settings"), LIBRARIES, "['libs', 'libs/a.jar', 'libs/b.jar']");
    EXPECT_IN_ORDER(GDJLS("check").out, "libs/a.jar", "unreadable-library", "libs/b.jar", "unreadable-library");
}

Test(cli_classpath, names_the_target_for_a_release) {
    write_files(GAME);
    expect_refusal(GDJLS("check", "--target", "0.15.1"), "use `0.16`, which covers that release");
}

Test(cli_classpath, refuses_a_catalogue_that_does_not_parse) {
    write_files(GAME FILE_AT(CATALOGUE) "[versions]\nv = \"0.16.0\n\n[plugins]\n"
                "g = { id = \"com.utopia-rise.godot-kotlin-jvm\", version.ref = \"v\" }\n");
    expect_status(0, GDJLS("check")); // No script refers to it yet.
    write_files(FILE_AT("build.gradle.kts") "plugins { alias(libs.plugins.g) }\n");
    expect_refusal(GDJLS("check"), CATALOGUE ":2:");
    write_files(FILE_AT(CATALOGUE) "[plugins\ng = \"com.utopia-rise.godot-kotlin-jvm:0.16.0\"\n");
    expect_refusal(GDJLS("report"), "not valid TOML");
}

#define GENERATOR FILE_AT("build.gradle.kts") "plugins { kotlin(\"jvm\") }\n" \
                  FILE_AT("src/main/kotlin/Writer.kt") "val header = \"import godot.api.*\" // godot.core\n"

Test(cli_classpath, checks_the_game_inside_a_build_that_has_no_scripts) {
    write_files(GENERATOR BUILD_SCRIPT("example/build.gradle.kts") FILE_AT("example/settings.gradle.kts")
                FILE_AT("example/src/main/kotlin/Door.kt") IMPORTS "@Script class Door\n");
    EXPECT_IN_ORDER(GDJLS("check").out, "example/src/main/kotlin/Door.kt", "missing-godot-base");
}

Test(cli_classpath, does_not_pass_a_build_that_only_talks_of_godot) {
    write_files(GENERATOR);
    expect_refusal(GDJLS("check"), "no Godot scripts");
}
// clang-format on
