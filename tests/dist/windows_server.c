// The Windows binary as a language server, under Wine. The sandbox is a folder of C:\.
#include "analysis/project/disk.h"
#include "tests/protocol/editor.h"
#include "tests/support/command.h"

#include <unistd.h>

#define FOLDER "Jeu été/"
#define ENCODED "Jeu%20%C3%A9t%C3%A9/"
#define HERO "H%C3%A9ros.kt"

enum { POLL_MICROSECONDS = 20000, HANG_SECONDS = 120 };

static Sandbox disk;

// `sandbox` gets the root that VS Code would put in a URI; `disk` keeps the true one.
static void set_up_game(void) {
    set_up();
    disk = *sandbox;
    sandbox->root = gdj_str_concat(sandbox->arena, STR("/c%3A/"), gdj_path_name(disk.root));
    gdj_sandbox_write_all(&disk,
                          STR("//@ file " FOLDER "project.godot\n//@ file " FOLDER "build.gradle.kts\n" BUILD
                              "//@ file " FOLDER SOURCES "Héros.kt\n" SCRIPT("Héros", SOUND)));
}

static void tear_down_game(void) {
    sandbox->root = disk.root;
    tear_down();
}

TestSuite(windows_server, .init = set_up_game, .fini = tear_down_game);

// For a file that the client has not named.
static const char *own_news(const char *rest) {
    return json("file:///C:/%.*s/%s", STR_ARG(gdj_path_name(disk.root)), rest).data;
}

Test(windows_server, an_open_file_is_answered_under_the_uri_that_the_client_gave) {
    start(ENCODED);
    open_file(ENCODED SOURCES HERO, SCRIPT("Héros", FAULTY));
    EXPECT_NEWS(ENCODED SOURCES HERO "@1:" FAULT);
    const cJSON *hover = gdj_client_request(
        client, "textDocument/hover",
        json("{'textDocument':{'uri':%s},'position':{'line':3,'character':21}}", uri(ENCODED SOURCES HERO)));
    cr_expect(strstr(gdj_json_shown(sandbox->arena, hover), "not public"));
    change(ENCODED SOURCES HERO, 2, edit(3, 8, 3, 16, ""));
    EXPECT_NEWS(ENCODED SOURCES HERO "@2:\n");
    shut_down();
}

// Taken for a second file, it would declare its class twice.
Test(windows_server, another_letter_case_names_the_same_file) {
    start("JEU%20%C3%89T%C3%89");
    open_file("jeu%20%C3%A9t%C3%A9/SRC/Main/KOTLIN/h%C3%89ROS.kt", SCRIPT("Héros", FAULTY));
    EXPECT_NEWS("jeu%20%C3%A9t%C3%A9/SRC/Main/KOTLIN/h%C3%89ROS.kt@1:" FAULT);
    shut_down();
}

Test(windows_server, a_plain_colon_and_a_capital_drive_name_the_same_file) {
    start(ENCODED);
    sandbox->root = gdj_str_concat(sandbox->arena, STR("/C:/"), gdj_path_name(disk.root));
    open_file(ENCODED SOURCES HERO, SCRIPT("Héros", FAULTY));
    EXPECT_NEWS(ENCODED SOURCES HERO "@1:" FAULT);
    shut_down();
}

Test(windows_server, exit_does_not_wait_for_the_end_of_input) {
    start(ENCODED);
    gdj_client_request(client, "shutdown", STR("null"));
    gdj_client_notify(client, "exit", STR("null"));
    alarm(HANG_SECONDS);
    cr_expect_eq(gdj_wait_for_exit(client->process), 0);
}

static void save_hero(const char *text) {
    gdj_sandbox_write(&disk, "draft", gdj_str(text));
    gdj_sandbox_move(&disk, "draft", FOLDER SOURCES "Héros.kt");
}

Test(windows_server, the_watcher_sees_a_save) {
    start(ENCODED);
    EXPECT_NEWS("");
    save_hero(SCRIPT("Héros", FAULTY));
    EXPECT_TEXT(next_news(), own_news(ENCODED SOURCES HERO ":" FAULT));
    save_hero(SCRIPT("Héros", SOUND));
    EXPECT_TEXT(next_news(), own_news(ENCODED SOURCES HERO ":\n"));
    shut_down();
}

Test(windows_server, a_file_renamed_in_case_alone_is_gone_under_its_old_name) {
    gdj_sandbox_write(&disk, FOLDER SOURCES "door.kt", STR(SCRIPT("Door", FAULTY)));
    start(ENCODED);
    cr_assert(strstr(news(), "door.kt:"));
    gdj_sandbox_move(&disk, FOLDER SOURCES "door.kt", FOLDER SOURCES "Door.kt");
    const char *first = next_news(), *all = json("%s%s", first, news()).data;
    cr_expect(strstr(all, "/door.kt:\n") && strstr(all, "/Door.kt:" FAULT), "%s", all);
    shut_down();
}

static void await_build(const char *expected) {
    Str state = STR("");
    while (!state.length || gdj_str_is(state, "running")) {
        const cJSON *message = gdj_client_receive(client);
        cr_assert_not_null(message, "the build never ended");
        state = gdj_json_text_at(message, "params.state");
    }
    cr_assert_str_eq(state.data, expected);
}

static void await_log(const char *piece) {
    for (Str text = STR(""); !gdj_str_contains(text, gdj_str(piece)); usleep(POLL_MICROSECONDS)) {
        gdj_client_request(client, "test/barrier", STR("null"));
        cr_assert_null(strstr(gdj_json_shown(sandbox->arena, client->received), "Build failed"));
        gdj_read_file(sandbox->arena, gdj_sandbox_path(&disk, "client.log"), &text);
    }
}

// A watching gdjls stands for Gradle's client. Its log cannot be deleted while it lives.
Test(windows_server, cancelling_ends_what_the_wrapper_started, .timeout = HANG_SECONDS) {
    gdj_sandbox_write(&disk, FOLDER "gradlew.bat", STR("@C:\\gdjls.exe check --watch 2>..\\client.log\r\n"));
    launch(NULL);
    initialize(json("{'rootUri':%s,'capabilities':{},'initializationOptions':{'trusted':true,'"
                    "statusNotifications':true}}",
                    uri(ENCODED)));
    gdj_client_request(client, "workspace/executeCommand", json("{'command':'gdjls.fullBuild'}"));
    await_log("Watching");
    gdj_client_ask(client, "workspace/executeCommand", json("{'command':'gdjls.cancelBuild'}"));
    await_build("cancelled");
    gdj_sandbox_write(&disk, FOLDER "gradlew.bat",
                      STR("@echo off\r\ndel ..\\client.log\r\nif exist ..\\client.log exit /b 1\r\n"));
    gdj_client_ask(client, "workspace/executeCommand", json("{'command':'gdjls.checkErrors'}"));
    await_build("succeeded");
    shut_down();
}
