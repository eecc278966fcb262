#include "analysis/project/disk.h"
#include "tests/cli/expect.h"

#include <unistd.h>

TestSuite(cli_check, .init = open_sandbox, .fini = close_sandbox);

Test(cli_check, passes_with_warnings) {
    write_files(GAME);
    CommandResult result = expect_status(0, GDJLS("check"));
    EXPECT_IN_ORDER(result.out, PLAYER_PATH ":7:25: warning[non-public-member]: ", "`mana`");
    EXPECT_IN_ORDER(result.err,
                    "1 script in 2 files (target 0.17, Inferred): 0 errors, 1 warning, 0 unknown.");
}

Test(cli_check, fails_on_an_error) {
    write_files(GAME BROKEN_DOOR);
    EXPECT_IN_ORDER(expect_status(1, GDJLS("check")).out,
                    "Door.kt:5:18: error[unsupported-property-type]: ", "Player.kt:7:25: ");
    expect_status(1, GDJLS("check", "--output-format", "json"));
}

Test(cli_check, takes_severities_from_the_target) {
    write_files(GAME);
    EXPECT_IN_ORDER(expect_status(1, GDJLS("check", "--target", "documented")).out,
                    "error[non-public-member]");
}

Test(cli_check, covers_each_given_file_once_and_no_other) {
    write_files(GAME BROKEN_DOOR);
    expect_json(GDJLS_JSON("check", PLAYER_PATH, PLAYER_PATH), "findings", "[{'member': 'mana'}]");
    expect_json(GDJLS_JSON("check", PLAYER_PATH, "src"), "findings",
                "[{'member': 'key'}, {'member': 'mana'}]");
}

Test(cli_check, gives_json) {
    write_files(BUILD_SCRIPT("build.gradle.kts") BROKEN_DOOR);
    expect_json(
        GDJLS_JSON("check"), "findings",
        "[{'rule': 'unsupported-property-type', 'severity': 'error', 'path': 'src/main/kotlin/Door.kt',"
        "'line': 5, 'column': 18, 'endLine': 5, 'endColumn': 21, 'class': 'Door', 'member': 'key'}]");
    cJSON *document = GDJLS_JSON("check");
    EXPECT_IN_ORDER(gdj_json_follow_text(document, "findings/0/message"), "`key`", "the build will fail");
    cJSON_Delete(document);
}

Test(cli_check, gives_the_jvm_name_of_a_mangled_member) {
    write_files(FILE_AT("Door.kt") IMPORTS
                "@Script class Door : Node() { @Register @JvmName(\"shut\") fun close() {} }\n");
    expect_json(GDJLS_JSON("check", "--target", "0.17"), "findings",
                "[{'member': 'close', 'jvmName': 'shut'}]");
}

Test(cli_check, gives_paths_from_the_working_directory) {
    write_files(GAME);
    const char *folder = gdj_sandbox_path(sandbox, "src/main/java").data;
    CommandResult result =
        gdj_command(sandbox->arena, folder, WORDS("check", "../../..", "--output-format", "json"));
    expect_json(gdj_command_json(result), "findings", "[{'path': '../kotlin/Player.kt'}]");
}

Test(cli_check, fails_on_a_file_that_cannot_be_parsed) {
    write_files(GAME FILE_AT("src/main/java/A.java") "class A {\n    int = ;\n}\n");
    write_files(FILE_AT("src/main/kotlin/B.kt") "class B {\n    var = 1\n}\n");
    write_files(FILE_AT("src/main/scala/C.scala") "class C {\n    def (: = 1\n}\n");
    EXPECT_IN_ORDER(expect_status(1, GDJLS("check")).out, "A.java:2:", "error[syntax-error]",
                    "B.kt:2:", "error[syntax-error]", "C.scala:2:", "error[syntax-error]");
}

// Permissions would not stop root, so these files are unreadable in other ways.
Test(cli_check, fails_on_a_file_that_is_not_text) {
    write_files(GAME);
    gdj_sandbox_write(sandbox, "src/main/kotlin/Wide.kt", STR("\xFF\xFEv\0a\0l\0"));
    EXPECT_IN_ORDER(expect_status(1, GDJLS("check")).out, "Wide.kt:1:1: error[unreadable-file]", "UTF-8");
    expect_json(GDJLS_JSON("report"), "modules/0/modes/Inferred/registers", "null");
}

Test(cli_check, fails_on_a_file_that_is_too_large) {
    write_files(GAME);
    Str path = gdj_sandbox_write(sandbox, "src/main/kotlin/Huge.kt", STR(""));
    cr_assert_eq(truncate(path.data, LARGEST_FILE_BYTES + 1), 0);
    EXPECT_IN_ORDER(expect_status(1, GDJLS("check")).out, "Huge.kt:1:1: error[unreadable-file]", "16 MiB");
}
