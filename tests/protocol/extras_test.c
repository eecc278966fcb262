// Lenses, inlay hints and workspace symbols.
#include "tests/protocol/capable_editor.h"

#define PLAYER SOURCES "Player.kt"
#define BASE SOURCES "Base.kt"
#define MEMBERS                                                                                              \
    "/*😀*/ @Export var maxMana = 1\r\n@Export var speed = 1\r\n@Export private var hiddenAway = 1\r\n"    \
    "@Register fun castSpell() {}\r\nfun notForGodot() {}"

TestSuite(protocol_extras, .init = set_up_with_game, .fini = tear_down);

static const char *lenses(const char *path) {
    StrBuilder lines = {.arena = sandbox->arena};
    const cJSON *lens, *all = result_of("textDocument/codeLens", about(path));
    cJSON_ArrayForEach(lens, all) {
        gdj_append_format(&lines, "%s %s\n", range_text(lens), text_at(lens, "command.title"));
    }
    return gdj_built(&lines).data;
}

static const char *hints(int first_line, int last_line) {
    StrBuilder lines = {.arena = sandbox->arena};
    const cJSON *hint,
        *all = result_of("textDocument/inlayHint", json("{'textDocument':{'uri':%s},'range':{'start':{'line':"
                                                        "%d,'character':0},'end':{'line':%d,'character':0}}}",
                                                        uri(PLAYER), first_line, last_line));
    cJSON_ArrayForEach(hint, all) {
        gdj_append_format(&lines, "%d:%d %s\n", number_at(hint, "position.line"),
                          number_at(hint, "position.character"), text_at(hint, "label"));
    }
    return gdj_built(&lines).data;
}

static const char *symbols(const char *query) {
    StrBuilder lines = {.arena = sandbox->arena};
    const cJSON *symbol, *all = result_of("workspace/symbol", json("{'query':'%s'}", query));
    cJSON_ArrayForEach(symbol, all) {
        gdj_append_format(&lines, "%s, %s, %s\n", text_at(symbol, "name"), text_at(symbol, "containerName"),
                          place_text(gdj_json_at(symbol, "location")));
    }
    return gdj_built(&lines).data;
}

Test(protocol_extras, are_offered_only_to_a_client_that_has_them) {
    static const char *const providers[] = {"codeLensProvider",        "inlayHintProvider",
                                            "workspaceSymbolProvider", "completionProvider",
                                            "executeCommandProvider",  "codeActionProvider"};
    const cJSON *capabilities = start_capable("null");
    for (size_t i = 0; i < COUNT_OF(providers); i++)
        cr_assert_not_null(gdj_json_at(capabilities, providers[i]), "%s", providers[i]);
    shut_down();
    launch(NULL);
    capabilities = gdj_json_at(initialize(json("{'capabilities':{}}")), "capabilities");
    for (size_t i = 0; i < COUNT_OF(providers); i++)
        cr_assert_null(gdj_json_at(capabilities, providers[i]), "%s", providers[i]);
    shut_down();
}

Test(protocol_extras, count_a_scripts_members) {
    start_capable("null");
    open_file(PLAYER, SCRIPT("Player", MEMBERS) "class Plain\nclass Wishful : Node() { @Export var a = 1 }\n"
                                                "@Script class Lost : Elsewhere()");
    EXPECT_TEXT(lenses(PLAYER), "2:14-2:20 Player: 2 properties, 1 function; 1 missing\n"
                                "10:6-10:13 Wishful: not registered; 1 missing\n"
                                "11:14-11:18 Lost: unknown\n");
    shut_down();
}

Test(protocol_extras, say_what_is_missing_on_a_click) {
    start_capable("null");
    open_file(PLAYER, SCRIPT("Player", FAULTY));
    news();
    char *command = cJSON_PrintUnformatted(
        gdj_json_at(result_of("textDocument/codeLens", about(PLAYER))->child, "command"));
    result_of("workspace/executeCommand", gdj_str(command));
    cJSON_free(command);
    EXPECT_NEWS(
        "window/showMessage 3: Player: no members; 1 missing. `mana`: it is not public; make it public.\n");
    cr_assert_eq(error_code_of("workspace/executeCommand", json("{'command':'gdjls.showScript'}")),
                 ERROR_INVALID_PARAMS);
    cr_assert_eq(error_code_of("workspace/executeCommand", json("{'command':'other'}")),
                 ERROR_INVALID_PARAMS);
    shut_down();
}

Test(protocol_extras, let_no_name_become_a_link_in_a_message) {
    start_capable("null");
    open_file(PLAYER, IMPORTS "@Script(\"[a](b:c)\")\nclass Player : Node()");
    news();
    result_of("workspace/executeCommand",
              json("{'command':'gdjls.showScript','arguments':[%s]}", at(PLAYER, 3, 7).data));
    EXPECT_NEWS("window/showMessage 3: [a] (b:c): no members.\n");
    shut_down();
}

Test(protocol_extras, hint_at_the_names_that_differ) {
    start_capable("null");
    open_file(PLAYER, IMPORTS "@Script(\"Hero\") class Player : Node() {\r\n" MEMBERS "\r\n}");
    EXPECT_TEXT(hints(0, 99), "2:39 Godot: Hero\n3:30 Godot: max_mana\n6:28 Godot: cast_spell\n");
    EXPECT_TEXT(hints(4, 6), "6:28 Godot: cast_spell\n");
    shut_down();
}

Test(protocol_extras, are_refreshed_only_for_a_change_elsewhere) {
    write_file(BASE, IMPORTS "@Script open class Base : Node() {\n\n}");
    start_capable("null");
    open_file(PLAYER, IMPORTS "@Script class Player : Base() {\n" SOUND "\n}");
    open_file(BASE, IMPORTS "@Script open class Base : Node() {\n\n}");
    lenses(PLAYER), lenses(BASE), hints(0, 99), news();
    change(BASE, 2, edit(3, 0, 3, 0, "fun idle() {}; "));
    EXPECT_NEWS("");
    change(BASE, 3, edit(3, 0, 3, 0, "@Export var speed = 1; "));
    EXPECT_NEWS("workspace/codeLens/refresh\n");
    EXPECT_TEXT(lenses(PLAYER), "2:14-2:20 Player: 1 property, 1 inherited\n");
    change(PLAYER, 2, edit(3, 12, 3, 16, "maxMana"));
    EXPECT_NEWS("");
    shut_down();
}

#define SCENE(keys)                                                                                          \
    "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://" PLAYER "\" id=\"1\"]\n"               \
    "[node name=\"A\" type=\"Node\"]\nscript = ExtResource(\"1\")\n" keys

Test(protocol_extras, follow_the_scenes) {
    write_file("level.tscn", SCENE(""));
    start_capable("null");
    open_file(PLAYER, SCRIPT("Player", SOUND));
    EXPECT_TEXT(lenses(PLAYER), "2:14-2:20 Player: 1 property\n2:14-2:20 Attached in 1 scene\n");
    open_file("level.tscn", SCENE("mana = 2\n"));
    cr_assert(gdj_str_ends_with(gdj_str(news()), STR("workspace/codeLens/refresh\n")));
    cr_assert(strstr(lenses(PLAYER), "3:12-3:16 Saved in 1 scene\n"));
    cr_assert(strstr(text_at(result_of("textDocument/hover", at(PLAYER, 3, 13)), "contents.value"),
                     "\nSaved in 1 scene.\n"));
    result_of("workspace/executeCommand",
              json("{'command':'gdjls.showUses','arguments':[%s]}", at(PLAYER, 3, 13).data));
    EXPECT_NEWS("window/showMessage 3: Saved in 1 scene: level.tscn:5\n");
    shut_down();
}

Test(protocol_extras, do_not_call_an_interface_attached) {
    write_file("level.tscn", SCENE(""));
    write_file(PLAYER, IMPORTS "@Script class Player : Node(), Base");
    start_capable("null");
    open_file(BASE, "interface Base");
    EXPECT_TEXT(lenses(BASE), "");
    shut_down();
}

Test(protocol_extras, can_be_turned_off) {
    start_capable("{'gdjls':{'codeLens':false}}");
    open_file(PLAYER, SCRIPT("Player", "@Export var maxMana = 1"));
    EXPECT_TEXT(lenses(PLAYER), "");
    EXPECT_TEXT(hints(0, 9), "3:23 Godot: max_mana\n");
    news();
    configure("{'codeLens':true,'inlayHints':false}");
    EXPECT_NEWS("workspace/codeLens/refresh\nworkspace/inlayHint/refresh\n");
    EXPECT_TEXT(lenses(PLAYER), "2:14-2:20 Player: 1 property\n");
    EXPECT_TEXT(hints(0, 9), "");
    shut_down();
}

Test(protocol_extras, find_symbols_by_godots_names) {
    write_file(PLAYER, SCRIPT("Player", MEMBERS));
    write_file(SOURCES "Well.kt", SCRIPT("Well", "@Export var manaLeft = 1\n" SOUND));
    start_capable("null");
    EXPECT_TEXT(symbols("MANA"), "mana, Godot property of Well, Well.kt 4:12-4:16\n"
                                 "mana_left, Godot property of Well, Well.kt 3:12-3:20\n"
                                 "max_mana, Godot property of Player, Player.kt 3:19-3:26\n");
    EXPECT_TEXT(symbols("c_sp"), "cast_spell, Godot function of Player, Player.kt 6:14-6:23\n");
    EXPECT_TEXT(symbols("well"), "Well, Godot class, Well.kt 2:14-2:18\n");
    EXPECT_TEXT(symbols("hidden"), "");
    cr_assert_eq(error_code_of("workspace/symbol", STR("{}")), ERROR_INVALID_PARAMS);
    shut_down();
}
