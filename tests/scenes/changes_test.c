// What an edit makes the survey of scenes do again, and the index and trees that it keeps.
#include "analysis/project/disk.h"
#include "analysis/scenes/world.h"
#include "tests/scenes/marked.h"
#include "tests/support/random.h"

#define CLASS(text) "package demo\n" GODOT text "\n"
#define DOOR_PATH "src/main/kotlin/Door.kt"
#define DOOR(members) CLASS("@Script open class Door : Node() { " members " }")
#define DOOR_SCENE                                                                                           \
    "[gd_scene format=3 uid=\"uid://door\"]\n" USES("Door") ROOT("Node") ATTACH("Door") "\nkey = 1\n"
// clang-format off
#define GAME NEW_GAME PLAYER PLAYER_SCENE SECTION(DOOR_PATH) DOOR("@Export var key = 1; fun open() { }") \
    SECTION("src/main/kotlin/Gate.kt") CLASS("@Script class Gate : Door()") \
    SECTION("door.tscn") DOOR_SCENE CHILD("Lock", "Timer") "unique_name_in_owner = true\n" \
    SCENE("gate.tscn") USES("Gate") ROOT("Node") ATTACH("Gate") "\nkey = 1\n" \
    SCENE("room.tscn") LOADS("door.tscn") ROOT("Node") INSTANCE("Door", "door.tscn") "\nkey = 2\nunique_name_in_owner = true\n" \
    SCENE("house.tscn") LOADS("room.tscn") INHERITS("room.tscn") "[node name=\"Bell\" type=\"Node\" parent=\"Door\"]\n"
// clang-format on

static void expect_rechecked(Live *live, const char *wanted) {
    gdj_workspace_update(live->workspace, live->arena);
    StrVec names = {0};
    VEC_EACH (path, gdj_changed_scenes(gdj_scenes(live->workspace)))
        VEC_PUSH(live->arena, names, gdj_str_before_last(gdj_path_name(*path), '.'));
    cr_expect_str_eq(gdj_sorted_list(live->arena, names, " ").data, wanted);
}

Test(scene_changes, an_edit_rechecks_only_what_depends_on_it) {
    Live live = open_game(GAME);
    type_text(&live, DOOR_PATH, STR(DOOR("\n@Export var key = 1; fun open() { println() }")));
    expect_rechecked(&live, "");
    type_text(&live, "src/main/kotlin/Gate.kt",
              STR(CLASS("@Script class Gate : Door() { @Export var bar = 1 }")));
    expect_rechecked(&live, "gate");
    type_text(&live, DOOR_PATH, STR(DOOR("@Export var code = 1")));
    expect_rechecked(&live, "door gate house room");
    cr_expect_eq(findings_in(&live, "room.tscn").count, 1);
    save(&live, "room.tscn", "[gd_scene format=3]\n" ROOT("Node"));
    expect_rechecked(&live, "house room");
    save(&live, "new.png", "");
    expect_rechecked(&live, "");
    close_live(&live);
}

#define SEEKS(name, attributes) SCENE(name ".tscn") "[ext_resource type=\"Script\" " attributes " id=\"1\"]\n"

Test(scene_changes, typing_a_class_name_rechecks_only_the_scenes_that_seek_it) {
    Live live = open_game(NEW_GAME SECTION(DOOR_PATH) DOOR("")
                              SEEKS("gone", "uid=\"uid://gone\" path=\"res://Gone.kt\"")
                                  SEEKS("by_uid", "uid=\"" PLAYER_UID "\" path=\"res://Old.kt\"")
                                      SEEKS("by_name", "path=\"jvm://Play.kt\""));
    const char *const steps[][2] = {{"Pla", ""},          {"Play", "by_name"},   {"Playe", "by_name"},
                                    {"Player", "by_uid"}, {"Players", "by_uid"}, {"Playerss", ""}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        type_text(&live, DOOR_PATH,
                  gdj_str_format(live.arena, CLASS("@Script class %s : Node()"), steps[i][0]));
        expect_rechecked(&live, steps[i][1]);
    }
    close_live(&live);
}

Test(scene_changes, an_editors_text_beats_the_disk_until_it_is_closed) {
    Live live = open_game(GAME);
    Str path = type_text(&live, "door.tscn", STR(DOOR_SCENE "life = 1\n"));
    gdj_workspace_read_file(live.workspace, live.sandbox->root);
    gdj_workspace_update(live.workspace, live.arena);
    cr_expect_eq(findings_in(&live, "door.tscn").count, 1);
    gdj_workspace_read_file(live.workspace, path);
    gdj_workspace_update(live.workspace, live.arena);
    cr_expect_eq(findings_in(&live, "door.tscn").count, 0);
    close_live(&live);
}

static void expect_names(Live *live, SceneNodes nodes, const char *wanted) {
    StrVec names = {0};
    VEC_EACH (node, nodes)
        VEC_PUSH(live->arena, names, (*node)->name);
    cr_expect_str_eq(gdj_sorted_list(live->arena, names, " ").data, wanted);
}

static SceneFile *file_named(Live *live, const char *name) {
    return gdj_map_get(&gdj_scenes(live->workspace)->files_by_path, gdj_sandbox_path(live->sandbox, name));
}

Test(scene_changes, trees_reach_through_instances) {
    Live live = open_game(GAME);
    SceneNode *root = file_named(&live, "house.tscn")->root, *door = gdj_node_at(root, STR("%Door"));
    expect_names(&live, gdj_node_children(live.arena, door), "Bell Lock");
    expect_names(&live, gdj_unique_nodes(live.arena, root), "Door");
    expect_names(&live, gdj_unique_nodes(live.arena, door), "Door Lock");
    cr_expect_eq(gdj_node_at(door, STR("%Lock/../..")), root);
    cr_expect_null(gdj_node_at(door, STR("Bell/%Lock")));
    cr_expect(gdj_str_is(door->script->class_name, "demo.Door"));
    close_live(&live);
}

Test(scene_changes, the_uses_of_a_class_include_those_of_its_subclasses) {
    Live live = open_game(GAME);
    StrVec keys = {0};
    VEC_EACH (use, gdj_uses_of_class(gdj_scenes(live.workspace), live.arena, STR("demo.Door")))
        if ((*use)->kind == USE_KEY)
            VEC_PUSH(live.arena, keys, gdj_path_name(gdj_use_path(*use)));
    cr_expect_str_eq(gdj_sorted_list(live.arena, keys, " ").data, "door.tscn gate.tscn room.tscn");
    close_live(&live);
}

// Each holds the one before twice, so the last has 2 to the power of DEPTH nodes.
Test(scene_changes, scenes_nested_deep_and_wide) {
    enum { DEPTH = 3000 };
    Live live = open_game(GAME SECTION("0.tscn") DOOR_SCENE);
    StrBuilder path = {.arena = live.arena};
    for (int i = 1; i <= DEPTH; i++) {
        gdj_append(&path, i > 2 ? STR("/A") : i == 2 ? STR("A") : STR(""));
        Str text = gdj_str_format(
            live.arena,
            "[gd_scene format=3]\n[ext_resource path=\"res://%d.tscn\" id=\"1\"]\n" ROOT("Node")
                INSTANCE("A", "1") "\n" INSTANCE("B", "1") "\n",
            i - 1);
        if (i == DEPTH)
            text = gdj_str_format(live.arena, "%s[node name=\"B\" parent=\"%s\"]\nlife = 1\n", text.data,
                                  gdj_built(&path).data);
        gdj_sandbox_write(live.sandbox, gdj_str_format(live.arena, "%d.tscn", i).data, text);
    }
    gdj_workspace_read_file(live.workspace, live.sandbox->root);
    gdj_workspace_update(live.workspace, live.arena);
    cr_expect_eq(findings_in(&live, "3000.tscn").count, 1);
    close_live(&live);
}

// Each adds a node, and names one that is not there.
Test(scene_changes, scenes_inherited_deep) {
    enum { DEPTH = 10000 };
    Live live = open_game(GAME SECTION("0.tscn") DOOR_SCENE CHILD(
        "Lock", "Node") "unique_name_in_owner = true\n" ATTACH("Door") "\n");
    for (int i = 1; i <= DEPTH; i++)
        gdj_sandbox_write(
            live.sandbox, gdj_str_format(live.arena, "%d.tscn", i).data,
            gdj_str_format(live.arena,
                           "[gd_scene format=3]\n[ext_resource path=\"res://%d.tscn\" id=\"1\"]\n" INHERITS(
                               "1") CHILD("N%d", "Node") CONNECT("ready", "Dead", "%%Lock", "gone", ""),
                           i - 1, i));
    gdj_workspace_read_file(live.workspace, live.sandbox->root);
    gdj_workspace_update(live.workspace, live.arena);
    cr_expect_eq(findings_in(&live, "10000.tscn").count, 1);
    cr_expect_eq(gdj_node_children(live.arena, file_named(&live, "10000.tscn")->root).count, DEPTH + 1);
    cr_expect_eq(gdj_node_children(live.arena, file_named(&live, "7.tscn")->root).count, 7 + 1);
    close_live(&live);
}

Test(scene_changes, a_scene_that_vanishes_before_it_is_read_is_an_error_until_that_is_noticed) {
    Live live = open_game(NEW_GAME SCENE("a.tscn"));
    Str path = gdj_sandbox_path(live.sandbox, "a.tscn");
    cr_assert_eq(remove(path.data), 0);
    gdj_scene_survey.take(gdj_scenes(live.workspace), path, NULL);
    gdj_workspace_update(live.workspace, live.arena);
    Findings findings = findings_in(&live, "a.tscn");
    cr_assert_eq(findings.count, 1);
    cr_expect(findings.items[0].severity == SEVERITY_ERROR &&
              gdj_str_contains(findings.items[0].message, STR("no such file")));
    save(&live, "a.tscn", NULL);
    gdj_workspace_update(live.workspace, live.arena);
    cr_expect_eq(findings_in(&live, "a.tscn").count, 0);
    close_live(&live);
}

Test(scene_changes, half_typed_paths_are_forgotten) {
    Live live = open_game(GAME);
    for (int i = 0; i < 2000; i++) {
        type_text(&live, "gate.tscn",
                  gdj_str_format(live.arena, "[gd_scene]\n" SCRIPT_AT("res://%d.kt", "1"), i));
        gdj_workspace_update(live.workspace, live.arena);
    }
    cr_expect_lt(file_named(&live, "gate.tscn")->world->topics.by_name.count, 400);
    type_text(&live, DOOR_PATH, STR(DOOR("")));
    expect_rechecked(&live, "door house room");
    close_live(&live);
}

// -- Any history ends where a fresh start does

#define REFERS(attributes)                                                                                   \
    "[gd_scene format=3]\n[ext_resource type=\"Script\" " attributes " id=\"1\"]\n" ROOT("Node")             \
        ATTACH("1") "\nkey = 1\n"
#define HOLDS(attributes)                                                                                    \
    "[gd_scene format=3]\n[ext_resource " attributes " id=\"1\"]\n" ROOT("Node")                             \
        INSTANCE("Door", "1") "\nkey = 2\n"

static const struct {
    const char *name, *texts[7]; // NULL deletes the file.
} versions[] = {
    {DOOR_PATH,
     {DOOR("@Export var key = 1"), DOOR("@Export var key = 1f"), DOOR("var key = 1"), DOOR("fun ("),
      CLASS("@Script(\"Hatch\") open class Door : Node()")}},
    {"src/main/kotlin/Gate.kt",
     {CLASS("@Script class Gate : Door()"), CLASS("@Script class Player : Door()"),
      CLASS("@Script abstract class Gate : Node()"), CLASS("class Hatch : Node()"), ""}},
    {"door.tscn",
     {DOOR_SCENE, REFERS("path=\"jvm://Hatch.kt\""), REFERS("path=\"res://src/main/kotlin/door.kt\""),
      HOLDS("path=\"res://house.tscn\""), "<<<<<<< HEAD\n", REFERS("path=\"res://b.tres\"")}},
    {"gate.tscn",
     {DOOR_SCENE, REFERS("uid=\"" PLAYER_UID "\" path=\"res://Old.kt\""),
      REFERS("path=\"res://src/main/kotlin/Gate.kt\""), REFERS("path=\"res://Gate.gdj\""),
      REFERS("uid=\"uid://hud\" path=\"res://Old.kt\"")}},
    {"room.tscn",
     {HOLDS("path=\"res://door.tscn\""), HOLDS("uid=\"uid://door\" path=\"res://old.tscn\""),
      HOLDS("path=\"res://Gate.tscn\""), HOLDS("path=\"res://room.tscn\""), DOOR_SCENE}},
    {"a.tres",
     {REFERS("path=\"res://b.tres\""), REFERS("path=\"res://a.tres\""), REFERS("path=\"res://house.tscn\""),
      DOOR_SCENE, ""}},
    {"b.tres", {REFERS("path=\"res://a.tres\""), REFERS("uid=\"uid://door\" path=\"res://old.tres\""), ""}},
    {"Gate.gdj", {"fqName = demo.Gate\n", "fqName = demo.Door\n", "fqName = demo.Hatch\n"}},
    {"hud.gd.uid", {"uid://hud\n", "uid://other\n", "uid://door\n"}},
};

static const char *const scenes[] = {"door.tscn", "gate.tscn", "room.tscn", "house.tscn", "a.tres", "b.tres"};

static Str scene_findings(Live *live, const char *name) {
    StrBuilder text = {.arena = live->arena};
    VEC_EACH (finding, findings_in(live, name))
        gdj_append_format(&text, "%u %s\n", finding->span.start, finding->message.data);
    return gdj_built(&text);
}

static bool announces(const Update *update, const char *name) {
    VEC_EACH (path, update->surveyed)
        if (gdj_str_is(gdj_path_name(*path), name))
            return true;
    return false;
}

Test(scene_changes, any_history_agrees_with_a_fresh_workspace) {
    Live live = open_game(NEW_GAME SECTION("hud.gd") SCENE("house.tscn") LOADS("room.tscn") INHERITS(
        "room.tscn") "[node name=\"Door\" parent=\".\"]\nkey = 1.0\n" SECTION(DOOR_PATH) DOOR(""));
    uint64_t random = 5;
    Str before[COUNT_OF(scenes)] = {{0}};
    for (int step = 0; step < 1000; step++) {
        for (uint32_t edits = 1 + gdj_random_below(&random, 2); edits--;) {
            uint32_t file = gdj_random_below(&random, COUNT_OF(versions));
            save(&live, versions[file].name,
                 versions[file].texts[gdj_random_below(&random, COUNT_OF(versions[file].texts))]);
        }
        Update update = gdj_workspace_update(live.workspace, live.arena);
        Live fresh = reopen_game(live.sandbox, (WorkspaceOptions){0});
        for (size_t i = 0; i < COUNT_OF(scenes); i++) {
            Str now = scene_findings(&live, scenes[i]);
            const char *difference = gdj_first_difference(live.arena, now, scene_findings(&fresh, scenes[i]));
            cr_assert_null(difference, "step %d, %s: %s", step, scenes[i], difference);
            cr_assert(gdj_str_equal(now, before[i]) || announces(&update, scenes[i]), "step %d, %s", step,
                      scenes[i]);
            before[i] = now;
        }
        gdj_workspace_free(fresh.workspace);
    }
    close_live(&live);
}
