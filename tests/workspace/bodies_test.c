// Findings in code follow edits to the classes that the code names, and to their subclasses.
#include "tests/workspace/live.h"

#define CALLER(code) GODOT "@Script class Caller : Node() { private fun poke(beast: Beast) { " code " } }\n"
#define BEAST(members) GODOT "@Script open class Beast : Node() { " members " }\n"
#define WOLF(members) GODOT "@Script class Wolf : Beast() { " members " }\n"

static Live live;

static void close_project(void) {
    close_live(&live);
}

TestSuite(live_bodies, .fini = close_project);

static void expect_after_saving(const char *name, const char *text, bool has_finding) {
    save(&live, name, text);
    gdj_workspace_update(live.workspace, live.arena);
    Str said = gdj_snapshot(live.arena, live.workspace);
    cr_expect_eq(gdj_str_contains(said, STR("unregistered-call")), has_finding, "after\n%s\n%s", text,
                 said.data);
    cr_expect_null(difference_from_fresh(&live));
}

Test(live_bodies, follow_the_caller_the_receiver_and_its_subclasses) {
    live =
        open_live(SECTION("Caller.kt") CALLER("") SECTION("Beast.kt") BEAST("fun roar() {}"), MODE_INFERRED);
    expect_after_saving("Caller.kt", CALLER("beast.call(\"roar\")"), true);
    expect_after_saving("Beast.kt", BEAST("@Register fun roar() {}"), false);
    expect_after_saving("Beast.kt", BEAST(""), true);
    expect_after_saving("Wolf.kt", WOLF("@Register fun roar() {}"), false);
    expect_after_saving("Wolf.kt", WOLF(""), true);
    // The first subclass by name stays the same, so only the caller's own lookups can notice this one.
    expect_after_saving("Yeti.kt", GODOT "@Script class Yeti : Beast() { @Register fun roar() {} }\n", false);
}
