// `gdjls build` and `check --build`, with a stand-in for Gradle.
#include "tests/cli/expect.h"

#include "tests/build/stand_in.h"

#include <signal.h>
#include <sys/wait.h>

#define PLAYER(members) FILE_AT(PLAYER_PATH) IMPORTS "@Script class Player : Node() {\n" members "\n}\n"
#define GAME_IN(folder) BUILD_SCRIPT(folder "/build.gradle.kts") FILE_AT(folder "/" PLAYER_PATH) IMPORTS

static void open_game(void) {
    open_sandbox();
    write_files(BUILD_SCRIPT("build.gradle.kts") FILE_AT("project.godot") PLAYER("fun hit() = nope"));
    write_wrapper("gradlew", SUCCEED);
}

TestSuite(build_command, .init = open_game, .fini = close_sandbox);

Test(build_command, check_only_compiles) {
    CommandResult result = expect_status(0, GDJLS("check", "--build"));
    expect_calls(COMPILE);
    EXPECT_IN_ORDER(result.err, "Running ", "/gradlew --console=plain", ":compileKotlin (",
                    " s)\nCompiled in ", "Checked 1 script");
    expect_status(0, GDJLS("check"));
    expect_calls("");
}

Test(build_command, an_error_is_shown_at_its_place) {
    act(FAIL_AT("5:13"));
    CommandResult result = expect_status(1, GDJLS("build"));
    expect_calls(FULL);
    EXPECT_IN_ORDER(result.out, PLAYER_PATH ":5:13: error[compile-error]: Unresolved reference 'nope'.");
    EXPECT_IN_ORDER(result.err, "\n1 error\n");
    expect_json(GDJLS_JSON("check", "--build", "--select", "compile-error"), "findings/0",
                "{'rule':'compile-error','line':5,'column':13,'endColumn':17}");
}

Test(build_command, warnings_are_counted) {
    act("echo \"w: file://$PWD/" PLAYER_PATH ":5:5 Unused.\"\necho \"w: file://$PWD/" PLAYER_PATH
        ":5:13 Old.\"\n" SUCCEED);
    EXPECT_IN_ORDER(expect_status(0, GDJLS("check", "--build")).err, "Compiled in ", " s, 2 warnings\n");
}

Test(build_command, a_game_without_scripts_says_so) {
    write_files(FILE_AT(PLAYER_PATH) "class Player\n");
    EXPECT_IN_ORDER(expect_status(0, GDJLS("build")).err, "\nNo scripts\n");
}

Test(build_command, a_file_that_is_not_understood_may_hold_a_script) {
    write_files(FILE_AT(PLAYER_PATH) "class { Player\n");
    EXPECT_IN_ORDER(expect_status(1, GDJLS("build")).err, "\nBuilt in ");
}

static void expect_trouble(const char *cause) {
    CommandResult result = expect_status(2, GDJLS("check", "--build"));
    EXPECT_IN_ORDER(result.err, "Build failed: ", cause);
    EXPECT_IN_ORDER(result.out, "error[build-failed]", cause);
}

Test(build_command, a_failure_without_errors_is_trouble) {
    act("echo 'ERROR: JAVA_HOME is not set.' >&2; exit 1");
    expect_trouble("JAVA_HOME is not set");
    act("kill -KILL $$");
    expect_trouble("");
}

Test(build_command, a_wrapper_that_cannot_start_says_why) {
    const char *wrapper = gdj_sandbox_write(sandbox, "gradlew", STR("#!/bin/sh\r\nexit 0\r\n")).data;
    cr_assert_eq(chmod(wrapper, S_IRWXU), 0);
    expect_trouble("CRLF");
    cr_assert_eq(chmod(wrapper, S_IRUSR), 0);
    expect_trouble("chmod +x gradlew");
    cr_assert_eq(unlink(wrapper), 0);
    expect_trouble("no Gradle wrapper");
}

Test(build_command, a_loose_folder_has_no_build) {
    gdj_sandbox_remove(sandbox, "build.gradle.kts");
    expect_refusal(GDJLS("build"), "no Gradle build");
    expect_calls("");
}

Test(build_command, modules_are_named_by_their_gradle_paths) {
    write_files(FILE_AT("two/settings.gradle.kts") "include(\"a\", \"games:b; c\")\n" GAME_IN("two/a")
                    GAME_IN("two/games/b; c"));
    write_wrapper("two/gradlew", "printf '[%s]' \"$@\" >../.calls");
    expect_status(0, GDJLS("build", "two"));
    expect_calls("[:a:build][:games:b; c:build][-x][check]");
    expect_status(0, GDJLS("check", "--build", "two/a/" PLAYER_PATH));
    expect_calls("[:a:classes]");
}

Test(build_command, a_flood_of_output_loses_no_error) {
    act("yes 'noise' | head -c 30000000\n" FAIL_AT("5:13"));
    CommandResult result = expect_status(1, GDJLS("build"));
    EXPECT_IN_ORDER(result.out, ":5:13: error[compile-error]");
    EXPECT_IN_ORDER(result.err, "were not read");
}

Test(build_command, a_daemon_lives_on_and_is_not_waited_for) {
    int watched = watch_processes();
    act("exec 4>.alive\n(" WAIT ") &\n" SUCCEED);
    RunningCommand command = gdj_command_start(sandbox->arena, sandbox->root.data, WORDS("build"));
    cr_assert_eq(gdj_command_wait(command), 0);
    cr_assert_not(processes_end_within(watched, 0));
    release();
    expect_processes_to_end(watched);
}

static void expect_end_by(int signal, const char *commands) {
    int watched = watch_processes();
    act(commands);
    RunningCommand command = gdj_command_start(sandbox->arena, sandbox->root.data, WORDS("build"));
    gdj_command_read_until(sandbox->arena, command, ":held (");
    cr_assert_eq(kill(command.process, signal), 0);
    if (signal != SIGKILL)
        gdj_command_read_until(sandbox->arena, command, "Build cancelled\n");
    int status = gdj_command_wait(command);
    cr_assert(WIFSIGNALED(status) && WTERMSIG(status) == signal, "wait status %d", status);
    expect_processes_to_end(watched);
}

Test(build_command, an_interrupt_leaves_nothing_behind) {
    signal(SIGINT, SIG_DFL); // A shell has its background jobs ignore it.
    expect_end_by(SIGINT, HOLD_WITH_CHILD);
}

Test(build_command, a_build_that_will_not_stop_is_killed) {
    expect_end_by(SIGTERM, "trap '' TERM\n" HOLD_WITH_CHILD);
}

#ifdef __linux__
Test(build_command, being_killed_leaves_nothing_behind) {
    expect_end_by(SIGKILL, "trap '' TERM IO\n" HOLD_WITH_CHILD);
}
#endif
