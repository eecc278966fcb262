// Routes messages to their handlers. It alone changes the session's phase, and gives each request one reply.
#ifndef GDJ_DISPATCH_H
#define GDJ_DISPATCH_H
#include "lsp/server/session.h"

// What has arrived in one turn of the loop. The zero value is empty.
typedef struct {
    Arena *arena;
    VEC(struct Letter *) letters;
    Map requests; // By id.
} Inbox;

// Only notes the message, so that a cancellation can overtake its request.
void gdj_inbox_add(Inbox *inbox, Frame frame);
// Empties the inbox. Returns false when the client asks the server to exit.
bool gdj_dispatch(Session *session, Inbox *inbox);
int gdj_exit_status(const Session *session);
#endif
