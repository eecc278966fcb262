// What the last build left. The class files are made by hand, so that no compiler is needed.
#include "tests/cli/expect.h"
#include "tests/support/built_game.h"

#include <utime.h>

#define RECORD "build/intermediates/registrar-generation/runtime-classpath.idx"
#define BOOTSTRAP "jvm/godot-bootstrap.jar"
#define DEPENDENT                                                                                            \
    BUILD_SCRIPT("build.gradle.kts") "dependencies { implementation(\"org.example:absent:0\") }\n"
#define CHEST(package)                                                                                       \
    FILE_AT("src/main/kotlin/" package "/Chest.kt")                                                          \
    "package " package "\n" IMPORTS "@Script(\"Item\") class Chest : Node()\n"

TestSuite(cli_last_build, .init = open_sandbox, .fini = close_sandbox);

// The class file of `@Script public class Item extends Node {}`, with `name` as its path.
static Str script_class(const char *name) {
    const char *texts[] = {name,
                           "godot/api/Node",
                           "<init>",
                           "()V",
                           "SourceFile",
                           "Item.java",
                           "RuntimeVisibleAnnotations",
                           "Lgodot/annotation/Script;"};
    StrBuilder bytes = {.arena = sandbox->arena};
    gdj_append(&bytes, STR("\xCA\xFE\xBA\xBE\0\0\0\x3D\0\x0B"));
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        gdj_append(&bytes, STR("\1\0"));
        gdj_append_format(&bytes, "%c%s", (int)strlen(texts[i]), texts[i]);
    }
    gdj_append(&bytes, STR("\7\0\1\7\0\2"));               // Constants 9 and 10: the two classes.
    gdj_append(&bytes, STR("\0\x21\0\x09\0\x0A\0\0\0\0")); // Public; no interfaces or fields.
    gdj_append(&bytes, STR("\0\1\0\1\0\3\0\4\0\0"));       // The constructor.
    gdj_append(&bytes, STR("\0\2\0\5\0\0\0\2\0\6"));       // Two attributes: the source file,
    gdj_append(&bytes, STR("\0\7\0\0\0\6\0\1\0\x08\0\0")); // and the annotation.
    return gdj_built(&bytes);
}

static void write_library(const char *path) {
    JarEntry entry = {STR("a/Item.class"), script_class("a/Item")};
    gdj_write_jar(sandbox, path, (JarEntries){&entry, 1, 1});
}

static void set_time(const char *path, time_t time) {
    cr_assert_eq(utime(gdj_sandbox_path(sandbox, path).data, &(struct utimbuf){time, time}), 0);
}

static void expect_doubt(CommandResult result, const char *jar) {
    EXPECT_IN_ORDER(expect_status(0, result).out, "warning[duplicate-class-name]", "probably", "a.Item", jar);
    expect_without(result.out, "will fail");
}

Test(cli_last_build, doubts_a_clash_with_the_bootstrap_jar) {
    write_files(DEPENDENT CHEST("game"));
    write_library(BOOTSTRAP);
    expect_doubt(GDJLS("check"), "godot-bootstrap.jar");
    expect_doubt(GDJLS("check", "--target", "documented"), "godot-bootstrap.jar");
    expect_json(GDJLS_JSON("report"), "modules/0/modes/Inferred", "{'registers': true}");
}

Test(cli_last_build, lets_no_doubtful_clash_hide_a_certain_one) {
    write_files(DEPENDENT CHEST("game") CHEST("other"));
    write_library(BOOTSTRAP);
    expect_json(
        GDJLS_JSON("check"), "findings",
        "[{'class': 'game.Chest', 'severity': 'error'}, {'class': 'other.Chest', 'severity': 'error'}]");
}

Test(cli_last_build, trusts_the_record_until_a_build_file_changes) {
    write_files(DEPENDENT CHEST("game"));
    write_files(FILE_AT(RECORD) "cache/kit.jar\tx\n");
    write_library("cache/kit.jar");
    set_time("build.gradle.kts", 1000);
    set_time(RECORD, 2000);
    EXPECT_IN_ORDER(expect_status(1, GDJLS("check")).out, "error[duplicate-class-name]", "will fail");
    write_files(FILE_AT("gradle/libs.versions.toml") "[libraries]\n");
    expect_doubt(GDJLS("check"), "kit.jar");
}

Test(cli_last_build, places_an_error_at_its_class_file) {
    write_files(BUILD_SCRIPT("build.gradle.kts"));
    gdj_sandbox_write(sandbox, "build/classes/java/main/a/Item.class", script_class("a/Item"));
    gdj_sandbox_write(sandbox, "build/classes/java/main/b/Item.class", script_class("b/Item"));
    Str report = GDJLS("report", "--from", "classes").out;
    EXPECT_IN_ORDER(
        report,
        "main/a/Item.class:1:1: error[duplicate-class-name]: the Godot name `Item` is also that of `b.Item`");
    EXPECT_IN_ORDER(
        report,
        "main/b/Item.class:1:1: error[duplicate-class-name]: the Godot name `Item` is also that of `a.Item`");
}
