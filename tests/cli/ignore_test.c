#include "tests/cli/expect.h"

TestSuite(cli_ignore, .init = open_sandbox, .fini = close_sandbox);

#define IGNORE "gdjls: ignore[non-public-member]"
#define HIDDEN(name) "@Export private var " name " = 0"
#define UNUSED "{'rule': 'unused-ignore', 'severity': 'warning'}"

// The members start on line 5.
static void write_members(const char *members) {
    write_files(BUILD_SCRIPT("build.gradle.kts"));
    gdj_sandbox_write(
        sandbox, PLAYER_PATH,
        gdj_str_format(sandbox->arena, IMPORTS "@Script class Player : Node() {\n%s\n}\n", members));
}

static void expect_findings(const char *members, const char *findings) {
    write_members(members);
    expect_json(GDJLS_JSON("check"), "findings", findings);
}

Test(cli_ignore, silences_one_line_or_one_declaration) {
    static const char *const ways[] = {
        "// " IGNORE "\n" HIDDEN("a"),
        HIDDEN("a") " //gdjls:ignore [ non-public-member, ] since [1] says so",
        "/* " IGNORE " */ " HIDDEN("a"),
        "/**\r\n * " IGNORE "\r\n */\r\n\r\n// More.\r\n" HIDDEN("a"),
        "// " IGNORE "\n@Export\n@godot.annotation.IntRange(\n0, 9)\nprivate var a = 0",
        "@Export // " IGNORE "\nprivate var a = 0",
        "@Export\n// " IGNORE "\nprivate var a = 0",
        "// gdjls: ignore[non-public-member,nullable-core-type]\n" HIDDEN(
            "a") "; @Export var v: Vector2? = null",
    };
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        expect_findings(gdj_str_format(sandbox->arena, "%s\n" HIDDEN("b"), ways[i]).data,
                        "[{'member': 'b'}]");
}

Test(cli_ignore, works_in_java_and_scala) {
    write_members("");
    write_files(FILE_AT("src/main/java/J.java") "import godot.annotation.*;\n"
                                                "@Script public class J extends godot.api.Node {\n"
                                                "  // " IGNORE "\n  @Export\n  private int a;\n"
                                                "  @Export private int b;\n}\n");
    write_files(FILE_AT("src/main/scala/S.scala") "import godot.annotation.*\n"
                                                  "@Script class S extends godot.api.Node:\n"
                                                  "  // " IGNORE
                                                  "\n  @Register\n  private def c(): Unit = ()\n"
                                                  "  @Register private def d(): Unit = ()\n");
    expect_json(GDJLS_JSON("check"), "findings", "[{'member': 'b'}, {'member': 'd'}]");
}

Test(cli_ignore, takes_neither_strings_nor_prose) {
    expect_findings("@Export private var a = \"// " IGNORE "\"", "[{'member': 'a'}]");
    expect_findings("val text = \"\"\"\n// " IGNORE "\n\"\"\"; " HIDDEN("a"), "[{'member': 'a'}]");
    expect_findings("// Write " IGNORE " here.\n// gdjls: this is known.\n" HIDDEN("a"), "[{'member': 'a'}]");
}

Test(cli_ignore, reports_what_silences_nothing) {
    expect_findings("// gdjls: ignore[lost-write, non-public-member]\n" HIDDEN("a"),
                    "[{'rule': 'unused-ignore', 'line': 5, 'column': 18, 'endColumn': 28}]");
    expect_findings("var a = 0 // " IGNORE "\n" HIDDEN("b"), "[" UNUSED ", {'member': 'b'}]");
    expect_findings("// gdjls: ignore\n// gdjls: ignore[]\n// gdjls: ignor[lost-write]\n// gdjls: ignore[a",
                    "[" UNUSED "," UNUSED "," UNUSED "," UNUSED "]");
    write_members("// gdjls: ignore[non-public]\n" HIDDEN("a"));
    EXPECT_IN_ORDER(GDJLS("check").out, "unused-ignore", "the nearest is `non-public-member`", "`a`");
}

Test(cli_ignore, reports_nothing_when_the_rule_could_not_have_spoken) {
    write_members("// " IGNORE "\nvar a = 0");
    expect_json(GDJLS_JSON("check", "--ignore", "non-public-member"), "findings", "[]");
    expect_json(GDJLS_JSON("check", "--select", "unused-ignore"), "findings", "[]");
    expect_json(GDJLS_JSON("check", "--ignore", "unused-ignore"), "findings", "[]");
    expect_findings("// " IGNORE "\nvar a: = 0", "[{'rule': 'syntax-error'}]");
    expect_findings("// gdjls: ignore[lost-write, unused-ignore]\nvar a = 0", "[]");
    write_files(FILE_AT("Stray.kt") IMPORTS "// gdjls: ignore[outside-source-root]\n"
                                            "@Script class Stray : Node() {\n// " IGNORE
                                            "\n" HIDDEN("a") "\n}\n");
    expect_json(GDJLS_JSON("check"), "findings", "[]");
}

Test(cli_ignore, cannot_silence_a_syntax_error) {
    expect_findings("// gdjls: ignore[syntax-error]\nvar a: = 0", "[" UNUSED ", {'rule': 'syntax-error'}]");
}

Test(cli_ignore, leaves_a_failing_build_failing) {
    expect_findings("@Visible var key: godot.api.Object? = null // gdjls: ignore[unsupported-property-type]",
                    "[]");
    expect_json(GDJLS_JSON("report"), "modules/0/modes/Inferred", "{'registers': false}");
}
