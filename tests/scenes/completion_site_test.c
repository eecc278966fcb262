#include "analysis/scenes/completion_site.h"

#include "analysis/syntax/literal.h"

#include <criterion/criterion.h>

static Arena *arena;

static void set_up(void) {
    arena = gdj_arena_new();
}

static void tear_down(void) {
    gdj_arena_free(arena);
}

TestSuite(completion_site, .init = set_up, .fini = tear_down);

// The cursor is at the `|`. The site is written as `wanted object [replaced]`.
static void expect_site(Language language, const char *code, const char *expected) {
    static const char *const names[] = {"", "node", "file", "scene", "action", "method", "rpc", "signal"};
    Str after = gdj_str(code), before = gdj_str_cut(&after, '|'), text = gdj_str_concat(arena, before, after);
    CompletionSite site = gdj_completion_site(arena, language, text, (uint32_t)before.length);
    Str got = site.wanted ? gdj_str_format(arena, "%s %.*s [%.*s]", names[site.wanted],
                                           STR_ARG(gdj_span_text(text, site.object)),
                                           STR_ARG(gdj_span_text(text, site.replaced)))
                          : STR("");
    cr_expect_str_eq(got.data, expected, "%s gave `%s`", code, got.data);
}
#define KOTLIN(code, expected) expect_site(LANGUAGE_KOTLIN, code, expected)
#define JAVA(code, expected) expect_site(LANGUAGE_JAVA, code, expected)
#define SCALA(code, expected) expect_site(LANGUAGE_SCALA, code, expected)

Test(completion_site, finds_the_call_in_each_language) {
    KOTLIN("val a = getNodeAs<Map<A, B>>(\"Ca|m\")", "node  [Cam]");
    KOTLIN("getNode(path = \"|\".asNodePath())", "node  []");
    KOTLIN("if (a < b) find(1)!!.hud?.getNode(NodePath(\"|\"))", "node find(1)!!.hud []");
    KOTLIN("x = 1\n(a as B).call(\"|\")", "method (a as B) []");
    KOTLIN("print(\"is ${getNode(\"A|\")}\")", "node  [A]");
    KOTLIN("rpcId(peer(1, 2), \"|\")", "rpc  []");
    KOTLIN("tree.changeSceneToFile(\"res://|\")", "scene tree [res://]");
    KOTLIN("play(1, \"res://a|\")", "file  [res://a]");
    JAVA("return Input.INSTANCE.getVector(a, b, c, new StringName(\"|\"));", "action Input.INSTANCE []");
    JAVA("NodeExtKt.getNodeAs(this, \"|\");", "node this []");
    JAVA("timer.connect(\"|\", c);", "signal timer []");
    JAVA("f(new Callable(mobs[0], new godot.core.StringName(\"|\")));", "method mobs[0] []");
    JAVA("MethodCallable1.create(this, new MethodStringName1<A, Void, B>(\"|\"))", "method this []");
    SCALA("val a = getNodeAs[Label](\"%|\")", "node  [%]");
    SCALA("emitSignal(StringName(\"|\"), 1)", "signal  []");
}

Test(completion_site, an_unclosed_string_ends_at_the_cursor) {
    KOTLIN("getNode(\"Ca|", "node  [Ca]");
    KOTLIN("getNode(\"|)\r\nnext()", "node  []");
    KOTLIN("Input.getAxis(\"le|, \"right\")", "action Input [le]");
    KOTLIN("Input.getAxis(\"le|, \"\")", "action Input [le]");
    KOTLIN("getNode(\"A|/$name\")", "node  [A]");
}

Test(completion_site, other_places_want_nothing) {
    static const char *const places[] = {
        "getNode(|\"\")",       "getNode(\"\"|)",         "// getNode(\"|\")",   "print(\"|\")",
        "call(\"a\", \"|\")",   "val path = \"res://|\"", "getNode(a + \"|\")",  "getNode(\"$a/|\")",
        "config.load(\"|\")",   "mesh.getAxis(\"|\")",    "rpcId(\"|\")",        "\"|",
        "getNode(listOf(\"|\"", "getNode(\"\"\"|\"\"\")", "call(other = \"|\")", "))>]], \"|\""};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        KOTLIN(places[i], "");
}

Test(completion_site, contents_read_back_as_their_value) {
    Str value = STR("a$b ${c} \"d\" \\u0041 é\t\n");
    for (Language language = 0; language < (Language)SOURCE_LANGUAGE_COUNT; language++) {
        Str literal = gdj_str_format(arena, "\"%s\"", gdj_string_contents(arena, language, value).data);
        StringPartVec parts = gdj_read_string(arena, language, literal, (Span){0, (uint32_t)literal.length});
        cr_assert_eq(parts.count, 1);
        cr_expect_str_eq(parts.items[0].text.data, value.data);
    }
}

Test(completion_site, any_soup_of_tokens_gives_a_range_around_the_cursor_on_its_line) {
    static const char *const pieces[] = {"getNode(", "call", "\"", "\"", "(",  ")",        ",",
                                         ".",        "<",    ">",  "[",  "]",  "=",        "${",
                                         "}",        "\\",   "\n", "a",  "!!", "NodePath("};
    uint32_t seed = 7, sites = 0;
    for (int round = 0; round < 3000; round++) {
        StrBuilder code = {.arena = arena};
        for (int i = 0; i < 12; i++)
            gdj_append(&code,
                       gdj_str(pieces[((seed = seed * 1664525 + 1013904223) >> 16) % COUNT_OF(pieces)]));
        Str text = gdj_built(&code);
        for (uint32_t offset = 0; offset <= text.length; offset++) {
            CompletionSite site = gdj_completion_site(arena, (Language)(round % 3), text, offset);
            sites += site.wanted != WANTS_NOTHING;
            if (site.wanted && (site.replaced.start > offset || site.replaced.end < offset ||
                                gdj_str_contains(gdj_span_text(text, site.replaced), STR("\n"))))
                cr_assert_fail("at %u of %s", offset, text.data);
        }
    }
    cr_expect_gt(sites, 100);
}
