// Going between scenes and scripts, completing strings, and renaming while typing.
#include "analysis/base/span.h"
#include "tests/protocol/capable_editor.h"

#define PLAYER SOURCES "Player.kt"
#define OPEN_SCRIPT(name, base, members)                                                                     \
    "import godot.core.*; " IMPORTS "@Script open class " name " : " base "() {\n" members "\n}\n"
#define MEMBERS                                                                                              \
    "@Export var speed = 1\nval died by signal0()\n@Register fun onHit() {}\n"                               \
    "@Register @Rpc fun sync() {}\nfun hidden() {}\n"
#define SCENE(name, rest)                                                                                    \
    "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://" SOURCES name ".kt\" id=\"1\"]\n"      \
    "[node name=\"Root\" type=\"Node\"]\nscript = ExtResource(\"1\")\nspeed = 2\n" rest
#define PLAYER_SCENE                                                                                         \
    SCENE("Player", "[node name=\"Hud\" type=\"Node\" parent=\".\"]\n"                                       \
                    "[node name=\"Cost $\" type=\"Label\" parent=\"Hud\"]\nunique_name_in_owner = true\n"    \
                    "[connection signal=\"died\" from=\".\" to=\".\" method=\"on_hit\"]\n")

static int version;

static void open_game(void) {
    set_up();
    write_game();
    write_file("project.godot", "config_version=5\n[autoload]\nMusic=\"*res://levels/boss.tscn\"\n"
                                "[input]\njump={\n\"events\": []\n}\n\"look up\"={}\n");
    write_file(PLAYER, OPEN_SCRIPT("Player", "Node", MEMBERS));
    write_file(SOURCES "Boss.kt", OPEN_SCRIPT("Boss", "Player", ""));
    write_file("player.tscn", PLAYER_SCENE);
    write_file("levels/boss.tscn", SCENE("Boss", "[node name=\"Horn\" type=\"Node\" parent=\".\"]\n"));
    write_file("levels/map.png", "");
    write_file("levels/map.png.import", "");
    start_capable("{}");
    open_file(PLAYER, OPEN_SCRIPT("Player", "Node", MEMBERS));
    version = 1;
    news();
}

TestSuite(navigation, .init = open_game, .fini = tear_down);

static const cJSON *ask(const char *method, const char *path, int line, int character) {
    Str position = json("{'line':%d,'character':%d}", line, character);
    return result_of(method, json("{'textDocument':{'uri':%s},'position':%s,'range':{'start':%s,'end':%s},"
                                  "'context':{'includeDeclaration':true,'diagnostics':[]}}",
                                  uri(path), position.data, position.data, position.data));
}

static const char *places(const char *method, const char *path, int line, int character) {
    StrBuilder text = {.arena = sandbox->arena};
    const cJSON *location, *locations = ask(method, path, line, character);
    cJSON_ArrayForEach(location, locations) {
        gdj_append_format(&text, "%s;", place_text(location));
    }
    return gdj_built(&text).data;
}
#define DEFINITION(...) places("textDocument/definition", __VA_ARGS__)
#define REFERENCES(...) places("textDocument/references", __VA_ARGS__)

static void retype(const char *path, const char *text) {
    change(path, ++version, json("{'text':%s}", gdj_quoted(sandbox->arena, gdj_str(text))));
}

// The cursor is at the `|` of `text`, which is ASCII. Each must replace just what is typed.
static const char *completions_in(const char *path, const char *text) {
    Str after = gdj_str(text), before = gdj_str_cut(&after, '|');
    retype(path, gdj_str_concat(sandbox->arena, before, after).data);
    LineIndex lines = gdj_lines_index(sandbox->arena, before);
    int line = (int)lines.count - 1, column = (int)(before.length - VEC_LAST(lines));
    int start = column - (int)gdj_str_after_last(before, '"').length;
    StrBuilder offered = {.arena = sandbox->arena};
    const cJSON *item, *items = gdj_json_at(ask("textDocument/completion", path, line, column), "items");
    cJSON_ArrayForEach(item, items) {
        EXPECT_TEXT(range_text(gdj_json_at(item, "textEdit")),
                    json("%d:%d-%d:%d", line, start, line, column).data);
        gdj_append_format(&offered, "%s;", gdj_json_text_at(item, "textEdit.newText").data);
    }
    return gdj_built(&offered).data;
}
#define COMPLETIONS(code)                                                                                    \
    completions_in(PLAYER,                                                                                   \
                   OPEN_SCRIPT("Player", "Node", MEMBERS "fun f(timer: godot.api.Timer) {\n" code "\n}"))

static void expect_piece(const char *text, const char *piece) {
    cr_expect_not_null(strstr(text, piece), "`%s` is not in:\n%s", piece, text);
}

// Each as its title, a star if it is preferred, and its edits.
static const char *renames_at(const char *path, int line, int character) {
    StrBuilder text = {.arena = sandbox->arena};
    const cJSON *action, *file, *one, *actions = ask("textDocument/codeAction", path, line, character);
    cJSON_ArrayForEach(action, actions) {
        Str title = gdj_json_text_at(action, "title");
        if (!gdj_str_starts_with(title, STR("Rename")) && !gdj_str_starts_with(title, STR("Point")))
            continue;
        gdj_append_format(&text, "%s%s:", title.data,
                          cJSON_IsTrue(gdj_json_at(action, "isPreferred")) ? "*" : "");
        cJSON_ArrayForEach(file, gdj_json_at(action, "edit.changes")) {
            cJSON_ArrayForEach(one, file) {
                gdj_append_format(&text, " %s %s %s", strrchr(file->string, '/') + 1, range_text(one),
                                  gdj_json_text_at(one, "newText").data);
            }
        }
        gdj_append_char(&text, '\n');
    }
    return gdj_built(&text).data;
}

Test(navigation, a_scene_leads_to_declarations) {
    open_file("player.tscn", PLAYER_SCENE);
    EXPECT_TEXT(DEFINITION("player.tscn", 1, 3), "Player.kt 2:19-2:25;");
    EXPECT_TEXT(DEFINITION("player.tscn", 3, 12), "Player.kt 2:19-2:25;");
    EXPECT_TEXT(DEFINITION("player.tscn", 4, 5), "Player.kt 3:12-3:17;");
    EXPECT_TEXT(DEFINITION("player.tscn", 8, 21), "Player.kt 4:4-4:8;");
    EXPECT_TEXT(DEFINITION("player.tscn", 8, 52), "Player.kt 5:14-5:19;");
    EXPECT_TEXT(DEFINITION("player.tscn", 5, 13), "");
    EXPECT_TEXT(DEFINITION(PLAYER, 3, 13), "");
    shut_down();
}

Test(navigation, a_declaration_leads_to_the_scenes_of_its_subclasses_too) {
    EXPECT_TEXT(REFERENCES(PLAYER, 3, 13), "boss.tscn 4:0-4:5;player.tscn 4:0-4:5;");
    EXPECT_TEXT(REFERENCES(PLAYER, 5, 15), "player.tscn 8:50-8:56;");
    EXPECT_TEXT(REFERENCES(PLAYER, 7, 5), "");
    open_file("player.tscn", PLAYER_SCENE);
    EXPECT_TEXT(REFERENCES("player.tscn", 8, 21), "Player.kt 4:4-4:8;player.tscn 8:20-8:24;");
    expect_piece(gdj_json_text_at(ask("textDocument/hover", PLAYER, 3, 13), "contents.value").data,
                 "aved in 2 scenes");
    expect_piece(gdj_json_text_at(ask("textDocument/hover", PLAYER, 5, 15), "contents.value").data,
                 "onnected in 1 scene");
    shut_down();
}

Test(navigation, node_paths_are_completed_from_the_scenes_that_use_the_script) {
    EXPECT_TEXT(COMPLETIONS("getNode(\"|\")"), "Horn;%Cost \\$;Hud;Hud/Cost \\$;/root/Music;");
    EXPECT_TEXT(COMPLETIONS("getNode(\"Hud/|"), "Hud/Cost \\$;");
    EXPECT_TEXT(COMPLETIONS("getNode(\"%Cost \\$/../../H|\")"),
                "%Cost \\$/../../Hud;%Cost \\$/../../Hud/Cost \\$;");
    EXPECT_TEXT(COMPLETIONS("val boss = this as Boss\nboss.getNode(\"H|)"), "Horn;");
    EXPECT_TEXT(COMPLETIONS("timer.getNode(\"|\")"), "/root/Music;");
    shut_down();
}

Test(navigation, files_and_actions_are_completed) {
    EXPECT_TEXT(COMPLETIONS("GD.load<Texture>(\"res://levels/|\")"),
                "res://levels/boss.tscn;res://levels/map.png;");
    EXPECT_TEXT(COMPLETIONS("getTree()!!.changeSceneToFile(\"|\")"),
                "res://levels;res://player.tscn;res://src;");
    EXPECT_TEXT(COMPLETIONS("GD.load(\"res://../|\")"), "");
    expect_piece(COMPLETIONS("Input.getAxis(\"jump\", \"|\")"), "jump;look up;ui_accept;");
    EXPECT_TEXT(COMPLETIONS("println(\"|\")"), "");
    shut_down();
}

Test(navigation, only_registered_names_are_completed) {
    EXPECT_TEXT(COMPLETIONS("callDeferred(\"|\")"), "on_hit;sync;");
    EXPECT_TEXT(COMPLETIONS("rpc(\"|"), "sync;");
    EXPECT_TEXT(COMPLETIONS("timer.call(\"|\")"), "");
    cr_expect(gdj_str_starts_with(gdj_str(COMPLETIONS("emitSignal(\"|\")")), STR("died;")));
    cr_expect(gdj_str_starts_with(gdj_str(COMPLETIONS("timer.connect(\"|")), STR("timeout;")));
    open_file("src/main/java/Door.java", "");
    EXPECT_TEXT(
        completions_in("src/main/java/Door.java",
                       "public class Door extends godot.api.Node {\n  void f() {\n    Boss b = null;\n"
                       "    b.getNode(\"Ho|\n  }\n}\n"),
        "Horn;");
    open_file("src/main/scala/Gate.scala", "");
    EXPECT_TEXT(
        completions_in("src/main/scala/Gate.scala",
                       "class Gate extends godot.api.Node:\n  def f(p: Player): Unit =\n    p.rpc(\"|\n"),
        "sync;");
    shut_down();
}

static void type_members(const char *members) {
    retype(PLAYER,
           json(OPEN_SCRIPT("Player", "Node", "%s\nval died by signal0()\n@Register fun onHit() {}"), members)
               .data);
}

Test(navigation, a_name_typed_letter_by_letter_ends_in_one_offer) {
    static const char *const names[] = {"spee", "s", "", "m", "mana", "manaF", "mana Fl", "manaFlow"};
    type_members("@Export var speed = 1\n@Export var mana = 1");
    news();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        type_members(json("@Export var %s = 1\n@Export var mana = 1", names[i]).data);
        news();
    }
    type_members("@Export  var manaFlow = 1\n@Export var later = 1\n@Export var mana = 1");
    expect_piece(news(), " 3:13-3:21 2 used-by-scene\n");
    const char *offer = "Rename `speed` to `mana_flow` in 2 files*: boss.tscn 4:0-4:5 mana_flow player.tscn "
                        "4:0-4:5 mana_flow\n";
    EXPECT_TEXT(renames_at(PLAYER, 3, 13), offer);
    open_file("player.tscn", PLAYER_SCENE);
    EXPECT_TEXT(renames_at("player.tscn", 4, 1), offer);
    news();
    type_members("@Export var speed = 1");
    cr_expect_null(strstr(news(), "used-by-scene"));
    shut_down();
}

Test(navigation, removing_or_hiding_a_member_warns_at_once) {
    type_members("");
    expect_piece(news(), "Player.kt@2: 2:19-2:25 2 used-by-scene\n");
    EXPECT_TEXT(renames_at(PLAYER, 2, 20), "");
    type_members("var speed = 1");
    expect_piece(news(), "Player.kt@3: 3:4-3:9 2 used-by-scene\n");
    shut_down();
}

Test(navigation, a_scene_follows_a_name_that_another_file_takes_over) {
    write_file(SOURCES "Copy.kt", OPEN_SCRIPT("Player", "godot.api.Timer", MEMBERS));
    notify_of("textDocument/didSave", SOURCES "Copy.kt");
    expect_piece(news(), "node-type-mismatch");
    shut_down();
}

Test(navigation, two_renames_at_once_are_the_authors_choice) {
    type_members("@Export var a = 1\n@Export var b = 1");
    EXPECT_TEXT(renames_at(PLAYER, 2, 20),
                "Rename `speed` to `a` in 2 files: boss.tscn 4:0-4:5 a player.tscn 4:0-4:5 a\n"
                "Rename `speed` to `b` in 2 files: boss.tscn 4:0-4:5 b player.tscn 4:0-4:5 b\n");
    shut_down();
}

Test(navigation, a_class_is_followed_into_a_new_folder) {
    const char *hero = "package cast\n" OPEN_SCRIPT("Hero", "Node", MEMBERS);
    notify_of("textDocument/didClose", PLAYER);
    gdj_sandbox_remove(sandbox, PLAYER);
    write_file(SOURCES "cast/Hero.kt", hero);
    gdj_client_notify(
        client, "workspace/didChangeWatchedFiles",
        json("{'changes':[{'uri':%s,'type':3},{'uri':%s,'type':1}]}", uri(PLAYER), uri(SOURCES "cast")));
    open_file(SOURCES "cast/Hero.kt", hero);
    expect_piece(news(), " 3:19-3:23 2 used-by-scene");
    EXPECT_TEXT(renames_at(SOURCES "cast/Hero.kt", 3, 20),
                "Point the script at `cast.Hero` in player.tscn*: player.tscn 1:34-1:65 res://" SOURCES
                "cast/Hero.kt\n");
    shut_down();
}
