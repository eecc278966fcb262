// Keeps projects and their workspaces in step with the disk and with an editor's texts. It knows no protocol.
#ifndef GDJ_TRACKER_H
#define GDJ_TRACKER_H
#include "lsp/server/layout.h"
#include "lsp/server/watcher.h"

typedef struct {
    void *context;
    // A file or folder may have changed on disk, and the projects have yet to take that.
    void (*on_notice)(void *context, Arena *scratch, Str identity);
    // A burst of changes on disk has been noted.
    void (*on_burst)(void *context);
} TrackerListener;

typedef struct {
    Projects *projects;
    const Documents *documents;
    const WorkspaceOptions *options;
    TrackerListener listener;
    Layout layout;
    Watcher watcher;
    PathSet touched;       // The identities of files whose text the projects have yet to take.
    bool has_saved_source; // One of those has changed on disk.
    int watch_failure;     // A libuv error, if some folder is not watched.
} Tracker;

// Call once the first four fields are set.
void gdj_tracker_start(Tracker *tracker, uv_loop_t *loop);
// The loop must run once more before `tracker` is gone.
void gdj_tracker_close(Tracker *tracker);

// Notes that a file or folder may have changed on disk.
void gdj_tracker_notice(Tracker *tracker, Arena *arena, Str identity);
// Notes that an editor's text for the file has come, changed or gone.
void gdj_tracker_touch(Tracker *tracker, Str identity);
static inline bool gdj_tracker_is_settled(const Tracker *tracker) {
    return tracker->touched.paths.count == 0 && !tracker->projects->needs_discovery;
}
// Brings the projects up to date, and adds the identities whose findings may have changed. Returns whether
// projects came or went.
bool gdj_tracker_settle(Tracker *tracker, Arena *arena, PathSet *outdated);
// What to tell the user of `watch_failure`.
Str gdj_watch_failure_message(const Tracker *tracker, Arena *arena);
#endif
