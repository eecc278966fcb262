#include "tests/protocol/editor.h"

#define PLAYER SOURCES "Player.kt"
#define ACTIONS "'codeAction':{'codeActionLiteralSupport':{'codeActionKind':{'valueSet':['quickfix']}}}"
#define PLAIN_CLIENT "{'textDocument':{" ACTIONS "}}"
#define VERSIONING_CLIENT                                                                                    \
    "{'textDocument':{" ACTIONS "},'workspace':{'workspaceEdit':{'documentChanges':true}}}"

TestSuite(protocol_fixes, .init = set_up, .fini = tear_down);

// Whether the server says that it has code actions.
static bool start_with(const char *capabilities, const char *text) {
    write_game();
    launch(NULL);
    const cJSON *result = initialize(json(
        gdj_str_format(sandbox->arena, "{'capabilities':%s,'rootUri':%%s}", capabilities).data, uri("")));
    bool has_actions = gdj_json_at(result, "capabilities.codeActionProvider");
    open_file(PLAYER, text);
    return has_actions;
}

static const cJSON *request_actions(int line, int character, int end_line, const char *only) {
    Str params =
        json("{'textDocument':{'uri':%s},'range':{'start':{'line':%d,'character':%d},"
             "'end':{'line':%d,'character':%d}},'context':{'diagnostics':[],'only':%s}}",
             uri(PLAYER), line, character, end_line, character, only ? json("['%s']", only).data : "null");
    const cJSON *actions =
        gdj_json_at(gdj_client_request(client, "textDocument/codeAction", params), "result");
    cr_assert(cJSON_IsArray(actions));
    return actions;
}

static void append_edit(StrBuilder *lines, const cJSON *edit) {
    const cJSON *changes = gdj_json_at(edit, "changes"),
                *versioned = cJSON_GetArrayItem(gdj_json_at(edit, "documentChanges"), 0);
    Str file = changes ? gdj_str(changes->child->string) : gdj_json_text_at(versioned, "textDocument.uri");
    gdj_append(lines, gdj_str_after_last(file, '/'));
    if (!changes && cJSON_IsNull(gdj_json_at(versioned, "textDocument.version")))
        gdj_append(lines, STR("@null"));
    else if (!changes)
        gdj_append_format(lines, "@%d", number_at(versioned, "textDocument.version"));
    const cJSON *item, *items = changes ? changes->child : gdj_json_at(versioned, "edits");
    cJSON_ArrayForEach(item, items) {
        gdj_append_format(lines, " %s <%s>", range_text(item), gdj_json_text_at(item, "newText").data);
    }
}

// For each: a star if it is preferred, its title, how many diagnostics it answers, and its edits.
static const char *describe(const cJSON *actions, const char *kind, bool is_about_ignoring) {
    StrBuilder lines = {.arena = sandbox->arena};
    const cJSON *action;
    cJSON_ArrayForEach(action, actions) {
        if (!gdj_str_is(gdj_json_text_at(action, "kind"), kind) ||
            gdj_str_starts_with(gdj_json_text_at(action, "title"), STR("Ignore")) != is_about_ignoring)
            continue;
        gdj_append_format(&lines, "%s%s (%d): ", cJSON_IsTrue(gdj_json_at(action, "isPreferred")) ? "*" : "",
                          gdj_json_text_at(action, "title").data,
                          cJSON_GetArraySize(gdj_json_at(action, "diagnostics")));
        append_edit(&lines, gdj_json_at(action, "edit"));
        gdj_append_char(&lines, '\n');
    }
    return gdj_built(&lines).data;
}

static const char *actions_at(int line, int character, int end_line) {
    return describe(request_actions(line, character, end_line, "quickfix"), "quickfix", false);
}

static const char *ignoring_at(int line, int character) {
    return describe(request_actions(line, character, line, "quickfix"), "quickfix", true);
}

static const char *fix_all(int line, const char *only) {
    return describe(request_actions(line, 0, line + 1, only), "source.fixAll.gdjls", false);
}

Test(protocol_fixes, offers_each_fix_of_the_finding_under_the_cursor) {
    cr_assert(start_with(PLAIN_CLIENT, SCRIPT("Player", "/*😀*/ " FAULTY)));
    EXPECT_TEXT(actions_at(3, 28, 3), "*Make `mana` public (1): Player.kt 3:15-3:23 <>\n"
                                      "Remove `@Export` (1): Player.kt 3:7-3:15 <>\n");
    EXPECT_TEXT(actions_at(1, 0, 1), "");
    cr_assert_eq(cJSON_GetArraySize(request_actions(3, 28, 3, "refactor")), 0);
    shut_down();
}

Test(protocol_fixes, edits_the_latest_version_and_counts_the_mark) {
    start_with(VERSIONING_CLIENT, "\xEF\xBB\xBF@godot.annotation.Script class Player : godot.api.Node()");
    change(PLAYER, 7, edit(0, 26, 0, 26, "private "));
    EXPECT_TEXT(actions_at(0, 0, 1), "*Make `Player` public (1): Player.kt@7 0:26-0:34 <>\n"
                                     "Remove `@Script` (1): Player.kt@7 0:1-0:26 <>\n");
    shut_down();
}

Test(protocol_fixes, offers_a_shared_fix_once) {
    start_with(PLAIN_CLIENT,
               IMPORTS "class Player : Node() {\n@Visible @Export var a = 1\n@Visible @Export var b = 1\n}");
    EXPECT_TEXT(actions_at(0, 0, 9), "*Add `@Script` to `Player` (2): Player.kt 2:0-2:0 <@Script\n>\n");
    shut_down();
}

Test(protocol_fixes, edits_a_file_that_is_not_open) {
    write_file(SOURCES "Door.kt", SCRIPT("Door", "  fun open() {}"));
    start_with(VERSIONING_CLIENT,
               SCRIPT("Player", "fun use(door: Door) = godot.core.methodCallable0(door, Door::open)"));
    EXPECT_TEXT(actions_at(3, 0, 4),
                "*Add `@Register` to `open` (1): Door.kt@null 3:2-3:2 <@Register\n  >\n");
    shut_down();
}

Test(protocol_fixes, ignores_a_rule_above_the_annotations) {
    start_with(PLAIN_CLIENT, "import godot.annotation.*\r\nimport godot.api.Node\r\n@Script class Player : "
                             "Node() {\r\n\t@Export\r\n\tprivate var mana = 1\r\n}");
    EXPECT_TEXT(ignoring_at(4, 14), "Ignore `non-public-member` here (1): Player.kt 3:1-3:1 "
                                    "<// gdjls: ignore[non-public-member]\r\n\t>\n");
    news();
    change(PLAYER, 2, edit(3, 1, 3, 1, "// gdjls: ignore[non-public-member]\\r\\n\\t"));
    EXPECT_NEWS(PLAYER "@2:\n");
    shut_down();
}

Test(protocol_fixes, puts_no_comment_into_a_string_or_on_a_syntax_error) {
    start_with(PLAIN_CLIENT, SCRIPT("Player", "val text = \"\"\"\n\"\"\"; " FAULTY));
    cr_assert_str_not_empty(actions_at(4, 26, 4));
    EXPECT_TEXT(ignoring_at(4, 26), "");
    open_file(PLAYER, SCRIPT("Player", "var : Int"));
    cr_assert(strstr(news(), "syntax-error"));
    EXPECT_TEXT(describe(request_actions(0, 0, 9, "quickfix"), "quickfix", true), "");
    shut_down();
}

#define IDLE_COMMENT "// gdjls: ignore[lost-write]\n"

Test(protocol_fixes, fixes_all_that_is_safe) {
    start_with(PLAIN_CLIENT, SCRIPT("Player", IDLE_COMMENT FAULTY "\n" IDLE_COMMENT "fun idle() {}"));
    const char *expected = "Apply all safe fixes of gdjls (2): Player.kt 3:0-4:0 <> 5:0-6:0 <>\n";
    EXPECT_TEXT(fix_all(0, "source.fixAll.gdjls"), expected);
    EXPECT_TEXT(fix_all(0, "source.fixAll"), expected);
    EXPECT_TEXT(fix_all(3, NULL), expected);
    EXPECT_TEXT(fix_all(0, NULL), "");
    EXPECT_TEXT(fix_all(3, "source.fix"), "");
    EXPECT_TEXT(fix_all(3, "quickfix"), "");
    open_file(PLAYER, SCRIPT("Player", FAULTY));
    EXPECT_TEXT(fix_all(3, "source"), "");
    shut_down();
}

Test(protocol_fixes, fixes_all_in_as_many_rounds_as_it_takes) {
    start_with(PLAIN_CLIENT, SCRIPT("Player", "// gdjls: ignore[lost-write, mutable-signal]\r\n" FAULTY));
    news();
    for (int time = 0; time < 2; time++)
        EXPECT_TEXT(fix_all(0, "source.fixAll"), "Apply all safe fixes of gdjls (1): Player.kt 3:0-4:0 <>\n");
    EXPECT_NEWS("");
    EXPECT_TEXT(actions_at(4, 22, 4), "*Make `mana` public (1): Player.kt 4:8-4:16 <>\n"
                                      "Remove `@Export` (1): Player.kt 4:0-4:8 <>\n");
    shut_down();
}

Test(protocol_fixes, has_none_for_a_client_without_them) {
    cr_assert_not(start_with("{}", SCRIPT("Player", FAULTY)));
    EXPECT_TEXT(actions_at(0, 0, 9), "");
    shut_down();
}

Test(protocol_fixes, refuses_a_request_without_a_range) {
    start_with(PLAIN_CLIENT, SCRIPT("Player", FAULTY));
    const cJSON *reply = gdj_client_request(client, "textDocument/codeAction",
                                            json("{'textDocument':{'uri':%s}}", uri(PLAYER)));
    cr_assert_eq(number_at(reply, "error.code"), ERROR_INVALID_PARAMS);
    shut_down();
}

Test(protocol_fixes, leads_to_the_other_script_of_that_name) {
    write_file(SOURCES "Hero.kt", IMPORTS "@Script(\"Player\") class Hero : Node()");
    start_with("{'textDocument':{'publishDiagnostics':{'relatedInformation':true}}}", SCRIPT("Player", ""));
    catch_up();
    const cJSON *message, *location = NULL;
    cJSON_ArrayForEach(message, client->received) {
        const cJSON *diagnostic = cJSON_GetArrayItem(gdj_json_at(message, "params.diagnostics"), 0);
        if (diagnostic && gdj_str_ends_with(gdj_json_text_at(message, "params.uri"), STR("/Player.kt")))
            location =
                gdj_json_at(cJSON_GetArrayItem(gdj_json_at(diagnostic, "relatedInformation"), 0), "location");
    }
    cr_assert(gdj_str_ends_with(gdj_json_text_at(location, "uri"), STR("/Hero.kt")));
    EXPECT_TEXT(range_text(location), "2:24-2:28");
    shut_down();
}
