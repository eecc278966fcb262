#include "tests/protocol/editor.h"

TestSuite(protocol_libraries, .init = set_up, .fini = tear_down);

static void expect_jar_followed(const char *path) {
    write_file(".saving", "not a JAR");
    start("");
    EXPECT_NEWS("");
    gdj_sandbox_move(sandbox, ".saving", path);
    EXPECT_TEXT(next_news(), gdj_str_format(sandbox->arena, "%s: 0:0-0:0 2 unreadable-library\n", path).data);
    gdj_sandbox_remove(sandbox, path);
    EXPECT_TEXT(next_news(), gdj_str_format(sandbox->arena, "%s:\n", path).data);
    shut_down();
}

Test(protocol_libraries, follows_a_jar_that_appears_and_goes) {
    write_game();
    write_file("build.gradle.kts", BUILD "dependencies { implementation(files(\"kit.jar\")) }\n");
    expect_jar_followed("kit.jar");
}

Test(protocol_libraries, follows_a_jar_in_a_file_tree) {
    write_game();
    write_file("build.gradle.kts", BUILD "dependencies { implementation(fileTree(\"libs\")) }\n");
    write_file("libs/more/notes.txt", "");
    expect_jar_followed("libs/more/kit.jar");
}

Test(protocol_libraries, follows_a_jar_in_a_configured_folder) {
    write_game();
    write_file("gdjls.json", "{\"classpath\": [\"libs\"]}");
    write_file("libs/notes.txt", "");
    expect_jar_followed("libs/kit.jar");
}
