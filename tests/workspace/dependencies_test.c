// An edit redoes what depends on it, and nothing else.
#include "tests/workspace/live.h"

#define PARENT(members) GODOT "@Script open class Parent : Node() {\n" members "\n}\n"
#define FIRE(body) "@Register fun fire(power: Int) { " body " }"
#define JAVA_CHILD(body)                                                                                     \
    GODOT "@Script public class JavaChild extends Parent { @Register public void run() { " body " } }\n"
#define SCALA_CHILD(body)                                                                                    \
    GODOT "@Script class ScalaChild extends JavaChild { @Register def hop(): Unit = { " body " } }\n"
#define USER(members) SECTION("User.kt") GODOT "@Script class User : Node() {\n" members "\n}\n"
#define BYSTANDER SECTION("Bystander.kt") GODOT "@Script class Bystander : Node() { @Export var size = 1 }\n"
#define FAMILY                                                                                               \
    SECTION("Parent.kt")                                                                                     \
    PARENT(FIRE(""))                                                                                         \
    SECTION("Child.kt")                                                                                      \
    GODOT "@Script class Child : Parent()\n" SECTION("JavaChild.java") JAVA_CHILD("")                        \
        SECTION("ScalaChild.scala") SCALA_CHILD("") BYSTANDER

static Live live;

static void close_project(void) {
    close_live(&live);
}

TestSuite(workspace, .fini = close_project);

static uint64_t lowered_classes(void) {
    return live.workspace->analyses.items[0]->registration.program->lowered_classes;
}

// Updates, and returns how many classes were lowered for it. `names` are the files that are checked again.
static uint64_t expect_checked(const char *names) {
    uint64_t before = lowered_classes();
    SourceFiles checked = gdj_workspace_update(live.workspace, live.arena).checked;
    StrVec own = {0};
    VEC_EACH (file, checked)
        VEC_PUSH(live.arena, own, gdj_str_after_last((*file)->path, '/'));
    Str list = gdj_sorted_list(live.arena, own, " ");
    cr_expect_str_eq(list.data, names, "checked `%s`, expected `%s`", list.data, names);
    return lowered_classes() - before;
}

static void expect_said(bool is_said, const char *piece) {
    Str said = gdj_snapshot(live.arena, live.workspace);
    cr_expect_eq(gdj_str_contains(said, gdj_str(piece)), is_said, "`%s` should%s be in:\n%s", piece,
                 is_said ? "" : " not", said.data);
}

Test(workspace, does_nothing_when_nothing_changed) {
    live = open_live(FAMILY, MODE_INFERRED);
    cr_expect_geq(lowered_classes(), 5);
    cr_expect_eq(expect_checked(""), 0);
}

Test(workspace, keeps_an_edit_in_a_body_to_its_file) {
    static const char *const edits[][2] = {
        {"Parent.kt", PARENT(FIRE("if (power > 1) {\nprintln(power)\n}"))},
        {"JavaChild.java", JAVA_CHILD("int steps = 1;\nsteps++;")},
        {"ScalaChild.scala", SCALA_CHILD("println(1)")},
        {"Parent.kt", "// A comment moves every declaration.\n" PARENT(FIRE(""))},
    };
    live = open_live(FAMILY, MODE_INFERRED);
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        type_text(&live, edits[i][0], gdj_str(edits[i][1]));
        cr_expect_eq(expect_checked(edits[i][0]), 1, "edit %zu lowered other classes", i);
    }
}

Test(workspace, passes_an_edit_of_a_parent_to_its_children_in_every_language) {
    live = open_live(FAMILY, MODE_INFERRED);
    type_text(&live, "Parent.kt", STR(PARENT(FIRE("") "\n@Visible internal var rank = 0")));
    cr_expect_leq(expect_checked("Child.kt JavaChild.java Parent.kt ScalaChild.scala"), 4);
    expect_said(true, "error[internal-member] ScalaChild rank: `ScalaChild` inherits a fault from `Parent`");
    expect_said(true, "error[internal-member] JavaChild rank: `JavaChild` inherits a fault from `Parent`");
    type_text(&live, "Parent.kt", STR(GODOT "@Script open class Parent : Resource()\n"));
    expect_checked("Child.kt JavaChild.java Parent.kt ScalaChild.scala");
    expect_said(true, "ScalaChild extends Resource");
    expect_said(false, "internal-member");
}

Test(workspace, returns_to_the_disk_when_unsaved_text_is_dropped) {
    live = open_live(FAMILY, MODE_INFERRED);
    Str path = type_text(&live, "Parent.kt", STR("class Parent"));
    gdj_workspace_update(live.workspace, live.arena);
    expect_said(true, "missing-godot-base");
    cr_assert(gdj_workspace_read_file(live.workspace, path));
    expect_checked("Child.kt JavaChild.java Parent.kt ScalaChild.scala");
    cr_expect_null(difference_from_fresh(&live));
}

Test(workspace, ignores_what_is_not_a_source) {
    live = open_live(FAMILY, MODE_INFERRED);
    cr_expect_not(
        gdj_workspace_set_text(live.workspace, gdj_sandbox_path(live.sandbox, "notes.txt"), STR("")));
    cr_expect_not(
        gdj_workspace_set_text(live.workspace, gdj_sandbox_path(live.sandbox, ".cache/A.kt"), STR("")));
    expect_checked("");
}

// Adds the file, then deletes it. Each time only it and User.kt are checked.
static void expect_file_settles(const char *project, const char *name, const char *text, const char *without,
                                const char *with) {
    live = open_live(project, MODE_INFERRED);
    const char *checked = gdj_str_format(live.arena, "%s User.kt", name).data;
    expect_said(true, without);
    save(&live, name, text);
    expect_checked(checked);
    expect_said(true, with);
    expect_said(false, without);
    save(&live, name, NULL);
    expect_checked(checked);
    expect_said(true, without);
    expect_said(false, with);
}

Test(workspace, settles_a_name_that_was_missed) {
    expect_file_settles(USER("@Export var gun: Gun? = null") BYSTANDER, "Gun.scala",
                        GODOT "class Gun extends Node\n", "Inferred property User.gun is unresolved-type",
                        "Inferred property User.gun is annotated");
}

Test(workspace, settles_a_constant) {
    expect_file_settles(USER("@DoubleRange(0.0, Limits.MOST) var size = 0.0") BYSTANDER, "Limits.java",
                        "public class Limits { public static final double MOST = 6 * 7; }\n",
                        "User.size is unevaluated-argument", "hint RANGE 0.0,42.0");
}

Test(workspace, settles_a_typealias) {
    expect_file_settles(USER("@Export lateinit var place: Spot") BYSTANDER, "Aliases.kt",
                        GODOT "typealias Spot = Vector2\n", "User.place is unresolved-type",
                        "warning[lateinit-core-type] User place");
}

Test(workspace, settles_a_meta_annotation) {
    expect_file_settles(USER("@Tunable var size = 0") BYSTANDER, "Tunable.java",
                        GODOT "@Export public @interface Tunable {}\n", "User.size is unresolved-annotation",
                        "User.size is annotated as size: int with exported");
}

Test(workspace, settles_a_name_that_shadows_an_import) {
    expect_file_settles(USER("@MultilineText var story = \"\"") BYSTANDER, "Own.kt",
                        "annotation class MultilineText\n", "User.story is annotated",
                        "User.story is foreign-annotation");
}

#define MAKER(in_holder, in_maker)                                                                           \
    "object Holder {\n" in_holder "}\nobject Maker {\n" in_maker "def make: Vector2 = null\n}\n"
#define VECTOR_IMPORT "import godot.core.Vector2\n"

Test(workspace, follows_a_scala_import_into_another_block) {
    live = open_live(SECTION("Maker.scala") MAKER(VECTOR_IMPORT, "")
                         SECTION("Vector2.scala") "class Vector2\n" SECTION("User.scala") GODOT
                     "@Script class User extends Node { @Export var place = Maker.make }\n",
                     MODE_INFERRED);
    expect_said(true, "error[unsupported-property-type] User place");
    save(&live, "Maker.scala", MAKER("", VECTOR_IMPORT));
    expect_checked("Maker.scala User.scala");
    expect_said(false, "error[");
}

Test(workspace, settles_a_name_clash) {
    live = open_live(USER("") BYSTANDER, MODE_INFERRED);
    save(&live, "Rival.java", GODOT "@Script(className = \"User\") public class Rival extends Node {}\n");
    expect_checked("Rival.java User.kt");
    expect_said(true, "error[duplicate-class-name] User");
    save(&live, "Rival.java", NULL);
    expect_checked("Rival.java User.kt");
    expect_said(false, "duplicate-class-name");
}

Test(workspace, tells_a_parent_of_its_first_heir) {
    expect_file_settles(SECTION("User.kt") GODOT
                        "open class User : Node() { @Export var size = 0 }\n" BYSTANDER,
                        "Heir.java", GODOT "@Script public class Heir extends User {}\n",
                        "warning[ignored-annotation] User size", "User.size is through-subclass");
}

// The subclass names its parent only through an alias.
Test(workspace, tells_a_call_by_name_of_a_new_subclass) {
    expect_file_settles(SECTION("User.kt") GODOT
                        "@Script open class User : Node() { fun run() { call(\"jump\") } }\n"
                        "typealias Runner = User\n" BYSTANDER,
                        "Heir.kt", GODOT "@Script class Heir : Runner() { @Register fun jump() {} }\n",
                        "warning[unregistered-call] User", "Heir.jump is annotated");
}
