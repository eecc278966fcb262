#include "tests/bench/visit.h"

#include "analysis/base/span.h"
#include "lsp/server/message.h"
#include "lsp/server/uri.h"
#include "tests/support/command.h"
#include "tests/support/inputs.h"

#define CAPABILITIES                                                                                         \
    "{\"general\":{\"positionEncodings\":[\"utf-8\"]},\"workspace\":{\"symbol\":{},\"executeCommand\":{}},"  \
    "\"textDocument\":{\"codeLens\":{},\"inlayHint\":{},\"completion\":{},\"definition\":{},"                \
    "\"references\":{},\"codeAction\":{\"codeActionLiteralSupport\":{}},"                                    \
    "\"publishDiagnostics\":{\"relatedInformation\":true},\"hover\":{\"contentFormat\":[\"markdown\"]}}}"

static void forget_messages(const Visit *visit) {
    while (visit->client->received->child)
        cJSON_DeleteItemFromArray(visit->client->received, 0);
}

// `*time`, unless NULL, is from `start`.
static const cJSON *request(Visit *visit, const char *method, Str params, double start, double *time) {
    const cJSON *reply = gdj_client_request(visit->client, method, params);
    bool is_too_large = visit->client->framer.unwanted_bytes > 0;
    if (!reply && !is_too_large)
        gdj_bench_fail("the server did not answer %s", method);
    if (time)
        *time = (double)visit->client->last_read_time / 1e6 - start;
    if (is_too_large) // The rest of it must not count against the next request.
        request(visit, "bench/nothing", STR("{}"), start, NULL);
    return reply;
}

const cJSON *gdj_visit_ask(Visit *visit, const char *method, Str params, double *time) {
    forget_messages(visit);
    return request(visit, method, params, gdj_now(), time);
}

// The server sends what it owes before it answers any request.
double gdj_visit_tell(Visit *visit, const char *method, Str params) {
    forget_messages(visit);
    double start = gdj_now(), time;
    gdj_client_notify(visit->client, method, params);
    request(visit, "bench/nothing", STR("{}"), start, &time);
    return time;
}

Visit gdj_start_visit(const Game *game) {
    Visit visit = {game->folder.arena, gdj_client_start(WORDS(game->gdjls, "server")), 0};
    if (!visit.client)
        gdj_bench_fail("cannot start %s", game->gdjls);
    gdj_visit_ask(
        &visit, "initialize",
        gdj_str_format(
            visit.arena,
            "{\"rootUri\":%s,\"initializationOptions\":{\"trusted\":false,\"statusNotifications\":true},"
            "\"capabilities\":" CAPABILITIES "}",
            gdj_quoted(visit.arena, gdj_uri_of_path(visit.arena, game->folder.root))),
        NULL);
    gdj_visit_tell(&visit, "initialized", STR("{}"));
    return visit;
}

void gdj_end_visit(Visit *visit) {
    gdj_visit_ask(visit, "shutdown", STR("{}"), NULL);
    int status = gdj_client_stop(visit->client);
    if (status != 0)
        gdj_bench_fail("the server ended with status %d", status);
}

OpenFile gdj_visit_open(Visit *visit, const cJSON *location) {
    Arena *arena = visit->arena;
    Str uri = gdj_json_text_at(location, "uri"),
        text = gdj_input_text(arena, gdj_path_of_uri(arena, uri).data);
    OpenFile file = {gdj_quoted(arena, uri), text, gdj_place_in(arena, text, text.length)};
    gdj_visit_tell(
        visit, "textDocument/didOpen",
        gdj_str_format(arena,
                       "{\"textDocument\":{\"uri\":%s,\"languageId\":\"\",\"version\":%d,\"text\":%s}}",
                       file.uri, ++visit->version, gdj_quoted(arena, text)));
    return file;
}

double gdj_visit_type(Visit *visit, const OpenFile *file, Place place, uint32_t removed, const char *typed) {
    Arena *arena = gdj_arena_new();
    Str change = gdj_str_format(
        arena,
        "{\"textDocument\":{\"uri\":%s,\"version\":%d},\"contentChanges\":[{\"text\":\"%s\",\"range\":"
        "{\"start\":{\"line\":%u,\"character\":%u},\"end\":{\"line\":%u,\"character\":%u}}}]}",
        file->uri, ++visit->version, typed, place.line, place.byte, place.line, place.byte + removed);
    double time = gdj_visit_tell(visit, "textDocument/didChange", change);
    gdj_arena_free(arena);
    return time;
}

Place gdj_place_in(Arena *arena, Str text, size_t offset) {
    LineIndex lines = gdj_lines_index(arena, text);
    uint32_t line = gdj_lines_find(&lines, (uint32_t)offset);
    return (Place){line, (uint32_t)offset - lines.items[line]};
}

Place gdj_place_of(const cJSON *location, const char *end) {
    const cJSON *position = gdj_json_at(gdj_json_at(location, "range"), end);
    return (Place){(uint32_t)cJSON_GetNumberValue(gdj_json_at(position, "line")),
                   (uint32_t)cJSON_GetNumberValue(gdj_json_at(position, "character"))};
}
