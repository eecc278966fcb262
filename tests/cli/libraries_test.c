// What needs no compiler. tests/jvm has the tests that read real classes.
#include "tests/cli/expect.h"

#define WITH_DEPENDENCY                                                                                      \
    BUILD_SCRIPT("build.gradle.kts") "dependencies { implementation(\"org.example:absent:0\") }\n"
#define GARBAGE_AT(path) FILE_AT(path) "PK and nothing more\n"

TestSuite(cli_libraries, .init = open_sandbox, .fini = close_sandbox);

Test(cli_libraries, warns_once_of_a_corrupt_jar_and_goes_on) {
    write_files(WITH_DEPENDENCY BROKEN_DOOR GARBAGE_AT("jvm/godot-bootstrap.jar"));
    expect_json(GDJLS_JSON("check"), "findings",
                "[{'rule': 'unreadable-library', 'severity': 'warning', 'path': 'jvm/godot-bootstrap.jar'}, "
                "{'class': 'Door', 'severity': 'error'}]");
}

Test(cli_libraries, opens_no_jar_without_dependencies) {
    write_files(GAME GARBAGE_AT("jvm/godot-bootstrap.jar"));
    expect_without(GDJLS("check").out, "unreadable-library");
}

Test(cli_libraries, warns_of_a_configured_jar_that_is_missing) {
    write_files(GAME FILE_AT("gdjls.json") "{\"classpath\": [\"libs/kit.jar\"]}\n");
    EXPECT_IN_ORDER(GDJLS("check").out, "libs/kit.jar", "unreadable-library", "does not exist");
}

Test(cli_libraries, refuses_to_report_from_classes_that_were_never_built) {
    write_files(GAME);
    expect_refusal(GDJLS("report", "--from", "classes"), "no class files in build/classes");
}

#define PORTAL                                                                                               \
    "package godot.api\n@godot.annotation.GodotBaseType open class Portal : Node() { open fun _opened() = "  \
    "1 }\n"

Test(cli_libraries, takes_a_custom_engine_class_from_a_generated_root) {
    write_files(BUILD_SCRIPT(
        "build.gradle.kts") "kotlin.sourceSets.main { kotlin.srcDir(\"build/generated/api\") }\n");
    write_files(FILE_AT("build/generated/api/Portal.kt") PORTAL);
    write_files(FILE_AT(PLAYER_PATH) IMPORTS
                "@Script class Player : godot.api.Portal() { override fun _opened() = 2 }\n");
    expect_json(GDJLS_JSON("report"), "modules/0/modes/Inferred/classes",
                "[{'godotBase': 'Portal', 'functions': [{'name': '_opened'}]}]");
}

#define PREFIXED_WITH_MODULES                                                                                \
    "godot { registrationNameMode = RegisteredNameMode.PROJECT_PREFIX }\n"                                   \
    "dependencies { implementation(project(\":plain\")); implementation(project(\":kit\")) }\n"

Test(cli_libraries, prefixes_a_modules_scripts_as_the_classpath_names_it) {
    write_files(FILE_AT("settings.gradle.kts") "include(\"plain\", \"kit\")\n");
    write_files(BUILD_SCRIPT("build.gradle.kts") PREFIXED_WITH_MODULES);
    write_files(BUILD_SCRIPT("kit/build.gradle.kts") "version = \"1.2\"\ngodot { isLibrary = true }\n");
    write_files(FILE_AT("plain/build.gradle.kts") "plugins { kotlin(\"jvm\") }\nversion = \"1.2\"\n");
    write_files(FILE_AT("kit/src/main/kotlin/Door.kt") IMPORTS "@Script class Door : Node()\n");
    write_files(FILE_AT("plain/src/main/kotlin/Key.kt") IMPORTS "@Script class Key : Node()\n");
    expect_json(GDJLS_JSON("report"), "modules/0/modes/Inferred/classes",
                "[{'registeredName': 'kit_Door'}, {'registeredName': 'plain_1_2_Key'}]");
}
