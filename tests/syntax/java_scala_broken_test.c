// Half-typed lines in Java and Scala must leave the rest of the file as it was.
#include "tests/support/numbered.h"
#include "tests/support/outline.h"
#include "tests/support/random.h"

#include <criterion/criterion.h>

// Its annotations and modifiers are apart: typed alone, they validly belong to the next member.
typedef struct {
    const char *prefix, *rest;
} Line;

typedef struct {
    Language language;
    const char *head, *tail; // With `>` for each level of indentation, as in the members.
    const char *const *members;
    size_t member_count;
    const Line *lines;
    size_t line_count;
} Sample;

static const char *const java_members[] = {
    ">@Export public int health = 100;\n",
    ">Vector2 position;\n",
    ">int count;\n",
    ">List<String> names = new ArrayList<>();\n",
    ">@Export\n>@IntRange(min = 0, max = 9)\n>public int level;\n",
    ">private static final String TITLE = \"a { title\";\n",
    ">public Player() {\n>>super();\n>}\n",
    ">@Override\n>public void _process(double delta)\n>>>throws Exception {\n>>if (a) {\n>>>int "
    "local;\n>>}\n>}\n",
    ">void reset() {}\n",
    "><T> T first(List<T> all) { return all.get(0); }\n",
    ">static class Inner extends Node {\n>>int depth;\n>}\n",
    ">enum State { IDLE, BUSY }\n",
};
static const Line java_lines[] = {
    {"@Export public ", "Vector2 speed = new Vector2(1.0, 2.0);"},
    {"@Range(min = 1, text = \"a b\") private final ", "Map<String, List<int[]>> map = Map.of(), other;"},
    {"", "godot.core.Color tint = godot.core.Color.RED;"},
    {"", "int[] steps = {1, 2 + 3};"},
    {"@Register public ", "void hit(int damage, String... tags) throws Exception { go('c'); }"},
    {"public static ", "class Part<T> extends Node implements Tool { int size; }"},
    {"", "record Pair(int left, int right) {}"},
    {"", "Runnable task = () -> { run(\"now\"); };"},
};

static const char *const scala_members[] = {
    ">@Export var health: Int = 100\n",
    ">var position = Vector2(0, 0)\n",
    ">val count: Int\n",
    ">@Export\n>@IntRange(min = 0, max = 9)\n>var level = 1\n",
    ">private val title = s\"a { ${name}\"\n",
    ">def this(name: String) = this()\n",
    ">@Register\n>override def _process(delta: Double): Unit =\n>>val local = 1\n>>move(local)\n",
    ">def reset(): Unit = {\n>>val local = 2\n>}\n",
    ">class Inner extends Node:\n>>var depth = 0\n",
    ">case class Point(x: Int)\n",
    ">enum State { case Idle, Busy }\n",
    ">type Id = Long\n",
};
static const Line scala_lines[] = {
    {"@Export private ", "var speed: Vector2 = Vector2(1.0, 2.0) * 3"},
    {"@Range(min = 1, text = \"a b\") private[game] lazy ", "val map: Map[String, Int => Int] = Map.empty"},
    {"@Register override ", "def hit[T](damage: Int = 1, tags: String*): Unit = { go(s\"${damage}\") }"},
    {"", "def pick(a: Int) = if (a > 1) a else a match { case _ => 0 }"},
    {"final case ", "class Part[T](size: Int) extends Node(1) with Tool { var a = 1 }"},
    {"", "object Keys extends Base: "},
    {"", "import godot.api.{Node => Base, *}"},
    {"", "extension (node: Node) def depth: Int = 1"},
    {"", "given order: Ordering[Int] = Ordering.Int"},
    {"", "signal.connect(this, _.run())"},
};

static const Line java_top_lines[] = {
    {"", "import static godot.global.GD.*;"},
    {"@Script(className = \"A\") public ", "class Enemy extends Node implements Tool {}"},
};
static const char *const java_top_members[] = {"import godot.api.Node;\n", "class A {\n>int a;\n}\n",
                                               "@Script\npublic class B extends Node {\n>int b;\n}\n"};

typedef struct {
    const char *indent, *line_end;
} Style;

static void append_styled(StrBuilder *text, Style style, const char *lines) {
    for (bool is_margin = true; *lines; lines++) {
        is_margin &= *lines == '>';
        gdj_append(text, is_margin        ? gdj_str(style.indent)
                         : *lines == '\n' ? gdj_str(style.line_end)
                                          : (Str){lines, 1});
        is_margin |= *lines == '\n';
    }
}

// Whether every line of `expected` is in `actual`, in order.
static bool keeps_lines(Str expected, Str actual) {
    while (expected.length) {
        Str wanted = gdj_str_cut(&expected, '\n');
        do {
            if (!actual.length)
                return false;
        } while (!gdj_str_equal(gdj_str_cut(&actual, '\n'), wanted));
    }
    return true;
}

static void expect_undisturbed(Arena *arena, Language language, Str before, Str typed, Str after,
                               bool may_attach) {
    const char *whole = gdj_str_concat(arena, before, after).data;
    const SourceUnit *clean = parse_checked(arena, language, whole);
    cr_assert_eq(clean->errors.count, 0, "%s", whole);

    const char *text = gdj_str_concat(arena, gdj_str_concat(arena, before, typed), after).data;
    const SourceUnit *unit = parse_checked(arena, language, text);
    const char *found = outline_declarations(arena, unit), *errors = outline_errors(arena, unit);
    if (may_attach && !unit->errors.count)
        return;
    cr_expect(keeps_lines(gdj_str(outline_declarations(arena, clean)), gdj_str(found)), "%s\n%s%s", text,
              found, errors);
    VEC_EACH (error, unit->errors) {
        bool is_on_line =
            error->span.start >= before.length && error->span.end <= before.length + typed.length;
        cr_expect(is_on_line && !gdj_span_is_empty(error->span), "%s\n%s", text, errors);
    }
}

static void type_among_members(const Sample *sample, Str typed, bool may_attach, uint64_t *seed) {
    static const Style styles[] = {{"    ", "\n"}, {"  ", "\n"}, {"\t", "\r\n"}};
    enum { MEMBERS = 4 };
    Arena *arena = gdj_arena_new();
    Style style = styles[gdj_random_below(seed, COUNT_OF(styles))];
    StrBuilder before = {.arena = arena}, line = {.arena = arena}, after = {.arena = arena};
    append_styled(&before, style, sample->head);
    for (uint32_t i = 0, place = gdj_random_below(seed, MEMBERS + 1); i < MEMBERS; i++)
        append_styled(i < place ? &before : &after, style,
                      sample->members[gdj_random_below(seed, sample->member_count)]);
    append_styled(&after, style, sample->tail);
    append_styled(
        &line, style,
        gdj_str_format(arena, "%s%.*s\n", sample->members[0][0] == '>' ? ">" : "", STR_ARG(typed)).data);
    expect_undisturbed(arena, sample->language, gdj_built(&before), gdj_built(&line), gdj_built(&after),
                       may_attach);
    gdj_arena_free(arena);
}

static void type_every_prefix(Sample sample) {
    enum { PLACES_FOR_EACH_PREFIX = 6 };
    Arena *arena = gdj_arena_new();
    uint64_t seed = 1;
    for (const Line *line = sample.lines; line < sample.lines + sample.line_count; line++) {
        Str whole = gdj_str_concat(arena, gdj_str(line->prefix), gdj_str(line->rest));
        for (size_t length = 1; length <= whole.length; length++) {
            // Java reads `godot.` and a type on the next line as one name.
            bool may_attach = length <= strlen(line->prefix) ||
                              (sample.language == LANGUAGE_JAVA && whole.data[length - 1] == '.');
            for (int i = 0; i < PLACES_FOR_EACH_PREFIX; i++)
                type_among_members(&sample, gdj_str_slice(whole, 0, length), may_attach, &seed);
        }
    }
    gdj_arena_free(arena);
}

#define LIST(array) array, COUNT_OF(array)

Test(half_typed, java_members) {
    type_every_prefix((Sample){LANGUAGE_JAVA, "@Script\npublic class Player\n>>extends Node {\n",
                               "}\nclass Last {}\n", LIST(java_members), LIST(java_lines)});
}

Test(half_typed, java_top_level) {
    type_every_prefix(
        (Sample){LANGUAGE_JAVA, "package game;\n", "", LIST(java_top_members), LIST(java_top_lines)});
}

Test(half_typed, scala_members_in_braces) {
    type_every_prefix((Sample){LANGUAGE_SCALA, "@Script\nclass Player extends Node {\n", "}\nclass Last\n",
                               LIST(scala_members), LIST(scala_lines)});
}

Test(half_typed, scala_indented_members) {
    type_every_prefix((Sample){LANGUAGE_SCALA, "@Script\nclass Player extends Node:\n",
                               "@Script\nclass Last\n", LIST(scala_members), LIST(scala_lines)});
}

Test(half_typed, scala_top_level) {
    static const char *const members[] = {
        "class A:\n>var a = 1\n", "@Script\nclass B extends Node {\n>var b = 1\n}\n", "def run() = 1\n"};
    type_every_prefix((Sample){LANGUAGE_SCALA, "package game\n", "", LIST(members), LIST(scala_lines)});
}

Test(half_typed, long_runs_of_nonsense_end_soon, .timeout = 60) {
    static const char *const pieces[] = {"(",        "{\n",     "}\n",        "/*\n",   "class A {", "a<",
                                         "a b\n",    "@A\n",    "def f(\n",   "\"\n",   "int a =\n", "a.",
                                         "public\n", "x: (1),", "enum E {a,", "val a, "};
    for (size_t i = 0; i < 2 * COUNT_OF(pieces); i++) {
        Arena *arena = gdj_arena_new();
        const SourceUnit *unit =
            parse_checked(arena, i % 2 ? LANGUAGE_JAVA : LANGUAGE_SCALA,
                          gdj_repeated(arena, "class A {\n", pieces[i / 2], 20000, "").data);
        cr_expect(unit->errors.count > 0 && unit->errors.count <= 101, "%s", pieces[i / 2]);
        gdj_arena_free(arena);
    }
}
