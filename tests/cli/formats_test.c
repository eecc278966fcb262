#include "tests/cli/expect.h"

#include <stdlib.h>

TestSuite(cli_formats, .init = open_sandbox, .fini = close_sandbox);

#define AWKWARD_PATH "src/main/kotlin/a \"b\",c%0A::<d>\n\033[31m/Door.kt"

static void write_door(const char *path, const char *members) {
    write_files(BUILD_SCRIPT("build.gradle.kts"));
    gdj_sandbox_write(
        sandbox, path,
        gdj_str_format(sandbox->arena, IMPORTS "@Script class Door : Node() {\n%s\n}\n", members));
}

static Str formatted(const char *format) {
    return GDJLS("check", "--output-format", format).out;
}

static cJSON *parsed(const char *format) {
    return gdj_command_json(GDJLS("check", "--output-format", format));
}

Test(cli_formats, puts_the_caret_under_the_fault) {
    write_door("src/main/kotlin/Door.kt", "\t/* 漢😀é */ @Export private var mana = 5");
    EXPECT_IN_ORDER(GDJLS("check").out, "Door.kt:5:32: warning[non-public-member]", "help: ");
    cr_expect(gdj_str_contains(formatted("full"), STR(" 5 |     /* 漢😀é */ @Export private var mana = 5\n"
                                                      "   |                                     ^^^^\n")),
              "%s", formatted("full").data);
    expect_without(formatted("concise"), "|");
}

Test(cli_formats, shows_only_the_near_part_of_a_long_line) {
    write_door("src/main/kotlin/Door.kt",
               gdj_str_format(sandbox->arena, "%9000s@Export private var mana = 5 //%9000s", "", "end").data);
    EXPECT_IN_ORDER(formatted("full"), "5 | ... @Export private var mana = 5 // ...\n", "^^^^\n");
    cr_expect_lt(formatted("full").length, 1000);
}

Test(cli_formats, counts_the_columns_of_many_findings_on_one_line) {
    enum { MEMBERS = 200, FIRST_COLUMN = 21, MEMBER_COLUMNS = 32, NAME_COLUMNS = 4 };
    static const char member[] = "@Export private var é%03d = \"😀\"; ";
    StrBuilder source = {.arena = sandbox->arena};
    gdj_append(&source, STR(IMPORTS "@Script class Player : Node() {\n"));
    for (int i = 0; i < MEMBERS; i++)
        gdj_append_format(&source, member, i);
    gdj_append(&source, STR("\n@Export private var last = 1\n}\n"));
    write_files(BUILD_SCRIPT("build.gradle.kts"));
    gdj_sandbox_write(sandbox, PLAYER_PATH, gdj_built(&source));
    cJSON *document = GDJLS_JSON("check");
    const cJSON *findings = gdj_json_follow(document, "findings");
    cr_assert_eq(cJSON_GetArraySize(findings), MEMBERS + 1);
    for (int i = 0; i <= MEMBERS; i++) {
        const cJSON *finding = cJSON_GetArrayItem(findings, i);
        int column = FIRST_COLUMN + i % MEMBERS * MEMBER_COLUMNS;
        cr_expect_eq(gdj_json_follow(finding, "column")->valueint, column, "finding %d", i);
        cr_expect_eq(gdj_json_follow(finding, "endColumn")->valueint, column + NAME_COLUMNS, "finding %d", i);
    }
    cJSON_Delete(document);
}

Test(cli_formats, keeps_names_as_text_for_people) {
    write_door(AWKWARD_PATH, "@Export private var `m\033a` = 5");
    EXPECT_IN_ORDER(formatted("full"), "::<d>\\x0a\\x1b[31m/Door.kt:5:", "`m\\x1ba`", "var `m\\x1ba`");
    expect_without(formatted("full"), "\033");
    cr_expect_eq(gdj_str_find(formatted("concise"), STR("\n")) + 1, (ptrdiff_t)formatted("concise").length);
}

Test(cli_formats, writes_one_workflow_command_for_each_finding) {
    write_door(AWKWARD_PATH, "@Export private var `100%` = 5");
    setenv("GITHUB_WORKSPACE", gdj_str_copy(sandbox->arena, gdj_sandbox_path(sandbox, "src")).data, 1);
    Str out = formatted("github");
    EXPECT_IN_ORDER(out,
                    "::warning file=main/kotlin/a \"b\"%2Cc%250A%3A%3A<d>%0A\\x1b[31m/Door.kt,"
                    "line=5,endLine=5,col=21,endColumn=27,title=gdjls (non-public-member)::main/",
                    "`100%25`");
    cr_expect_eq(gdj_str_find(out, STR("\n")) + 1, (ptrdiff_t)out.length);
}

Test(cli_formats, gives_gitlab_fingerprints_that_outlast_a_move) {
    unsetenv("CI_PROJECT_DIR");
    write_door(AWKWARD_PATH, "@Export private var mana = 5");
    cJSON *before = parsed("gitlab");
    cr_expect_str_eq(gdj_json_follow_text(before, "0/location/path").data, AWKWARD_PATH);
    write_door(AWKWARD_PATH, "@Export private var life = 5\n@Export private var mana = 5");
    cJSON *after = parsed("gitlab");
    cr_expect_str_eq(gdj_json_follow_text(after, "1/fingerprint").data,
                     gdj_json_follow_text(before, "0/fingerprint").data);
    cr_expect_str_neq(gdj_json_follow_text(after, "0/fingerprint").data,
                      gdj_json_follow_text(after, "1/fingerprint").data);
    expect_json(after, "1",
                "{'check_name':'non-public-member','severity':'minor','location':{'lines':{'begin':6}}}");
    cJSON_Delete(before);
}

Test(cli_formats, gives_sarif_with_rules_and_fixes) {
    unsetenv("GITHUB_WORKSPACE");
    write_door("src/main/kotlin/a:b #é/Door.kt", "@Export private var `{0}` = 5");
    cJSON *sarif = parsed("sarif");
    const cJSON *result = gdj_json_follow(sarif, "runs/0/results/0");
    const cJSON *rule = cJSON_GetArrayItem(gdj_json_follow(sarif, "runs/0/tool/driver/rules"),
                                           gdj_json_follow(result, "ruleIndex")->valueint);
    cr_expect_str_eq(gdj_json_follow_text(rule, "id").data, "non-public-member");
    EXPECT_IN_ORDER(gdj_json_follow_text(rule, "help/markdown"), "## Why", "## Bad", "## Good");
    EXPECT_IN_ORDER(gdj_json_follow_text(result, "message/text"), "`{{0}}`");
    expect_json(
        sarif, "runs/0/results/0/fixes/0/artifactChanges",
        "[{'artifactLocation':{'uri':'src/main/kotlin/a%3Ab%20%23%C3%A9/Door.kt'},'replacements':"
        "[{'deletedRegion':{'startLine':5,'startColumn':9,'endColumn':17},'insertedContent':{'text':''}}]}]");
}

Test(cli_formats, gives_a_ci_runner_no_orders_but_its_own) {
    const char *const *formats = WORDS("full", "concise", "json", "sarif", "gitlab", "github");
    unsetenv("GITHUB_WORKSPACE");
    write_files(BUILD_SCRIPT(" ::error::a/build.gradle.kts") FILE_AT(" ::error::a/" PLAYER_PATH) IMPORTS
                "@Script class Player : Node() { @Export private var `##[error]\xC2\x9B\x7F` = 5 }\n");
    for (const char *const *format = formats; *format; format++) {
        Str out = formatted(*format);
        cr_expect(gdj_str_contains(out, STR("error]")), "%s", out.data);
        for (const char *const *order = WORDS("##[", "\xC2\x9B", "\x7F"); *order; order++)
            expect_without(out, *order);
        cr_expect_eq(gdj_str_starts_with(gdj_str_trim(out), STR("::")), !format[1], "%s", out.data);
    }
    expect_json(parsed("json"), "findings/0/member", "'##[error]\xC2\x9B\x7F'");
}

Test(cli_formats, marks_the_build_script_for_a_finding_about_a_module) {
    unsetenv("CI_PROJECT_DIR");
    unsetenv("GITHUB_WORKSPACE");
    write_door("src/main/kotlin/Door.kt", "");
    write_files(FILE_AT("project.godot")
                    FILE_AT("gdjls.json") "{\"severities\": {\"never-built\": \"error\"}}");
    expect_json(parsed("json"), "findings/0", "{'rule':'never-built','path':'.'}");
    expect_json(parsed("gitlab"), "0/location", "{'path':'build.gradle.kts','lines':{'begin':1}}");
    expect_json(parsed("sarif"), "runs/0/results/0/locations/0/physicalLocation/artifactLocation/uri",
                "'build.gradle.kts'");
    EXPECT_IN_ORDER(formatted("github"), "::error file=build.gradle.kts,line=1,");
}

Test(cli_formats, gives_services_the_path_that_the_repository_has) {
    write_door("common/Door.kt", "@Export private var mana = 5");
    gdj_sandbox_make_folder(sandbox, "src/main");
    gdj_sandbox_link(sandbox, "src/main/kotlin", "../../common");
    setenv("GITHUB_WORKSPACE", sandbox->root.data, 1);
    EXPECT_IN_ORDER(GDJLS("check", "src", "--output-format", "github").out, "::warning file=common/Door.kt,");
    setenv("GITHUB_WORKSPACE", gdj_sandbox_path(sandbox, "elsewhere").data, 1);
    EXPECT_IN_ORDER(formatted("sarif"), "\"uri\":\t\"file:///");
    expect_without(formatted("sarif"), "SRCROOT");
}

Test(cli_formats, reports_on_each_of_many_files_as_on_it_alone) {
    write_files(GAME BROKEN_DOOR FILE_AT("project.godot") FILE_AT("src/test/kotlin/a/A.kt")
                    FILE_AT("src/test/kotlin/b/B.kt") BUILD_SCRIPT("demo/build.gradle.kts")
                        FILE_AT("demo/settings.gradle.kts") FILE_AT("demo/project.godot")
                            FILE_AT("demo/a.tscn") "not a scene\n" FILE_AT(
                                "levels/a.tscn") "not a scene\n" FILE_AT("levels/b.tscn") "not a scene\n");
    Str out = GDJLS("check", "--output-format", "concise", "src/test/kotlin/a/A.kt", "levels/a.tscn",
                    PLAYER_PATH, "src/test/kotlin/b/B.kt", "demo/a.tscn")
                  .out;
    EXPECT_IN_ORDER(out, "demo/a.tscn:1:", "levels/a.tscn:1:", PLAYER_PATH);
    expect_without(out, "Door.kt");
    expect_without(out, "b.tscn");
    EXPECT_IN_ORDER(GDJLS("check", "levels/a.tscn", "build.gradle.kts").out, "b.tscn", "Door.kt");
    expect_refusal(GDJLS("check", "levels/a.tscn", "levels/gone.tscn"), "gone.tscn");
}

Test(cli_formats, skips_a_file_that_says_nothing_of_the_game) {
    write_files(GAME BROKEN_DOOR FILE_AT("README.md") FILE_AT("hud.gd") FILE_AT("gradle.properties"));
    CommandResult result = expect_status(0, GDJLS("check", "README.md", "hud.gd", PLAYER_PATH));
    EXPECT_IN_ORDER(result.err, "README.md", "skipped", "hud.gd", "skipped", "Checked 1 script in 1 file");
    expect_status(1, GDJLS("check", "gradle.properties"));
}

Test(cli_formats, counts_scenes_in_the_summary) {
    write_files(GAME FILE_AT("project.godot") FILE_AT("a.tscn") "not a scene\n");
    EXPECT_IN_ORDER(GDJLS("check").err, "Checked 1 script in 2 files, and 1 scene (");
    EXPECT_IN_ORDER(GDJLS("check", "a.tscn").err, "Checked 1 scene (");
}

Test(cli_formats, counts_findings_by_rule) {
    write_files(GAME BROKEN_DOOR);
    write_files(FILE_AT("src/main/kotlin/Key.kt") IMPORTS
                "@Script class Key : Node() { @Export private var a = 1 }\n");
    EXPECT_IN_ORDER(expect_status(1, GDJLS("check", "--statistics")).out, "2 warning non-public-member",
                    "1 error ");
    expect_json(GDJLS_JSON("check", "--statistics"), "statistics/0",
                "{'rule':'non-public-member','count':2}");
    expect_refusal(GDJLS("check", "--statistics", "--output-format", "sarif"), "only text or json");
}

Test(cli_formats, sets_the_exit_status_as_asked) {
    write_files(GAME);
    expect_status(0, GDJLS("check"));
    expect_status(1, GDJLS("check", "--error-on-warning"));
    write_files(BROKEN_DOOR);
    expect_status(0, GDJLS("check", "--exit-zero"));
    expect_refusal(GDJLS("check", "--exit-zero", "nowhere"), "nowhere");
}

Test(cli_formats, writes_to_a_file) {
    write_files(GAME);
    CommandResult result = expect_status(0, GDJLS("check", "--output-file", "out/new/findings.txt"));
    cr_expect_str_empty(result.out.data);
    Str written = gdj_sandbox_read(sandbox, "out/new/findings.txt");
    cr_expect(gdj_str_equal(written, GDJLS("check").out));
    expect_refusal(GDJLS("check", "--output-file", "out"), "cannot write out");
    cr_expect(gdj_str_equal(written, GDJLS("check", "--output-file", "-").out));
}

Test(cli_formats, keeps_its_status_when_the_reader_leaves) {
    write_files(GAME BROKEN_DOOR);
    CommandResult result =
        expect_status(1, gdj_command_unread(sandbox->arena, sandbox->root.data, WORDS("check")));
    expect_without(result.err, "gdjls:");
}
