// Each test of the command gets a sandbox, and runs gdjls in it.
#ifndef GDJ_CLI_EXPECT_H
#define GDJ_CLI_EXPECT_H
#include "tests/support/command.h"
#include "tests/support/sandbox.h"

#include <criterion/criterion.h>

#define FILE_AT(path) "//@ file " path "\n"
#define PLUGINS_AT(version) "plugins { id(\"com.utopia-rise.godot-kotlin-jvm\") version \"" version "\" }\n"
#define BUILD_SCRIPT(path) FILE_AT(path) PLUGINS_AT("0.17.1-4.7.2")
#define IMPORTS "import godot.annotation.*\nimport godot.api.Node\nimport godot.core.*\n"
#define PLAYER_PATH "src/main/kotlin/Player.kt"

// A game that registers, with one member that is missing and one that is left out.
#define GAME                                                                                                 \
    BUILD_SCRIPT("build.gradle.kts")                                                                         \
    FILE_AT(PLAYER_PATH)                                                                                     \
    "package game\n" IMPORTS "@Script(\"Hero\") class Player : Creature() {\n"                               \
    "    @Visible @Export var maxHealth = 100\n"                                                             \
    "    @Export private var mana = 5\n"                                                                     \
    "    var cache = 0\n"                                                                                    \
    "    val died by signal1<Int>()\n"                                                                       \
    "    @Register fun heal(amount: Int) = true\n"                                                           \
    "}\n" FILE_AT(                                                                                           \
        "src/main/java/game/Creature.java") "package game;\n"                                                \
                                            "public abstract class Creature extends godot.api.Node2D {\n"    \
                                            "    @godot.annotation.Visible public float walkSpeed;\n"        \
                                            "}\n"

// Added to GAME, it breaks the build.
#define BROKEN_DOOR                                                                                          \
    FILE_AT("src/main/kotlin/Door.kt")                                                                       \
    IMPORTS "@Script class Door : Node() {\n"                                                                \
            "    @Visible var key: godot.api.Object? = null\n"                                               \
            "}\n"

static Sandbox *sandbox;

static inline void open_sandbox(void) {
    sandbox = gdj_sandbox_new();
}

static inline void close_sandbox(void) {
    gdj_sandbox_free(sandbox);
}

static inline void write_files(const char *files) {
    gdj_sandbox_write_all(sandbox, gdj_str(files));
}

#define GDJLS(...) gdj_command(sandbox->arena, sandbox->root.data, WORDS(__VA_ARGS__))
#define GDJLS_JSON(...) gdj_command_json(GDJLS(__VA_ARGS__, "--output-format", "json"))

// Columns are a matter of taste, so a run of spaces counts as one.
static inline Str squeezed(Str text) {
    StrBuilder result = {.arena = sandbox->arena};
    for (size_t i = 0; i < text.length; i++)
        if (i == 0 || text.data[i] != ' ' || text.data[i - 1] != ' ')
            gdj_append_char(&result, text.data[i]);
    return gdj_built(&result);
}

static inline void expect_pieces(Str text, const char *const *pieces) {
    for (Str rest = squeezed(text); *pieces; pieces++) {
        ptrdiff_t at = gdj_str_find(rest, gdj_str(*pieces));
        cr_assert_geq(at, 0, "`%s` is absent, or out of order, in:\n%s", *pieces, text.data);
        rest = gdj_str_from(rest, (size_t)at + strlen(*pieces));
    }
}
#define EXPECT_IN_ORDER(text, ...) expect_pieces(text, WORDS(__VA_ARGS__))

static inline void expect_without(Str text, const char *piece) {
    cr_expect_not(gdj_str_contains(text, gdj_str(piece)), "`%s` is in:\n%s", piece, text.data);
}

static inline CommandResult expect_status(int status, CommandResult result) {
    cr_expect_eq(result.status, status, "exit %d, expected %d:\n%s%s", result.status, status, result.out.data,
                 result.err.data);
    return result;
}

// Exit 2, no results, and one line that has `piece` in it.
static inline void expect_refusal(CommandResult result, const char *piece) {
    expect_status(2, result);
    cr_expect_str_empty(result.out.data);
    cr_expect_eq(gdj_str_find(result.err, STR("\n")) + 1, (ptrdiff_t)result.err.length, "not one line:\n%s",
                 result.err.data);
    EXPECT_IN_ORDER(result.err, "gdjls: ", piece);
}

// `pattern` is JSON with single quotes, and may leave keys out. Deletes `document`.
static inline void expect_json(cJSON *document, const char *path, const char *pattern) {
    char *text = (char *)gdj_str_copy(sandbox->arena, gdj_str(pattern)).data;
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    cJSON *want = cJSON_Parse(text);
    cr_assert_not_null(want, "the pattern is not JSON: %s", text);
    const cJSON *got = gdj_json_follow(document, path);
    cr_expect(gdj_json_covers(got, want), "%s is\n%s\nexpected\n%s", path,
              gdj_json_shown(sandbox->arena, got), text);
    cJSON_Delete(want);
    cJSON_Delete(document);
}
#endif
