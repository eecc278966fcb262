#include "tests/cli/expect.h"

#include <stdlib.h>

TestSuite(cli_text, .init = open_sandbox, .fini = close_sandbox);

static Str on_terminal(const char *const *words) {
    return gdj_command_on_terminal(sandbox->arena, sandbox->root.data, words).out;
}

static void expect_plain_on_terminal(const char *const *words) {
    Str text = on_terminal(words);
    EXPECT_IN_ORDER(text, "mana");
    expect_without(text, "\033");
}

Test(cli_text, has_colour_only_on_a_terminal_that_wants_it) {
    write_files(GAME);
    setenv("TERM", "xterm", true);
    unsetenv("NO_COLOR");
    const char *const *commands[] = {WORDS("report"), WORDS("check"), WORDS("explain", "mana")};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        EXPECT_IN_ORDER(on_terminal(commands[i]), "\033[1m", "\033[0m");
        CommandResult piped = gdj_command(sandbox->arena, sandbox->root.data, commands[i]);
        expect_without(gdj_str_concat(sandbox->arena, piped.out, piped.err), "\033");
    }
    expect_plain_on_terminal(WORDS("report", "--output-format", "json"));
    setenv("TERM", "dumb", true);
    expect_plain_on_terminal(WORDS("report"));
    setenv("TERM", "xterm", true);
    setenv("NO_COLOR", "1", true);
    expect_plain_on_terminal(WORDS("report"));
}

Test(cli_text, escapes_control_characters) {
    gdj_sandbox_write(sandbox, "a\033\nb/Door.kt",
                      STR(IMPORTS "@Script(\"x\\u001by\") class Door : Node() {\n"
                                  "    @Export private var `c\033d` = 0\n}\n"));
    const char *path = "a\\x1b\\x0ab/Door.kt";
    Str report = GDJLS("report").out, check = GDJLS("check").out, explain = GDJLS("explain", "Door").out;
    EXPECT_IN_ORDER(report, "x\\x1by", path, "c\\x1bd");
    EXPECT_IN_ORDER(check, path, "c\\x1bd");
    EXPECT_IN_ORDER(explain, path, "x\\x1by");
    expect_without(gdj_str_format(sandbox->arena, "%s%s%s", report.data, check.data, explain.data), "\033");
    expect_refusal(GDJLS("check", "no\nwhere"), "no\\x0awhere");
    expect_json(GDJLS_JSON("check"), "findings", "[{'path': 'a\\u001b\\nb/Door.kt', 'member': 'c\\u001bd'}]");
}

Test(cli_text, keeps_json_valid_despite_stray_bytes) {
    write_files(FILE_AT("Door.kt") IMPORTS "@Script(\"caf\xE9\") class Door : Node()\n");
    expect_json(GDJLS_JSON("report"), "modules/0/modes/Inferred/classes/0/registeredName", "'caf\\ufffd'");
}

Test(cli_text, takes_non_ascii_names_and_counts_columns_in_characters) {
    write_files(FILE_AT("Héros.kt") IMPORTS
                "@Script class Héros : Node() { @Visible var vieÉtendue = 0 }\n" FILE_AT(
                    "Éclair.java") "@godot.annotation.Script public class Éclair extends Héros "
                                   "{}\n" FILE_AT("雷.scala") IMPORTS
                "@Script class 雷 extends Éclair { @Visible private var 力 = 0 }\n");
    expect_json(GDJLS_JSON("report", "--target", "0.17"), "modules/0/modes/Inferred/classes",
                "[{'fqName': 'Héros', 'properties': [{'godotName': 'vieÉtendue', 'column': 45}]},"
                "{'fqName': 'Éclair', 'godotBase': 'Node'}, {'fqName': '雷', 'parent': 'Éclair'}]");
    expect_json(GDJLS_JSON("check"), "findings", "[{'member': '力', 'column': 55, 'endColumn': 56}]");
}

// Indented by one space, so that a tab in its place moves no column.
static const char *const sources[][2] = {
    {"build.gradle.kts", "plugins { id(\"com.utopia-rise.godot-kotlin-jvm\") }\ngodot {\n "
                         "annotationProcessingMode = Explicit\n}\n"},
    {"src/main/kotlin/A.kt", "@godot.annotation.Script open class A : godot.api.Node() {\n // A comment\n "
                             "override fun _ready() {}\n}\n"},
    {"src/main/java/B.java",
     "@godot.annotation.Script public class B extends A {\n // A comment\n public void _ready() {}\n}\n"},
    {"src/main/scala/C.scala",
     "@godot.annotation.Script class C extends B:\n // A comment\n override def _ready(): Unit = ()\n"},
};

typedef struct {
    const char *folder, *start;
    char plain;
    const char *replacement;
} Spelling;

static Str results_in(Spelling spelling) {
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        StrBuilder text = {.arena = sandbox->arena};
        gdj_append(&text, gdj_str(spelling.start));
        for (const char *at = sources[i][1]; *at; at++)
            gdj_append(&text, *at == spelling.plain ? gdj_str(spelling.replacement) : (Str){at, 1});
        gdj_sandbox_write(sandbox,
                          gdj_str_format(sandbox->arena, "%s/%s", spelling.folder, sources[i][0]).data,
                          gdj_built(&text));
    }
    const char *folder = gdj_sandbox_path(sandbox, spelling.folder).data;
    return gdj_str_concat(
        sandbox->arena, gdj_command(sandbox->arena, folder, WORDS("check", "--output-format", "concise")).out,
        gdj_command(sandbox->arena, folder, WORDS("report", "--mode", "all", "--output-format", "json")).out);
}

Test(cli_text, is_the_same_with_a_bom_crlf_tabs_or_an_odd_path) {
    static const Spelling spellings[] = {
        {.folder = "bom", .start = "\xEF\xBB\xBF"},
        {"crlf", "", '\n', "\r\n"},
        {"tabs", "", ' ', "\t"},
        {.folder = "mon jeu/déjà vu", .start = ""},
    };
    Str plain = results_in((Spelling){.folder = "plain", .start = ""});
    EXPECT_IN_ORDER(plain, "B.java:3:14: warning[unregistered-override]",
                    "A.kt:3:15: ", "C.scala:3:15: ", "\"modules\"");
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        cr_expect_str_eq(results_in(spellings[i]).data, plain.data, "%s differs", spellings[i].folder);
}
