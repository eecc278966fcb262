#include "analysis/fixes/diff.h"
#include "analysis/project/disk.h"
#include "analysis/project/replacement.h"
#include "tests/cli/expect.h"

#include <sys/stat.h>

#define DOOR_PATH "src/main/kotlin/Door.kt"
#define DOOR(members) IMPORTS "@Script class Door : Node() {\n" members "}\n"
#define LOOSE_SIGNAL "    @Emit var opened = Signal0(\"opened\")\n"
#define FIRM_SIGNAL "    @Emit val opened = Signal0(\"opened\")\n"
#define HIDDEN_FUNCTION "    @Register internal fun open() {}\n"
#define PUBLIC_FUNCTION "    @Register fun open() {}\n"
#define DOOR_USER                                                                                            \
    IMPORTS                                                                                                  \
    "@Script class Player : Node() {\n    fun use(door: Door) = methodCallable0(door, Door::open)\n}\n"
#define MARK "\xEF\xBB\xBF"

TestSuite(cli_fix, .init = open_sandbox, .fini = close_sandbox);

static void write_door(const char *text) {
    write_files(BUILD_SCRIPT("build.gradle.kts"));
    gdj_sandbox_write(sandbox, DOOR_PATH, gdj_str(text));
}

static void expect_text(const char *path, const char *expected) {
    Str text = {0}, absolute = gdj_sandbox_path(sandbox, path);
    cr_assert_null(gdj_read_file(sandbox->arena, absolute, &text));
    text = gdj_str_concat(sandbox->arena, gdj_mark_on_disk(sandbox->arena, absolute, text), text);
    cr_expect_str_eq(text.data, expected, "%s holds:\n%s", path, text.data);
}

static uint32_t entry_count(const char *folder) {
    Listing listing;
    cr_assert_null(gdj_list_folder(sandbox->arena, gdj_sandbox_path(sandbox, folder), &listing));
    return listing.count;
}

Test(cli_fix, says_what_could_be_fixed_and_changes_nothing) {
    write_door(DOOR(LOOSE_SIGNAL HIDDEN_FUNCTION));
    EXPECT_IN_ORDER(expect_status(1, GDJLS("check")).err,
                    "1 can be fixed with `--fix`, and 1 more with `--fix --unsafe-fixes`.\n");
    expect_text(DOOR_PATH, DOOR(LOOSE_SIGNAL HIDDEN_FUNCTION));
}

Test(cli_fix, applies_safe_fixes_and_reports_the_rest) {
    write_door(DOOR(LOOSE_SIGNAL HIDDEN_FUNCTION));
    CommandResult result = expect_status(1, GDJLS("check", "--fix"));
    expect_text(DOOR_PATH, DOOR(FIRM_SIGNAL HIDDEN_FUNCTION));
    EXPECT_IN_ORDER(result.out, "[internal-member]");
    expect_without(result.out, "mutable-signal");
    EXPECT_IN_ORDER(result.err, "Fixed 1 finding in 1 file.", "1 error",
                    "1 can be fixed with `--fix --unsafe-fixes`.");
}

Test(cli_fix, repeats_until_nothing_is_left) {
    write_door(IMPORTS "class Door : Node() {\n" LOOSE_SIGNAL HIDDEN_FUNCTION "}\n");
    cr_expect_str_empty(expect_status(0, GDJLS("check", "--fix", "--unsafe-fixes")).out.data);
    expect_text(DOOR_PATH, IMPORTS "@Script\nclass Door : Node() {\n" FIRM_SIGNAL PUBLIC_FUNCTION "}\n");
    expect_without(expect_status(0, GDJLS("check", "--fix", "--unsafe-fixes")).err, "Fixed");
    cr_expect_eq(entry_count("src/main/kotlin"), 1);
}

Test(cli_fix, never_makes_a_choice) {
    write_door(DOOR("    @Emit var width = 1\n"));
    expect_without(GDJLS("check", "--fix", "--unsafe-fixes").err, "ixed");
    expect_text(DOOR_PATH, DOOR("    @Emit var width = 1\n"));
}

Test(cli_fix, keeps_the_mark_the_line_ends_and_the_permissions) {
    write_door(MARK "class Door : godot.api.Node() {\r\n\t@godot.annotation.Export var é = 1 // \xFF\r\n}");
    const char *path = gdj_sandbox_path(sandbox, DOOR_PATH).data;
    cr_assert_eq(chmod(path, 0750), 0);
    expect_status(0, GDJLS("check", "--fix", "--unsafe-fixes"));
    expect_text(DOOR_PATH,
                MARK "import godot.annotation.Script\r\n\r\n@Script\r\n"
                     "class Door : godot.api.Node() {\r\n\t@godot.annotation.Export var é = 1 // \xFF\r\n}");
    struct stat facts;
    cr_assert_eq(stat(path, &facts), 0);
    cr_expect_eq(facts.st_mode & 0777, 0750);
}

Test(cli_fix, writes_through_a_link) {
    write_files(BUILD_SCRIPT("build.gradle.kts") FILE_AT("common/door.txt") DOOR(LOOSE_SIGNAL));
    gdj_sandbox_link(sandbox, DOOR_PATH, "../../../common/door.txt");
    EXPECT_IN_ORDER(GDJLS("check", "--diff").out, "--- a/common/door.txt\n");
    expect_status(0, GDJLS("check", "--fix"));
    expect_text("common/door.txt", DOOR(FIRM_SIGNAL));
    struct stat facts;
    cr_expect(lstat(gdj_sandbox_path(sandbox, DOOR_PATH).data, &facts) == 0 && S_ISLNK(facts.st_mode));
}

Test(cli_fix, edits_only_the_files_that_were_asked_about) {
    write_door(DOOR("    fun open() {}\n"));
    write_files(FILE_AT(PLAYER_PATH) DOOR_USER);
    CommandResult result = GDJLS("check", "--fix", "--unsafe-fixes", PLAYER_PATH);
    EXPECT_IN_ORDER(result.out, "[unregistered-call]");
    expect_without(result.err, "ixed");
    expect_json(GDJLS_JSON("check", PLAYER_PATH), "findings/0/fixes/0/edits/0", "{'path':'" DOOR_PATH "'}");
    GDJLS("check", "--fix", "--unsafe-fixes");
    expect_text(DOOR_PATH, DOOR("    @Register\n    fun open() {}\n"));
}

Test(cli_fix, leaves_an_excluded_file_alone) {
    write_door(DOOR("    fun open() {}\n"));
    write_files(FILE_AT("gdjls.json") "{\"exclude\": [\"" DOOR_PATH "\"]}" FILE_AT(PLAYER_PATH) DOOR_USER);
    EXPECT_IN_ORDER(GDJLS("check", "--fix", "--unsafe-fixes").out, "[unregistered-call]");
    expect_text(DOOR_PATH, DOOR("    fun open() {}\n"));
}

Test(cli_fix, says_why_a_file_was_not_fixed) {
    write_door(DOOR(LOOSE_SIGNAL));
    cr_assert_eq(chmod(gdj_sandbox_path(sandbox, DOOR_PATH).data, 0444), 0);
    CommandResult result = expect_status(2, GDJLS("check", "--fix"));
    EXPECT_IN_ORDER(result.err, "gdjls: " DOOR_PATH " was not fixed: it is read-only\n");
    EXPECT_IN_ORDER(result.out, "[mutable-signal]");
    expect_text(DOOR_PATH, DOOR(LOOSE_SIGNAL));
}

Test(cli_fix, leaves_a_file_that_has_changed_meanwhile) {
    Str path = gdj_sandbox_write(sandbox, "folder/Door.kt", STR("saved by an editor"));
    cr_expect_str_eq(gdj_replace_file(sandbox->arena, path, STR("as it was read"), STR("fixed")),
                     "it has changed since it was read");
    expect_text("folder/Door.kt", "saved by an editor");
    cr_expect_eq(entry_count("folder"), 1);
}

Test(cli_fix, shows_a_diff_and_changes_nothing) {
    write_door(DOOR(LOOSE_SIGNAL HIDDEN_FUNCTION));
    CommandResult result = expect_status(1, GDJLS("check", "--diff"));
    cr_expect_str_eq(result.out.data,
                     "--- a/" DOOR_PATH "\n+++ b/" DOOR_PATH "\n@@ -2,6 +2,6 @@\n"
                     " import godot.api.Node\n import godot.core.*\n @Script class Door : Node() {\n"
                     "-" LOOSE_SIGNAL "+" FIRM_SIGNAL " " HIDDEN_FUNCTION " }\n");
    EXPECT_IN_ORDER(result.err, "Would fix 1 finding in 1 file.");
    EXPECT_IN_ORDER(GDJLS("check", "--diff", "--unsafe-fixes").out, "+ @Register fun open");
    expect_text(DOOR_PATH, DOOR(LOOSE_SIGNAL HIDDEN_FUNCTION));
    write_door(DOOR(HIDDEN_FUNCTION));
    cr_expect_str_empty(expect_status(0, GDJLS("check", "--diff")).out.data);
}

Test(cli_fix, puts_the_mark_into_a_diff) {
    write_door(MARK "@godot.annotation.Script private class Door : godot.api.Node()");
    EXPECT_IN_ORDER(GDJLS("check", "--diff", "--unsafe-fixes").out, "\n-" MARK "@godot", "\n+" MARK "@godot");
}

Test(cli_fix, escapes_a_diff_on_a_terminal) {
    write_door(DOOR("    // \033[2J\n" LOOSE_SIGNAL));
    EXPECT_IN_ORDER(gdj_command_on_terminal(sandbox->arena, sandbox->root.data, WORDS("check", "--diff")).out,
                    "// \\x1b[2J");
}

Test(cli_fix, gives_fixes_in_json) {
    write_door(DOOR(LOOSE_SIGNAL));
    expect_json(GDJLS_JSON("check"), "findings/0/fixes",
                "[{'title':'Make `opened` a `val`','safety':'safe','edits':[{'path':'" DOOR_PATH "',"
                "'line':5,'column':11,'endLine':5,'endColumn':14,'text':'val'}]}]");
    expect_json(GDJLS_JSON("check", "--fix"), "fixed", "1");
}

static void expect_diff(const char *path, const char *before, const char *after, const char *expected) {
    Str diff = gdj_unified_diff(sandbox->arena, gdj_str(path), gdj_str(before), gdj_str(after));
    cr_expect_str_eq(diff.data, expected, "got:\n%s", diff.data);
}

Test(cli_fix, writes_diffs_as_patch_reads_them) {
    expect_diff("a b", "1\r\n2", "1\r\n3",
                "--- a/a b\t\n+++ b/a b\t\n@@ -1,2 +1,2 @@\n 1\r\n"
                "-2\n\\ No newline at end of file\n+3\n\\ No newline at end of file\n");
    expect_diff("\"\n", "", "1\n", "--- \"a/\\042\\012\"\n+++ \"b/\\042\\012\"\n@@ -0,0 +1,1 @@\n+1\n");
    expect_diff("x", "a\n1\n2\n3\n4\n5\n6\nb\n", "1\n2\n3\n4\n5\n6\n",
                "--- a/x\n+++ b/x\n@@ -1,8 +1,6 @@\n-a\n 1\n 2\n 3\n 4\n 5\n 6\n-b\n");
    expect_diff("x", "a\n1\n2\n3\n4\n5\n6\n7\n", "1\n2\n3\n4\n5\n6\n7\nb\n",
                "--- a/x\n+++ b/x\n@@ -1,4 +1,3 @@\n-a\n 1\n 2\n 3\n@@ -6,3 +5,4 @@\n 5\n 6\n 7\n+b\n");
}

Test(cli_fix, finds_all_internal_functions_of_a_base_in_one_round) {
    write_door(IMPORTS "abstract class Gate : Node() {\n" HIDDEN_FUNCTION
                       "    @Register internal fun shut() {}\n}\n@Script class Door : Gate()\n");
    EXPECT_IN_ORDER(expect_status(1, GDJLS("check")).out, "[internal-member]: `open`",
                    "[internal-member]: `shut`");
}

Test(cli_fix, works_out_no_fixes_for_a_format_that_shows_none) {
    write_door(DOOR(LOOSE_SIGNAL));
    for (const char *const *format = WORDS("concise", "github", "gitlab"); *format; format++)
        expect_without(GDJLS("check", "--output-format", *format).err, "--fix");
}

Test(cli_fix, finds_an_assignment_to_any_of_several_signals_in_another_file) {
    write_door(
        DOOR(LOOSE_SIGNAL "    @Emit var shut = Signal0(\"shut\")\n    @Emit var hit = Signal0(\"hit\")\n"));
    write_files(
        FILE_AT("src/main/java/Rig.java") "class Rig { void jam(Door door) { door.setShut(null); } }\n");
    expect_json(GDJLS_JSON("check"), "findings",
                "[{'fixes': [{'safety': 'safe'}]}, {'fixes': [{'safety': 'choice'}]}, {'fixes': [{'safety': "
                "'safe'}]}]");
}

// The first fix makes the analysis many times as large, at which a server would make it anew.
Test(cli_fix, goes_on_after_a_fix_that_brings_thousands_of_names) {
    enum { MEMBERS = 10000 };
    StrBuilder text = {.arena = sandbox->arena};
    for (int i = 0; i < MEMBERS; i++)
        gdj_append_format(&text, "import static kit%d.Sizes.WIDTH%d;\n", i, i);
    gdj_append(&text, STR("import godot.annotation.*;\nimport godot.api.*;\n"
                          "@Script public class Door extends Node {\n"));
    for (int i = 0; i < MEMBERS; i++)
        gdj_append_format(&text, "    @Export private int width%d = WIDTH%d;\n", i, i);
    gdj_append(&text, STR("}\n"));
    write_files(BUILD_SCRIPT("build.gradle.kts"));
    gdj_sandbox_write(sandbox, "src/main/java/Door.java", gdj_built(&text));
    EXPECT_IN_ORDER(expect_status(0, GDJLS("check", "--fix", "--unsafe-fixes")).err,
                    "Fixed 10001 findings in 1 file.", "0 errors, 0 warnings");
}
