#include "tests/freshness/watching.h"
#include "tests/support/workspaces.h"

#include <unistd.h>

TestSuite(freshness_in_editor, .init = set_up_game, .fini = tear_down);

static void await_summary(bool needs_record, const char *summary) {
    cJSON *module = await_agreement(needs_record, summary);
    cr_expect_str_eq(gdj_json_follow_text(module, "summary").data, summary, "%s",
                     gdj_json_shown(sandbox->arena, module));
    cJSON_Delete(module);
}

// The file's last diagnostics among the news, as they are written there after the colon.
static const char *diagnostics_of(const char *path) {
    Str last = STR("nothing new");
    for (Str rest = gdj_str(news()); rest.length;) {
        Str line = gdj_str_cut(&rest, '\n');
        if (gdj_str_starts_with(gdj_str_cut(&line, ':'), gdj_str(path)))
            last = line;
    }
    return gdj_str_copy(sandbox->arena, last).data;
}

static void type_in_hero(const char *old, const char *new) {
    type_text(HERO, replaced(text_of(HERO), old, new));
}

static void expect_quiet_typing(void) {
    start("");
    open_file(HERO, text_of(HERO).data);
    type_in_hero("+= amount", "-= amount");
    EXPECT_TEXT(diagnostics_of(HERO), " 4:14-4:18 3 stale-script");
    type_in_hero("speed = 1", "speed = 2\n    @Export var mana = 1");
    EXPECT_TEXT(diagnostics_of(HERO), " 6:16-6:20 3 stale-script");
    type_in_hero("speed = 1", "speed = 2\n    @Export var = 1");
    const char *broken = diagnostics_of(HERO);
    cr_expect(strstr(broken, "syntax-error") && !strstr(broken, "stale-script"), "%s", broken);
    type_in_hero("speed = 1", "speed  =  1");
    EXPECT_TEXT(diagnostics_of(HERO), "");
    shut_down();
}

Test(freshness_in_editor, typing_gets_one_quiet_note) {
    build();
    expect_quiet_typing();
}

Test(freshness_in_editor, so_it_does_without_a_record_and_nothing_is_written) {
    build_jar();
    expect_quiet_typing();
    cr_expect_eq(gdj_disk_kind(sandbox->arena, gdj_sandbox_path(sandbox, "build/gdjls")), DISK_NOTHING);
}

Test(freshness_in_editor, a_constant_elsewhere_makes_a_member_stale) {
    build();
    start("");
    open_file(RULES_FILE, replaced(text_of(RULES_FILE), "TOP = 9", "TOP = 8").data);
    EXPECT_TEXT(diagnostics_of(HERO), " 6:51-6:56 3 stale-script");
    notify_of("textDocument/didClose", RULES_FILE);
    EXPECT_TEXT(diagnostics_of(HERO), "");
    shut_down();
}

Test(freshness_in_editor, someone_elses_build_is_recorded) {
    start("");
    await_summary(false, "Never built");
    build_jar();
    await_summary(true, "Up to date");
    touch(HERO);
    await_summary(true, "Up to date");
    replace(HERO, "+= amount", "-= amount");
    await_summary(true, "1 script changed since the last build");
    EXPECT_TEXT(diagnostics_of(HERO), " 4:14-4:18 3 stale-script");
    cr_expect_eq(gdj_command(sandbox->arena, sandbox->root.data, WORDS("classify")).status, 10);
    build_jar();
    await_summary(true, "Up to date");
    EXPECT_TEXT(diagnostics_of(HERO), "");
    shut_down();
}

Test(freshness_in_editor, a_save_after_the_compilers_of_such_a_build_is_stale) {
    start("");
    await_summary(false, "Never built");
    compile();
    save("build/classes/kotlin/main/game/Hero.class", "");
    replace(HERO, "+= amount", "-= amount");
    deliver_jar();
    await_summary(true, "1 script changed since the last build");
    shut_down();
}

Test(freshness_in_editor, but_saving_the_same_text_again_is_not) {
    build();
    start("");
    await_summary(true, "Up to date");
    replace(HERO, "+= amount", "-= amount");
    await_summary(true, "1 script changed since the last build");
    save("build/classes/kotlin/main/game/Hero.class", "");
    touch(HERO);
    touch(COIN);
    build_jar();
    await_summary(true, "Up to date");
    shut_down();
}

Test(freshness_in_editor, a_half_written_jar_is_read_again_when_it_grows) {
    build();
    start("");
    await_summary(true, "Up to date");
    Str whole = text_of(JAR);
    cr_assert_eq(truncate(gdj_sandbox_path(sandbox, JAR).data, (off_t)whole.length / 2), 0);
    for (int polls = 0; !gdj_str_is(gdj_json_follow_text(served_status(), "0/state"), "unreadable");
         polls++) {
        cr_assert_lt(polls, MOST_POLLS);
        uv_sleep(POLL_MILLISECONDS);
    }
    cr_expect_null(strstr(news(), "stale-script"));
    gdj_sandbox_write(sandbox, JAR, whole);
    await_summary(true, "Up to date");
    shut_down();
}

Test(freshness_in_editor, a_snapshot_is_of_the_disk) {
    Workspace *workspace = gdj_open_sandbox(sandbox, TARGET_0_17, MODE_INFERRED, NULL);
    Str unsaved = replaced(text_of(HERO), "var speed", "var pace");
    gdj_workspace_set_text(workspace, gdj_sandbox_path(sandbox, HERO), unsaved);
    gdj_workspace_update(workspace, sandbox->arena);
    const Module *module = workspace->analyses.items[0]->module;
    BuildSnapshot *snapshot = gdj_snapshot_new(workspace, module, false);
    cr_expect_null(gdj_last_built_api(workspace, module, STR("game.Hero")));
    build_jar();
    end_build(snapshot);
    gdj_notice_builds(workspace);
    gdj_workspace_update(workspace, sandbox->arena);
    const ScriptApi *built = gdj_last_built_api(workspace, module, STR("game.Hero"));
    cr_expect_not_null(gdj_api_member(&built->members, KIND_PROPERTY, STR("speed")));
    cr_expect_eq(gdj_classify(sandbox->arena, workspace, module).edit, EDIT_STRUCTURAL);
    gdj_workspace_read_file(workspace, gdj_sandbox_path(sandbox, HERO));
    gdj_workspace_update(workspace, sandbox->arena);
    cr_expect_eq(gdj_classify(sandbox->arena, workspace, module).edit, EDIT_UNCHANGED);
    gdj_workspace_free(workspace);
}
