// What the Kotlin reader makes of broken source.
#include "analysis/syntax/parser.h"
#include "tests/support/numbered.h"
#include "tests/support/outline.h"

#include <criterion/criterion.h>

#define EXPECT_OUTLINE(source, expected) cr_expect_str_eq(outline(LANGUAGE_KOTLIN, source), expected)

Test(kotlin_errors, missing_parts) {
    EXPECT_OUTLINE("@Export var\n"
                   "var a:\n"
                   "var b =\n"
                   "fun c\n"
                   "fun d(e)\n"
                   "fun <T\n"
                   "class F :\n"
                   "typealias G",
                   "@Export var damaged property\n"
                   "var damaged property a\n"
                   "var damaged property b\n"
                   "damaged function c()\n"
                   "damaged function d(damaged e)\n"
                   "damaged function<T>()\n"
                   "damaged class F\n"
                   "damaged alias G\n"
                   "error 1:9 `var`: expected a name\n"
                   "error 2:6 `:`: expected a type\n"
                   "error 3:7 `=`: expected an expression\n"
                   "error 4:5 `c`: expected a parameter list\n"
                   "error 5:7 `e`: expected a type\n"
                   "error 6:6 `T`: expected `>`\n"
                   "error 7:9 `:`: expected a type\n"
                   "error 8:11 `G`: expected a type\n");
}

Test(kotlin_errors, unfinished_code) {
    EXPECT_OUTLINE("val a = 1 +\n"
                   "val b: List<Int\n"
                   "val c = d.\n"
                   "val e = if (f)\n"
                   "val g = 1",
                   "val damaged property a = 1 +\n"
                   "val damaged property b: List<Int\n"
                   "val damaged property c = d.\n"
                   "val damaged property e = if (f)\n"
                   "val property g = 1\n"
                   "error 1:11 `+`: expected more after this\n"
                   "error 2:13 `Int`: expected more after this\n"
                   "error 3:10 `.`: expected more after this\n"
                   "error 4:14 `)`: expected more after this\n");
}

Test(kotlin_errors, an_unclosed_brace_in_a_body_damages_nothing) {
    EXPECT_OUTLINE("class A {\n"
                   "    fun f() {\n"
                   "        if (b) {\n"
                   "            val local = 1\n"
                   "    }\n"
                   "    @Export var c = 1\n"
                   "}",
                   "class A\n"
                   "  function f() {...}\n"
                   "  @Export var property c = 1\n"
                   "error 3:16 `{`: this `{` is never closed\n");
}

Test(kotlin_errors, a_class_without_its_brace_is_not_damaged) {
    EXPECT_OUTLINE("class A {\n"
                   "    var b = 1\n"
                   "@Script class C {\n"
                   "    var d = 1\n"
                   "}",
                   "class A\n"
                   "  var property b = 1\n"
                   "@Script class C\n"
                   "  var property d = 1\n"
                   "error 1:9 `{`: this `{` is never closed\n");
}

Test(kotlin_errors, a_badly_indented_brace_is_not_blamed) {
    EXPECT_OUTLINE("class A {\n"
                   "    fun f() {\n"
                   "    val local = 1\n"
                   "}\n"
                   "  }\n"
                   "fun g() {\n"
                   "val b = 1",
                   "class A\n"
                   "  function f() {...}\n"
                   "function g() {...}\n"
                   "val property b = 1\n"
                   "error 6:9 `{`: this `{` is never closed\n");
}

Test(kotlin_errors, a_brace_too_many) {
    EXPECT_OUTLINE("class A {\n"
                   "    var b = 1\n"
                   "    }\n"
                   "    var c = 1\n"
                   "}",
                   "class A\n"
                   "  var property b = 1\n"
                   "  var property c = 1\n"
                   "error 3:5 `}`: this bracket closes nothing\n");
}

Test(kotlin_errors, unclosed_parentheses) {
    EXPECT_OUTLINE("class A : Node( {\n"
                   "    fun f(a: Int,\n"
                   "    val b = g(1,\n"
                   "    fun h() { i( }\n"
                   "    val c = 1\n"
                   "}",
                   "damaged class A : Node(\n"
                   "  damaged function f(a: Int)\n"
                   "  val damaged property b = g(1,\n"
                   "  function h() {...}\n"
                   "  val property c = 1\n"
                   "error 1:15 `(`: this `(` is never closed\n"
                   "error 2:10 `(`: this `(` is never closed\n"
                   "error 3:14 `(`: this `(` is never closed\n"
                   "error 4:16 `(`: this `(` is never closed\n");
    EXPECT_OUTLINE("enum class A {\n"
                   "    B(1\n"
                   "    C(2),\n"
                   "}",
                   "enum A\n"
                   "  damaged entry B = (1\n"
                   "  entry C = (2)\n"
                   "error 2:6 `(`: this `(` is never closed\n"
                   "error 2:7 `1`: expected `,`\n");
}

Test(kotlin_errors, unclosed_strings_and_comments) {
    EXPECT_OUTLINE("val a = \"b\n"
                   "val c = \"${d\n"
                   "val e = \"\"\"f\n"
                   "val g = \"\"\"h\"\"\"\n"
                   "/** i\n"
                   " * j\n"
                   "val k = 1",
                   "val damaged property a = \"b\n"
                   "val damaged property c = \"${d\n"
                   "val damaged property e = \"\"\"f\n"
                   "val property g = \"\"\"h\"\"\"\n"
                   "val property k = 1\n"
                   "error 1:9 `\"b`: this string is never closed\n"
                   "error 2:9 `\"${d`: this string is never closed\n"
                   "error 3:9 `\"\"\"f`: this string is never closed\n"
                   "error 5:1 `/** i`: this comment is never closed\n");
}

Test(kotlin_errors, dangling_annotations_do_not_jump) {
    EXPECT_OUTLINE("@A va\n"
                   "var a = 1\n"
                   "@B(1,\n"
                   "var b = 1\n"
                   "@C lateinit\n"
                   "fun c()\n"
                   "@D override\n"
                   "@E\n"
                   "fun d()\n"
                   "@F\n"
                   "@\n"
                   "var e = 1",
                   "var property a = 1\n"
                   "var property b = 1\n"
                   "function c()\n"
                   "@E function d()\n"
                   "@F var property e = 1\n"
                   "error 1:4 `va`: this is not part of any declaration\n"
                   "error 3:3 `(`: this `(` is never closed\n"
                   "error 5:4 `lateinit`: expected a declaration\n"
                   "error 7:4 `override`: expected a declaration\n"
                   "error 11:1 `@`: expected a name\n");
}

Test(kotlin_errors, stray_text) {
    EXPECT_OUTLINE("@A privat var a = 1\n"
                   "class B extends Node { val c = 1 }\n"
                   "get()\n"
                   "init {}\n"
                   "import d.\n"
                   "import",
                   "@A var damaged property a = 1\n"
                   "damaged class B\n"
                   "  val property c = 1\n"
                   "error 1:4 `privat`: this is not a modifier\n"
                   "error 2:9 `extends Node`: this is not part of any declaration\n"
                   "error 3:1 `get()`: expected a property before this\n"
                   "error 4:1 `init {}`: this must be inside a class\n"
                   "error 5:9 `.`: this is not part of any declaration\n"
                   "error 6:1 `import`: expected a name\n");
}

Test(kotlin_errors, an_enum_without_separators) {
    EXPECT_OUTLINE("enum class A { B C fun d() }",
                   "enum A\n"
                   "  entry B\n"
                   "  entry C\n"
                   "  function d()\n"
                   "error 1:16 `B`: expected `,`\n"
                   "error 1:18 `C`: expected `;` between an enum's entries and its members\n");
    EXPECT_OUTLINE("enum class A {\n"
                   "    B,\n"
                   "    fun\n"
                   "    C,\n"
                   "}",
                   "enum A\n"
                   "  entry B\n"
                   "  entry C\n"
                   "error 3:5 `fun`: this is not part of any declaration\n");
}

Test(kotlin_errors, a_broken_accessor_damages_its_property) {
    EXPECT_OUTLINE("var a = 1\n"
                   "    set(\n"
                   "var b = 2",
                   "var damaged property a = 1\n"
                   "  damaged set\n"
                   "var property b = 2\n"
                   "error 2:8 `(`: this `(` is never closed\n");
}

static const SourceUnit *parse_repeated(Arena *arena, const char *start, const char *piece, uint32_t count) {
    return parse_checked(arena, LANGUAGE_KOTLIN, gdj_repeated(arena, start, piece, count, "").data);
}

Test(kotlin_errors, nesting_is_bounded) {
    Arena *arena = gdj_arena_new();
    const SourceUnit *unit = parse_repeated(arena, "", "class A {", 10000);
    cr_expect_eq(unit->all.count, 64);
    cr_expect_str_eq(unit->errors.items[0].message, "classes are nested too deeply");
    cr_expect_lt(parse_repeated(arena, "val a = ", "object : B { val c = ", 1000)->all.count, 64);
    gdj_arena_free(arena);
}

Test(kotlin_errors, long_runs_of_one_fault_are_survived) {
    static const char *const pieces[] = {"(", "}", "/*\n", "\"${\n", "A<", "@A\n", "open\n", "fun "};
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        Arena *arena = gdj_arena_new();
        const SourceUnit *unit = parse_repeated(arena, "val a = b ", pieces[i], 70000);
        cr_expect(unit->all.count > 0 && unit->errors.count > 0, "%s", pieces[i]);
        gdj_arena_free(arena);
    }
}

// Here tree-sitter's own recovery makes up an empty token after the last byte.
Test(kotlin_errors, lie_within_the_text) {
    Arena *arena = gdj_arena_new();
    Parser *parser = gdj_parser_new();
    Str text = STR("class @\0r constructor() :6n\ne");
    const SourceUnit *unit = gdj_parse(arena, parser, LANGUAGE_KOTLIN, text);
    cr_expect_gt(unit->errors.count, 0);
    VEC_EACH (error, unit->errors)
        cr_expect_leq(error->span.end, text.length, "%s", error->message);
    gdj_parser_free(parser);
    gdj_arena_free(arena);
}
