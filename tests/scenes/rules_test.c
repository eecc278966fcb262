#include "tests/scenes/marked.h"

// clang-format off
Test(scene_rules, scripts_that_are_gone_or_misspelled) {
    expect_marks(NEW_GAME PLAYER PLAYER_SCENE SCENE("a.tscn")
        SCRIPT_AT("res://src/main/kotlin/Gone.kt", "1") " ;! error missing-script: no `res://src/main/kotlin/Gone.kt`\n"
        SCRIPT_AT("jvm://Gone.kt", "2") " ;! error missing-script: no class is registered\n"
        SCRIPT_AT("res://src/main/kotlin/player.kt", "3") " ;! warning path-case-mismatch: kotlin/Player.kt\n"
        SCRIPT_AT("res://gdj/Player.gdj", "4") " ;! error missing-script: the build does not write it\n"
        "[ext_resource type=\"PackedScene\" path=\"res://Player.tscn\" id=\"5\"] ;! warning path-case-mismatch\n"
        ROOT("Node") ATTACH("1") "\nanything = 1\n" INSTANCE("Player", "5") "\n");
}

Test(scene_rules, every_way_of_naming_a_script_leads_to_its_class) {
    expect_marks(NEW_GAME PLAYER SCENE("levels/a.tscn")
        SCRIPT_AT("jvm://Player.gdj", "virtual") "\n"
        SCRIPT_AT("../src/main/kotlin/Player.kt", "relative") "\n"
        "[ext_resource type=\"KotlinScript\" uid=\"" PLAYER_UID "\" path=\"res://Old.kt\" id=7] ;! info stale-script-path\n"
        ROOT("Node")
        CHILD("A", "Node2D") ATTACH("virtual") "\nlife = 1 ;! error lost-value\n"
        CHILD("B", "Node2D") ATTACH("relative") "\nlife = 1 ;! error lost-value\n"
        CHILD("C", "Node2D") "script = ExtResource( 7 )\nlife = 1 ;! error lost-value\n");
}

Test(scene_rules, scripts_that_cannot_be_attached) {
    expect_marks(NEW_GAME
        KOTLIN("Base") "@Script abstract class Base : Node()\n"
        KOTLIN("Bare") "class Bare : Node() { var speed = 1 }\n"
        KOTLIN("Needy") "@Script class Needy(val size: Int) : Node()\n"
        KOTLIN("Lost") "class Other : Node()\n"
        KOTLIN("Item") "@Script class Item : Resource()\n" PLAYER
        SCENE("a.tscn") USES("Base") USES("Bare") USES("Needy") USES("Lost") USES("Item") USES("Player")
        "[sub_resource type=\"Curve\" id=\"1\"]\n" ATTACH("Player") " ;! warning node-type-mismatch: this resource\n"
        ROOT("Node") ATTACH("Base") " ;! error unusable-script: abstract\n"
        CHILD("A", "Node") ATTACH("Bare") " ;! error unusable-script: not registered\nspeed = 2\n"
        CHILD("B", "Node") ATTACH("Needy") " ;! error unusable-script: constructor\n"
        CHILD("C", "Node") ATTACH("Lost") " ;! error unusable-script: finds no class\n"
        CHILD("D", "Node") ATTACH("Item") " ;! warning node-type-mismatch\n"
        CHILD("E", "Control") ATTACH("Player") " ;! warning node-type-mismatch: has the type `Control`\n"
        CHILD("F", "Sprite2D") ATTACH("Player") "\n");
}

Test(scene_rules, a_gdj_of_the_projects_own_class_is_a_leftover) {
    expect_marks(NEW_GAME PLAYER SECTION("gdj/Player.gdj") "fqName = demo.Player\n" SECTION("gdj/Ghost.gdj") "fqName = demo.Ghost\n"
        SCENE("a.tscn") SCRIPT_AT("res://gdj/Player.gdj", "1") " ;! warning missing-script: deletes\n"
        SCRIPT_AT("res://gdj/Ghost.gdj", "2") "\n"
        ROOT("Node2D") ATTACH("1") "\nlife = 1 ;! error lost-value\n"
        CHILD("A", "Node") ATTACH("2") " ;! error unusable-script: `demo.Ghost`\n");
}

Test(scene_rules, older_targets_attach_by_a_gdj_that_need_not_exist_yet) {
    expect_marks(OLD_GAME
        KOTLIN("Player") "@RegisterClass class Player : Node() { @RegisterProperty @Export var lives = 3 }\n"
        KOTLIN("Mob") "@RegisterClass class Mob : Node()\n"
        SECTION("gdj/demo/Mob.gdj") "fqName = demo.Mob\n" SECTION("gdj/demo/Mob.gdj.uid") "uid://mob\n"
        SCENE("a.tscn") SCRIPT_AT("res://gdj/demo/Player.gdj", "1") "\n" USES("Player")
        "[ext_resource type=\"Script\" uid=\"uid://mob\" path=\"res://Old.gdj\" id=\"2\"] ;! info stale-script-path\n"
        "[ext_resource type=\"Script\" uid=\"" PLAYER_UID "\" path=\"res://Old.kt\" id=\"3\"] ;! error missing-script\n"
        SCRIPT_AT("res://gdj/old/Mob.gdj", "4") " ;! warning missing-script\n"
        SCRIPT_AT("res://gdj/demo/Gone.gdj", "5") " ;! error missing-script\n"
        SCRIPT_AT("res://gdj/dependencies/lib/Gone.gdj", "6") " ;! error missing-script\n"
        ROOT("Node") ATTACH("1") "\nlives = 1\nlife = 1 ;! error lost-value\n"
        CHILD("A", "Node") ATTACH("Player") "\nlives = 1.5 ;! error wrong-value-type\n"
        CHILD("B", "Node") ATTACH("2") "\nlives = 1 ;! error lost-value: `Mob`\n");
}

Test(scene_rules, values_that_are_lost) {
    expect_marks(NEW_GAME PLAYER SCENE("a.tscn") USES("Player") ROOT("Node2D")
        "lives = 2 ;! error lost-value: before the script\n" ATTACH("Player") "\n"
        "max_sped = 2.0 ;! error lost-value: did you mean `max_speed`?\n"
        "maxSpeed = 2.0 ;! error lost-value: did you mean `max_speed`?\n"
        "live = 2 ;! error lost-value: declare it\n"
        "mana = 2 ;! error lost-value: declares `mana` but does not register it\n"
        "level = 2 ;! error lost-value: read-only\n"
        "\"odd key\" = 2 ;! error lost-value: `odd key`\n");
}

Test(scene_rules, values_on_instances_and_overrides) {
    expect_marks(NEW_GAME PLAYER PLAYER_SCENE SCENE("room.tscn") LOADS("player.tscn") ROOT("Node")
        INSTANCE("Hero", "player.tscn") "\nposition = Vector2(1, 2)\nmax_speed = 2.0\n"
        "max_sped = 2.0 ;! warning lost-value\nlives = \"x\" ;! error wrong-value-type\n"
        SCENE("hard.tscn") LOADS("room.tscn") INHERITS("room.tscn")
        "[node name=\"Hero\" parent=\".\" index=\"0\"]\narmour = 1 ;! warning lost-value: no property `armour`\n"
        SECTION("loot.tres") "[gd_resource type=\"Resource\" script_class=\"Item\" format=3]\n" USES("Item")
        "[resource]\n" ATTACH("Item") "\nprice = 1\nprize = 1 ;! error lost-value\n"
        KOTLIN("Item") "@Script class Item : Resource() { @Export var price = 0 }\n");
}

Test(scene_rules, a_reference_must_have_the_script_that_its_property_takes) {
#define HOLDER(name, value) \
    "[node name=\"" name "\" type=\"Node\" parent=\".\" node_paths=PackedStringArray(\"hero\")]\n" ATTACH("Hud") "\n" value "\n"
    expect_marks(NEW_GAME PLAYER KOTLIN("Boss") "@Script class Boss : Player()\n"
        KOTLIN("Item") "@Script class Item : Resource()\n"
        KOTLIN("Hud") "@Script class Hud : Node() {\n@Export var hero: Player? = null\n@Export var item: Item? = null\n}\n"
        SCENE("a.tscn") USES("Hud") USES("Boss") USES("Item") SCRIPT_AT("res://other.gd", "gd") "\n" LOADS("model.glb")
        "[sub_resource type=\"Resource\" id=\"bare\"]\n[sub_resource type=\"Resource\" id=\"item\"]\n" ATTACH("Item") "\n"
        ROOT("Node") CHILD("Bare", "Node2D") CHILD("Boss", "Node2D") ATTACH("Boss") "\n"
        CHILD("Foreign", "Node2D") ATTACH("gd") "\n" INSTANCE("Model", "model.glb") "\n"
        HOLDER("A", "hero = NodePath(\"../Bare\") ;! warning wrong-value-type: has none")
        HOLDER("B", "hero = NodePath(\"../A\") ;! warning wrong-value-type: has `Hud`")
        HOLDER("C", "hero = NodePath(\"../Boss\")\nitem = SubResource(\"item\")")
        HOLDER("D", "hero = NodePath(\"../Foreign\")\nitem = SubResource(\"bare\") ;! warning wrong-value-type: `Item`")
        HOLDER("E", "hero = NodePath(\"../Model\")"));
}

Test(scene_rules, numbers_that_wrap_around) {
    expect_marks(NEW_GAME KOTLIN("Bag") "@Script class Bag : Node() {\n@Export var few: Byte = 0\n"
        "@Export var some: Short = 0\n@Export var mask = 0\n@Export var many = 0\n@Export var all = 0L\n}\n"
        SCENE("a.tscn") USES("Bag") ROOT("Node") ATTACH("Bag") "\nfew = 500 ;! warning wrong-value-type: wraps\n"
        "some = -32768\nmask = 4294967295\nmany = 4294967296 ;! warning wrong-value-type\nall = 4294967296\n");
}

Test(scene_rules, values_of_the_wrong_type) {
    expect_marks(NEW_GAME PLAYER SCENE("a.tscn") USES("Player")
        "[ext_resource type=\"Texture\" path=\"res://a.png\" id=\"png\"]\n[sub_resource type=\"Curve\" id=\"curve\"]\n"
        ROOT("Node2D") ATTACH("Player") "\n"
        "max_speed = 5 ;! error wrong-value-type: takes `float`, but this value is `int`\n"
        "lives = 5.0 ;! error wrong-value-type\ntitle = &\"a\" ;! error wrong-value-type\n"
        "action = \"a\" ;! error wrong-value-type\nroute = \"a\" ;! error wrong-value-type\n"
        "home = Vector2i(1, 2) ;! error wrong-value-type\nstance = 2 ;! error enum-out-of-range: `Stance`\n"
        "target = NodePath(\"A\") ;! error missing-node-path\nicon = SubResource(\"curve\") ;! warning wrong-value-type\n"
        "[node name=\"A\" type=\"Node2D\" parent=\".\" node_paths=PackedStringArray(\"target\")]\n" ATTACH("Player") "\n"
        "max_speed = 1e3\nlives = -5\ntitle = \"a\"\naction = &\"a\"\nroute = NodePath(\"a\")\nhome = Vector2(1, 2)\n"
        "stance = 1\ntarget = NodePath(\"..\")\nicon = ExtResource(\"png\")\n"
        "[node name=\"B\" type=\"Node2D\" parent=\".\" node_paths=PackedStringArray(\"target\", \"route\")]\n" ATTACH("Player") "\n"
        "max_speed = -inf\nicon = null\nlives = null ;! error wrong-value-type: `null`\n"
        "route = NodePath(\"..\") ;! error wrong-value-type: node_paths\n"
        "target = NodePath(\"../T\") ;! warning wrong-value-type: `Timer`\n" CHILD("T", "Timer"));
}

Test(scene_rules, arrays_of_nodes_need_node_paths_too) {
    expect_marks(NEW_GAME KOTLIN("Squad") "@Script class Squad : Node() {\n"
        "@Export var members = VariantArray<Node2D>()\n@Export var routes = VariantArray<NodePath>()\n}\n"
        SCENE("a.tscn") USES("Squad") ROOT("Node") ATTACH("Squad") "\n"
        "members = [NodePath(\"A\")] ;! error missing-node-path\nroutes = Array[NodePath]([NodePath(\"A\")])\n"
        "[node name=\"A\" type=\"Node2D\" parent=\".\" node_paths=PackedStringArray(\"members\")]\n" ATTACH("Squad") "\n"
        "members = [NodePath(\".\")]\nroutes = PackedStringArray() ;! error wrong-value-type\n");
}

Test(scene_rules, connections) {
    expect_marks(NEW_GAME PLAYER PLAYER_SCENE CHILD("T", "Timer") CHILD("S", "HSlider")
        CONNECT("timeout", "T", ".", "on_timeout", "") "\n"
        CONNECT("timeout", "T", ".", "_on_timeout", "") " ;! error missing-method: did you mean `on_timeout`?\n"
        CONNECT("timeout", "T", ".", "rest", "") " ;! error missing-method: does not register it\n"
        CONNECT("timeout", "T", ".", "queueFree", "") " ;! error missing-method\n"
        CONNECT("dead", ".", ".", "heal", "") " ;! error missing-signal\n"
        CONNECT("died", ".", ".", "heal", " flags=3") "\n"
        CONNECT("died", ".", ".", "on_timeout", "") " ;! error argument-mismatch: takes 0 arguments, but the connection passes 1\n"
        CONNECT("died", ".", ".", "on_timeout", " unbinds=1") "\n"
        CONNECT("died", ".", ".", "on_timeout", " unbinds=1 binds= [1]") "\n"
        CONNECT("timeout", "T", ".", "heal", " binds= [10]") "\n"
        CONNECT("timeout", "T", ".", "heal", " binds= [1.5]") " ;! error argument-mismatch: passes `float`\n"
        CONNECT("timeout", "T", ".", "on_timeout", " flags=18") " ;! error argument-mismatch\n"
        CONNECT("value_changed", "S", ".", "heal", "") " ;! warning argument-mismatch: passes `float`\n"
        CONNECT("died", ".", "T", "start", "") "\n"
        CONNECT("died", ".", "T", "stop", "") " ;! warning argument-mismatch: the engine's `stop`\n");
}

Test(scene_rules, a_notification_handler_cannot_be_connected) {
    expect_marks(NEW_GAME KOTLIN("Door") "@Script class Door : Node() { @Notification(10) fun onEnter() {} }\n"
        SCENE("a.tscn") USES("Door") ROOT("Node") ATTACH("Door") "\n"
        CONNECT("ready", ".", ".", "on_enter", "") " ;! error missing-method: notification\n");
}

Test(scene_rules, inherited_connections_reach_the_replacing_script) {
    expect_marks(NEW_GAME PLAYER KOTLIN("Hero") "@Script class Hero : Player()\n" KOTLIN("Ghost") "@Script class Ghost : Node2D()\n"
        PLAYER_SCENE CONNECT("ready", ".", ".", "on_timeout", "") "\n"
        SCENE("hero.tscn") LOADS("player.tscn") USES("Hero") INHERITS("player.tscn") ATTACH("Hero") "\n"
        SCENE("ghost.tscn") LOADS("hero.tscn") USES("Ghost") INHERITS("hero.tscn")
        ATTACH("Ghost") " ;! warning missing-method: `player.tscn` connects the function `on_timeout`\n");
}

#define TRACK(number, type, path) "tracks/" number "/type = \"" type "\"\ntracks/" number "/path = NodePath(\"" path "\")"
#define CALL(method, arguments) "{\"args\": [" arguments "], \"method\": &\"" method "\"},"

Test(scene_rules, tracks) {
    expect_marks(NEW_GAME PLAYER SCENE("a.tscn") USES("Player") "[sub_resource type=\"Animation\" id=\"walk\"]\n"
        TRACK("0", "value", "%Hero:lives") "\n" TRACK("1", "value", "Hero:position:x") "\n"
        TRACK("2", "value", "%Hero:life") " ;! warning broken-track: no property `life`\n"
        TRACK("3", "bezier", "Hero:level") " ;! warning broken-track: read-only\n"
        TRACK("4", "value", "Hero:life") "\ntracks/4/enabled = false\n" TRACK("5", "value", "Nobody:life") "\n"
        TRACK("6", "method", "Hero") "\ntracks/6/keys = {\n\"times\": PackedFloat32Array(0, 1),\n\"values\": [\n"
        CALL("heal", "1") CALL("hide", "") "\n" CALL("rest", "") " ;! warning broken-track: calls nothing\n"
        CALL("heal", "") " ;! warning argument-mismatch: the track passes 0\n]}\n"
        "[sub_resource type=\"AnimationLibrary\" id=\"all\"]\n_data = {\n&\"walk\": SubResource(\"walk\")\n}\n"
        ROOT("Node") CHILD("Hero", "Node2D") "unique_name_in_owner = true\n" ATTACH("Player") "\n"
        CHILD("Old", "AnimationPlayer") "libraries = {\n&\"\": SubResource(\"all\")\n}\n");
}

Test(scene_rules, a_shared_animation_is_judged_for_each_scene_that_plays_it) {
    expect_marks(NEW_GAME PLAYER KOTLIN("Ghost") "@Script class Ghost : Node2D()\n"
        SECTION("walk.tres") "[gd_resource type=\"Animation\" format=3]\n[resource]\n" TRACK("0", "value", ".:lives") "\n"
        SECTION("all.tres") "[gd_resource type=\"AnimationLibrary\" format=3]\n" LOADS("walk.tres")
        "[resource]\n_data = { \"walk\": ExtResource(\"walk.tres\") }\n"
        SCENE("a.tscn") LOADS("all.tres") USES("Ghost") PLAYER_ROOT CHILD("Ghost", "Node2D") ATTACH("Ghost") "\n"
        CHILD("A", "AnimationPlayer") "libraries/ = ExtResource(\"all.tres\")\n"
        CHILD("B", "AnimationPlayer") "root_node = NodePath(\"../Ghost\")\n"
        "libraries/ = ExtResource(\"all.tres\") ;! warning broken-track: `Ghost` has no property `lives`\n");
}

Test(scene_rules, autoloads) {
    expect_marks(NEW_GAME "[autoload]\n"
        "A=\"*res://src/main/kotlin/Player.kt\"\nB=\"*" PLAYER_UID "\"\nC=\"*uid://unknown\"\nD=\"res://player.tscn\"\nE=\"*res://gone.gd\"\n"
        "F=\"*res://src/main/kotlin/Gone.kt\" ;! error bad-autoload: there is no\n"
        "G=\"*res://src/main/kotlin/Item.kt\" ;! error bad-autoload: no node\n"
        "H=\"*res://src/main/kotlin/Bare.kt\" ;! error bad-autoload: not registered\n"
        "I=\"*res://gone.tscn\" ;! error bad-autoload\n"
        PLAYER PLAYER_SCENE KOTLIN("Item") "@Script class Item : Resource()\n" KOTLIN("Bare") "class Bare : Node()\n");
}

Test(scene_rules, a_cycle_is_reported_once) {
    expect_marks(NEW_GAME
        SCENE("c.tscn") LOADS("a.tscn") ROOT("Node") INSTANCE("A", "a.tscn") "\n"
        SCENE("b.tscn") LOADS("c.tscn") LOADS("a.tscn") INHERITS("c.tscn") INSTANCE("A", "a.tscn") "\n"
        SCENE("a.tscn") LOADS("b.tscn") ROOT("Node") INSTANCE("B", "b.tscn") " ;! error scene-cycle: `res://b.tscn`\n"
        INSTANCE("Again", "b.tscn") "\n"
        SCENE("0.tscn") LOADS("b.tscn") INHERITS("b.tscn")
        SCENE("self.tscn") LOADS("self.tscn") ROOT("Node") INSTANCE("Me", "self.tscn") " ;! error scene-cycle: is this scene\n");
}

#define RESOURCE(path) SECTION(path) "[gd_resource type=\"Resource\" format=3]\n"
#define REFERS(path, mark) "[ext_resource path=\"res://" path "\" id=\"1\"]" mark "\n"

Test(scene_rules, so_is_a_cycle_of_references) {
    expect_marks(NEW_GAME
        RESOURCE("winter.tres") LOADS("spring.tres") RESOURCE("spring.tres") REFERS("winter.tres", " ;! warning scene-cycle: `res://winter.tres` in turn")
        RESOURCE("self.tres") REFERS("self.tres", " ;! warning scene-cycle: is this file")
        SCENE("level.tscn") REFERS("menu.tscn", " ;! warning scene-cycle") ROOT("Node")
        SCENE("menu.tscn") LOADS("level.tscn") LOADS("winter.tres") INHERITS("level.tscn")
        SCENE("title.tscn") LOADS("menu.tscn") LOADS("level.tscn") ROOT("Node"));
}

Test(scene_rules, a_path_that_many_nodes_instance_has_one_finding) {
    expect_marks(NEW_GAME SCENE("rock.tscn") ROOT("Node") SCENE("a.tscn") REFERS("Rock.tscn", " ;! warning path-case-mismatch")
        ROOT("Node") INSTANCE("A", "1") "\n" INSTANCE("B", "1") "\n");
}

Test(scene_rules, a_file_that_cannot_be_read_gets_one_finding) {
    expect_marks(NEW_GAME PLAYER PLAYER_SCENE "life = 1\n"
        "<<<<<<< HEAD ;! error unreadable-scene: merge conflict\nlives = 1\n=======\nlives = 2\n>>>>>>> topic\n"
        SCENE("inside.tscn") ROOT("Node") "data = {\n\"a\": 1,\n<<<<<<< HEAD ;! error unreadable-scene: merge conflict\n=======\n>>>>>>> b\n}\n"
        SCENE("cut.tscn") ROOT("Node") "data = PackedInt32Array(1, ;! error unreadable-scene: never closed\n"
        SCENE("stray.tscn") ROOT("Node") "words ;! error unreadable-scene: `=`\nvisible = false\n"
        SECTION("large.tres") "version https://git-lfs.example/spec/v1 ;! warning unreadable-scene: git lfs pull\nsize 12\n"
        SCENE("outer.tscn") LOADS("player.tscn") INHERITS("player.tscn") "life = 1\n");
}

Test(scene_rules, a_finding_that_only_a_previewed_mode_causes_says_so) {
    expect_marks_with(NEW_GAME PLAYER PLAYER_SCENE "life = 1 ;! error lost-value: `Player` has no property\n"
        CONNECT("died", ".", ".", "heal", "") " ;! warning missing-signal: only in Explicit, which is previewed while the build uses Inferred\n",
        (WorkspaceOptions){.has_mode = true, .mode = MODE_EXPLICIT});
}

Test(scene_rules, java_and_scala_scripts) {
    expect_marks(NEW_GAME
        SECTION("src/main/java/Mob.java") GODOT "@Script public class Mob extends Node { @Export public int maxHealth; }\n"
        SECTION("src/main/scala/Bat.scala") "import godot.annotation.*\n@Script class Bat extends godot.api.Node { @Register def flap(): Unit = {} }\n"
        SCENE("a.tscn") SCRIPT_AT("res://src/main/java/Mob.java", "1") "\n" SCRIPT_AT("res://src/main/scala/Bat.scala", "2") "\n"
        ROOT("Node") ATTACH("1") "\nmax_health = 1\nhealth = 1 ;! error lost-value\n" CHILD("B", "Node") ATTACH("2") "\n"
        CONNECT("ready", ".", "B", "flap", "") "\n" CONNECT("ready", ".", "B", "fly", "") " ;! error missing-method\n");
}
// clang-format on

Test(scene_rules, a_finding_points_at_the_declaration) {
    Live live = open_game(NEW_GAME PLAYER PLAYER_SCENE "max_sped = 2.0\n");
    Finding finding = findings_in(&live, "player.tscn").items[0];
    cr_expect(gdj_str_is(finding.class_name, "demo.Player") && gdj_str_is(finding.member, "max_sped"));
    cr_assert_eq(finding.related.count, 1);
    Related related = finding.related.items[0];
    cr_expect(
        gdj_str_is(gdj_span_text(gdj_workspace_text(live.workspace, live.arena, related.path), related.span),
                   "maxSpeed"));
    close_live(&live);
}
