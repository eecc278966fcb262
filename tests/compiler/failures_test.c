// Failures that no compiler explains, and logs from elsewhere.
#include "analysis/compiler/log.h"
#include "tests/compiler/reported.h"

TestSuite(compiler_failures, .init = start_reporting, .fini = stop_reporting);

#define SMALL_GAME BUILD_SCRIPT("build.gradle.kts") FILE_AT("src/main/kotlin/mill/Door.kt") "val key = lost\n"
#define WENT_WRONG(text)                                                                                     \
    "FAILURE: Build failed with an exception.\n\n* What went wrong:\n" text "\n\n* Try:\n> Run again.\n"
#define LOST(path) "e: file://" path ":1:11 Unresolved reference 'lost'.\n"

static void expect_failure(BuildOutcome outcome, const char *cause, const char *message) {
    cr_expect(outcome.has_failed && outcome.errors == 0);
    cr_expect_str_eq(outcome.cause.data, cause);
    EXPECT_FINDINGS(gdj_str_format(sandbox->arena, "module build-failed: %s", message).data);
}

Test(compiler_failures, each_shows_its_cause) {
    open_game(SMALL_GAME);
    expect_failure(build(1, ""), "the build ended with status 1", "the build ended with status 1");
    expect_failure(build(1, "\nERROR: JAVA_HOME is not set\n\nSet it.\n"), "ERROR: JAVA_HOME is not set",
                   "the build ended with status 1: ERROR: JAVA_HOME is not set\nSet it.");
    expect_failure(build(1, "Downloading\njava.net.UnknownHostException: host\n\tat a.B.c(B.java:5)\n"),
                   "java.net.UnknownHostException: host",
                   "the build ended with status 1: Downloading\njava.net.UnknownHostException: host");
    expect_failure(build(1, WENT_WRONG("A task failed.\n> No file.\n   > No network.")), "No network.",
                   "the build failed: A task failed.\n> No file.\n   > No network.");
    expect_failure(build(1, WENT_WRONG("> Compilation error.")), "Compilation error.",
                   "the build failed: > Compilation error.");
    start_build();
    expect_failure(end_with((BuildEnd){.signal = 9}), "the build was ended by signal 9",
                   "the build was ended by signal 9");
    start_build();
    expect_failure(end_with((BuildEnd){.start_failure = STR("there is no gradlew")}), "there is no gradlew",
                   "the build could not start: there is no gradlew");
    cr_expect_not(build(0, "").has_failed);
    EXPECT_FINDINGS("");
}

Test(compiler_failures, another_failure_is_shown_beside_errors) {
    open_game(SMALL_GAME);
    start_build();
    BuildEnd end = {.output = STR("> Task :compileKotlin FAILED\n" LOST("src/main/kotlin/mill/Door.kt")
                                      WENT_WRONG("> Compilation error.") WENT_WRONG("The disk is full.")),
                    .exit_status = 1};
    cr_expect_eq(end_with(end).errors, 1);
    EXPECT_FINDINGS("Door.kt:01:11 [lost] compile-error: Unresolved reference 'lost'.\n"
                    "module build-failed: the build failed: The disk is full.");
}

Test(compiler_failures, an_error_without_a_place_counts_only_in_a_failed_build) {
    open_game(SMALL_GAME);
    cr_expect_not(
        build(0, "e: The daemon died, so it compiled without one\nBUILD SUCCESSFUL in 1s\n").has_failed);
    EXPECT_FINDINGS("");
    build(1, "error: invalid source release: 99\nUsage: javac\n");
    EXPECT_FINDINGS("module compile-error: invalid source release: 99");
}

Test(compiler_failures, a_build_replaces_only_its_own_roots_errors) {
    write_files(BUILD_SCRIPT("a/build.gradle.kts") "//@ file a/src/main/kotlin/A.kt\nval key = lost\n");
    open_game(BUILD_SCRIPT("b/build.gradle.kts") "//@ file b/src/main/kotlin/B.kt\nval key = 1\n");
    start_build_in(gdj_sandbox_path(sandbox, "a"));
    end_build(1, STR(LOST("src/main/kotlin/A.kt")));
    start_build_in(gdj_sandbox_path(sandbox, "b"));
    cr_expect_not(end_build(0, STR("")).has_failed);
    EXPECT_PLACES("A.kt:01:11 [lost]");
    start_build_in(gdj_sandbox_path(sandbox, "a"));
    end_build(0, STR(""));
    EXPECT_PLACES("");
}

Test(compiler_failures, gradle_resolves_links) {
    write_files(BUILD_SCRIPT("real/build.gradle.kts")
                    FILE_AT("real/src/main/kotlin/A.kt") "val key = lost\n");
    gdj_sandbox_link(sandbox, "link", "real");
    open_workspace_at(gdj_sandbox_path(sandbox, "link"));
    build(1, LOST(SAMPLE_ROOT "/real/src/main/kotlin/A.kt"));
    EXPECT_PLACES("A.kt:01:11 [lost]");
}

Test(compiler_failures, a_log_must_show_a_success) {
    static const char *const logs[][2] = {
        {"", "this is not the log"},
        {"Dear diary\n", "this is not the log"},
        {"ERROR: JAVA_HOME is not set\n", "a failure before any task ran: ERROR: JAVA_HOME is not set"},
        {"> Task :compileKotlin\n", "ends before the build does"},
        {"BUILD SUCCESSFUL in 1s\n> Task :compileKotlin\n", "ends before the build does"},
        {"BUILD FAILED in 1s\n> Task :clean\nBUILD SUCCESSFUL in 1s\n", "the build failed"}};
    open_game(SMALL_GAME);
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        gdj_note_build_log(workspace, gdj_str(logs[i][0]));
        EXPECT_IN_ORDER(shown(true), "module build-failed: ", logs[i][1]);
    }
    gdj_note_build_log(workspace, STR("> Task :classes\nBUILD SUCCESSFUL in 1s\nerror: a later step's\n"));
    EXPECT_FINDINGS("");
}

Test(compiler_failures, paths_of_other_machines) {
    static const char *const logs[][2] = {
        {LOST("/C:/my%20games/mill/src/main/kotlin/mill/Door.kt"), "Door.kt:01:11 [lost]"},
        {"D:\\a b\\src\\main\\kotlin\\mill\\Door.kt:1:11: error: lost\r\n", "Door.kt:01:11 [lost]"},
        {"Door.kt:1:11: error: lost\n", "module"},
        {"Gate.kt:1:11: error: lost\n", "Gate.kt:01:11 [lost]"},
        {LOST("/ci/code/north/wall/Gate.kt"), "Gate.kt:01:11 [lost]"},
        {LOST("/ci/library/Gate.kt"), "module"},
        {LOST("/ci/east/wall/Door.kt"), "module"},
        {LOST("/ci/south/wall/Door.kt"), "Door.kt:01:11 [lent]"},
        {LOST("/ci/src/test/kotlin/mill/Door.kt"), "Door.kt:01:11 [test]"}};
    write_files("//@ file src/main/kotlin/north/wall/Gate.kt\nval key = lost\n"
                "//@ file src/main/kotlin/north/wall/Door.kt\nval key = left\n"
                "//@ file src/main/kotlin/south/wall/Door.kt\nval key = lent\n"
                "//@ file src/main/kotlin/west/wall/Door.kt\nval key = last\n"
                "//@ file src/test/kotlin/mill/Door.kt\nval key = test\n");
    open_game(SMALL_GAME);
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        gdj_note_build_log(workspace, gdj_str(logs[i][0]));
        EXPECT_PLACES(logs[i][1]);
    }
    gdj_note_build_log(workspace, STR(LOST("/ci/Gone.kt")));
    EXPECT_FINDINGS("module compile-error: /ci/Gone.kt:1: Unresolved reference 'lost'.");
}

Test(compiler_failures, a_log_may_be_older_than_the_text) {
    open_game(SMALL_GAME);
    gdj_note_build_log(workspace, STR("Door.kt:7:13: error: moved\n  val key = lost\n            ^^^^\n"
                                      "Door.kt:1:11: error: gone\nval old = text\n          ^^^^\n"
                                      "e: Door.kt:1:99 too far\n"));
    EXPECT_FINDINGS("Door.kt:01:1 [] compile-error: at line 1 of another version of this file: gone\n"
                    "Door.kt:01:1 [] compile-error: at line 1 of another version of this file: too far\n"
                    "Door.kt:01:11 [lost] compile-error: moved");
}

Test(compiler_failures, a_flood_of_warnings_hides_no_error) {
    open_game(SMALL_GAME);
    StrBuilder log = {.arena = sandbox->arena};
    for (int i = 0; i < 3 * MOST_MESSAGES; i++)
        gdj_append(&log, STR("w: again\n"));
    gdj_append(&log, STR(LOST("src/main/kotlin/mill/Door.kt")));
    for (int i = 0; i < LONGEST_MESSAGE_BYTES; i++)
        gdj_append(&log, STR("é\n"));
    build(1, gdj_built(&log).data);
    EXPECT_IN_ORDER(shown(true), "[lost] compile-error", " [...]\nmodule compile-warning: again\nmodule",
                    "too long");
}

Test(compiler_failures, check_reads_a_log) {
    open_sample("errors");
    gdj_sandbox_write(sandbox, "ci.log", sample_text("errors/gradle-kotlin.log"));
    expect_json(gdj_command_json(expect_status(1, GDJLS("check", "--build-log", "ci.log", "--select",
                                                        "compile-error", "--output-format", "json"))),
                "findings/1",
                "{'rule': 'compile-error', 'severity': 'error', 'path': 'src/main/kotlin/mill/Roue à "
                "eau.kt', 'line': 5}");
    gdj_sandbox_write(sandbox, "ci.log", STR(""));
    EXPECT_IN_ORDER(expect_status(1, GDJLS("check", "--build-log", "ci.log")).out, "build-failed");
    expect_status(0, GDJLS("check"));
}

Test(compiler_failures, a_log_in_utf_16_is_refused_by_name) {
    open_game(SMALL_GAME);
    gdj_sandbox_write(sandbox, "ci.log", STR("\xFF\xFEw\0:\0 \0"));
    expect_refusal(GDJLS("check", "--build-log", "ci.log"), "ci.log: it is UTF-16");
}

Test(compiler_failures, an_older_kotlin_plugin_brackets_the_position) {
    open_game(SMALL_GAME);
    build(1, "e: " SAMPLE_ROOT "/src/main/kotlin/mill/Door.kt: (1, 11): Unresolved reference: lost\n");
    EXPECT_FINDINGS("Door.kt:01:11 [lost] compile-error: Unresolved reference: lost");
}
