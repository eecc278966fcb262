// Times the language server over pipes, in a class that four others extend and a scene uses.
#include "analysis/base/span.h"
#include "analysis/project/disk.h"
#include "lsp/server/message.h"
#include "tests/bench/measure.h"
#include "tests/support/lsp_client.h"

#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 101 };

#define CAPABILITIES                                                                                         \
    "{\"textDocument\":{\"codeLens\":{},\"inlayHint\":{},\"completion\":{},\"definition\":{},"               \
    "\"references\":{},"                                                                                     \
    "\"codeAction\":{\"codeActionLiteralSupport\":{}}},\"workspace\":{\"symbol\":{}}}"

typedef struct {
    Arena *arena;
    LspClient *client;
    const char *uri;
    uint32_t heading; // The line of the class's name.
} Visit;

static void await_diagnostics(const Visit *visit) {
    for (const cJSON *message; (message = gdj_client_receive(visit->client));)
        if (gdj_json_at(message, "params.diagnostics") && gdj_json_at(message, "params.version"))
            return;
    gdj_bench_fail("the server");
}

static Visit open_first_source(const Game *game) {
    Arena *arena = game->folder.arena;
    Visit visit = {.arena = arena,
                   .uri = gdj_quoted(arena, gdj_str_concat(arena, STR("file://"), game->sources.items[0]))};
    const char *root = gdj_quoted(arena, gdj_str_concat(arena, STR("file://"), game->folder.root));
    Str text;
    visit.client = gdj_client_start((const char *const[]){game->gdjls, "server", NULL});
    if (!visit.client || gdj_read_file(arena, game->sources.items[0], &text) ||
        !gdj_client_request(
            visit.client, "initialize",
            gdj_str_format(arena, "{\"rootUri\":%s,\"capabilities\":" CAPABILITIES "}", root)))
        gdj_bench_fail("starting the server");
    gdj_client_notify(visit.client, "initialized", STR("{}"));
    gdj_client_notify(
        visit.client, "textDocument/didOpen",
        gdj_str_format(arena,
                       "{\"textDocument\":{\"uri\":%s,\"languageId\":\"kotlin\",\"version\":0,\"text\":%s}}",
                       visit.uri, gdj_quoted(arena, text)));
    await_diagnostics(&visit);
    LineIndex lines = gdj_lines_index(arena, text);
    visit.heading = gdj_lines_find(&lines, (uint32_t)gdj_str_find(text, STR("open class")));
    return visit;
}

// Each edit adds or removes a fault, so it always changes the diagnostics. The last one adds it.
static double time_edits(const Visit *visit) {
    double times[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        Str change = gdj_str_format(
            visit->arena,
            "{\"textDocument\":{\"uri\":%s,\"version\":%d},\"contentChanges\":[{\"text\":\"%s\",\"range\":"
            "{\"start\":{\"line\":%u,\"character\":0},\"end\":{\"line\":%u,\"character\":0}}}]}",
            visit->uri, i + 1, i % 2 ? "" : "@Export private var hidden = 1; @Export var walkSpeed = 1\\n",
            visit->heading + 1, visit->heading + 1 + i % 2);
        double start = gdj_now();
        gdj_client_notify(visit->client, "textDocument/didChange", change);
        await_diagnostics(visit);
        times[i] = gdj_now() - start;
    }
    return gdj_median(times, ROUNDS);
}

static double time_request(const Visit *visit, const char *method, Str params) {
    double times[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        double start = gdj_now();
        const cJSON *reply = gdj_client_request(visit->client, method, params);
        times[i] = gdj_now() - start;
        const cJSON *result = gdj_json_at(reply, "result");
        if (!reply || (params.length > strlen("{}") && !(result && result->child)))
            gdj_bench_fail(method);
        while (visit->client->received->child)
            cJSON_DeleteItemFromArray(visit->client->received, 0);
    }
    return gdj_median(times, ROUNDS);
}

static Str at(const Visit *visit, uint32_t line, uint32_t character) {
    return gdj_str_format(
        visit->arena,
        "{\"textDocument\":{\"uri\":%s},\"position\":{\"line\":%u,\"character\":%u},\"context\":{"
        "\"diagnostics\":[]},"
        "\"range\":{\"start\":{\"line\":%u,\"character\":0},\"end\":{\"line\":%u,\"character\":0}}}",
        visit->uri, line, character, line, line + 60);
}

static double resident_megabytes(const Visit *visit) {
    char line[BUFSIZ];
    double kilobytes = 0;
    FILE *status = fopen(gdj_str_format(visit->arena, "/proc/%d/status", visit->client->process).data, "r");
    while (status && fgets(line, sizeof line, status))
        if (gdj_str_starts_with(gdj_str(line), STR("VmRSS:")))
            kilobytes = strtod(line + strlen("VmRSS:"), NULL);
    if (status)
        fclose(status);
    return kilobytes / 1024;
}

void gdj_time_server(const Game *game) {
    double start = gdj_now();
    Visit visit = open_first_source(game);
    gdj_note_figure("server: first diagnostics (one run)", gdj_now() - start);
    gdj_note_figure("server: edit to diagnostics", time_edits(&visit));
    Str name = at(&visit, visit.heading, 12);
    gdj_note_figure("server: an empty request", time_request(&visit, "bench/nothing", STR("{}")));
    gdj_note_figure("server: hover", time_request(&visit, "textDocument/hover", name));
    gdj_note_figure("server: completion",
                    time_request(&visit, "textDocument/completion", at(&visit, visit.heading + 1, 3)));
    gdj_note_figure("server: code action", time_request(&visit, "textDocument/codeAction", name));
    gdj_note_figure("server: code lens", time_request(&visit, "textDocument/codeLens", name));
    gdj_note_figure("server: inlay hints", time_request(&visit, "textDocument/inlayHint", name));
    gdj_note_figure("server: references", time_request(&visit, "textDocument/references", name));
    gdj_note_figure("server: workspace symbols",
                    time_request(&visit, "workspace/symbol", STR("{\"query\":\"Unit42\"}")));
    gdj_note_figure("server: resident MB", resident_megabytes(&visit));
    gdj_client_stop(visit.client);
}
