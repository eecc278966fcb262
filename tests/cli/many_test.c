// Thousands of fixes, or of declarations in one file, are still worked through under the caps.
#include "tests/robustness/caps.h"
#include "tests/support/numbered.h"

enum { MANY = 10000 };

#define PLAYER IMPORTS "@Script class Player : Node() {\n"

TestSuite(cli_many, .init = open_capped_sandbox, .fini = close_sandbox);

static void write_many(const char *head, const char *item, const char *tail) {
    write_files(BUILD_SCRIPT("build.gradle.kts"));
    gdj_sandbox_write(sandbox, PLAYER_PATH, gdj_repeated(sandbox->arena, head, item, MANY, tail));
}

static void expect_all_fixed(void) {
    EXPECT_IN_ORDER(expect_status(0, GDJLS("check", "--fix", "--unsafe-fixes")).err,
                    "Fixed 10000 findings in 1 file.", "0 errors");
}

Test(cli_many, classes_share_one_import) {
    write_many("import godot.annotation.Export\n", "class C# : godot.api.Node() { @Export var a = 1 }\n", "");
    expect_all_fixed();
}

Test(cli_many, signals_are_each_looked_for_in_the_project) {
    write_many(PLAYER, "    @Emit var s# = Signal0(\"s#\")\n", "}\n");
    expect_all_fixed();
}

Test(cli_many, unused_comments_go) {
    write_many(PLAYER, "    var a# = 1 // gdjls: ignore[lost-write]\n", "}\n");
    expect_all_fixed();
}

Test(cli_many, members_on_one_line_are_reported_and_migrated) {
    write_many(PLAYER, "@Export var é# = 1; ", "}\n");
    expect_json(GDJLS_JSON("report"), "modules/0/modes/Inferred/classes/0/properties/9999",
                "{'name': 'é9999', 'line': 5, 'column': 228880}");
    EXPECT_IN_ORDER(expect_status(0, GDJLS("migrate", "--diff", "--to-mode", "explicit")).out,
                    "@Visible @Export var é9999");
}
