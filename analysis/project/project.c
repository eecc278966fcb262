#include "analysis/project/sources.h"

Project *gdj_project_discover(Arena *arena, Str path, Str *error) {
    Project *project = NEW(arena, Project);
    Discovery discovery = {.arena = arena, .project = project};
    project->start = gdj_path_absolute(arena, path);
    DiskKind kind = gdj_disk_kind(arena, project->start);
    if (kind == DISK_NOTHING)
        gdj_discovery_fail(&discovery, path, "no such file or directory");
    Str folder = kind == DISK_FOLDER ? project->start : gdj_path_parent(project->start);
    Str build = gdj_folder_holding(&discovery, folder, BUILD_SCRIPTS);
    project->root = gdj_str_copy(arena, build.length ? build : folder);
    Module *module = NEW(arena, Module);
    *module = (Module){.directory = project->root,
                       .godot_root = project->root,
                       .path = STR("."),
                       .name = STR("game"),
                       .applies_plugin = true,
                       .target = build.length ? TARGET_0_17 : TARGET_DOCUMENTED,
                       .mode = MODE_INFERRED,
                       .languages = ALL_LANGUAGES};
    VEC_PUSH(arena, module->roots, (SourceRoot){.path = project->root, .languages = ALL_LANGUAGES});
    VEC_PUSH(arena, project->modules, module);
    if (kind != DISK_NOTHING)
        gdj_list_sources(&discovery, module);
    *error = discovery.error;
    return error->length ? NULL : project;
}
