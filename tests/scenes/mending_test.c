#include "tests/scenes/marked.h"
#include "tests/support/workspaces.h"

#define HEAD "[gd_scene format=3]\n" USES("Player")
#define BODY ROOT("Node2D") ATTACH("Player") "\n"

// Applies the first fix of the scene's first finding, and returns false if it has none.
static bool mend_once(Live *live) {
    Findings findings = findings_in(live, "a.tscn");
    Fixes fixes = findings.count
                      ? gdj_workspace_fixes(live->arena, live->workspace,
                                            gdj_sandbox_path(live->sandbox, "a.tscn"), findings.items)
                      : (Fixes){0};
    if (fixes.count == 0)
        return false;
    VEC_EACH (file, fixes.items[0].files)
        gdj_workspace_set_text(live->workspace, file->path,
                               gdj_apply_edits(live->arena,
                                               gdj_workspace_text(live->workspace, live->arena, file->path),
                                               &file->edits));
    gdj_workspace_update(live->workspace, live->arena);
    return true;
}

static Live expect_text_after_mending(const char *before, const char *after) {
    enum { MOST_FIXES = 10 };
    Live live = open_game(NEW_GAME PLAYER PLAYER_SCENE SCENE("a.tscn"));
    Str path = type_text(&live, "a.tscn", gdj_str(before));
    gdj_workspace_update(live.workspace, live.arena);
    cr_expect_gt(findings_in(&live, "a.tscn").count, 0);
    for (int count = 0; mend_once(&live); count++)
        cr_assert_lt(count, MOST_FIXES);
    cr_expect_str_eq(gdj_workspace_text(live.workspace, live.arena, path).data, after);
    return live;
}

static void expect_mended(const char *before, const char *after) {
    Live live = expect_text_after_mending(before, after);
    cr_expect_eq(findings_in(&live, "a.tscn").count, 0);
    close_live(&live);
}

Test(scene_fixes, values_are_converted) {
    expect_mended(HEAD BODY "max_speed = -5\nlives = 2.0\ntitle = NodePath(\"a\\\"b\")\naction = "
                            "\"go\"\nroute = &\"A/B\"\nhome = Vector2i(1, 2)\n",
                  HEAD BODY "max_speed = -5.0\nlives = 2\ntitle = \"a\\\"b\"\naction = &\"go\"\nroute = "
                            "NodePath(\"A/B\")\nhome = Vector2(1, 2)\n");
}

Test(scene_fixes, a_conversion_that_loses_something_is_not_offered) {
    const char *const scenes[] = {HEAD BODY "lives = 2.5\n", HEAD BODY "lives = \"2\"\n",
                                  HEAD BODY "title = 2\n", HEAD BODY "home = Vector3i(1, 2, 3)\n"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        Live live = expect_text_after_mending(scenes[i], scenes[i]);
        close_live(&live);
    }
}

#define REFERS(heading)                                                                                      \
    "[node name=\"A\" type=\"Node2D\"" heading "]\n" ATTACH("Player") "\ntarget = NodePath(\".\")\n"

Test(scene_fixes, a_node_reference_is_listed) {
    expect_mended(HEAD REFERS("") REFERS(" parent=\".\" groups=[\"g\"]")
                      REFERS(" parent=\"A\" node_paths=PackedStringArray(\"x\")"),
                  HEAD REFERS(" node_paths=PackedStringArray(\"target\")")
                      REFERS(" parent=\".\" node_paths=PackedStringArray(\"target\") groups=[\"g\"]")
                          REFERS(" parent=\"A\" node_paths=PackedStringArray(\"x\", \"target\")"));
}

Test(scene_fixes, a_key_is_moved_with_its_line_ending) {
    expect_mended(
        HEAD
        "[node name=\"A\" type=\"Node2D\"]\r\ntitle = \"a\r\nb\"\r\nvisible = false\r\n" ATTACH("Player"),
        HEAD
        "[node name=\"A\" type=\"Node2D\"]\r\nvisible = false\r\n" ATTACH("Player") "\r\ntitle = \"a\r\nb\"");
}

#define PATHS(script, moved, scene)                                                                          \
    "[gd_scene format=3]\n" SCRIPT_AT(                                                                       \
        script, "1") "\n[ext_resource type=\"Script\" uid=\"" PLAYER_UID "\" path=\"" moved                  \
                     "\" id=\"2\"]\n[ext_resource type=\"PackedScene\" path=\"" scene                        \
                     "\" id=\"3\"]\n" INHERITS("3")

Test(scene_fixes, paths_are_corrected) {
    expect_mended(
        PATHS("res://SRC/main/kotlin/player.kt", "res://Old.kt", "res://PLAYER.tscn"),
        PATHS("res://src/main/kotlin/Player.kt", "res://src/main/kotlin/Player.kt", "res://player.tscn"));
}

Test(scene_fixes, a_declared_member_is_annotated_in_its_script) {
    const char *scene = HEAD BODY "mana = 1\n" CONNECT("ready", ".", ".", "rest", "") "\n";
    expect_mended(scene, scene);
}
