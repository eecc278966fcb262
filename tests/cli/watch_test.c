#include "tests/cli/expect.h"

#include <stdio.h>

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
    cr_assert_eq(remove(gdj_sandbox_path(sandbox, "src/main/kotlin/Door.kt").data), 0);
    expect_without(await_round_with(command, " 0 errors"), "Door.kt");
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
