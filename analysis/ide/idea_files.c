#include "analysis/ide/idea_files.h"

#include "analysis/project/disk.h"

static void add_candidate(Arena *arena, IdeaFiles *files, Str folder) {
    if (folder.length == 0)
        return;
    Str path = gdj_path_join(arena, folder, STR(".idea/workspace.xml"));
    if (!gdj_idea_files_read(files, path))
        VEC_PUSH(arena, files->candidates, (IdeaFile){.path = path});
}

IdeaFiles gdj_idea_files(Arena *arena, const Project *project, const Module *module) {
    IdeaFiles files = {.component = gdj_target(module->target)->ide_component, .is_outdated = true};
    Str folders[] = {project->root, module->godot_root, module->directory};
    for (size_t i = 0; files.component && i < COUNT_OF(folders); i++)
        add_candidate(arena, &files, folders[i]);
    return files;
}

static void forget_text(IdeaFile *file) {
    gdj_arena_free(file->arena);
    *file = (IdeaFile){.path = file->path};
}

void gdj_idea_files_free(IdeaFiles *files) {
    VEC_EACH (file, files->candidates)
        forget_text(file);
}

bool gdj_idea_files_read(const IdeaFiles *files, Str path) {
    VEC_EACH (file, files->candidates)
        if (gdj_str_equal(path, file->path) || gdj_str_equal(path, gdj_path_parent(file->path)))
            return true;
    return false;
}

void gdj_idea_files_take(IdeaFiles *files, Str path, const Str *text) {
    files->is_outdated |= gdj_idea_files_read(files, path);
    VEC_EACH (file, files->candidates) {
        if (!gdj_str_equal(path, file->path))
            continue;
        Arena *arena = text ? gdj_arena_new() : NULL;
        IdeaFile next = {file->path, arena, text ? gdj_str_copy(arena, *text) : STR(""), text != NULL};
        forget_text(file);
        *file = next;
    }
}

// Returns whether it exists.
static bool load(IdeaFile *file) {
    if (file->is_unsaved)
        return true;
    forget_text(file);
    file->arena = gdj_arena_new();
    if (gdj_read_file(file->arena, file->path, &file->text))
        forget_text(file);
    return file->arena != NULL;
}

// A text that is half written leaves the setting as it was.
static void read_setting(IdeaFiles *files) {
    files->file = NULL;
    VEC_EACH (file, files->candidates) {
        if (!load(file))
            continue;
        if (gdj_read_intellij_setting(file->text, files->component, &files->setting))
            files->file = file;
        return;
    }
    files->setting = (IntellijSetting){0};
}

bool gdj_idea_files_update(IdeaFiles *files) {
    IntellijSetting old = files->setting;
    if (files->is_outdated)
        read_setting(files);
    files->is_outdated = false;
    return old.state != files->setting.state || old.mode != files->setting.mode;
}
