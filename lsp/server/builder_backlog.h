// Works off what builds leave to do, between requests: diagnostics to publish, projects to renew, and the
// freshness surveys' backlog, with their steps on the loop and their errands off it.
#ifndef GDJ_BUILDER_BACKLOG_H
#define GDJ_BUILDER_BACKLOG_H
#include "lsp/server/session.h"

typedef struct Clerk Clerk;

typedef struct {
    void *context;
    bool (*is_on_hold)(void *context);   // Only for the surveys' backlog.
    void (*on_caught_up)(void *context); // After a question below has been answered with no, and as it asked.
} ClerkListener;

// `session` need not be complete yet, but must not move.
Clerk *gdj_clerk_new(Session *session, uv_loop_t *loop, ClerkListener listener);
// The loop must run on.
void gdj_clerk_close(Clerk *clerk);
// These may take a step to find out.
bool gdj_clerk_has_published(Clerk *clerk);
bool gdj_clerk_is_caught_up(Clerk *clerk);
#endif
