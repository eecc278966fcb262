#include "lsp/server/projects.h"

#include "analysis/project/disk.h"
#include "analysis/project/sources.h"
#include "analysis/workspace/surveys.h"

#define PROJECT_MARKERS "project.godot gdjls.json " SETTINGS_SCRIPTS " " BUILD_SCRIPTS

// How many files and folders may be listed around an opened file that nothing ties to a project.
enum { SMALL_FOLDER_ENTRIES = 1000 };

bool gdj_is_project_marker(Str name) {
    return gdj_str_is_one_of(name, PROJECT_MARKERS);
}

bool gdj_is_gradle_file(Str name) {
    return gdj_is_build_script(name) || gdj_str_ends_with(name, STR(".toml")) ||
           gdj_str_is(name, "gradle.properties");
}

static bool holds_any(Arena *arena, Str folder, const char *names) {
    for (Str rest = gdj_str(names); rest.length;)
        if (gdj_disk_kind(arena, gdj_path_join(arena, folder, gdj_str_cut(&rest, ' '))) == DISK_FILE)
            return true;
    return false;
}

bool gdj_holds_project_marker(Arena *arena, Str folder) {
    return holds_any(arena, folder, PROJECT_MARKERS);
}

void gdj_projects_add_folder(Projects *projects, Str path) {
    projects->needs_discovery |= path.length && gdj_path_set_add(&projects->folders, path);
}

static void remove_matching(PathSet *set, Str path, bool (*matches)(Str, Str)) {
    PathSet old = *set;
    *set = (PathSet){0};
    VEC_EACH (each, old.paths)
        if (!matches(*each, path))
            gdj_path_set_add(set, *each);
    gdj_path_set_clear(&old);
}

void gdj_projects_remove_folder(Projects *projects, Str path) {
    remove_matching(&projects->folders, path, gdj_str_equal);
    remove_matching(&projects->finders, path, gdj_path_is_within);
    projects->needs_discovery = true;
}

Projects gdj_projects_afresh(const Projects *projects) {
    Projects fresh = {.needs_discovery = true};
    gdj_path_set_add_all(&fresh.folders, &projects->folders);
    gdj_path_set_add_all(&fresh.finders, &projects->finders);
    return fresh;
}

static void drop(Served **link) {
    Served *served = *link;
    *link = served->next;
    gdj_served_free(served);
}

static bool covers(const Served *wide, const Served *narrow) {
    VEC_EACH (folder, narrow->project->directories) {
        const Str *identity = gdj_map_get(&narrow->identities_by_folder, *folder);
        if (!gdj_served_lists_folder(wide, *identity))
            return false;
    }
    return narrow->lone_identity.length == 0 &&
           (!gdj_is_loose(wide->project) || gdj_is_loose(narrow->project));
}

// Takes `served`. Returns false if it brought nothing new.
static bool adopt(Projects *projects, Served *served) {
    for (const Served *known = projects->first; known; known = known->next) {
        if (covers(known, served)) {
            gdj_served_free(served);
            return false;
        }
    }
    Served **link = &projects->first;
    while (*link) {
        if (covers(served, *link))
            drop(link);
        else
            link = &(*link)->next;
    }
    // A build knows more about a file than a loose folder that also holds it.
    if (!gdj_is_loose(served->project))
        link = &projects->first;
    served->next = *link;
    *link = served;
    return true;
}

static bool find_open_text(const void *documents, Arena *arena, Str path, Str *text) {
    const Document *document = gdj_document_of(documents, gdj_identity_of(arena, path));
    if (document)
        *text = gdj_engine_text(document);
    return document;
}

bool gdj_has_other_settings(const Projects *projects, const Documents *documents, Arena *arena,
                            Str identity) {
    for (const Served *served = projects->first; served; served = served->next) {
        Str path = gdj_served_path(served, arena, identity), text;
        const Str *known = gdj_map_get(&served->project->settings_texts, path);
        if (known && ((!find_open_text(documents, arena, path, &text) && gdj_read_file(arena, path, &text)) ||
                      !gdj_str_equal(text, *known)))
            return true;
    }
    return false;
}

static bool follows_sources(const Module *module) {
    return module->target_follows_sources && module->target_origin.kind != ORIGIN_OVERRIDE;
}

static bool shows_other_target(const Project *known, const Documents *documents) {
    Arena *arena = gdj_arena_new();
    Str error;
    const Project *now =
        gdj_project_discover_unsaved(arena, known->start, (UnsavedTexts){documents, find_open_text}, &error);
    bool differs = !now || now->modules.count != known->modules.count;
    for (uint32_t i = 0; !differs && i < known->modules.count; i++)
        differs = follows_sources(known->modules.items[i]) &&
                  known->modules.items[i]->target != now->modules.items[i]->target;
    gdj_arena_free(arena);
    return differs;
}

bool gdj_has_other_target(const Projects *projects, const Documents *documents) {
    for (const Served *served = projects->first; served; served = served->next) {
        bool may_differ = false;
        VEC_EACH (module, served->project->modules)
            may_differ |= follows_sources(*module);
        if (may_differ && shows_other_target(served->project, documents))
            return true;
    }
    return false;
}

// 0 if discovery fails.
static uint64_t digest_at(const Documents *documents, Arena *arena, Str path) {
    Served *now = gdj_served_discover(arena, path, (UnsavedTexts){documents, find_open_text}, &(Str){0});
    if (!now)
        return 0;
    uint64_t digest = gdj_project_digest(now->project);
    gdj_served_free(now);
    return digest;
}

bool gdj_has_latecomers(const Projects *projects, const Documents *documents, Arena *arena) {
    for (const Served *served = projects->first; served; served = served->next)
        if (!served->workspace && gdj_has_surveys(served) &&
            digest_at(documents, arena, served->project->start) != gdj_project_digest(served->project))
            return true;
    VEC_EACH (path, projects->failures.paths)
        if (digest_at(documents, arena, *path))
            return true;
    return false;
}

// A folder can vanish in the middle of a branch switch, so an error is worth telling only if it comes twice.
static Served *discover(Projects *projects, Arena *arena, Str path) {
    Str first_error, second_error;
    UnsavedTexts unsaved = {projects->documents, find_open_text};
    Served *served = gdj_served_discover(arena, path, unsaved, &first_error);
    if (!served)
        served = gdj_served_discover(arena, path, unsaved, &second_error);
    if (served)
        return served;
    gdj_path_set_add(&projects->failures, path);
    if (gdj_str_equal(first_error, second_error))
        gdj_path_set_add(&projects->errors, first_error);
    return NULL;
}

static void adopt_folder(Projects *projects, Arena *arena, Str folder) {
    StrVec pending = {0};
    VEC_PUSH(arena, pending, folder);
    for (uint32_t i = 0; i < pending.count; i++) {
        Served *served = discover(projects, arena, pending.items[i]);
        if (!served)
            continue;
        StrVec builds = {0};
        gdj_add_builds_below(arena, served->project, served->project->start, &builds);
        VEC_EACH (build, builds)
            VEC_PUSH(arena, pending, gdj_served_client_path(served, arena, *build));
        if (i == 0 || !gdj_is_loose(served->project))
            adopt(projects, served);
        else
            gdj_served_free(served); // A nested build that has nothing to do with Godot.
    }
}

// A test or an output file is known too: its project has seen it, and left it out.
static bool is_known(const Projects *projects, Arena *arena, Str identity) {
    for (Str folder = gdj_path_parent(identity); folder.length; folder = gdj_path_parent(folder)) {
        for (const Served *served = projects->first; served; served = served->next)
            if (gdj_served_lists_folder(served, folder))
                return true;
        if (gdj_holds_project_marker(arena, folder))
            break;
    }
    return false;
}

static bool is_small(Arena *arena, Str folder) {
    StrVec pending = {0};
    VEC_PUSH(arena, pending, folder);
    for (size_t seen = 0; pending.count;) {
        Listing listing;
        folder = pending.items[--pending.count];
        gdj_list_folder(arena, folder, &listing);
        seen += listing.count;
        if (seen > SMALL_FOLDER_ENTRIES)
            return false;
        VEC_EACH (entry, listing)
            if (entry->kind != DISK_FILE && !gdj_is_hidden(entry->name))
                VEC_PUSH(arena, pending, gdj_path_join(arena, folder, entry->name));
    }
    return true;
}

// Without one of these signs discovery reads all of the file's own folder, which may be a home folder.
static bool shows_its_project(Arena *arena, Str folder) {
    for (Str above = folder; above.length; above = gdj_path_parent(above))
        if (holds_any(arena, above, "project.godot gdjls.json"))
            return true;
    return gdj_above_standard_root(folder).length > 0;
}

// Returns whether it found a new project.
static bool adopt_around(Projects *projects, Arena *arena, Str path) {
    Str folder = gdj_existing_folder(arena, path);
    if (is_known(projects, arena, gdj_identity_of(arena, path)) ||
        !(shows_its_project(arena, folder) || is_small(arena, folder)))
        return false;
    Served *served = discover(projects, arena, gdj_disk_kind(arena, path) == DISK_FILE ? path : folder);
    return served && adopt(projects, served);
}

static bool is_alone(const Projects *projects, Str identity) {
    for (const Served *served = projects->first; served; served = served->next)
        if (gdj_str_equal(served->lone_identity, identity))
            return true;
    return false;
}

static bool adopt_document(Projects *projects, Arena *arena, const Document *document) {
    Language language;
    bool is_source = gdj_language_of_path(document->path, &language);
    if (!is_source && !gdj_is_project_marker(gdj_path_name(document->path)))
        return false;
    if (adopt_around(projects, arena, document->path)) {
        gdj_path_set_add(&projects->finders, document->path);
        return true;
    }
    if (gdj_path_set_has(&projects->failures, document->path))
        return true; // It is to be watched.
    return is_source && !is_known(projects, arena, document->identity) &&
           !is_alone(projects, document->identity) && adopt(projects, gdj_served_lone_file(document->path));
}

static bool drop_needless_lone_files(Projects *projects, Arena *arena, const Documents *documents,
                                     bool has_new_projects) {
    bool has_dropped = false;
    for (Served **link = &projects->first; *link;) {
        Str identity = (*link)->lone_identity;
        if (identity.length && (!gdj_document_of(documents, identity) ||
                                (has_new_projects && is_known(projects, arena, identity)))) {
            drop(link);
            has_dropped = true;
        } else {
            link = &(*link)->next;
        }
    }
    return has_dropped;
}

static void drop_all(Projects *projects) {
    while (projects->first)
        drop(&projects->first);
    gdj_path_set_clear(&projects->failures);
    gdj_path_set_clear(&projects->errors);
}

static void discover_again(Projects *projects, Arena *arena) {
    drop_all(projects);
    VEC_EACH (folder, projects->folders.paths)
        adopt_folder(projects, arena, *folder);
    VEC_EACH (finder, projects->finders.paths)
        adopt_around(projects, arena, *finder);
    projects->needs_discovery = false;
}

bool gdj_projects_update(Projects *projects, Arena *arena, const Documents *documents) {
    bool is_fresh = projects->needs_discovery, has_changed = is_fresh;
    projects->documents = documents;
    if (is_fresh)
        discover_again(projects, arena);
    for (Document *document = documents->first; document; document = document->next) {
        if (is_fresh || document->needs_project)
            has_changed |= adopt_document(projects, arena, document);
        document->needs_project = false;
    }
    return drop_needless_lone_files(projects, arena, documents, has_changed) || has_changed;
}

void gdj_projects_free(Projects *projects) {
    drop_all(projects);
    gdj_path_set_clear(&projects->folders);
    gdj_path_set_clear(&projects->finders);
}

Served *gdj_owner_of(const Projects *projects, Arena *arena, Str identity, SourceFile **source) {
    for (Served *served = projects->first; served; served = served->next) {
        *source = gdj_map_get(&served->workspace->store->by_path, gdj_served_path(served, arena, identity));
        if (*source)
            return served;
    }
    return NULL;
}

Served *gdj_holder_of(const Projects *projects, Arena *arena, Str identity, Str *path) {
    SourceFile *source;
    Served *served = gdj_owner_of(projects, arena, identity, &source);
    if (served) {
        *path = source->path;
        return served;
    }
    for (served = projects->first; served; served = served->next) {
        *path = gdj_served_path(served, arena, identity);
        if (gdj_map_get(&served->others_by_identity, identity) ||
            gdj_is_surveyed(served->workspace, arena, *path))
            return served;
    }
    return NULL;
}
