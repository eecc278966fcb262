// The server on a disk and a system that make trouble.
#include "tests/protocol/editor.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define PLAYER SOURCES "Player.kt"
#define PET SOURCES "Pet.kt"

TestSuite(protocol_trouble, .init = set_up_with_game, .fini = tear_down);

static void tell_of(const char *path) {
    gdj_client_notify(client, "workspace/didChangeWatchedFiles",
                      json("{'changes':[{'uri':%s,'type':1}]}", uri(path)));
}

static void start_quietly(void) {
    start("");
    EXPECT_NEWS("");
}

Test(protocol_trouble, reports_a_pipe_until_it_goes) {
    start_quietly();
    cr_assert_eq(mkfifo(gdj_sandbox_path(sandbox, PET).data, S_IRWXU), 0);
    EXPECT_TEXT(next_news(), PET ": 0:0-0:0 1 unreadable-file\n");
    gdj_sandbox_remove(sandbox, PET);
    EXPECT_TEXT(next_news(), PET ":\n");
    shut_down();
}

Test(protocol_trouble, reports_a_link_to_a_pipe) {
    cr_assert_eq(mkfifo(gdj_sandbox_path(sandbox, "pipe").data, S_IRWXU), 0);
    gdj_sandbox_link(sandbox, PET, "../../../pipe");
    start("");
    EXPECT_NEWS(PET ": 0:0-0:0 1 unreadable-file\n");
    shut_down();
}

Test(protocol_trouble, takes_a_folder_with_the_name_of_a_source_for_a_folder) {
    start_quietly();
    write_file(".aside/Pet.kt", SCRIPT("Pet", FAULTY));
    gdj_sandbox_move(sandbox, ".aside", SOURCES "org.kt");
    EXPECT_TEXT(next_news(), SOURCES "org.kt/Pet.kt:" FAULT);
    shut_down();
}

Test(protocol_trouble, passes_over_links_that_lead_nowhere_or_in_a_circle) {
    start_quietly();
    gdj_sandbox_link(sandbox, SOURCES "up", "..");
    gdj_sandbox_link(sandbox, SOURCES "Here.kt", "There.kt");
    gdj_sandbox_link(sandbox, SOURCES "There.kt", "Here.kt");
    gdj_sandbox_link(sandbox, PET, "nowhere");
    write_file(PLAYER, SCRIPT("Player", FAULTY));
    tell_of(SOURCES "up"), tell_of(SOURCES "Here.kt"), tell_of(PET), tell_of(PLAYER);
    EXPECT_NEWS(PLAYER ":" FAULT);
    shut_down();
}

Test(protocol_trouble, follows_the_target_of_a_link_to_a_source) {
    write_file(".hidden/Pet.kt", SCRIPT("Pet", SOUND));
    gdj_sandbox_link(sandbox, PET, "../../../.hidden/Pet.kt");
    start_quietly();
    replace_file(".hidden/Pet.kt", SCRIPT("Pet", FAULTY));
    EXPECT_TEXT(next_news(), PET ":" FAULT);
    shut_down();
}

Test(protocol_trouble, follows_the_target_of_a_link_that_is_made_later) {
    write_file(".hidden/Pet.kt", SCRIPT("Pet", FAULTY));
    start_quietly();
    gdj_sandbox_link(sandbox, PET, "../../../.hidden/Pet.kt");
    EXPECT_TEXT(next_news(), PET ":" FAULT);
    replace_file(".hidden/Pet.kt", SCRIPT("Pet", SOUND));
    EXPECT_TEXT(next_news(), PET ":\n");
    shut_down();
}

Test(protocol_trouble, moves_diagnostics_with_a_link_to_their_folder) {
    write_file(".hidden/Pet.kt", SCRIPT("Pet", FAULTY));
    gdj_sandbox_link(sandbox, SOURCES "old", "../../../.hidden");
    start("");
    EXPECT_NEWS(SOURCES "old/Pet.kt:" FAULT);
    gdj_sandbox_move(sandbox, SOURCES "old", SOURCES "new");
    tell_of(SOURCES "old");
    EXPECT_NEWS(SOURCES "old/Pet.kt:\n" SOURCES "new/Pet.kt:" FAULT);
    shut_down();
}

// Godot's list has the file under the first link, and the build under the second.
Test(protocol_trouble, checks_a_source_in_a_folder_with_two_links) {
    write_file("game/project.godot", "");
    write_file("game/build.gradle.kts", BUILD);
    write_file("outside/Pet.kt", SCRIPT("Pet", SOUND));
    write_file("game/" PLAYER, SCRIPT("Player", SOUND));
    gdj_sandbox_link(sandbox, "game/common", "../outside");
    gdj_sandbox_link(sandbox, "game/" SOURCES "common", "../../../../outside");
    write_file("game/Pet.kt", SCRIPT("Pet", SOUND));
    start("game");
    news();
    open_file("outside/Pet.kt", SCRIPT("Pet", FAULTY));
    const char *said = news();
    cr_expect_not_null(strstr(said, FAULT), "%s", said);
    cr_expect_null(strstr(said, "outside-source-root"), "%s", said);
    shut_down();
}

Test(protocol_trouble, misses_a_script_that_goes_from_an_ignored_folder) {
    write_file(SOURCES "hidden/.gdignore", "");
    write_file(SOURCES "hidden/Pet.kt", "class Pet\n");
    write_file("a.tscn",
               "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://" SOURCES
               "hidden/Pet.kt\" id=\"1\"]\n[node name=\"A\" type=\"Node\"]\nscript = ExtResource(\"1\")\n");
    start_quietly();
    gdj_sandbox_remove(sandbox, SOURCES "hidden/Pet.kt");
    tell_of(SOURCES "hidden/Pet.kt");
    EXPECT_NEWS("a.tscn: 1:34-1:69 1 missing-script\n");
    write_file(SOURCES "hidden/Pet.kt", "class Pet\n");
    tell_of(SOURCES "hidden/Pet.kt");
    EXPECT_NEWS("a.tscn:\n");
    shut_down();
}

Test(protocol_trouble, follows_a_project_that_vanishes_and_comes_back) {
    write_file("game/build.gradle.kts", BUILD);
    write_file("game/" PLAYER, SCRIPT("Player", FAULTY));
    start("game");
    EXPECT_NEWS("game/" PLAYER ":" FAULT);
    gdj_sandbox_move(sandbox, "game", "aside");
    tell_of("game");
    EXPECT_NEWS("window/showMessage 1: gdjls: cannot read /game: no such file or directory\ngame/" PLAYER
                ":\n");
    gdj_sandbox_move(sandbox, "aside", "game");
    EXPECT_TEXT(next_news(), "game/" PLAYER ":" FAULT);
    shut_down();
}

// Linux keeps 16,384 events for a process that is busy, and drops the rest.
Test(protocol_trouble, sees_a_change_that_the_system_has_dropped) {
    enum { RENAMES = 10000 };
    Str names[] = {gdj_sandbox_write(sandbox, ".a", STR("")), gdj_sandbox_path(sandbox, ".b")};
    start_quietly();
    stop_server();
    for (int i = 0; i < RENAMES; i++)
        cr_expect_eq(rename(names[i % 2].data, names[1 - i % 2].data), 0);
    write_file(PLAYER, SCRIPT("Player", FAULTY));
    resume_server();
    EXPECT_TEXT(next_news(), PLAYER ":" FAULT);
    shut_down();
}

// A new user namespace has limits of its own, which go with it.
#define WITH_WATCHES(count, ...)                                                                             \
    ((const char *[]){"unshare", "--map-root-user", "sh", "-c",                                              \
                      "echo " #count " > /proc/sys/user/max_inotify_watches && exec \"$@\"", "sh",           \
                      __VA_ARGS__, NULL})

static void require_namespaces(void) {
    if (gdj_wait_for_exit(gdj_spawn(WITH_WATCHES(2, "true"), STDIN_FILENO, STDOUT_FILENO)) != 0)
        cr_skip_test("this system allows no user namespace");
}

Test(protocol_trouble, a_command_without_any_watch_does_not_claim_to_be_watching) {
    require_namespaces();
    const char *const *command =
        WITH_WATCHES(0, "sh", "-c", "cd \"$0\" && \"$GDJLS\" check --watch > said 2>&1", sandbox->root.data);
    cr_assert_eq(gdj_wait_for_exit(gdj_spawn(command, STDIN_FILENO, STDOUT_FILENO)), 2);
    Str said = gdj_sandbox_read(sandbox, "said");
    cr_expect(gdj_str_ends_with(said, STR("no folder can be watched, so this was the last check\n")), "%s",
              said.data);
}

Test(protocol_trouble, says_once_that_watches_have_run_out_and_goes_on) {
    require_namespaces();
    client = gdj_client_start(WITH_WATCHES(2, getenv("GDJLS"), "server"));
    initialize(json("{'rootUri':%s,'capabilities':{}}", uri("")));
    EXPECT_NEWS(
        "window/showMessage 2: gdjls: the system has no watches left, so changes on disk may be missed; "
        "on Linux, raise `fs.inotify.max_user_watches` with sysctl and start gdjls again\n");
    write_file(PLAYER, SCRIPT("Player", FAULTY));
    notify_of("textDocument/didSave", PLAYER);
    EXPECT_NEWS(PLAYER ":" FAULT);
    shut_down();
}

Test(protocol_trouble, refuses_an_open_file_that_is_too_large) {
    enum { BYTES = 17 * 1024 * 1024 };
    start_quietly();
    open_file(PET, memset(gdj_arena_alloc(sandbox->arena, BYTES + 1), ' ', BYTES));
    EXPECT_NEWS(PET "@1: 0:0-0:0 1 unreadable-file\n");
    change(PET, 2, json("{'text':''}"));
    EXPECT_NEWS(PET "@2:\n");
    shut_down();
}

// So many make the server forget the files that have gone.
Test(protocol_trouble, keeps_its_diagnostics_while_many_files_come_and_go) {
    enum { FILES = 700 };
    write_file(PET, SCRIPT("Pet", FAULTY));
    start("");
    open_file(PLAYER, SCRIPT("Player", FAULTY));
    news();
    for (int i = 0; i < FILES; i++) {
        const char *path = json(SOURCES "Passing%d.kt", i).data;
        open_file(path, "");
        EXPECT_NEWS(json("%s@1:\n", path).data);
        notify_of("textDocument/didClose", path);
    }
    notify_of("textDocument/didClose", PLAYER);
    EXPECT_NEWS(PLAYER ":\n");
    open_file(PET, "");
    EXPECT_NEWS(PET "@1:\n");
    shut_down();
}
