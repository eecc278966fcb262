// A half-typed line must not disturb any other declaration of a Kotlin file.
#include "analysis/syntax/lexer.h"
#include "analysis/syntax/parser.h"
#include "tests/support/random.h"

#include <criterion/criterion.h>

static const char *const members[] = {
    "@Export var speed = 1",
    "@Export\n    @IntRange(0, 100)\n    var health: Int = 100",
    "private lateinit var target: Node",
    "val names: List<String> = listOf(\n        \"a\",\n    )",
    "var mana = 0\n        get() = field\n        private set",
    "@Emit val hit by signal1<Int>()",
    "/** Doc. */\n    @Register\n    override fun _ready() {\n        val local = \"${speed}\"\n    }",
    "fun area(scale: Float) = scale * 2",
    "open fun <T> List<T>.second(): T = this[1]",
    "init {\n        print(\"\"\"raw\"\"\")\n    }",
    "constructor(speed: Int) : this()",
    "companion object {\n        const val MAX = 1\n    }",
    "enum class Mood { CALM, ANGRY }",
    "data class Pair(val a: Int)",
    "object Registry",
    "interface Named {}",
    "context(log: Log) fun trace() {}",
};

static const char *const typed_lines[] = {
    "@Export @IntRange(0, 100) var level: Int = 1",
    "@field:[Export Visible] private lateinit var items: Map<String, List<Node?>>",
    "@godot.annotation.Register override fun _process(delta: Double, scale: Int = max(1, 2)): Unit { "
    "move(delta) }",
    "@Emit(\"amount\") val damaged by signal2<Int, String>()",
    "val label = \"hp: ${health.let { it + 1 }} \\\" left\" + '{'",
    "val text = \"\"\"a $b\"\"\".trim()",
    "var state = if (a && !b) c?.d ?: e[0] else when (f) { is G -> H::class else -> i as? J }",
    "val listener: suspend Node.(Int) -> Unit = fun(a: Int) = object : Base() { }",
    "private inline fun <reified T : Node> Node.find(path: String): T? where T : Named = null",
    "@Script class Enemy<T>(val kind: T, var hp: Int = 1) : Node(), Named by other { fun f() {} }",
    "enum class Side(val sign: Int) { LEFT(-1), RIGHT(1); fun flip() = this }",
    "companion object Factory : Maker { val `odd name` = 1 }",
    "constructor(a: Int) : super(a) { }",
    "init { require(a > 0) }",
    "typealias Handler<T> = (T) -> Unit",
    "context(log: Log) fun note() = log.add(\"x\") /* why */",
    "/** What it does. */ var x = 1",
};

typedef struct {
    Str text;
    uint32_t gap; // Where the line is typed.
} Sample;

static Sample random_class(Arena *arena, uint64_t *seed) {
    enum { MEMBER_COUNT = 4 };
    StrBuilder text = {.arena = arena};
    uint32_t gap = 0, gap_index = gdj_random_below(seed, MEMBER_COUNT + 1);
    gdj_append(&text, STR("package game\n\n@Script\nclass Player : Node() {\n"));
    for (uint32_t i = 0; i <= MEMBER_COUNT; i++) {
        gap = i == gap_index ? (uint32_t)text.length : gap;
        if (i < MEMBER_COUNT)
            gdj_append_format(&text, "%s    %s\n", gdj_random_below(seed, 2) ? "\n" : "",
                              members[gdj_random_below(seed, COUNT_OF(members))]);
    }
    gdj_append(&text, STR("}\n\n@Script class Other : Node() {\n    @Export var last = 1\n}\n"));
    return (Sample){gdj_built(&text), gap};
}

static void describe(StrBuilder *out, Str text, const Decl *decl) {
    Str parent = decl->parent ? decl->parent->name : STR("");
    gdj_append_format(out, "%.*s.%.*s kind %d, modifiers %x, %u annotations", STR_ARG(parent),
                      STR_ARG(decl->name), decl->kind, decl->modifiers, decl->annotations.count);
    if (!gdj_decl_is_class(decl))
        gdj_append_format(out, ": %.*s", STR_ARG(gdj_span_text(text, decl->span)));
    gdj_append_char(out, '\n');
}

static Str describe_all_outside(Arena *arena, const SourceUnit *unit, Span line) {
    StrBuilder out = {.arena = arena};
    VEC_EACH (decl, unit->all)
        if ((*decl)->name_span.start < line.start || (*decl)->name_span.start >= line.end)
            describe(&out, unit->text, *decl);
    return gdj_built(&out);
}

// Annotations and modifiers by themselves are valid Kotlin, and do belong to the declaration below.
static bool only_modifies(Str line) {
    Lexer lexer = gdj_lexer(LANGUAGE_KOTLIN, line, (Span){0, (uint32_t)line.length});
    bool is_annotation_name = false;
    for (Token token; (token = gdj_lexer_next(&lexer)).kind != TOKEN_END;) {
        if (gdj_token_nesting(token) > 0)
            gdj_lexer_skip_brackets(&lexer);
        else if (!is_annotation_name &&
                 !gdj_str_is_one_of(token.text,
                                    "@ . : companion const context enum inline lateinit override private"))
            return false;
        is_annotation_name = gdj_str_is_one_of(token.text, "@ . :");
    }
    return true;
}

static void expect_undisturbed(Parser *parser, uint64_t *seed, Str typed) {
    Arena *arena = gdj_arena_new();
    Sample sample = random_class(arena, seed);
    Str line = gdj_str_format(arena, "    %.*s\n", STR_ARG(typed));
    Span span = {sample.gap, sample.gap + (uint32_t)line.length};
    Str text = gdj_str_format(arena, "%.*s%s%s", (int)sample.gap, sample.text.data, line.data,
                              sample.text.data + sample.gap);
    const SourceUnit *before = gdj_parse(arena, parser, LANGUAGE_KOTLIN, sample.text);
    const SourceUnit *after = gdj_parse(arena, parser, LANGUAGE_KOTLIN, text);

    bool is_exempt = after->errors.count == 0 && only_modifies(line);
    Str expected = describe_all_outside(arena, before, (Span){0}),
        found = describe_all_outside(arena, after, span);
    if (!is_exempt && !gdj_str_equal(expected, found))
        cr_expect_fail("typing `%.*s` in\n%s\ngave\n%s", STR_ARG(typed), text.data, found.data);
    VEC_EACH (error, after->errors)
        if (error->span.start < span.start || error->span.end > span.end || gdj_span_is_empty(error->span))
            cr_expect_fail("typing `%.*s` misplaced \"%s\" in\n%s", STR_ARG(typed), error->message,
                           text.data);
    gdj_arena_free(arena);
}

Test(kotlin_typing, every_prefix_of_a_line_leaves_other_declarations_alone) {
    enum { CLASSES_PER_PREFIX = 20 };
    Parser *parser = gdj_parser_new();
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(typed_lines); i++)
        for (size_t length = 0; length <= strlen(typed_lines[i]); length++)
            for (int round = 0; round < CLASSES_PER_PREFIX; round++)
                expect_undisturbed(parser, &seed, (Str){typed_lines[i], length});
    gdj_parser_free(parser);
}
