// What each compiler prints, alone and through Gradle. samples/README.md says how the logs were made.
#include "tests/compiler/reported.h"

TestSuite(compiler_formats, .init = start_reporting, .fini = stop_reporting);

static BuildOutcome replay(int status, const char *log) {
    return build(status, sample_text(log).data);
}

#define KOTLIN_PLACES                                                                                        \
    "Roue à eau.kt:04:21 [=]\n"                                                                             \
    "Roue à eau.kt:05:27 [current]\n"                                                                       \
    "Roue à eau.kt:06:15 [flow]\n"                                                                          \
    "Roue à eau.kt:10:9 [turn]\n"                                                                           \
    "Roue à eau.kt:11:22 [speed]\n"                                                                         \
    "Roue à eau.kt:12:14 [listOf(1,\n            2)]\n"                                                     \
    "Roue à eau.kt:14:16 [spokes.toLong()]"
#define JAVA_PLACES                                                                                          \
    "Sluice.java:03:18 [Missing]\n"                                                                          \
    "Sluice.java:06:17 [\"deep\"]\n"                                                                         \
    "Sluice.java:07:27 [current]\n"                                                                          \
    "Sluice.java:11:9 [open]\n"                                                                              \
    "Sluice.java:12:14 [shut]\n"                                                                             \
    "Sluice.java:13:28 [valueOf(depth)]\n"                                                                   \
    "Sluice.java:14:23 [new Sluice(1)]"
#define SCALA_PLACES(selection)                                                                              \
    "Stone.scala:04:21 [\"heavy\"]\n"                                                                        \
    "Stone.scala:05:25 [current]\n"                                                                          \
    "Stone.scala:06:16 [flow]\n"                                                                             \
    "Stone.scala:10:5 [grind]\n"                                                                             \
    "Stone.scala:11:" selection "\n"                                                                         \
    "Stone.scala:12:25 [List(1,\n      2)]"

static const struct {
    const char *log, *places, *whole_message;
    uint32_t errors;
} error_logs[] = {
#define CANDIDATES                                                                                           \
    "one of the following candidates is applicable:\n\nfun turn(by: Int): Unit:\n  Argument type mismatch: " \
    "actual type is 'Double', but 'Int' was expected.\n\nfun turn(by: String): Unit:\n  Argument type "      \
    "mismatch: actual type is 'Double', but 'String' was expected.\nRoue"
#define SYMBOL                                                                                               \
    "compile-error: cannot find symbol\n  symbol:   variable current\n  location: class Sluice\nSluice"
#define MISMATCH "compile-error: Found:    (\"heavy\" : String)\nRequired: Int\nStone"
    {"errors/kotlinc.log", KOTLIN_PLACES, CANDIDATES, 7},
    {"errors/gradle-kotlin.log", KOTLIN_PLACES, CANDIDATES, 7},
    {"errors/javac.log", JAVA_PLACES, SYMBOL, 7},
    {"errors/gradle-java.log", JAVA_PLACES, SYMBOL, 7},
    {"errors/scalac.log", SCALA_PLACES("5 [this.halt]"), MISMATCH, 6},
    {"errors/gradle-scala.log", SCALA_PLACES("10 [halt]"), MISMATCH, 6},
};

Test(compiler_formats, errors_have_exact_ranges_and_whole_messages) {
    open_sample("errors");
    for (size_t i = 0; i < COUNT_OF(error_logs); i++) {
        BuildOutcome outcome = replay(1, error_logs[i].log);
        EXPECT_PLACES(error_logs[i].places);
        cr_expect(gdj_str_contains(shown(true), gdj_str(error_logs[i].whole_message)), "%s",
                  shown(true).data);
        cr_expect(outcome.has_failed && outcome.warnings == 0 && outcome.cause.length == 0);
        cr_expect_eq(outcome.errors, error_logs[i].errors);
        expect_without(shown(true), "errors");
    }
    cr_expect_not(replay(0, "warnings/gradle-up-to-date.log").has_failed);
    EXPECT_PLACES("");
}

Test(compiler_formats, a_log_reads_the_same_however_it_was_kept) {
    static const char *const line_breaks[] = {"\r\n",
                                              " \n",
                                              "\r\r\n",
                                              "\x1b[0m\n\x1b[31;1m",
                                              "\n2027-01-02T11:26:38.1234567Z ",
                                              "\n[2027-01-02T11:26:38.123Z] ",
                                              "\n11:26:38  ",
                                              "\n[11:26:38]W: ",
                                              "\n2027-01-02T11:26:38.123456Z 01E ",
                                              "\nbuild\tRun Gradle\t2027-01-02T11:26:38.1234567Z ",
                                              "\n2027-01-02T11:26:38.123+0100 [ERROR] [system.err] ",
                                              "\n\x1b[2A<===> 75% EXECUTING\x1b[1B> IDLE\x1b[2A\x1b[0K"};
    open_sample("errors");
    for (size_t i = 0; i < COUNT_OF(error_logs); i++) {
        Str log = gdj_str_concat(sandbox->arena, STR("\xEF\xBB\xBF\n"), sample_text(error_logs[i].log));
        for (size_t k = 0; k < COUNT_OF(line_breaks); k++) {
            gdj_note_build_log(workspace, log);
            Str expected = shown(true);
            gdj_note_build_log(workspace, replaced(log, "\n", line_breaks[k]));
            EXPECT_FINDINGS(expected.data);
            EXPECT_PLACES(error_logs[i].places);
        }
    }
}

Test(compiler_formats, sources_may_have_a_mark_and_windows_line_endings) {
    open_sample("errors");
    VEC_EACH (source, workspace->store->files)
        gdj_sandbox_write(
            sandbox, (*source)->path.data + sandbox->root.length + 1,
            gdj_str_concat(sandbox->arena, STR("\xEF\xBB\xBF"), replaced((*source)->text, "\n", "\r\n")));
    open_workspace_at(sandbox->root);
    for (size_t i = 0; i < COUNT_OF(error_logs); i++) {
        replay(1, error_logs[i].log);
        EXPECT_PLACES(replaced(gdj_str(error_logs[i].places), ",\n", ",\r\n").data);
    }
}

Test(compiler_formats, gradles_repeat_stands_in_for_lost_messages) {
    open_sample("errors");
    Str log = sample_text("errors/gradle-java.log");
    build(1, log.data + gdj_str_find(log, STR("FAILURE:")));
    EXPECT_PLACES(JAVA_PLACES);
}

Test(compiler_formats, something_missing_is_a_point) {
    open_sample("syntax");
    static const char *const cases[][3] = {
        {"syntax/kotlinc.log", "syntax/gradle-kotlin.log",
         "Axle.kt:05:18 []\nAxle.kt:07:14 []\nAxle.kt:08:2 []"},
        {"syntax/javac.log", "syntax/gradle-java.log", "Gear.java:05:23 []\nGear.java:06:6 []"},
        {"syntax/scalac.log", "syntax/gradle-scala.log", "Belt.scala:05:1 [}]"}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        replay(1, cases[i / 2][i % 2]);
        EXPECT_PLACES(cases[i / 2][2]);
    }
}

Test(compiler_formats, warnings_fail_nothing) {
    static const char places[] = "Hopper.scala:05:5 [42]\nHopper.scala:06:5 [grain]\n"
                                 "Sack.java:06:15 [List]\nSack.java:07:37 [getYear]\n"
                                 "Sail.kt:05:14 [blow]\nSail.kt:06:25 [as List<String>]\nSail.kt:07:21 [!!]";
    open_sample("warnings");
    gdj_note_build_log(workspace,
                       gdj_str_format(sandbox->arena, "%s%s%s", sample_text("warnings/kotlinc.log").data,
                                      sample_text("warnings/javac.log").data,
                                      sample_text("warnings/scalac.log").data));
    EXPECT_PLACES(places);
    BuildOutcome outcome = replay(0, "warnings/gradle.log");
    EXPECT_PLACES(places);
    cr_expect(!outcome.has_failed && outcome.errors == 0 && outcome.warnings == 7);
    EXPECT_IN_ORDER(
        shown(true),
        "compile-warning: match may not be exhaustive.\n\nIt would fail on pattern case: None\nSack");
}

Test(compiler_formats, javac_may_be_translated) {
    open_sample("errors");
    static const char *const words[] = {": Fehler:", ": エラー:", ": 错误:", ": ???:"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        build(1, replaced(replaced(sample_text("errors/javac.log"), ": error:", words[i]), "🌊é", "??").data);
        EXPECT_PLACES(JAVA_PLACES);
    }
}

static void replay_script(const char *sample, const char *script) {
    gdj_sandbox_write(sandbox, script,
                      sample_text(gdj_str_format(sandbox->arena, "%s/%s.txt", sample, script).data));
    open_game(FILE_AT(PLAYER_PATH) "class Player\n");
    replay(1, gdj_str_format(sandbox->arena, "%s/gradle.log", sample).data);
}

Test(compiler_formats, kotlin_build_script) {
    replay_script("kotlin-script", "build.gradle.kts");
    EXPECT_FINDINGS("build.gradle.kts:03:23 [current] compile-error: Unresolved reference 'current'.");
}

Test(compiler_formats, groovy_counts_code_points) {
    replay_script("groovy-syntax", "build.gradle");
    EXPECT_FINDINGS("build.gradle:03:21 [+] compile-error: Unexpected input: '+'");
    replay_script("groovy-class", "build.gradle");
    EXPECT_FINDINGS("build.gradle:03:23 [new Millstone()] compile-error: unable to resolve class Millstone");
}

Test(compiler_formats, an_exception_in_a_script_marks_its_line) {
    replay_script("groovy-throws", "build.gradle");
    EXPECT_IN_ORDER(shown(true),
                    "build.gradle:03:3 [grind('corn')] build-failed: ", "\n> Could not find method grind()");
    expect_without(shown(true), "--stacktrace");
}

// Whatever a log is cut into, every span lies in its file and a failed build shows an error.
Test(compiler_formats, damaged_logs_are_survived) {
    open_sample("errors");
    uint64_t state = 4;
    for (int round = 0; round < 600; round++) {
        Str log = sample_text(error_logs[round % COUNT_OF(error_logs)].log);
        for (int cut = 0; cut < 6 && log.length; cut++) {
            state = gdj_str_hash(state, STR("next"));
            size_t at = state % log.length, end = at + (state >> 32) % 40;
            log = gdj_str_concat(sandbox->arena, gdj_str_slice(log, 0, at + (state >> 24 & 1)),
                                 gdj_str_from(log, state >> 25 & 1    ? at / 2
                                                   : end < log.length ? end
                                                                      : log.length));
        }
        cr_assert(build(1, log.data).has_failed);
        Str findings = shown(true);
        cr_assert(gdj_str_contains(findings, STR("compile-error")) ||
                      gdj_str_contains(findings, STR("build-failed")),
                  "%s", log.data);
    }
}
