#include "tests/cli/expect.h"

TestSuite(cli_project, .init = open_sandbox, .fini = close_sandbox);

#define DOOR IMPORTS "@Script class Door : Node() {\n    val opened by signal0()\n}\n"

Test(cli_project, names_the_flag_for_a_computed_mode) {
    write_files(
        GAME BUILD_SCRIPT("build.gradle.kts") "godot { annotationProcessingMode.set(chooseMode()) }\n");
    EXPECT_IN_ORDER(expect_status(0, GDJLS("check")).out, "build.gradle.kts:2:9: warning[computed-setting]",
                    "`--mode`");
    EXPECT_IN_ORDER(GDJLS("report").out, "mode Inferred (assumed", "--mode");
    expect_without(GDJLS("check", "--mode", "inferred").out, "computed-setting");
}

Test(cli_project, warns_of_a_script_outside_the_roots) {
    write_files(GAME FILE_AT("scripts/Door.kt") DOOR);
    EXPECT_IN_ORDER(expect_status(0, GDJLS("check")).out,
                    "scripts/Door.kt:4:15: warning[outside-source-root]");
    CommandResult report = GDJLS("report");
    expect_without(report.out, "Door");
    EXPECT_IN_ORDER(report.err, "warning[outside-source-root]");
}

Test(cli_project, warns_of_a_script_in_a_language_left_out) {
    write_files(GAME BUILD_SCRIPT("build.gradle.kts") "godot { languages = setOf(KOTLIN, JAVA) }\n" FILE_AT(
        "src/main/scala/Door.scala") IMPORTS "@Script class Door extends Node\n");
    EXPECT_IN_ORDER(expect_status(0, GDJLS("check")).out, "Door.scala:4:15: warning[language-left-out]");
    expect_json(GDJLS_JSON("report"), "modules/0/modes/Inferred/classes", "[{'fqName': 'game.Player'}]");
}

Test(cli_project, resolves_generated_sources_and_reports_no_tests_or_output) {
    write_files(
        BUILD_SCRIPT("build.gradle.kts") "kotlin.sourceSets.main { kotlin.srcDir(\"build/generated\") "
                                         "}\n" FILE_AT("build/generated/Base.kt") IMPORTS
        "@Script open class Base : Node()\n" FILE_AT("build/tmp/Door.kt")
            DOOR FILE_AT("src/test/kotlin/Door.kt") DOOR FILE_AT("src/main/kotlin/build/Heir.kt") IMPORTS
        "@Script class Heir : Base()\n");
    expect_json(GDJLS_JSON("report"), "modules/0/modes/Inferred/classes",
                "[{'fqName': 'Heir', 'godotBase': 'Node'}]");
    expect_json(GDJLS_JSON("check"), "findings", "[]");
}

Test(cli_project, judges_a_library_in_the_mode_of_the_game) {
    write_files(FILE_AT("settings.gradle.kts") "include(\"kit\")\n");
    write_files(BUILD_SCRIPT("build.gradle.kts") "godot { annotationProcessingMode = Explicit }\n"
                                                 "dependencies { implementation(project(\":kit\")) }\n");
    write_files(BUILD_SCRIPT("kit/build.gradle.kts") "godot { isLibrary = true }\n");
    write_files(FILE_AT("kit/src/main/kotlin/Door.kt") DOOR);
    expect_json(GDJLS_JSON("report"), "modules",
                "[{'path': '.', 'modes': {'Explicit': {'classes': [{'fqName': 'Door', 'signals': []}]}}}]");
    for (const char *const *path = WORDS(".", "kit"); *path; path++)
        expect_json(GDJLS_JSON("check", *path), "findings",
                    "[{'rule': 'unregistered-signal', 'path': 'kit/src/main/kotlin/Door.kt'}]");
}

Test(cli_project, checks_the_games_below_a_folder_with_scripts_of_its_own) {
    write_files(FILE_AT("sketches/Idea.kt") IMPORTS "@Script class Idea : Node()\n");
    write_files(BUILD_SCRIPT("game/build.gradle.kts"));
    write_files(FILE_AT("game/src/main/kotlin/Door.kt") IMPORTS
                "@Script class Door : Node() { @Visible var key: godot.api.Object? = null }\n");
    write_files(FILE_AT("tool/build.gradle.kts") "plugins { kotlin(\"jvm\") }\n");
    write_files(FILE_AT("tool/src/main/kotlin/Tool.kt") IMPORTS "@Script class Tool\n");
    expect_json(GDJLS_JSON("check"), "findings",
                "[{'path': 'game/src/main/kotlin/Door.kt', 'severity': 'error'}]");
    EXPECT_IN_ORDER(GDJLS("report").out, "Idea extends Node", "Door extends Node");
    expect_json(GDJLS_JSON("check", "sketches"), "findings", "[]");
}
