#include "lsp/server/layout.h"
#include "tests/protocol/editor.h"

#include <stdio.h>

static void set_up_game(void) {
    set_up();
    write_game();
}

TestSuite(protocol_watching, .init = set_up_game, .fini = tear_down);

static void move(const char *from, const char *to) {
    cr_assert_eq(rename(gdj_sandbox_path(sandbox, from).data, gdj_sandbox_path(sandbox, to).data), 0);
}

// In one step, so that the server never sees the file half written.
static void save(const char *path, const char *text) {
    write_file(".saving", text);
    move(".saving", path);
}

Test(protocol_watching, follows_new_changed_and_deleted_sources) {
    start("");
    EXPECT_NEWS("");
    save(SOURCES "Enemy.kt", SCRIPT("Enemy", FAULTY));
    EXPECT_TEXT(next_news(), SOURCES "Enemy.kt:" FAULT);
    save(SOURCES "Player.kt", SCRIPT("Player", FAULTY));
    EXPECT_TEXT(next_news(), SOURCES "Player.kt:" FAULT);
    cr_assert_eq(remove(gdj_sandbox_path(sandbox, SOURCES "Enemy.kt").data), 0);
    EXPECT_TEXT(next_news(), SOURCES "Enemy.kt:\n");
    shut_down();
}

Test(protocol_watching, follows_new_and_removed_folders) {
    write_file(".aside/deep/Enemy.kt", SCRIPT("Enemy", FAULTY));
    start("");
    EXPECT_NEWS("");
    move(".aside", SOURCES "foes");
    EXPECT_TEXT(next_news(), SOURCES "foes/deep/Enemy.kt:" FAULT);
    save(SOURCES "foes/deep/Boss.kt", SCRIPT("Boss", FAULTY));
    EXPECT_TEXT(next_news(), SOURCES "foes/deep/Boss.kt:" FAULT);
    save(SOURCES "foes/deep/Boss.kt", "");
    EXPECT_TEXT(next_news(), SOURCES "foes/deep/Boss.kt:\n");
    move(SOURCES "foes", ".aside");
    EXPECT_TEXT(next_news(), SOURCES "foes/deep/Enemy.kt:\n");
    shut_down();
}

Test(protocol_watching, keeps_unsaved_text_through_a_new_discovery) {
    start("");
    open_file(SOURCES "Player.kt", SCRIPT("Player", "override fun _ready() {}"));
    EXPECT_NEWS(SOURCES "Player.kt@1:\n");
    save(SOURCES "Player.kt", SCRIPT("Player", FAULTY));
    save("build.gradle.kts",
         BUILD "godot { annotationProcessingMode.set(AnnotationProcessingMode.Explicit) }");
    EXPECT_TEXT(next_news(), SOURCES "Player.kt@1: 3:13-3:19 2 unregistered-override\n");
    shut_down();
}

Test(protocol_watching, takes_the_clients_word_at_once) {
    start("");
    EXPECT_NEWS("");
    save(SOURCES "Player.kt", SCRIPT("Player", FAULTY));
    gdj_client_notify(client, "workspace/didChangeWatchedFiles",
                      json("{'changes':[{'uri':%s,'type':2}]}", uri(SOURCES "Player.kt")));
    EXPECT_NEWS(SOURCES "Player.kt:" FAULT);
    shut_down();
}

// Work that is not done cannot be seen from outside, so these ask the server's parts.
static Projects projects;
static Layout layout;

static void discover(void) {
    gdj_projects_add_folder(&projects, sandbox->root);
    gdj_projects_update(&projects, sandbox->arena, &(Documents){0});
    gdj_layout_update(&layout, sandbox->arena, &projects);
}

static void forget(void) {
    gdj_layout_free(&layout);
    gdj_projects_free(&projects);
}

Test(protocol_watching, ignores_churn, .fini = forget) {
    static const char *const files[] = {
        ".godot/editor/Cache.kt", "build/generated/Entry.kt", "main.tscn",    SOURCES ".Player.kt.swp",
        SOURCES "Player.kt~",     SOURCES ".#Player.kt",      SOURCES "4913", "src/test/Trial.kt"};
    discover();
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_file(files[i], "");
        for (Str path = gdj_sandbox_path(sandbox, files[i]); !gdj_path_set_has(&layout.folders, path);
             path = gdj_str_before_last(path, '/'))
            cr_expect_eq(gdj_classify_change(&layout, &projects, sandbox->arena, path), CHANGE_NONE, "%.*s",
                         STR_ARG(path));
    }
    cr_expect_not(gdj_has_latecomers(&layout, &projects, sandbox->arena));
}

Test(protocol_watching, sees_what_came_before_the_watch, .fini = forget) {
    discover();
    write_file(SOURCES "Late.kt", "");
    cr_expect(gdj_has_latecomers(&layout, &projects, sandbox->arena));
}
