#include "analysis/resources/resources.h"

#include "analysis/project/disk.h"
#include "analysis/resources/tree.h"

typedef struct {
    Arena *arena;
    GodotRoots roots;
} ResourceSurvey;

Str gdj_root_path(const GodotRoot *root) {
    return root->top->resource.path;
}

Analysis *gdj_root_analysis(const GodotRoot *root) {
    return root->workspace->analyses.items[root->analysis_index];
}

bool gdj_is_gdj_game(const GodotRoot *root) {
    return !root->binds_sources;
}

static GodotRoot *innermost_root(const ResourceSurvey *survey, Str path) {
    GodotRoot *innermost = NULL;
    VEC_EACH (root, survey->roots)
        if (gdj_path_is_within(path, gdj_root_path(*root)) &&
            (!innermost || gdj_root_path(*root).length > gdj_root_path(innermost).length))
            innermost = *root;
    return innermost;
}

static GodotRoot *root_at(const ResourceSurvey *survey, Str path) {
    GodotRoot *root = innermost_root(survey, path);
    return root && gdj_str_equal(gdj_root_path(root), path) ? root : NULL;
}

GodotRoots gdj_godot_roots(Workspace *workspace) {
    const ResourceSurvey *survey = gdj_survey(workspace, &gdj_resource_survey);
    return survey->roots;
}

GodotRoot *gdj_root_around(Workspace *workspace, Str path) {
    return innermost_root(gdj_survey(workspace, &gdj_resource_survey), path);
}

GodotRoot *gdj_root_of_module(Workspace *workspace, const Module *module) {
    return module->is_library ? NULL
                              : root_at(gdj_survey(workspace, &gdj_resource_survey), module->godot_root);
}

static bool is_new_game(const ResourceSurvey *survey, const Module *module) {
    return !module->is_library && module->godot_root.length && !root_at(survey, module->godot_root) &&
           gdj_disk_kind(survey->arena,
                         gdj_path_join(survey->arena, module->godot_root, STR("project.godot"))) == DISK_FILE;
}

static void *start(Workspace *workspace) {
    Arena *arena = gdj_arena_new();
    ResourceSurvey *survey = NEW(arena, ResourceSurvey);
    survey->arena = arena;
    for (uint32_t i = 0; i < workspace->analyses.count; i++) {
        const Module *module = workspace->analyses.items[i]->module;
        if (!is_new_game(survey, module))
            continue;
        GodotRoot *root = NEW(arena, GodotRoot);
        *root =
            (GodotRoot){.arena = arena,
                        .workspace = workspace,
                        .analysis_index = i,
                        .binds_sources = !gdj_target_has(gdj_target(module->target), TRAIT_ATTACHES_BY_GDJ),
                        .index_arena = gdj_arena_new()};
        gdj_plant_tree(root, module->godot_root);
        VEC_PUSH(arena, survey->roots, root);
    }
    return survey;
}

static void release(GodotRoot *root) {
    VEC_EACH (entry, root->entries) {
        gdj_keep_on_heap(&(*entry)->unsaved_text, NULL);
        gdj_keep_on_heap(&(*entry)->name, NULL);
    }
    for (ResourceKind kind = 0; kind <= RESOURCE_OTHER; kind++)
        gdj_forget_lookups(root, kind);
    gdj_arena_free(root->index_arena);
    gdj_arena_free(root->changes_arena);
}

static void stop(void *state) {
    ResourceSurvey *survey = state;
    VEC_EACH (root, survey->roots)
        release(*root);
    gdj_arena_free(survey->arena);
}

static void list_folders(void *state, Arena *arena, StrVec *folders) {
    const ResourceSurvey *survey = state;
    VEC_EACH (root, survey->roots)
        VEC_EACH (entry, (*root)->entries)
            if ((*entry)->is_watched)
                VEC_PUSH(arena, *folders, (*entry)->resource.path);
}

static bool reads(void *state, Arena *scratch, Str path) {
    (void)scratch;
    const GodotRoot *root = innermost_root(state, path);
    return root && gdj_tree_covers(root, path);
}

static void take(void *state, Str path, const Str *text) {
    gdj_tree_take(innermost_root(state, path), path, text);
}

// -- Findings

// Each name's files are added once, however many of them have changed.
static void add_namesakes(GodotRoot *root, Arena *arena, Str name, Map *added, StrVec *changed) {
    Resources files = gdj_files_named(root, name);
    if (files.count == 0 || gdj_map_get(added, name))
        return;
    gdj_map_put(arena, added, name, root);
    VEC_EACH (file, files)
        VEC_PUSH(arena, *changed, (*file)->path);
}

// A source that was checked again may have become a script, which makes its namesakes matter.
static void add_changed_paths(GodotRoot *root, Arena *arena, const SourceFiles *checked, StrVec *changed) {
    Map added = {0};
    VEC_EACH (file, root->to_review) {
        if (!gdj_is_script_kind((*file)->resource.kind))
            continue;
        VEC_PUSH(arena, *changed, (*file)->resource.path);
        add_namesakes(root, arena, (*file)->name, &added, changed);
    }
    VEC_EACH (change, root->changes)
        add_namesakes(root, arena, change->old_name, &added, changed);
    VEC_EACH (source, *checked) {
        const Resource *resource = gdj_resource_at(root, (*source)->path);
        if (resource && gdj_files_named(root, gdj_scanned_name(resource)).count > 1)
            add_namesakes(root, arena, gdj_scanned_name(resource), &added, changed);
    }
}

static void add_changed_markers(GodotRoot *root, Arena *arena, const SourceFiles *checked, bool was_listed,
                                StrVec *changed) {
    VEC_EACH (folder, root->marked_folders) {
        bool has_changed = was_listed;
        for (uint32_t i = 0; !has_changed && i < checked->count; i++)
            has_changed = gdj_path_is_within(checked->items[i]->path, (*folder)->resource.path);
        if (has_changed)
            VEC_PUSH(arena, *changed, (*folder)->facts->marker);
    }
}

static void add_faulty_folders(const GodotRoot *root, Arena *arena, StrVec *paths) {
    VEC_EACH_VALUE (folder, root->faulty_folders)
        VEC_PUSH(arena, *paths, folder->resource.path);
}

static void update(void *state, Arena *arena, const SourceFiles *checked, StrVec *changed) {
    const ResourceSurvey *survey = state;
    VEC_EACH (root, survey->roots) {
        bool was_listed = (*root)->to_list.count > 0;
        gdj_refresh_tree(*root);
        add_changed_markers(*root, arena, checked, was_listed, changed);
        if (was_listed)
            add_faulty_folders(*root, arena, changed);
        bool was_walked = (*root)->is_walked;
        gdj_review_files(*root);
        if (was_walked) // After the start, the workspace asks for all paths instead.
            add_changed_paths(*root, arena, checked, changed);
        (*root)->to_review.count = 0;
    }
}

static const Resource *script_at(const ResourceSurvey *survey, Str path) {
    const GodotRoot *root = innermost_root(survey, path);
    const Resource *resource = root ? gdj_resource_at(root, path) : NULL;
    return resource && gdj_is_script_kind(resource->kind) ? resource : NULL;
}

static void check_script(Arena *arena, const Resource *resource, Findings *findings) {
    if (!resource || !resource->root->binds_sources)
        return;
    gdj_check_binding(arena, resource, findings);
    gdj_check_duplicates(arena, resource, findings);
}

static void check_listing(Arena *arena, const Entry *folder, Findings *findings) {
    if (folder && folder->is_watched && folder->facts->fault)
        VEC_PUSH(arena, *findings,
                 (Finding){RULE_UNREADABLE_SCENE, SEVERITY_ERROR,
                           .message = gdj_str_format(arena, "the scenes in this folder cannot be checked: %s",
                                                     folder->facts->fault)});
}

static void add_findings(void *state, Arena *arena, Str path, Findings *findings) {
    const GodotRoot *root = innermost_root(state, path);
    if (!root)
        return;
    const Entry *folder = gdj_map_get(&root->by_path, gdj_path_parent(path));
    if (folder && gdj_str_equal(folder->facts->marker, path))
        gdj_check_ignored_folder(arena, folder, findings);
    check_listing(arena, gdj_map_get(&root->by_path, path), findings);
    check_script(arena, script_at(state, path), findings);
}

static void list_paths(void *state, Arena *arena, StrVec *paths) {
    const ResourceSurvey *survey = state;
    VEC_EACH_VALUE (root, survey->roots) {
        add_faulty_folders(root, arena, paths);
        VEC_EACH_VALUE (entry, root->entries) {
            const Resource *resource = &entry->resource;
            Findings findings = {0};
            if (resource->is_present && gdj_is_script_kind(resource->kind))
                check_script(arena, resource, &findings);
            else
                gdj_check_ignored_folder(arena, entry, &findings);
            if (findings.count)
                VEC_PUSH(arena, *paths, resource->is_present ? resource->path : entry->facts->marker);
        }
    }
}

static bool text_of(void *state, Arena *arena, Str path, Str *text) {
    const Resource *resource = script_at(state, path);
    if (resource)
        *text = gdj_script_text(arena, resource);
    return resource != NULL;
}

const SurveyKind gdj_resource_survey = {.start = start,
                                        .stop = stop,
                                        .list_folders = list_folders,
                                        .reads = reads,
                                        .take = take,
                                        .update = update,
                                        .list_paths = list_paths,
                                        .add_findings = add_findings,
                                        .text_of = text_of};
