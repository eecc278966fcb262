// Keeps projects and their workspaces in step with the disk and with an editor's texts. It knows no protocol.
#ifndef GDJ_TRACKER_H
#define GDJ_TRACKER_H
#include "lsp/server/layout.h"
#include "lsp/server/watcher.h"

// Both functions may be NULL.
typedef struct {
    void *context;
    // A file or folder may have changed on disk, and the projects have yet to take that.
    void (*on_notice)(void *context, Arena *scratch, Str identity);
    // A burst of changes on disk has been noted.
    void (*on_burst)(void *context);
} TrackerListener;

typedef enum {
    TRACKER_ALONE,     // It makes every discovery itself, when it settles.
    TRACKER_PRINCIPAL, // It leaves those that a build calls for to an understudy. See renewal.h.
    TRACKER_UNDERSTUDY,
} TrackerRole;

typedef struct {
    TrackerRole role;
    Projects *projects;
    const Documents *documents;
    const WorkspaceOptions *options;
    TrackerListener listener;
    Layout layout;
    Watcher watcher;
    PathSet touched;        // The identities of files whose text the projects have yet to take.
    bool has_saved_source;  // One of those has changed on disk.
    bool wants_renewal;     // A discovery is due that has not begun.
    bool awaits_understudy; // One is at work, and no projects have come or gone here since it began.
    int watch_failure;      // A libuv error, if some folder is not watched.
} Tracker;

// Call once the fields up to the listener are set.
void gdj_tracker_start(Tracker *tracker, uv_loop_t *loop);
// The loop must run once more before `tracker` is gone.
void gdj_tracker_close(Tracker *tracker);

// Notes that a file or folder may have changed on disk, by the word of a client.
void gdj_tracker_notice(Tracker *tracker, Arena *arena, Str identity);
// Notes that an editor's text for the file has come, changed or gone.
void gdj_tracker_touch(Tracker *tracker, Str identity);
static inline bool gdj_tracker_is_settled(const Tracker *tracker) {
    return tracker->touched.paths.count == 0 && !tracker->projects->needs_discovery;
}
// Brings the projects up to date, and adds the identities whose findings may have changed. Returns whether
// projects came or went.
bool gdj_tracker_settle(Tracker *tracker, Arena *arena, PathSet *outdated);
// Exchanges their projects, and takes over the changes that the understudy has yet to settle. Its projects
// may then be freed on any thread.
void gdj_tracker_take_over(Tracker *tracker, Arena *arena, Tracker *understudy);
// What to tell the user of `watch_failure`.
Str gdj_watch_failure_message(const Tracker *tracker, Arena *arena);
#endif
