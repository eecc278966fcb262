// Discovers and analyses a session's projects again on another thread, while the standing ones answer. The
// work is that of an understudy: a second tracker, whose own watcher keeps what changes meanwhile.
#ifndef GDJ_RENEWAL_H
#define GDJ_RENEWAL_H
#include "lsp/server/session.h"

// Sets `session->renewal` until the new projects have taken the place of the old, or have been overtaken.
void gdj_start_renewal(Session *session);
// Accepts NULL. The loop must run on.
void gdj_abandon_renewal(struct Renewal *renewal);
#endif
