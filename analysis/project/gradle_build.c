#include "analysis/project/gradle_build.h"

#include "analysis/project/catalog.h"
#include "analysis/project/gradle_value.h"
#include "analysis/project/sources.h"

enum { DEEPEST_SEARCH = 3 };

static void add_folders_below(Arena *arena, Str folder, int depth, StrVec *found) {
    Listing listing;
    gdj_list_folder(arena, folder, &listing);
    if (depth > 0 && gdj_listing_has(&listing, SETTINGS_SCRIPTS " " BUILD_SCRIPTS)) {
        VEC_PUSH(arena, *found, folder);
        return;
    }
    VEC_EACH (entry, listing)
        if (entry->kind == DISK_FOLDER && depth < DEEPEST_SEARCH && !gdj_is_hidden(entry->name) &&
            !gdj_is_output_name(entry->name) && !gdj_str_is_one_of(entry->name, "src buildSrc"))
            add_folders_below(arena, gdj_path_join(arena, folder, entry->name), depth + 1, found);
}

StrVec gdj_gradle_folders_below(Arena *arena, Str folder) {
    StrVec found = {0};
    add_folders_below(arena, folder, 0, &found);
    return found;
}

static Str child_path(const GradleProject *parent, Str name) {
    return gdj_str_format(parent->build->arena, "%.*s:%.*s", STR_ARG(parent->path), STR_ARG(name));
}

GradleProject *gdj_gradle_project(const GradleProject *from, Str path) {
    if (gdj_str_is(path, ":"))
        return gdj_root_project(from->build);
    if (!gdj_str_starts_with(path, STR(":")))
        path = child_path(from, path);
    GradleProject *project = gdj_map_get(&from->build->projects_by_path, path);
    return project && gdj_str_equal(project->path, path) ? project : NULL;
}

static void set_path(GradleProject *project, Str name) {
    GradleBuild *build = project->build;
    project->path = project->parent ? child_path(project->parent, name) : STR("");
    gdj_map_put(build->arena, &build->projects_by_path, project->path, project);
}

static GradleProject *add_project(GradleBuild *build, GradleProject *parent, Str name, Str directory) {
    GradleProject *project = NEW(build->arena, GradleProject);
    *project = (GradleProject){.build = build, .parent = parent, .name = name, .directory = directory};
    set_path(project, name);
    VEC_PUSH(build->arena, build->projects, project);
    return project;
}

// Including `:a:b` also includes `:a`.
static GradleProject *include(GradleBuild *build, Str path, char separator) {
    GradleProject *project = gdj_root_project(build);
    Str directory = build->root;
    for (int depth = 0; path.length && depth < MOST_STEPS; depth++) {
        Str name = gdj_str_cut(&path, separator);
        if (name.length == 0)
            continue;
        directory = gdj_path_join(build->arena, directory, name);
        GradleProject *child = gdj_gradle_project(project, name);
        project = child ? child : add_project(build, project, name, directory);
    }
    return project;
}

// Code that computes its includes nearly always lists the folders that have a build script.
static void include_folders_below(GradleBuild *build) {
    StrVec folders = gdj_gradle_folders_below(build->arena, build->root);
    VEC_EACH (folder, folders)
        if (gdj_consult(build->discovery, *folder, SETTINGS_SCRIPTS).length == 0)
            include(build, gdj_path_relative(build->arena, build->root, *folder), '/');
}

static void read_include(GradleBuild *build, const Step *step) {
    CodeVec paths = gdj_code_elements(build->arena, step->arguments);
    VEC_EACH (code, paths) {
        Setting path = gdj_gradle_string(gdj_root_project(build), *code);
        if (!gdj_is_known(path)) {
            include_folders_below(build);
            continue;
        }
        GradleProject *project = include(build, path.text, ':');
        if (gdj_str_is(step->name, "includeFlat"))
            project->directory = gdj_path_join(build->arena, gdj_path_parent(build->root), path.text);
    }
}

// `rootProject.name = ...`, `project(":a").projectDir = ...`
static void read_project_setting(GradleBuild *build, Steps steps) {
    GradleProject *root = gdj_root_project(build), *project = root;
    const Step *lookup = gdj_steps_take(&steps, "project findProject");
    if (lookup)
        project = gdj_gradle_project(root, gdj_gradle_string(root, lookup->arguments).text);
    else if (!gdj_steps_take(&steps, "rootProject"))
        return;
    gdj_steps_take(&steps, "apply");
    const Step *property = gdj_steps_take(&steps, "name projectDir buildFileName");
    const Step *assignment = property ? gdj_steps_take(&steps, "=") : NULL;
    Setting value = assignment ? gdj_gradle_string(root, assignment->arguments) : (Setting){0};
    if (!project || !gdj_is_known(value))
        return;
    if (gdj_str_is(property->name, "projectDir")) {
        project->directory = gdj_path_join(build->arena, build->root, value.text);
    } else if (gdj_str_is(property->name, "buildFileName")) {
        project->build_file_name = gdj_str_copy(build->arena, value.text);
    } else {
        project->name = value.text;
        set_path(project, value.text);
    }
}

static void add_catalog(GradleBuild *build, Str name, Str path) {
    const TextFile *file = gdj_discovery_read(build->discovery, path);
    if (file)
        gdj_map_put(build->arena, &build->catalogs, name, gdj_catalog_read(build->arena, file));
}

// `versionCatalogs { create("libs") { from(files("...")) } }`
static void read_catalog_setting(GradleBuild *build, Steps steps) {
    if (!gdj_steps_seek(&steps, "versionCatalogs") || steps.count != 2 ||
        !gdj_str_is(steps.items[1].name, "from"))
        return;
    CodeVec files = gdj_code_elements(build->arena, steps.items[1].arguments);
    VEC_EACH (file, files) {
        Setting path = gdj_gradle_path(gdj_root_project(build), *file);
        if (gdj_is_known(path) && gdj_disk_kind(build->arena, path.text) != DISK_NOTHING)
            add_catalog(build, steps.items[0].name, path.text);
    }
}

static void add_included_build(GradleBuild *build, Str root) {
    if (gdj_disk_kind(build->arena, root) == DISK_FOLDER && !gdj_paths_include(&build->included_builds, root))
        VEC_PUSH(build->arena, build->included_builds, root);
}

static void read_setting(GradleBuild *build, Steps steps) {
    read_project_setting(build, steps);
    read_catalog_setting(build, steps);
    const Step *step = gdj_steps_seek(&steps, "include includeFlat includeBuild");
    if (step && gdj_str_is(step->name, "includeBuild"))
        add_included_build(build, gdj_gradle_path(gdj_root_project(build), step->arguments).text);
    else if (step)
        read_include(build, step);
}

static void read_build_script(GradleProject *project) {
    Discovery *discovery = project->build->discovery;
    const char *names = project->build_file_name.length ? project->build_file_name.data : BUILD_SCRIPTS;
    project->script = gdj_gradle_script(discovery, gdj_consult(discovery, project->directory, names));
    project->build_directory = gdj_path_join(discovery->arena, project->directory, STR("build"));
}

GradleBuild *gdj_gradle_build(Discovery *discovery, Str root) {
    GradleBuild *build = gdj_map_get(&discovery->builds, root);
    if (build)
        return build;
    build = NEW(discovery->arena, GradleBuild);
    *build = (GradleBuild){.discovery = discovery, .arena = discovery->arena, .root = root};
    gdj_map_put(build->arena, &discovery->builds, root, build);
    add_project(build, NULL, gdj_path_name(root), root);
    add_included_build(build, gdj_path_join(build->arena, root, STR("buildSrc")));
    add_catalog(build, STR("libs"), gdj_consult(discovery, root, "gradle/libs.versions.toml"));
    const GradleScript *settings =
        gdj_gradle_script(discovery, gdj_consult(discovery, root, SETTINGS_SCRIPTS));
    if (settings)
        build->settings = settings->statements;
    VEC_EACH (statement, build->settings)
        read_setting(build, statement->steps);
    VEC_EACH (project, build->projects)
        read_build_script(*project);
    return build;
}
