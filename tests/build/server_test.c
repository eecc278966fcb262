// Builds in the server, with a stand-in for Gradle.
#include "tests/build/building_editor.h"

#include "tests/build/stand_in.h"

#include <signal.h>

#define PLAYER SOURCES "Player.kt"
#define BROKEN SCRIPT("Player", "fun hit() = nope")
#define CAN_BE_ASKED "'window':{'showMessage':{}}"
#define NO_JDK "echo 'ERROR: JAVA_HOME is not set.'; exit 1"
#define UNSAID "'other':0"

static void set_up_game(void) {
    set_up();
    write_game();
    write_wrapper("gradlew", SUCCEED);
}

TestSuite(build_server, .init = set_up_game, .fini = tear_down);

static void edit_player(void) {
    static int edits;
    save(PLAYER, json(SCRIPT("Player", "fun hit() = %d"), ++edits).data);
}

static void await_hold(void) {
    take_message("window/logMessage", ":held");
}

// Under `conservative`, a change that was waiting would make this a full build.
static void expect_nothing_wished(void) {
    execute("gdjls.checkErrors");
    expect_end("succeeded", "Compiled in ");
    expect_calls(COMPILE);
}

Test(build_server, an_error_comes_with_a_save_and_goes_with_the_next) {
    start_building("", "", "'trusted':true");
    act(FAIL_AT("4:13"));
    save(PLAYER, BROKEN);
    cr_assert_eq(number_at(expect_end("failed", "1 error"), "errors"), 1);
    EXPECT_TEXT(compile_errors(PLAYER), "3:12-3:16 ");
    act(SUCCEED);
    edit_player();
    expect_end("succeeded", "Compiled in ");
    EXPECT_TEXT(compile_errors(PLAYER), "");
    expect_calls(COMPILE COMPILE);
    shut_down();
}

Test(build_server, other_programs_changes_count) {
    start_building("", "", ON_SAVE("conservative"));
    const char *const paths[] = {PLAYER, "gradle.properties", "settings.gradle.kts",
                                 "src/main/java/a/B.java"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        write_file(paths[i], "");
        cr_assert_not_null(take_message("gdjls/buildStatus", "succeeded"), "%s", paths[i]);
    }
    gdj_sandbox_move(sandbox, "src/main/java/a", ".a");
    take_message("gdjls/buildStatus", "succeeded");
    shut_down();
}

Test(build_server, manual_waits_for_a_command) {
    start_building("", "", ON_SAVE("manual"));
    edit_player();
    expect_nothing_wished();
    execute("gdjls.build");
    expect_end("succeeded", "Built in ");
    execute("gdjls.fullBuild");
    expect_end("succeeded", "Built in ");
    expect_calls(FULL FULL);
    shut_down();
}

Test(build_server, saves_during_a_build_make_one_more) {
    start_building("", "", ON_SAVE("conservative"));
    act(HOLD SUCCEED);
    execute("gdjls.checkErrors");
    await_hold();
    for (int i = 0; i < 10; i++)
        save(json(SOURCES "File%d.kt", i).data, "class Plain");
    open_file(PLAYER, SCRIPT("Player", FAULTY));
    cr_assert_not_null(strstr(news(), "non-public-member"), "diagnostics do not wait for the build");
    expect_calls(COMPILE);
    release();
    expect_end("succeeded", "Compiled in ");
    expect_end("succeeded", "Built in ");
    expect_calls(FULL);
    expect_nothing_wished();
    shut_down();
}

Test(build_server, a_script_that_is_emptied_during_a_build_was_still_there) {
    start_building("", "", ON_SAVE("manual"));
    act(HOLD SUCCEED);
    execute("gdjls.checkErrors");
    await_hold();
    save(PLAYER, "");
    catch_up();
    release();
    expect_end("succeeded", "Compiled in ");
    execute("gdjls.checkErrors");
    expect_end("succeeded", "No scripts");
    shut_down();
}

Test(build_server, what_a_build_writes_starts_no_other) {
    const char *const written[] = {"jvm",           "jvm/main.jar", "gdj",
                                   "gdj/A.gdj",     "build",        "build/generated/A.kt",
                                   ".gradle",       "gradle",       "gradle/.gdignore",
                                   "project.godot", PLAYER};
    start_building("", "", ON_SAVE("conservative"));
    act("mkdir -p jvm gdj build/generated .gradle gradle\n"
        "touch jvm/main.jar gdj/A.gdj build/generated/A.kt gradle/.gdignore project.godot\n"
        "cp " PLAYER " .same; mv .same " PLAYER "\n" SUCCEED);
    expect_nothing_wished();
    for (size_t i = 0; i < COUNT_OF(written); i++)
        tell_of_change(written[i]);
    expect_nothing_wished();
    shut_down();
}

Test(build_server, a_source_that_every_build_changes_cannot_keep_it_building) {
    start_building("", "", ON_SAVE("check"));
    act("echo \"// $$\" >.next; mv .next " SOURCES "Stamp.kt\n" HOLD "rm .go\n" SUCCEED);
    execute("gdjls.checkErrors");
    for (int i = 0; i < 4; i++) {
        await_hold();
        tell_of_change(SOURCES "Stamp.kt");
        catch_up();
        release();
        expect_end("succeeded", "");
    }
    take_message("window/showMessage", "Stamp.kt changes during every build");
    expect_calls(COMPILE COMPILE COMPILE COMPILE);
    shut_down();
}

Test(build_server, saving_again_retries_a_failure_from_outside) {
    start_building("", "", ON_SAVE("check"));
    act(NO_JDK);
    save(PLAYER, BROKEN);
    expect_end("failed", "Build failed: ");
    act(SUCCEED);
    notify_of("textDocument/didSave", PLAYER);
    expect_end("succeeded", "Compiled in ");
    shut_down();
}

Test(build_server, a_client_without_a_status_is_shown_such_a_failure_once_in_a_row) {
    static const struct {
        const char *commands, *logged;
        bool is_shown;
    } builds[] = {{NO_JDK, "Build failed: ", true},
                  {NO_JDK, "Build failed: ", false},
                  {FAIL_AT("4:13"), "1 error", false},
                  {NO_JDK, "Build failed: ", true}};
    launch(NULL);
    initialize(json("{'rootUri':%s,'capabilities':{},'initializationOptions':{'trusted':true}}", uri("")));
    for (size_t i = 0; i < COUNT_OF(builds); i++) {
        act(builds[i].commands);
        execute("gdjls.checkErrors");
        take_message("window/logMessage", builds[i].logged);
        cr_expect_eq(strstr(news(), "window/showMessage 1: Build failed: ") != NULL, builds[i].is_shown,
                     "%zu", i);
    }
    shut_down();
}

Test(build_server, a_build_script_may_change_during_a_build) {
    write_file(PLAYER, BROKEN);
    start_building("", "", ON_SAVE("manual"));
    act(HOLD FAIL_AT("4:13"));
    execute("gdjls.fullBuild");
    await_hold();
    save("build.gradle.kts", BUILD "// changed\n");
    news();
    release();
    expect_end("failed", "1 error");
    EXPECT_TEXT(compile_errors(PLAYER), "3:12-3:16 ");
    shut_down();
}

Test(build_server, a_save_waits_for_a_mistake_in_the_settings_to_be_mended) {
    write_file("gdjls.json", "{\"typo\": true}");
    start_building("", "", ON_SAVE("conservative"));
    edit_player();
    execute("gdjls.checkErrors");
    take_message("window/showMessage", "Cannot build");
    save("gdjls.json", "{}");
    expect_end("succeeded", "Built in ");
    expect_calls(FULL);
    shut_down();
}

// -- Cancelling.

static int start_held_build(const char *capabilities) {
    int watched = watch_processes();
    start_building("", capabilities, ON_SAVE("conservative"));
    act(HOLD_WITH_CHILD);
    execute("gdjls.fullBuild");
    await_hold();
    expect_calls(FULL);
    return watched;
}

Test(build_server, cancelling_drops_the_queued_build_too) {
    int watched = start_held_build("");
    edit_player();
    execute("gdjls.cancelBuild");
    expect_end("cancelled", "Build cancelled");
    expect_processes_to_end(watched);
    act(SUCCEED);
    expect_nothing_wished();
    shut_down();
}

Test(build_server, progress_can_be_cancelled) {
    int watched = start_held_build("'window':{'workDoneProgress':true}");
    const cJSON *begin = take_message("$/progress", "\"title\":\"Building\"");
    cr_assert(cJSON_IsTrue(gdj_json_at(begin, "value.cancellable")));
    gdj_client_notify(client, "window/workDoneProgress/cancel",
                      json("{'token':%d}", number_at(begin, "token")));
    take_message("$/progress", "\"kind\":\"end\",\"message\":\"Build cancelled\"");
    expect_processes_to_end(watched);
    shut_down();
}

Test(build_server, the_end_of_the_server_ends_the_build) {
    int watched = start_held_build("'window':{'workDoneProgress':true}");
    shut_down();
    expect_processes_to_end(watched);
}

#ifdef __linux__
Test(build_server, so_does_its_death) {
    int watched = start_held_build("");
    cr_assert_eq(kill(client->process, SIGKILL), 0);
    expect_processes_to_end(watched);
}
#endif

// -- Trust.

static int questions;
static const char *choice;

static const char *answer(const cJSON *request) {
    if (says(request, "workspace/configuration", ""))
        return "[{\"trusted\":true,\"onSave\":\"conservative\"}]";
    questions += says(request, "window/showMessageRequest", "Trust and build");
    return choice;
}

static void start_with_choice(const char *options, const char *chosen) {
    start_building("", CAN_BE_ASKED, options);
    client->answer = answer;
    choice = chosen;
}

static void tell_of_trust(const char *is_trusted) {
    gdj_client_notify(client, "gdjls/trust", json("{'trusted':%s}", is_trusted));
}

Test(build_server, no_setting_grants_trust) {
    start_building("", "'workspace':{'configuration':true}", "'gdjls':{'trusted':true},'trusted':'true'");
    client->answer = answer;
    gdj_client_notify(client, "workspace/didChangeConfiguration", json("{'settings':null}"));
    edit_player();
    expect_end("untrusted", "Builds are off");
    execute("gdjls.fullBuild");
    take_message("window/showMessage", "trusted");
    expect_calls("");
    shut_down();
}

Test(build_server, the_user_is_asked_once) {
    start_with_choice(UNSAID, "{\"title\":\"Trust and build\"}");
    for (int i = 0; i < 2; i++) {
        edit_player();
        expect_end("succeeded", "Compiled in ");
    }
    cr_assert_eq(questions, 1);
    expect_calls(COMPILE COMPILE);
    shut_down();
}

Test(build_server, after_a_refusal_only_a_command_asks) {
    start_with_choice(UNSAID, "{\"title\":\"Not now\"}");
    for (int i = 0; i < 2; i++) {
        edit_player();
        expect_end("untrusted", "");
    }
    cr_assert_eq(questions, 1);
    choice = "null";
    execute("gdjls.fullBuild");
    expect_end("untrusted", "");
    cr_assert_eq(questions, 2);
    expect_calls("");
    shut_down();
}

Test(build_server, the_client_may_give_and_take_trust) {
    start_with_choice("'trusted':false", "null");
    edit_player();
    expect_end("untrusted", "");
    act(HOLD);
    tell_of_trust("true");
    await_hold();
    tell_of_trust("false");
    expect_end("cancelled", "");
    edit_player();
    expect_end("untrusted", "");
    cr_assert_eq(questions, 0);
    expect_calls(COMPILE);
    shut_down();
}

Test(build_server, a_project_outside_the_workspace_is_not_trusted) {
    gdj_sandbox_make_folder(sandbox, "a/mine");
    write_file("a/theirs/project.godot", "");
    write_file("a/theirs/build.gradle.kts", BUILD);
    write_file("a/theirs/" PLAYER, BROKEN);
    write_wrapper("a/theirs/gradlew", SUCCEED);
    start_building("a/mine", "", ON_SAVE("check"));
    open_file("a/theirs/" PLAYER, BROKEN);
    news();
    save("a/theirs/" PLAYER, BROKEN "\n");
    expect_end("untrusted", "");
    expect_calls("");
    shut_down();
}

Test(build_server, a_build_above_the_workspace_is_not_trusted) {
    start_building("src", "", ON_SAVE("check"));
    edit_player();
    expect_end("untrusted", "");
    execute("gdjls.build");
    take_message("window/showMessage", "outside the trusted workspace");
    expect_calls("");
    shut_down();
}

Test(build_server, with_no_folder_the_user_is_asked) {
    launch(NULL);
    initialize(json("{'rootUri':null,'capabilities':{" CAN_BE_ASKED "},"
                    "'initializationOptions':{'statusNotifications':true,'trusted':true}}"));
    client->answer = answer;
    choice = "{\"title\":\"Not now\"}";
    open_file(PLAYER, BROKEN);
    news();
    save(PLAYER, BROKEN "\n");
    expect_end("untrusted", "");
    cr_assert_eq(questions, 1);
    expect_calls("");
    shut_down();
}

Test(build_server, a_folder_name_is_no_link_in_the_question) {
    write_file("[x](y)/project.godot", "");
    write_file("[x](y)/build.gradle.kts", BUILD);
    write_wrapper("[x](y)/gradlew", SUCCEED);
    start_building("[x](y)", CAN_BE_ASKED, UNSAID);
    execute("gdjls.build");
    cr_assert(
        strstr(gdj_json_text_at(take_message("window/showMessageRequest", ""), "message").data, "/[x] (y)?"));
    shut_down();
}

Test(build_server, an_open_question_does_not_outlive_the_server) {
    start_with_choice(UNSAID, NULL);
    execute("gdjls.build");
    take_message("window/showMessageRequest", sandbox->root.data);
    shut_down();
    expect_calls("");
}
