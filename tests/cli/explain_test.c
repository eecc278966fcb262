#include "tests/cli/expect.h"

TestSuite(cli_explain, .init = open_sandbox, .fini = close_sandbox);

Test(cli_explain, stops_at_the_stage_that_drops_a_member) {
    write_files(GAME);
    Str text = expect_status(0, GDJLS("explain", "Player.mana", "--mode", "inferred")).out;
    EXPECT_IN_ORDER(text, "property game.Player.mana", PLAYER_PATH, ":7",
                    "Inferred (the build's mode): missing\n", "yes is a property of a Godot class\n",
                    "no is public\n Because: it is not public\n", "To get it in: make it public\n");
    expect_without(text, "Explicit");
}

Test(cli_explain, walks_every_mode) {
    write_files(GAME);
    EXPECT_IN_ORDER(GDJLS("explain", "Player.died").out, "Explicit: missing", "add `@Emit`",
                    "Inferred (the build's mode): selected", "Godot gets: died(param1: int)",
                    "Automatic: selected");
}

Test(cli_explain, speaks_of_no_build_where_there_is_none) {
    write_files(FILE_AT("Pet.kt") IMPORTS "@Script class Pet : Node() { @Export var age = 1 }\n");
    EXPECT_IN_ORDER(expect_status(0, GDJLS("explain", "Pet.age")).out, "\nInferred: selected");
}

Test(cli_explain, takes_source_and_godot_names) {
    write_files(GAME);
    for (const char *const *name = WORDS("Player.maxHealth", "game.Player.maxHealth", "Hero.max_health",
                                         "Player.max_health", "max_health");
         *name; name++)
        expect_json(GDJLS_JSON("explain", *name), "declarations",
                    "[{'class': 'game.Player', 'member': 'maxHealth'}]");
    for (const char *const *name = WORDS("Player", "game.Player", "Hero"); *name; name++)
        expect_json(GDJLS_JSON("explain", *name), "declarations",
                    "[{'class': 'game.Player', 'member': null}]");
}

Test(cli_explain, finds_an_inherited_member) {
    write_files(GAME);
    EXPECT_IN_ORDER(GDJLS("explain", "Hero.walk_speed").out, "property game.Creature.walkSpeed",
                    "such as `Player`");
}

Test(cli_explain, shows_the_error_on_a_selected_member) {
    write_files(GAME BROKEN_DOOR);
    EXPECT_IN_ORDER(expect_status(0, GDJLS("explain", "Door.key")).out, "selected",
                    "error[unsupported-property-type]");
}

Test(cli_explain, suggests_near_matches) {
    write_files(GAME);
    expect_refusal(GDJLS("explain", "Player.maxHelth"), "did you mean `Player.maxHealth`");
    expect_refusal(GDJLS("explain", "Playr"), "did you mean `Player`");
    expect_refusal(GDJLS("explain", "player.mana"), "did you mean `Player.mana`");
    expect_refusal(GDJLS("explain", "Submarine"), "is called `Submarine`\n");
}

Test(cli_explain, gives_json) {
    write_files(GAME);
    expect_json(GDJLS_JSON("explain", "Player.mana"), "declarations",
                "[{'kind': 'property', 'path': '" PLAYER_PATH "', 'line': 7, 'column': 25, 'modes': {"
                "'Explicit': {'outcome': 'missing'}, 'Automatic': {'outcome': 'missing'},"
                "'Inferred': {'reason': 'not-public', 'advice': 'make it public', 'godotName': 'mana',"
                "'stages': [{'passed': 'yes'}, {'stage': 'is public', 'passed': 'no'}]}}}]");
}

Test(cli_explain, finds_a_bare_name_in_every_class_and_spelling) {
    write_files(GAME FILE_AT(
        "src/main/java/Crate.java") "public class Crate extends godot.api.Node {\n"
                                    "    @godot.annotation.Visible public int getMaxHealth() { return 1; }\n"
                                    "    public void setMaxHealth(int value) {}\n"
                                    "}\n" FILE_AT("src/main/kotlin/Wall.kt") IMPORTS
                "class Wall(var maxHealth: Int) : Node()\n");
    expect_json(GDJLS_JSON("explain", "max_health"), "declarations",
                "[{'class': 'Crate'}, {'class': 'game.Player'}, {'class': 'Wall'}]");
}

Test(cli_explain, names_the_circle_behind_an_unknown) {
    write_files(GAME FILE_AT("src/main/kotlin/Hen.kt") IMPORTS
                "@Script open class Hen : Egg()\nopen class Egg : Hen()\n");
    EXPECT_IN_ORDER(GDJLS("explain", "Hen").out, "unknown",
                    "error[circular-definition]: `Hen` extends itself through `Egg`");
    EXPECT_IN_ORDER(GDJLS("report").out, "Registration fails", "`Hen` extends itself through `Egg`");
}
