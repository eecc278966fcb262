#include "tests/support/outline.h"

#include <criterion/criterion.h>

#define EXPECT(source, expected) cr_expect_str_eq(outline(LANGUAGE_SCALA, source), expected)

Test(scala, packages) {
    EXPECT("package my.game\n"
           "package units\n"
           "package object tools { def help() {} }\n"
           "package a { class A }\n"
           "package b:\n"
           "  class B\n"
           "val top = 1\n",
           "package my.game\n"
           "package my.game.units\n"
           "package my.game.units.a\n"
           "package my.game.units.b\n"
           "in package my.game.units.tools\n"
           "package object package\n"
           "  function help() = {}\n"
           "in package my.game.units.a\n"
           "class A\n"
           "in package my.game.units.b\n"
           "class B\n"
           "in package my.game.units\n"
           "val property top = 1\n");
}

Test(scala, imports) {
    EXPECT("import api.{Node, Node2D => Flat, Node3D as Deep, Timer => _, given, given Order, *}\n"
           "import a.b._, c.`type`\n"
           "import d as e\n"
           "import f.given\n",
           "import api.Node\n"
           "import api.Node2D as Flat\n"
           "import api.Node3D as Deep\n"
           "import api.Timer as _\n"
           "import api.*\n"
           "import a.b.*\n"
           "import c.type\n"
           "import d as e\n");
}

Test(scala, an_import_reaches_the_rest_of_its_block) {
    Arena *arena = gdj_arena_new();
    const SourceUnit *unit = parse_checked(
        arena, LANGUAGE_SCALA, "class A { val a = { import no.*; 1 }; import b.B; val c = 2 }; class D");
    cr_assert_eq(unit->imports.count, 1);
    cr_expect(gdj_str_is(gdj_span_text(unit->text, gdj_reach_of(&unit->imports.items[0])), "; val c = 2 "));
    gdj_arena_free(arena);
}

Test(scala, class_headers) {
    EXPECT("@Script final class A[+T <: Node : Order, U] extends Base(1)(2) with B, C[T] derives Show\n"
           "sealed trait B\n"
           "  extends a.D\n"
           "case object C\n",
           "@Script final class A<T: Node, U> : Base(1), B, C[T]\n"
           "sealed interface B : a.D\n"
           "data object C\n");
}

Test(scala, primary_constructors) {
    EXPECT("class A private ()\n"
           "class B @Inject() (val a: Int = f(1, 2), @Export private var b: => String, c: Int*)(using "
           "Order[B])\n"
           "class C\n"
           "  (implicit d: D, e: E) {\n"
           "  def this() = this(1)\n"
           "}\n",
           "class A\n"
           "  private primary constructor()\n"
           "class B\n"
           "  @Inject() primary constructor(val a: Int = f(1, 2), @Export private var b: => String, vararg "
           "c: Int, "
           "implicit : Order[B])\n"
           "class C\n"
           "  primary constructor(implicit d: D, implicit e: E)\n"
           "  constructor() = this(1)\n");
}

Test(scala, properties) {
    EXPECT("class A:\n"
           "  @Export var a, b: Int = 1\n"
           "  @(Export @field) protected[game] lazy val `odd name` = 2\n"
           "  private[this] var c: Node = _\n"
           "  val (d, Some(e), f: float, _) = parts\n"
           "  val g: Shape { def area: Int }\n",
           "class A\n"
           "  @Export var property a: Int = 1\n"
           "  @Export var property b: Int = 1\n"
           "  @field:Export internal lazy val property odd name = 2\n"
           "  private var property c: Node = _\n"
           "  val property d\n"
           "  val property e\n"
           "  val property f\n"
           "  val property g: Shape { def area: Int }\n");
}

Test(scala, functions_and_types) {
    EXPECT("trait A { self: Node =>\n"
           "  def health: Int; def health_=(value: Int): Unit\n"
           "  override inline def +[T](\n"
           "    a: T,\n"
           "  )(b: => Int*): T = a\n"
           "  opaque type Id[T] <: Any = List[T]\n"
           "  type Open\n"
           "}\n",
           "interface A\n"
           "  parameterless function health: Int\n"
           "  function health_=(value: Int): Unit\n"
           "  override inline function +<T>(a: T, vararg b: => Int): T = a\n"
           "  opaque alias Id<T>: List[T]\n"
           "  alias Open\n");
}

Test(scala, enums) {
    EXPECT("private enum Color(rgb: Int) extends Enum[Color]:\n"
           "  def name = this match\n"
           "    case Red => 1\n"
           "  case Red extends Color(1)\n"
           "  @X case Green, Blue\n"
           "  case Mix(a: Int) extends Color(a)\n",
           "private enum Color : Enum[Color]\n"
           "  primary constructor(rgb: Int)\n"
           "  parameterless function name = this match case Red => 1\n"
           "  entry Red = (1)\n"
           "  @X entry Green\n"
           "  @X entry Blue\n"
           "  entry Mix = (a)\n"
           "    primary constructor(a: Int)\n");
}

Test(scala, extensions) {
    EXPECT("extension [T](all: List[T])(using o: Order)\n"
           "  def top(count: Int) = 1\n"
           "extension (text: String) def shout() = 2\n"
           "def plain() = 3\n",
           "function List[T].top<T>(implicit o: Order, count: Int) = 1\n"
           "function String.shout() = 2\n"
           "function plain() = 3\n");
}

Test(scala, bodies_and_statements_declare_nothing) {
    EXPECT("object A:\n"
           "  def a() =\n"
           "    val local = 1\n"
           "  end a\n"
           "  def b(x: Int) = x match\n"
           "  case 1 => 2\n"
           "  if ready then\n"
           "    val local = 1\n"
           "  given Order[Int] with\n"
           "    def compare = 1\n"
           "  export other.*\n"
           "  val c = first\n"
           "    .second\n"
           "  println(c)\n"
           "end A\n",
           "object A\n"
           "  function a() = val local = 1\n"
           "  function b(x: Int) = x match case 1 => 2\n"
           "  val property c = first .second\n");
}

Test(scala, indentation_is_loose_inside_braces) {
    EXPECT("class A\n"
           "{\n"
           "val a = f()\n"
           "    val b =\n"
           "  2\n"
           "  def c() =\n"
           "  {\n"
           "  }\n"
           "}\n",
           "class A\n"
           "  val property a = f()\n"
           "  val property b = 2\n"
           "  function c() = { }\n");
}

Test(scala, line_endings_tabs_and_other_alphabets) {
    EXPECT("\xEF\xBB\xBF"
           "class Élan:\r\n\tvar größe: 速度 = 1 // é\r\n\tdef ∘(f: A ⇒ B) =\r\n\t\tval local = 1\r\nclass B",
           "class Élan\n"
           "  var property größe: 速度 = 1\n"
           "  function ∘(f: A ⇒ B) = val local = 1\n"
           "class B\n");
}

Test(scala, a_half_typed_line_keeps_its_annotations_to_itself) {
    EXPECT("class A:\n"
           "  @Export var x =\n"
           "  @Register def f(\n"
           "  var y: = 1\n"
           "  @Export\n"
           "  va\n"
           "  @Export private\n"
           "  @Visible var z = 1\n",
           "class A\n"
           "  @Export var damaged property x\n"
           "  @Visible var property z = 1\n"
           "error 2:17 `=`: expected a value\n"
           "error 3:18 `(`: this `(` is never closed\n"
           "error 4:8 `:`: expected a type\n"
           "error 6:3 `va`: this is not a complete declaration\n"
           "error 7:11 `private`: this is not a complete declaration\n");
}

Test(scala, a_broken_signature_takes_its_body_with_it) {
    EXPECT("class A:\n"
           "  def f(a: Int b: Int) =\n"
           "    val local = 1\n"
           "  def g() = call(1,\n"
           "  var b = 1\n",
           "class A\n"
           "  function g() = call(1,\n"
           "  var property b = 1\n"
           "error 2:17 `:`: this declaration goes wrong here\n"
           "error 4:17 `(`: this `(` is never closed\n");
}

Test(scala, a_broken_header_keeps_its_members) {
    EXPECT("class A extends\n"
           "  var a = 1\n"
           "class B(x: Int extends Node:\n"
           "  var b = 1\n"
           "class C:\n",
           "damaged class A\n"
           "  var property a = 1\n"
           "damaged class B\n"
           "  var property b = 1\n"
           "class C\n"
           "error 1:9 `extends`: expected a type\n"
           "error 3:8 `(`: this `(` is never closed\n"
           "error 5:8 `:`: expected indented members\n");
}
