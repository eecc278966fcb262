#include "tests/bench/game.h"

#include "analysis/syntax/language.h"
#include "tests/support/built_game.h"
#include "tests/support/numbered.h"
#include "tests/support/random.h"

#include <stdio.h>
#include <sys/stat.h>

#define BUILD_SCRIPT "plugins { id(\"com.utopia-rise.godot-kotlin-jvm\") version \"0.17.1-4.7.2\" }\n"
#define LIBRARY_PATH "libs/library.jar"
#define LIBRARY_USER_PATH "src/main/kotlin/game/Gadget.kt"

enum { SCRIPTS_PER_PACKAGE = 25, FAMILY_SIZE = 5, LIBRARY_CLASSES = 25000 };
// Places in a block: a chain in which each extends the one before, and those that all extend the first
// script.
enum { CHAIN_START = 55, CHAIN_END = 75, CROWD_START = 80 };

// In these, `#` is a number that makes the member's name unique. Scenes save the first two of each.
static const char *const saved_keys[] = {"walk_speed# = 6.0\n", "health# = 20\n"};
static const char *const kotlin_members[] = {
    "    @Export\n    var walkSpeed# = 4.5\n",
    "    @Export\n    @IntRange(0, LIMIT, step = 5)\n    var health# = LIMIT / 2\n",
    "    @Export\n    lateinit var sprite#: Sprite2D\n",
    "    @Visible\n    var heading# = Vector2(1, 0).normalized()\n",
    "    @Emit(\"amount\")\n    val changed# by signal1<Int>()\n",
    "    private val timer# by lazy { getNode(\"Timer\") as Timer }\n",
    "    /** What was seen lately, oldest first. */\n    private val seen# = mutableListOf<Node>()\n",
    "    @Register\n    fun distance#(other: Node2D) = position.distanceTo(other.position)\n",
    "    @Register\n    fun push#(direction: Vector2, strength: Double): Boolean {\n"
    "        if (strength <= 0.0 || !isInsideTree()) return false\n"
    "        // Slow down near the edge.\n"
    "        val scaled = direction.normalized() * strength.coerceAtMost(12.0)\n"
    "        position += scaled\n"
    "        GD.print(\"pushed by ${scaled.length()} to $position\")\n"
    "        return true\n    }\n",
    "    private fun tidy#() {\n        for (child in getChildren()) {\n"
    "            when (child) {\n                is Timer -> child.stop()\n"
    "                is Sprite2D -> child.visible = false\n                else -> child.queueFree()\n"
    "            }\n        }\n    }\n",
};
static const char *const java_members[] = {
    "    @Export public double walkSpeed# = 4.5;\n",
    "    @Export @IntRange(min = 0, max = 100) public int health# = 50;\n",
    "    @Export private Sprite2D sprite#;\n\n    public Sprite2D getSprite#() { return sprite#; }\n\n"
    "    public void setSprite#(Sprite2D value) { sprite# = value; }\n",
    "    @Emit public final Signal1<Integer> changed# = Signal1.create(this, \"changed#\");\n",
    "    @Register\n    public boolean push#(Vector2 direction, double strength) {\n"
    "        if (strength <= 0.0 || !isInsideTree()) return false;\n"
    "        // Slow down near the edge.\n"
    "        Vector2 scaled = direction.normalized().times(Math.min(strength, 12.0));\n"
    "        setPosition(getPosition().plus(scaled));\n        return true;\n    }\n",
};
static const char *const scala_members[] = {
    "  @Export var walkSpeed# = 4.5\n",
    "  @Export @IntRange(min = 0, max = 100) var health#: Int = 50\n",
    "  @Emit val changed#: Signal1[Integer] = Signal1.create(this, \"changed#\")\n",
    "  @Register def push#(direction: Vector2, strength: Double): Boolean = {\n"
    "    // Slow down near the edge.\n"
    "    val scaled = direction.normalized().times(math.min(strength, 12.0))\n"
    "    setPosition(getPosition().plus(scaled))\n    strength > 0.0\n  }\n",
};

static const struct {
    const char *folder, *extension, *line_end, *heading, *override;
    const char *const *members;
    uint32_t member_count;
} dialects[SOURCE_LANGUAGE_COUNT] = {
    {"kotlin", "kt", "", "@Script\nopen class Unit%u : %s() {\n",
     "    override fun _ready() {\n        show()\n    }\n", kotlin_members, COUNT_OF(kotlin_members)},
    {"java", "java", ";", "@Script\npublic class Unit%u extends %s {\n",
     "    @Override\n    public void _ready() {\n        show();\n    }\n", java_members,
     COUNT_OF(java_members)},
    {"scala", "scala", "", "@Script\nclass Unit%u extends %s {\n", "  override def _ready(): Unit = show()\n",
     scala_members, COUNT_OF(scala_members)},
};

static void append_imports(StrBuilder *text, Language language) {
    Str names = STR("annotation.Emit annotation.Export annotation.IntRange annotation.Register "
                    "annotation.Script annotation.Visible "
                    "api.Node api.Node2D api.Sprite2D api.Timer core.Signal1 core.Vector2 global.GD");
    while (names.length) {
        Str name = gdj_str_cut(&names, ' ');
        gdj_append_format(text, "import godot.%.*s%s\n", STR_ARG(name), dialects[language].line_end);
    }
    gdj_append(text, language == LANGUAGE_KOTLIN ? STR("import godot.core.signal1\nimport game.LIMIT\n\n")
                                                 : STR("\n"));
}

static Language language_of(GameShape shape, uint32_t index) {
    if (shape.is_kotlin_only)
        return LANGUAGE_KOTLIN;
    return index % FAMILY_SIZE == 3 ? LANGUAGE_JAVA : index % 10 == 9 ? LANGUAGE_SCALA : LANGUAGE_KOTLIN;
}

// The script itself if it extends the engine's class. Nothing extends a Scala class.
static uint32_t parent_of(uint32_t index) {
    uint32_t place = index % SCRIPTS_PER_BLOCK;
    if (place >= CROWD_START)
        return 0;
    if (place > CHAIN_START && place < CHAIN_END)
        return index - 1 - (language_of((GameShape){0}, index - 1) == LANGUAGE_SCALA);
    return index - index % FAMILY_SIZE;
}

// No member hides one that it inherits.
static uint32_t first_member_number(uint32_t index) {
    return parent_of(index) == index ? 0 : first_member_number(parent_of(index)) + 100;
}

static Str parent_name(Arena *arena, uint32_t index) {
    uint32_t parent = parent_of(index);
    if (parent == index)
        return STR("Node2D");
    if (parent / SCRIPTS_PER_PACKAGE == index / SCRIPTS_PER_PACKAGE)
        return gdj_str_format(arena, "Unit%u", parent);
    return gdj_str_format(arena, "game.area%u.Unit%u", parent / SCRIPTS_PER_PACKAGE, parent);
}

// Appends to `keys` the values that a scene would save for it.
static Str script_text(Arena *arena, uint64_t *random, uint32_t index, Language language, StrBuilder *keys) {
    StrBuilder text = {.arena = arena};
    gdj_append_format(&text, "package game.area%u%s\n\n", index / SCRIPTS_PER_PACKAGE,
                      dialects[language].line_end);
    append_imports(&text, language);
    gdj_append_format(&text, dialects[language].heading, index, parent_name(arena, index).data);
    if (parent_of(index) != index && gdj_random_below(random, 4) == 0)
        gdj_append_numbered(keys, saved_keys[0], first_member_number(parent_of(index)));
    for (uint32_t count = 6 + gdj_random_below(random, 14), i = 0; i < count; i++) {
        uint32_t member = i ? gdj_random_below(random, dialects[language].member_count) : 0;
        if (member < COUNT_OF(saved_keys))
            gdj_append_numbered(keys, saved_keys[member], first_member_number(index) + i);
        gdj_append_numbered(&text, dialects[language].members[member], first_member_number(index) + i);
        gdj_append_char(&text, '\n');
    }
    if (index % 10 == 5) // Always Kotlin.
        gdj_append_numbered(
            &text, "    @Export\n    private var hidden# = getNodeOrNull(\"Timer\") != null\n\n", index);
    gdj_append_format(&text, "%s}\n", dialects[language].override);
    return gdj_built(&text);
}

// Five scripts, and a scene with a node for each.
static void write_family(Sandbox *folder, GameShape shape, uint64_t *random, uint32_t first) {
    Arena *arena = folder->arena;
    StrBuilder resources = {.arena = arena}, nodes = {.arena = arena};
    for (uint32_t i = first; i < first + FAMILY_SIZE; i++) {
        Language language = language_of(shape, i);
        Str path = gdj_str_format(arena, "src/main/%s/game/area%u/Unit%u.%s", dialects[language].folder,
                                  i / SCRIPTS_PER_PACKAGE, i, dialects[language].extension);
        gdj_append_format(&resources, "[ext_resource type=\"Script\" path=\"res://%s\" id=\"%u\"]\n",
                          path.data, i);
        gdj_append_format(&nodes, "\n[node name=\"Unit%u\" type=\"Node2D\"%s]\n", i,
                          i == first ? "" : " parent=\".\"");
        gdj_append_numbered(&nodes, "position = Vector2(#, 8)\nscript = ExtResource(\"#\")\n", i);
        gdj_sandbox_write(folder, path.data, script_text(arena, random, i, language, &nodes));
        gdj_append_format(&nodes, "\n[node name=\"Timer\" type=\"Timer\" parent=\"%s\"]\n",
                          i == first ? "." : gdj_numbered(arena, "Unit#", i).data);
    }
    gdj_sandbox_write(
        folder, gdj_str_format(arena, "scenes/area%u/unit%u.tscn", first / SCRIPTS_PER_PACKAGE, first).data,
        gdj_str_format(arena,
                       "[gd_scene format=3]\n\n%s%s\n[connection signal=\"hidden\" from=\".\" to=\".\" "
                       "method=\"queue_free\"]\n",
                       resources.data, nodes.data));
}

void gdj_write_game(Sandbox *folder, GameShape shape) {
    uint64_t random = 1; // So a larger game starts with a smaller one.
    gdj_sandbox_write(folder, "project.godot", STR("config_version=5\n"));
    gdj_sandbox_write(folder, "settings.gradle.kts", STR("rootProject.name = \"game\"\n"));
    gdj_sandbox_write(folder, "build.gradle.kts", STR(BUILD_SCRIPT));
    // Once the JAR is current, a wrapper that does nothing is enough for a build to succeed.
    chmod(gdj_sandbox_write(folder, "gradlew", STR("#!/bin/sh\n")).data, S_IRWXU);
    gdj_sandbox_write(folder, "src/main/kotlin/game/Limits.kt",
                      STR("package game\n\nconst val LIMIT = 100\n"));
    for (uint32_t first = 0; first < shape.script_count; first += FAMILY_SIZE)
        write_family(folder, shape, &random, first);
}

static JarEntry library_class(Arena *arena, uint32_t index) {
    enum { CLASSES_PER_PACKAGE = 100, METHODS = 8 };
    Str name = gdj_str_format(arena, "library/part%u/Thing%u", index / CLASSES_PER_PACKAGE, index);
    ClassWriter *class =
        gdj_start_class(arena, name, index ? "java/lang/Object" : "godot/api/Node2D", ACC_PUBLIC);
    for (uint32_t i = 0; i < METHODS; i++) {
        gdj_code(class, OP_RETURN);
        gdj_end_method(class, ACC_PUBLIC, i ? gdj_numbered(arena, "work#", index + i).data : "<init>", "()V");
    }
    return (JarEntry){gdj_str_concat(arena, name, STR(".class")), gdj_class_bytes(class)};
}

void gdj_add_library(Sandbox *folder) {
    JarEntries entries = {0};
    for (uint32_t i = 0; i < LIBRARY_CLASSES; i++)
        VEC_PUSH(folder->arena, entries, library_class(folder->arena, i));
    gdj_write_jar(folder, LIBRARY_PATH, entries);
    gdj_sandbox_write(folder, "build.gradle.kts",
                      STR(BUILD_SCRIPT "dependencies { implementation(files(\"" LIBRARY_PATH "\")) }\n"));
    gdj_sandbox_write(
        folder, LIBRARY_USER_PATH,
        STR("package game\n\n@godot.annotation.Script\nclass Gadget : library.part0.Thing0()\n"));
}

void gdj_remove_library(Sandbox *folder) {
    remove(gdj_sandbox_path(folder, LIBRARY_PATH).data);
    remove(gdj_sandbox_path(folder, LIBRARY_USER_PATH).data);
    gdj_sandbox_write(folder, "build.gradle.kts", STR(BUILD_SCRIPT));
}
