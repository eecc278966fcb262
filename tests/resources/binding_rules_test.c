#include "tests/cli/expect.h"

TestSuite(binding_rules, .init = open_sandbox, .fini = close_sandbox);

#define PROJECT BUILD_SCRIPT("build.gradle.kts") FILE_AT("project.godot")
#define KOTLIN(name) FILE_AT("src/main/kotlin/" name ".kt")
#define HEAD "package a\n" IMPORTS
#define P "class Player : Node()\n"
#define PLAYER KOTLIN("Player") HEAD "@Script " P
#define IDENTITY_RULES "--select", "unbound-script,duplicate-script,file-name-mismatch"
#define CHECK(...) GDJLS("check", "--output-format", "concise", __VA_ARGS__).out

static int count_of(Str text, const char *piece) {
    int count = 0;
    for (ptrdiff_t at; (at = gdj_str_find(text, gdj_str(piece))) >= 0; count++)
        text = gdj_str_from(text, (size_t)at + 1);
    return count;
}

static Str check_anew(const char *files) {
    close_sandbox();
    open_sandbox();
    write_files(PROJECT);
    write_files(files);
    return CHECK(IDENTITY_RULES);
}

static void expect_unbound(const char *files, const char *binding, const char *cause) {
    Str out = check_anew(files);
    cr_expect_eq(count_of(out, "[unbound-script]"), 1, "%s\n%s", files, out.data);
    EXPECT_IN_ORDER(out, "warning[unbound-script]", binding, "cannot be attached", cause);
}

static void expect_bound(const char *files) {
    Str out = check_anew(files);
    expect_without(out, "unbound-script");
    expect_without(out, "duplicate-script");
}

Test(binding_rules, says_what_misleads_the_scanner_in_a_header) {
    expect_unbound(KOTLIN("Player") "package a.`in`\n" IMPORTS "@Script " P, "\"a.`in`.Player\"",
                   "no backticks");
    expect_unbound(KOTLIN("Player") "@file:Suppress(\"package name\")\n" HEAD "@Script " P,
                   "\"name\").Player\"", "`package` in a string");
    expect_unbound(KOTLIN("Player") IMPORTS "@Script " P "val s = \"a package of ammo\"", "no class",
                   "`package` in a string");
    expect_unbound(KOTLIN("Player") "@file:Suppress(\"a/*\")\n" HEAD "@Script " P, "no class",
                   "start of a comment");
    expect_unbound(FILE_AT("src/main/scala/Player.scala") "package a\npackage b\n" IMPORTS
                                                          "@Script class Player extends Node",
                   "\"a.Player\", so `a.b.Player`", "write `package a.b` as one clause");
    expect_unbound(FILE_AT("src/main/java/Player.java") "package a . b;\n@godot.annotation.Script public "
                                                        "class Player extends godot.api.Node {}",
                   "\"a.Player\"", "write `package a.b`");
}

Test(binding_rules, says_what_misleads_the_scanner_at_a_class) {
    expect_unbound(KOTLIN("Player") HEAD "@Script class Enemy : Node()\n@Script " P,
                   "\"a.Enemy\", so `a.Player`", "first `@Script`");
    expect_unbound(KOTLIN("Player") HEAD "@Script annotation class Mine\n@Mine " P, "\"a.Mine\"",
                   "to another file");
    expect_unbound(KOTLIN("Player") HEAD "@Script @OptIn(ExperimentalStdlibApi::class) " P, "\"a.)\"",
                   "write `@Script` after the other annotations");
    expect_unbound(KOTLIN("Player") HEAD "val s = \"@Script class Fake \"\n@Script " P, "\"a.Fake\"",
                   "in a string");
    expect_unbound(KOTLIN("Player") HEAD "/* /* */ @Script class Old */\n@Script " P, "\"a.Old\"",
                   "in a comment");
    expect_unbound(KOTLIN("Player") HEAD "val glob = \"data/*.json\"\n@Script " P, "no class",
                   "start of a comment");
    expect_unbound(KOTLIN("Player") HEAD "val u = \"http://x\"; @Script " P, "no class",
                   "start of a comment");
    expect_unbound(KOTLIN("Player") HEAD "class Outer { @Script " P "}", "so `a.Outer.Player`", "top level");
    expect_unbound(KOTLIN("Player") HEAD "@Script class `Player` : Node()", "\"a.`Player`\"",
                   "without backticks");
    expect_unbound(KOTLIN("Player") HEAD "@Tool class `Player` : Node()", "no class", "no backticks");
    expect_unbound(KOTLIN("Hero") HEAD "@Script(\"a\\\\\") " P, "no class", "backslashes");
}

Test(binding_rules, points_at_the_class_and_the_culprit) {
    write_files(PROJECT KOTLIN("Player") HEAD "val glob = \"data/*.json\"\n@Script " P);
    expect_json(GDJLS_JSON("check", IDENTITY_RULES), "findings",
                "[{'rule': 'unbound-script', 'class': 'a.Player', 'line': 6, 'column': 15, 'endColumn': 21,"
                " 'related': [{'line': 5, 'column': 12}]}]");
}

Test(binding_rules, gives_a_misnamed_file_one_finding) {
    Str out = check_anew(KOTLIN("Hero") HEAD "@Tool " P);
    EXPECT_IN_ORDER(out, "unbound-script", "rename the file to `Player.kt`");
    expect_without(out, "file-name-mismatch");
    out = CHECK(IDENTITY_RULES, "--target", "documented");
    EXPECT_IN_ORDER(out, "error[file-name-mismatch]");
    expect_without(out, "unbound-script");
}

Test(binding_rules, leaves_alone_what_needs_no_binding) {
    expect_bound(KOTLIN("Hero") HEAD "@Script " P);
    expect_bound(KOTLIN("Player") "\xEF\xBB\xBF\r\npackage a\r\n" IMPORTS
                                  "@Tool\r\nclass Player\r\n: Node()\r\n");
    expect_bound(KOTLIN("Tools") HEAD "val glob = \"/*\"\nclass Plain\nclass Unselected : Node()");
    expect_bound(KOTLIN("Bases") HEAD "@Tool abstract class Base : Node()");
    expect_bound(KOTLIN("Base") HEAD "@Script abstract class Base : Node()\n@Script class Sub : Base()");
    expect_bound(KOTLIN("Player") HEAD "@Script " P "@Script class Second : Node()");
    expect_bound(KOTLIN("Player") HEAD "@Script object Player : Node()\nclass Other");
    expect_bound(KOTLIN("Player") HEAD "val glob = \"/*\"\n@Script class Player : Node( {");
}

Test(binding_rules, needs_a_godot_project_that_attaches_sources) {
    write_files(BUILD_SCRIPT("build.gradle.kts") KOTLIN("Hero") HEAD "@Tool @RegisterClass " P);
    expect_without(CHECK(IDENTITY_RULES), "unbound-script");
    write_files(FILE_AT("project.godot"));
    EXPECT_IN_ORDER(CHECK(IDENTITY_RULES), "unbound-script");
    write_files(FILE_AT("gdj/A.gdj") "fqName = a.Player\n" FILE_AT("gdj/B.gdj") "fqName = a.Player\n");
    cr_expect_str_empty(CHECK(IDENTITY_RULES, "--target", "0.16").data);
}

Test(binding_rules, leaves_alone_a_source_outside_the_godot_root) {
    write_files(
        BUILD_SCRIPT("build.gradle.kts") "godot { godotProjectDirectory.set(file(\"game\")) }\n" FILE_AT(
            "game/project.godot") KOTLIN("Hero") HEAD "@Tool " P);
    Str out = CHECK(IDENTITY_RULES);
    EXPECT_IN_ORDER(out, "file-name-mismatch");
    expect_without(out, "unbound-script");
}

Test(binding_rules, warns_once_of_an_ignored_folder) {
    Str out = check_anew(PLAYER KOTLIN("Wolf") HEAD "@Script class Wolf : Node()\n" FILE_AT("src/.gdignore")
                             FILE_AT("notes/.gdignore"));
    EXPECT_IN_ORDER(out, "src/.gdignore", "unbound-script", "`res://src`", "`a.Player`");
    cr_expect_eq(count_of(out, "[unbound-script]"), 1);
    cr_expect_str_empty(CHECK(IDENTITY_RULES, "--target", "0.16").data);
}

Test(binding_rules, finds_a_leftover_gdj) {
    write_files(PROJECT PLAYER FILE_AT("gdj/Player.gdj") "\xEF\xBB\xBF// old\r\nfqName = a.Player\r\n");
    expect_json(GDJLS_JSON("check", IDENTITY_RULES), "findings",
                "[{'rule': 'duplicate-script', 'severity': 'warning', 'path': 'gdj/Player.gdj', 'line': 2, "
                "'column': 10,"
                "  'related': [{'path': 'src/main/kotlin/Player.kt', 'line': 5}]},"
                " {'rule': 'duplicate-script', 'path': 'src/main/kotlin/Player.kt', 'line': 5, 'column': 15,"
                "  'related': [{'path': 'gdj/Player.gdj', 'line': 2}]}]");
    EXPECT_IN_ORDER(CHECK(IDENTITY_RULES), "delete the .gdj file");
}

Test(binding_rules, finds_a_copy_that_no_compiler_sees) {
    Str out = check_anew(PLAYER FILE_AT("src/test/java/Player.java") "package a;\nclass Player {}\n");
    EXPECT_IN_ORDER(out, "src/main/kotlin/Player.kt:5:15",
                    "`res://src/test/java/Player.java` also stands for `a.Player`",
                    "src/test/java/Player.java:2:7", "duplicate-script");
    out = check_anew(
        PLAYER FILE_AT("a/Slime.gdj") "fqName = lib.Slime\n" FILE_AT("b/Slime.gdj") "fqName=lib.Slime");
    cr_expect_eq(count_of(out, "[duplicate-script]"), 2);
}

Test(binding_rules, leaves_alone_copies_that_godot_does_not_load) {
    expect_bound(PLAYER KOTLIN("Util") "package a\nclass Util\n" FILE_AT(
        "src/test/kotlin/Util.kt") "package a\nclass Util\n");
    expect_bound(PLAYER FILE_AT("old/.gdignore") FILE_AT("old/Player.gdj") "fqName = a.Player\n" FILE_AT(
        "build/Player.gdj") "fqName = a.Player\n" FILE_AT("bin/main/Player.kt") HEAD "@Script " P);
}
