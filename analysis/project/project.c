// Decides which build a path belongs to: the one above it, the one that its Godot project uses, or none.
#include "analysis/project/configuration.h"
#include "analysis/project/modules.h"
#include "analysis/project/sources.h"

typedef struct {
    Str path;
    Str folder;     // The path itself, or the folder of a file.
    Str godot_root; // The nearest at or above it, or empty.
    bool is_file;
} Start;

static Start start_at(Discovery *discovery, Str path) {
    Start start = {.path = path, .is_file = gdj_disk_kind(discovery->arena, path) != DISK_FOLDER};
    start.folder = gdj_str_copy(discovery->arena, start.is_file ? gdj_path_parent(path) : path);
    start.godot_root = gdj_folder_holding(discovery, start.folder, "project.godot");
    return start;
}

static bool overlaps(const Start *start, Str folder) {
    return gdj_path_is_within(start->folder, folder) ||
           (!start->is_file && gdj_path_is_within(folder, start->folder));
}

static bool module_claims(const Module *module, const Start *start) {
    VEC_EACH (root, module->roots)
        if (overlaps(start, root->path) && !gdj_path_is_within(module->directory, root->path))
            return true;
    // Another Godot project may lie inside this one.
    if (start->godot_root.length > module->godot_root.length &&
        !gdj_path_is_within(module->directory, start->godot_root))
        return false;
    return gdj_path_is_within(start->folder, module->godot_root) ||
           gdj_path_is_within(module->directory, start->folder) ||
           (start->is_file && gdj_path_is_within(start->folder, module->directory));
}

static bool any_claims(const GradleProjects *projects, const Start *start) {
    VEC_EACH (project, *projects)
        if (module_claims((*project)->module, start))
            return true;
    return false;
}

static bool includes(const GradleBuild *build, Str directory) {
    VEC_EACH (project, build->projects)
        if (gdj_str_equal((*project)->directory, directory))
            return true;
    return false;
}

// The folder of the nearest settings script, unless a build script on the way there is not included by it.
static Str gradle_root_above(Discovery *discovery, Str folder) {
    Str nearest = gdj_folder_holding(discovery, folder, SETTINGS_SCRIPTS " " BUILD_SCRIPTS);
    Str root = gdj_folder_holding(discovery, nearest, SETTINGS_SCRIPTS);
    return root.length && includes(gdj_gradle_build(discovery, root), nearest) ? root : nearest;
}

static bool lies_within(const Module *module, Str root) {
    VEC_EACH (source_root, module->roots)
        if (!gdj_path_is_within(source_root->path, root))
            return false;
    return gdj_path_is_within(module->directory, root) && gdj_path_is_within(module->godot_root, root);
}

// Paths keep the caller's spelling where they can. But seen through a link, what is above a folder differs.
static bool is_misled_by_link(Discovery *discovery, Str root, const GradleProjects *projects) {
    Str real = gdj_path_real(discovery->arena, root);
    if (gdj_str_equal(real, root))
        return false;
    VEC_EACH (project, *projects)
        if (!lies_within((*project)->module, root))
            return true;
    return !gdj_str_equal(gradle_root_above(discovery, real), real);
}

// `is_named` says that the Godot project itself points to the build.
static bool try_build(Discovery *discovery, Str root, const Start *start, bool is_named) {
    GradleProjects projects = {0};
    if (root.length)
        gdj_add_godot_projects(gdj_gradle_build(discovery, root), &projects);
    if (projects.count == 0 || !(is_named || any_claims(&projects, start)) ||
        is_misled_by_link(discovery, root, &projects))
        return false;
    discovery->project->start = start->path;
    gdj_adopt_projects(discovery, root, &projects);
    return true;
}

// `gradle/gradle_wrapper_dir="res://jvm"`; empty if it is not set.
static Str wrapper_folder(Discovery *discovery, Str godot_root) {
    const TextFile *file =
        gdj_discovery_read(discovery, gdj_path_join(discovery->arena, godot_root, STR("project.godot")));
    for (Str rest = file ? file->text : STR(""); rest.length;) {
        Str line = gdj_str_cut(&rest, '\n');
        if (!gdj_str_is(gdj_str_trim(gdj_str_cut(&line, '=')), "gradle/gradle_wrapper_dir"))
            continue;
        gdj_str_cut(&line, '"');
        Str path = gdj_str_cut(&line, '"'), scheme = STR("res://");
        return gdj_path_join(discovery->arena, godot_root,
                             gdj_str_from(path, gdj_str_starts_with(path, scheme) ? scheme.length : 0));
    }
    return STR("");
}

static bool try_godot_root(Discovery *discovery, const Start *start) {
    Str wrapper = wrapper_folder(discovery, start->godot_root);
    bool is_at_root = gdj_str_equal(start->folder, start->godot_root);
    if (try_build(discovery, gradle_root_above(discovery, wrapper), start, is_at_root))
        return true;
    StrVec folders = gdj_gradle_folders_below(discovery->arena, start->godot_root);
    VEC_EACH (folder, folders)
        if (gdj_consult(discovery, *folder, "project.godot").length == 0 &&
            try_build(discovery, *folder, start, false))
            return true;
    return false;
}

static bool try_builds(Discovery *discovery, const Start *start) {
    return try_build(discovery, gradle_root_above(discovery, start->folder), start, false) ||
           (start->godot_root.length && try_godot_root(discovery, start));
}

static Str loose_folder(Discovery *discovery, const Start *start) {
    if (!start->is_file)
        return start->folder;
    Str above_root = gdj_str_copy(discovery->arena, gdj_above_standard_root(start->folder));
    return above_root.length ? above_root : start->godot_root.length ? start->godot_root : start->folder;
}

static bool has_source_within(const Project *project, Str folder) {
    VEC_EACH (source, project->modules.items[0]->sources)
        if (gdj_path_is_within(source->path, folder))
            return true;
    return false;
}

// A gdjls.json marks the root, unless a walk from there would not reach what was asked about.
static void adopt_loose(Discovery *discovery, const Start *start) {
    Str folder = loose_folder(discovery, start);
    Str marked = gdj_folder_holding(discovery, start->folder, CONFIGURATION_FILE);
    gdj_adopt_loose_folder(discovery, marked.length ? marked : folder);
    if (marked.length && marked.length < folder.length && !has_source_within(discovery->project, folder))
        gdj_adopt_loose_folder(discovery, folder);
}

static bool may_be_script(const SourceEntry *source) {
    Arena *arena = gdj_arena_new();
    Str text;
    bool may_be = gdj_read_file(arena, source->path, &text) || gdj_names_godot(source->language, text);
    gdj_arena_free(arena);
    return may_be;
}

// A source that was asked about, or that lies in a Godot project, is never passed over.
static bool may_have_own_scripts(const Project *project, const Start *start) {
    VEC_EACH (source, project->modules.items[0]->sources)
        if (start->godot_root.length || gdj_str_equal(source->path, start->path) || may_be_script(source))
            return true;
    return false;
}

// A folder with no scripts of its own, such as a repository's root, stands for the builds in it.
static void adopt_nested_builds(Discovery *discovery) {
    Project *project = discovery->project;
    GradleProjects projects = {0};
    Str root = project->root;
    VEC_EACH (folder, project->separate_builds) {
        uint32_t before = projects.count;
        gdj_add_godot_projects(gdj_gradle_build(discovery, *folder), &projects);
        if (projects.count > before)
            root = before == 0 ? *folder : project->root;
    }
    if (projects.count)
        gdj_adopt_projects(discovery, root, &projects);
}

static void discover(Discovery *discovery, Str path) {
    Start start = start_at(discovery, path);
    if (try_builds(discovery, &start))
        return;
    Str real_path = gdj_path_real(discovery->arena, path);
    if (!gdj_str_equal(real_path, path)) {
        Start real = start_at(discovery, real_path);
        if (try_builds(discovery, &real))
            return;
    }
    discovery->project->start = path;
    adopt_loose(discovery, &start);
    if (discovery->project->separate_builds.count && !may_have_own_scripts(discovery->project, &start))
        adopt_nested_builds(discovery);
}

Project *gdj_project_discover(Arena *arena, Str path, Str *error) {
    return gdj_project_discover_unsaved(arena, path, (UnsavedTexts){0}, error);
}

Project *gdj_project_discover_unsaved(Arena *arena, Str path, UnsavedTexts unsaved, Str *error) {
    Discovery discovery = {.arena = arena, .unsaved = unsaved, .project = NEW(arena, Project)};
    Str absolute = gdj_path_absolute(arena, path);
    DiskKind kind = gdj_disk_kind(arena, absolute);
    Str nothing;
    if (kind == DISK_FILE || kind == DISK_FOLDER)
        discover(&discovery, absolute);
    else
        gdj_discovery_fail(&discovery, path, gdj_read_head(arena, absolute, 0, &nothing));
    if (discovery.project->mistake.message.length == 0)
        discovery.project->mistake = discovery.mistake;
    *error = discovery.error;
    return error->length ? NULL : discovery.project;
}

static uint64_t with_paths(uint64_t hash, const StrVec *paths) {
    VEC_EACH (path, *paths)
        hash = gdj_str_hash(hash, *path);
    return hash;
}

uint64_t gdj_project_digest(const Project *project) {
    uint64_t hash = with_paths(with_paths(0, &project->directories), &project->separate_builds);
    VEC_EACH (path, project->settings_files) {
        const Str *text = gdj_map_get(&project->settings_texts, *path);
        hash = gdj_str_hash(hash, *path);
        hash = text ? gdj_str_hash(hash + 1, *text) : hash;
    }
    VEC_EACH_VALUE (module, project->modules) {
        hash = gdj_str_hash(hash + module->target, module->godot_root);
        VEC_EACH (source, module->sources)
            hash = gdj_str_hash(hash + source->role, source->path);
    }
    return hash | 1;
}

void gdj_add_builds_below(Arena *arena, const Project *project, Str folder, StrVec *builds) {
    VEC_EACH (build, project->separate_builds)
        if (gdj_is_loose(project) && build->length > folder.length && gdj_path_is_within(*build, folder))
            VEC_PUSH(arena, *builds, gdj_str_copy(arena, *build));
}

bool gdj_has_godot_project(Arena *arena, const Module *module) {
    return gdj_disk_kind(arena, gdj_path_join(arena, module->godot_root, STR("project.godot"))) == DISK_FILE;
}
