// What docs/limits.md promises, through the command.
#include "analysis/project/disk.h"
#include "tests/cli/expect.h"
#include "tests/support/inputs.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

enum { MANY = 10000 };

TestSuite(limits, .init = open_sandbox, .fini = close_sandbox, .timeout = 600);

// In `item`, a `#` becomes its number.
static Str write_repeated(const char *path, const char *head, const char *item, int count, const char *tail) {
    StrBuilder text = {.arena = sandbox->arena};
    gdj_append(&text, gdj_str(head));
    for (int i = 0; i < count; i++)
        for (const char *at = item; *at; at++)
            if (*at == '#')
                gdj_append_format(&text, "%d", i);
            else
                gdj_append_char(&text, *at);
    gdj_append(&text, gdj_str(tail));
    gdj_sandbox_write(sandbox, path, gdj_built(&text));
    return gdj_built(&text);
}

static Str write_player(const char *member, int count) {
    write_files(BUILD_SCRIPT("build.gradle.kts"));
    return write_repeated(PLAYER_PATH, IMPORTS "@Script class Player : godot.api.Node2D() {\n", member, count,
                          "}\n");
}

static Str checked(int status) {
    return expect_status(status, GDJLS("check", "--output-format", "concise")).out;
}

Test(limits, a_file_of_too_many_tokens_is_refused_alone) {
    enum { TOKENS = 1000001 };
    write_files(GAME);
    write_repeated("src/main/java/A.java", "", "(", TOKENS, "");
    write_repeated("src/main/kotlin/B.kt", "", "(", TOKENS, "");
    write_repeated("src/main/scala/C.scala", "", "(", TOKENS, "");
    EXPECT_IN_ORDER(checked(1), "A.java:1:1", "more than 1,000,000 tokens", "B.kt:1:1",
                    "more than 1,000,000 tokens", "`mana`", "C.scala:1:1", "more than 1,000,000 tokens");
}

Test(limits, a_long_file_of_few_tokens_is_read) {
    write_player("    // A long comment, of which there are so many that the file has more bytes than it may "
                 "have tokens.\n",
                 2 * MANY);
    checked(0);
}

Test(limits, syntax_errors_are_not_listed_without_end) {
    write_player("    val\n", MANY);
    Str out = checked(1);
    EXPECT_IN_ORDER(out, "Player.kt:105:", "too many syntax errors");
    expect_without(out, "Player.kt:106:");
}

Test(limits, each_of_many_members_has_its_finding_and_fix) {
    write_player("    @Export private var a# = 1\n", MANY);
    CommandResult result = expect_status(0, GDJLS("check", "--output-format", "concise"));
    EXPECT_IN_ORDER(gdj_str_concat(sandbox->arena, result.out, result.err), "Player.kt:10004:25:", "`a9999`",
                    "10000 can be fixed");
}

Test(limits, so_it_has_on_one_line) {
    Str text = write_player("@Export private var é# = 1; ", MANY);
    size_t bytes = (size_t)(gdj_str_find(text, STR("é9999")) - gdj_str_find(text, STR("@Export")));
    EXPECT_IN_ORDER(checked(0),
                    gdj_str_format(sandbox->arena, "Player.kt:5:%zu:", bytes - (MANY - 1) + 1).data);
}

Test(limits, each_of_many_comments_silences_its_own_line) {
    write_player("    @Export private var a# = 1 // gdjls: ignore[non-public-member]\n    @Export private "
                 "var b# = 1\n",
                 MANY / 2);
    Str out = checked(0);
    EXPECT_IN_ORDER(out, "`b0`", "`b4999`");
    expect_without(out, "`a");
    expect_without(out, "unused-ignore");
}

Test(limits, too_many_overloads_are_still_duplicates) {
    write_player("    @Register fun f(a#: Int) {}\n", MANY / 10);
    Str out = checked(1);
    EXPECT_IN_ORDER(out, "duplicate-member-name");
    expect_without(out, "overloaded-function");
}

Test(limits, a_huge_build_script_is_refused) {
    enum { STATEMENTS = 600 * 1000 };
    write_repeated("build.gradle.kts", "", "a;", STATEMENTS, "");
    expect_refusal(GDJLS("check"), "build.gradle.kts: larger than 1 MiB");
}

Test(limits, a_pipe_with_the_name_of_a_source_or_a_scene_is_reported) {
    write_files(GAME FILE_AT("project.godot"));
    cr_assert_eq(mkfifo(gdj_sandbox_path(sandbox, "src/main/kotlin/Pet.kt").data, S_IRWXU), 0);
    cr_assert_eq(mkfifo(gdj_sandbox_path(sandbox, "level.tscn").data, S_IRWXU), 0);
    EXPECT_IN_ORDER(checked(1), "level.tscn:1:1", "not a regular file", "Pet.kt:1:1", "not a regular file");
}

Test(limits, a_compilers_error_without_text_still_has_a_message) {
    write_files(GAME FILE_AT("build.log") "e: " PLAYER_PATH ":5:1 \n");
    EXPECT_IN_ORDER(expect_status(1, GDJLS("check", "--build-log", "build.log")).out, "has no text");
}

// The system's limit on a file's size stands in for a full disk.
Test(limits, a_fix_that_cannot_be_written_leaves_the_file_whole) {
    enum { LARGEST_WRITE = 4096 };
    Str text =
        write_repeated(PLAYER_PATH, IMPORTS "@Script class Player : Node() { @Export private var a = 1 }\n",
                       "// #\n", MANY, "");
    write_files(BUILD_SCRIPT("build.gradle.kts"));
    signal(SIGXFSZ, SIG_IGN);
    struct rlimit usual;
    cr_assert_eq(getrlimit(RLIMIT_FSIZE, &usual), 0);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){LARGEST_WRITE, usual.rlim_max}), 0);
    CommandResult result = GDJLS("check", "--fix", "--unsafe-fixes");
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &usual), 0);
    EXPECT_IN_ORDER(expect_status(2, result).err, "Player.kt", "file too large");
    cr_expect(
        gdj_str_equal(gdj_input_text(sandbox->arena, gdj_sandbox_path(sandbox, PLAYER_PATH).data), text));
    Listing listing = {0};
    cr_assert_null(gdj_list_folder(sandbox->arena, gdj_sandbox_path(sandbox, "src/main/kotlin"), &listing));
    cr_expect_eq(listing.count, 1);
}
