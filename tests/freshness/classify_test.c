#include "tests/cli/expect.h"
#include "tests/freshness/builds.h"

enum { UNCHANGED = 0, METHOD_ONLY = 10, STRUCTURAL = 11, INCOMPATIBLE = 3 };

#define SCENE                                                                                                \
    "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://" HERO "\" id=\"1\"]\n"                 \
    "[node name=\"Hero\" type=\"Node2D\"]\nscript = ExtResource(\"1\")\nspeed = 4\nhealth = 5\n"

static void open_built_game(void) {
    open_sandbox();
    write_small_game();
    save("hero.tscn", SCENE);
    build();
}

TestSuite(classify, .init = open_built_game, .fini = close_sandbox);

#define EXPECT_CLASS(exit, ...) EXPECT_IN_ORDER(expect_status(exit, GDJLS("classify")).out, __VA_ARGS__)

// Undoes the edit afterwards.
static void expect_edit(int exit, const char *path, const char *old, const char *new, const char *reason) {
    Str original = text_of(path);
    replace(path, old, new);
    EXPECT_CLASS(exit, reason);
    save(path, original.data);
}

Test(classify, white_space_is_no_edit) {
    EXPECT_CLASS(UNCHANGED, "unchanged");
    expect_edit(UNCHANGED, HERO, "@Export var speed = 1", "\r\n  @Export\r\n  var speed=1", "unchanged");
    expect_edit(UNCHANGED, "build.gradle.kts", "{ id", "{\n    id", "unchanged");
}

Test(classify, code_that_registers_the_same_is_method_only) {
    expect_edit(METHOD_ONLY, HERO, "+= amount", "+= 2 * amount", "Hero.kt` has changed");
    expect_edit(METHOD_ONLY, HERO, "speed = 1", "speed = 2", "method-only");
    expect_edit(METHOD_ONLY, HERO, "speed = 1", "speed = 1 // fast", "method-only");
    expect_edit(METHOD_ONLY, HERO, "speed = 1", "speed = 1\nprivate fun rest() {}", "method-only");
    expect_edit(METHOD_ONLY, RULES_FILE, "return 3", "return 4", "Rules.kt` has changed");
    save("src/main/kotlin/More.kt", "class More");
    EXPECT_CLASS(METHOD_ONLY, "More.kt` is new");
}

Test(classify, what_a_registrar_holds_is_structural) {
    expect_edit(STRUCTURAL, HERO, "speed = 1", "speed = 1\n@Export var mana = 0",
                "in `game.Hero`, `mana` is new");
    expect_edit(STRUCTURAL, COIN, "int worth = 1", "float worth = 1", "its type from `int` to `float`");
    expect_edit(STRUCTURAL, RULES_FILE, "TOP = 9", "TOP = 8", "`level` has changed its hint");
    expect_edit(STRUCTURAL, HERO, "amount: Int) { health += amount", "by: Int) { health += by",
                "`heal` has other parameters");
    expect_edit(STRUCTURAL, HERO, "@Register", "@Register @Rpc", "`heal` has other RPC");
    expect_edit(STRUCTURAL, COIN, "api.Node", "api.Sprite2D", "its base from `Node` to `Sprite2D`");
    expect_edit(STRUCTURAL, MOB, "Node2D", "Node", "its base from `Node2D` to `Node`");
    expect_edit(STRUCTURAL, HERO, "@Script", "@Script(\"Champion\")", "its registered name");
    expect_edit(STRUCTURAL, HERO, "@Script", "@Tool @Script", "`Hero` has changed in what it registers");
    expect_edit(STRUCTURAL, HERO, "var level", "var rank", "`level` is gone");
    expect_edit(STRUCTURAL, RULES_FILE, "ANGRY", "ANGRY, SAD", "`mood` has changed its hint");
    expect_edit(STRUCTURAL, "build.gradle.kts", "}\n", "}\nversion = \"2\"\n",
                "`build.gradle.kts` has changed");
    remove_file(COIN);
    EXPECT_CLASS(STRUCTURAL, "the script `game.Coin` is gone");
}

Test(classify, a_syntax_error_is_structural_and_removes_nothing) {
    expect_edit(STRUCTURAL, HERO, "var speed", "var", "has syntax errors");
    expect_edit(STRUCTURAL, HERO, "@Script class", "/* @Script class", "has syntax errors");
    expect_edit(STRUCTURAL, MOB, "var health", "var", "has syntax errors");
}

Test(classify, what_scenes_cannot_follow_is_incompatible) {
    expect_edit(INCOMPATIBLE, HERO, "speed = 1", "speed = 1.0", "from `int` to `float`, and 1 scene saves");
    expect_edit(INCOMPATIBLE, HERO, "var speed", "val speed", "`speed` is now read-only");
    expect_edit(INCOMPATIBLE, HERO, "@Export var speed", "var speed", "`speed` is no longer registered");
    expect_edit(INCOMPATIBLE, MOB, "var health", "var life", "`health` is gone, and 1 scene");
    expect_edit(INCOMPATIBLE, RULES_FILE, "CALM, ANGRY", "CALM, SAD, ANGRY", "entry `ANGRY` has moved");
    expect_edit(INCOMPATIBLE, HERO, "class Hero", "class Champion",
                "`game.Hero` is gone, and 1 scene uses it");
    expect_edit(INCOMPATIBLE, HERO, "class Hero", "abstract class Hero", "is now abstract");
    replace(HERO, "var speed", "var pace");
    expect_json(
        cJSON_Parse(expect_status(INCOMPATIBLE, GDJLS("classify", "--output-format", "json")).out.data), "",
        "{'edit':'incompatible','modules':[{'path':'.','edit':'incompatible','reasons':["
        "{'edit':'incompatible','class':'game.Hero','member':'speed','path':'" HERO
        "','scenes':['hero.tscn']},"
        "{'edit':'structural','member':'pace','scenes':[]}]}]}");
    remove_file(HERO);
    EXPECT_CLASS(INCOMPATIBLE, "the script `game.Hero` is gone", "hero.tscn");
}

Test(classify, so_is_a_base_that_the_node_lacks) {
    expect_edit(INCOMPATIBLE, MOB, "Node2D", "Sprite2D",
                "from `Node2D` to `Sprite2D`, and 1 scene puts it on a node of another type");
}

Test(classify, so_is_a_narrower_number_if_a_saved_one_does_not_fit) {
    replace("hero.tscn", "health = 5", "health = -128");
    expect_edit(STRUCTURAL, MOB, "health = 10", "health: Byte = 10", "has changed in what it registers");
    replace("hero.tscn", "health = -128", "health = 128");
    expect_edit(INCOMPATIBLE, MOB, "health = 10", "health: Byte = 10",
                "`health` has the type `byte`, and 1 scene saves a number that does not fit");
}

Test(classify, a_scene_that_has_followed_is_no_obstacle) {
    replace("hero.tscn", "speed = 4", "speed = 4.0");
    expect_edit(STRUCTURAL, HERO, "speed = 1", "speed = 1.0", "from `int` to `float`");
    replace("hero.tscn", "speed", "pace");
    expect_edit(STRUCTURAL, HERO, "var speed", "var pace", "`speed` is gone");
}

Test(classify, a_binary_scene_may_save_anything) {
    save("level.scn", "RSRC");
    expect_edit(INCOMPATIBLE, COIN, "worth", "price", "a scene that gdjls cannot read may save");
    expect_edit(METHOD_ONLY, COIN, "= 1", "= 2", "method-only");
}

Test(classify, another_plugin_or_dependency_needs_a_restart) {
    expect_edit(INCOMPATIBLE, "build.gradle.kts", "0.17.1", "0.17.2",
                "the plugin `0.17.2-4.7.2` is new; restart Godot");
    expect_edit(INCOMPATIBLE, "build.gradle.kts", "}\n", "}\ndependencies { implementation(\"a:b:1\") }\n",
                "the dependency `a:b:1` is new");
    expect_edit(INCOMPATIBLE, "build.gradle.kts", "}\n", "}\ndependencies { runtimeOnly(\"a:b:1\") }\n",
                "the dependency `a:b:1` is new");
    expect_edit(STRUCTURAL, "build.gradle.kts", "}\n", "}\ndependencies { testRuntimeOnly(\"a:b:1\") }\n",
                "`build.gradle.kts` has changed");
    save("gradle/wrapper/gradle-wrapper.properties", "distributionUrl=other\n");
    EXPECT_CLASS(STRUCTURAL, "gradle-wrapper.properties` is new");
}

Test(classify, so_does_a_setting_that_chooses_libraries) {
    const char *const cases[][2] = {
        {"godot { isGodotCoroutinesEnabled.set(true) }", "`isGodotCoroutinesEnabled.set(true)` is new"},
        {"godot {\nkotlinVersion =\n\"2.3.21\"\njavaVersion = 21 }", "`kotlinVersion=\"2.3.21\"` is new"},
        {"configurations.all { resolutionStrategy\n.force(\"a:b:1\") }",
         "`resolutionStrategy.force(\"a:b:1\")`"},
        {"configurations.all { exclude(group = \"a\") }", "`exclude(group=\"a\")` is new"},
        {"dependencies { constraints {\napi(\"a:b:1\") } }", "`constraints{api(\"a:b:1\")}` is new"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_edit(INCOMPATIBLE, "build.gradle.kts", "}\n",
                    gdj_str_format(sandbox->arena, "}\n%s\n", cases[i][0]).data, cases[i][1]);
    expect_edit(STRUCTURAL, "build.gradle.kts", "}\n",
                "}\ntasks.jar { exclude(\"*.txt\") } // strictly\n"
                "dependencies { testImplementation(\"a:b:1\") { exclude(group = \"c\") } }\n",
                "has changed");
    replace("build.gradle.kts", "}\n", "}\ngodot { isGodotCoroutinesEnabled = true }\n");
    build();
    expect_edit(STRUCTURAL, "build.gradle.kts", " = true }", "=true\n}\nversion = 2", "has changed");
    expect_edit(INCOMPATIBLE, "build.gradle.kts", "true", "false", "=true` is no longer used; restart Godot");
}

Test(classify, what_godot_and_an_old_plugin_write_among_the_resources_is_no_edit) {
    const char *entry = "src/main/resources/META-INF/services/godot.registration.Entry";
    save(entry, "godot.entry.abc.Entry");
    BuildSnapshot *snapshot = begin_build(false);
    touch(entry);
    build_jar();
    end_build(snapshot);
    save("src/main/resources/icon.png.import", "[remap]");
    save("src/main/resources/blur.gdshader.uid", "uid://a");
    EXPECT_CLASS(UNCHANGED, "unchanged");
}

Test(classify, a_local_jar_with_other_content_needs_a_restart) {
    JarEntries entries = {0};
    VEC_PUSH(sandbox->arena, entries, (JarEntry){STR("version.txt"), STR("1")});
    gdj_write_jar(sandbox, "libs/dice.jar", entries);
    replace("build.gradle.kts", "}\n", "}\ndependencies { implementation(files(\"libs/dice.jar\")) }\n");
    build();
    touch("libs/dice.jar");
    EXPECT_CLASS(UNCHANGED, "unchanged");
    entries.items[0].bytes = STR("2");
    gdj_write_jar(sandbox, "libs/dice.jar", entries);
    EXPECT_CLASS(INCOMPATIBLE, "`libs/dice.jar` has changed; restart Godot");
}

Test(classify, a_library_module_needs_a_restart) {
    save("settings.gradle.kts", "include(\":lib\")\n");
    save("lib/build.gradle.kts", "plugins { kotlin(\"jvm\") }\n");
    save("lib/src/main/kotlin/Dice.kt", "fun roll(): Int { return 4 }\n");
    replace("build.gradle.kts", "}\n", "}\ndependencies { implementation(project(\":lib\")) }\n");
    build();
    expect_edit(INCOMPATIBLE, "lib/src/main/kotlin/Dice.kt", "4", "5", "Dice.kt` has changed; restart Godot");
    save("lib/src/main/resources/faces.txt", "6");
    EXPECT_CLASS(INCOMPATIBLE, "faces.txt` is new; restart Godot");
    remove_file("lib/src/main/kotlin/Dice.kt");
    EXPECT_CLASS(INCOMPATIBLE, "Dice.kt` is gone");
}

Test(classify, only_a_declaration_can_affect_an_unknown) {
    replace(HERO, "var speed = 1", "var speed = elsewhere()");
    build();
    EXPECT_CLASS(UNCHANGED, "unchanged");
    expect_edit(METHOD_ONLY, RULES_FILE, "return 3", "return 4", "method-only");
    expect_edit(STRUCTURAL, RULES_FILE, "damage(): Int", "damage(): Long", "is not wholly known");
    expect_edit(INCOMPATIBLE, MOB, "var health", "var life", "`health` is gone, and 1 scene");
}

Test(classify, with_nothing_to_compare_with_it_is_structural) {
    remove_file(OWN_RECORD);
    EXPECT_CLASS(UNCHANGED, "unchanged");
    save("src/main/kotlin/Old.kt", "class Old");
    remove_file("src/main/kotlin/Old.kt");
    EXPECT_CLASS(STRUCTURAL, "`src/main/kotlin` is newer than the JAR");
    expect_edit(STRUCTURAL, HERO, "+= amount", "-= amount", "there is no record");
    expect_edit(INCOMPATIBLE, HERO, "var speed", "var pace", "`speed` is gone");
    remove_file(JAR);
    EXPECT_CLASS(STRUCTURAL, "no earlier build");
    expect_refusal(GDJLS("classify", "nowhere"), "nowhere");
}

Test(classify, so_is_a_folder_that_changed_while_an_unrecorded_build_ran) {
    remove_file(OWN_RECORD);
    save(HERO_CLASS, "");
    touch("src/main/kotlin");
    touch(JAR);
    EXPECT_CLASS(STRUCTURAL, "`src/main/kotlin` changed while the last build ran");
}

// -- Dependencies, with no record.

#define CACHE "/nowhere/.gradle/caches/modules-2/files-2.1/"
#define INDEXED(group, name, version)                                                                        \
    CACHE group "/" name "/" version "/9f/" name "-" version ".jar\tfile:1:2\n"
#define PLATFORM                                                                                             \
    INDEXED("com.utopia-rise", "godot-core-library-debug", "0.17.1-4.7.2")                                   \
    INDEXED("org.jetbrains.kotlin", "kotlin-stdlib", "2.3.20")
#define INDEX "build/intermediates/registrar-generation/runtime-classpath.idx"
#define USING(coordinates) "dependencies { implementation(\"" coordinates "\") }\n"

static void build_elsewhere(const char *settings, const char *index) {
    remove_file(OWN_RECORD);
    save("build.gradle.kts",
         gdj_str_concat(sandbox->arena, text_of("build.gradle.kts"), gdj_str(settings)).data);
    save(INDEX, index);
    save("jvm/godot-bootstrap.jar", "");
    touch(JAR);
}

static void expect_setting(int exit, const char *old, const char *new, const char *reason) {
    expect_edit(exit, "build.gradle.kts", old, new, reason);
}

Test(classify, the_plugins_index_names_the_last_builds_dependencies) {
    build_elsewhere(USING("a:dice:1"),
                    PLATFORM "/nowhere/.m2/repository/a/dice-jvm/1/dice-jvm-1.jar\tfile:1:2\n");
    EXPECT_CLASS(UNCHANGED, "unchanged");
    expect_setting(STRUCTURAL, "}\n", "}\nversion = 2\n", "`build.gradle.kts` is newer");
    expect_setting(INCOMPATIBLE, "0.17.1", "0.17.2", "the plugin `0.17.2-4.7.2` is new; restart Godot");
    expect_setting(INCOMPATIBLE, "dice:1", "dice:2", "`a:dice:2` was not on the last build's classpath");
    expect_setting(INCOMPATIBLE, USING("a:dice:1"), "", "`dice-jvm-1.jar` is no longer used; restart");
    expect_setting(INCOMPATIBLE, "}\n", "}\ndependencies { runtimeOnly(\"a:b:1\") }\n", "may have changed");
    expect_setting(INCOMPATIBLE, "}\n", "}\ngodot { scalaVersion = \"3\" }\n",
                   "`scalaVersion=\"3\"` may have");
}

Test(classify, what_it_leaves_in_doubt_is_incompatible) {
    build_elsewhere(USING("a:dice:1"), PLATFORM INDEXED("a", "dice", "1") INDEXED("a", "cups", "1"));
    expect_setting(INCOMPATIBLE, "}\n", "}\nversion = 2\n", "`cups-1.jar` is no longer used, unless another");
    touch(INDEX);
    EXPECT_CLASS(INCOMPATIBLE, "a dependency or the plugin may have changed");
    remove_file("jvm/godot-bootstrap.jar");
    EXPECT_CLASS(STRUCTURAL, "`build.gradle.kts` is newer");
}

Test(classify, it_names_modules_too) {
    save("settings.gradle.kts", "include(\":lib\", \":other\")\n");
    save("lib/build.gradle.kts", "plugins { kotlin(\"jvm\") }\n");
    save("other/build.gradle.kts", "plugins { kotlin(\"jvm\") }\n");
    Str jar = gdj_path_real(sandbox->arena, gdj_sandbox_write(sandbox, "lib/build/libs/lib.jar", STR("")));
    build_elsewhere("dependencies { implementation(project(\":lib\")) }\n",
                    gdj_str_format(sandbox->arena, PLATFORM "%s\tfile:1:2\n", jar.data).data);
    expect_setting(STRUCTURAL, "}\n", "}\nversion = 2\n", "`build.gradle.kts` is newer");
    replace("build.gradle.kts", ":lib", ":other");
    EXPECT_CLASS(INCOMPATIBLE, "`lib.jar` is no longer used", "the module `other` was not on");
}
