#include "lsp/build/lookout.h"

#include "analysis/project/disk.h"
#include "analysis/project/sources.h"
#include "lsp/server/watcher.h"

#include <stdlib.h>

struct Lookout {
    Watcher watcher; // First, so that a watcher is also its lookout.
    PathSet touched;
};

static bool may_hold_inputs(Str name) {
    return !gdj_is_hidden(name) && !gdj_is_output_name(name);
}

// Each folder is listed once it is watched, so that no file falls between the two.
static void watch_tree(Lookout *lookout, Arena *scratch, Str top, PathSet *found) {
    StrVec pending = {0};
    VEC_PUSH(scratch, pending, top);
    while (pending.count) {
        Str folder = pending.items[--pending.count];
        Listing listing;
        gdj_watcher_add_folder(&lookout->watcher, folder);
        gdj_list_folder(scratch, folder, &listing);
        VEC_EACH (entry, listing) {
            Str path = gdj_path_join(scratch, folder, entry->name);
            if (entry->kind == DISK_FOLDER && may_hold_inputs(entry->name))
                VEC_PUSH(scratch, pending, path);
            else if (found)
                gdj_path_set_add(found, path);
        }
    }
}

// It takes each change as it comes, so it wants no bursts.
static bool on_change(void *context, Arena *scratch, Str path) {
    Lookout *lookout = context;
    if (gdj_disk_kind(scratch, path) != DISK_FOLDER)
        gdj_path_set_add(&lookout->touched, path);
    else if (may_hold_inputs(gdj_path_name(path)))
        watch_tree(lookout, scratch, path, &lookout->touched);
    return false;
}

static void on_burst(void *context, Arena *scratch, const StrVec *paths) {
    (void)context, (void)scratch, (void)paths;
}

Lookout *gdj_lookout_new(uv_loop_t *loop, const Project *project, Str gradle_root) {
    Lookout *lookout = gdj_malloc(sizeof *lookout);
    *lookout = (Lookout){0};
    gdj_watcher_init(&lookout->watcher, loop, (WatcherListener){lookout, on_change, on_burst});
    PathSet folders = {0};
    VEC_EACH (folder, project->directories)
        gdj_path_set_add(&folders, *folder);
    VEC_EACH (file, project->settings_files)
        if (gdj_path_is_within(*file, gradle_root))
            gdj_path_set_add(&folders, gdj_path_parent(*file));
    gdj_watcher_set_folders(&lookout->watcher, &folders.paths);
    gdj_path_set_clear(&folders);
    Arena *scratch = gdj_arena_new();
    watch_tree(lookout, scratch, gdj_path_join(scratch, gradle_root, STR("buildSrc")), NULL);
    gdj_arena_free(scratch);
    return lookout;
}

const StrVec *gdj_touched_paths(const Lookout *lookout) {
    return &lookout->touched.paths;
}

static void on_closed(uv_handle_t *timer) {
    free(timer->data);
}

void gdj_lookout_close(Lookout *lookout) {
    if (!lookout)
        return;
    gdj_path_set_clear(&lookout->touched);
    gdj_watcher_close(&lookout->watcher, on_closed);
}
