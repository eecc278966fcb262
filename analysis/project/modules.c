#include "analysis/project/modules.h"

#include "analysis/project/dependencies.h"
#include "analysis/project/godot_settings.h"
#include "analysis/project/gradle_plugins.h"
#include "analysis/project/overrides.h"
#include "analysis/project/release.h"
#include "analysis/project/source_roots.h"
#include "analysis/project/sources.h"

#include <stdlib.h>

static Module *default_module(Arena *arena, Str directory, Str name) {
    Module *module = NEW(arena, Module);
    *module = (Module){.directory = directory,
                       .godot_root = directory,
                       .name = gdj_str_copy(arena, name),
                       .mode = MODE_INFERRED,
                       .languages = ALL_LANGUAGES};
    return module;
}

static Module *module_of(GradleProject *project) {
    if (project->module)
        return project->module;
    Module *module = project->module =
        default_module(project->build->arena, project->directory, project->name);
    module->is_gradle = true;
    module->gradle_root = project->build->root;
    module->gradle_path = project->path;
    module->build_script = project->script ? project->script->file.path : STR("");
    module->plugin_origin = project->plugin_origin;
    module->applies_plugin = project->applies_godot;
    module->build_directory = project->build_directory;
    if (project->applies_godot) {
        gdj_read_godot_settings(project, module);
        module->plugin_version = gdj_godot_plugin_version(project).text;
    }
    gdj_read_source_roots(project, module);
    return module;
}

static void add_project(GradleProjects *projects, GradleProject *project) {
    VEC_EACH (known, *projects)
        if (*known == project)
            return;
    VEC_PUSH(project->build->arena, *projects, project);
}

static void add_dependency(Arena *arena, Module *module, Module *dependency) {
    VEC_EACH (known, module->dependencies)
        if (*known == dependency)
            return;
    if (dependency != module)
        VEC_PUSH(arena, module->dependencies, dependency);
}

static void add_indirect_dependencies(Arena *arena, Module *module) {
    for (uint32_t i = 0; i < module->dependencies.count; i++) {
        const Module *dependency = module->dependencies.items[i];
        VEC_EACH (indirect, dependency->dependencies)
            add_dependency(arena, module, *indirect);
    }
}

void gdj_add_godot_projects(GradleBuild *build, GradleProjects *projects) {
    gdj_gradle_configure(build);
    uint32_t first = projects->count;
    VEC_EACH (project, build->projects)
        if ((*project)->applies_godot)
            add_project(projects, *project);
    for (uint32_t i = first; i < projects->count; i++) {
        Module *module = module_of(projects->items[i]);
        GradleProjects dependencies = gdj_read_dependencies(projects->items[i], build);
        VEC_EACH (dependency, dependencies) {
            add_project(projects, *dependency);
            add_dependency(build->arena, module, module_of(*dependency));
        }
    }
    VEC_EACH (project, *projects)
        add_indirect_dependencies(build->arena, (*project)->module);
}

static void adopt(Discovery *discovery, const GradleProject *source, Module *module) {
    Str root = discovery->project->root;
    module->path = gdj_path_relative(discovery->arena, root, module->directory);
    // In a folder of several builds, each has the configuration that it would have alone.
    bool is_nested = source && gdj_path_is_within(source->build->root, root);
    gdj_configure_module(discovery, is_nested ? source->build->root : root, module);
    gdj_list_sources(discovery, module);
    Str settings =
        module->godot_root.length ? gdj_consult(discovery, module->godot_root, "project.godot") : STR("");
    // Its scenes would otherwise pass unchecked, as if there were no game.
    if (settings.length && gdj_disk_kind(discovery->arena, settings) == DISK_OTHER)
        gdj_discovery_fail(discovery, settings, "not a regular file");
    if (module->applies_plugin && !gdj_configures(module->configuration, KEY_TARGET))
        gdj_detect_target(discovery, source, module);
}

// A plain JVM module is only ever read for a Godot module that depends on it.
static void lend_target(const Module *module) {
    VEC_EACH (dependency, module->dependencies) {
        if (module->applies_plugin && !(*dependency)->applies_plugin) {
            (*dependency)->target = module->target;
            (*dependency)->target_origin = module->target_origin;
        }
    }
}

static int compare_modules(const void *a, const void *b) {
    return gdj_str_compare((*(Module *const *)a)->path, (*(Module *const *)b)->path);
}

static void start_over(Project *project, Str root) {
    *project = (Project){.root = root,
                         .start = project->start,
                         .settings_files = project->settings_files,
                         .settings_texts = project->settings_texts};
}

void gdj_adopt_projects(Discovery *discovery, Str root, const GradleProjects *projects) {
    Project *project = discovery->project;
    start_over(project, root);
    VEC_EACH (source, *projects)
        VEC_PUSH(discovery->arena, project->modules, (*source)->module);
    VEC_EACH (source, *projects)
        adopt(discovery, *source, (*source)->module);
    VEC_EACH (module, project->modules)
        lend_target(*module);
    qsort(project->modules.items, project->modules.count, sizeof(Module *), compare_modules);
}

static Module *add_loose_module(Arena *arena, Project *project) {
    Module *module = default_module(arena, project->root, STR("game"));
    module->applies_plugin = true;
    VEC_PUSH(arena, module->roots, (SourceRoot){.path = project->root, .languages = ALL_LANGUAGES});
    VEC_PUSH(arena, project->modules, module);
    return module;
}

Project *gdj_lone_file_project(Arena *arena, Str path) {
    Project *project = NEW(arena, Project);
    *project =
        (Project){.root = gdj_str_copy(arena, gdj_path_parent(path)), .start = gdj_str_copy(arena, path)};
    Module *module = add_loose_module(arena, project);
    module->path = STR(".");
    module->target = TARGET_DOCUMENTED;
    module->has_external_dependencies = true; // Its neighbours.
    return project;
}

void gdj_adopt_loose_folder(Discovery *discovery, Str folder) {
    start_over(discovery->project, folder);
    Module *module = add_loose_module(discovery->arena, discovery->project);
    Str godot_root = gdj_folder_holding(discovery, folder, "project.godot");
    module->godot_root = godot_root.length ? godot_root : folder;
    module->absorbs_subprojects = gdj_consult(discovery, folder, SETTINGS_SCRIPTS).length > 0;
    adopt(discovery, NULL, module);
}
