#include "tests/protocol/editor.h"

#define PLAYER SOURCES "Player.kt"

TestSuite(protocol_hover, .init = set_up, .fini = tear_down);

static void start_with(const char *flag, const char *format, const char *text) {
    write_game();
    launch(flag);
    initialize(json("{'capabilities':{'textDocument':{'hover':{'contentFormat':['%s']}}}}", format));
    open_file(PLAYER, text);
}

// Its range, kind and text.
static const char *hover(int line, int character) {
    Str params = json("{'textDocument':{'uri':%s},'position':{'line':%d,'character':%d}}", uri(PLAYER), line,
                      character);
    const cJSON *result = gdj_json_at(gdj_client_request(client, "textDocument/hover", params), "result");
    if (cJSON_IsNull(result))
        return "null";
    return json("%s %s\n%s", range_text(result), gdj_json_text_at(result, "contents.kind").data,
                gdj_json_text_at(result, "contents.value").data)
        .data;
}

Test(protocol_hover, describes_a_class_and_a_member) {
    start_with(NULL, "markdown", SCRIPT("Player", "/*é😀*/ @Export var maxMana = 1"));
    EXPECT_TEXT(hover(2, 14), "2:14-2:20 markdown\n"
                              "**Selected** in Inferred: Godot class `Player extends Node`\n\n"
                              "Because it has `@Script`.\n\n"
                              "In Explicit: selected. In Automatic: selected.");
    EXPECT_TEXT(hover(3, 22), "3:20-3:27 markdown\n"
                              "**Selected** in Inferred: Godot property `max_mana: int` (exported)\n\n"
                              "Because it has `@Export`.\n\n"
                              "In Explicit: selected. In Automatic: selected.");
    EXPECT_TEXT(hover(3, 17), "null");
    EXPECT_TEXT(hover(99, 0), "null");
    shut_down();
}

Test(protocol_hover, sees_the_edit_before_it) {
    start_with(NULL, "plaintext", SCRIPT("Player", SOUND));
    change(PLAYER, 2, edit(3, 8, 3, 8, "private "));
    EXPECT_TEXT(hover(3, 20), "3:20-3:24 plaintext\n"
                              "Missing in Inferred: Godot property `mana: int`\n"
                              "Because it is not public.\n"
                              "To get it in: make it public.\n"
                              "In Explicit: missing. In Automatic: missing.");
    shut_down();
}

Test(protocol_hover, uses_the_mode_of_the_command_line) {
    start_with("--mode=explicit", "plaintext", SCRIPT("Player", "fun heal(amount: Int) = true"));
    EXPECT_TEXT(hover(3, 5), "3:4-3:8 plaintext\n"
                             "Not selected in Explicit: Godot function `heal(amount: int) -> bool`\n"
                             "Because Explicit selects it only with `@Register`.\n"
                             "To get it in: add `@Register`.\n"
                             "In Inferred (the build's mode): not selected. In Automatic: selected.");
    shut_down();
}

Test(protocol_hover, says_where_members_come_from) {
    write_file(SOURCES "Base.kt", IMPORTS "@Script open class Base : Node() {\n"
                                          "@Export var topSpeed = 1\n@Register open fun heal() {}\n}");
    start_with(NULL, "plaintext",
               IMPORTS "@Script class Player : Base() {\n@Register override fun heal() {}\n}");
    cr_assert(strstr(hover(2, 14), "\nInherits from `Base`: `top_speed`.\n"), "%s", hover(2, 14));
    cr_assert(strstr(hover(3, 24), "\nComes from `Base`.\n"), "%s", hover(3, 24));
    shut_down();
}

Test(protocol_hover, gives_the_inspector_hint) {
    start_with(NULL, "plaintext", SCRIPT("Player", "@Export @MultilineText var story = \"\""));
    cr_assert(strstr(hover(3, 29), "`story: String` (exported, hint MULTILINE_TEXT)"), "%s", hover(3, 29));
    shut_down();
}

Test(protocol_hover, says_what_is_unknown) {
    start_with(NULL, "plaintext", IMPORTS "@Script class Player : Elsewhere()");
    const char *text = hover(2, 14);
    cr_assert(strstr(text, "\nUnknown in Inferred") && strstr(text, "`Elsewhere`"), "%s", text);
    shut_down();
}

Test(protocol_hover, lets_no_name_become_markup) {
    start_with(NULL, "markdown",
               SCRIPT("Player", "@Export @HintString(\"<b>[x](y)\\n# `*z*\") var `a*b*` = \"\""));
    const char *text = hover(3, 46);
    cr_assert(strstr(text, "`a*b*: String`") && strstr(text, "\\<b\\>\\[x\\](y) # `*z*)`"), "%s", text);
    shut_down();
}

Test(protocol_hover, lets_no_address_become_a_link) {
    start_with(NULL, "markdown",
               SCRIPT("Player", "@Export @HintString(\"www.a.test b://c\")\nvar text = \"\""));
    cr_assert(strstr(hover(4, 5), "www\\.a.test b\\://c"), "%s", hover(4, 5));
    shut_down();
}
