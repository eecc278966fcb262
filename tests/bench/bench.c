// Times gdjls on generated games, beside what it can fairly be compared with. docs/performance.md explains.
// Usage: gdjls-bench GDJLS FOLDER
#include "analysis/project/disk.h"
#include "analysis/project/store.h"
#include "tests/bench/game.h"
#include "tests/support/lsp_client.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

enum { RUNS = 15, EDITS = 101 };

typedef struct {
    Arena *arena;
    const char *gdjls;
    Str root;
    StrVec sources;
} Game;

static _Noreturn void fail(const char *what) {
    fprintf(stderr, "bench: %s failed\n", what);
    exit(1);
}

static double now(void) {
    return (double)uv_hrtime() / 1e6;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *times, size_t count) {
    qsort(times, count, sizeof *times, compare_times);
    return times[count / 2];
}

static double time_command(const char *const *command, size_t runs) {
    double times[RUNS];
    int nowhere = open("/dev/null", O_RDWR), errors = dup(STDERR_FILENO);
    dup2(nowhere, STDERR_FILENO);
    bool has_failed = false;
    for (size_t i = 0; i < runs; i++) {
        double start = now();
        has_failed |= gdj_wait_for_exit(gdj_spawn(command, nowhere, nowhere)) != 0;
        times[i] = now() - start;
    }
    dup2(errors, STDERR_FILENO);
    close(errors);
    close(nowhere);
    if (has_failed)
        fail(command[0]);
    return median(times, runs);
}

static double time_gdjls(const Game *game, const char *command) {
    return time_command((const char *const[]){game->gdjls, command, game->root.data, NULL}, RUNS);
}

// The floor for any command: reading and parsing on all cores, without starting a process.
static double time_parsing(const Game *game) {
    double times[RUNS];
    for (size_t i = 0; i < RUNS; i++) {
        double start = now();
        FileStore *store = gdj_store_new();
        Language language;
        VEC_EACH (path, game->sources)
            if (gdj_language_of_path(*path, &language))
                gdj_store_file(store, *path, language);
        gdj_store_read(store, &store->files);
        times[i] = now() - start;
        gdj_store_free(store);
    }
    return median(times, RUNS);
}

static void await_diagnostics(LspClient *client) {
    for (bool has_arrived = false; !has_arrived;) {
        const cJSON *message = gdj_client_receive(client);
        if (!message)
            fail("the server");
        const char *method = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(message, "method"));
        has_arrived = method && strcmp(method, "textDocument/publishDiagnostics") == 0;
    }
}

// Each edit adds or removes a fault in a class that four others extend, so it always changes the diagnostics.
static void time_server(const Game *game, double *edit, double *hover) {
    Arena *arena = game->arena;
    LspClient *client = gdj_client_start((const char *const[]){game->gdjls, "server", NULL});
    const char *root = gdj_quoted(arena, gdj_str_concat(arena, STR("file://"), game->root));
    const char *uri = gdj_quoted(arena, gdj_str_concat(arena, STR("file://"), game->sources.items[0]));
    Str text;
    if (!client || gdj_read_file(arena, game->sources.items[0], &text) ||
        !gdj_client_request(client, "initialize",
                            gdj_str_format(arena, "{\"rootUri\":%s,\"capabilities\":{}}", root)))
        fail("starting the server");
    gdj_client_notify(client, "initialized", STR("{}"));
    gdj_client_notify(
        client, "textDocument/didOpen",
        gdj_str_format(arena,
                       "{\"textDocument\":{\"uri\":%s,\"languageId\":\"kotlin\",\"version\":0,\"text\":%s}}",
                       uri, gdj_quoted(arena, text)));
    await_diagnostics(client);

    LineIndex lines = gdj_lines_index(arena, text);
    uint32_t heading = gdj_lines_find(&lines, (uint32_t)gdj_str_find(text, STR("open class")));
    double edits[EDITS], hovers[EDITS];
    for (int i = 0; i < EDITS; i++) {
        Str change = gdj_str_format(
            arena,
            "{\"textDocument\":{\"uri\":%s,\"version\":%d},\"contentChanges\":[{\"text\":\"%s\",\"range\":"
            "{\"start\":{\"line\":%u,\"character\":0},\"end\":{\"line\":%u,\"character\":0}}}]}",
            uri, i + 1, i % 2 ? "" : "@Export private var hidden = 1\\n", heading + 1, heading + 1 + i % 2);
        Str place = gdj_str_format(
            arena, "{\"textDocument\":{\"uri\":%s},\"position\":{\"line\":%u,\"character\":12}}", uri,
            heading);
        double start = now();
        gdj_client_notify(client, "textDocument/didChange", change);
        await_diagnostics(client);
        edits[i] = now() - start;
        start = now();
        if (!cJSON_IsObject(cJSON_GetObjectItemCaseSensitive(
                gdj_client_request(client, "textDocument/hover", place), "result")))
            fail("hover");
        hovers[i] = now() - start;
    }
    gdj_client_stop(client);
    *edit = median(edits, EDITS);
    *hover = median(hovers, EDITS);
}

static void compare_with_kotlinc(const Game *game, double check) {
    const char *kotlinc = getenv("KOTLINC"), *classpath = getenv("GODOT_CLASSPATH");
    if (!kotlinc || !classpath) {
        puts("Set KOTLINC and GODOT_CLASSPATH to compare with the compiler.");
        return;
    }
    const char *sources = gdj_str_concat(game->arena, game->root, STR("/src")).data;
    const char *classes = gdj_str_concat(game->arena, game->root, STR("-classes")).data;
    double compile = time_command(
        (const char *const[]){kotlinc, "-jvm-target", "17", "-cp", classpath, "-d", classes, sources, NULL},
        3);
    printf("kotlinc compiles the first game in %.0f ms: check is %.0f times faster.\n", compile,
           compile / check);
}

int main(int count, char **words) {
    static const GameShape shapes[] = {{100, true}, {500, false}, {5000, false}};
    if (count != 3)
        fail("reading the arguments GDJLS FOLDER");
    Arena *arena = gdj_arena_new();
    Game games[COUNT_OF(shapes)];
    double checks[COUNT_OF(shapes)];
    printf("Medians in milliseconds.\n%8s %8s %8s %12s %8s %8s %8s\n", "scripts", "parse", "check",
           "check/parse", "report", "edit", "hover");
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        Str root =
            gdj_path_absolute(arena, gdj_str_format(arena, "%s/game-%u", words[2], shapes[i].script_count));
        games[i] = (Game){arena, words[1], root, gdj_write_game(arena, root, shapes[i])};
        double parse = time_parsing(&games[i]), report = time_gdjls(&games[i], "report"), edit, hover;
        checks[i] = time_gdjls(&games[i], "check");
        time_server(&games[i], &edit, &hover);
        printf("%8u %8.1f %8.1f %12.1f %8.1f %8.2f %8.2f\n", shapes[i].script_count, parse, checks[i],
               checks[i] / parse, report, edit, hover);
        fflush(stdout);
    }
    compare_with_kotlinc(&games[0], checks[0]);
    gdj_arena_free(arena);
    return 0;
}
