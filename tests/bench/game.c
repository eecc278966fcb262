#include "tests/bench/game.h"

#include "analysis/syntax/language.h"
#include "tests/support/random.h"

enum { SCRIPTS_PER_PACKAGE = 25, FAMILY_SIZE = 5 };

// In these, `#` is a number that makes the member's name unique. The first two of each are saved.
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

// Appends to `keys` the values that a scene would save for it.
static Str script_text(Arena *arena, uint64_t *random, uint32_t index, Language language, StrBuilder *keys) {
    StrBuilder text = {.arena = arena};
    gdj_append_format(&text, "package game.area%u%s\n\n", index / SCRIPTS_PER_PACKAGE,
                      dialects[language].line_end);
    append_imports(&text, language);
    // The first of each family is Kotlin, which all three can extend.
    Str parent =
        index % FAMILY_SIZE ? gdj_str_format(arena, "Unit%u", index - index % FAMILY_SIZE) : STR("Node2D");
    gdj_append_format(&text, dialects[language].heading, index, parent.data);
    for (uint32_t count = 6 + gdj_random_below(random, 14), i = 0; i < count; i++) {
        uint32_t member = gdj_random_below(random, dialects[language].member_count),
                 number = index % FAMILY_SIZE * 100 + i;
        if (member <= 1)
            gdj_append_format(keys, member ? "health%u = 20\n" : "speed%u = 6.0\n", number);
        for (Str rest = gdj_str(dialects[language].members[member]); rest.length;) {
            gdj_append(&text, gdj_str_cut(&rest, '#'));
            if (rest.length)
                gdj_append_format(&text, "%u", number);
        }
        gdj_append_char(&text, '\n');
    }
    gdj_append_format(&text, "%s}\n", dialects[language].override);
    return gdj_built(&text);
}

static Language language_of(GameShape shape, uint32_t index) {
    if (shape.is_kotlin_only)
        return LANGUAGE_KOTLIN;
    return index % FAMILY_SIZE == 3 ? LANGUAGE_JAVA : index % 10 == 9 ? LANGUAGE_SCALA : LANGUAGE_KOTLIN;
}

// Its scripts, and a scene with a node for each.
static void write_family(Sandbox *folder, GameShape shape, uint64_t *random, uint32_t first, StrVec *paths) {
    Arena *arena = folder->arena;
    StrBuilder resources = {.arena = arena}, nodes = {.arena = arena};
    for (uint32_t i = first; i < first + FAMILY_SIZE; i++) {
        Language language = language_of(shape, i);
        Str path = gdj_str_format(arena, "src/main/%s/game/area%u/Unit%u.%s", dialects[language].folder,
                                  i / SCRIPTS_PER_PACKAGE, i, dialects[language].extension);
        gdj_append_format(&resources, "[ext_resource type=\"Script\" path=\"res://%s\" id=\"%u\"]\n",
                          path.data, i);
        gdj_append_format(&nodes,
                          "\n[node name=\"Unit%u\" type=\"Node2D\"%s]\nposition = Vector2(%u, 8)\nscript = "
                          "ExtResource(\"%u\")\n",
                          i, i == first ? "" : " parent=\".\"", i, i);
        Str written = gdj_sandbox_write(folder, path.data, script_text(arena, random, i, language, &nodes));
        VEC_PUSH(arena, *paths, written);
    }
    gdj_sandbox_write(
        folder, gdj_str_format(arena, "scenes/area%u/unit%u.tscn", first / SCRIPTS_PER_PACKAGE, first).data,
        gdj_str_format(arena,
                       "[gd_scene format=3]\n\n%s%s\n[connection signal=\"hidden\" from=\".\" to=\".\" "
                       "method=\"queue_free\"]\n",
                       resources.data, nodes.data));
}

StrVec gdj_write_game(Sandbox *folder, GameShape shape) {
    uint64_t random = shape.script_count;
    StrVec paths = {0};
    gdj_sandbox_write(folder, "project.godot", STR("config_version=5\n"));
    gdj_sandbox_write(folder, "settings.gradle.kts", STR("rootProject.name = \"game\"\n"));
    gdj_sandbox_write(folder, "build.gradle.kts",
                      STR("plugins { id(\"com.utopia-rise.godot-kotlin-jvm\") version \"0.17.1-4.7.2\" }\n"));
    for (uint32_t first = 0; first < shape.script_count; first += FAMILY_SIZE)
        write_family(folder, shape, &random, first, &paths);
    Str limits = gdj_sandbox_write(folder, "src/main/kotlin/game/Limits.kt",
                                   STR("package game\n\nconst val LIMIT = 100\n"));
    VEC_PUSH(folder->arena, paths, limits);
    return paths;
}
