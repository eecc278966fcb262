#include "tests/bench/game.h"

#include "analysis/syntax/language.h"

#include "tests/support/random.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { SCRIPTS_PER_PACKAGE = 25, FAMILY_SIZE = 5 };

// In these, `#` is a number that makes the member's name unique.
static const char *const kotlin_members[] = {
    "    @Export\n    var speed# = 4.5\n",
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
    "    @Export public double speed# = 4.5;\n",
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
    "  @Export var speed# = 4.5\n",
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

static void write_file(Arena *arena, Str path, Str text) {
    for (size_t i = 1; i < path.length; i++)
        if (path.data[i] == '/')
            mkdir(gdj_str_copy(arena, gdj_str_slice(path, 0, i)).data, 0777);
    FILE *file = fopen(path.data, "wb");
    if (!file || fwrite(text.data, 1, text.length, file) != text.length || fclose(file) != 0) {
        fprintf(stderr, "could not write %s: %s\n", path.data, strerror(errno));
        exit(2);
    }
}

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

static Str script_text(Arena *arena, uint64_t *random, uint32_t index, Language language) {
    StrBuilder text = {.arena = arena};
    gdj_append_format(&text, "package game.area%u%s\n\n", index / SCRIPTS_PER_PACKAGE,
                      dialects[language].line_end);
    append_imports(&text, language);
    // The first of each family is Kotlin, which all three can extend.
    Str parent =
        index % FAMILY_SIZE ? gdj_str_format(arena, "Unit%u", index - index % FAMILY_SIZE) : STR("Node2D");
    gdj_append_format(&text, dialects[language].heading, index, parent.data);
    for (uint32_t count = 6 + gdj_random_below(random, 14), i = 0; i < count; i++) {
        for (Str rest = gdj_str(
                 dialects[language].members[gdj_random_below(random, dialects[language].member_count)]);
             rest.length;) {
            gdj_append(&text, gdj_str_cut(&rest, '#'));
            if (rest.length)
                gdj_append_format(&text, "%u", index % FAMILY_SIZE * 100 + i);
        }
        gdj_append_char(&text, '\n');
    }
    gdj_append_format(&text, "%s}\n", dialects[language].override);
    return gdj_built(&text);
}

StrVec gdj_write_game(Arena *arena, Str root, GameShape shape) {
    uint64_t random = shape.script_count;
    StrVec paths = {0};
    write_file(arena, gdj_str_concat(arena, root, STR("/settings.gradle.kts")),
               STR("rootProject.name = \"game\"\n"));
    write_file(arena, gdj_str_concat(arena, root, STR("/build.gradle.kts")),
               STR("plugins { id(\"com.utopia-rise.godot-kotlin-jvm\") version \"0.17.1-4.7.2\" }\n"));
    for (uint32_t i = 0; i < shape.script_count; i++) {
        Language language = shape.is_kotlin_only   ? LANGUAGE_KOTLIN
                            : i % FAMILY_SIZE == 3 ? LANGUAGE_JAVA
                            : i % 10 == 9          ? LANGUAGE_SCALA
                                                   : LANGUAGE_KOTLIN;
        VEC_PUSH(arena, paths,
                 gdj_str_format(arena, "%.*s/src/main/%s/game/area%u/Unit%u.%s", STR_ARG(root),
                                dialects[language].folder, i / SCRIPTS_PER_PACKAGE, i,
                                dialects[language].extension));
        write_file(arena, VEC_LAST(paths), script_text(arena, &random, i, language));
    }
    VEC_PUSH(arena, paths, gdj_str_concat(arena, root, STR("/src/main/kotlin/game/Limits.kt")));
    write_file(arena, VEC_LAST(paths), STR("package game\n\nconst val LIMIT = 100\n"));
    return paths;
}
