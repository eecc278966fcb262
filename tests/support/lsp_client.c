#include "tests/support/lsp_client.h"

#include "lsp/server/message.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

extern char **environ;

enum { PATIENCE_MILLISECONDS = 30 * 1000, CHUNK_BYTES = 64 * 1024 };

pid_t gdj_spawn(const char *const *command, int input, int output) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    pid_t process;
    int failure = posix_spawnp(&process, command[0], &actions, NULL, (char *const *)command, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure ? -1 : process;
}

int gdj_wait_for_exit(pid_t process) {
    int status;
    return process > 0 && waitpid(process, &status, 0) == process && WIFEXITED(status) ? WEXITSTATUS(status)
                                                                                       : -1;
}

// The server must not inherit our end, or it would never see the pipe close.
static bool open_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

// Unlike ignoring the signal, a handler is not passed on to the server.
static void do_nothing(int signal_number) {
    (void)signal_number;
}

LspClient *gdj_client_start(const char *const *command) {
    int input[2], output[2];
    if (!open_pipe(input) || !open_pipe(output))
        return NULL;
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = do_nothing}, NULL);
    LspClient *client = gdj_malloc(sizeof(LspClient));
    *client = (LspClient){.process = gdj_spawn(command, input[0], output[1]),
                          .to_server = input[1],
                          .from_server = output[0],
                          .received = cJSON_CreateArray()};
    close(input[0]);
    close(output[1]);
    if (client->process > 0)
        return client;
    gdj_client_stop(client);
    return NULL;
}

int gdj_client_stop(LspClient *client) {
    close(client->to_server);
    client->to_server = -1;
    while (gdj_client_receive(client))
        continue;
    close(client->from_server);
    int status = gdj_wait_for_exit(client->process);
    gdj_framer_free(&client->framer);
    cJSON_Delete(client->received);
    cJSON_Delete(client->methods);
    free(client);
    return status;
}

void gdj_client_send_bytes(LspClient *client, Str bytes) {
    for (ssize_t count; bytes.length && (count = write(client->to_server, bytes.data, bytes.length)) > 0;)
        bytes = gdj_str_from(bytes, (size_t)count);
}

static void note_method(LspClient *client, Arena *arena, Str body) {
    Message message = gdj_message_parse(arena, body);
    Str method = gdj_json_text_at(message.json, "method");
    if (!client->methods)
        client->methods = cJSON_CreateObject();
    if (message.id.length && method.data)
        gdj_json_add_string(client->methods, gdj_str_copy(arena, message.id).data, method);
    cJSON_Delete(message.json);
}

// In one write, since tests run side by side.
static void transcribe(const LspClient *client, const char *path, Str body) {
    Arena *arena = gdj_arena_new();
    Message message = gdj_message_parse(arena, body);
    const char *method = gdj_json_at(message.json, "method")
                             ? NULL
                             : cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(
                                   client->methods, gdj_str_copy(arena, message.id).data));
    Str line = gdj_str_format(arena, "{\"answers\":%s,\"message\":%.*s}\n",
                              method ? gdj_quoted(arena, gdj_str(method)) : "null", STR_ARG(body));
    int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (file < 0 || write(file, line.data, line.length) != (ssize_t)line.length) {
        perror(path);
        abort();
    }
    close(file);
    cJSON_Delete(message.json);
    gdj_arena_free(arena);
}

void gdj_client_send(LspClient *client, Str body) {
    Arena *arena = gdj_arena_new();
    if (getenv("GDJLS_TRANSCRIPT"))
        note_method(client, arena, body);
    Str header = gdj_str_format(arena, "Content-Length: %zu\r\n\r\n", body.length);
    gdj_client_send_bytes(client, gdj_str_concat(arena, header, body));
    gdj_arena_free(arena);
}

// An `id` of 0 makes it a notification.
static void send_call(LspClient *client, int id, const char *method, Str params) {
    StrBuilder body = {.arena = gdj_arena_new()};
    gdj_append_format(&body, "{\"jsonrpc\":\"2.0\",\"method\":\"%s\",", method);
    if (id)
        gdj_append_format(&body, "\"id\":%d,", id);
    gdj_append_format(&body, "\"params\":%.*s}", STR_ARG(params));
    gdj_client_send(client, gdj_built(&body));
    gdj_arena_free(body.arena);
}

void gdj_client_notify(LspClient *client, const char *method, Str params) {
    send_call(client, 0, method, params);
}

int gdj_client_ask(LspClient *client, const char *method, Str params) {
    send_call(client, ++client->last_id, method, params);
    return client->last_id;
}

static void send_answer(LspClient *client, const cJSON *request, const char *result) {
    Arena *arena = gdj_arena_new();
    gdj_client_send(client, gdj_str_format(arena, "{\"jsonrpc\":\"2.0\",\"id\":%d,\"result\":%s}",
                                           gdj_json_at(request, "id")->valueint, result));
    gdj_arena_free(arena);
}

static void serve(LspClient *client, const cJSON *message) {
    if (!gdj_json_at(message, "method") || !gdj_json_at(message, "id"))
        return;
    const char *result = client->answer ? client->answer(message) : "null";
    if (result)
        send_answer(client, message, result);
}

static bool read_more(LspClient *client) {
    char chunk[CHUNK_BYTES];
    struct pollfd output = {.fd = client->from_server, .events = POLLIN};
    ssize_t count = output.fd >= 0 && poll(&output, 1, PATIENCE_MILLISECONDS) > 0
                        ? read(output.fd, chunk, sizeof chunk)
                        : 0;
    client->last_read_time = uv_hrtime();
    if (count > 0)
        gdj_framer_add(&client->framer, (Str){chunk, (size_t)count});
    return count > 0;
}

const cJSON *gdj_client_receive(LspClient *client) {
    Frame frame;
    while ((frame = gdj_framer_next(&client->framer)).kind == FRAME_INCOMPLETE)
        if (!read_more(client))
            return NULL;
    cJSON *message =
        frame.kind == FRAME_BODY ? cJSON_ParseWithLength(frame.body.data, frame.body.length) : NULL;
    const char *transcript = getenv("GDJLS_TRANSCRIPT");
    if (message && transcript)
        transcribe(client, transcript, frame.body);
    cJSON_AddItemToArray(client->received, message);
    serve(client, message);
    return message;
}

const cJSON *gdj_client_await(LspClient *client, int id) {
    const cJSON *message;
    do
        message = gdj_client_receive(client);
    while (message &&
           (gdj_json_at(message, "method") || cJSON_GetNumberValue(gdj_json_at(message, "id")) != id));
    return message;
}

const cJSON *gdj_client_request(LspClient *client, const char *method, Str params) {
    return gdj_client_await(client, gdj_client_ask(client, method, params));
}

const char *gdj_quoted(Arena *arena, Str text) {
    cJSON *string = gdj_json_string(text);
    char *printed = cJSON_PrintUnformatted(string);
    Str quoted = gdj_str_copy(arena, gdj_str(printed));
    cJSON_free(printed);
    cJSON_Delete(string);
    return quoted.data;
}
