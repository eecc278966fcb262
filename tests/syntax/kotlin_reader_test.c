// What the Kotlin reader makes of valid source.
#include "tests/support/inputs.h"
#include "tests/support/outline.h"

#include <criterion/criterion.h>

#define EXPECT_OUTLINE(source, expected) cr_expect_str_eq(outline(LANGUAGE_KOTLIN, source), expected)

static Str read_probe(Arena *arena, Str name) {
    return gdj_input_text(arena, gdj_str_concat(arena, STR("tests/syntax/kotlin_probes/"), name).data);
}

// Small inputs that the published grammars misread. outlines.txt gives `== name` and an outline for each.
Test(kotlin_reader, probes) {
    Arena *arena = gdj_arena_new();
    for (Str rest = read_probe(arena, STR("outlines.txt")); rest.length > 0;) {
        Str name = gdj_str_from(gdj_str_cut(&rest, '\n'), strlen("== "));
        ptrdiff_t next = gdj_str_find(rest, STR("== "));
        Str expected = gdj_str_copy(arena, next < 0 ? rest : gdj_str_slice(rest, 0, (size_t)next));
        EXPECT_OUTLINE(read_probe(arena, name).data, expected.data);
        rest = gdj_str_from(rest, expected.length);
    }
    gdj_arena_free(arena);
}

Test(kotlin_reader, file_header) {
    EXPECT_OUTLINE("#!/usr/bin/env kotlin\n@file:A(1)\n@file:[B C]\npackage a.`b`.data; import a.*\n"
                   "import get . set as `the value`\nclass A",
                   "package a.b.data\nimport a.*\nimport get.set as the value\nclass A\n");
}

Test(kotlin_reader, class_headers) {
    EXPECT_OUTLINE(
        "open class A<in T, U : B>\n@Inject\nprivate\nconstructor(val a: Int = 1, vararg b: T,)\n"
        ": C<T>(a), D by d, () -> Unit\nwhere T : E, T : F, U : G\n{\nconstructor() : this(1) {}\ninit {}\n}",
        "open class A<T: E, U: B> : C<T>(a), D by ..., () -> Unit\n"
        "  @Inject private primary constructor(val a: Int = 1, vararg b: T)\n"
        "  constructor() {...}\n"
        "  init {...}\n");
    EXPECT_OUTLINE("inline class A\nsealed interface B\ntypealias C<T> = (T) -> Unit",
                   "value class A\nsealed interface B\nalias C<T>: (T) -> Unit\n");
}

// The compiler's parser would take `private` for the companion's name, which nobody means.
Test(kotlin_reader, companion_without_a_body) {
    EXPECT_OUTLINE(
        "class A {\n  companion object\n  private fun f()\n}\nclass B { companion object data }",
        "class A\n  companion object Companion\n  private function f()\nclass B\n  companion object data\n");
}

Test(kotlin_reader, enums) {
    EXPECT_OUTLINE("enum class A(val a: Int) { @B C(1) { fun f() {} }, value, `in`\n(2),; val b = 1 }",
                   "enum A\n  primary constructor(val a: Int)\n  @B entry C = (1)\n    function f() {...}\n"
                   "  entry value\n  entry in = (2)\n  val property b = 1\n");
}

Test(kotlin_reader, properties_and_accessors) {
    EXPECT_OUTLINE(
        "var a = 1; get() = 2; private set\nvar b: Int\n\tset(@A v) {}\n\t@B inline get(): Int {}\n"
        "val <T> List<T>?.c: T\n\tby d\nval e: List<F>\n\tfield: G = h\nval `größe 1` get() = 1",
        "var property a = 1\n  get = 2\n  private set\n"
        "var property b: Int\n  @B inline get: Int {...}\n  set(@A v) {...}\n"
        "val delegated property List<T>?.c<T>: T = d\n"
        "val property e: List<F>\n"
        "val property größe 1\n  get = 1\n");
}

Test(kotlin_reader, functions) {
    EXPECT_OUTLINE("context(a: A, _: B) suspend fun (() -> Unit).f(c: C) {} context(A) fun suspend()\n"
                   "fun g(a: M<A, B> = m<A, B>(), b: B = c < d, e: B = f > g, value: V, noinline out: O)",
                   "suspend function (() -> Unit).f(implicit a: A, implicit _: B, c: C) {...}\n"
                   "function suspend()\n"
                   "function g(a: M<A, B> = m<A, B>(), b: B = c < d, e: B = f > g, value: V, out: O)\n");
}

Test(kotlin_reader, annotations_and_modifiers_over_several_lines) {
    EXPECT_OUTLINE(
        "private\n@A@B (1)\ninline\nfun f()\n@a.C<D>(2) private\nfun g()\n@set : [E F(3)] var h = 1",
        "@A @B(1) private inline function f()\n@a.C(2) private function g()\n"
        "@set:E @set:F(3) var property h = 1\n");
}

static void expect_span(const SourceUnit *unit, Span span, const char *expected) {
    Str found = gdj_span_text(unit->text, span);
    cr_expect(gdj_str_is(found, expected), "expected `%s`, found `%.*s`", expected, STR_ARG(found));
}

Test(kotlin_reader, spans) {
    Arena *arena = gdj_arena_new();
    const SourceUnit *unit = parse_checked(
        arena, LANGUAGE_KOTLIN,
        "/** é */ @[A(1) B] @C class `D` private constructor(e: E) { var f = 1 // g\n private set // h\n }");
    Decl *class = unit->declarations.items[0], *constructor = class->extras->members.items[0],
         *f = class->extras->members.items[1];
    expect_span(unit, class->name_span, "`D`");
    expect_span(unit, class->annotations.items[0].span, "A(1)");
    expect_span(unit, class->annotations.items[2].span, "@C");
    expect_span(unit, constructor->span, "private constructor(e: E)");
    expect_span(unit, constructor->name_span, "(e: E)");
    expect_span(unit, f->span, "var f = 1 // g\n private set");
    expect_span(unit, f->extras->setter->name_span, "set");
    cr_expect_eq(f->extras->setter->parent, f);
    gdj_arena_free(arena);
}

// `code` must be the whole type or value of a property, whatever comes next.
static void expect_whole(const char *introducer, const char *code) {
    static const char *const followers[] = {"", "\n@A var b = 1", "\nprivate fun b() = c > d",
                                            "\n    get() = 1", "; class B"};
    Arena *arena = gdj_arena_new();
    for (size_t i = 0; i < COUNT_OF(followers); i++) {
        Str source = gdj_str_format(arena, "val a%s\n    %s%s", introducer, code, followers[i]);
        const SourceUnit *unit = parse_checked(arena, LANGUAGE_KOTLIN, source.data);
        const Decl *property = unit->declarations.items[0];
        expect_span(unit, *introducer == ':' ? property->type : gdj_value_of(property), code);
        cr_expect_eq(unit->errors.count, 0, "%s", source.data);
    }
    gdj_arena_free(arena);
}

Test(kotlin_reader, where_an_expression_ends) {
    static const char *const expressions[] = {
        "if (x)\n b\n else\n c",
        "if (x) b; else c",
        "if (x) else c",
        "if (x) y = 1 else Unit",
        "if (a) for (b in c) d() else do {} while (e)",
        "try { 1 }\n catch (e: E)\n { 2 }\n finally\n {}",
        "when (x)\n { else -> 1 }",
        "foo<Int>",
        "List<Int>?::size",
        "A::class",
        "::b",
        "b as List<Int>",
        "b\n as? Int ?: 0",
        "b is Int?",
        "b !is Foo<*> && c !in d",
        "b!!",
        "b!!.c!! != d",
        "b++",
        "-\n 1",
        "b to\n value",
        "data",
        "get()",
        "init { }",
        "context(b) { }",
        "suspend { }",
        "foo()\n { 1 }",
        "foo()\n @A label@ { 1 }",
        "label@{ 1 }",
        "b // c\n .d\n ?.e\n ?: f\n && g\n || h",
        "b /* c\n */ + d",
        "b <\n c",
        "b >\n c",
        "b < c && d > e",
        "this <= b",
        "this < b",
        "this@A.b",
        "super<A>@B.c",
        "1..<\n 2",
        "b ?: return",
        "b ?: return@x c",
        "b ?: throw\n E()",
        "object\n : A(),\n B<C, D> by e\n {}",
        "fun(x: Int): Int = x",
        "fun List<Int>?.()\n {}",
        "@Suppress(\"x\")\n (b as C)",
        "1e-3f + 0xE-1 + .5",
        "'\"' + '\\'' + '{'",
        "\"${\"}\"} ${'\"'} \\\" \\\\\"",
        "\"\"\"a\"\"\"\" + \"\"\"${\"\"\"}\"\"\"}\\\"\"\"",
        "$$\"${\" + $$\"$${1}\"",
        "\"${\n 1 // }\n }\"",
        "`c\"d` + 名前",
    };
    for (size_t i = 0; i < COUNT_OF(expressions); i++)
        expect_whole(" =", expressions[i]);
}

Test(kotlin_reader, where_a_type_ends) {
    static const char *const types[] = {
        "A<B>.C<D>?",
        "A\n .B",
        "A<in B, out C, *, out (D) -> E,>",
        "T & Any",
        "(A)?",
        "(Int) -> (Int) -> Unit",
        "()\n -> Unit",
        "suspend A?.(b: Int) -> Unit",
        "context(A) () -> Unit",
        "@A () -> Unit",
        "@A(1) @[B C] D",
        "value",
    };
    for (size_t i = 0; i < COUNT_OF(types); i++)
        expect_whole(":", types[i]);
}

Test(kotlin_reader, layout_means_nothing_while_brackets_balance) {
    EXPECT_OUTLINE(
        "  class A(\nval a: Int\n) {\n    fun f() {\n@B val local = 1\nfun g() {}\n}\nval b = 1\n      }",
        "class A\n  primary constructor(val a: Int)\n  function f() {...}\n  val property b = 1\n");
}

Test(kotlin_reader, local_and_anonymous_classes) {
    Arena *arena = gdj_arena_new();
    const SourceUnit *unit = parse_checked(arena, LANGUAGE_KOTLIN,
                                           "fun f() {\n"
                                           "    print(A::class, \"object : B {}\") // class C : D\n"
                                           "    class Plain<T : E> where T : F\n"
                                           "    @Script(1) open class G : Node() {\n"
                                           "        @Export val h = object : I { var }\n"
                                           "    }\n"
                                           "    class J : K\n"
                                           "    run { }\n"
                                           "}");
    cr_assert_eq(unit->all.count, 6);
    Decl **all = unit->all.items, *f = all[0], *g = all[1], *h = all[2], *anonymous = all[3];
    cr_expect(g->modifiers == (MOD_LOCAL | MOD_OPEN) && g->parent == f && g->extras->members.items[0] == h);
    expect_span(unit, g->annotations.items[0].span, "@Script(1)");
    cr_expect(anonymous->modifiers == MOD_LOCAL && anonymous->parent == h && anonymous->name.length == 0);
    expect_span(unit, anonymous->extras->supertypes.items[0].type, "I");
    expect_span(unit, all[5]->span, "class J : K");
    cr_expect(f->extras->members.count == 0 && f->modifiers == 0 && unit->errors.count == 0);
    gdj_arena_free(arena);
}
