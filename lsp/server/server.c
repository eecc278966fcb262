// The event loop. Each turn applies every message that has arrived, and only then analyses and publishes.
#include "lsp/server/server.h"

#include "lsp/server/dispatch.h"

#include <stdio.h>

typedef struct {
    uv_loop_t loop;
    uv_check_t end_of_turn;
    Inbox inbox;
    Session session;
} Server;

// The session may be in use further up the stack, so it is closed only when the loop has returned.
static void stop(void *context) {
    Server *server = context;
    gdj_transport_stop(server->session.transport);
    uv_stop(&server->loop);
}

static void on_frame(void *context, Frame frame) {
    gdj_inbox_add(&((Server *)context)->inbox, frame);
}

// The turn in which input ends still comes to this, so nothing that was read goes unanswered.
static void on_end_of_turn(uv_check_t *check) {
    Server *server = check->data;
    if (gdj_dispatch(&server->session, &server->inbox))
        gdj_session_settle(&server->session);
    else
        stop(server);
}

int gdj_run_server(WorkspaceOptions options) {
    Server server = {0};
    if (!gdj_transport_is_possible() || uv_loop_init(&server.loop) < 0) {
        fputs("gdjls: cannot serve on this standard input and output\n", stderr);
        return 1;
    }
    Transport *transport = gdj_transport_new(&server.loop, (TransportListener){&server, on_frame, stop});
    gdj_session_init(&server.session, &server.loop, transport, options);
    uv_check_init(&server.loop, &server.end_of_turn);
    server.end_of_turn.data = &server;
    uv_check_start(&server.end_of_turn, on_end_of_turn);
    uv_run(&server.loop, UV_RUN_DEFAULT);

    int status = gdj_exit_status(&server.session);
    uv_close((uv_handle_t *)&server.end_of_turn, NULL);
    gdj_session_close(&server.session);
    uv_run(&server.loop, UV_RUN_DEFAULT);
    gdj_transport_free(transport);
    uv_loop_close(&server.loop);
    return status;
}
