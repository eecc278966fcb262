// The server's framing and its messages.
#include "tests/fuzz/fuzz.h"

#include "lsp/server/dispatch.h"
#include "lsp/server/message.h"
#include "lsp/server/uri.h"

// -- Framing

static void seed_framing(Trial trial, StrVec *seeds) {
    VEC_PUSH(trial.arena, *seeds,
             STR("Content-Length: 2\r\n\r\n{}content-length:4\r\nContent-Type: a/b\r\n\r\nnull"));
    VEC_PUSH(trial.arena, *seeds, STR("noise\r\n\r\nContent-Length: 99999999999\r\n\r\n[]"));
}

static uint64_t hash_of_bodies(Str input, size_t piece) {
    Framer framer = {0};
    uint64_t hash = 0;
    for (size_t at = 0; at < input.length; at += piece) {
        gdj_framer_add(&framer,
                       gdj_str_slice(input, at, at + piece < input.length ? at + piece : input.length));
        for (Frame frame; (frame = gdj_framer_next(&framer)).kind != FRAME_INCOMPLETE;)
            hash = frame.kind == FRAME_BODY ? gdj_str_hash(hash + 1, frame.body) : hash;
    }
    gdj_framer_free(&framer);
    return hash;
}

// How the input is cut into reads makes no difference.
static void run_framing(Trial trial, Str input) {
    (void)trial;
    enum { LARGEST_PIECE = 13 };
    REQUIRE(hash_of_bodies(input, input.length) == hash_of_bodies(input, 1 + input.length % LARGEST_PIECE));
}

// -- Messages

// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker sets the name.
void __wrap_gdj_transport_send(Transport *transport, Str body) {
    (void)transport;
    // An id is echoed as it was written, and may hold a lone surrogate, which JSON allows and cJSON does not.
    Arena *arena = gdj_arena_new();
    cJSON *message = gdj_message_parse(arena, body).json;
    REQUIRE(cJSON_IsObject(message));
    cJSON_Delete(message);
    gdj_arena_free(arena);
}

// An input has a message on each line, with ' for " and ~ for the game's URI.
#define MESSAGE(method, params) "{'jsonrpc':'2.0','method':'" method "','params':{" params "}}\n"
#define REQUEST(method, params) "{'jsonrpc':'2.0','id':2,'method':'" method "','params':{" params "}}\n"
#define DOCUMENT "'textDocument':{'uri':'~/src/main/kotlin/Player.kt','version':2}"
#define RANGE "'range':{'start':{'line':1,'character':35},'end':{'line':1,'character':39}}"
#define PLACE DOCUMENT ",'position':{'line':1,'character':45}"

// clang-format off
static const char opening[] =
    REQUEST("initialize", "'rootUri':'~','initializationOptions':{'trusted':false,'changeNotifications':true},"
        "'capabilities':{'textDocument':{'hover':{},'completion':{},'definition':{},'references':{},'codeLens':{},"
        "'inlayHint':{},'codeAction':{'codeActionLiteralSupport':{}}},'workspace':{'symbol':{},'configuration':true}}")
    MESSAGE("initialized", "")
    MESSAGE("textDocument/didOpen", "'textDocument':{'uri':'~/src/main/kotlin/Player.kt','version':1,'text':"
        "'package demo;import godot.annotation.*\\n@Script class Player { @Export var life = 1; "
        "fun f() { call(\\'\\u00e9\\') } }'}");
static const char *const sequels[] = {
    MESSAGE("textDocument/didChange", DOCUMENT ",'contentChanges':[{" RANGE ",'text':'\\ud83d\\ude00\\r\\n'}]")
    REQUEST("textDocument/hover", PLACE) REQUEST("textDocument/completion", PLACE),
    REQUEST("textDocument/codeAction", DOCUMENT "," RANGE ",'context':{'only':['quickfix','source.fixAll']}"),
    REQUEST("textDocument/codeLens", DOCUMENT) REQUEST("textDocument/inlayHint", DOCUMENT "," RANGE),
    REQUEST("textDocument/definition", PLACE) REQUEST("textDocument/references", PLACE),
    REQUEST("workspace/symbol", "'query':'life'") MESSAGE("$/cancelRequest", "'id':2"),
    REQUEST("gdjls/report", "'outline':true") REQUEST("gdjls/explain", PLACE) REQUEST("gdjls/status", ""),
    REQUEST("workspace/executeCommand", "'command':'gdjls.showScript','arguments':[{" PLACE "}]"),
    MESSAGE("workspace/didChangeConfiguration", "'settings':{'gdjls':{'mode':'automatic','codeLens':false}}")
    "{'jsonrpc':'2.0','id':1,'result':[{'mode':'explicit'}]}\n",
    MESSAGE("workspace/didChangeWatchedFiles", "'changes':[{'uri':'~/player.tscn','type':2}]")
    MESSAGE("workspace/didChangeWorkspaceFolders", "'event':{'added':[{'uri':'~/src'}],'removed':[{'uri':'~'}]}"),
    MESSAGE("textDocument/didSave", DOCUMENT) MESSAGE("textDocument/didClose", DOCUMENT)
    REQUEST("shutdown", "") MESSAGE("exit", ""),
};
// clang-format on

static void seed_messages(Trial trial, StrVec *seeds) {
    gdj_remove_script(trial);
    for (size_t i = 0; i < COUNT_OF(sequels); i++)
        VEC_PUSH(trial.arena, *seeds, gdj_str_concat(trial.arena, gdj_str(opening), gdj_str(sequels[i])));
}

static Str expanded(Trial trial, Str line) {
    StrBuilder body = {.arena = trial.arena};
    for (size_t i = 0; i < line.length; i++)
        if (line.data[i] == '~')
            gdj_append(&body, gdj_uri_of_path(trial.arena, trial.game->root));
        else
            gdj_append_char(&body, line.data[i] == '\'' ? '"' : line.data[i]);
    return gdj_built(&body);
}

static void run_messages(Trial trial, Str input) {
    // Closing a loop that has watched folders takes the kernel long, so there is one for all inputs.
    uv_loop_t *loop = uv_default_loop();
    Session session;
    Inbox inbox = {0};
    gdj_session_init(&session, loop, NULL, (WorkspaceOptions){0});
    while (input.length) {
        gdj_inbox_add(&inbox, (Frame){FRAME_BODY, expanded(trial, gdj_str_cut(&input, '\n'))});
        if (!gdj_dispatch(&session, &inbox))
            break;
        gdj_session_settle(&session);
    }
    gdj_session_close(&session);
    REQUIRE(uv_run(loop, UV_RUN_DEFAULT) == 0);
}

const FuzzTarget gdj_protocol_targets[] = {
    {"framing", seed_framing, run_framing, NULL},
    {"messages", seed_messages, run_messages, NULL},
    {0},
};
