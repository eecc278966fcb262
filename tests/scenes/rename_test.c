// `check --fix --unsafe-fixes` carries scenes through a rename, and leaves them alone when it cannot be sure.
#include "analysis/resources/identity.h"
#include "tests/cli/expect.h"
#include "tests/support/built_game.h"

#include <stdio.h>

#define SOURCES "src/main/kotlin/"
#define HEADER "[gd_scene format=3]\n"
#define USES(name) "[ext_resource type=\"Script\" path=\"res://" SOURCES name ".kt\" id=\"1\"]\n"
#define ROOT "[node name=\"Root\" type=\"Node\"]\nscript = ExtResource(\"1\")\n"
#define SCENE(keys) HEADER USES("Player") ROOT keys
#define CONNECTION(signal, method)                                                                           \
    "[connection signal=\"" signal "\" from=\".\" to=\".\" method=\"" method "\"]\n"

static void open_game(void) {
    open_sandbox();
    write_files(BUILD_SCRIPT("build.gradle.kts") FILE_AT("project.godot") "config_version=5\n");
}

TestSuite(renames, .init = open_game, .fini = close_sandbox);

#define TEXT(...) gdj_str_format(sandbox->arena, __VA_ARGS__).data

static void put(const char *path, const char *text) {
    gdj_sandbox_write(sandbox, path, gdj_str(text));
}

static void put_class(const char *name, const char *base, const char *members) {
    put(TEXT(SOURCES "%s.kt", name),
        TEXT(IMPORTS "@Script open class %s : %s() {\n%s\n}\n", name, base, members));
}

static void put_player(const char *members) {
    put_class("Player", "Node", members);
}

static void build(void) {
    gdj_build_game(sandbox, ".");
}

static CommandResult mend(void) {
    return GDJLS("check", "--fix", "--unsafe-fixes");
}

static void expect_file(const char *path, const char *expected) {
    Str text = gdj_sandbox_read(sandbox, path);
    cr_expect_str_eq(text.data, expected, "%s is\n%s\nexpected\n%s", path, text.data, expected);
}

static void expect_mended(const char *before, const char *after) {
    put("main.tscn", before);
    mend();
    expect_file("main.tscn", after);
}

static void expect_left(const char *scene) {
    expect_mended(scene, scene);
}

static const char *uid_of(const char *name, const char *file) {
    return gdj_uid_text(sandbox->arena, gdj_script_uid(gdj_str(name), gdj_str(file))).data;
}

static const char *scene_of(const char *name, const char *path, const char *keys) {
    return TEXT(HEADER "[ext_resource type=\"Script\" uid=\"%s\" path=\"res://%s\" id=\"1\"]\n" ROOT "%s",
                uid_of(name, path), path, keys);
}

Test(renames, a_misspelt_key_on_an_instance_is_mended_only_when_asked) {
#define LEVEL(key)                                                                                           \
    "[gd_scene format=3]\r\n[ext_resource type=\"PackedScene\" path=\"res://pad.tscn\" id=\"1\"]\r\n"        \
    "[node name=\"É\" type=\"Node\"]\r\ndata = \"two\r\nlines\"\r\n"                                        \
    "[node name=\"Pad\" parent=\".\" instance=ExtResource(\"1\")]\r\n" key "=  16.0 ; impulse_strenght\r\n"
    put_player("@Export var impulseStrength = 10.0");
    put("pad.tscn", SCENE(""));
    put("main.tscn", LEVEL("impulse_strenght"));
    GDJLS("check", "--fix");
    expect_file("main.tscn", LEVEL("impulse_strenght"));
    expect_mended(LEVEL("impulse_strenght"), LEVEL("impulse_strength"));
}

Test(renames, a_similar_name_may_be_another_thing) {
    put_player(
        "@Export var maxSpeed = 1\n@Export var slot2 = 1\n@Export var weight = 1\n@Export var offsetY = 1\n"
        "@Export var targets = 1\n@Export var health = 1.0");
    expect_left(SCENE("min_speed = 2\nslot1 = 2\nheight = 2\noffset_x = 2\ntarget = 2\nhelth = \"full\"\n"));
}

Test(renames, no_key_or_connection_is_written_twice) {
    put_player("@Export var health = 1\n@Register fun onReady() {}");
    expect_left(SCENE("helth = 2\nhealth = 3\n"));
    expect_left(SCENE("helth = 2\nhaelth = 3\n"));
    expect_left(SCENE(CONNECTION("ready", "on_raedy") CONNECTION("ready", "on_ready")));
}

Test(renames, every_kind_of_use_follows_the_last_build_through_subclasses) {
#define MEMBERS(property, node, signal, method)                                                              \
    "@Export var " property " = 1\n@Export var " node ": Node? = null\nval " signal " by signal0()\n"        \
    "@Register fun " method "() {}"
#define LEVEL_OF(property, node, signal, method)                                                             \
    HEADER USES(                                                                                             \
        "Boss") "[sub_resource type=\"Animation\" id=\"a\"]\n"                                               \
                "tracks/0/type = \"value\"\ntracks/0/path = NodePath(\".:" property "\")\n"                  \
                "tracks/1/type = \"method\"\ntracks/1/path = NodePath(\".\")\n"                              \
                "tracks/1/keys = {\"values\": [{\"args\": [], \"method\": &\"" method "\"}]}\n"              \
                "[sub_resource type=\"AnimationLibrary\" id=\"l\"]\n_data = {&\"a\": SubResource(\"a\")}\n"  \
                "[node name=\"Root\" type=\"Node\" node_paths=PackedStringArray(\"" node "\")]\n"            \
                "script = ExtResource(\"1\")\n" property " = 2\n" node " = NodePath(\"Anim\")\n"             \
                "[node name=\"Anim\" type=\"AnimationPlayer\" parent=\".\"]\n"                               \
                "libraries/ = SubResource(\"l\")\n" CONNECTION(signal, method)
    put_player(MEMBERS("speed", "target", "died", "onHit"));
    put_class("Boss", "Player", "");
    put_class("Car", "Node", "@Export var speed = 1");
    put("car.tscn", HEADER USES("Car") ROOT "speed = 5\n");
    put("player.tscn", SCENE("speed = 3\n"));
    build();
    put_player(MEMBERS("pace", "prey", "fell", "hurt"));
    expect_mended(LEVEL_OF("speed", "target", "died", "on_hit"), LEVEL_OF("pace", "prey", "fell", "hurt"));
    expect_file("player.tscn", SCENE("pace = 3\n"));
    expect_file("car.tscn", HEADER USES("Car") ROOT "speed = 5\n");
}

Test(renames, the_last_build_settles_nothing_that_has_two_readings) {
    static const char *const versions[] = {
        "@Export var one = 1\n@Export var two = 1\n@Export var healthy = true",     // Either may be either.
        "@Export var mana = 1\n@Export var healthy = true\n@Export var luck = 1",   // In another place.
        "@Export var pace = 1.0\n@Export var mana = 1\n@Export var healthy = true", // Of another type.
        "@Export var a = 1\n@Export var b = 1\n@Export var mana = 1\n@Export var healthy = true",
        "@Export var mana = 1\n@Export var healthy = true"};
    put_player("@Export var speed = 1\n@Export var mana = 1\n@Export var healthy = true");
    build();
    for (size_t i = 0; i < COUNT_OF(versions); i++) {
        put_player(versions[i]);
        expect_left(SCENE("speed = 2\n"));
    }
}

static const char *flags(int count) {
    StrBuilder text = {.arena = sandbox->arena};
    for (int i = 0; i < count; i++)
        gdj_append_format(&text, "@Export var flag%d = true\n", i);
    return gdj_built(&text).data;
}

Test(renames, nothing_is_followed_through_a_class_that_was_rewritten) {
    put_player("@Export var speed = 1");
    build();
    put_player(TEXT("@Export var pace = 1\n%s", flags(100)));
    expect_left(SCENE("speed = 2\n"));
    put_player(TEXT("@Export var pace = 1\n%s", flags(99)));
    expect_mended(SCENE("speed = 2\n"), SCENE("pace = 2\n"));
}

Test(renames, two_scripts_that_are_gone_have_not_both_become_one) {
    put_player("");
    put("other.tscn", scene_of("b.Player", SOURCES "b/Player.kt", ""));
    expect_left(scene_of("a.Player", SOURCES "a/Player.kt", ""));
    gdj_sandbox_remove(sandbox, "other.tscn");
    expect_mended(scene_of("a.Player", SOURCES "a/Player.kt", ""),
                  scene_of("Player", SOURCES "Player.kt", ""));
}

Test(renames, a_member_that_was_there_all_along_is_no_new_name) {
    put_player("@Export var color = 1\n@Export var colour = 1\n@Register fun onHit() {}");
    build();
    put_player("@Export var color = 1\noverride fun _ready() {}");
    expect_left(SCENE("colour = 2\n" CONNECTION("ready", "on_hit")));
}

Test(renames, an_annotated_override_is_no_new_name) {
    put_player("@Register fun onHit() {}");
    build();
    put_player("@Register override fun _ready() {}");
    expect_left(SCENE(CONNECTION("ready", "on_hit")));
    expect_without(GDJLS("check").out, "to `_ready`");
}

Test(renames, only_a_function_that_takes_the_arguments_is_offered) {
    put_player("@Register fun start() {}\n@Register fun hurt(amount: Int) {}");
    put("main.tscn", SCENE(CONNECTION("ready", "begin")));
    Str out = GDJLS("check").out;
    EXPECT_IN_ORDER(out, "Rename `begin` to `start`");
    expect_without(out, "`hurt`");
}

Test(renames, a_property_with_other_annotations_is_another_one) {
    put_player("@Export @DoubleRange(0.0, 9.0) var speed = 1.0");
    build();
    put_player("@Export var coins = 1.0");
    expect_left(SCENE("speed = 2.0\n"));
    put_player("@Export @DoubleRange(0.0, 99.0) var coins = 1.0");
    expect_left(SCENE("speed = 2.0\n"));
    put_player("@Export @DoubleRange(0.0, 9.0) var pace = 1.0");
    expect_mended(SCENE("speed = 2.0\n"), SCENE("pace = 2.0\n"));
}

static void initialise(ClassWriter *class, const char *name, const char *descriptor) {
    gdj_add_field(class, ACC_PRIVATE, gdj_str(name), gdj_str(descriptor));
    gdj_code_member(class, OP_PUTFIELD, (MemberReference){class->name, gdj_str(name), gdj_str(descriptor)});
}

// With the class itself in the JAR, as a real build leaves it.
static void build_compiled_player(void) {
    put_player("@Export var maxSpeed = 300\n@Export var title = \"Sir\"\n@Export var armed = false\n"
               "@Register fun jump() {}\n@Register fun onHit() {}\n@Register fun land() {}");
    ClassWriter *class = gdj_start_class(sandbox->arena, STR("Player"), "godot/api/Node", ACC_PUBLIC);
    gdj_code(class, OP_ALOAD_0);
    gdj_code_int(class, 300);
    initialise(class, "maxSpeed", "I");
    gdj_code(class, OP_ALOAD_0);
    gdj_code_string(class, STR("Sir"));
    initialise(class, "title", "Ljava/lang/String;");
    gdj_add_field(class, ACC_PRIVATE, STR("armed"), STR("Z"));
    static const char *const methods[] = {"<init>", "jump", "onHit", "land"};
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        gdj_code(class, OP_RETURN);
        gdj_end_method(class, ACC_PUBLIC, methods[i], "()V");
    }
    JarEntries entries = gdj_game_entries(sandbox, ".");
    VEC_PUSH(sandbox->arena, entries, (JarEntry){STR("Player.class"), gdj_class_bytes(class)});
    gdj_write_jar(sandbox, "jvm/main.jar", entries);
}

Test(renames, another_initial_value_or_place_tells_a_new_member_from_a_renamed_one) {
#define USES_ALL(speed, title, armed, method)                                                                \
    SCENE(speed " = 2\n" title " = \"\"\n" armed " = true\n" CONNECTION("ready", method))
    const char *old = USES_ALL("max_speed", "title", "armed", "on_hit");
    build_compiled_player();
    put_player("@Export var coins = 0\n@Export var motto = \"Hi\"\n@Export var alive = true\n"
               "@Register fun jump() {}\n@Register fun land() {}\n@Register fun reset() {}");
    expect_left(old);
    EXPECT_IN_ORDER(GDJLS("check").out, "Rename `max_speed` to `coins`");
    put_player("@Export var pace = 300\n@Export var rank = \"Sir\"\n@Export var ready = false\n"
               "@Register fun jump() {}\n@Register fun hurt() {}\n@Register fun land() {}");
    expect_mended(old, USES_ALL("pace", "rank", "ready", "hurt"));
    put_player("@Export var topSpeed = 350\n@Export var title = \"Sir\"\n@Export var armed = false\n"
               "@Register fun jump() {}\n@Register fun land() {}\n@Register fun takeHit() {}");
    expect_mended(old, USES_ALL("top_speed", "title", "armed", "take_hit"));
}

Test(renames, a_read_only_property_is_made_to_take_its_saved_values) {
#define JAVA_PLAYER(setter)                                                                                  \
    "import godot.annotation.*;\n@Script public class Player extends godot.api.Node {\n"                     \
    "    @Export public int speed = 1;\n    public int getSpeed() { return speed; }\n" setter "}\n"
    const char *scene = scene_of("Player", "src/main/java/Player.java", "speed = 2\n");
    put("build.gradle.kts", "plugins { id(\"com.utopia-rise.godot-jvm\") version \"1.0.1\" }\n");
    put("src/main/java/Player.java", JAVA_PLAYER(""));
    put_class("Car", "Node", "@Export val speed = 1");
    put("car.tscn", HEADER USES("Car") ROOT "speed = 5\n");
    put("other.tscn", scene);
    expect_left(scene);
    expect_file("src/main/java/Player.java",
                JAVA_PLAYER("\n    public void setSpeed(int speed) {\n        this.speed = speed;\n    }\n"));
    expect_file(SOURCES "Car.kt", IMPORTS "@Script open class Car : Node() {\n@Export var speed = 1\n}\n");
}

Test(renames, a_place_that_another_script_needs_is_left) {
#define SHARED                                                                                               \
    HEADER "[ext_resource type=\"PackedScene\" path=\"res://main.tscn\" id=\"2\"]\n" USES(                   \
        "Car") "[node name=\"Root\" instance=ExtResource(\"2\")]\nscript = ExtResource(\"1\")\n"
    put_player("@Register fun stop() {}");
    put_class("Car", "Node", "@Register fun stop() {}");
    put("car.tscn", SHARED);
    build();
    put_class("Car", "Node", "@Register fun brake() {}");
    expect_left(SCENE(CONNECTION("ready", "stop")));
}

Test(renames, a_script_that_takes_any_key_or_does_not_parse_has_lost_nothing) {
    put_player("@Export var speed = 1");
    build();
    put_player("@Export var pace = 1\noverride fun _set(name: StringName, value: Any?) = true");
    expect_left(SCENE("speed = 2\n"));
    put_player("@Export var pace = 1\n@Export var = = speed");
    expect_left(SCENE("speed = 2\n"));
    expect_without(GDJLS("check").out, "used-by-scene");
}

Test(renames, a_lost_member_is_reported_once_in_the_class_that_declared_it) {
    put_class("Being", "Node", "@Export var speed = 1");
    put_class("Mob", "Being", "");
    put_class("Player", "Mob", "");
    put("main.tscn", SCENE("speed = 2\n"));
    build();
    const char *const members[] = {"", "var speed = 1"};
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        put_class("Being", "Node", members[i]);
        Str out = GDJLS("check", "--select", "used-by-scene").out;
        EXPECT_IN_ORDER(out, "Being.kt:", "`speed` is ", "main.tscn:5:1");
        expect_without(out, "Player.kt");
        expect_without(out, "Mob.kt");
    }
}

Test(renames, and_not_in_a_new_base_that_never_had_it) {
    put_class("Mob", "Node", "@Export var armour = 7");
    put_player("@Export var speed = 1");
    put("main.tscn", SCENE("speed = 2\n"));
    build();
    put_class("Player", "Mob", "");
    Str out = GDJLS("check", "--select", "used-by-scene").out;
    EXPECT_IN_ORDER(out, "Player.kt:", "`speed` is gone");
    expect_without(out, "Mob.kt");
}

Test(renames, a_name_beyond_ascii_is_quoted) {
    put_player("@Export var size = 1");
    build();
    put_player("@Export var größe = 1");
    expect_mended(SCENE("size = 2\n"), SCENE("\"größe\" = 2\n"));
}

Test(renames, gdscript_is_listed_and_not_changed) {
    const char *script =
        "var speed = 1 # p.speed\nfunc f(p):\n\tp.speed = self.speed\n\tp.set(\"speed\", p.speedy)\n";
    put("hud.gd", script);
    put_player("@Export var speed = 1");
    put("main.tscn", SCENE("speed = 2\n"));
    build();
    put_player("@Export var pace = 1");
    Str out = GDJLS("check", "--select", "used-by-scene").out;
    EXPECT_IN_ORDER(out, "Player.kt:5:13", "`speed` is now `pace`, but is still saved in 1 scene",
                    "main.tscn:5:1", "hud.gd:3:4", "hud.gd:4:9");
    expect_without(out, "hud.gd:1");
    EXPECT_IN_ORDER(mend().err, "hud.gd:3:4", "hud.gd:4:9");
    expect_file("hud.gd", script);
    put("main.tscn", SCENE("spead = 2\n"));
    put_player("@Export var speed = 1");
    put("hud.gd", "func f(p): p.spead()\n");
    EXPECT_IN_ORDER(GDJLS("check").out, "main.tscn:5:1", "hud.gd:1:14");
}

Test(renames, a_class_and_its_file_are_followed_everywhere) {
#define DATA                                                                                                 \
    "[gd_resource type=\"Resource\" script_class=\"%s\" format=3]\n"                                         \
    "[ext_resource type=\"Script\" uid=\"%s\" path=\"res://" SOURCES "%s.kt\" id=\"1\"]\n"                   \
    "[resource]\nscript = ExtResource(\"1\")\nmetadata/_custom_type_script = \"%s\"\n"
#define AUTOLOADS "config_version=5\n[autoload]\nA=\"*res://" SOURCES "%s.kt\"\nB=\"*%s\"\n"
#define VIRTUAL HEADER "[ext_resource type=\"Script\" path=\"jvm://%s.kt\" id=\"1\"]\n" ROOT
    const char *loot = uid_of("Loot", "a.kt"), *prize = uid_of("Prize", "a.kt");
    put_player("@Export var speed = 1");
    put_class("Loot", "godot.api.Resource", "@Export var gold = 1");
    build();
    put("project.godot", TEXT(AUTOLOADS, "Player", uid_of("Player", "a.kt")));
    put("loot.tres", TEXT(DATA, "Loot", loot, "Loot", loot));
    put("virtual.tscn", TEXT(VIRTUAL, "Player"));
    gdj_sandbox_remove(sandbox, SOURCES "Player.kt");
    gdj_sandbox_remove(sandbox, SOURCES "Loot.kt");
    put_class("Hero", "Node", "@Export var speed = 1");
    put_class("Prize", "godot.api.Resource", "@Export var gold = 1");
    expect_mended(scene_of("Player", SOURCES "Player.kt", "speed = 2\n"),
                  scene_of("Hero", SOURCES "Hero.kt", "speed = 2\n"));
    expect_file("project.godot", TEXT(AUTOLOADS, "Hero", uid_of("Hero", "a.kt")));
    expect_file("loot.tres", TEXT(DATA, "Prize", prize, "Prize", prize));
    expect_file("virtual.tscn", TEXT(VIRTUAL, "Hero"));
}

Test(renames, a_uid_a_path_or_a_file_name_that_still_matches_needs_no_build) {
    put_class("Player", "Node", "@Export var speed = 1");
    const char *mended = scene_of("Player", SOURCES "Player.kt", "speed = 2\n");
    expect_mended(scene_of("Player", "src/main/java/Player.java", "speed = 2\n"), mended);
    expect_mended(scene_of("Hero", SOURCES "Player.kt", "speed = 2\n"), mended);
    expect_mended(scene_of("Player", SOURCES "old/Player.kt", "speed = 2\n"), mended);
    expect_mended(scene_of("old.Player", SOURCES "old/Player.kt", "speed = 2\n"), mended);
    expect_mended(scene_of("Plyer", SOURCES "Plyer.kt", "speed = 2\n"), mended);
}

Test(renames, a_deleted_script_is_not_replaced_by_a_stranger) {
    put_player("@Export var speed = 1");
    expect_left(scene_of("Ghost", SOURCES "Ghost.kt", "speed = 2\n"));
    expect_left(scene_of("old.Player", SOURCES "old/Player.kt", "armour = 2\n"));
    put("player.tscn", SCENE(""));
    expect_left(scene_of("old.Player", SOURCES "old/Player.kt", "speed = 2\n"));
}

Test(renames, an_old_release_goes_by_its_gdj_and_keeps_its_uid) {
#define OLD_CLASS(name, property)                                                                            \
    IMPORTS "@RegisterClass class " name " : Node() {\n@Export @RegisterProperty var " property " = 1\n}\n"
#define OLD_SCENE(name, key)                                                                                 \
    HEADER "[ext_resource type=\"Script\" uid=\"uid://b1x\" path=\"res://gdj/" name                          \
           ".gdj\" id=\"1\"]\n" ROOT key " = 2\n"
    put("build.gradle.kts",
        "plugins { id(\"com.utopia-rise.godot-kotlin-jvm\") version \"0.13.1-4.4.1\" }\n");
    put("gdj/Player.gdj",
        "registeredName = Player\r\nfqName = Player\r\nbaseType = Node\r\nsignals = [\r\n    \r\n]\r\n"
        "properties = [\r\n    speed\r\n]\r\nfunctions = [\r\n    \r\n]");
    put(SOURCES "Player.kt", OLD_CLASS("Player", "pace"));
    expect_mended(OLD_SCENE("Player", "speed"), OLD_SCENE("Player", "pace"));
    gdj_sandbox_remove(sandbox, SOURCES "Player.kt");
    put(SOURCES "Hero.kt", OLD_CLASS("Hero", "speed"));
    expect_mended(OLD_SCENE("Player", "speed"), OLD_SCENE("Hero", "speed"));
}
