#include "tests/protocol/editor.h"
#include "tests/support/numbered.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "analysis/project/disk.h"

TestSuite(protocol_lifecycle, .init = set_up, .fini = tear_down);

static int error_of(const char *method, const char *params) {
    return number_at(gdj_client_request(client, method, gdj_str(params)), "error.code");
}

static void expect_anonymous_error(ErrorCode code) {
    const cJSON *reply = gdj_client_receive(client);
    cr_assert(cJSON_IsNull(gdj_json_at(reply, "id")));
    cr_assert_eq(number_at(reply, "error.code"), code);
}

static Str framed(Str body) {
    return json("Content-Length: %zu\r\n\r\n%s", body.length, body.data);
}

// Runs a whole session from one file into another, and returns the output.
static Str run_on_files(Str input, int expected_status) {
    Str output_path = gdj_sandbox_write(sandbox, "output", STR("")), text;
    int from = open(gdj_sandbox_write(sandbox, "input", input).data, O_RDONLY),
        to = open(output_path.data, O_WRONLY);
    pid_t server = gdj_spawn((const char *[]){getenv("GDJLS"), "server", NULL}, from, to);
    cr_assert_eq(gdj_wait_for_exit(server), expected_status);
    close(from);
    close(to);
    cr_assert_null(gdj_read_file(sandbox->arena, output_path, &text));
    return text;
}

Test(protocol_lifecycle, keeps_the_order_of_a_session) {
    launch("--stdio");
    open_file("Early.kt", SCRIPT("Early", FAULTY));
    cr_assert_eq(error_of("textDocument/hover", "{}"), ERROR_NOT_INITIALIZED);
    cr_assert_eq(error_of("initialize", "7"), ERROR_INVALID_PARAMS);
    const cJSON *result = initialize(STR("{}"));
    cr_assert_eq(number_at(result, "capabilities.textDocumentSync.change"), 2);
    cr_assert(gdj_str_is(gdj_json_text_at(result, "capabilities.positionEncoding"), "utf-16"));
    cr_assert_eq(error_of("initialize", "{}"), ERROR_INVALID_REQUEST);
    cr_assert_eq(error_of("textDocument/rename", "{}"), ERROR_METHOD_NOT_FOUND);
    cr_assert_eq(error_of("textDocument/didOpen", "{}"), ERROR_METHOD_NOT_FOUND);
    cr_assert_eq(error_of("textDocument/hover", "[]"), ERROR_INVALID_PARAMS);
    gdj_client_notify(client, "$/cancelRequest", json("{'id':1}"));
    gdj_client_send(client, json("{'id':99,'result':null}"));
    EXPECT_NEWS("");
    cr_assert(cJSON_IsNull(gdj_json_at(gdj_client_request(client, "shutdown", STR("null")), "result")));
    cr_assert_eq(error_of("shutdown", "null"), ERROR_INVALID_REQUEST);
    gdj_client_notify(client, "exit", STR("null"));
    cr_assert_null(gdj_client_receive(client));
    expect_clean_exit();
}

Test(protocol_lifecycle, fails_without_a_shutdown) {
    cr_assert_eq(run_on_files(STR(""), 1).length, 0);
    cr_assert_eq(run_on_files(STR("Content-Length: 9\r\n\r\n{"), 1).length, 0);
    Str unread = framed(json("{'id':1,'method':'shutdown'}"));
    cr_assert_eq(
        run_on_files(gdj_str_concat(sandbox->arena, framed(json("{'method':'exit'}")), unread), 1).length, 0);
}

Test(protocol_lifecycle, echoes_ids_untouched) {
    static const char *const ids[] = {"0",     "-7",   "9007199254740993",   "1.0",
                                      "\"1\"", "\"\"", "\"a\\u0000\\ud800\""};
    StrBuilder input = {.arena = sandbox->arena};
    gdj_append(&input, framed(json("{'id':1,'method':'initialize','params':{}}")));
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        gdj_append(&input, framed(json(" {'params':{'id':5}, 'id' : %s , 'method':'none'}\n", ids[i])));
    gdj_append(&input, framed(json("{'id':2,'method':'shutdown'}")));
    Str output = run_on_files(gdj_built(&input), 0);
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        cr_expect(gdj_str_contains(output, json("'id':%s,'error'", ids[i])), "%s", ids[i]);
}

Test(protocol_lifecycle, survives_malformed_messages) {
    static const char *const unparsable[] = {"", "{", "{'a':1,}", "{}x", "nul", "{'a':'\\", "{'a':'\\ud8"};
    static const char *const invalid[] = {"[]",
                                          "7",
                                          "{}",
                                          "{'method':7}",
                                          "{'id':[],'method':'shutdown'}",
                                          "{'id':\001 2,'method':'shutdown'}",
                                          "{'id':'\n','method':'shutdown'}",
                                          "{'id':'\351','method':'shutdown'}"};
    start(NULL);
    for (size_t i = 0; i < COUNT_OF(unparsable); i++) {
        gdj_client_send(client, json(unparsable[i], NULL));
        expect_anonymous_error(ERROR_PARSE);
    }
    for (size_t i = 0; i < COUNT_OF(invalid); i++) {
        gdj_client_send(client, json(invalid[i], NULL));
        expect_anonymous_error(ERROR_INVALID_REQUEST);
    }
    gdj_client_send(client, json("{'id':41,'method':}"));
    cr_assert_eq(number_at(gdj_client_receive(client), "id"), 41);
    gdj_client_notify(client, "textDocument/didOpen", STR("7"));
    EXPECT_NEWS("window/logMessage 1: the parameters of textDocument/didOpen are invalid\n");
    shut_down();
}

Test(protocol_lifecycle, recovers_after_a_bad_header) {
    static const char *const lengths[] = {"-2", "", "two", "99999999999999999999999"};
    start(NULL);
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        gdj_client_send_bytes(client, json("Content-Length: %s\r\n\r\n{}", lengths[i]));
        expect_anonymous_error(ERROR_PARSE);
        EXPECT_NEWS("");
    }
    Str message = json("content-length:21\r\nContent-Type: text/json\r\n\r\n{'id':7,'method':'a'}");
    for (size_t i = 0; i < message.length; i++)
        gdj_client_send_bytes(client, gdj_str_slice(message, i, i + 1));
    cr_assert_eq(number_at(gdj_client_receive(client), "id"), 7);
    shut_down();
}

Test(protocol_lifecycle, skips_a_message_that_is_too_large) {
    start(NULL);
    size_t length = LARGEST_MESSAGE_BYTES + 1;
    gdj_client_send_bytes(client, json("Content-Length: %zu\r\n\r\n", length));
    gdj_client_send_bytes(client, (Str){gdj_arena_alloc(sandbox->arena, length), length});
    expect_anonymous_error(ERROR_INVALID_REQUEST);
    shut_down();
}

Test(protocol_lifecycle, skips_a_message_of_too_many_values) {
    start(NULL);
    const char *values = gdj_repeated(sandbox->arena, "", "1,", MOST_MESSAGE_VALUES, "1").data;
    gdj_client_notify(client, "test/many", json("[%s]", values));
    expect_anonymous_error(ERROR_INVALID_REQUEST);
    gdj_client_notify(client, "test/one", json("['\\'%s']", values));
    EXPECT_NEWS("");
    shut_down();
}

static size_t most_room_for(Framer *framer, size_t length) {
    static const char chunk[64 * 1024];
    size_t most = 0;
    gdj_framer_add(framer, json("Content-Length: %zu\r\n\r\n", length));
    for (size_t sent = 0; sent < length; sent += sizeof chunk) {
        gdj_framer_next(framer);
        gdj_framer_add(framer, (Str){chunk, sizeof chunk});
        most = framer->capacity > most ? framer->capacity : most;
    }
    gdj_framer_next(framer);
    return most;
}

Test(protocol_lifecycle, holds_no_message_that_it_skips_and_gives_back_the_room_of_a_large_one) {
    enum { MEBIBYTE = 1024 * 1024, LARGE = 8 * MEBIBYTE };
    Framer framer = {0};
    cr_expect_lt(most_room_for(&framer, LARGEST_MESSAGE_BYTES + MEBIBYTE), MEBIBYTE);
    cr_expect_geq(most_room_for(&framer, LARGE), LARGE);
    cr_expect_lt(most_room_for(&framer, 1), MEBIBYTE);
    gdj_framer_free(&framer);
}

Test(protocol_lifecycle, keeps_reading_while_its_replies_wait) {
    start(NULL);
    for (int i = 0; i < 3000; i++)
        gdj_client_send(client, STR("{\"id\":\"many\",\"method\":\"none\"}"));
    cr_assert_not_null(gdj_client_request(client, "none", STR("null")));
    cr_assert_eq(cJSON_GetArraySize(client->received), 3002);
    shut_down();
}

Test(protocol_lifecycle, ends_when_its_output_is_closed) {
    start(NULL);
    close(client->from_server);
    client->from_server = -1;
    gdj_client_request(client, "none", STR("null"));
    cr_assert_eq(gdj_wait_for_exit(client->process), 1);
}

Test(protocol_lifecycle, serves_on_a_socket) {
    int ends[2];
    cr_assert_eq(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), 0);
    client = gdj_malloc(sizeof(LspClient));
    *client =
        (LspClient){.process = gdj_spawn((const char *[]){getenv("GDJLS"), "server", NULL}, ends[1], ends[1]),
                    .to_server = ends[0],
                    .from_server = dup(ends[0]),
                    .received = cJSON_CreateArray()};
    close(ends[1]);
    initialize(STR("{}"));
    shutdown(ends[0], SHUT_WR);
    cr_assert_null(gdj_client_receive(client));
    cr_assert_eq(gdj_wait_for_exit(client->process), 1);
}
