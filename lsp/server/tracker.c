#include "lsp/server/tracker.h"

#include "analysis/freshness/freshness.h"
#include "analysis/project/disk.h"
#include "analysis/scenes/uses.h"
#include "lsp/surveys.h"

// Something may be making folders as fast as they are found.
enum { MOST_ATTEMPTS = 4 };

static bool is_gradle_about(const Projects *projects, Arena *arena) {
    for (const Served *served = projects->first; served; served = served->next)
        VEC_EACH (module, served->project->modules)
            if ((*module)->is_gradle && gdj_is_gradle_about(arena, (*module)->gradle_root))
                return true;
    return false;
}

// Until a discovery, the standing projects may misjudge a source that has moved to a new folder. So the
// user's own changes do not wait.
static bool can_wait(const Tracker *tracker, Arena *arena, Str identity, bool is_clients_word) {
    if (tracker->role != TRACKER_PRINCIPAL)
        return tracker->role == TRACKER_UNDERSTUDY;
    return !gdj_is_handwritten(tracker->projects, arena, identity) ||
           (!is_clients_word && is_gradle_about(tracker->projects, arena));
}

static void notice(Tracker *tracker, Arena *arena, Str identity, bool is_clients_word) {
    if (tracker->listener.on_notice)
        tracker->listener.on_notice(tracker->listener.context, arena, identity);
    ChangeKind kind = gdj_classify_change(&tracker->layout, tracker->projects, arena, identity);
    tracker->has_saved_source |= kind == CHANGE_SOURCE;
    tracker->wants_renewal |= kind == CHANGE_LAYOUT;
    if (kind == CHANGE_LAYOUT && !can_wait(tracker, arena, identity, is_clients_word))
        tracker->projects->needs_discovery = true;
    else if (kind != CHANGE_NONE) // An open file too: its text stays, but it may have been saved.
        gdj_path_set_add(&tracker->touched, identity);
}

void gdj_tracker_notice(Tracker *tracker, Arena *arena, Str identity) {
    notice(tracker, arena, identity, true);
}

void gdj_tracker_touch(Tracker *tracker, Str identity) {
    gdj_path_set_add(&tracker->touched, identity);
}

static bool is_change_wanted(void *context, Arena *scratch, Str identity) {
    const Tracker *tracker = context;
    return gdj_classify_change(&tracker->layout, tracker->projects, scratch, identity) != CHANGE_NONE;
}

static void notice_if_vanished(const Projects *projects, Arena *arena, Str identity) {
    if (gdj_disk_kind(arena, identity) != DISK_NOTHING)
        return;
    for (const Served *served = projects->first; served; served = served->next) {
        Str path = gdj_served_path(served, arena, identity);
        if (path.length && gdj_served_lists_folder(served, identity))
            gdj_notice_vanished_folder(served->workspace, path);
        else if (path.length)
            gdj_notice_vanished_file(served->workspace, path);
    }
}

static void on_disk_changes(void *context, Arena *scratch, const StrVec *identities) {
    Tracker *tracker = context;
    VEC_EACH (identity, *identities) {
        notice_if_vanished(tracker->projects, scratch, *identity);
        notice(tracker, scratch, *identity, false);
    }
    if (tracker->listener.on_burst)
        tracker->listener.on_burst(tracker->listener.context);
}

void gdj_tracker_start(Tracker *tracker, uv_loop_t *loop) {
    gdj_watcher_init(&tracker->watcher, loop, (WatcherListener){tracker, is_change_wanted, on_disk_changes});
}

void gdj_tracker_close(Tracker *tracker) {
    gdj_watcher_close(&tracker->watcher, NULL);
    gdj_layout_free(&tracker->layout);
    gdj_path_set_clear(&tracker->touched);
}

Str gdj_watch_failure_message(const Tracker *tracker, Arena *arena) {
    int failure = tracker->watch_failure;
    const char *limit = failure == UV_ENOSPC ? "watches" : failure == UV_EMFILE ? "instances" : NULL;
    if (!limit)
        return gdj_str_format(arena, "some folders cannot be watched (%s), so changes on disk may be missed",
                              uv_strerror(failure));
    return gdj_str_format(arena,
                          "the system has no watches left, so changes on disk may be missed; on Linux, raise "
                          "`fs.inotify.max_user_%s` with sysctl and start gdjls again",
                          limit);
}

static void watch(Tracker *tracker, Arena *arena) {
    gdj_layout_update(&tracker->layout, arena, tracker->projects);
    tracker->watch_failure = gdj_watcher_set_folders(&tracker->watcher, &tracker->layout.folders.paths);
}

static uint32_t count_files(const Served *served) {
    return served->workspace->store->files.count + served->others_by_identity.count +
           served->identities_by_folder.count;
}

// A project keeps a little for each file and folder that it has ever had, so after very many it starts
// afresh.
static bool has_outgrown(const Projects *projects) {
    enum { TOLERATED_NEW_FILES = 500 };
    for (const Served *served = projects->first; served; served = served->next)
        if (count_files(served) > 2 * served->starting_files + TOLERATED_NEW_FILES)
            return true;
    return false;
}

static bool is_discovery_outdated(const Tracker *tracker, Arena *arena) {
    VEC_EACH (identity, tracker->touched.paths)
        if (gdj_has_other_settings(tracker->projects, tracker->documents, arena, *identity))
            return true;
    return (tracker->role == TRACKER_ALONE && has_outgrown(tracker->projects)) ||
           (tracker->has_saved_source && gdj_has_other_target(tracker->projects, tracker->documents));
}

// Sources are read only once their folders are watched, so that no change falls between the two.
static bool find_projects(Tracker *tracker, Arena *arena) {
    int attempts = 0;
    tracker->projects->needs_discovery =
        tracker->projects->needs_discovery || is_discovery_outdated(tracker, arena);
    tracker->has_saved_source = false;
    tracker->wants_renewal |= !tracker->awaits_understudy && has_outgrown(tracker->projects);
    if (tracker->projects->needs_discovery)
        tracker->wants_renewal = tracker->awaits_understudy = false;
    while (gdj_projects_update(tracker->projects, arena, tracker->documents)) {
        watch(tracker, arena);
        tracker->projects->needs_discovery =
            ++attempts < MOST_ATTEMPTS && gdj_has_latecomers(tracker->projects, tracker->documents, arena);
    }
    if (attempts && tracker->awaits_understudy) { // It knows nothing of the file that has come or gone.
        tracker->awaits_understudy = false;
        tracker->wants_renewal = true;
    }
    return attempts > 0;
}

typedef struct {
    Tracker *tracker;
    Served *served;
    Arena *arena;
    PathSet *outdated;
} Round;

static void give_text(const Round *round, Str identity) {
    const Document *document = gdj_document_of(round->tracker->documents, identity);
    Str path = gdj_served_path(round->served, round->arena, identity);
    if (document)
        gdj_workspace_set_text(round->served->workspace, path, gdj_engine_text(document));
    else
        gdj_workspace_read_file(round->served->workspace, path);
}

static void note_surveyed(const Round *round, const StrVec *paths) {
    VEC_EACH (path, *paths)
        gdj_path_set_add(round->outdated, gdj_served_note_path(round->served, round->arena, *path));
}

static void note_sources(const Round *round, const SourceFiles *sources) {
    VEC_EACH (source, *sources)
        gdj_path_set_add(round->outdated, gdj_served_identity(round->served, round->arena, (*source)->path));
}

static bool names_godot_package(const SourceFiles *sources) {
    VEC_EACH (source, *sources)
        if (gdj_str_contains((*source)->text, STR("godot.")))
            return true;
    return false;
}

static void update(const Round *round) {
    Served *served = round->served;
    gdj_shed_old_names(served->workspace);
    Update update = gdj_workspace_update(served->workspace, round->arena);
    note_sources(round, &update.checked);
    if (served->is_foreign && names_godot_package(&update.checked)) {
        served->is_foreign = false;
        note_sources(round, &served->workspace->store->files);
    }
    note_surveyed(round, &update.surveyed);
}

// A survey learns of a folder by reading it, so it has to look again once that is watched. The folder above
// may have no watch, so one that comes or goes while the watches are made anew shows only in another listing.
static void watch_surveyed_folders(const Round *round) {
    bool is_watched = false;
    for (int attempt = 0; attempt <= MOST_ATTEMPTS; attempt++) {
        StrVec changed = gdj_served_list_surveyed_folders(round->served, round->arena);
        if (is_watched && changed.count == 0)
            return;
        watch(round->tracker, round->arena);
        is_watched = changed.count == 0;
        VEC_EACH (folder, changed)
            gdj_tell_surveys(round->served->workspace, *folder, NULL);
        if (changed.count)
            update(round);
    }
}

static void give_open_texts(const Round *round, bool gives_sources) {
    for (const Document *document = round->tracker->documents->first; document; document = document->next)
        if (gdj_served_would_list(round->served, round->arena, document->identity) == gives_sources)
            give_text(round, document->identity);
    update(round);
}

static void brief_surveys(const Round *round) {
    give_open_texts(round, false);
    StrVec paths = gdj_surveyed_paths(round->served->workspace, round->arena);
    note_surveyed(round, &paths);
}

// An understudy leaves some to the principal, which starts them once it has taken over.
static void start_surveys(const Round *round) {
    Workspace *workspace = round->served->workspace;
    gdj_start_listing_survey(workspace);
    watch_surveyed_folders(round);
    round->served->lacks_surveys = round->tracker->role == TRACKER_UNDERSTUDY;
    if (round->served->lacks_surveys)
        gdj_start_disk_surveys(workspace);
    else
        gdj_start_surveys(workspace);
    watch_surveyed_folders(round);
    brief_surveys(round);
}

static void start_other_surveys(const Round *round) {
    round->served->lacks_surveys = false;
    gdj_start_surveys(round->served->workspace);
    brief_surveys(round);
    round->served->starting_files = count_files(round->served);
}

static void start_project(const Round *round) {
    gdj_served_start(round->served, *round->tracker->options);
    VEC_EACH (setting, round->served->workspace->setting_findings)
        gdj_path_set_add(round->outdated, gdj_served_note_path(round->served, round->arena, setting->path));
    give_open_texts(round, true);
    if (gdj_has_surveys(round->served))
        start_surveys(round);
    round->served->starting_files = count_files(round->served);
}

static bool may_change_folders(const Tracker *tracker, Arena *arena, Str identity) {
    return !gdj_document_of(tracker->documents, identity) &&
           (gdj_path_set_has(&tracker->layout.surveyed, identity) ||
            gdj_str_is(gdj_path_name(identity), ".gdignore") ||
            gdj_disk_kind(arena, identity) == DISK_FOLDER);
}

static void update_project(const Round *round) {
    bool has_other_folders = false;
    VEC_EACH (identity, round->tracker->touched.paths)
        has_other_folders = has_other_folders || may_change_folders(round->tracker, round->arena, *identity);
    if (has_other_folders)
        watch(round->tracker, round->arena); // One may have been replaced by another of the same name.
    VEC_EACH (identity, round->tracker->touched.paths)
        give_text(round, *identity);
    update(round);
    if (has_other_folders)
        watch_surveyed_folders(round);
}

bool gdj_tracker_settle(Tracker *tracker, Arena *arena, PathSet *outdated) {
    // The file being typed in comes first.
    gdj_path_set_add_all(outdated, &tracker->touched);
    bool has_other_projects = find_projects(tracker, arena);
    for (Served *served = tracker->projects->first; served; served = served->next) {
        Round round = {tracker, served, arena, outdated};
        if (served->workspace)
            update_project(&round);
        else
            start_project(&round);
        if (served->lacks_surveys && tracker->role == TRACKER_PRINCIPAL)
            start_other_surveys(&round);
    }
    gdj_path_set_clear(&tracker->touched);
    return has_other_projects;
}

static void touch_differences(Tracker *tracker, const Documents *these, const Documents *those) {
    for (const Document *document = these->first; document; document = document->next) {
        const Document *other = gdj_document_of(those, document->identity);
        if (!other || !gdj_str_equal(other->content.text, document->content.text))
            gdj_tracker_touch(tracker, document->identity);
    }
}

void gdj_tracker_take_over(Tracker *tracker, Arena *arena, Tracker *understudy) {
    // Whatever changes after this is seen here, and whatever changed before it was seen there.
    gdj_layout_update(&tracker->layout, arena, understudy->projects);
    tracker->watch_failure = gdj_watcher_set_folders(&tracker->watcher, &tracker->layout.folders.paths);
    gdj_watcher_drain(&understudy->watcher);
    gdj_path_set_add_all(&tracker->touched, &understudy->touched);
    tracker->has_saved_source |= understudy->has_saved_source;
    tracker->wants_renewal |= understudy->wants_renewal;
    touch_differences(tracker, tracker->documents, understudy->documents);
    touch_differences(tracker, understudy->documents, tracker->documents);

    Projects old = *tracker->projects;
    *tracker->projects = *understudy->projects;
    *understudy->projects = old;
    for (const Served *served = old.first; served; served = served->next)
        gdj_set_sightings(served->workspace, NULL);
    for (const Served *served = tracker->projects->first; served; served = served->next) {
        served->workspace->options = *tracker->options;
        gdj_set_sightings(served->workspace, tracker->options->jar_sightings);
    }
}
