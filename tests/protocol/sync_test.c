#include "tests/protocol/editor.h"

#define PLAYER SOURCES "Player.kt"

TestSuite(protocol_sync, .init = set_up_with_game, .fini = tear_down);

static void start_with(const char *text) {
    start("");
    open_file(PLAYER, text);
    news();
}

Test(protocol_sync, publishes_only_what_changed) {
    write_file(SOURCES "Enemy.kt", SCRIPT("Enemy", FAULTY));
    start("");
    EXPECT_NEWS(SOURCES "Enemy.kt:" FAULT);
    open_file(PLAYER, SCRIPT("Player", SOUND));
    EXPECT_NEWS(PLAYER "@1:\n");
    change(PLAYER, 2, edit(3, 8, 3, 8, "private "));
    EXPECT_TEXT(next_news(), PLAYER "@2:" FAULT);
    change(PLAYER, 3, edit(4, 1, 4, 1, " // More."));
    EXPECT_NEWS("");
    change(PLAYER, 4, edit(3, 8, 3, 16, ""));
    EXPECT_NEWS(PLAYER "@4:\n");
    shut_down();
}

Test(protocol_sync, merges_edits_that_arrive_together) {
    start_with(SCRIPT("Player", SOUND));
    StrBuilder burst = {.arena = sandbox->arena};
    for (int i = 0; i < 8; i++) {
        Str key = edit(3, 8 + i, 3, 8 + i, json("%c", "private "[i]).data);
        Str body =
            json("{'method':'textDocument/didChange','params':%s}", change_params(PLAYER, 2 + i, key).data);
        gdj_append_format(&burst, "Content-Length: %zu\r\n\r\n%s", body.length, body.data);
    }
    gdj_client_send_bytes(client, gdj_built(&burst)); // A write this small reaches a pipe whole.
    EXPECT_NEWS(PLAYER "@9:" FAULT);
    shut_down();
}

Test(protocol_sync, updates_other_files_and_goes_back_to_the_disk) {
    write_file(SOURCES "Base.kt", IMPORTS "open class Base : Node()");
    write_file(SOURCES "Child.kt", IMPORTS "@Script class Child : Base()");
    start("");
    open_file(SOURCES "Base.kt", "open class Base");
    EXPECT_NEWS(SOURCES "Base.kt@1:\n" SOURCES "Child.kt: 2:14-2:19 2 missing-godot-base\n");
    notify_of("textDocument/didClose", SOURCES "Base.kt");
    EXPECT_NEWS(SOURCES "Child.kt:\n");
    shut_down();
}

Test(protocol_sync, clears_a_closed_file_that_was_never_saved) {
    start("");
    open_file(SOURCES "new/New.kt", SCRIPT("New", FAULTY));
    EXPECT_NEWS(SOURCES "new/New.kt@1:" FAULT);
    notify_of("textDocument/didClose", SOURCES "new/New.kt");
    EXPECT_NEWS(SOURCES "new/New.kt:\n");
    shut_down();
}

Test(protocol_sync, applies_the_changes_of_one_message_in_turn) {
    start_with("");
    change(PLAYER, 2,
           json("{'text':%s},%s,%s", gdj_quoted(sandbox->arena, STR(SCRIPT("Player", SOUND))),
                edit(3, 8, 3, 8, "prate ").data, edit(3, 10, 3, 10, "iv").data));
    EXPECT_NEWS(PLAYER "@2:" FAULT);
    shut_down();
}

Test(protocol_sync, counts_utf16_units) {
    start_with(SCRIPT("Player", "/*é😀*/" SOUND));
    change(PLAYER, 2, edit(3, 15, 3, 15, "private "));
    EXPECT_NEWS(PLAYER "@2: 3:27-3:31 2 non-public-member\n");
    shut_down();
}

Test(protocol_sync, counts_bytes_if_offered) {
    launch(NULL);
    const cJSON *result =
        initialize(json("{'capabilities':{'general':{'positionEncodings':['utf-16','utf-8']}}}"));
    cr_assert(gdj_str_is(gdj_json_text_at(result, "capabilities.positionEncoding"), "utf-8"));
    open_file(PLAYER, SCRIPT("Player", "/*é😀*/" SOUND));
    news();
    change(PLAYER, 2, edit(3, 18, 3, 18, "private "));
    EXPECT_NEWS(PLAYER "@2: 3:30-3:34 2 non-public-member\n");
    shut_down();
}

Test(protocol_sync, stays_in_step_through_nuls_and_lone_surrogates) {
    start_with(SCRIPT("Player", "/*😀*/" SOUND));
    change(PLAYER, 2,
           json("%s,%s,%s", edit(3, 3, 3, 4, "").data,
                edit(3, 2, 3, 2, "\\u0000\\udc00\\ud83d\\ude00\\\\u0000\\ud800").data,
                edit(3, 24, 3, 24, "private ").data));
    EXPECT_NEWS(PLAYER "@2: 3:36-3:40 2 non-public-member\n");
    shut_down();
}

Test(protocol_sync, takes_every_line_ending_and_positions_past_the_end) {
    start_with(
        "import godot.annotation.*\r\nimport godot.api.Node\r@Script class Player : Node() {\r\n@Export\r\n");
    change(PLAYER, 2,
           json("%s,%s", edit(3, 99, 3, 99, " private var mana = 1").data, edit(50, 0, 60, 9, "}").data));
    EXPECT_NEWS(PLAYER "@2:" FAULT);
    shut_down();
}

Test(protocol_sync, counts_a_byte_order_mark_only_in_the_clients_text) {
    const char *text = "\xEF\xBB\xBF@godot.annotation.Script class Player";
    write_file(PLAYER, text);
    start("");
    EXPECT_NEWS(PLAYER ": 0:31-0:37 2 missing-godot-base\n");
    open_file(PLAYER, text);
    EXPECT_NEWS(PLAYER "@1: 0:32-0:38 2 missing-godot-base\n");
    shut_down();
}

Test(protocol_sync, takes_a_range_that_runs_backwards) {
    start_with(SCRIPT("Player", FAULTY));
    change(PLAYER, 2, edit(3, 16, 3, 8, ""));
    EXPECT_NEWS(PLAYER "@2:\n");
    shut_down();
}

Test(protocol_sync, logs_a_malformed_edit_and_takes_the_next) {
    start_with(SCRIPT("Player", SOUND));
    change(PLAYER, 2, json("{'range':{},'text':'x'},%s", edit(3, 8, 3, 8, "private ").data));
    EXPECT_NEWS("window/logMessage 1: the parameters of textDocument/didChange are invalid\n" PLAYER
                "@2:" FAULT);
    shut_down();
}

Test(protocol_sync, answers_in_the_clients_spelling) {
    write_file(SOURCES "é+ x/Enemy.kt", SCRIPT("Enemy", FAULTY));
    start("");
    EXPECT_NEWS(SOURCES "%C3%A9%2B%20x/Enemy.kt:" FAULT);
    open_file(SOURCES "%c3%a9+%20x/Enemy.kt", SCRIPT("Enemy", FAULTY));
    EXPECT_NEWS(SOURCES "%C3%A9%2B%20x/Enemy.kt:\n" SOURCES "%c3%a9+%20x/Enemy.kt@1:" FAULT);
    change(SOURCES "é%2b x/Enemy.kt", 2, edit(3, 8, 3, 16, ""));
    EXPECT_NEWS(SOURCES "%c3%a9+%20x/Enemy.kt@2:\n");
    shut_down();
}

Test(protocol_sync, passes_over_what_is_not_a_file) {
    start("");
    gdj_client_notify(client, "textDocument/didOpen",
                      json("{'textDocument':{'uri':'untitled:A.kt','text':'('}}"));
    change(PLAYER, 2, edit(0, 0, 0, 0, "("));
    EXPECT_NEWS("");
    shut_down();
}
