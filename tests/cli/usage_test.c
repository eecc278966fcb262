#include "tests/cli/expect.h"

TestSuite(cli_usage, .init = open_sandbox, .fini = close_sandbox);

Test(cli_usage, prints_help_and_version) {
    EXPECT_IN_ORDER(expect_status(0, GDJLS("--help")).out, "report", "explain", "check", "server", "--mode");
    EXPECT_IN_ORDER(expect_status(0, GDJLS("--version")).out, "gdjls ", ".");
}

Test(cli_usage, gives_help_with_one_command) {
    Str help = expect_status(0, GDJLS("migrate", "--help")).out;
    EXPECT_IN_ORDER(help, "gdjls migrate [PATH]", "--diff", "--to-mode", "Exit status");
    expect_without(help, "gdjls check");
    expect_without(help, "--fix");
    cr_expect_str_eq(GDJLS("help", "migrate").out.data, help.data);
}

Test(cli_usage, suggests_what_was_meant) {
    expect_refusal(GDJLS("chek"), "the nearest is `check`");
    expect_refusal(GDJLS("check", "--format", "json"), "did you mean `--output-format`?");
    expect_refusal(GDJLS("check", "--exit-zeor"), "did you mean `--exit-zero`?");
    expect_refusal(GDJLS("report", "--exit-zero"), "see `gdjls report --help`");
}

Test(cli_usage, refuses_a_wrong_command_line) {
    write_files(GAME);
    expect_refusal(GDJLS(NULL), "command");
    expect_refusal(GDJLS("repot"), "`repot`");
    expect_refusal(GDJLS("check", "--fast"), "`--fast`");
    expect_refusal(GDJLS("check", "--all"), "`--all`");
    expect_refusal(GDJLS("check", "--mode"), "needs a value");
    expect_refusal(GDJLS("check", "--mode", "all"), "`all`");
    expect_refusal(GDJLS("report", "--all=yes"), "takes no value");
    expect_refusal(GDJLS("report", "--mode", "strict"), "`strict`");
    expect_refusal(GDJLS("report", "--target", "9"), "`9`");
    expect_refusal(GDJLS("report", "--output-format", "xml"), "`xml`");
    expect_refusal(GDJLS("report", ".", "src"), "`src`");
    expect_refusal(GDJLS("explain"), "needs a name");
}

static void expect_every_command_refuses(const char *path, const char *piece) {
    expect_refusal(GDJLS("check", path), piece);
    expect_refusal(GDJLS("report", path, "--output-format", "json"), piece);
    expect_refusal(GDJLS("explain", "Player", path), piece);
}

Test(cli_usage, refuses_a_missing_path) {
    write_files(GAME);
    expect_every_command_refuses("nowhere", "nowhere");
    expect_every_command_refuses("", "empty");
    expect_refusal(GDJLS("check", ".", "Absent.kt"), "Absent.kt");
}

Test(cli_usage, refuses_a_folder_with_no_scripts) {
    expect_every_command_refuses(".", "no Godot scripts");
    write_files(FILE_AT("Main.kt") "fun main() {}\n");
    expect_every_command_refuses(".", "no Godot scripts");
}
