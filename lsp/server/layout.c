#include "lsp/server/layout.h"

#include "analysis/project/classpath.h"
#include "analysis/project/discovery.h"
#include "analysis/project/disk.h"
#include "analysis/resources/resources.h"
#include "analysis/workspace/surveys.h"

// If the folders on the way to it are missing, it is the first of them that can be seen to appear.
static void await(Layout *layout, PathSet *awaited, Arena *arena, Str identity) {
    Str folder = gdj_existing_folder(arena, gdj_path_parent(identity));
    if (folder.length)
        gdj_path_set_add(&layout->folders, folder);
    for (; identity.length > folder.length; identity = gdj_path_parent(identity))
        gdj_path_set_add(awaited, identity);
}

static void add_trigger(Layout *layout, Arena *arena, Str identity) {
    await(layout, &layout->triggers, arena, identity);
}

static void add_surveyed(Layout *layout, Arena *arena, const Served *served) {
    VEC_EACH (folder, served->surveyed_folders.paths) {
        const Str *identity = gdj_map_get(&served->identities_by_folder, *folder);
        gdj_path_set_add(&layout->folders, *identity);
        gdj_path_set_add(&layout->surveyed, gdj_served_identity(served, arena, *folder));
    }
    VEC_EACH (folder, served->awaited_folders.paths)
        await(layout, &layout->surveyed, arena, gdj_served_identity(served, arena, *folder));
}

// Art may be linked by the thousand, and what it holds does not matter.
static bool is_read(const Layout *layout, Str identity) {
    ResourceKind kind = gdj_resource_kind(identity);
    return (kind != RESOURCE_OTHER && kind != RESOURCE_IMPORT) ||
           gdj_path_set_has(&layout->triggers, identity);
}

// The folder of a link hears nothing of changes to its target.
static void add_link_targets(Layout *layout, Arena *arena, const Served *served) {
    VEC_EACH (link, served->project->file_links)
        if (is_read(layout, gdj_served_identity(served, arena, *link)))
            add_trigger(layout, arena, gdj_path_real(arena, *link));
}

static void add_project(Layout *layout, Arena *arena, const Served *served) {
    const Project *project = served->project;
    VEC_EACH (folder, project->directories) {
        const Str *identity = gdj_map_get(&served->identities_by_folder, *folder);
        gdj_path_set_add(&layout->folders, *identity);
        gdj_path_set_add(&layout->triggers, *identity);
        gdj_path_set_add(&layout->triggers, gdj_served_identity(served, arena, *folder)); // It may be a link.
    }
    VEC_EACH (file, project->settings_files)
        add_trigger(layout, arena, gdj_served_identity(served, arena, *file));
    VEC_EACH (module, project->modules)
        VEC_EACH (root, (*module)->roots)
            add_trigger(layout, arena, gdj_served_identity(served, arena, root->path));
    VEC_EACH (build, project->separate_builds)
        gdj_path_set_add(&layout->builds, gdj_served_identity(served, arena, *build));
    add_link_targets(layout, arena, served);
    add_surveyed(layout, arena, served);
}

// A failed discovery does not say what it read, so the cure is awaited from where it began up to its root.
static void add_failure(Layout *layout, Arena *arena, Str path) {
    Str folder = gdj_path_real(arena, gdj_existing_folder(arena, path));
    for (; folder.length; folder = gdj_path_parent(folder)) {
        gdj_path_set_add(&layout->folders, folder);
        if (gdj_holds_project_marker(arena, folder))
            break;
    }
    add_trigger(layout, arena, gdj_identity_of(arena, path));
}

void gdj_layout_update(Layout *layout, Arena *arena, const Projects *projects) {
    // What mattered before a failure may be what cures it.
    if (projects->failures.paths.count == 0)
        gdj_layout_free(layout);
    VEC_EACH (failure, projects->failures.paths)
        add_failure(layout, arena, *failure);
    for (const Served *served = projects->first; served; served = served->next)
        if (gdj_has_surveys(served))
            add_project(layout, arena, served);
}

void gdj_layout_free(Layout *layout) {
    gdj_path_set_clear(&layout->folders);
    gdj_path_set_clear(&layout->triggers);
    gdj_path_set_clear(&layout->surveyed);
    gdj_path_set_clear(&layout->builds);
}

// A second link to a folder counts, since discovery may prefer it to the first.
static bool is_new_folder(const Layout *layout, const Served *served, Arena *arena, Str path) {
    if (gdj_path_set_has(&layout->builds, path) || gdj_disk_kind(arena, path) != DISK_FOLDER ||
        gdj_served_lists_folder(served, path))
        return false;
    return gdj_served_would_list(served, arena, gdj_path_join(arena, path, STR("Any.kt"))) ||
           gdj_holds_project_marker(arena, path);
}

static ChangeKind classify_in(const Layout *layout, const Served *served, Arena *arena, Str path) {
    // The first source may show a target, or make a project of a folder that only held others.
    if (gdj_served_would_list(served, arena, path) && gdj_disk_kind(arena, path) != DISK_FOLDER)
        return gdj_served_has_sources(served) ? CHANGE_SOURCE : CHANGE_LAYOUT;
    if (!gdj_served_lists_folder(served, gdj_path_parent(path)))
        return CHANGE_NONE;
    return gdj_is_project_marker(gdj_path_name(path)) || is_new_folder(layout, served, arena, path)
               ? CHANGE_LAYOUT
               : CHANGE_NONE;
}

static bool is_awaited_library(const Layout *layout, Arena *arena, Str path) {
    return gdj_path_set_has(&layout->triggers,
                            gdj_path_join(arena, gdj_path_parent(path), STR(ANY_LIBRARY))) &&
           !gdj_is_hidden(gdj_path_name(path)) &&
           (gdj_str_is_one_of(gdj_str_after_last(path, '.'), "jar class") ||
            gdj_disk_kind(arena, path) == DISK_FOLDER);
}

static bool is_new_link(const Layout *layout, Arena *arena, Str path) {
    if (!is_read(layout, path))
        return false;
    Str target = gdj_path_real(arena, path);
    return !gdj_str_equal(target, path) && !gdj_path_set_has(&layout->triggers, target);
}

ChangeKind gdj_classify_change(const Layout *layout, const Projects *projects, Arena *arena, Str path) {
    Str name = gdj_path_name(path);
    if (gdj_path_set_has(&layout->triggers, path) || is_awaited_library(layout, arena, path) ||
        (projects->failures.paths.count && gdj_is_project_marker(name)))
        return CHANGE_LAYOUT;
    ChangeKind kind = CHANGE_NONE;
    for (const Served *served = projects->first; served && !kind && !gdj_is_hidden(name);
         served = served->next)
        kind = classify_in(layout, served, arena, path);
    for (const Served *served = projects->first; served && !kind; served = served->next)
        if (served->workspace &&
            gdj_is_surveyed(served->workspace, arena, gdj_served_path(served, arena, path)))
            kind = CHANGE_SURVEYED;
    if (kind && is_new_link(layout, arena, path))
        return CHANGE_LAYOUT;
    return !kind && gdj_path_set_has(&layout->surveyed, path) ? CHANGE_SURVEYED : kind;
}

bool gdj_is_handwritten(const Projects *projects, Arena *arena, Str path) {
    for (const Served *served = projects->first; served; served = served->next)
        VEC_EACH (module, served->project->modules)
            VEC_EACH (root, (*module)->roots) {
                Str folder = gdj_served_identity(served, arena, root->path);
                if (!root->is_generated &&
                    (gdj_path_is_within(path, folder) || gdj_path_is_within(folder, path)))
                    return true;
            }
    return projects->failures.paths.count || gdj_is_project_marker(gdj_path_name(path)) ||
           gdj_is_gradle_file(gdj_path_name(path));
}
