// `check` does not pass over a scene that the disk keeps from it, nor fail on one that is only opaque.
#include "analysis/project/disk.h"
#include "tests/cli/expect.h"
#include "tests/support/extremes.h"

#include <sys/stat.h>

static void open_game(void) {
    open_sandbox();
    write_files(BUILD_SCRIPT("build.gradle.kts") FILE_AT("project.godot") "config_version=5\n" FILE_AT(
        "src/main/kotlin/Player.kt") IMPORTS "@Script class Player : Node() { @Export var speed = 1.0 }\n");
}

TestSuite(scenes_on_disk, .init = open_game, .fini = close_sandbox);

static Str checked(int status) {
    return expect_status(status, GDJLS("check")).out;
}

Test(scenes_on_disk, a_pipe_fails_the_check) {
    cr_assert_eq(mkfifo(gdj_sandbox_path(sandbox, "level.tscn").data, S_IRWXU), 0);
    EXPECT_IN_ORDER(checked(1), "level.tscn:1:1: error[unreadable-scene]", "not a regular file");
}

Test(scenes_on_disk, so_does_a_link_in_a_circle_or_to_nothing) {
    gdj_sandbox_link(sandbox, "a.tscn", "b.tres");
    gdj_sandbox_link(sandbox, "b.tres", "a.tscn");
    gdj_sandbox_link(sandbox, "c.tscn", "gone.tscn");
    EXPECT_IN_ORDER(checked(1), "a.tscn:1:1: error", "symbolic links", "b.tres:1:1: error",
                    "c.tscn:1:1: error", "no such file");
}

Test(scenes_on_disk, so_do_folders_that_are_too_deep) {
    StrBuilder path = {.arena = sandbox->arena};
    for (int depth = 0; depth < 128; depth++)
        gdj_append(&path, STR("d/"));
    gdj_sandbox_write(sandbox, gdj_str_concat(sandbox->arena, gdj_built(&path), STR("a.tscn")).data,
                      STR("[gd_scene]\n"));
    checked(0);
    gdj_sandbox_write(sandbox, gdj_str_concat(sandbox->arena, gdj_built(&path), STR("d/a.tscn")).data,
                      STR("[gd_scene]\n"));
    EXPECT_IN_ORDER(checked(1), "error[unreadable-scene]", "more than 128 deep");
}

Test(scenes_on_disk, what_may_well_be_sound_does_not) {
    write_files(FILE_AT("cave.scn") "RSRC\n" FILE_AT("old.tscn") "[gd_scene format=2]\n" FILE_AT(
        "ui/menu.tscn") "[gd_scene format=3]\n" FILE_AT("large.tres") "version "
                                                                      "https://git-lfs.example/spec/v1\n");
    gdj_sandbox_link(sandbox, "ui/round", "..");
    Str out = checked(0);
    EXPECT_IN_ORDER(out, "large.tres:1:1: warning[unreadable-scene]", "not checked");
    expect_without(out, ".tscn");
    expect_without(out, ".scn");
}

Test(scenes_on_disk, one_that_is_larger_than_any_source_is_fixed) {
    Str scene = gdj_str_concat(
        sandbox->arena, gdj_oversized_scene(sandbox->arena, "src/main/kotlin/Player.kt"), STR("speed = 2"));
    Str path = gdj_sandbox_write(sandbox, "big.tscn", scene), text;
    expect_status(0, GDJLS("check", "--fix"));
    cr_assert_null(gdj_read_large_file(sandbox->arena, path, &text));
    cr_expect(gdj_str_equal(text, gdj_str_concat(sandbox->arena, scene, STR(".0"))));
}
