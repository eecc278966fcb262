#include "tests/protocol/capable_editor.h"
#include "tests/support/command.h"

TestSuite(protocol_projects, .init = set_up, .fini = tear_down);

static void write_faulty_game(const char *folder) {
    write_file(json("%s/project.godot", folder).data, "");
    write_file(json("%s/build.gradle.kts", folder).data, BUILD);
    write_file(json("%s/" SOURCES "Player.kt", folder).data, SCRIPT("Player", FAULTY));
}

Test(protocol_projects, finds_the_project_of_an_opened_file) {
    write_faulty_game("game");
    start(NULL);
    EXPECT_NEWS("");
    open_file("game/" SOURCES "New.kt", "");
    EXPECT_NEWS("game/" SOURCES "New.kt@1:\ngame/" SOURCES "Player.kt:" FAULT);
    open_file("game/src/test/kotlin/Trial.kt", SCRIPT("Trial", FAULTY));
    EXPECT_NEWS("game/src/test/kotlin/Trial.kt@1:\n");
    shut_down();
}

Test(protocol_projects, finds_a_game_beside_other_code) {
    write_faulty_game("games/one");
    write_file("tools/Tool.kt", "class Tool");
    write_file("backend/build.gradle.kts", "");
    write_file("backend/Broken.kt", "class {");
    start("");
    EXPECT_NEWS("games/one/" SOURCES "Player.kt:" FAULT);
    shut_down();
}

Test(protocol_projects, finds_the_same_games_as_check) {
    write_file("Own.kt", SCRIPT("Own", SOUND));
    write_file("backend/build.gradle.kts", "");
    write_file("backend/Tool.kt", SCRIPT("Tool", FAULTY));
    write_faulty_game("backend/game");
    write_file("backend/game/settings.gradle.kts", "");
    write_faulty_game("backend/game/sample");
    start("");
    EXPECT_NEWS("backend/game/" SOURCES "Player.kt:" FAULT);
    shut_down();
    cJSON *result = gdj_command_json(
        gdj_command(sandbox->arena, sandbox->root.data, WORDS("check", "--output-format=json")));
    cr_expect_str_eq(gdj_json_follow_text(result, "findings/0/path").data,
                     "backend/game/" SOURCES "Player.kt");
    cr_expect_null(gdj_json_follow(result, "findings/1"));
    cJSON_Delete(result);
}

Test(protocol_projects, is_silent_in_a_project_without_godot) {
    write_file("build.gradle.kts", "plugins { kotlin(\"jvm\") }");
    write_file(SOURCES "Broken.kt", "class {");
    start_capable("{}");
    open_file(SOURCES "Main.kt", "@\nclass Main");
    EXPECT_NEWS(SOURCES "Main.kt@1:\n");
    cr_assert_null(first_at(result_of("textDocument/completion", at(SOURCES "Main.kt", 0, 1)), "items"));
    cr_assert(cJSON_IsNull(result_of("textDocument/hover", at(SOURCES "Main.kt", 1, 7))));
    cr_assert_null(first_at(result_of("gdjls/status", json("{'summary':true}")), "modules"));

    change(SOURCES "Main.kt", 2, edit(0, 0, 0, 0, "import godot.api.Node\\n"));
    cr_assert_not_null(first_at(result_of("textDocument/completion", at(SOURCES "Main.kt", 1, 1)), "items"));
    EXPECT_TEXT(text_at(cJSON_GetArrayItem(diagnostics_of("Broken.kt"), 0), "code"), "syntax-error");
    shut_down();
}

Test(protocol_projects, follows_workspace_folders) {
    write_faulty_game("one");
    write_faulty_game("two");
    launch(NULL);
    initialize(json("{'workspaceFolders':[{'uri':%s},{'uri':%s}]}", uri("one"), uri("one/src")));
    EXPECT_NEWS("one/" SOURCES "Player.kt:" FAULT);
    gdj_client_notify(client, "workspace/didChangeWorkspaceFolders",
                      json("{'event':{'added':[{'uri':%s}],'removed':[{'uri':%s},{'uri':%s}]}}", uri("two"),
                           uri("one"), uri("one/src")));
    EXPECT_NEWS("two/" SOURCES "Player.kt:" FAULT "one/" SOURCES "Player.kt:\n");
    shut_down();
}

Test(protocol_projects, knows_a_file_by_any_link) {
    write_faulty_game("real");
    gdj_sandbox_link(sandbox, "link", "real");
    start("link");
    EXPECT_NEWS("link/" SOURCES "Player.kt:" FAULT);
    open_file("real/" SOURCES "Player.kt", SCRIPT("Player", SOUND));
    EXPECT_NEWS("link/" SOURCES "Player.kt:\nreal/" SOURCES "Player.kt@1:\n");
    write_file("real/" SOURCES "Enemy.kt", SCRIPT("Enemy", FAULTY));
    EXPECT_TEXT(next_news(), "link/" SOURCES "Enemy.kt:" FAULT);
    shut_down();
}

Test(protocol_projects, keeps_a_link_that_leads_into_a_build) {
    write_faulty_game("real");
    gdj_sandbox_link(sandbox, "link", "real/src/main");
    start("link");
    EXPECT_NEWS("link/kotlin/Player.kt:" FAULT);
    shut_down();
}

Test(protocol_projects, reads_a_small_folder_around_a_loose_file) {
    write_file("loose/deep/Enemy.kt", SCRIPT("Enemy", FAULTY));
    start(NULL);
    open_file("loose/deep/Enemy.kt", SCRIPT("Enemy", FAULTY));
    EXPECT_NEWS("loose/deep/Enemy.kt@1:" LOOSE_FAULT);
    open_file("loose/Other.kt", SCRIPT("Enemy", SOUND));
    cr_assert_not_null(strstr(news(), "loose/Other.kt@1: 2:14-2:19"));
    shut_down();
}

Test(protocol_projects, checks_a_file_in_a_huge_folder_alone) {
    for (int i = 0; i < 1100; i++)
        write_file(json("home/%d.txt", i).data, "");
    write_file("home/old/Enemy.kt", SCRIPT("Enemy", FAULTY));
    write_file("home/Lone.kt", SCRIPT("Lone", FAULTY));
    start(NULL);
    open_file("home/Lone.kt", SCRIPT("Lone", FAULTY));
    EXPECT_NEWS("home/Lone.kt@1:" LOOSE_FAULT);
    notify_of("textDocument/didClose", "home/Lone.kt");
    EXPECT_NEWS("home/Lone.kt:\n");
    shut_down();
}

Test(protocol_projects, is_silent_without_jvm_sources) {
    write_file("project.godot", "");
    write_file("addons/jvm/jvm.gdextension", "");
    start("");
    EXPECT_NEWS("");
    shut_down();
}

Test(protocol_projects, tells_once_of_a_broken_configuration) {
    write_game();
    write_file("gdjls.json", "{\"mod\": 1}");
    start("");
    const char *told = news();
    cr_assert_not_null(strstr(told, "window/showMessage 1: gdjls: /gdjls.json: "), "%s", told);
    cr_assert_not_null(strstr(told, "1 invalid-configuration\n"), "%s", told);
    notify_of("textDocument/didSave", "gdjls.json");
    EXPECT_NEWS("");
    shut_down();
}

Test(protocol_projects, tells_of_a_failed_discovery_and_recovers) {
    write_faulty_game("aside");
    start("game");
    EXPECT_NEWS("window/showMessage 1: gdjls: cannot read /game: no such file or directory\n");
    gdj_sandbox_move(sandbox, "aside", "game");
    EXPECT_TEXT(next_news(), "game/" SOURCES "Player.kt:" FAULT);
    shut_down();
}

Test(protocol_projects, publishes_findings_on_the_build_script) {
    write_game();
    write_file("build.gradle.kts", BUILD "godot { annotationProcessingMode.set(chosen()) }");
    start("");
    EXPECT_NEWS("build.gradle.kts: 1:8-1:46 2 computed-setting\n");
    write_file("build.gradle.kts", BUILD);
    notify_of("textDocument/didSave", "build.gradle.kts");
    EXPECT_NEWS("build.gradle.kts:\n");
    shut_down();
}
