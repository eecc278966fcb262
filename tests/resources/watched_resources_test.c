#include "tests/protocol/editor.h"

TestSuite(watched_resources, .init = set_up, .fini = tear_down);

#define AT_CLASS " 2:14-2:20 2 "

static void start_game(void) {
    write_game();
    write_file(".aside/deep/Player.gdj", "fqName = Player\n");
    start("");
    EXPECT_NEWS("");
}

static void expect_next_pair(const char *gdj_news, const char *source_news) {
    StrBuilder both = {.arena = sandbox->arena};
    while (!gdj_str_contains(gdj_built(&both), gdj_str(gdj_news)) ||
           !gdj_str_contains(gdj_built(&both), gdj_str(source_news)))
        gdj_append(&both, gdj_str(next_news()));
    cr_expect_eq(both.length, strlen(gdj_news) + strlen(source_news), "%s", both.data);
}

Test(watched_resources, follows_a_duplicate_in_a_new_folder) {
    start_game();
    gdj_sandbox_move(sandbox, ".aside", "gdj");
    expect_next_pair("gdj/deep/Player.gdj: 0:9-0:15 2 duplicate-script\n",
                     SOURCES "Player.kt:" AT_CLASS "duplicate-script\n");
    write_file("gdj/deep/.gdignore", "");
    expect_next_pair("gdj/deep/Player.gdj:\n", SOURCES "Player.kt:\n");
    shut_down();
}

Test(watched_resources, scans_unsaved_text) {
    start_game();
    open_file(SOURCES "Player.kt", SCRIPT("Player", "val parcel = \"a package of ammo\""));
    EXPECT_NEWS(SOURCES "Player.kt@1:" AT_CLASS "unbound-script\n");
    shut_down();
}
