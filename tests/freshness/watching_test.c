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
    save(HERO_CLASS, "");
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
    save(HERO_CLASS, "");
    touch(HERO);
    touch(COIN);
    build_jar();
    await_summary(true, "Up to date");
    shut_down();
}

// Outside an editor, an update does at once all that a new JAR calls for.
Test(freshness_in_editor, touching_the_jar_builds_nothing) {
    build();
    replace(HERO, "+= amount", "-= amount");
    Arena *arena = gdj_arena_new();
    JarSightings *sightings = gdj_jar_sightings_new();
    Workspace *workspace = gdj_workspace_new(arena, gdj_project_discover(arena, sandbox->root, &(Str){0}),
                                             (WorkspaceOptions){.is_live = true, .jar_sightings = sightings});
    for (int touches = 0; touches < 2; touches++) {
        gdj_workspace_update(workspace, sandbox->arena);
        cr_expect_eq(gdj_freshness_summary(workspace, workspace->analyses.items[0]->module).stale_scripts, 1);
        touch(JAR);
        gdj_notice_builds(workspace);
    }
    gdj_workspace_free(workspace);
    gdj_jar_sightings_free(sightings);
}

Test(freshness_in_editor, an_older_jar_lacks_what_the_last_one_had) {
    compile();
    move_file(".compiled", ".older");
    replace(HERO, "speed = 1", "speed = 1\n@Export var mana = 1");
    build();
    start("");
    await_summary(true, "Up to date");
    move_file(".older", ".compiled");
    deliver_jar();
    await_summary(true, "1 script changed since the last build");
    shut_down();
}

// Returns the whole.
static Str cut_jar_short(void) {
    Str whole = text_of(JAR);
    cr_assert_eq(truncate(gdj_sandbox_path(sandbox, JAR).data, (off_t)whole.length / 2), 0);
    for (int polls = 0; !gdj_str_is(gdj_json_follow_text(served_status(), "0/state"), "unreadable");
         polls++) {
        cr_assert_lt(polls, MOST_POLLS);
        uv_sleep(POLL_MILLISECONDS);
    }
    return whole;
}

Test(freshness_in_editor, a_half_written_jar_is_read_again_when_it_grows) {
    build();
    start("");
    await_summary(true, "Up to date");
    Str whole = cut_jar_short();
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
    gdj_snapshot_read(snapshot);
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

// -- Builds that take Gradle's lock.

#define LOCK ".gradle/buildOutputCleanup/buildOutputCleanup.lock"
#define FREE_LOCK "17 bytes of state"

// The watcher reports in order, so once a duplicate has been seen, so has all that came before.
static void await_watcher(void) {
    save("Coin.gdj", "fqName = game.Coin\n");
    cJSON_Delete(await_agreement(false, "a duplicate"));
    remove_file("Coin.gdj");
    cJSON_Delete(await_agreement(false, "its removal"));
}

static void start_gradle(const char *holder) {
    save(LOCK, json(FREE_LOCK "%s", holder).data);
    await_watcher();
}

static void end_gradle(void) {
    save(LOCK, FREE_LOCK);
    await_watcher();
}

Test(freshness_in_editor, a_save_while_someone_elses_compiler_runs_is_stale) {
    build();
    start("");
    start_gradle("a daemon that was killed");
    replace(COIN, "= 1", "= 2");
    open_file(HERO, text_of(HERO).data);
    start_gradle("the next");
    compile();
    type_in_hero("+= amount", "-= amount");
    replace(HERO, "+= amount", "-= amount");
    await_watcher();
    type_in_hero("-= amount", "+= amount");
    replace(HERO, "-= amount", "+= amount");
    touch(MOB);
    save(HERO_CLASS, "");
    deliver_jar();
    end_gradle();
    await_summary(true, "1 script changed since the last build");
    cr_expect_not_null(strstr(diagnostics_of(HERO), "stale-script"));
    shut_down();
}

Test(freshness_in_editor, half_a_jar_is_worth_a_warning_only_once_gradle_has_ended) {
    const char *warning = "window/showMessage 2: gdjls: : `" JAR "` cannot be read";
    build();
    start("");
    start_gradle("one that runs out of room");
    cut_jar_short();
    cr_expect_null(strstr(news(), warning));
    save(LOCK, FREE_LOCK);
    while (!strstr(next_news(), warning)) {
    }
    shut_down();
}

// As the JAR has them.
static void write_classes(void) {
    VEC_EACH (entry, gdj_game_entries(sandbox, ".")) {
        if (gdj_str_starts_with(entry->location, STR("godot/")))
            continue;
        Str path = gdj_str_concat(sandbox->arena, STR("build/classes/kotlin/main/"), entry->location);
        gdj_sandbox_write(sandbox, path.data, entry->bytes);
        touch(path.data);
    }
}

static void expect_equal_build_to_count(void) {
    start("");
    replace(HERO, "speed = 1", "speed = 1 // fast");
    replace(COIN, "= 1;", "= 1; // not compiled");
    write_classes();
    start_gradle("one that fails");
    end_gradle();
    await_summary(false, "2 scripts changed since the last build");
    start_gradle("one that makes other code");
    write_classes();
    save("build/classes/kotlin/main/game/Mood.class", "other");
    end_gradle();
    await_summary(false, "2 scripts changed since the last build");
    start_gradle("one that makes the same");
    replace(MOB, "= 10", "= 11");
    write_classes();
    end_gradle();
    await_summary(true, "2 scripts changed since the last build");
    EXPECT_TEXT(diagnostics_of(HERO), "");
    shut_down();
}

Test(freshness_in_editor, compiling_to_the_jars_own_classes_makes_a_source_fresh) {
    build();
    expect_equal_build_to_count();
}

Test(freshness_in_editor, as_it_does_without_a_record) {
    build_jar();
    expect_equal_build_to_count();
}

static void begin_other_build(void) {
    await_watcher();
    gdj_sandbox_write(sandbox, LOCK, STR(FREE_LOCK "a build by the system's clock"));
    await_watcher();
    compile();
}

static void expect_left_out(const char *message) {
    await_watcher();
    gdj_sandbox_write(sandbox, JAR, text_of(".compiled"));
    await_summary(true, "1 change since the last build");
    EXPECT_TEXT(gdj_json_follow_text(served_status(), "0/changes/0/message").data, message);
    shut_down();
}

Test(freshness_in_editor, a_file_without_scripts_that_is_deleted_during_such_a_build_is_gone) {
    save("src/main/kotlin/Early.kt", "fun early() = 1");
    save("src/main/kotlin/old/Late.kt", "fun late() = 1");
    start("");
    await_watcher();
    remove_file("src/main/kotlin/Early.kt");
    begin_other_build();
    move_file("src/main/kotlin/old", ".bin");
    expect_left_out("`src/main/kotlin/old/Late.kt` is gone");
}

Test(freshness_in_editor, so_is_a_resource_unless_it_came_during_the_build) {
    save("src/main/resources/words.txt", "a");
    start("");
    begin_other_build();
    save("src/main/resources/words.tmp", "b");
    await_watcher();
    remove_file("src/main/resources/words.tmp");
    remove_file("src/main/resources/words.txt");
    expect_left_out("`src/main/resources/words.txt` is gone");
}

Test(freshness_in_editor, a_source_that_is_moved_in_comes_too_late_whatever_its_time) {
    save(".Old.kt", "fun old() = 1");
    start("");
    begin_other_build();
    move_file(".Old.kt", "src/main/kotlin/Old.kt");
    expect_left_out("`src/main/kotlin/Old.kt` was saved after the last build began");
}

Test(freshness_in_editor, so_does_one_that_comes_with_its_folder) {
    save(".old/Old.kt", "fun old() = 1");
    start("");
    begin_other_build();
    move_file(".old", "src/main/kotlin/old");
    expect_left_out("`src/main/kotlin/old/Old.kt` was saved after the last build began");
}

Test(freshness_in_editor, so_does_a_resource) {
    save("src/main/resources/words.txt", "a");
    save(".old.txt", "b");
    start("");
    begin_other_build();
    move_file(".old.txt", "src/main/resources/old.txt");
    expect_left_out("`src/main/resources/old.txt` was saved after the last build began");
}

Test(freshness_in_editor, and_an_undone_edit_of_a_build_file_but_not_a_touch) {
    save("gradle.properties", "a=1\n");
    build();
    replace(HERO, "+= amount", "-= amount");
    start("");
    begin_other_build();
    touch("build.gradle.kts");
    save("gradle.properties", "a=2\n");
    await_watcher();
    save("gradle.properties", "a=1\n");
    expect_left_out("`gradle.properties` was saved after the last build began");
}

Test(freshness_in_editor, and_likewise_of_a_resource) {
    save("src/main/resources/names.txt", "a");
    save("src/main/resources/words.txt", "a");
    build();
    replace(HERO, "+= amount", "-= amount");
    start("");
    begin_other_build();
    save("src/main/resources/names.txt", "a");
    save("src/main/resources/words.txt", "b");
    await_watcher();
    save("src/main/resources/words.txt", "a");
    expect_left_out("`src/main/resources/words.txt` was saved after the last build began");
}

Test(freshness_in_editor, a_resource_that_came_and_went_is_gone_if_it_was_packed) {
    save("src/main/resources/names.txt", "a");
    start("");
    begin_other_build();
    save("src/main/resources/words.txt", "b");
    JarEntries entries = gdj_game_entries(sandbox, ".");
    VEC_PUSH(sandbox->arena, entries, (JarEntry){STR("words.txt"), STR("b")});
    gdj_write_jar(sandbox, ".compiled", entries);
    await_watcher();
    remove_file("src/main/resources/words.txt");
    expect_left_out("`src/main/resources/words.txt` is gone");
}

// Neither the server nor its watcher gets to see the file.
static void let_pass(const char *path) {
    stop_server();
    save(path, "");
    remove_file(path);
    resume_server();
    await_watcher();
}

static void expect_passing_to_count(const char *path) {
    start("");
    await_watcher();
    let_pass(path);
    let_pass("src/main/kotlin/Early.kt");
    begin_other_build();
    let_pass(path);
    expect_left_out(
        json("`%s` is gone%s", path, strstr(path, ".jar") ? "; restart Godot after the next build" : "")
            .data);
}

Test(freshness_in_editor, so_is_a_source_however_briefly_it_was_there) {
    expect_passing_to_count("src/main/kotlin/Brief.kt");
}

Test(freshness_in_editor, or_a_build_file) {
    expect_passing_to_count("gradle.properties");
}

Test(freshness_in_editor, or_a_local_library) {
    replace("build.gradle.kts", "}\n", "}\ndependencies { implementation(fileTree(\"libs\")) }\n");
    save("libs/notes.txt", "");
    expect_passing_to_count("libs/kit.jar");
}

static void pack_again(const char *holder) {
    start_gradle(holder);
    gdj_sandbox_write(sandbox, "build/libs/main.jar", text_of(JAR));
    touch("build/libs/main.jar");
    end_gradle();
}

Test(freshness_in_editor, packing_the_same_jar_again_makes_a_build_file_fresh) {
    build();
    start("");
    replace("build.gradle.kts", "}\n", "}\nversion = 2\n");
    start_gradle("one that may only list the tasks");
    end_gradle();
    await_summary(true, "1 change since the last build");
    pack_again("one that packs");
    await_summary(true, "Up to date");
    replace("build.gradle.kts", "}\n", "}\ndependencies { runtimeOnly(\"a:b:1\") }\n");
    pack_again("one that leaves the dependencies out");
    await_summary(true, "2 changes since the last build");
    start_gradle("one that brings them");
    save("jvm/godot-bootstrap.jar", "the dependencies");
    end_gradle();
    await_summary(true, "Up to date");
    shut_down();
}

Test(freshness_in_editor, a_build_that_takes_many_steps_is_recorded_whole) {
    enum { SCRIPTS = 100 };
    for (int i = 0; i < SCRIPTS; i++)
        save(json("src/main/kotlin/S%d.kt", i).data, json(SCRIPT_HEAD "@Script class S%d : Mob()", i).data);
    start("");
    await_summary(false, "Never built");
    build_jar();
    await_summary(true, "Up to date");
    replace(MOB, "= 10", "= 10\n    @Export var armour = 0");
    await_summary(true, "102 scripts changed since the last build");
    build_jar();
    await_summary(true, "Up to date");
    shut_down();
}

Test(freshness_in_editor, a_class_is_lost_while_no_file_declares_it) {
    save("src/main/kotlin/Pet.kt", SCRIPT_HEAD "@Script class Pet : Node()");
    build();
    start("");
    await_summary(true, "Up to date");
    replace("src/main/kotlin/Pet.kt", "class Pet", "class Cat");
    await_summary(true, "2 scripts changed since the last build");
    replace("src/main/kotlin/Pet.kt", "class Cat", "class Dog");
    await_summary(true, "2 scripts changed since the last build");
    replace("src/main/kotlin/Pet.kt", "class Dog", "class Pet");
    await_summary(true, "Up to date");
    replace("src/main/kotlin/Pet.kt", "class Pet", "class Cat");
    await_summary(true, "2 scripts changed since the last build");
    shut_down();
}
