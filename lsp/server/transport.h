// Standard input and output on a libuv loop. Each may be a pipe, a socket, a terminal or a file.
#ifndef GDJ_TRANSPORT_H
#define GDJ_TRANSPORT_H
#include "lsp/server/framing.h"

#include <uv.h>

typedef struct {
    void *context;
    void (*on_frame)(void *context, Frame frame);
    void (*on_end)(void *context); // Input has ended, or output is no longer read.
} TransportListener;

typedef struct Transport Transport;

// Whether both are open. Ask before making a loop, whose own descriptors would take their places.
bool gdj_transport_is_possible(void);
Transport *gdj_transport_new(uv_loop_t *loop, TransportListener listener);
// Never waits for a pipe or a socket, so a client that is itself busy writing cannot deadlock with us.
void gdj_transport_send(Transport *transport, Str body);
// Call when the frames so far have been handled. A read of what is no pipe cannot be taken back, so one begun
// before `exit` is seen would keep us alive until input ends.
void gdj_transport_read_on(Transport *transport);
// Stops reading. The loop runs on until what was sent has been written.
void gdj_transport_stop(Transport *transport);
// Call once the loop has run out.
void gdj_transport_free(Transport *transport);
#endif
