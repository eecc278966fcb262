// Files that were pasted from a web page, half merged or saved in another encoding.
#include "tests/cli/expect.h"

TestSuite(cli_oddities, .init = open_sandbox, .fini = close_sandbox);

#define NO_BREAK "\xC2\xA0"
#define INVISIBLE "\xE2\x80\x8B"
#define CURLY(text) "\xE2\x80\x9C" text "\xE2\x80\x9D"
#define PLUGIN "id(\"com.utopia-rise.godot-kotlin-jvm\") version \"0.17.1-4.7.2\""

typedef struct {
    const char *path;
    Str text;
    const char *complaint;
} OddFile;

static void expect_refused(OddFile file) {
    gdj_sandbox_write(sandbox, file.path, file.text);
    expect_refusal(GDJLS("check"), file.complaint);
}

Test(cli_oddities, are_named_in_a_build_script) {
    static const char path[] = "build.gradle.kts";
    write_files(GAME);
    expect_refused(
        (OddFile){path, STR("plugins {\n" NO_BREAK PLUGIN "\n}\n"), "kts:2:1: this is a no-break space"});
    expect_refused(
        (OddFile){path, STR("plugins { id(" CURLY("x") ") }\n"), "kts:1:14: this is a curly quote"});
    expect_refused(
        (OddFile){path, STR("\n" INVISIBLE "plugins { " PLUGIN " }\n"), "kts:2:1: there is an invisible"});
    expect_refused((OddFile){path, STR("plugins {\n<<<<<<< HEAD\n" PLUGIN "\n}\n"),
                             "kts:2:1: this is a merge conflict"});
    expect_refused((OddFile){path, STR("\xFF\xFEp\0l\0u\0g\0"), "this is not UTF-8"});
}

Test(cli_oddities, are_fine_in_strings_and_comments) {
    write_files(GAME FILE_AT("build.gradle.kts") "plugins { " PLUGIN " } // " CURLY(
        "x") " cr\xE9\xE9\n"
             "val a = \"" NO_BREAK "\"\nval b = \"\"\"\n=======\n" CURLY("x") "\"\"\"\n" FILE_AT(
                 "settings.gradle") "def quotes = ~/" CURLY("x") "/\n");
    EXPECT_IN_ORDER(expect_status(0, GDJLS("check")).err, "target 0.17");
}

Test(cli_oddities, are_named_in_the_configuration) {
    static const char path[] = "gdjls.json";
    write_files(GAME);
    expect_refused(
        (OddFile){path, STR("{\n" NO_BREAK "\"mode\": \"explicit\"}"), "json:2:1: this is a no-break space"});
    expect_refused(
        (OddFile){path, STR("{\"mode\": " CURLY("explicit") "}"), "json:1:10: this is a curly quote"});
    expect_refused((OddFile){path, STR("{\n<<<<<<< HEAD\n}"), "json:2:1: this is a merge conflict"});
}

Test(cli_oddities, are_named_in_a_catalogue) {
    static const char path[] = "gradle/libs.versions.toml";
    write_files(GAME FILE_AT("build.gradle.kts") "plugins { alias(libs.plugins.godot) }\n");
    expect_refused(
        (OddFile){path, STR("[versions]\ngodot = " CURLY("1") "\n"), "toml:2:9: this is a curly quote"});
    expect_refused((OddFile){path, STR("[versions]\n# cr\xE9\xE9\n"), "toml:2:5: this is not UTF-8"});
    expect_refused((OddFile){path, STR("[versions]\n=======\n"), "toml:2:1: this is a merge conflict"});
    expect_refused(
        (OddFile){path, STR("[versions]\na = # " CURLY("1") "\n"), "toml:2:1: this is not valid TOML"});
}

Test(cli_oddities, are_named_in_properties_that_a_script_reads) {
    write_files(
        GAME FILE_AT("build.gradle") "plugins { id 'com.utopia-rise.godot-kotlin-jvm' version \"$v\" }\n");
    expect_refused(
        (OddFile){"gradle.properties", STR("\xFF\xFEv\0=\0"), "gradle.properties:1:1: this is not UTF-8"});
    gdj_sandbox_write(sandbox, "gradle.properties", STR("# cr\xE9\xE9\nv=0.16.3-4.6.3\n"));
    EXPECT_IN_ORDER(GDJLS("check").err, "target 0.16");
}

Test(cli_oddities, are_named_in_the_settings_of_godot) {
    write_files(GAME);
    gdj_sandbox_write(sandbox, "project.godot", STR("\xFF\xFE;\0\n\0x\0"));
    EXPECT_IN_ORDER(expect_status(1, GDJLS("check")).out, "project.godot:1:1: error", "it is UTF-16");
}

Test(cli_oddities, are_named_in_sources) {
    write_files(GAME);
    write_files(FILE_AT("src/main/kotlin/A.kt") "class A {\n" NO_BREAK NO_BREAK "var a = 1\n}\n");
    write_files(FILE_AT("src/main/java/B.java") "class B {\n<<<<<<< HEAD\nint a;\n}\n");
    write_files(FILE_AT("src/main/scala/C.scala") "class" NO_BREAK "C\n");
    write_files(FILE_AT("src/main/kotlin/D.kt") "class D { var a: = \"" NO_BREAK "\" }\n");
    EXPECT_IN_ORDER(expect_status(1, GDJLS("check", "--output-format", "concise")).out,
                    "B.java:2:1: error[syntax-error]: this is a merge conflict",
                    "A.kt:2:1: error[syntax-error]: this is a no-break space", "D.kt:1:", "could not be read",
                    "C.scala:1:6: error[syntax-error]: this is a no-break space");
}
