// Tells the client how a build stands: as progress, in its log, and by `gdjls/buildStatus` or else a pop-up.
#ifndef GDJ_BUILDER_NEWS_H
#define GDJ_BUILDER_NEWS_H
#include "lsp/build/status.h"
#include "lsp/server/progress.h"

typedef struct {
    Session *session;
    bool sends_status;
    Progress *progress;
    uint64_t last_ending; // A hash of its text.
    void (*on_cancel)(void *context);
    void *context;
} BuildNews;

// Progress begins with a running status and ends with any other.
void gdj_announce_status(BuildNews *news, BuildStatus status);
void gdj_announce_step(const BuildNews *news, Str line);
#endif
