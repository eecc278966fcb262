#include "analysis/freshness/fingerprint.h"

#include <criterion/criterion.h>

typedef struct {
    const char *before, *after;
} Edit;

static void expect_all(Language language, bool are_same, const Edit *edits, size_t count) {
    for (const Edit *edit = edits; edit < edits + count; edit++)
        cr_expect_eq(gdj_fingerprint(language, gdj_str(edit->before)) ==
                         gdj_fingerprint(language, gdj_str(edit->after)),
                     are_same, "these should %s:\n%s\n--\n%s", are_same ? "be the same" : "differ",
                     edit->before, edit->after);
}
#define EXPECT_ALL(language, are_same, ...)                                                                  \
    expect_all(language, are_same, (Edit[]){__VA_ARGS__}, COUNT_OF(((Edit[]){__VA_ARGS__})))
#define EXPECT_SAME(language, ...) EXPECT_ALL(language, true, __VA_ARGS__)
#define EXPECT_DIFFERENT(language, ...) EXPECT_ALL(language, false, __VA_ARGS__)

Test(fingerprints, the_way_a_file_is_saved_does_not_count) {
    for (Language language = LANGUAGE_KOTLIN; language <= LANGUAGE_GROOVY; language++)
        EXPECT_SAME(language, {"a\nb\n", "a\r\nb\r\n"},
                    {"a\nb", "\xEF\xBB\xBF"
                             "a\nb"},
                    {"a\nb", "\n\na  \n\n\nb\n\n"}, {"f(a,b)", "f( a ,\tb )"},
                    {"f(a, b)", "f(\n    a,\n    b\n)"},
                    {"\"\"\"é\nb\"\"\" // c\n/* d\n e */", "\"\"\"é\r\nb\"\"\" // c\r\n/* d\r\n e */"},
                    {"/**\n * a\n */", "    /**\n     * a\n     */"});
}

Test(fingerprints, strings_and_comments_count) {
    for (Language language = LANGUAGE_KOTLIN; language <= LANGUAGE_GROOVY; language++)
        EXPECT_DIFFERENT(language, {"\"a b\"", "\"a  b\""}, {"' '", "'\t'"}, {"// a", "// b"},
                         {"a", "a // b"}, {"/* a b */", "/* a  b */"},
                         {"\"\"\"a\n b\"\"\"", "\"\"\"a\n  b\"\"\""},
                         {"\"\"\"a\nb\"\"\"", "\"\"\"a\n\nb\"\"\""}, {"a b", "ab"}, {"a - -b", "a--b"},
                         {"// a\nb", "// a b"}, {"x = 1", "x = 1.0"});
}

Test(fingerprints, java_has_no_meaningful_line_breaks) {
    EXPECT_SAME(LANGUAGE_JAVA, {"return a - b;", "return\na\n-\nb\n;"}, {"void f() { }", "void f()\n{\n}"});
    EXPECT_DIFFERENT(LANGUAGE_JAVA, {"a >> b", "a > > b"});
}

Test(fingerprints, kotlin_line_breaks_that_carry_no_meaning) {
    EXPECT_SAME(LANGUAGE_KOTLIN, {"fun f() { a() }", "fun f()\n{\n    a()\n}"},
                {"val a = b + c", "val a =\n b +\n c"}, {"a.b()?.c() ?: d", "a\n.b()\n?.c()\n?: d"},
                {"f(a - b)", "f(a\n- b)"}, {"a && b", "a\n&& b"}, {"@Export var a = 1", "@Export\nvar a = 1"},
                {"@field:Export @a.IntRange(0, 1) var a", "@field:Export\n@a.IntRange(0, 1)\nvar a"},
                {"if (a) b() else c()", "if (a)\n    b()\nelse\n    c()"}, {"a()\nb()", "        a()\n  b()"},
                {"class A : B()", "class A\n    : B()"});
}

Test(fingerprints, kotlin_line_breaks_and_gaps_that_do) {
    EXPECT_DIFFERENT(LANGUAGE_KOTLIN, {"return a", "return\na"}, {"val a = b - c", "val a = b\n- c"},
                     {"f(1)", "f\n(1)"}, {"a[0]", "a\n[0]"}, {"a to b", "a\nto b"}, {"a++\nb", "a\n++b"},
                     {"f({ a - b })", "f({ a\n- b })"}, {"return { a }", "return\n{ a }"},
                     {"return@f { a }", "return@f\n{ a }"}, {"return@f a", "return @f a"},
                     {"a // c\n- b", "a - // c\nb"}, {"@A(b) c", "@A (b) c"},
                     {"do {} while (a) - b", "do {} while (a)\n- b"});
}

Test(fingerprints, scala_indentation_counts_only_where_blocks_open_and_close) {
    EXPECT_SAME(LANGUAGE_SCALA,
                {"class A:\n  def f =\n    a\n    b\n  def g = c",
                 "class A:\n    def f =\n        a\n        b\n\n    def g = c"},
                {"class A {\n  def f = a\n  def g = b\n}", "class A {\ndef f = a\n      def g = b\n  }"},
                {"@Export var a = 1", "@Export\nvar a = 1"});
    EXPECT_DIFFERENT(LANGUAGE_SCALA, {"if a then\n  b\n  c", "if a then\n  b\nc"},
                     {"if (a)\n  b\n  c", "if (a)\n  b\nc"},
                     {"class A:\n  def f = a\n  def g = b", "class A:\n  def f = a\ndef g = b"},
                     {"a match\ncase 1 =>\n  b match\n  case 2 => c\n  case 3 => d",
                      "a match\ncase 1 =>\n  b match\n  case 2 => c\ncase 3 => d"},
                     {"if a then\n  if b then c\n  else d", "if a then\n  if b then c\nelse d"},
                     {"f\n{ a }", "f\n\n{ a }"}, {"f\n(a)", "f\n  (a)"}, {"a b c", "a\nb c"});
}

Test(fingerprints, deep_nesting_is_bounded) {
    Arena *arena = gdj_arena_new();
    StrBuilder text = {.arena = arena};
    for (int i = 0; i < 1000; i++)
        gdj_append_format(&text, "%*sif a then (\n%*sb =\n", 2 * i, "", 2 * i + 1, "");
    Str deep = gdj_built(&text);
    for (Language language = LANGUAGE_KOTLIN; language <= LANGUAGE_SCALA; language++)
        cr_expect_neq(gdj_fingerprint(language, deep),
                      gdj_fingerprint(language, gdj_str_concat(arena, deep, STR("c"))));
    gdj_arena_free(arena);
}
