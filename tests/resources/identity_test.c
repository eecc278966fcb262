#include "analysis/resources/identity.h"
#include "tests/cli/expect.h"

TestSuite(identity, .init = open_sandbox, .fini = close_sandbox);

#define P "class Player : Node()"

static void expect_name(const char *file, const char *text, const char *name) {
    Str found = gdj_scan_source(sandbox->arena, gdj_str(file), gdj_str(text)).qualified_name;
    cr_expect(gdj_str_is(found, name), "`%.*s`, expected `%s`, for:\n%s", STR_ARG(found), name, text);
}

Test(identity, reads_plain_sources) {
    expect_name("/game/Hero.kt", "package a.b\n@Script " P, "a.b.Player");
    expect_name("/game/Player.kt", "package a.b\nclass Helper\n" P, "a.b.Player");
    expect_name("Player.kt", "package a\n@Script(className = \"Hero\") " P, "a.Player");
    expect_name("Player.kt", "package a\n// @Script class Old\n@Script " P, "a.Player");
    expect_name("Hero.kt", "@Script(\"a \\\") class (\") /* class Old */ class /**/ Player<T>", "Player");
    expect_name("Player.java", "/* package old; */ package a.b;class Players{} class Player{}", "a.b.Player");
    expect_name("Player.scala", "package a {\n@ScriptLike class Other\nclass Player[T]\n}", "a.Player");
}

Test(identity, is_misled_as_godot_is) {
    expect_name("Hero.kt", "package a.b\n" P, "");
    expect_name("Hero.kt", "package a\n@Tool " P, "");
    expect_name("Hero.kt", "package a\n@godot.annotation.Script " P, "");
    expect_name("Hero.kt", "package a\nimport godot.annotation.Script as S\n@S " P, "");
    expect_name("Player.kt", "package a\n@Script class Enemy : Node()\n@Script " P, "a.Enemy");
    expect_name("Player.kt", "package a\n@Script @Uses(Foo::class) " P, "a.)");
    expect_name("Player.java", "package a;\n@Script @Uses(Foo.class) class Player {}", "a.)");
    expect_name("Player.kt", "package a\n@Script @Deprecated(\"old class here\") " P, "a.here\")");
    expect_name("Player.kt", "package a\nval s = \"@Script class Fake \"\n@Script " P, "a.Fake");
    expect_name("Player.kt", "package a\nval glob = \"data/*.json\"\n@Script " P, "");
    expect_name("Player.kt", "package a\nval u = \"http://x\"; @Script " P, "");
    expect_name("Player.kt", "package a\n/* x /* y */ @Script class Old */\n@Script " P, "a.Old");
    expect_name("Player.kt", "package a\n/*/ @Script class Old */\n@Script " P, "a.Old");
    expect_name("Player.kt", "package a.`in`\n@Script " P, "a.`in`.Player");
    expect_name("Player.kt", "@Script " P " { val s = \"a package of ammo\" }", "");
    expect_name("Player.kt", "@file:Suppress(\"package name\")\npackage a\n@Script " P, "name\").Player");
    expect_name("Player.kt", "package a\nclass Outer { @Script " P " }", "a.Player");
    expect_name("Player.kt", "package a\n@Script object Player : Node()\nclass Other", "a.Other");
    expect_name("Player.scala", "package a\npackage b\n@Script class Player", "a.Player");
    expect_name("Player.scala", "package a:\n  @Script class Player", "a:.Player");
    expect_name("Player.scala", "package a{\n@Script class Player }", "a{.Player");
    expect_name("Player.java", "package a . b;\n@Script public class Player", "a.Player");
}

Test(identity, knows_the_blanks_that_godot_knows) {
    expect_name("Hero.kt", "package a\r\n// note\r@Script\r\nclass Player\r\n", "a.Player");
    expect_name("Hero.kt", "package\u00A0d\u00E9mo\u2028@Script class\u3000H\u00E9ros\u00A0{}",
                "d\u00E9mo.H\u00E9ros");
}

Test(identity, takes_a_source_that_ends_anywhere) {
    Str whole = STR("/* a */ package a.b // c\n@Script(\"x\\\"\") class Player : Node()");
    size_t name_start = (size_t)gdj_str_find(whole, STR("Player"));
    for (size_t length = 0; length <= whole.length; length++) {
        // On the heap and without a NUL, so that the sanitizer sees a read past the end.
        char *text = memcpy(gdj_malloc(length), whole.data, length);
        ScannedName scan = gdj_scan_source(sandbox->arena, STR("Hero.kt"), (Str){text, length});
        cr_expect_eq(scan.qualified_name.length > 0, length > name_start, "at %zu", length);
        free(text);
    }
}

static void expect_gdj_name(const char *text, const char *name) {
    cr_expect(gdj_str_is(gdj_span_text(gdj_str(text), gdj_scan_gdj(gdj_str(text))), name), "%s", text);
}

Test(identity, reads_the_first_name_in_a_gdj) {
    expect_gdj_name("// fqName = old\nregisteredName = Slime\nfqName = lib.Slime\nfqName = b\n", "lib.Slime");
    expect_gdj_name("fqName\r\n\r\n\tfqName=lib.Slime \r\n", "lib.Slime");
    expect_gdj_name("fqName =\nfqName = lib.Slime", "");
    expect_gdj_name("fqname = lib.Slime", "");
    expect_gdj_name("", "");
}

static void expect_uid(const char *name, const char *file, const char *text) {
    Uid uid = gdj_script_uid(gdj_str(name), gdj_str(file));
    cr_expect_str_eq(gdj_uid_text(sandbox->arena, uid).data, text);
    cr_expect_eq(gdj_uid_from_text(gdj_str(text)), uid);
}

Test(identity, computes_uids) {
    expect_uid("demo.Player", "/a/Hero.kt", "uid://1iienrg3o1du");
    expect_uid("demo.Player", "Player.java", "uid://yx6xgvawl222");
    expect_uid("demo.Player", "Player.scala", "uid://u7m1vouy4pul");
    expect_uid("demo.Player", "Player.gdj", "uid://cgknjdcxfjpcq");
    expect_uid("Player", "Player.kt", "uid://sqlc33so51w2");
    expect_uid("demo.H\u00E9ros", "Heros.kt", "uid://bouuw1ngp5kba");
    expect_uid("demo.Player", "player.gd", "uid://<invalid>");
    expect_uid("", "Player.kt", "uid://<invalid>");
}

Test(identity, reads_uids_as_numbers) {
    cr_expect_eq(gdj_uid_from_text(STR("uid://ba")), 34);
    cr_expect_eq(gdj_uid_from_text(STR("uid://aaz")), gdj_uid_from_text(STR("uid://0")));
    cr_expect_eq(gdj_uid_from_text(STR("uid://9")), 34);
    cr_expect_eq(gdj_uid_from_text(gdj_uid_text(sandbox->arena, INT64_MAX)), INT64_MAX);
    cr_expect_geq(gdj_uid_from_text(STR("uid://88888888888888888888")), 0);
    cr_expect_eq(gdj_uid_from_text(STR("uid://")), NO_UID);
    cr_expect_eq(gdj_uid_from_text(STR("uid://Ab")), NO_UID);
    cr_expect_eq(gdj_uid_from_text(STR("res://ab")), NO_UID);
}
