#include "tests/cli/expect.h"

TestSuite(cli_configuration, .init = open_sandbox, .fini = close_sandbox);

#define COMPUTED_MODE BUILD_SCRIPT("build.gradle.kts") "godot { annotationProcessingMode.set(chosen()) }\n"
#define PLAYER_WARNING "{'member': 'mana', 'severity': 'warning'}"
#define DOOR_ERROR "{'member': 'key', 'severity': 'error'}"

// `json` has single quotes.
static void configure_at(const char *path, const char *json) {
    char *text = (char *)gdj_str_copy(sandbox->arena, gdj_str(json)).data;
    for (char *at = text; *at; at++)
        *at = (char)(*at == '\'' ? '"' : *at);
    gdj_sandbox_write(sandbox, path, gdj_str(text));
}

static void configure(const char *json) {
    configure_at("gdjls.json", json);
}

Test(cli_configuration, takes_a_replacement_character_for_text) {
    write_files(GAME FILE_AT("gdjls.json") "{\"exclude\": [\"a\xEF\xBF\xBD\"]}");
    expect_status(0, GDJLS("report"));
}

Test(cli_configuration, names_each_mistake_and_its_place) {
    static const char *const cases[][2] = {
        {"", "1:1: the file is empty"},
        {"[]", "1:1: `gdjls.json` must hold an object"},
        {"{\n'mode': 'explicit'\n\n", "2:19: this is not valid JSON: the file ends too early"},
        {"{}\n{}", "2:1: this is not valid JSON"},
        {"{\n// why\n}", "2:1: JSON has no comments"},
        {"{'mode': 'explicit',\n}", "1:20: JSON allows no comma"},
        {"{'exclude': []\n'mode': 'explicit'}", "2:1: a comma or colon is missing"},
        {"{'mode': 'explicit\n'}", "1:10: this string is not closed"},
        {"{'mode\\u0000x': 'explicit'}", "1:2: a string may not hold"},
        {"{'exclude': ['caf\xE9']}", "1:18: this is not UTF-8"},
        {"{'exclude': ['src\\main']}", "1:18: this is not a JSON escape; write paths with `/`"},
        {"{'exclude': ['src\\\\main']}", "1:14: `src\\main` has a backslash"},
        {"{'Mode': 'explicit'}", "1:2: unknown key `Mode`; the nearest is `mode`"},
        {"{'exclude': ['a', 'b'],\n 'roots': []}", "2:2: unknown key `roots`; the nearest is `sourceRoots`"},
        {"{'mode': 'explicit',\n'mode': 'inferred'}", "2:1: the key `mode` is given twice"},
        {"{'mode': 'explict'}", "1:10: unknown mode `explict`; the nearest is `Explicit`"},
        {"{'mode': null}", "1:10: `mode` takes a string"},
        {"{'target': 0.17}", "1:12: `target` takes a string"},
        {"{'target': '0.17.1'}", "1:12: unknown target `0.17.1`; use `0.17`, which covers that release"},
        {"{'target': '0.13'}", "1:12: unknown target `0.13`; use `0.14`, which covers that release"},
        {"{'target': '0.15.0-4.6'}", "1:12: unknown target `0.15.0-4.6`; use `0.16`, which covers"},
        {"{'target': 'v1.0.0-dev2'}", "1:12: unknown target `v1.0.0-dev2`; use `0.17`, which covers"},
        {"{'target': '0.8'}", "1:12: unknown target `0.8`; use `0.14`, which is the oldest"},
        {"{'target': 'document'}", "1:12: unknown target `document`; the nearest is `documented`"},
        {"{'exclude': 'old'}", "1:13: `exclude` takes a list"},
        {"{'exclude': ['a', ['b']]}", "1:19: each item of `exclude` must be a string"},
        {"{'exclude': ['*.{kt,java}']}",
         "1:14: the pattern `*.{kt,java}` uses a syntax that is not supported"},
        {"{'exclude': ['/old']}", "1:14: the pattern `/old` must be relative"},
        {"{'classpath': ['libs/*.jar']}", "1:16: `classpath` takes no wildcards"},
        {"{'sourceRoots': []}", "1:2: `sourceRoots` names no folder"},
        {"{'sourceRoots': ['src/mian/java']}", "1:18: the source root `src/mian/java` does not exist: "
                                               "unknown folder `mian`; the nearest is `main`"},
        {"{'sourceRoots': ['gdjls.json']}", "1:18: the source root `gdjls.json` is not a folder"},
        {"{'severities': {'lost-write': 'off',\n'lost-write': 'info'}}",
         "2:1: the key `lost-write` is given"},
        {"{'severities': {'lost-writes': 'off'}}",
         "1:17: unknown rule `lost-writes`; the nearest is `lost-write`"},
        {"{'severities': {'lost-write': 'warn'}}", "1:31: unknown severity `warn`; the nearest is `warning`"},
        {"{'perFileIgnores': {'a': [],\n'b': ['lateinit']}}",
         "2:7: unknown rule `lateinit`; the nearest is `lateinit-core-type`"},
    };
    write_files(GAME);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        configure(cases[i][0]);
        expect_refusal(GDJLS("check"), gdj_str_format(sandbox->arena, "gdjls.json:%s", cases[i][1]).data);
    }
    expect_refusal(GDJLS("report"), "unknown rule");
    expect_refusal(GDJLS("check", "--show-settings"), "unknown rule");
    configure("\xEF\xBB\xBF{\r\n'$schema': 'https://example.org/schema.json'\r\n}\r\n");
    expect_status(0, GDJLS("check"));
}

Test(cli_configuration, ranks_options_over_the_file_over_the_build) {
    write_files(GAME);
    configure("{'mode': 'explicit',\n'target': 'documented'}");
    expect_json(GDJLS_JSON("report"), "modules/0",
                "{'target': 'documented', 'targetOrigin': 'gdjls.json:2', 'buildMode': 'Inferred',"
                "'buildModeOrigin': 'the default', 'mode': 'Explicit', 'modeOrigin': 'gdjls.json:1',"
                "'modes': {'Explicit': {}}}");
    EXPECT_IN_ORDER(GDJLS("report").out, "mode Explicit (gdjls.json:1)", "build's mode Inferred");
    expect_json(GDJLS_JSON("report", "--mode", "automatic", "--target", "0.17"), "modules/0",
                "{'target': '0.17', 'targetOrigin': '--target', 'buildMode': 'Inferred', 'mode': 'Automatic',"
                "'modeOrigin': '--mode'}");
}

Test(cli_configuration, settles_or_silences_a_computed_mode) {
    write_files(GAME COMPUTED_MODE);
    expect_json(GDJLS_JSON("check"), "findings", "[{'rule': 'computed-setting'}, " PLAYER_WARNING "]");
    expect_json(GDJLS_JSON("check", "--ignore", "computed-setting"), "findings", "[" PLAYER_WARNING "]");
    expect_json(GDJLS_JSON("check", "--select", "non-public-member"), "findings", "[" PLAYER_WARNING "]");
    configure("{'severities': {'computed-setting': 'error'}}");
    expect_status(1, GDJLS("check"));
    configure("{'mode': 'inferred'}");
    expect_json(GDJLS_JSON("check"), "findings", "[" PLAYER_WARNING "]");
    configure("{}");
    write_files(BUILD_SCRIPT("build.gradle.kts") "// gdjls: ignore[computed-setting]\n"
                                                 "godot { annotationProcessingMode.set(chosen()) }\n");
    expect_json(GDJLS_JSON("check"), "findings", "[" PLAYER_WARNING "]");
}

Test(cli_configuration, changes_severities_but_not_whether_the_game_registers) {
    write_files(GAME);
    configure("{'severities': {'non-public-member': 'error'}}");
    expect_status(1, GDJLS("check"));
    expect_json(GDJLS_JSON("report"), "modules/0/modes/Inferred", "{'registers': true}");
    write_files(BROKEN_DOOR);
    static const char *const quiet[] = {"{'severities': {'unsupported-property-type': 'info'}}",
                                        "{'severities': {'unsupported-property-type': 'off'}}",
                                        "{'perFileIgnores': {'Door.kt': ['unsupported-property-type']}}",
                                        "{'exclude': ['src/**/D*.kt']}"};
    for (size_t i = 0; i < COUNT_OF(quiet); i++) {
        configure(quiet[i]);
        EXPECT_IN_ORDER(expect_status(0, GDJLS("check")).out, "`mana`");
        expect_json(GDJLS_JSON("report"), "modules/0/modes/Inferred",
                    "{'registers': false, 'errors': [" DOOR_ERROR "]}");
    }
}

Test(cli_configuration, ignores_rules_only_in_the_matching_files) {
    write_files(GAME BROKEN_DOOR);
    configure("{'perFileIgnores': {'Player.*': ['unsupported-property-type', 'non-public-member']}}");
    expect_json(GDJLS_JSON("check"), "findings", "[" DOOR_ERROR "]");
}

Test(cli_configuration, resolves_names_from_excluded_files) {
    write_files(GAME);
    configure("{'exclude': ['java']}");
    expect_json(GDJLS_JSON("report"), "modules/0/modes/Inferred",
                "{'classes': [{'fqName': 'game.Player', 'godotBase': 'Node2D'}], 'unknown': []}");
    configure("{'exclude': ['Player.kt']}");
    expect_json(GDJLS_JSON("check", PLAYER_PATH), "files", "0");
    expect_status(0, GDJLS("check", PLAYER_PATH));
}

Test(cli_configuration, selects_and_ignores_rules) {
    write_files(GAME BROKEN_DOOR);
    configure("{'severities': {'non-public-member': 'off'}}");
    expect_json(GDJLS_JSON("check", "--select", "lost-write, non-public-member"), "findings",
                "[" PLAYER_WARNING "]");
    expect_json(GDJLS_JSON("check", "--select=non-public-member", "--select", "unsupported-property-type"),
                "findings", "[" DOOR_ERROR ", " PLAYER_WARNING "]");
    expect_json(GDJLS_JSON("check", "--ignore", "non-public-member", "--select", "non-public-member"),
                "findings", "[]");
    expect_refusal(GDJLS("check", "--select", "lost-write,nonpublic"), "the nearest is `non-public-member`");
    expect_refusal(GDJLS("server", "--ignore", ","), "the name of a rule");
    write_files(FILE_AT("src/main/kotlin/Door.kt") "class {\n");
    expect_status(1, GDJLS("check", "--select", "lost-write"));
    expect_status(0, GDJLS("check", "--ignore", "syntax-error"));
}

Test(cli_configuration, warns_of_a_file_that_is_not_read) {
    write_files(GAME);
    configure_at("src/gdjls.json", "{'exclude': ['Player.kt']}");
    expect_json(GDJLS_JSON("check"), "findings",
                "[{'rule': 'invalid-configuration', 'path': 'src/gdjls.json'}, " PLAYER_WARNING "]");
}

static void write_game_with_library(void) {
    write_files(GAME "\n" FILE_AT("settings.gradle.kts") "include(\"lib\")\n" BUILD_SCRIPT(
        "build.gradle.kts") "dependencies { implementation(project(\":lib\")) }\n");
    write_files(BUILD_SCRIPT("lib/build.gradle.kts") "godot { isLibrary.set(true) }\n");
    write_files(FILE_AT("lib/src/main/kotlin/Gem.kt") IMPORTS
                "@Script class Gem : Node() { @Export private var worth = 1 }\n");
    configure("{'severities': {'non-public-member': 'info',\n'lost-write': 'off'},\n'exclude': ['old']}");
    configure_at("lib/gdjls.json", "{'severities': {'non-public-member': 'error'}}");
}

Test(cli_configuration, filters_a_library_by_its_own_file) {
    write_game_with_library();
    expect_json(GDJLS_JSON("check"), "findings",
                "[{'member': 'worth', 'severity': 'error'}, {'member': 'mana', 'severity': 'info'}]");
}

Test(cli_configuration, shows_each_setting_and_its_origin) {
    write_game_with_library();
    expect_json(GDJLS_JSON("check", "--show-settings", "--ignore", "static-member"), "modules/1",
                "{'path': 'lib', 'settings': {"
                "'mode': {'value': 'Inferred', 'origin': 'the default'},"
                "'exclude': {'value': ['old'], 'origin': 'gdjls.json:3'},"
                "'ignore': {'value': ['static-member'], 'origin': '--ignore'},"
                "'severities': {'value': {'lost-write': 'off', 'non-public-member': 'error'},"
                "'origins': {'lost-write': 'gdjls.json:2', 'non-public-member': 'lib/gdjls.json:1'}}}}");
    CommandResult result = expect_status(0, GDJLS("check", "--show-settings", "--mode", "explicit"));
    EXPECT_IN_ORDER(result.out, "Module .", "target 0.17 (plugin version", "build.gradle.kts:1)",
                    "mode Explicit (--mode)", "buildMode Inferred (the default)",
                    "sourceRoots src/main/kotlin", "classpath - (the default)",
                    "lost-write: off (gdjls.json:2)", "Module lib");
    cr_expect_str_empty(result.err.data);
}
