#include "tests/support/outline.h"

#include <criterion/criterion.h>

#define EXPECT(source, expected) cr_expect_str_eq(outline(LANGUAGE_JAVA, source), expected)

Test(java, package_and_imports) {
    EXPECT("@Marked package my . game;\n"
           "import godot.api.Node;\n"
           "import godot.annotation.*;\n"
           "import static godot.global.GD.*;;\n",
           "package my.game\n"
           "import godot.api.Node\n"
           "import godot.annotation.*\n"
           "import static godot.global.GD.*\n");
}

Test(java, class_headers) {
    EXPECT("@Script public sealed class A<T extends Node & B, @X U> extends Base<T> implements I, a.J<K> "
           "permits C {\n"
           "  non-sealed interface I extends J, K {}\n"
           "}\n",
           "@Script public sealed class A<T: Node, U> : Base<T>, I, a.J<K>\n"
           "  interface I : J, K\n");
}

Test(java, each_declarator_is_a_property) {
    EXPECT("class A {\n"
           "  @Export public @Range(1) static int a = 1, b[] = {1, 2}, c;\n"
           "  Map<K, V> m = new HashMap<K, V>(), n = a < b ? null : Map.<K, V>of();\n"
           "}\n",
           "class A\n"
           "  @Export @Range(1) public static property a: int = 1\n"
           "  @Export @Range(1) public static property b[]: int = {1, 2}\n"
           "  @Export @Range(1) public static property c: int\n"
           "  property m: Map<K, V> = new HashMap<K, V>()\n"
           "  property n: Map<K, V> = a < b ? null : Map.<K, V>of()\n");
}

Test(java, methods_and_constructors) {
    EXPECT("abstract class A {\n"
           "  A(final @P int x, String @N ... rest) throws E {}\n"
           "  public <T> @Register T pick(A this, int[] grid[])[] { return null; }\n"
           "  abstract void run();\n"
           "  interface I { default void run() {} }\n"
           "}\n",
           "abstract class A\n"
           "  constructor(@P final x: int, vararg rest: String) {...}\n"
           "  @Register public function pick[]<T>(grid[]: int[]): T {...}\n"
           "  abstract function run(): void\n"
           "  interface I\n"
           "    function run(): void {...}\n");
}

Test(java, records) {
    EXPECT("record Pair<T>(@X int left, T... more) implements I {\n"
           "  public Pair { check(); }\n"
           "  Pair() { this(0); }\n"
           "  static int record;\n"
           "}\n",
           "data class Pair<T> : I\n"
           "  primary constructor(@X val left: int, vararg val more: T)\n"
           "  constructor() {...}\n"
           "  static property record: int\n");
}

Test(java, annotation_elements) {
    EXPECT("@interface Hint { int max() default 1; String[] tags() default {\"a\"}; Other other(); }",
           "annotation Hint\n"
           "  function max(): int = 1\n"
           "  function tags(): String[] = {\"a\"}\n"
           "  function other(): Other\n");
}

Test(java, enums) {
    EXPECT("enum State { @X IDLE(1) { void enter() {} }, BUSY, ; int code; }",
           "enum State\n"
           "  @X entry IDLE = (1)\n"
           "    function enter(): void {...}\n"
           "  entry BUSY\n"
           "  property code: int\n");
}

Test(java, bodies_declare_nothing) {
    EXPECT("class A {\n"
           "  static { int a; }\n"
           "  { class Local {} }\n"
           "  Node node =\n"
           "  new Node() { int b; };\n"
           "  void run() { var c = \"\"\"\n } \"\"\" + '}'; /* } */ this is not checked }\n"
           "}\n",
           "class A\n"
           "  property node: Node = new Node() { int b; }\n"
           "  function run(): void {...}\n");
    EXPECT("open module my.game { requires java.base; }", "");
}

Test(java, line_endings_tabs_and_other_alphabets) {
    EXPECT("\xEF\xBB\xBFpackage jeu;\r\nclass Élan {\r\n\tint größe = 1; // é\r\n\t速度 走る() {}\r\n}",
           "package jeu\n"
           "class Élan\n"
           "  property größe: int = 1\n"
           "  function 走る(): 速度 {...}\n");
}

Test(java, spans_cover_the_real_text) {
    Arena *arena = gdj_arena_new();
    const SourceUnit *unit =
        parse_checked(arena, LANGUAGE_JAVA, "class A { /** Doc. */ @X(1) A(@Y int b) { c(); } }");
    const Decl *constructor = unit->declarations.items[0]->extras->members.items[0];
    cr_expect(gdj_str_is(gdj_span_text(unit->text, constructor->span), "@X(1) A(@Y int b) { c(); }"));
    cr_expect(gdj_str_is(gdj_span_text(unit->text, constructor->name_span), "A"));
    cr_expect(gdj_str_is(gdj_span_text(unit->text, gdj_body_of(constructor)), "{ c(); }"));
    cr_expect(gdj_str_is(gdj_span_text(unit->text, constructor->parameters.items[0]->span), "@Y int b"));
    gdj_arena_free(arena);
}

Test(java, a_half_typed_line_keeps_its_annotations_to_itself) {
    EXPECT("class A {\n"
           "  @Export\n"
           "  public Vec\n"
           "  public int y;\n"
           "  @Export private\n"
           "  @Visible public int z;\n"
           "  @Export\n"
           "}\n",
           "class A\n"
           "  public property y: int\n"
           "  @Visible public property z: int\n"
           "error 3:10 `Vec`: this is not a complete declaration\n"
           "error 5:11 `private`: this is not a complete declaration\n"
           "error 7:4 `Export`: expected a declaration after this\n");
}

Test(java, a_field_survives_its_value_as_damaged) {
    EXPECT("class A {\n"
           "  int a = 5\n"
           "  int b =\n"
           "  String c = \"open;\n"
           "  int d;\n"
           "}\n",
           "class A\n"
           "  damaged property a: int = 5\n"
           "  damaged property b: int\n"
           "  damaged property c: String = \"open;\n"
           "  property d: int\n"
           "error 2:11 `5`: expected `;`\n"
           "error 3:9 `=`: expected a value\n"
           "error 4:14 `\"open;`: this string is never closed\n");
}

Test(java, a_broken_signature_takes_its_body_with_it) {
    EXPECT("class A {\n"
           "  void f(int a int b) {\n"
           "    int local;\n"
           "  }\n"
           "  g() {}\n"
           "}\n",
           "class A\n"
           "  damaged constructor() {...}\n"
           "error 2:16 `int`: this declaration goes wrong here\n"
           "error 5:3 `g`: expected a return type, or the name of the class\n");
}

Test(java, a_broken_header_keeps_its_members) {
    EXPECT("class A extends {\n  int a;\n}\n", "damaged class A\n"
                                               "  property a: int\n"
                                               "error 1:9 `extends`: expected a type\n");
}

Test(java, unclosed_braces_and_comments_damage_nothing) {
    EXPECT("class A {\n"
           "  void f() {\n"
           "    int local;\n"
           "  /* note\n"
           "  int a;\n",
           "class A\n"
           "  function f(): void {...}\n"
           "  property a: int\n"
           "error 1:9 `{`: this `{` is never closed\n"
           "error 2:12 `{`: this `{` is never closed\n"
           "error 4:3 `/* note`: this comment is never closed\n");
}

Test(java, a_stray_brace_does_not_close_the_class) {
    EXPECT("class A {\n  }\n  int a;\n}\n", "class A\n"
                                            "  property a: int\n"
                                            "error 2:3 `}`: this bracket closes nothing\n");
}

Test(java, broken_enum_constants) {
    EXPECT("enum E {\n  A\n  B(\n  C\n  void f() {}\n}\n", "enum E\n"
                                                           "  entry A\n"
                                                           "  entry C\n"
                                                           "  function f(): void {...}\n"
                                                           "error 2:3 `A`: expected `,` or `;`\n"
                                                           "error 3:4 `(`: this `(` is never closed\n"
                                                           "error 4:3 `C`: expected `,` or `;`\n");
}

Test(java, nesting_is_bounded) {
    Arena *arena = gdj_arena_new();
    Str text = STR("");
    for (int i = 0; i < 100; i++)
        text = gdj_str_format(arena, "class A {%.*s}", STR_ARG(text));
    const SourceUnit *unit = parse_checked(arena, LANGUAGE_JAVA, text.data);
    cr_expect_eq(unit->all.count, 64);
    cr_assert_eq(unit->errors.count, 1);
    cr_expect_str_eq(unit->errors.items[0].message, "declarations are nested too deeply");
    gdj_arena_free(arena);
}
