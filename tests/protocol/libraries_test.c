#include "tests/protocol/editor.h"

#include <stdio.h>

TestSuite(protocol_libraries, .init = set_up, .fini = tear_down);

Test(protocol_libraries, follows_a_jar_that_appears_and_goes) {
    write_game();
    write_file("build.gradle.kts", BUILD "dependencies { implementation(files(\"kit.jar\")) }\n");
    write_file(".saving", "not a JAR");
    start("");
    EXPECT_NEWS("");
    Str jar = gdj_sandbox_path(sandbox, "kit.jar");
    cr_assert_eq(rename(gdj_sandbox_path(sandbox, ".saving").data, jar.data), 0);
    EXPECT_TEXT(next_news(), "kit.jar: 0:0-0:0 2 unreadable-library\n");
    cr_assert_eq(remove(jar.data), 0);
    EXPECT_TEXT(next_news(), "kit.jar:\n");
    shut_down();
}
