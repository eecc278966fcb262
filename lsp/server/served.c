#include "lsp/server/served.h"

#include "analysis/project/classpath.h"
#include "analysis/project/disk.h"
#include "analysis/workspace/surveys.h"

static Str name_folder(Served *served, Str folder) {
    Arena *arena = served->arena;
    Str *names = NEW_ARRAY(arena, Str, 2);
    names[0] = gdj_str_copy(arena, folder);
    names[1] = gdj_path_real(arena, folder);
    gdj_map_put(arena, &served->identities_by_folder, names[0], &names[1]);
    MapEntry *entry = gdj_map_entry(arena, &served->folders_by_identity, names[1]);
    entry->value = entry->value ? entry->value : &names[0];
    return names[1];
}

static bool is_set_up_for_godot(Arena *arena, const Project *project) {
    const Module *module = project->modules.items[0];
    return module->is_gradle || module->configuration || project->mistake.message.length ||
           gdj_has_godot_project(arena, module);
}

static Served *new_served(Arena *arena, Project *project) {
    gdj_list_classpath_files(arena, project);
    Served *served = NEW(arena, Served);
    *served =
        (Served){.arena = arena, .project = project, .is_foreign = !is_set_up_for_godot(arena, project)};
    VEC_EACH (folder, project->directories)
        gdj_path_set_add(&served->listed_folders, name_folder(served, *folder));
    VEC_EACH (file, project->settings_files)
        if (gdj_map_get(&project->settings_texts, *file))
            gdj_served_note_path(served, arena, *file);
    return served;
}

// Discovery may have resolved a link in the path that was asked for. This climbs to that link.
static void find_bases(Served *served, Str asked) {
    Str own = served->project->start;
    while (gdj_path_parent(own).length && gdj_str_equal(gdj_path_name(asked), gdj_path_name(own)) &&
           gdj_str_equal(gdj_path_real(served->arena, gdj_path_parent(asked)), gdj_path_parent(own))) {
        asked = gdj_path_parent(asked);
        own = gdj_path_parent(own);
    }
    served->client_base = gdj_str_copy(served->arena, asked);
    served->own_base = own;
}

Served *gdj_served_discover(Arena *scratch, Str path, UnsavedTexts unsaved, Str *error) {
    Arena *arena = gdj_arena_new();
    Project *project = gdj_project_discover_unsaved(arena, path, unsaved, error);
    if (!project) {
        *error = gdj_str_copy(scratch, *error);
        gdj_arena_free(arena);
        return NULL;
    }
    Served *served = new_served(arena, project);
    find_bases(served, path);
    return served;
}

Served *gdj_served_lone_file(Str path) {
    Arena *arena = gdj_arena_new();
    Served *served = new_served(arena, gdj_lone_file_project(arena, path));
    served->lone_identity = gdj_identity_of(arena, path);
    return served;
}

void gdj_served_start(Served *served, WorkspaceOptions options) {
    served->workspace = gdj_workspace_new(served->arena, served->project, options);
}

void gdj_served_free(Served *served) {
    gdj_path_set_clear(&served->listed_folders);
    gdj_path_set_clear(&served->surveyed_folders);
    gdj_path_set_clear(&served->awaited_folders);
    if (served->workspace)
        gdj_workspace_free(served->workspace); // It took the arena.
    else
        gdj_arena_free(served->arena);
}

// Renames the nearest folder above `path` that `folders` knows. Empty if there is none.
static Str translated(const Map *folders, Arena *arena, Str path) {
    for (Str folder = gdj_path_parent(path); folder.length; folder = gdj_path_parent(folder)) {
        const Str *other = gdj_map_get(folders, folder);
        if (other)
            return gdj_path_moved(arena, path, folder, *other);
    }
    return STR("");
}

Str gdj_served_path(const Served *served, Arena *arena, Str identity) {
    if (gdj_str_equal(identity, served->lone_identity))
        return served->project->start;
    const Str *other = gdj_map_get(&served->others_by_identity, identity);
    return other ? *other : translated(&served->folders_by_identity, arena, identity);
}

Str gdj_served_identity(const Served *served, Arena *arena, Str path) {
    Str identity = translated(&served->identities_by_folder, arena, path);
    return identity.length ? identity : gdj_identity_of(arena, path);
}

Str gdj_served_client_path(const Served *served, Arena *arena, Str path) {
    return gdj_path_is_within(path, served->own_base)
               ? gdj_path_moved(arena, path, served->own_base, served->client_base)
               : path;
}

static bool is_source(const Served *served, Str path) {
    return served->workspace && gdj_map_get(&served->workspace->store->by_path, path);
}

Str gdj_served_note_path(Served *served, Arena *arena, Str path) {
    Str identity = gdj_served_identity(served, arena, path);
    // A survey may have reached a source through another link than discovery did.
    if (gdj_map_get(&served->others_by_identity, identity) || is_source(served, path) ||
        is_source(served, gdj_served_path(served, arena, identity)))
        return identity;
    Str *kept = NEW(served->arena, Str);
    *kept = gdj_str_copy(served->arena, path);
    gdj_map_put(served->arena, &served->others_by_identity, gdj_str_copy(served->arena, identity), kept);
    return identity;
}

StrVec gdj_served_list_surveyed_folders(Served *served, Arena *arena) {
    PathSet old = served->surveyed_folders, changed = {0};
    served->surveyed_folders = (PathSet){0};
    gdj_path_set_clear(&served->awaited_folders);
    VEC_EACH (folder, gdj_surveyed_folders(served->workspace, arena)) {
        bool exists = gdj_disk_kind(arena, *folder) == DISK_FOLDER;
        if (exists && !gdj_map_get(&served->identities_by_folder, *folder))
            name_folder(served, *folder);
        gdj_path_set_add(exists ? &served->surveyed_folders : &served->awaited_folders, *folder);
        if (exists != gdj_path_set_has(&old, *folder))
            gdj_path_set_add(&changed, *folder);
    }
    StrVec outermost = {0};
    VEC_EACH (folder, changed.paths)
        if (!gdj_path_set_has(&changed, gdj_path_parent(*folder)))
            VEC_PUSH(arena, outermost, gdj_str_copy(arena, *folder));
    gdj_path_set_clear(&changed);
    gdj_path_set_clear(&old);
    return outermost;
}

bool gdj_served_would_list(const Served *served, Arena *arena, Str identity) {
    SourceEntry entry;
    return gdj_project_place(served->project, gdj_served_path(served, arena, identity), &entry) != NULL;
}

bool gdj_served_has_sources(const Served *served) {
    VEC_EACH (module, served->project->modules)
        if ((*module)->sources.count)
            return true;
    return false;
}

bool gdj_served_is_game(const Served *served) {
    return !served->is_foreign && (!gdj_is_loose(served->project) || served->workspace->store->files.count ||
                                   gdj_served_has_sources(served));
}
