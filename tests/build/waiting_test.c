// What a build leaves to do keeps no request waiting. The server is stopped while both the work and the
// request arrive, so it meets them in one turn, and the order of what it sends shows which came first.
#include "tests/build/building_editor.h"

#include "analysis/freshness/freshness.h"
#include "lsp/server/tracker.h"
#include "tests/build/stand_in.h"
#include "tests/support/built_game.h"
#include "tests/support/command.h"

#define PLAYER SOURCES "Player.kt"
#define INDEX "build/intermediates/registrar-generation/runtime-classpath.idx"
#define DIAGNOSTICS "textDocument/publishDiagnostics"
// It is faulty once the build has generated that class.
#define GEARED SCRIPT("Player", "@Export var gear = Gear()")
#define GEAR "build/made/Gear.kt"
#define GEAR_FAULT "unsupported-property-type"

static void set_up_game(void) {
    set_up_with_game();
    write_file("build.gradle.kts", BUILD "dependencies { implementation(\"a:b:1\") }\n"
                                         "sourceSets { main { kotlin.srcDir(\"build/made\") } }\n");
    write_wrapper("gradlew", SUCCEED);
}

TestSuite(build_waiting, .init = set_up_game, .fini = tear_down);

static void start_with_player(const char *text) {
    start_building("", "", ON_SAVE("manual"));
    open_file(PLAYER, text);
    news();
}

// Lets the server go on, and returns what it sent before it had answered.
static const char *news_before_hover(void) {
    int id =
        gdj_client_ask(client, "textDocument/hover",
                       json("{'textDocument':{'uri':%s},'position':{'line':2,'character':15}}", uri(PLAYER)));
    resume_server();
    cr_assert_not_null(gdj_json_at(gdj_client_await(client, id), "result.contents"));
    return take_news();
}

Test(build_waiting, not_for_a_new_classpath) {
    write_file("build/kit.jar", "not a JAR");
    start_with_player(SCRIPT("Player", SOUND));
    stop_server();
    write_file(INDEX, "build/kit.jar\t1\n");
    tell_of_change("build/intermediates");
    change(PLAYER, 2, edit(3, 8, 3, 8, "private "));
    EXPECT_TEXT(news_before_hover(), PLAYER "@2:" FAULT);
    EXPECT_TEXT(next_news(), "build/kit.jar: 0:0-0:0 2 unreadable-library\n");
    change(PLAYER, 3, edit(3, 8, 3, 16, ""));
    EXPECT_NEWS(PLAYER "@3:\n");
    shut_down();
}

static void start_generating(void) {
    start_with_player(GEARED);
    stop_server();
    write_file(GEAR, "class Gear");
    tell_of_change("build");
    EXPECT_TEXT(news_before_hover(), "");
}

Test(build_waiting, not_for_generated_sources) {
    start_generating();
    take_message(DIAGNOSTICS, GEAR_FAULT);
    gdj_sandbox_remove(sandbox, GEAR);
    take_message(DIAGNOSTICS, "[]");
    shut_down();
}

Test(build_waiting, what_is_typed_or_written_meanwhile_is_not_lost) {
    start_generating();
    change(PLAYER, 2, edit(0, 0, 0, 0, "\\n"));
    write_file(SOURCES "Enemy.kt", SCRIPT("Enemy", "\n\n" FAULTY));
    take_message(DIAGNOSTICS, "{\"line\":4,\"character\":12}");
    take_message(DIAGNOSTICS, "{\"line\":5,\"character\":20}");
    cr_assert(strstr(gdj_json_shown(sandbox->arena, gdj_client_request(client, "workspace/symbol",
                                                                       json("{'query':'enemy'}"))),
                     "Enemy.kt"));
    shut_down();
}

Test(build_waiting, a_build_script_that_is_edited_meanwhile_wins) {
    start_generating();
    open_file("build.gradle.kts", BUILD);
    news();
    execute("gdjls.build");
    expect_end("succeeded", "");
    change(PLAYER, 2, edit(0, 0, 0, 0, "\\n"));
    cr_assert_null(strstr(news(), GEAR_FAULT));
    shut_down();
}

Test(build_waiting, the_server_may_end_meanwhile) {
    start_generating();
    shut_down();
}

Test(build_waiting, a_builds_status_comes_after_what_it_generated) {
    start_with_player(GEARED);
    act("mkdir -p build/made; echo 'class Gear' >" GEAR "\n" SUCCEED);
    execute("gdjls.fullBuild");
    expect_end("succeeded", "");
    cr_assert(strstr(take_news(), GEAR_FAULT));
    shut_down();
}

// A server's tracker, on a loop that runs only when the test says so.
static Tracker *start_tracker(void) {
    Arena *arena = sandbox->arena;
    uv_loop_t *loop = NEW(arena, uv_loop_t);
    WorkspaceOptions *options = NEW(arena, WorkspaceOptions);
    options->is_live = true;
    Tracker *tracker = NEW(arena, Tracker);
    *tracker = (Tracker){TRACKER_PRINCIPAL, NEW(arena, Projects), NEW(arena, Documents), .options = options};
    cr_assert_eq(uv_loop_init(loop), 0);
    gdj_tracker_start(tracker, loop);
    gdj_projects_add_folder(tracker->projects, sandbox->root);
    return tracker;
}

static bool settle(Tracker *tracker) {
    PathSet outdated = {0};
    bool has_discovered = gdj_tracker_settle(tracker, sandbox->arena, &outdated);
    gdj_path_set_clear(&outdated);
    return has_discovered;
}

static void stop_tracker(Tracker *tracker) {
    uv_loop_t *loop = tracker->watcher.timer.loop;
    gdj_tracker_close(tracker);
    uv_run(loop, UV_RUN_DEFAULT);
    uv_loop_close(loop);
    gdj_projects_free(tracker->projects);
}

// Whether the loop is spared the discovery for a new folder of sources, of which only the watcher tells.
static bool leaves_new_folder_to_renewal(void) {
    Tracker *tracker = start_tracker();
    settle(tracker);
    gdj_sandbox_make_folder(sandbox, SOURCES "made");
    while (gdj_tracker_is_settled(tracker))
        gdj_watcher_drain(&tracker->watcher);
    bool does = !settle(tracker);
    cr_expect_eq(tracker->wants_renewal, does);
    stop_tracker(tracker);
    return does;
}

Test(build_waiting, not_for_a_folder_among_the_sources_while_gradle_runs) {
    write_file(".gradle/buildOutputCleanup/buildOutputCleanup.lock", "17 bytes of state, and a holder");
    cr_expect(leaves_new_folder_to_renewal());
}

Test(build_waiting, but_the_users_own_folder_is_read_at_once) {
    cr_expect_not(leaves_new_folder_to_renewal());
}

static bool has_record(const Tracker *tracker) {
    Workspace *workspace = tracker->projects->first->workspace;
    return gdj_module_status(sandbox->arena, workspace, workspace->analyses.items[0]->module).has_record;
}

// Its watch is closed with the news of that unread, and nothing watches the folder above it.
Test(build_waiting, a_folder_that_goes_while_the_watches_are_renewed_is_known_to_be_gone) {
    write_file("build.gradle.kts", BUILD);
    gdj_build_game(sandbox, ".");
    cr_assert_eq(gdj_command(sandbox->arena, sandbox->root.data, WORDS("build", "--full")).status, 0);
    Tracker *tracker = start_tracker();
    settle(tracker);
    cr_assert(has_record(tracker));
    gdj_sandbox_move(sandbox, "build/gdjls", ".bin");
    gdj_sandbox_make_folder(sandbox, "art");
    gdj_tracker_notice(tracker, sandbox->arena, gdj_sandbox_path(sandbox, "art"));
    settle(tracker);
    gdj_watcher_drain(&tracker->watcher);
    settle(tracker);
    cr_expect_not(has_record(tracker));
    stop_tracker(tracker);
}

enum { WARNED_FILES = 200 };

Test(build_waiting, not_for_its_warnings) {
    StrBuilder log = {.arena = sandbox->arena};
    for (int i = 0; i < WARNED_FILES; i++) {
        write_file(json(SOURCES "F%d.kt", i).data, "val old = 1");
        gdj_append_format(&log, "w: " SOURCES "F%d.kt:1:5 Old.\n", i);
    }
    gdj_append(&log, STR("w: " PLAYER ":4:13 Old.\n"));
    write_file(".log", gdj_built(&log).data);
    int watched = watch_processes();
    start_with_player(SCRIPT("Player", SOUND));
    act("exec 4>.alive\n" HOLD "cat .log\n" SUCCEED);
    execute("gdjls.checkErrors");
    take_message("window/logMessage", ":held");
    stop_server();
    release();
    expect_processes_to_end(watched);
    cr_assert_null(strstr(news_before_hover(), "compile-warning"));

    cr_assert_eq(number_at(expect_end("succeeded", ""), "warnings"), WARNED_FILES + 1);
    Str lines = gdj_str(take_news());
    int warned = 0;
    while (lines.length) {
        Str line = gdj_str_cut(&lines, '\n');
        if (gdj_str_ends_with(line, STR("compile-warning")) && warned++ == 0)
            cr_expect(gdj_str_starts_with(line, STR(PLAYER)), "an open file comes first");
    }
    cr_expect_eq(warned, WARNED_FILES + 1);
    shut_down();
}
