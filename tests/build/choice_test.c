// Which task a change calls for, with a stand-in for Gradle that leaves a JAR of the right shape.
#include "tests/build/building_editor.h"

#include "tests/build/stand_in.h"
#include "tests/support/built_game.h"
#include "tests/support/command.h"

#define PLAYER SOURCES "Player.kt"
#define VERSION(body) SCRIPT("Player", SOUND "\nfun hit() { println(" body ") }")
#define COPY_JAR "mkdir -p jvm; cp .next.jar jvm/main.jar\n"
#define UNLESS_FAST "case $1 in *fastBuild) echo 'FAILURE: No registrars.'; exit 1;; esac\n"

#define GDJLS(...) gdj_command(sandbox->arena, sandbox->root.data, WORDS(__VA_ARGS__))

static void prepare_jar(void) {
    gdj_write_jar(sandbox, ".next.jar", gdj_game_entries(sandbox, "."));
}

static void expect_build(const char *text, const char *calls) {
    write_file(PLAYER, text);
    prepare_jar();
    CommandResult result = GDJLS("build");
    cr_assert_eq(result.status, 0, "%s%s", result.out.data, result.err.data);
    cr_assert(gdj_str_contains(result.err, *calls ? STR("\nBuilt in ") : STR("Up to date\n")), "%s",
              result.err.data);
    expect_calls(calls);
    cr_assert_eq(GDJLS("status").status, 0);
}

static void set_up_built_game(void) {
    set_up();
    write_game();
    write_wrapper("gradlew", COPY_JAR SUCCEED);
    expect_build(VERSION("1"), FULL);
}

TestSuite(build_choice, .init = set_up_built_game, .fini = tear_down);

Test(build_choice, each_kind_of_edit_gets_its_task) {
    expect_build(VERSION("1"), "");
    expect_build(VERSION(" 1 "), "");
    expect_build(VERSION("2"), FAST);
    expect_build(VERSION("2"), "");
    expect_build(SCRIPT("Player", SOUND "\n@Export var luck = 2"), FULL);
    cr_assert_eq(GDJLS("build", "--full").status, 0);
    expect_calls(FULL);
}

Test(build_choice, a_full_build_follows_a_failed_fast_one) {
    act(UNLESS_FAST COPY_JAR SUCCEED);
    expect_build(VERSION("2"), FAST FULL);
}

Test(build_choice, and_one_that_packed_the_registrars_of_an_unfinished_build) {
    write_file(PLAYER, SCRIPT("Player", "fun hit() { println(2) }"));
    gdj_write_jar(sandbox, ".fast.jar", gdj_game_entries(sandbox, "."));
    act(COPY_JAR "case $1 in *fastBuild) cp .fast.jar jvm/main.jar;; esac\n" SUCCEED);
    expect_build(VERSION("2"), FAST FULL);
}

Test(build_choice, compiling_and_failing_leave_the_record_alone) {
    write_file(PLAYER, VERSION("nope"));
    cr_assert_eq(GDJLS("check", "--build").status, 0);
    act(FAIL_AT("5:21"));
    CommandResult result = GDJLS("build");
    cr_assert_eq(result.status, 1);
    cr_assert(gdj_str_contains(result.err, STR("\n1 error; Godot keeps the last good build\n")), "%s",
              result.err.data);
    expect_calls(COMPILE FAST FULL);
    cr_assert_eq(GDJLS("status").status, 1);
    expect_build(VERSION("1"), "");
}

Test(build_choice, an_old_target_has_no_fast_build) {
    write_file("build.gradle.kts", BUILD_SCRIPT("0.16.1-4.6.3"));
    for (int i = 0; i < 2; i++) {
        write_file(
            PLAYER,
            json(IMPORTS "@RegisterClass class Player : Node() { fun hit() { println(%d) } }", i).data);
        cr_assert_eq(GDJLS("build").status, 0);
        expect_calls(FULL);
    }
}

static void expect_on_save(const char *text, const char *state, const char *status, const char *calls) {
    save(PLAYER, text);
    expect_end(state, status);
    expect_calls(calls);
}

Test(build_choice, undoing_a_mistake_takes_its_error_back) {
    start_building("", "", ON_SAVE("automatic"));
    expect_on_save(VERSION(" 1"), "succeeded", "Up to date", "");
    act(FAIL_AT("1:1"));
    expect_on_save(VERSION("nope"), "failed", "1 error; Godot keeps", FAST FULL);
    act(SUCCEED);
    expect_on_save(VERSION("1"), "succeeded", "Compiled in ", COMPILE);
    EXPECT_TEXT(compile_errors(PLAYER), "");
    shut_down();
}

Test(build_choice, so_does_someone_elses_build_that_succeeds) {
    start_building("", "", ON_SAVE("manual"));
    act(FAIL_AT("5:21"));
    save(PLAYER, VERSION("nope"));
    execute("gdjls.checkErrors");
    expect_end("failed", "1 error");
    save(SOURCES "Nope.kt", "val nope = 1");
    take_message("textDocument/publishDiagnostics", "Nope.kt");
    EXPECT_TEXT(compile_errors(PLAYER), "4:20-4:24 ");
    act(COPY_JAR SUCCEED);
    prepare_jar();
    cr_assert_eq(GDJLS("build").status, 0);
    take_message("textDocument/publishDiagnostics", "Player.kt\",\"diagnostics\":[]");
    save(PLAYER, VERSION("nope") "// stale again\n");
    catch_up();
    EXPECT_TEXT(compile_errors(PLAYER), "");
    shut_down();
}

Test(build_choice, a_save_during_a_build_is_built_next) {
    start_building("", "", ON_SAVE("automatic"));
    act(HOLD SUCCEED);
    save(PLAYER, VERSION("2"));
    take_message("window/logMessage", ":held");
    save(PLAYER, VERSION("3"));
    release();
    expect_end("succeeded", "Built in ");
    expect_end("succeeded", "Built in ");
    expect_calls(FAST FULL); // The first may have compiled either text, so nothing can be compared with it.
    shut_down();
}

Test(build_choice, unsaved_text_cannot_hide_what_is_on_disk) {
    start_building("", "", ON_SAVE("automatic"));
    open_file(PLAYER, VERSION("1"));
    replace_file(PLAYER, SCRIPT("Player", SOUND "\n@Export var luck = 2"));
    expect_end("succeeded", "Built in ");
    expect_calls(FULL);
    shut_down();
}

Test(build_choice, an_unsaved_body_leaves_the_build_fast) {
    start_building("", "", ON_SAVE("automatic"));
    open_file(PLAYER, VERSION("3"));
    replace_file(PLAYER, VERSION("2"));
    expect_end("succeeded", "Built in ");
    expect_calls(FAST);
    replace_file(PLAYER, SCRIPT("Player", SOUND "\n@Export var luck = 2"));
    expect_end("succeeded", "Built in ");
    expect_calls(FULL);
    shut_down();
}

Test(build_choice, a_resource_and_a_class_of_the_build_start_one) {
    write_file("src/main/resources/names.txt", "Ada");
    write_file("buildSrc/src/main/kotlin/Versions.kt", "val a = 1");
    expect_build(VERSION("1"), FULL);
    start_building("", "", ON_SAVE("automatic"));
    replace_file("src/main/resources/names.txt", "Bo");
    expect_end("succeeded", "Built in ");
    replace_file("buildSrc/src/main/kotlin/Versions.kt", "val a = 2");
    expect_end("succeeded", "Built in ");
    expect_calls(FAST FULL);
    shut_down();
}

Test(build_choice, so_does_a_save_that_is_undone_during_a_build) {
    start_building("", "", ON_SAVE("automatic"));
    act(HOLD SUCCEED);
    save(PLAYER, VERSION("2"));
    take_message("window/logMessage", ":held");
    const char *const texts[] = {VERSION("3"), VERSION("2")};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        save(PLAYER, texts[i]);
        cr_assert_not_null(gdj_client_request(client, "gdjls/status", STR("null")));
    }
    release();
    expect_end("succeeded", "Built in ");
    expect_end("succeeded", "Built in ");
    expect_calls(FAST FULL);
    shut_down();
}

Test(build_choice, a_build_script_that_is_only_touched_during_a_build_is_as_built) {
    start_building("", "", ON_SAVE("manual"));
    act(HOLD SUCCEED);
    execute("gdjls.fullBuild");
    take_message("window/logMessage", ":held");
    save("build.gradle.kts", BUILD);
    cr_assert_not_null(gdj_client_request(client, "gdjls/status", STR("null")));
    release();
    expect_end("succeeded", "Built in ");
    cr_expect_eq(GDJLS("status").status, 0);
    shut_down();
}

Test(build_choice, a_command_right_after_a_new_file_builds_it) {
    start_building("", "", ON_SAVE("manual"));
    write_file(SOURCES "Dice.kt", "fun roll() = 4");
    // The system has queued the change before this request, so the watcher has it by the answer's end.
    catch_up();
    execute("gdjls.build");
    expect_end("succeeded", "Built in ");
    cr_expect_eq(GDJLS("status").status, 0);
    shut_down();
}

Test(build_choice, files_that_come_and_go_during_a_build_are_gone_if_it_may_have_them) {
    const char *const paths[] = {SOURCES "Dice.kt", "src/main/resources/packed.txt",
                                 "src/main/resources/a.tmp"};
    write_file("src/main/resources/names.txt", "Ada");
    JarEntries entries = gdj_game_entries(sandbox, ".");
    VEC_PUSH(sandbox->arena, entries, (JarEntry){STR("packed.txt"), STR("")});
    gdj_write_jar(sandbox, ".next.jar", entries);
    start_building("", "", ON_SAVE("manual"));
    act(HOLD COPY_JAR SUCCEED);
    execute("gdjls.fullBuild");
    take_message("window/logMessage", ":held");
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        save(paths[i], "fun roll() = 4");
        cr_assert_not_null(gdj_client_request(client, "gdjls/status", STR("null")));
        gdj_sandbox_remove(sandbox, paths[i]);
        notify_of("textDocument/didSave", paths[i]);
        cr_assert_not_null(gdj_client_request(client, "gdjls/status", STR("null")));
    }
    release();
    expect_end("succeeded", "Built in ");
    Str out = GDJLS("status").out;
    cr_expect(gdj_str_starts_with(out, STR("2 changes")) && gdj_str_contains(out, STR("Dice.kt` is gone")) &&
                  gdj_str_contains(out, STR("packed.txt` is gone")),
              "%s", out.data);
    prepare_jar();
    execute("gdjls.build");
    expect_end("succeeded", "Built in ");
    cr_expect_eq(GDJLS("status").status, 0);
    shut_down();
}

#define SAVE_PLAYER(copy) "cp " copy " .saving; mv .saving " PLAYER "\n"

Test(build_choice, in_the_terminal_too) {
    write_file(".other", VERSION("3"));
    act("cp " PLAYER " .same\n" SAVE_PLAYER(".other") SAVE_PLAYER(".same") COPY_JAR SUCCEED);
    cr_assert(gdj_str_contains(GDJLS("build", "--full").out, STR("was saved after the last build began")));
    expect_calls(FULL);
    act(COPY_JAR SUCCEED);
    expect_build(VERSION("1"), FULL);
}

static void prepare_jar_with(const char *jar, const char *resource, JarEntries entries) {
    VEC_PUSH(sandbox->arena, entries, (JarEntry){gdj_str(resource), STR("")});
    gdj_write_jar(sandbox, jar, entries);
}

// Each is a path from the sandbox.
static void expect_gone(const char *paths) {
    Str out = GDJLS("status").out, rest = out;
    int count = 0;
    for (Str words = gdj_str(paths); words.length; count++) {
        Str path = gdj_str_cut(&words, ' ');
        cr_expect(gdj_str_contains(out, json("`%.*s` is gone", STR_ARG(path))), "%s", out.data);
    }
    while (rest.length)
        count -= gdj_str_contains(gdj_str_cut(&rest, '\n'), STR("` is gone"));
    cr_expect_eq(count, 0, "%s", out.data);
}

#define PASS(paths) "touch " paths "; rm " paths "\n"
#define READ_BY_A_BUILD                                                                                      \
    SOURCES                                                                                                  \
    "Dice.kt src/main/resources/packed.txt gradle.properties libs/kit.jar buildSrc/src/main/Task.kt "        \
    "lib/src/main/resources/shared.txt"

Test(build_choice, the_terminal_sees_files_that_come_and_go_at_once) {
    write_file("settings.gradle.kts", "include(\"lib\")");
    write_file("lib/build.gradle.kts", "plugins { kotlin(\"jvm\") }");
    write_file("build.gradle.kts", BUILD
               "dependencies { implementation(fileTree(\"libs\")); implementation(project(\":lib\")) }");
    for (Str folders = STR("libs buildSrc/src/main src/main/resources lib/src/main/resources");
         folders.length;)
        gdj_sandbox_make_folder(sandbox, gdj_str_copy(sandbox->arena, gdj_str_cut(&folders, ' ')).data);
    prepare_jar_with(".next.jar", "packed.txt", gdj_game_entries(sandbox, "."));
    prepare_jar_with("jvm/godot-bootstrap.jar", "shared.txt", (JarEntries){0});
    act(PASS(READ_BY_A_BUILD " " SOURCES "4913 " SOURCES ".#Dice.kt src/main/resources/a.tmp libs/kit.part "
                             "buildSrc/src/main/4913 lib/src/main/resources/a.tmp jvm/other.jar")
            COPY_JAR SUCCEED);
    GDJLS("build", "--full");
    expect_gone(READ_BY_A_BUILD);
    act(COPY_JAR SUCCEED);
    expect_calls(FULL);
    expect_build(VERSION("1"), FULL);
}

Test(build_choice, a_source_that_came_during_a_build_is_gone_if_it_goes_later) {
    write_file(".dice/deep/Dice.kt", "fun roll() = 4");
    act("mv .dice " SOURCES "dice\n" COPY_JAR SUCCEED);
    GDJLS("build", "--full");
    gdj_sandbox_remove(sandbox, SOURCES "dice/deep/Dice.kt");
    expect_gone(SOURCES "dice/deep/Dice.kt");
}

Test(build_choice, the_findings_after_a_build_are_of_what_it_left) {
    write_file(".faulty", SCRIPT("Player", FAULTY));
    act(SAVE_PLAYER(".faulty") SUCCEED);
    cr_assert(gdj_str_contains(GDJLS("build", "--full").out, STR("non-public-member")));
    act("echo 'class (' >" SOURCES "New.kt\n" SUCCEED);
    cr_assert(gdj_str_contains(GDJLS("build", "--full").out, STR("New.kt:1:")));
}

Test(build_choice, a_builds_status_comes_once_its_jar_is_read) {
    start_building("", "", ON_SAVE("manual"));
    write_file(PLAYER, SCRIPT("Player", SOUND "\n@Export var luck = 2"));
    take_message("textDocument/publishDiagnostics", "stale-script");
    prepare_jar();
    execute("gdjls.build");
    expect_end("succeeded", "Built in ");
    const cJSON *answer = gdj_client_request(client, "gdjls/status", json("{'summary':true}"));
    EXPECT_TEXT(gdj_json_follow_text(answer, "result/modules/0/state").data, "fresh");
    shut_down();
}
