#include "lsp/server/layout.h"
#include "tests/protocol/editor.h"

#include <stdio.h>

TestSuite(protocol_watching, .init = set_up_with_game, .fini = tear_down);

Test(protocol_watching, follows_new_changed_and_deleted_sources) {
    start("");
    EXPECT_NEWS("");
    replace_file(SOURCES "Enemy.kt", SCRIPT("Enemy", FAULTY));
    EXPECT_TEXT(next_news(), SOURCES "Enemy.kt:" FAULT);
    replace_file(SOURCES "Player.kt", SCRIPT("Player", FAULTY));
    EXPECT_TEXT(next_news(), SOURCES "Player.kt:" FAULT);
    gdj_sandbox_remove(sandbox, SOURCES "Enemy.kt");
    EXPECT_TEXT(next_news(), SOURCES "Enemy.kt:\n");
    shut_down();
}

Test(protocol_watching, follows_new_and_removed_folders) {
    write_file(".aside/deep/Enemy.kt", SCRIPT("Enemy", FAULTY));
    start("");
    EXPECT_NEWS("");
    gdj_sandbox_move(sandbox, ".aside", SOURCES "foes");
    EXPECT_TEXT(next_news(), SOURCES "foes/deep/Enemy.kt:" FAULT);
    replace_file(SOURCES "foes/deep/Boss.kt", SCRIPT("Boss", FAULTY));
    EXPECT_TEXT(next_news(), SOURCES "foes/deep/Boss.kt:" FAULT);
    replace_file(SOURCES "foes/deep/Boss.kt", "");
    EXPECT_TEXT(next_news(), SOURCES "foes/deep/Boss.kt:\n");
    gdj_sandbox_move(sandbox, SOURCES "foes", ".aside");
    EXPECT_TEXT(next_news(), SOURCES "foes/deep/Enemy.kt:\n");
    shut_down();
}

Test(protocol_watching, keeps_unsaved_text_through_a_new_discovery) {
    start("");
    open_file(SOURCES "Player.kt", SCRIPT("Player", "override fun _ready() {}"));
    EXPECT_NEWS(SOURCES "Player.kt@1:\n");
    replace_file(SOURCES "Player.kt", SCRIPT("Player", FAULTY));
    replace_file("build.gradle.kts",
                 BUILD "godot { annotationProcessingMode.set(AnnotationProcessingMode.Explicit) }");
    EXPECT_TEXT(next_news(), SOURCES "Player.kt@1: 3:13-3:19 2 unregistered-override\n");
    shut_down();
}

Test(protocol_watching, follows_a_target_that_only_the_sources_show) {
    write_file("loose/Old.kt", SCRIPT("Old", SOUND));
    write_file("loose/project.godot", "");
    start("loose");
    news();
    replace_file("loose/Old.kt",
                 "import godot.annotation.RegisterClass\n@RegisterClass class Old : godot.api.Node()");
    notify_of("textDocument/didSave", "loose/Old.kt");
    const cJSON *module =
        gdj_json_at(gdj_client_request(client, "gdjls/report", STR("null")), "result.modules")->child;
    EXPECT_TEXT(gdj_json_text_at(module, "target").data, "0.16");
    shut_down();
}

Test(protocol_watching, takes_the_clients_word_at_once) {
    start("");
    EXPECT_NEWS("");
    replace_file(SOURCES "Player.kt", SCRIPT("Player", FAULTY));
    tell_of_change(SOURCES "Player.kt");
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

static bool has_latecomers(void) {
    return gdj_has_latecomers(&projects, &(Documents){0}, sandbox->arena);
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
}

Test(protocol_watching, sees_what_came_between_discovery_and_the_watch, .fini = forget) {
    static const struct {
        const char *path, *text;
    } changes[] = {{SOURCES "Late.kt", ""},
                   {SOURCES "late/readme.txt", ""},
                   {"build.gradle.kts", BUILD "version = 2\n"},
                   {"settings.gradle.kts", ""},
                   {"gdjls.json", "{}"}};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        projects.needs_discovery = true;
        discover();
        write_file(SOURCES "Player.kt~", changes[i].path);
        cr_expect_not(has_latecomers(), "before %s", changes[i].path);
        write_file(changes[i].path, changes[i].text);
        cr_expect(has_latecomers(), "%s", changes[i].path);
    }
}

Test(protocol_watching, sees_a_failure_cured_before_the_watch, .fini = forget) {
    gdj_sandbox_move(sandbox, "build.gradle.kts", "mended");
    gdj_sandbox_make_folder(sandbox, "build.gradle.kts");
    discover();
    cr_assert_eq(projects.failures.paths.count, 1);
    cr_expect_not(has_latecomers());
    gdj_sandbox_move(sandbox, "build.gradle.kts", ".folder");
    gdj_sandbox_move(sandbox, "mended", "build.gradle.kts");
    cr_expect(has_latecomers());
}

Test(protocol_watching, follows_a_build_script_that_is_not_saved) {
    write_file(SOURCES "Player.kt", SCRIPT("Player", "override fun _ready() {}"));
    start("");
    open_file("build.gradle.kts",
              BUILD "godot { annotationProcessingMode.set(AnnotationProcessingMode.Explicit) }");
    EXPECT_NEWS("build.gradle.kts@1:\n" SOURCES "Player.kt: 3:13-3:19 2 unregistered-override\n");
    notify_of("textDocument/didClose", "build.gradle.kts");
    EXPECT_NEWS(SOURCES "Player.kt:\n");
    shut_down();
}

enum { BRANCH_FILES = 1000 };

// As git does it: each old file is removed before the new one is written, in folders that come and go.
static void switch_branch(const char *old_folder, const char *folder, const char *members) {
    for (int i = 0; i < BRANCH_FILES; i++) {
        const char *old = json(SOURCES "%s%d/S%d.kt", old_folder, i % 20, i).data;
        remove(gdj_sandbox_path(sandbox, old).data);
        remove(gdj_str_copy(sandbox->arena, gdj_str_before_last(gdj_sandbox_path(sandbox, old), '/')).data);
        write_file(json(SOURCES "%s%d/S%d.kt", folder, i % 20, i).data,
                   json(SCRIPT("S%d", "%s"), i, members).data);
    }
}

// Reads publications until the files that show `non-public-member` are just those of one branch.
static void await_faults_in(Map *shown, const char *folder) {
    for (uint32_t right = 0, wrong = 1; right < BRANCH_FILES || wrong;) {
        for (Str lines = gdj_str(next_news()); lines.length;) {
            Str faults = gdj_str_cut(&lines, '\n'), path = gdj_str_cut(&faults, ':');
            gdj_map_put(sandbox->arena, shown, path,
                        gdj_str_contains(faults, STR("non-public-member")) ? shown : NULL);
        }
        right = wrong = 0;
        for (uint32_t i = 0; i < shown->capacity; i++)
            if (shown->entries[i].value)
                ++*(gdj_str_starts_with(shown->entries[i].key, json(SOURCES "%s", folder)) ? &right : &wrong);
    }
}

Test(protocol_watching, follows_a_switch_of_a_thousand_files) {
    Map shown = {0};
    switch_branch("none", "main", SOUND);
    start("");
    EXPECT_NEWS("");
    switch_branch("main", "main", FAULTY);
    await_faults_in(&shown, "main");
    switch_branch("main", "trial", FAULTY);
    await_faults_in(&shown, "trial");
    shut_down();
}
