// A small blocking client that drives a language server as a child process. If GDJLS_TRANSCRIPT names a
// file, each message from the server is appended to it as a line: {"answers": METHOD or null, "message":
// ...}.
#ifndef GDJ_LSP_CLIENT_H
#define GDJ_LSP_CLIENT_H
#include "lsp/json.h"
#include "lsp/server/framing.h"

#include <sys/types.h>

typedef struct {
    pid_t process;
    int to_server, from_server; // -1 once closed.
    Framer framer;
    int last_id;
    uint64_t last_read_time; // By uv_hrtime.
    cJSON *received;         // An array of every message so far. The caller may empty it.
    // The result for a request of the server's, as JSON text, or NULL to leave it open. Without this function
    // each gets null.
    const char *(*answer)(const cJSON *request);
    cJSON *methods; // By id, for the transcript.
} LspClient;

// Runs `command`, which ends in NULL, with these as its standard input and output. -1 if it cannot start.
pid_t gdj_spawn(const char *const *command, int input, int output);
// The exit status, or -1 if a signal ended it.
int gdj_wait_for_exit(pid_t process);

// Connects over pipes. NULL if the server cannot start.
LspClient *gdj_client_start(const char *const *command);
// Ends the server's input, reads what is left, and frees the client. Returns as gdj_wait_for_exit does.
int gdj_client_stop(LspClient *client);

// A failure to send shows as a failure to receive.
void gdj_client_send_bytes(LspClient *client, Str bytes);
void gdj_client_send(LspClient *client, Str body);
// `params` is JSON text.
void gdj_client_notify(LspClient *client, const char *method, Str params);
// Returns the request's id.
int gdj_client_ask(LspClient *client, const char *method, Str params);

// These wait for the next message, or for the reply, which `received` owns. NULL if the output ends, is not
// protocol, or stays silent for half a minute.
const cJSON *gdj_client_receive(LspClient *client);
const cJSON *gdj_client_await(LspClient *client, int id);
const cJSON *gdj_client_request(LspClient *client, const char *method, Str params);

// `text` as a JSON string, with its quotes.
const char *gdj_quoted(Arena *arena, Str text);
#endif
