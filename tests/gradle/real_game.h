// A copy of tests/gradle/game in the sandbox, with the Gradle that $GRADLE names as its wrapper.
#ifndef GDJ_REAL_GAME_H
#define GDJ_REAL_GAME_H
#include "tests/build/building_editor.h"
#include "tests/support/inputs.h"

#include <fcntl.h>
#include <unistd.h>

#define PLAYER "game/src/main/kotlin/game/Player.kt"
#define DICE "game/src/main/java/game/Dice.java"

static inline int run_quietly(const char *const *command) {
    int nowhere = open("/dev/null", O_RDWR | O_CLOEXEC);
    int status = gdj_wait_for_exit(gdj_spawn(command, nowhere, nowhere));
    close(nowhere);
    return status;
}

// Its errors go to our standard error.
static inline int compile_by_hand(void) {
    return run_quietly((const char *[]){getenv("GRADLE"), "--project-dir",
                                        gdj_sandbox_path(sandbox, "game").data, "--console=plain", ":classes",
                                        NULL});
}

// The first build downloads the compiler, which may take longer than the pretend editor waits.
static inline void set_up_real_game(void) {
    set_up();
    cr_assert_not_null(getenv("GRADLE"), "GRADLE must name Gradle");
    cr_assert_eq(run_quietly((const char *[]){"cp", "-R", "tests/gradle/game", "tests/gradle/plugin",
                                              sandbox->root.data, NULL}),
                 0);
    gdj_sandbox_link(sandbox, "game/gradlew", getenv("GRADLE"));
    cr_assert_eq(compile_by_hand(), 0);
}

// The file as it is in the repository, with `old` replaced.
static inline const char *edited(const char *path, const char *old, const char *replacement) {
    Str text = gdj_input_text(sandbox->arena, json("tests/gradle/%s", path).data);
    const char *place = strstr(text.data, old);
    cr_assert_not_null(place, "%s lacks %s", path, old);
    return json("%.*s%s%s", (int)(place - text.data), text.data, replacement, place + strlen(old)).data;
}

static inline void restore(const char *path) {
    save(path, edited(path, "", ""));
}
#endif
