// What looks like a fault and is none, or cannot be judged.
#include "tests/scenes/marked.h"
#include "tests/support/built_game.h"

// clang-format off
#define FAULTY(path) SCENE(path) SCRIPT_AT("res://Gone.kt", "1") "\n" PLAYER_ROOT "life = 1\n"

Test(scene_traps, hidden_and_dynamic_keys_of_the_engine) {
    expect_marks(NEW_GAME KOTLIN("Hud") "@Script class Hud : Node()\n"
        SCENE("hud.tscn") USES("Hud") ROOT("Button") "from_the_future = 1\n" ATTACH("Hud") "\n"
        "layout_mode = 1\ntext = \"by hand\"\nmetadata/note = 1\n"
        CHILD("Map", "GridMap") ATTACH("Hud") "\n"
        SCENE("a.tscn") LOADS("hud.tscn") ROOT("Node") INSTANCE("Hud", "hud.tscn") "\n"
        "layout_mode = 1\nanchors_preset = 15\noffset_left = 1.0\ntheme_override_colors/font_color = Color(1, 1, 1, 1)\n_import_path = NodePath(\"\")\n"
        "[node name=\"Map\" parent=\"Hud\"]\ndata = {}\n");
}

Test(scene_traps, a_script_that_takes_any_key) {
    expect_marks(NEW_GAME KOTLIN("Open") "@Script class Open : Node() { override fun _set(name: StringName, value: Any) = true }\n"
        KOTLIN("Listed") "@Script class Listed : Node() { override fun _getPropertyList() = VariantArray<Dictionary<*, *>>() }\n"
        SCENE("a.tscn") USES("Open") USES("Listed") ROOT("Node") ATTACH("Open") "\nanything = 1\n"
        CHILD("A", "Node") ATTACH("Listed") "\nanything = 1\n");
}

Test(scene_traps, inherited_members_and_those_of_the_nodes_own_class) {
    expect_marks(NEW_GAME PLAYER KOTLIN("Hero") "interface Mortal { @Register fun die() {} }\n@Script class Hero : Player(), Mortal\n"
        SCENE("a.tscn") USES("Hero") ROOT("Area2D") ATTACH("Hero") "\nlives = 1\nmonitoring = false\n"
        CONNECT("mouse_entered", ".", ".", "on_timeout", "") "\n" CONNECT("mouse_entered", ".", ".", "die", "") "\n");
}

Test(scene_traps, engine_methods_and_signals) {
    expect_marks(NEW_GAME PLAYER PLAYER_SCENE CHILD("B", "Button")
        CONNECT("pressed", "B", ".", "queue_free", "") "\n" CONNECT("toggled", "B", ".", "set_visible", "") "\n"
        CONNECT("pressed", "B", ".", "free", "") "\n" CONNECT("pressed", "B", ".", "print_orphan_nodes", "") "\n"
        CONNECT("visibility_changed", ".", ".", "hide", "") "\n" CONNECT("died", ".", "B", "call_deferred", " binds= [1, 2]") "\n");
}

Test(scene_traps, other_languages) {
    expect_marks(NEW_GAME PLAYER SECTION("hud.gd") "extends Node\n"
        SCENE("a.tscn") SCRIPT_AT("res://hud.gd", "gd") "\n" SCRIPT_AT("res://Gone.cs", "cs") "\n"
        "[sub_resource type=\"GDScript\" id=\"inner\"]\nscript/source = \"extends Node\n[node name=\\\"x\\\"]\n\"\n" PLAYER_ROOT
        CHILD("G", "Node") ATTACH("gd") "\nanything = 1\n" CHILD("C", "Node") ATTACH("cs") "\n"
        CHILD("I", "Node") "script = SubResource(\"inner\")\nanything = 1\n"
        CONNECT("hit", "G", ".", "heal", "") "\n" CONNECT("died", ".", "C", "OnDied", "") "\n" CONNECT("died", ".", "I", "queue_free", "") "\n");
}

Test(scene_traps, signals_added_while_the_game_runs) {
    expect_marks(NEW_GAME KOTLIN("Base") "abstract class Base : Node() { init { addUserSignal(\"late\") } }\n"
        KOTLIN("Door") "@Script class Door : Base()\n"
        SCENE("a.tscn") USES("Door") ROOT("Node") ATTACH("Door") "\n" CONNECT("late", ".", ".", "queue_free", "") "\n");
}

Test(scene_traps, binary_imported_and_placeholder_scenes) {
    expect_marks(NEW_GAME PLAYER PLAYER_SCENE SECTION("ship.glb") "glTF\n" SECTION("cave.scn") "RSRC\n"
        SCENE("a.tscn") LOADS("ship.glb") LOADS("cave.scn") LOADS("gone.tscn") USES("Player") ROOT("Node")
        INSTANCE("Ship", "ship.glb") "\n" ATTACH("Player") "\nanything = 1\nmax_sped = 1.0 ;! warning lost-value\n"
        INSTANCE("Cave", "cave.scn") "\nanything = 1\n[node name=\"Deep\" parent=\"Cave/Hall\"]\nanything = 1\n"
        INSTANCE("Gone", "gone.tscn") "\n[node name=\"Later\" parent=\".\" instance_placeholder=\"res://player.tscn\"]\nlife = 1\n"
        CONNECT("opened", "Cave/Door", "Ship", "anything", "") "\n");
}

Test(scene_traps, an_engine_class_that_is_not_known) {
    expect_marks(NEW_GAME PLAYER SCENE("a.tscn") USES("Player") ROOT("Terrain3D") "lives = 1\n" ATTACH("Player") "\nanything = 1\n"
        CONNECT("baked", ".", ".", "bake", "") "\n" CONNECT("baked", ".", ".", "heal", "") "\n");
}

Test(scene_traps, registered_and_not_exported) {
    expect_marks(NEW_GAME KOTLIN("Door") "@Script class Door : Node() { @Visible var open = false }\n"
        SCENE("a.tscn") USES("Door") ROOT("Node") ATTACH("Door") "\nopen = true\n");
}

Test(scene_traps, a_script_that_is_replaced_or_removed_further_out) {
    expect_marks(NEW_GAME PLAYER KOTLIN("Ghost") "@Script class Ghost : Node2D() { @Export var chill = 1 }\n" PLAYER_SCENE "lives = 1\n"
        SCENE("a.tscn") LOADS("player.tscn") USES("Ghost") ROOT("Node")
        INSTANCE("A", "player.tscn") "\nlives = 2\n" ATTACH("Ghost") "\nchill = 2\n"
        INSTANCE("B", "player.tscn") "\nscript = null\nlife = 2\n");
}

Test(scene_traps, folders_that_the_editor_skips_copies_and_addons) {
    expect_marks(NEW_GAME PLAYER SECTION("skipped/.gdignore") FAULTY("skipped/deep/a.tscn") SECTION("nested/project.godot") FAULTY("nested/a.tscn")
        FAULTY(".godot/a.tscn") FAULTY(".hidden/a.tscn") FAULTY("build/a.tscn") FAULTY("android/a.tscn") FAULTY("addons/kit/a.tscn")
        SECTION("skipped/Tool.kt") "class Tool\n" SCENE("a.tscn") SCRIPT_AT("res://skipped/Tool.kt", "1") "\n" ROOT("Node") ATTACH("1") "\n");
}

Test(scene_traps, a_stale_uid_or_path_still_loads) {
    expect_marks(NEW_GAME PLAYER SECTION("player.tscn") "[gd_scene format=3 uid=\"uid://scene\"]\n" PLAYER_ROOT
        SECTION("hud.gd") "extends Node\n" SECTION("hud.gd.uid") "uid://hud\r\n" SCENE("a.tscn")
        "[ext_resource type=\"Script\" uid=\"uid://stale\" path=\"res://src/main/kotlin/Player.kt\" id=\"1\"]\n"
        "[ext_resource type=\"Script\" uid=\"uid://hud\" path=\"res://Hud.kt\" id=\"2\"]\n"
        "[ext_resource type=\"PackedScene\" uid=\"uid://scene\" path=\"res://old.tscn\" id=\"3\"]\n"
        "[ext_resource type=\"Script\" uid=\"" PLAYER_UID "\" path=\"res://src/main/kotlin/PLAYER.kt\" id=\"4\"] ;! info stale-script-path\n"
        ROOT("Node2D") ATTACH("1") "\nlives = 1\n" INSTANCE("Moved", "3") "\nlife = 1 ;! warning lost-value\n");
}

Test(scene_traps, sources_with_syntax_errors_or_unknown_ancestors) {
    expect_marks(NEW_GAME KOTLIN("Base") "abstract class Base : Node() { @Export var lives: = \n fun (\n"
        KOTLIN("Door") "@Script class Door : Base()\n" KOTLIN("Gate") "@Script class Gate : lib.Portal()\n" KOTLIN("Half") "@Script class \n"
        SCENE("a.tscn") USES("Door") USES("Gate") USES("Half") SCRIPT_AT("jvm://Half.kt", "1") "\n"
        ROOT("Node") ATTACH("Door") "\nlife = 1\n" CHILD("G", "Node") ATTACH("Gate") "\nlife = 1\n" CHILD("H", "Node") ATTACH("Half") "\n"
        CONNECT("gone", ".", "G", "gone", "") "\n");
}

Test(scene_traps, what_an_annotation_processor_may_add) {
    expect_marks(NEW_GAME SECTION("src/main/java/Mob.java") GODOT "@Script @lombok.NoArgsConstructor public class Mob extends Node { Mob(int size) {} }\n"
        SCENE("a.tscn") SCRIPT_AT("res://src/main/java/Mob.java", "1") "\n" ROOT("Node") ATTACH("1") "\n");
}

Test(scene_traps, a_library_that_was_not_found) {
    expect_marks(PLUGIN("0.17.1-4.7.2") "dependencies { implementation(\"lib:mobs:1.0\") }\n" SETTINGS
        SECTION("gdj/mobs/Slime.gdj") "fqName = lib.Slime\n" SCENE("a.tscn") SCRIPT_AT("res://gdj/mobs/Slime.gdj", "1") "\n"
        SCRIPT_AT("res://gdj/mobs/Bat.gdj", "2") "\n" SCRIPT_AT("jvm://Own.kt", "3") " ;! error missing-script\n"
        ROOT("Node") ATTACH("1") "\nanything = 1\n");
}

Test(scene_traps, classes_of_a_library_module) {
    expect_marks(PLUGIN("0.17.1-4.7.2") "dependencies { implementation(project(\":lib\")) }\n" SETTINGS
        SECTION("settings.gradle.kts") "include(\"lib\")\n"
        SECTION("lib/build.gradle.kts") "plugins { id(\"com.utopia-rise.godot-kotlin-jvm\") }\ngodot { isLibrary.set(true) }\n"
        SECTION("lib/src/main/kotlin/Mob.kt") "package demo\n" GODOT "@Script open class Mob : Node() { @Export var health = 1 }\n"
        KOTLIN("Boss") "@Script class Boss : Mob()\n"
        SCENE("a.tscn") USES("Boss") SCRIPT_AT("res://gdj/lib/Mob.gdj", "1") "\n" ROOT("Node") ATTACH("Boss") "\nhealth = 2\n"
        CHILD("A", "Node") ATTACH("1") "\nhealth = 2\nwealth = 2 ;! error lost-value\n");
}

Test(scene_traps, what_code_adds_and_files_that_are_not_for_godot_4) {
    expect_marks(NEW_GAME PLAYER PLAYER_SCENE CHILD("Plain", "Node")
        CONNECT("spawned", "Nobody", ".", "heal", "") "\n" CONNECT("died", ".", "Plain", "scripted_later", "") "\n"
        SECTION("old.tscn") "[gd_scene load_steps=2 format=2]\n" SCRIPT_AT("res://Gone.kt", "1") "\n( not read\n");
}
// clang-format on

Test(scene_traps, the_source_counts_and_the_last_build_only_adds_evidence) {
    const char *scene =
        "[gd_scene format=3]\n" USES("Door") ROOT("Portal") ATTACH("Door") "\nkey = 1\nlock = 1\n";
    Live live = open_game(NEW_GAME KOTLIN("Door") "@Script class Door : Node() { @Export var key = 0 }\n");
    save(&live, "a.tscn", scene);
    gdj_build_game(live.sandbox, ".");
    gdj_workspace_read_file(live.workspace, gdj_sandbox_path(live.sandbox, "jvm/main.jar"));
    type_text(&live, "src/main/kotlin/Door.kt",
              STR("package demo\n" GODOT "@Script class Door : Node() { @Export var lock = 0 }\n"));
    gdj_workspace_update(live.workspace, live.arena);
    Findings findings = findings_in(&live, "a.tscn");
    cr_assert_eq(findings.count, 1);
    cr_expect(gdj_str_contains(findings.items[0].message,
                               STR("no longer has the property `key` of the last build")));
    close_live(&live);
}
