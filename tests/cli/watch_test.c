#include "tests/cli/expect.h"

#include "tests/build/stand_in.h"

TestSuite(cli_watch, .init = open_sandbox, .fini = close_sandbox);

static RunningCommand start_watching(void) {
    return gdj_command_start(sandbox->arena, sandbox->root.data, WORDS("check", "--watch"));
}

// A change may be seen half made, so rounds are read until one has the piece.
static Str await_round_with(RunningCommand command, const char *piece) {
    Str round;
    do
        round = gdj_command_read_until(sandbox->arena, command, "Press Ctrl-C to stop.\n");
    while (!gdj_str_contains(round, gdj_str(piece)));
    return round;
}

Test(cli_watch, checks_again_after_each_change) {
    write_files(GAME);
    RunningCommand command = start_watching();
    EXPECT_IN_ORDER(await_round_with(command, "Checked"), "[non-public-member]", " 0 errors");
    write_files(BROKEN_DOOR);
    EXPECT_IN_ORDER(await_round_with(command, " 1 error,"), "Door.kt:5:");
    gdj_sandbox_remove(sandbox, "src/main/kotlin/Door.kt");
    expect_without(await_round_with(command, " 0 errors"), "Door.kt");
    gdj_command_interrupt(command);
}

Test(cli_watch, prints_what_check_would_after_a_file_has_gone) {
    write_files(GAME BROKEN_DOOR);
    RunningCommand command = start_watching();
    await_round_with(command, " 1 error,");
    gdj_sandbox_remove(sandbox, "src/main/kotlin/Door.kt");
    CommandResult fresh = GDJLS("check");
    Str round = await_round_with(command, " 0 errors");
    cr_expect(gdj_str_starts_with(round, gdj_str_concat(sandbox->arena, fresh.out, fresh.err)), "%s",
              round.data);
    gdj_command_interrupt(command);
}

Test(cli_watch, follows_a_target_that_only_the_sources_show) {
    write_files(FILE_AT("A.kt") IMPORTS "@Script class A : Node()\n");
    RunningCommand command = start_watching();
    await_round_with(command, "(target documented,");
    write_files(
        FILE_AT("A.kt") "import godot.annotation.RegisterClass\n@RegisterClass class A : godot.api.Node()\n");
    await_round_with(command, "(target 0.16,");
    gdj_command_interrupt(command);
}

Test(cli_watch, shows_a_compile_error_until_it_is_mended) {
    write_files(GAME);
    write_wrapper("gradlew", FAIL_AT("5:13"));
    RunningCommand command =
        gdj_command_start(sandbox->arena, sandbox->root.data, WORDS("check", "--watch", "--build"));
    EXPECT_IN_ORDER(await_round_with(command, "Checked"), "Player.kt:5:13: error[compile-error]");
    act(SUCCEED);
    write_files(FILE_AT(PLAYER_PATH) IMPORTS "@Script class Player : Node()\n");
    expect_without(await_round_with(command, "Compiled in"), "compile-error");
    gdj_command_interrupt(command);
}

Test(cli_watch, outlasts_a_mistake_in_the_configuration) {
    write_files(GAME);
    write_files(FILE_AT("gdjls.json") "{\"mode\": 1}\n");
    RunningCommand command = start_watching();
    await_round_with(command, "gdjls.json:1:");
    write_files(FILE_AT("gdjls.json") "{\"mode\": \"explicit\"}\n");
    await_round_with(command, "(target 0.17, Explicit)");
    gdj_command_interrupt(command);
}

Test(cli_watch, refuses_what_it_cannot_watch) {
    write_files(GAME);
    expect_refusal(GDJLS("check", "--watch", "nowhere"), "nowhere");
    expect_refusal(GDJLS("check", "--watch", "--fix"), "`--watch` cannot go with `--fix`");
}
