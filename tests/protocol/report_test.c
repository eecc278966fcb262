// The custom requests and notifications.
#include "tests/protocol/capable_editor.h"
#include "tests/support/command.h"

#define PLAYER SOURCES "Player.kt"

static void set_up_game(void) {
    set_up();
    write_game();
    write_file(SOURCES "Enemy.kt",
               SCRIPT("Enemy", "fun roar() {}\n@Export var grid = listOf(listOf(java.io.File(\"\")))"));
}

TestSuite(protocol_report, .init = set_up_game, .fini = tear_down);

static const cJSON *module_of(Str params) {
    const cJSON *modules = gdj_json_at(result_of("gdjls/report", params), "modules");
    cr_assert_eq(cJSON_GetArraySize(modules), 1);
    return modules->child;
}

Test(protocol_report, says_all_that_the_command_line_does) {
    cJSON *printed = gdj_command_json(gdj_command(sandbox->arena, sandbox->root.data,
                                                  WORDS("report", "--mode=all", "--output-format=json")));
    start_capable("null");
    cr_assert(gdj_json_covers(result_of("gdjls/report", json("{'mode':'all'}")), printed));
    cJSON_Delete(printed);
    shut_down();
}

Test(protocol_report, places_one_files_declarations_in_the_unsaved_text) {
    start_capable("null");
    open_file(PLAYER, SCRIPT("Player", "/*😀*/ @Export var maxMana = 1\r\n" FAULTY));
    const cJSON *mode = gdj_json_at(module_of(about(PLAYER)), "modes.Inferred"),
                *class = first_at(mode, "classes");
    cr_assert(cJSON_IsTrue(gdj_json_at(mode, "registers")));
    cr_assert_null(class->next);
    EXPECT_TEXT(place_text(class), "Player.kt 2:14-2:20");
    EXPECT_TEXT(place_text(first_at(class, "properties")), "Player.kt 3:19-3:26");
    EXPECT_TEXT(text_at(first_at(class, "properties"), "signature"), "max_mana: int");
    EXPECT_TEXT(place_text(first_at(mode, "missing")), "Player.kt 4:20-4:24");
    shut_down();
}

Test(protocol_report, covers_the_project_in_the_mode_asked_for) {
    start_capable("null");
    const cJSON *module = module_of(json("{'mode':'automatic'}")),
                *mode = gdj_json_at(module, "modes.Automatic");
    EXPECT_TEXT(text_at(module, "mode"), "Inferred");
    EXPECT_TEXT(text_at(module, "uri"), json("file://%s", sandbox->root.data).data);
    cr_assert_eq(cJSON_GetArraySize(gdj_json_at(mode, "classes")), 2);
    EXPECT_TEXT(place_text(first_at(first_at(mode, "classes"), "functions")), "Enemy.kt 3:4-3:8");
    EXPECT_TEXT(place_text(first_at(module_of(STR("null")), "modes.Inferred.errors")), "Enemy.kt 4:12-4:16");
    cr_assert_eq(error_code_of("gdjls/report", json("{'mode':'fast'}")), ERROR_INVALID_PARAMS);
    cr_assert_null(first_at(result_of("gdjls/report", about("notes.txt")), "modules"));
    shut_down();
}

Test(protocol_report, gives_an_outline) {
    start_capable("null");
    open_file(PLAYER, SCRIPT("Player", FAULTY));
    const cJSON *mode = gdj_json_at(module_of(json("{'outline':true}")), "modes.Inferred");
    cr_assert(cJSON_IsFalse(gdj_json_at(mode, "registers")));
    EXPECT_TEXT(place_text(first_at(mode, "classes")), "Enemy.kt 2:14-2:19");
    cr_assert_null(gdj_json_at(first_at(mode, "classes"), "properties"));
    cr_assert_eq(cJSON_GetArraySize(gdj_json_at(mode, "missing")), 1);
    EXPECT_TEXT(text_at(first_at(mode, "missing"), "member"), "mana");
    shut_down();
}

Test(protocol_report, explains_by_place_and_by_name) {
    start_capable("null");
    const cJSON *roar = first_at(result_of("gdjls/explain", at(SOURCES "Enemy.kt", 3, 5)), "declarations");
    EXPECT_TEXT(text_at(roar, "modes.Explicit.outcome"), "not selected");
    EXPECT_TEXT(text_at(roar, "modes.Automatic.outcome"), "selected");
    const cJSON *mana = first_at(result_of("gdjls/explain", json("{'name':'Player.mana','mode':'explicit'}")),
                                 "declarations");
    EXPECT_TEXT(place_text(mana), "Player.kt 3:12-3:16");
    cr_assert_eq(cJSON_GetArraySize(gdj_json_at(mana, "modes")), 1);
    const cJSON *nothing = result_of("gdjls/explain", json("{'name':'Playr'}"));
    cr_assert_null(first_at(nothing, "declarations"));
    EXPECT_TEXT(cJSON_GetStringValue(first_at(nothing, "nearest")), "Player");
    cr_assert_eq(error_code_of("gdjls/explain", STR("{}")), ERROR_INVALID_PARAMS);
    shut_down();
}

Test(protocol_report, gives_the_status_in_full_or_in_short) {
    start_capable("{'gdjls':{'mode':'explicit'}}");
    const cJSON *module = first_at(result_of("gdjls/status", json("{'summary':true}")), "modules");
    EXPECT_TEXT(text_at(module, "summary"), "Never built");
    EXPECT_TEXT(text_at(module, "mode"), "Explicit");
    EXPECT_TEXT(text_at(module, "buildMode"), "Inferred");
    cr_assert_null(gdj_json_at(module, "scripts"));
    const cJSON *script = first_at(first_at(result_of("gdjls/status", STR("null")), "modules"), "scripts");
    EXPECT_TEXT(text_at(script, "state"), "never-built");
    cr_assert(gdj_str_ends_with(gdj_json_text_at(script, "uri"), STR("/Enemy.kt")));
    shut_down();
}

static const cJSON *changed_uris(void) {
    catch_up();
    const cJSON *last = cJSON_GetArrayItem(client->received, cJSON_GetArraySize(client->received) - 2);
    EXPECT_TEXT(text_at(last, "method"), "gdjls/changed");
    return gdj_json_at(last, "params.uris");
}

Test(protocol_report, tells_of_changes_when_asked_to) {
    start_capable("{'changeNotifications':true}");
    cr_assert(cJSON_IsNull(changed_uris()));
    open_file(PLAYER, SCRIPT("Player", FAULTY));
    const cJSON *uris = changed_uris();
    cr_assert_eq(cJSON_GetArraySize(uris), 1);
    cr_assert(gdj_str_ends_with(gdj_str(cJSON_GetStringValue(uris->child)), STR(PLAYER)));
    shut_down();
}
