#include "tests/cli/expect.h"

TestSuite(cli_report, .init = open_sandbox, .fini = close_sandbox);

Test(cli_report, shows_what_is_selected_then_what_is_missing) {
    write_files(GAME);
    CommandResult result = expect_status(0, GDJLS("report"));
    EXPECT_IN_ORDER(result.out, "target 0.17 (", "build.gradle.kts:1)", "mode Inferred (the default)",
                    "Hero extends Node2D", PLAYER_PATH, ":5\n", "property max_health: int exported\n",
                    "signal died(param1: int)\n", "function heal(amount: int) -> bool\n",
                    "inherits from Creature: walk_speed\n", "missing property mana, line 7: it is not public",
                    "left out 1 other member\n",
                    "1 script, 2 properties, 1 signal, 1 function; 1 missing, 0 unknown.\n");
    expect_without(result.out, "cache");
    cr_expect_str_empty(result.err.data);
}

Test(cli_report, lists_the_rest_with_all) {
    write_files(GAME);
    EXPECT_IN_ORDER(GDJLS("report", "--all").out, "left out class Creature",
                    "left out property cache, line 8", "`@Visible`");
}

Test(cli_report, compares_the_modes) {
    write_files(GAME);
    EXPECT_IN_ORDER(GDJLS("report", "--mode", "all").out, "game.Player Explicit Inferred Automatic",
                    "maxHealth selected selected selected\n", "mana missing missing missing\n",
                    "cache - - selected\n", "died missing selected selected\n", "Explicit: ", "`@Emit`");
}

Test(cli_report, names_the_flags_that_chose_target_and_mode) {
    write_files(GAME);
    EXPECT_IN_ORDER(GDJLS("report", "--mode=EXPLICIT", "--target", "documented").out,
                    "target documented (--target)", "mode Explicit (--mode)", "missing signal died");
}

Test(cli_report, succeeds_on_a_game_that_will_not_register) {
    write_files(GAME BROKEN_DOOR);
    EXPECT_IN_ORDER(expect_status(0, GDJLS("report")).out, "Registration fails",
                    "error[unsupported-property-type]");
    expect_json(GDJLS_JSON("report"), "modules/0/modes/Inferred/registers", "false");
}

Test(cli_report, gives_json) {
    write_files(GAME);
    expect_json(
        GDJLS_JSON("report"), "modules",
        "[{'path': '.', 'target': '0.17', 'buildMode': 'Inferred', 'modes': {'Inferred': {"
        "'registers': true, 'unknown': [], 'classes': [{"
        "'fqName': 'game.Player', 'registeredName': 'Hero', 'godotBase': 'Node2D', 'parent': 'game.Creature',"
        "'tool': false, 'abstract': false, 'constructible': true,"
        "'path': '" PLAYER_PATH "', 'line': 5, 'column': 23,"
        "'properties': [{'name': 'maxHealth', 'godotName': 'max_health', 'type': 'int', 'exported': true}],"
        "'signals': [{'name': 'died'}], 'functions': [{'name': 'heal'}]}],"
        "'missing': [{'class': 'game.Creature', 'member': null, 'kind': 'class'},"
        "{'class': 'game.Player', 'member': 'mana', 'kind': 'property', 'reason': 'not-public',"
        "'message': 'it is not public; make it public'},"
        "{'member': 'cache', 'reason': 'not-annotated'}]}}}]");
}

Test(cli_report, gives_the_same_json_for_a_mode_alone_as_among_all) {
    write_files(GAME BROKEN_DOOR);
    cJSON *all = GDJLS_JSON("report", "--mode", "all");
    for (const char *const *mode = WORDS("Explicit", "Inferred", "Automatic"); *mode; mode++) {
        cJSON *alone = GDJLS_JSON("report", "--mode", *mode);
        const cJSON *modes = gdj_json_follow(alone, "modules/0/modes");
        cr_expect_eq(cJSON_GetArraySize(modes), 1);
        cr_expect(cJSON_Compare(gdj_json_follow(modes, *mode),
                                gdj_json_follow(gdj_json_follow(all, "modules/0/modes"), *mode), true),
                  "%s differs", *mode);
        expect_json(alone, "modules/0/buildMode", "'Inferred'");
    }
    cJSON_Delete(all);
}

Test(cli_report, never_hides_an_unknown) {
    write_files(FILE_AT("Heir.kt") IMPORTS "@Script class Heir : vendor.Widget()\n");
    EXPECT_IN_ORDER(GDJLS("report").out, "unknown class Heir", "Widget", "1 unknown");
    EXPECT_IN_ORDER(expect_status(0, GDJLS("check")).err, "0 errors", "1 unknown");
    expect_json(GDJLS_JSON("report"), "modules/0/modes/Inferred",
                "{'registers': null, 'classes': [], 'unknown': "
                "[{'class': 'Heir', 'member': null, 'kind': 'class', 'reason': 'unresolved-base'}]}");
}

#define DIAL FILE_AT("src/main/kotlin/Dial.kt") IMPORTS "import vendor.*\n@Script class Dial : Node() {\n"

Test(cli_report, leaves_open_what_an_unresolved_annotation_may_add) {
    write_files(BUILD_SCRIPT("build.gradle.kts"));
    write_files(DIAL "@Shown @Visible var notch = 1\n@Visible var turns = 1\n}\n");
    EXPECT_IN_ORDER(GDJLS("report").out, "notch: int export unknown: @Shown", "turns: int not exported");
    expect_json(GDJLS_JSON("report"), "modules/0/modes/Inferred/classes/0/properties",
                "[{'exported': null, 'stored': null, 'unresolvedAnnotation': 'Shown'}, "
                "{'exported': false, 'unresolvedAnnotation': null}]");
    write_files(DIAL "@Shown @Visible @godot.annotation.IntRange(0, 5) var notch = 1\n}\n");
    expect_json(GDJLS_JSON("check", "--mode", "explicit"), "findings", "[]");
}
