// Runs `migrate` in a sandbox, and reads what it left.
#ifndef GDJ_MIGRATION_EXPECT_H
#define GDJ_MIGRATION_EXPECT_H
#include "tests/cli/expect.h"
#include "tests/support/inputs.h"

#define NEW_PLUGIN "plugins { id(\"com.utopia-rise.godot-jvm\") version \"1.0.1\" }\n"
#define OLD_BUILD FILE_AT("build.gradle.kts") PLUGINS_AT("0.13.1-4.4.1")
#define OLD_PLAYER                                                                                           \
    FILE_AT(PLAYER_PATH)                                                                                     \
    "package game\n" IMPORTS "@RegisterClass class Player : Node() {\n"                                      \
    "    @RegisterProperty @Export var speed = 1\n"                                                          \
    "}\n"

static inline Str text_at(const char *path) {
    return gdj_sandbox_read(sandbox, path);
}

static inline void expect_text(const char *path, const char *text) {
    cr_expect_str_eq(text_at(path).data, text, "%s is\n%s\nexpected\n%s", path, text_at(path).data, text);
}
#endif
