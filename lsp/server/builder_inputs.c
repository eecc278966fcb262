#include "lsp/server/builder_inputs.h"

#include "analysis/freshness/freshness.h"
#include "analysis/project/discovery.h"

#include <uv.h>

enum {
    RESTLESS_BUILDS = 4,
    LATE_NOTICE_NANOSECONDS = 200 * 1000 * 1000, // A build's last writes are noticed after its end.
};

static void add_root(Arena *arena, StrVec *roots, const Module *module) {
    if (module->is_gradle && !gdj_paths_include(roots, module->gradle_root))
        VEC_PUSH(arena, *roots, module->gradle_root);
}

static void add_users(const Served *served, Arena *arena, const Module *owner, StrVec *roots) {
    if (served->workspace->analyses.count == 0) // A mistake in the settings hides who they are.
        add_root(arena, roots, owner);
    VEC_EACH (analysis, served->workspace->analyses) {
        const Module *module = (*analysis)->module;
        bool uses_it = module == owner;
        VEC_EACH (dependency, module->dependencies)
            uses_it |= *dependency == owner;
        if (uses_it)
            add_root(arena, roots, module);
    }
}

// The project's path for it, or empty. Discovery reads a root's properties only if it needs one.
static Str settings_path(const Served *served, Arena *arena, Str identity) {
    StrVec files = {0};
    VEC_EACH (file, served->project->settings_files)
        if (gdj_str_equal(gdj_path_name(*file), gdj_path_name(identity)))
            VEC_PUSH(arena, files, *file);
    VEC_EACH (module, served->project->modules)
        if ((*module)->is_gradle)
            VEC_PUSH(arena, files, gdj_path_join(arena, (*module)->gradle_root, STR("gradle.properties")));
    VEC_EACH (file, files)
        if (gdj_str_equal(gdj_served_identity(served, arena, *file), identity))
            return *file;
    return STR("");
}

// One that lies in no build's folder is part of an included build, which any of them may use.
static void add_readers(const Served *served, Arena *arena, Str settings_file, StrVec *roots) {
    bool has_home = false;
    VEC_EACH (analysis, served->workspace->analyses)
        has_home |= gdj_path_is_within(settings_file, (*analysis)->module->gradle_root);
    VEC_EACH (analysis, served->workspace->analyses)
        if (!has_home || gdj_path_is_within(settings_file, (*analysis)->module->gradle_root))
            add_root(arena, roots, (*analysis)->module);
}

// A new folder counts while it is still empty, since files may come before it is watched.
static void add_folder_users(const Served *served, Arena *arena, Str folder, StrVec *roots) {
    SourceEntry entry;
    bool takes_sources =
        gdj_project_place(served->project, gdj_path_join(arena, folder, STR("Any.kt")), &entry);
    VEC_EACH (module, served->project->modules)
        VEC_EACH (root, (*module)->roots)
            if (!root->is_generated && (gdj_path_is_within(root->path, folder) ||
                                        (takes_sources && gdj_path_is_within(folder, root->path))))
                add_users(served, arena, *module, roots);
}

static bool is_new_or_lost_folder(const Served *served, Arena *arena, Str identity) {
    return gdj_disk_kind(arena, identity) == DISK_FOLDER
               ? !gdj_served_lists_folder(served, gdj_path_real(arena, identity))
               : gdj_served_lists_folder(served, identity);
}

static Str add_roots(const Served *served, Arena *arena, Str identity, StrVec *roots) {
    Str path = gdj_served_path(served, arena, identity);
    VEC_EACH (analysis, served->workspace->analyses)
        if (gdj_is_other_build_input(served->workspace, (*analysis)->module, path))
            add_root(arena, roots, (*analysis)->module);
    if (gdj_is_gradle_file(gdj_path_name(identity))) {
        Str file = settings_path(served, arena, identity);
        if (file.length)
            add_readers(served, arena, file, roots);
        return file.length ? file : path;
    }
    SourceEntry entry;
    const Module *owner = gdj_project_place(served->project, path, &entry);
    if (owner && entry.role == ROLE_SCRIPT)
        add_users(served, arena, owner, roots);
    else if (path.length && is_new_or_lost_folder(served, arena, identity))
        add_folder_users(served, arena, path, roots);
    return path;
}

BuildInput gdj_build_input(const Projects *projects, Arena *arena, Str identity) {
    BuildInput input = {0};
    for (const Served *served = projects->first; served; served = served->next) {
        if (!served->workspace || gdj_is_loose(served->project))
            continue;
        Str path = add_roots(served, arena, identity, &input.roots);
        if (input.roots.count && input.path.length == 0)
            input.path = path;
    }
    return input;
}

typedef struct {
    uint64_t hash;       // 0 if it is not known.
    uint32_t last_build; // During which it changed.
    uint32_t builds;     // How many in a row it changed during.
} Input;

static Input *input_at(InputHistory *history, Str path) {
    if (!history->arena)
        history->arena = gdj_arena_new();
    MapEntry *entry = gdj_map_entry(history->arena, &history->by_path, path);
    if (!entry->value)
        *entry = (MapEntry){gdj_str_copy(history->arena, path), NEW(history->arena, Input)};
    return entry->value;
}

static uint64_t hash_of(Str text) {
    return gdj_str_hash(0, text) | 1;
}

// 0 for a folder, and for a file that is gone or cannot be read.
static uint64_t hash_on_disk(Str path) {
    Arena *arena = gdj_arena_new();
    Str text;
    uint64_t hash = gdj_read_file(arena, path, &text) ? 0 : hash_of(text);
    gdj_arena_free(arena);
    return hash;
}

InputChange gdj_input_change(InputHistory *history, Str path, bool is_saved) {
    Input *input = input_at(history, path);
    uint64_t hash = hash_on_disk(path);
    bool is_same = hash && hash == input->hash, was_restless = input->builds >= RESTLESS_BUILDS;
    input->hash = hash;
    if (is_same && !is_saved)
        return INPUT_SAME;
    if (is_saved ||
        (!history->is_building && uv_hrtime() - history->build_end_time > LATE_NOTICE_NANOSECONDS)) {
        input->builds = input->last_build = 0;
        return is_same && !was_restless ? INPUT_SAME : INPUT_CHANGED;
    }
    if (input->last_build != history->builds)
        input->builds = input->last_build + 1 == history->builds ? input->builds + 1 : 1;
    input->last_build = history->builds;
    return input->builds >= RESTLESS_BUILDS ? INPUT_RESTLESS : INPUT_CHANGED;
}

// The build is about to read the sources, so writing the same text again will be no change.
void gdj_inputs_start_build(InputHistory *history, const Workspace *workspace) {
    history->builds += !history->is_building;
    history->is_building = true;
    VEC_EACH (file, workspace->store->files) {
        if ((*file)->unit && !(*file)->has_unsaved_text)
            input_at(history, (*file)->path)->hash = hash_of((*file)->text);
    }
}

void gdj_inputs_end_build(InputHistory *history) {
    if (history->is_building)
        history->build_end_time = uv_hrtime();
    history->is_building = false;
}

void gdj_input_history_free(InputHistory *history) {
    gdj_arena_free(history->arena);
}
