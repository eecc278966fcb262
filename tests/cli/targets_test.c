// What a target changes in the commands. tests/fixtures/targets has its verdicts and findings.
#include "tests/cli/expect.h"

TestSuite(cli_targets, .init = open_sandbox, .fini = close_sandbox);

#define OLD_BUILD_SCRIPT(version) FILE_AT("build.gradle.kts") PLUGINS_AT(version)
#define OLD_PLAYER                                                                                           \
    FILE_AT(PLAYER_PATH)                                                                                     \
    "package game\n" IMPORTS "@RegisterClass class Player : Node() {\n"                                      \
    "    @RegisterProperty @Export var bag = VariantArray<Node>()\n"                                         \
    "    @RegisterProperty @Export var tally = Dictionary<String, Int>()\n"                                  \
    "}\n"

Test(cli_targets, an_old_release_has_explicit_only) {
    write_files(OLD_BUILD_SCRIPT("0.16.3-4.6.3") OLD_PLAYER);
    for (const char *const *mode = WORDS("all", "automatic"); *mode; mode++) {
        cJSON *report = GDJLS_JSON("report", "--mode", *mode);
        cr_expect_eq(cJSON_GetArraySize(gdj_json_follow(report, "modules/0/modes")), 1);
        expect_json(
            report, "modules/0",
            "{'target': '0.16', 'buildMode': 'Explicit', 'modes': {'Explicit': {'registers': true}}}");
    }
    Str explanation = expect_status(0, GDJLS("explain", "bag")).out;
    EXPECT_IN_ORDER(explanation, "Explicit", "it has `@RegisterProperty`");
    expect_without(explanation, "Inferred");
}

Test(cli_targets, an_old_release_has_its_own_container_hints) {
    write_files(OLD_BUILD_SCRIPT("0.14.3-4.5.1") OLD_PLAYER);
    expect_json(GDJLS_JSON("report"), "modules/0/modes/Explicit/classes/0/properties",
                "[{'hintString': '24/34:Node'}, {'hintString': '4:String;2:int'}]");
}

Test(cli_targets, a_class_prefix_goes_before_the_last_word) {
    write_files(OLD_BUILD_SCRIPT(
        "0.14.3-4.5.1") "godot "
                        "{\nclassPrefix.set(\"my\")\nisFqNameRegistrationEnabled.set(true)\n}\n" OLD_PLAYER);
    expect_json(GDJLS_JSON("report"), "modules/0/modes/Explicit/classes/0/registeredName", "'game_MYPlayer'");
}

Test(cli_targets, a_release_before_every_target_gets_a_notice) {
    write_files(OLD_BUILD_SCRIPT("0.9.1-4.2.2") OLD_PLAYER);
    expect_json(GDJLS_JSON("check"), "findings", "[{'rule': 'old-release', 'severity': 'info', 'line': 1}]");
}

Test(cli_targets, sections_and_storage_are_reported) {
    write_files(FILE_AT("Player.kt") IMPORTS "@Script class Player : Node() {\n"
                                             "    @Storage var seed = 0\n"
                                             "    @Category(\"Body\") @Group(\"AirControl\") "
                                             "@Subgroup(\"Drag\", \"airDrag\") var airDragMost = 1f\n"
                                             "}\n");
    expect_json(GDJLS_JSON("report", "--target", "1.0"), "modules/0/modes/Inferred/classes/0/properties",
                "[{'exported': false, 'stored': true, 'sections': []}, {'exported': true, 'stored': true, "
                "'sections': ["
                "{'kind': 'category', 'name': 'Body', 'prefix': ''}, "
                "{'kind': 'group', 'name': 'AirControl', 'prefix': 'air_control'}, "
                "{'kind': 'subgroup', 'name': 'Drag', 'prefix': 'air_drag'}]}]");
}
