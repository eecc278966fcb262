#include "lsp/server/watcher.h"

#include "analysis/project/disk.h"
#include "analysis/project/native.h"

#include <stdlib.h>

enum { BURST_MILLISECONDS = 50 };
// Linux queues 16,384 events and drops any more, which libuv does not tell. It hands over a whole queue at
// one time of the loop's, but for the events of watches that have gone.
enum { FLOOD_EVENTS = 8192 };

typedef struct Watch {
    uv_fs_event_t handle; // First, so that a handle is also its watch.
    struct Watch *next;
    char folder[];
} Watch;

static void on_burst_end(uv_timer_t *timer) {
    Watcher *watcher = timer->data;
    PathSet changed = watcher->changed;
    watcher->changed = (PathSet){0};
    watcher->listener.on_changes(watcher->listener.context, changed.arena, &changed.paths);
    gdj_path_set_clear(&changed);
}

void gdj_watcher_flush(Watcher *watcher) {
    if (!uv_is_active((uv_handle_t *)&watcher->timer))
        return;
    uv_timer_stop(&watcher->timer);
    on_burst_end(&watcher->timer);
}

// Windows hands over one buffer a turn. Steady writing must not hold the caller for ever.
void gdj_watcher_drain(Watcher *watcher) {
    enum { MOST_TURNS = 16 };
    int turns = 0;
    do {
        watcher->events = 0;
        uv_run(watcher->timer.loop, UV_RUN_NOWAIT);
    } while (watcher->events && ++turns < MOST_TURNS);
    gdj_watcher_flush(watcher);
}

// Where case is ignored, a file whose name changed only in that can still be read by its old name.
static Str changed_path(Arena *arena, Str folder, Str name, int events) {
    Str path = gdj_path_join(arena, folder, name);
    bool is_respelled =
        (events & UV_RENAME) && !gdj_str_equal(gdj_path_name(gdj_path_as_listed(arena, path)), name);
    return is_respelled ? folder : path;
}

// Windows calls a folder changed whenever something in it comes, goes or is read. Its own watch tells what.
static bool is_echo(Arena *arena, Str path, const char *name, int events) {
    return name && events == UV_CHANGE && gdj_disk_kind(arena, path) == DISK_FOLDER;
}

static void note_change(Watcher *watcher, Str path) {
    gdj_path_set_add(&watcher->changed, path);
    // It is not restarted, so that steady writing cannot put the results off for ever.
    if (!uv_is_active((uv_handle_t *)&watcher->timer))
        uv_timer_start(&watcher->timer, on_burst_end, BURST_MILLISECONDS, 0);
}

// After a flood any folder may have changed unseen.
static void count_event(Watcher *watcher) {
    uint64_t now = uv_now(watcher->timer.loop);
    watcher->events = now == watcher->time_of_events ? watcher->events + 1 : 1;
    watcher->time_of_events = now;
    if (watcher->events == FLOOD_EVENTS)
        for (const Watch *watch = watcher->watches; watch; watch = watch->next)
            note_change(watcher, gdj_str(watch->folder));
}

static void on_event(uv_fs_event_t *handle, const char *name, int events, int status) {
    Watcher *watcher = handle->data;
    count_event(watcher);
    Arena *scratch = gdj_arena_new();
    Str folder = gdj_str(((Watch *)handle)->folder);
    Str path = name && status == 0 ? changed_path(scratch, folder, gdj_str(name), events) : folder;
    if (!gdj_path_set_has(&watcher->changed, path) && !is_echo(scratch, path, name, events) &&
        watcher->listener.is_wanted(watcher->listener.context, scratch, path))
        note_change(watcher, path);
    gdj_arena_free(scratch);
}

void gdj_watcher_init(Watcher *watcher, uv_loop_t *loop, WatcherListener listener) {
    *watcher = (Watcher){.listener = listener};
    uv_timer_init(loop, &watcher->timer);
    watcher->timer.data = watcher;
}

int gdj_watcher_add_folder(Watcher *watcher, Str folder) {
    Watch *watch = gdj_malloc(sizeof(Watch) + folder.length + 1);
    memcpy(watch->folder, folder.data, folder.length);
    watch->folder[folder.length] = '\0';
    watch->next = watcher->watches;
    watcher->watches = watch;
    uv_fs_event_init(watcher->timer.loop, &watch->handle);
    watch->handle.data = watcher;
    return uv_fs_event_start(&watch->handle, on_event, watch->folder, 0);
}

bool gdj_watcher_has_watches(const Watcher *watcher) {
    for (const Watch *watch = watcher->watches; watch; watch = watch->next)
        if (uv_is_active((const uv_handle_t *)&watch->handle))
            return true;
    return false;
}

static void free_watch(uv_handle_t *handle) {
    free(handle);
}

// Every watch is made anew, since a folder may have been replaced by another of the same name. The old ones
// close last, so that a folder that stays is never unwatched.
int gdj_watcher_set_folders(Watcher *watcher, const StrVec *folders) {
    Watch *old = watcher->watches;
    watcher->watches = NULL;
    int failure = 0;
    VEC_EACH (folder, *folders) {
        int status = gdj_watcher_add_folder(watcher, *folder);
        if (status < 0 && status != UV_ENOENT)
            failure = status;
    }
    for (; old; old = old->next)
        uv_close((uv_handle_t *)&old->handle, free_watch);
    return failure;
}

void gdj_watcher_close(Watcher *watcher, uv_close_cb on_closed) {
    gdj_watcher_set_folders(watcher, &(StrVec){0});
    uv_close((uv_handle_t *)&watcher->timer, on_closed);
    gdj_path_set_clear(&watcher->changed);
}
