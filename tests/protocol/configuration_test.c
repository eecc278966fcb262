#include "tests/protocol/editor.h"

TestSuite(protocol_configuration, .init = set_up, .fini = tear_down);

#define PLAYER SOURCES "Player.kt"

Test(protocol_configuration, shows_a_mistake_and_follows_the_file) {
    write_game();
    write_file(PLAYER, SCRIPT("Player", FAULTY));
    write_file("gdjls.json", "{\"severities\": {\"non-public\": \"error\"}}");
    start("");
    const char *told = news();
    cr_assert_not_null(strstr(told, "window/showMessage 1: gdjls: /gdjls.json: unknown rule"), "%s", told);
    cr_assert_not_null(strstr(told, "gdjls.json: 0:16-0:28 1 invalid-configuration\n"), "%s", told);
    cr_assert_null(strstr(told, PLAYER), "%s", told);

    replace_file("gdjls.json", "{\"severities\": {\"non-public-member\": \"error\"}}");
    notify_of("textDocument/didSave", "gdjls.json");
    EXPECT_NEWS(PLAYER ": 3:20-3:24 1 non-public-member\ngdjls.json:\n");

    gdj_sandbox_remove(sandbox, "gdjls.json");
    EXPECT_TEXT(next_news(), PLAYER ":" FAULT);
    shut_down();
}

Test(protocol_configuration, follows_an_ignore_comment_as_it_is_typed) {
    write_game();
    start("");
    open_file(PLAYER, SCRIPT("Player", FAULTY " // gdjls: ignore[non-public-member]"));
    EXPECT_NEWS(PLAYER "@1:\n");
    change(PLAYER, 2, edit(3, 46, 3, 63, "lost-write"));
    EXPECT_NEWS(PLAYER "@2: 3:20-3:24 2 non-public-member 3:46-3:56 2 unused-ignore\n");
    shut_down();
}
