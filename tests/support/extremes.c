#include "tests/support/extremes.h"

#include "analysis/project/disk.h"
#include "tests/support/numbered.h"

#define KOTLIN(name) "//@ file src/main/kotlin/" name ".kt\nimport godot.annotation.*\n"
#define JAVA(name) "//@ file src/main/java/" name ".java\nimport godot.annotation.*;\n"
#define SCALA(name) "//@ file src/main/scala/" name ".scala\nimport godot.annotation.*\n"
#define KOTLIN_SCRIPT(name) KOTLIN(name) "@Script open class " name " : godot.api.Node() {"
#define JAVA_SCRIPT(name) JAVA(name) "@Script public class " name " extends godot.api.Node {"
#define SCALA_SCRIPT(name) SCALA(name) "@Script class " name " extends godot.api.Node {"
#define KOTLIN_END "@Export private var last = 1 }\n"
#define JAVA_END "@Export private int last = 1; }\n"
#define SCALA_END "@Export private var last = 1 }\n"
#define SCENE(name) "//@ file " name ".tscn\n[gd_scene format=3]\n"

const Extreme gdj_extremes[] = {
    {"members, Kotlin", false, KOTLIN_SCRIPT("A"), "@Export var a# = 1\n@Register fun f#() = a#\n",
     KOTLIN_END},
    {"members, Java", false, JAVA_SCRIPT("A"),
     "@Export public int a# = 1;\n@Register public int f#() { return a#; }\n", JAVA_END},
    {"members, Scala", false, SCALA_SCRIPT("A"), "@Export var a# = 1\n@Register def f#() = a#\n", SCALA_END},
    {"warnings on one line, Kotlin", false, KOTLIN_SCRIPT("A"), "@Export private var é# = 1; ", KOTLIN_END},
    {"warnings on one line, Java", false, JAVA_SCRIPT("A"), "@Export private int é# = 1; ", JAVA_END},
    {"warnings on one line, Scala", false, SCALA_SCRIPT("A"), "@Export private var é# = 1; ", SCALA_END},
    {"terms in one sum, Kotlin", true, KOTLIN_SCRIPT("A") "@Export var a = ", "# + ", "1\n" KOTLIN_END},
    {"terms in one sum, Java", true, JAVA_SCRIPT("A") "@Export @IntRange(min = 0, max = ", "# + ",
     "1) public int a;\n" JAVA_END},
    {"terms in one sum, Scala", true, SCALA_SCRIPT("A") "@Export var a = ", "# + ", "1\n" SCALA_END},
    {"chained classes, Kotlin", true, KOTLIN_SCRIPT("C0") "}\n",
     KOTLIN("C~") "@Script open class C~ : C#() { @Export var a# = 1 }\n", KOTLIN_SCRIPT("Z") KOTLIN_END},
    {"chained classes, Java", true, JAVA_SCRIPT("C0") "}\n",
     JAVA("C~") "@Script public class C~ extends C# { @Export public int a#; }\n", JAVA_SCRIPT("Z") JAVA_END},
    {"chained classes, Scala", true, SCALA_SCRIPT("C0") "}\n",
     SCALA("C~") "@Script class C~ extends C# { @Export var a# = 1 }\n", SCALA_SCRIPT("Z") SCALA_END},
    {"chained inferred types", false, KOTLIN_SCRIPT("A") "@Export var a0 = 1\n", "@Export var a~ = a#\n",
     KOTLIN_END},
    {"scripts in one file", false, KOTLIN("A"), "@Script class C# : godot.api.Node()\n",
     KOTLIN_SCRIPT("Z") KOTLIN_END},
    {"chained scenes", false, SCENE("s0") "[node name=\"Root\" type=\"Node\"]\n",
     SCENE("s~") "[ext_resource type=\"PackedScene\" path=\"res://s#.tscn\" id=\"1\"]\n[node name=\"Root\" "
                 "instance=ExtResource(\"1\")]\n",
     KOTLIN_SCRIPT("Z") KOTLIN_END},
};

void gdj_write_extreme(Sandbox *folder, const Extreme *extreme, uint32_t count) {
    gdj_sandbox_write(folder, "project.godot", STR("config_version=5\n"));
    gdj_sandbox_write(folder, "gdjls.json", STR("{\"target\": \"0.17\"}"));
    gdj_sandbox_write_all(folder,
                          gdj_repeated(folder->arena, extreme->head, extreme->item, count, extreme->tail));
}

Str gdj_oversized_scene(Arena *arena, const char *script_path) {
    StrBuilder scene = {.arena = arena};
    gdj_append_format(&scene,
                      "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://%s\" id=\"1\"]\n"
                      "[node name=\"A\" type=\"Node\"]\nmetadata/tiles = PackedInt32Array(",
                      script_path);
    while (scene.length < LARGEST_FILE_BYTES)
        gdj_append(&scene, STR("1000000, 2000000, 3000000, "));
    gdj_append(&scene, STR("0)\nscript = ExtResource(\"1\")\n"));
    return gdj_built(&scene);
}
