// A benchmark: the time from a save to its compile error, against that of Gradle run by hand on the same
// kind of edit. The two take turns, since a daemon keeps getting faster.
#include "tests/gradle/real_game.h"

#include <stdio.h>

enum { WARM_UP_ROUNDS = 3, ROUNDS = 15, WAIT_MILLISECONDS = 250 };

static double milliseconds_since(uint64_t start) {
    return (double)(uv_hrtime() - start) / 1e6;
}

static const char *next_mistake(void) {
    static int count;
    return edited(PLAYER, "+ health", json("+ missing%d", ++count).data);
}

static void set_on_save(const char *value) {
    gdj_client_notify(client, "workspace/didChangeConfiguration",
                      json("{'settings':{'gdjls':{'onSave':'%s'}}}", value));
}

static double time_gradle(void) {
    set_on_save("manual");
    save(PLAYER, next_mistake());
    news();
    int errors = dup(STDERR_FILENO), nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDERR_FILENO);
    uint64_t start = uv_hrtime();
    int status = compile_by_hand();
    double time = milliseconds_since(start);
    dup2(errors, STDERR_FILENO);
    close(errors);
    close(nowhere);
    cr_assert_eq(status, 1);
    return time;
}

static double time_server(void) {
    set_on_save("check");
    const char *text = next_mistake();
    uint64_t start = uv_hrtime();
    save(PLAYER, text);
    expect_end("failed", "1 error");
    double time = milliseconds_since(start) - WAIT_MILLISECONDS;
    cr_assert_str_not_empty(compile_errors(PLAYER));
    return time;
}

Test(bench, save_to_error, .init = set_up_real_game, .fini = tear_down) {
    start_building("game", "", ON_SAVE("manual"));
    double by_hand = 0, by_server = 0;
    for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
        double gradle = time_gradle(), server = time_server();
        by_hand += round >= 0 ? gradle / ROUNDS : 0;
        by_server += round >= 0 ? server / ROUNDS : 0;
    }
    printf("Means of %d: Gradle by hand %.0f ms; from save to error, less the wait, %.0f ms; ratio %.3f.\n",
           ROUNDS, by_hand, by_server, by_server / by_hand);
    shut_down();
}
