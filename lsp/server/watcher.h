// Watches folders, each on its own since Linux has no recursive watch, and merges bursts of changes.
#ifndef GDJ_WATCHER_H
#define GDJ_WATCHER_H
#include "lsp/server/path_set.h"

#include <uv.h>

typedef struct {
    void *context;
    // Asked at once of each change. One that is not wanted costs nothing more.
    bool (*is_wanted)(void *context, Arena *scratch, Str path);
    void (*on_changes)(void *context, Arena *scratch, const StrVec *paths);
} WatcherListener;

typedef struct {
    WatcherListener listener;
    uv_timer_t timer;
    struct Watch *watches;
    PathSet changed;
    uint32_t events; // How many have come at one time of the loop's.
    uint64_t time_of_events;
} Watcher;

void gdj_watcher_init(Watcher *watcher, uv_loop_t *loop, WatcherListener listener);
// Watches these folders and no others. Returns 0, or a libuv error for one that exists and is not watched.
int gdj_watcher_set_folders(Watcher *watcher, const StrVec *folders);
// Watches one more. Returns 0 or a libuv error.
int gdj_watcher_add_folder(Watcher *watcher, Str folder);
bool gdj_watcher_has_watches(const Watcher *watcher);
// Reports a burst that is still being gathered, at once.
void gdj_watcher_flush(Watcher *watcher);
// For a watcher with a loop of its own, which nobody runs: reports all that the system has queued.
void gdj_watcher_drain(Watcher *watcher);
// The loop must run once more before `watcher` is gone. `on_closed` may be NULL, and gets the timer.
void gdj_watcher_close(Watcher *watcher, uv_close_cb on_closed);
#endif
