// The event loop. Each turn applies every message that has arrived, and only then analyses and publishes.
#include "lsp/server/server.h"

#include "lsp/server/dispatch.h"

#include <stdio.h>

typedef struct {
    uv_loop_t loop;
    uv_check_t end_of_turn;
    uv_idle_t hurry; // While active, the loop does not sleep.
    Inbox inbox;
    Session session;
} Server;

// The session may be in use further up the stack, so it is closed only when the loop has returned.
static void stop(void *context) {
    Server *server = context;
    gdj_transport_stop(server->session.transport);
    uv_stop(&server->loop);
}

static void on_hurry(uv_idle_t *idle) {
    (void)idle;
}

// On Windows a read may complete just before the loop would sleep, instead of just after.
static void on_frame(void *context, Frame frame) {
    Server *server = context;
    gdj_inbox_add(&server->inbox, frame);
    uv_idle_start(&server->hurry, on_hurry);
}

// The turn in which input ends still comes to this, so nothing that was read goes unanswered.
static void on_end_of_turn(uv_check_t *check) {
    Server *server = check->data;
    uv_idle_stop(&server->hurry);
    if (gdj_dispatch(&server->session, &server->inbox))
        gdj_session_settle(&server->session);
    else
        stop(server);
    gdj_transport_read_on(server->session.transport);
}

int gdj_run_server(WorkspaceOptions options) {
    Server server = {0};
    if (!gdj_transport_is_possible() || uv_loop_init(&server.loop) < 0) {
        fputs("gdjls: cannot serve on this standard input and output\n", stderr);
        return 1;
    }
    Transport *transport = gdj_transport_new(&server.loop, (TransportListener){&server, on_frame, stop});
    gdj_session_init(&server.session, &server.loop, transport, options);
    uv_idle_init(&server.loop, &server.hurry);
    uv_check_init(&server.loop, &server.end_of_turn);
    server.end_of_turn.data = &server;
    uv_check_start(&server.end_of_turn, on_end_of_turn);
    uv_run(&server.loop, UV_RUN_DEFAULT);

    int status = gdj_exit_status(&server.session);
    uv_close((uv_handle_t *)&server.end_of_turn, NULL);
    uv_close((uv_handle_t *)&server.hurry, NULL);
    gdj_session_close(&server.session);
    uv_run(&server.loop, UV_RUN_DEFAULT);
    gdj_transport_free(transport);
    uv_loop_close(&server.loop);
    return status;
}
