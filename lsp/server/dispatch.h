// Routes messages to their handlers. It alone knows the session's phases, and gives each request one reply.
#ifndef GDJ_DISPATCH_H
#define GDJ_DISPATCH_H
#include "lsp/server/session.h"

// Returns false when the client asks the server to exit.
bool gdj_dispatch(Session *session, Frame frame);
int gdj_exit_status(const Session *session);
#endif
