// The state of one client's session. Handlers only note what changed; the work is done once, when it settles.
#ifndef GDJ_SESSION_H
#define GDJ_SESSION_H
#include "lsp/server/message.h"
#include "lsp/server/publications.h"
#include "lsp/server/tracker.h"

typedef enum {
    PHASE_NEW,
    PHASE_INITIALIZING, // `initialize` has been answered.
    PHASE_RUNNING,
    PHASE_SHUT_DOWN,
} Phase;

typedef struct {
    Arena *arena; // For what is kept until the end.
    WorkspaceOptions options;
    Transport *transport;
    Phase phase;
    Encoding encoding;

    Documents documents;
    Projects projects;
    Tracker tracker;
    struct Renewal *renewal; // See renewal.h.

    struct Client *client;   // See client.h.
    struct Builder *builder; // See builder.h.

    Publications publications;
    PathSet queued; // Files whose diagnostics are published a few at a time.
    uint32_t dequeued;
    PathSet withheld; // Those of renewed projects, which join the queue once their findings are settled.
    PathSet told;     // Messages that are not to be repeated.
} Session;

void gdj_session_init(Session *session, uv_loop_t *loop, Transport *transport, WorkspaceOptions options);
// The loop must run once more before `session` is gone.
void gdj_session_close(Session *session);

// Brings the projects up to date with all that was noted, and publishes what changed.
void gdj_session_settle(Session *session);
// The same even if no file has changed, for when a survey has something new to say. Only open files and a few
// others are published at once.
void gdj_show_findings(Session *session);
// The same after the tracker has taken over an understudy's projects, which had these files outdated.
void gdj_session_settle_renewed(Session *session, const PathSet *outdated);
// Publishes a few more, and returns whether any are left in the queue.
bool gdj_session_publish_more(Session *session);

// Of work that began at this uv_hrtime. Work on a whole project may have needed many times the memory that
// the server otherwise holds.
bool gdj_was_long_work(uint64_t start);

// A file as the client knows it.
typedef struct {
    Str uri;
    ClientText text;
    const Document *document; // NULL unless it is open.
} ClientFile;
ClientFile gdj_client_file(const Session *session, const Served *served, Arena *arena, Str path);

// The open document that `textDocument.uri` names, or NULL.
Document *gdj_named_document(const Session *session, Arena *arena, const cJSON *params);
#endif
