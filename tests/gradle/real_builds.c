// Real Gradle and real compilers, driven by saves in the pretend editor.
#include "analysis/project/disk.h"
#include "tests/gradle/real_game.h"

TestSuite(gradle, .init = set_up_real_game, .fini = tear_down);

static void expect_error(const char *path, const char *text, const char *range, const char *words) {
    save(path, text);
    expect_end("failed", "1 error");
    EXPECT_TEXT(compile_errors(path), range);
    take_message("textDocument/publishDiagnostics", words);
    restore(path);
    expect_end("succeeded", "Compiled in ");
    EXPECT_TEXT(compile_errors(path), "");
}

Test(gradle, errors_come_to_the_source_and_go) {
    start_building("game", "", "'trusted':true");
    expect_error(PLAYER, edited(PLAYER, "+ health", "/* é😀 */ + stamina"), "11:39-11:46 ",
                 "Unresolved reference 'stamina'");
    expect_error(DICE, edited(DICE, "4", "sides"), "4:15-4:20 ", "cannot find symbol");
    cr_assert_eq(gdj_disk_kind(sandbox->arena, gdj_sandbox_path(sandbox, "game/jvm")), DISK_NOTHING,
                 "checking must touch nothing that Godot reads");
    shut_down();
}

static Str built_jar(void) {
    return gdj_sandbox_read(sandbox, "game/jvm/main.jar");
}

// The tasks of each run since the last call.
static const char *take_runs(void) {
    StrBuilder runs = {.arena = sandbox->arena};
    cJSON *message;
    cJSON_ArrayForEach(message, client->received) {
        if (!says(message, "window/logMessage", "Running "))
            continue;
        gdj_append_format(&runs, "%s\n", strrchr(gdj_json_text_at(message, "params.message").data, ':'));
        cJSON_DeleteItemFromObjectCaseSensitive(message, "method");
    }
    return gdj_built(&runs).data;
}

static void expect_build(const char *old, const char *replacement, const char *runs) {
    Str before = built_jar();
    save(PLAYER, edited(PLAYER, old, replacement));
    expect_end("succeeded", *runs ? "Built in " : "Up to date");
    EXPECT_TEXT(take_runs(), runs);
    cr_assert_eq(gdj_str_equal(before, built_jar()), *runs == '\0');
}

Test(gradle, automatic_builds_as_little_as_is_right) {
    start_building("game", "", ON_SAVE("automatic"));
    execute("gdjls.build");
    expect_end("succeeded", "Built in ");
    EXPECT_TEXT(take_runs(), ":build -x check\n");
    expect_build("+ health", "  +   health", "");
    expect_build("+ health", "- health", ":fastBuild\n");
    gdj_sandbox_remove(sandbox, "game/build/libs/registrar-generation.jar");
    expect_build("+ health", "* health", ":fastBuild\n:build -x check\n");
    expect_build("= 100", "= 100\n    @Export var mana = 5", ":build -x check\n");

    Str good = built_jar();
    save(PLAYER, edited(PLAYER, "+ health", "+ stamina"));
    expect_end("failed", "1 error; Godot keeps the last good build");
    cr_assert(gdj_str_equal(good, built_jar()));
    shut_down();
}
