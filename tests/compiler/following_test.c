// Findings stay on their text while it is edited.
#include "tests/compiler/reported.h"

TestSuite(compiler_following, .init = start_reporting, .fini = stop_reporting);

#define DOOR "src/main/kotlin/Door.kt"
#define TEXT "fun open() {\n    turn(key, lost)\n}\n"
#define DOOR_GAME BUILD_SCRIPT("build.gradle.kts") FILE_AT(DOOR) TEXT
#define ERROR_AT(position) "e: file://" SAMPLE_ROOT "/" DOOR ":" position " Wrong.\n"

Test(compiler_following, edits_move_an_error_or_end_it) {
    static const char *const edits[][2] = {
        {"// é\n\n" TEXT, "Door.kt:04:15 [lost]"},
        {"fun open() {\r\n\tturn(key, lost)\r\n}\r\n", "Door.kt:02:12 [lost]"},
        {"fun shut() {\n    twist(other, lost) // soon\n    rest()\n}\n", "Door.kt:02:18 [lost]"},
        {"fun open() {\n    turn(\n        key,\n        lost\n    )\n}\n", "Door.kt:04:9 [lost]"},
        {"fun open() {\n    turn(key, lostKey)\n}\n", ""},
        {"fun open() {\n    turn(key, found)\n}\nval lost = 1\n", ""},
        {"fun open() {\n    // turn(key, lost)\n}\n", ""},
        {"fun open() {\n    val lost = 1\n}\n", ""},
        {"", ""},
        {TEXT, "Door.kt:02:15 [lost]"}};
    open_game(DOOR_GAME);
    build(1, ERROR_AT("2:15"));
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        type_in(DOOR, gdj_str(edits[i][0]));
        EXPECT_PLACES(edits[i][1]);
    }
    gdj_sandbox_remove(sandbox, DOOR);
    gdj_workspace_read_file(workspace, gdj_sandbox_path(sandbox, DOOR));
    EXPECT_PLACES("");
}

Test(compiler_following, a_point_goes_when_something_is_put_there) {
    open_game(DOOR_GAME);
    build(1, ERROR_AT("2:20"));
    type_in(DOOR, STR("\n" TEXT));
    EXPECT_PLACES("Door.kt:03:20 []");
    type_in(DOOR, replaced(STR(TEXT), "lost)", "lost);"));
    EXPECT_PLACES("");
}

Test(compiler_following, positions_count_in_the_disk_at_the_start) {
    open_game(DOOR_GAME);
    type_in(DOOR, STR("\n" TEXT));
    start_build();
    gdj_sandbox_write(sandbox, DOOR, STR("\n\n" TEXT));
    open_workspace_at(sandbox->root);
    end_build(1, STR(ERROR_AT("2:15")));
    EXPECT_PLACES("Door.kt:04:15 [lost]");
    open_workspace_at(sandbox->root);
    type_in(DOOR, STR("\n\n\n" TEXT));
    start_build();
    drop_review();
    EXPECT_PLACES("Door.kt:05:15 [lost]");
}

Test(compiler_following, in_a_build_script_too) {
    open_game(DOOR_GAME);
    Str script = gdj_sandbox_read(sandbox, "build.gradle.kts");
    type_in("build.gradle.kts", gdj_str_concat(sandbox->arena, STR("\n"), script));
    build(1, "e: file://" SAMPLE_ROOT "/build.gradle.kts:1:11: Wrong.\n");
    EXPECT_PLACES("build.gradle.kts:02:11 [id]");
    save_as("build.gradle.kts", replaced(script, "id(", "alias("));
    EXPECT_PLACES("");
}

static Str changed_paths(void) {
    return gdj_sorted_list(sandbox->arena, gdj_workspace_update(workspace, sandbox->arena).surveyed, " ");
}

Test(compiler_following, an_update_names_what_came_and_went) {
    open_game(DOOR_GAME);
    build(1, ERROR_AT("2:15"));
    EXPECT_IN_ORDER(changed_paths(), DOOR);
    cr_expect_eq(changed_paths().length, 0);
    build(0, "");
    EXPECT_IN_ORDER(changed_paths(), DOOR);
}

// Lines come, go and are indented at random around one that has an error.
Test(compiler_following, random_edits_elsewhere_keep_the_error_on_its_word) {
    enum { LINES = 30, ACCUSED = 15 };
    static const char *const fillers[] = {"", "}\n", "turn(key)\n", "\n", "  val found = 1\n", "run {\n"};
    open_game(DOOR_GAME);
    uint64_t state = 7;
    for (int round = 0; round < 300; round++) {
        StrBuilder text = {.arena = sandbox->arena};
        uint32_t line = 1, indentation = (uint32_t)round % 4, accused_line = 0;
        for (int i = 0; i < LINES; i++) {
            state = gdj_str_hash(state, STR("next"));
            bool is_edited = round && state % 8 == 0;
            if (i == ACCUSED) {
                gdj_append_format(&text, "%*sturn(key, lost)\n", indentation, "");
                accused_line = line++;
            } else if (is_edited) {
                const char *filler = fillers[(state >> 8) % COUNT_OF(fillers)];
                gdj_append(&text, gdj_str(filler));
                line += *filler != '\0';
            } else {
                gdj_append_format(&text, "step(%d)\n", i);
                line++;
            }
        }
        save_as(DOOR, gdj_built(&text));
        if (round == 0)
            build(1, ERROR_AT("16:11"));
        EXPECT_PLACES(
            gdj_str_format(sandbox->arena, "Door.kt:%02u:%u [lost]", accused_line, indentation + 11).data);
    }
}
