// What `migrate` refuses, and how it answers.
#include "analysis/project/disk.h"
#include "tests/migration/expect.h"
#include "tests/support/extremes.h"

#include <sys/stat.h>

TestSuite(migration_command, .init = open_sandbox, .fini = close_sandbox);

static void expect_untouched(void) {
    expect_text("build.gradle.kts", PLUGINS_AT("0.13.1-4.4.1"));
    EXPECT_IN_ORDER(text_at(PLAYER_PATH), "@RegisterClass", "@RegisterProperty");
}

Test(migration_command, needs_a_destination_that_it_can_reach) {
    write_files(OLD_BUILD OLD_PLAYER);
    expect_refusal(GDJLS("migrate"), "needs `--to");
    expect_refusal(GDJLS("migrate", "--to", "0.16"), "cannot move to 0.16");
    expect_refusal(GDJLS("migrate", "--to", "documented"), "cannot move to documented");
    expect_refusal(GDJLS("migrate", "--to-mode", "inferred"), "0.14 has no modes");
    expect_untouched();
}

Test(migration_command, never_goes_back) {
    write_files(FILE_AT("build.gradle.kts") NEW_PLUGIN OLD_PLAYER);
    expect_refusal(GDJLS("migrate", "--to", "0.17"), "build.gradle.kts:1: the project is on 1.0");
}

Test(migration_command, takes_the_sources_release_from_the_option) {
    write_files(FILE_AT("build.gradle.kts") NEW_PLUGIN OLD_PLAYER);
    expect_status(0, GDJLS("migrate", "--target", "0.14", "--to", "1.0"));
    EXPECT_IN_ORDER(text_at(PLAYER_PATH), "@Script", "@Visible @Export");
}

Test(migration_command, refuses_a_release_before_the_oldest_target) {
    write_files(FILE_AT("build.gradle.kts") PLUGINS_AT("0.5.1-3.5.1") OLD_PLAYER);
    expect_refusal(GDJLS("migrate", "--to", "1.0"), "older than any");
}

Test(migration_command, refuses_a_syntax_error) {
    write_files(OLD_BUILD OLD_PLAYER FILE_AT("src/main/kotlin/Door.kt") "class Door {\n    fun (\n}\n");
    expect_refusal(GDJLS("migrate", "--to", "1.0"), "src/main/kotlin/Door.kt:2: ");
    expect_untouched();
}

Test(migration_command, lists_the_sources_that_it_leaves) {
    write_files(
        OLD_BUILD OLD_PLAYER FILE_AT("gdjls.json") "{\"exclude\": [\"src/main/kotlin/Door.kt\"]}\n" FILE_AT(
            "src/main/kotlin/Door.kt") "class Door {\n    fun (\n}\n" FILE_AT("old/Gate.kt") IMPORTS);
    EXPECT_IN_ORDER(expect_status(1, GDJLS("migrate", "--to", "1.0")).out, "old/Gate.kt:1:1: todo[code]",
                    "does not compile it", "Door.kt:1:1: todo[code]", "cannot read it");
}

Test(migration_command, writes_nothing_unless_it_can_write_everything) {
    write_files(OLD_BUILD OLD_PLAYER);
    chmod(gdj_sandbox_path(sandbox, PLAYER_PATH).data, 0444);
    expect_refusal(GDJLS("migrate", "--to", "1.0"), "nothing was changed, since " PLAYER_PATH);
    expect_untouched();
}

Test(migration_command, rewrites_a_scene_that_is_larger_than_any_source) {
    write_files(OLD_BUILD OLD_PLAYER FILE_AT("project.godot") "config_version=5\n" FILE_AT(
        "gdj/Player.gdj") "fqName = game.Player\n");
    gdj_sandbox_write(sandbox, "big.tscn", gdj_oversized_scene(sandbox->arena, "gdj/Player.gdj"));
    expect_status(0, GDJLS("migrate", "--to", "1.0"));
    Str text;
    cr_assert_null(gdj_read_large_file(sandbox->arena, gdj_sandbox_path(sandbox, "big.tscn"), &text));
    cr_expect(gdj_str_contains(text, STR("path=\"res://" PLAYER_PATH "\" id")));
    cr_expect(gdj_str_ends_with(text, STR("3000000, 0)\nscript = ExtResource(\"1\")\n")));
}

Test(migration_command, does_not_guess_a_computed_mode) {
    write_files(FILE_AT("build.gradle.kts") NEW_PLUGIN
                "godot { registration.annotationProcessingMode.set(pick()) }\n" FILE_AT(PLAYER_PATH) IMPORTS
                "@Script class Player : Node() { @Register override fun _ready() {} }\n");
    expect_refusal(GDJLS("migrate", "--to-mode", "inferred"), "say which it is with `--mode`");
    EXPECT_IN_ORDER(expect_status(1, GDJLS("migrate", "--mode", "explicit", "--to-mode", "inferred")).out,
                    "build.gradle.kts:2:9: todo[build]", "make it Inferred");
    EXPECT_IN_ORDER(text_at(PLAYER_PATH), "@Register");
}

#define TWO_GAMES                                                                                            \
    FILE_AT("settings.gradle.kts")                                                                           \
    "include(\"a\", \"b\")\n" BUILD_SCRIPT("a/build.gradle.kts") BUILD_SCRIPT("b/build.gradle.kts")          \
        FILE_AT("a/" PLAYER_PATH) IMPORTS FILE_AT("b/" PLAYER_PATH) IMPORTS

Test(migration_command, moves_one_module_to_a_mode_but_not_to_a_release) {
    write_files(TWO_GAMES);
    expect_refusal(GDJLS("migrate", "--to", "1.0", "a"), "b: this module shares the plugin");
    expect_status(0, GDJLS("migrate", "--to-mode", "explicit", "a"));
    EXPECT_IN_ORDER(text_at("a/build.gradle.kts"), "AnnotationProcessingMode.Explicit");
    expect_without(text_at("b/build.gradle.kts"), "Explicit");
}

Test(migration_command, answers_in_json) {
    write_files(
        OLD_BUILD FILE_AT(PLAYER_PATH) "package game\n" IMPORTS
                                       "@RegisterClass class Player : Node() { @Export var speed = 1 }\n");
    expect_json(GDJLS_JSON("migrate", "--to", "1.0", "--diff"), "written", "false");
    cJSON *preview = GDJLS_JSON("migrate", "--to", "1.0", "--diff");
    EXPECT_IN_ORDER(gdj_json_follow_text(preview, "files/1/diff"), "--- a/" PLAYER_PATH, "+@Script");
    expect_json(preview, "modules",
                "[{'path': '.', 'fromTarget': '0.14', 'target': '1.0', 'mode': 'Explicit'}]");
    expect_json(GDJLS_JSON("migrate", "--to", "1.0"), "notes/1",
                "{'kind': 'api', 'todo': true, 'path': '" PLAYER_PATH
                "', 'line': 5, 'column': 45, 'class': 'game.Player', 'member': 'speed'}");
    expect_json(GDJLS_JSON("migrate", "--to", "1.0"), "files", "[]");
}
