// The registration checks and the generated registrars. The lines have the build's shapes, with our own
// texts.
#include "tests/compiler/reported.h"

#define REGISTRAR "build/generated/registrar-generation/main/kotlin/godot/registrar/HeroRegistrar.kt"
#define IN_REGISTRAR(root, position, text) "e: file://" root "/" REGISTRAR ":" position " " text "\n"
#define CHECKS_FAILED                                                                                        \
    "FAILURE: Build failed with an exception.\n\n* What went wrong:\n> Some checks failed.\n\n* Try:\n"
#define KEY_CHECK "No key: RegisteredProperty(fqName=Door.key, type=a.Type@1f, isMutable=true)\n"

static void open_registered_game(void) {
    start_reporting();
    open_game(GAME BROKEN_DOOR FILE_AT(REGISTRAR) "class HeroRegistrar {\n"
                                                  "  ) {\n"
                                                  "    constructor(::Player)\n"
                                                  "    property(Player::maxHealth, INT,\n"
                                                  "        \"int\")\n"
                                                  "    property(\"walk_speed\", Creature::getWalkSpeed)\n"
                                                  "    function(Player::`heal`, rpc())\n"
                                                  "    signal(\"died\")\n"
                                                  "    function(Player::removed, rpc())\n"
                                                  "    signal(\"died\")\n"
                                                  "    bitFieldProperty(Player::maxHealth)\n"
                                                  "    process(Player::_process)\n"
                                                  "    signal(\"died\")\n"
                                                  "    physicsProcess(Player::_physicsProcess)\n"
                                                  "    signal(\"died\")\n"
                                                  "    group(\"Combat\")\n");
}

TestSuite(compiler_registration, .init = open_registered_game, .fini = stop_reporting);

Test(compiler_registration, checks_go_to_declarations) {
    BuildOutcome outcome =
        build(1, "w: Noise.\n"
                 "Bad: type: RegisteredProperty(fqName=game.Player.maxHealth, type=a.Type@1f)\n"
                 "Bad result: RegisteredFunction(fqName=game.Player.heal, parameters=[])\n"
                 "Bad signal: RegisteredSignal(name=died, type=a.Type@1f)\n"
                 "Bad field: RegisteredProperty(fqName=game.Creature.walkSpeed, type=a.Type@1f)\n"
                 "Bad start: RegisteredConstructor(parameterTypes=[a.Type@1f])\n"
                 "Bad class: RegisteredProperty(fqName=lib.Gone.size, type=a.Type@1f)\n"
                 "Two have the registered name 'Hero': game.Player, lib.Gone\n" CHECKS_FAILED);
    cr_expect(outcome.errors == 7 && outcome.cause.length == 0);
    EXPECT_FINDINGS(
        "Creature.java:03:44 [walkSpeed] compile-error: Bad field\n"
        "Player.kt:05:23 [Player] compile-error: Two have the registered name 'Hero': game.Player, lib.Gone\n"
        "Player.kt:06:26 [maxHealth] compile-error: Bad: type\n"
        "Player.kt:09:9 [died] compile-error: Bad signal\n"
        "Player.kt:10:19 [heal] compile-error: Bad result\n"
        "module compile-error: Bad start\n"
        "module compile-error: lib.Gone.size: Bad class\n"
        "module compile-warning: Noise.");
}

Test(compiler_registration, the_one_warning_is_no_error) {
    cr_expect_not(
        build(0, "Idle \"transferChannel\": RegisteredFunction(fqName=game.Player.heal, parameters=[])\n")
            .has_failed);
    EXPECT_FINDINGS("Player.kt:10:19 [heal] compile-warning: Idle \"transferChannel\"");
}

Test(compiler_registration, a_signal_of_several_classes_accuses_none) {
    save_as("src/main/kotlin/Foe.kt", STR(IMPORTS "@Script class Foe : Node() { val died by signal0() }\n"));
    build(1, "Bad signal: RegisteredSignal(name=died, type=a.Type@1f)\n");
    EXPECT_FINDINGS("module compile-error: died: Bad signal");
}

Test(compiler_registration, our_own_finding_has_no_twin_even_once_it_is_mended) {
    BuildOutcome outcome = build(1, KEY_CHECK CHECKS_FAILED);
    cr_expect(outcome.has_failed && outcome.errors == 1);
    EXPECT_PLACES("");
    type_in("src/main/kotlin/Door.kt",
            STR(IMPORTS "@Script class Door : Node() {\n    @Visible var key = 1\n}\n"));
    EXPECT_PLACES("");
}

Test(compiler_registration, a_silenced_rule_hides_no_check) {
    gdj_sandbox_write(sandbox, "ci.log", STR(KEY_CHECK CHECKS_FAILED));
    expect_json(GDJLS_JSON("check", "--build-log", "ci.log", "--select", "compile-error"), "findings",
                "[{'rule': 'compile-error', 'class': 'Door', 'member': 'key', 'message': 'No key'}]");
}

Test(compiler_registration, a_registrars_statement_names_the_member) {
    static const char *const cases[][2] = {
        {IN_REGISTRAR(SAMPLE_ROOT, "3:5", "No."), "Player.kt:05:23 [Player]"},
        {IN_REGISTRAR(SAMPLE_ROOT, "5:9", "No."), "Player.kt:06:26 [maxHealth]"},
        {IN_REGISTRAR(SAMPLE_ROOT, "6:5", "No."), "Creature.java:03:44 [walkSpeed]"},
        {IN_REGISTRAR(SAMPLE_ROOT, "7:5", "No."), "Player.kt:10:19 [heal]"},
        {IN_REGISTRAR(SAMPLE_ROOT, "8:5", "No."), "Player.kt:09:9 [died]"},
        {IN_REGISTRAR(SAMPLE_ROOT, "9:5", "No."), "Player.kt:05:23 [Player]"},
        {IN_REGISTRAR(SAMPLE_ROOT, "11:5", "No."), "Player.kt:06:26 [maxHealth]"},
        {IN_REGISTRAR(SAMPLE_ROOT, "12:5", "No."), "Player.kt:05:23 [Player]"},
        {IN_REGISTRAR(SAMPLE_ROOT, "14:5", "No."), "Player.kt:05:23 [Player]"},
        {IN_REGISTRAR(SAMPLE_ROOT, "16:5", "No."), "Player.kt:05:23 [Player]"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        build(1, cases[i][0]);
        EXPECT_PLACES(cases[i][1]);
    }
    EXPECT_IN_ORDER(shown(true), "run a full build");
}

Test(compiler_registration, a_members_errors_are_one_finding) {
    cr_expect_eq(
        build(1, IN_REGISTRAR(SAMPLE_ROOT, "4:5", "One.") IN_REGISTRAR(SAMPLE_ROOT, "5:9", "Two.")).errors,
        1);
    EXPECT_FINDINGS("Player.kt:06:26 [maxHealth] compile-error: the registrar that was generated for this "
                    "does not compile: One.\nTwo.");
}

Test(compiler_registration, another_machines_registrar_is_not_ours) {
    gdj_note_build_log(workspace, STR(IN_REGISTRAR("/ci", "4:5", "No.")
                                          IN_REGISTRAR("/ci", "8:5", "Unresolved reference 'heal'.")));
    EXPECT_PLACES("Player.kt:05:23 [Player]\nPlayer.kt:10:19 [heal]");
    gdj_note_build_log(workspace, replaced(STR(IN_REGISTRAR("/ci", "4:5", "No.")), "Hero", "Door"));
    EXPECT_PLACES("");
    gdj_note_build_log(workspace, replaced(STR(IN_REGISTRAR("/ci", "4:5", "No.")), "Hero", "Gone"));
    EXPECT_IN_ORDER(shown(true), "module compile-error: the registrar of `Gone`");
}

Test(compiler_registration, internal_members_have_mangled_names) {
    save_as(PLAYER_PATH, STR("package game\n" IMPORTS "@Script(\"Hero\") class Player : Creature() {\n"
                             "    // gdjls: ignore[internal-member]\n"
                             "    @Visible internal var coal = 3\n"
                             "}\n"));
    gdj_note_build_log(workspace, STR(IN_REGISTRAR("/ci", "4:5", "Unresolved reference 'coal$other'.")));
    EXPECT_PLACES("Player.kt:07:27 [coal]");
}

Test(compiler_registration, the_sources_may_change_between_two_messages) {
    start_build();
    gdj_review_end(review,
                   &(BuildEnd){STR("First: RegisteredProperty(fqName=game.Player.maxHealth, type=a.Type@1f)\n"
                                   "Second: RegisteredSignal(name=died, type=a.Type@1f)\n"
                                   "Third: RegisteredSignal(name=died, type=a.Type@1f)\n"
                                   "Fourth: RegisteredSignal(name=died, type=a.Type@1f)\n" CHECKS_FAILED),
                               .exit_status = 1});
    cr_assert_not(take_step());
    cr_assert_not(take_step());
    Str path = gdj_sandbox_path(sandbox, PLAYER_PATH);
    type_in(PLAYER_PATH,
            gdj_str_concat(sandbox->arena, STR("\n"), gdj_workspace_text(workspace, sandbox->arena, path)));
    EXPECT_PLACES("");
    cr_assert_not(take_step());
    open_workspace_at(sandbox->root);
    cr_expect_eq(finish_review().errors, 4);
    EXPECT_FINDINGS("Player.kt:06:26 [maxHealth] compile-error: First\n"
                    "Player.kt:09:9 [died] compile-error: Fourth\n"
                    "Player.kt:09:9 [died] compile-error: Second\n"
                    "Player.kt:09:9 [died] compile-error: Third");
}
