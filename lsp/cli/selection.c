#include "lsp/cli/selection.h"

#include "analysis/project/configuration.h"
#include "analysis/project/sources.h"
#include "analysis/rules/filter.h"
#include "lsp/surveys.h"

#include <stdlib.h>

Str gdj_shown_path(const Selection *selection, Str path) {
    return gdj_path_relative(selection->arena, selection->working_directory, path);
}

Position gdj_next_position(const LineIndex *lines, Str text, uint32_t offset, ColumnMark *mark) {
    uint32_t line = gdj_lines_find(lines, offset);
    return (Position){line + 1,
                      gdj_column(text, (Span){lines->items[line], offset}, gdj_utf8_count, mark) + 1};
}

static Position position_of(const LineIndex *lines, Str text, uint32_t offset) {
    return gdj_next_position(lines, text, offset, &(ColumnMark){0});
}

Str gdj_origin_text(const Selection *selection, const Origin *origin, const char *flag) {
    if (origin->kind == ORIGIN_OVERRIDE)
        return gdj_str(flag);
    StrBuilder text = {.arena = selection->arena};
    gdj_append(&text, origin->kind == ORIGIN_COMPUTED
                          ? STR("assumed, since only Gradle can compute the real one")
                          : origin->evidence);
    if (origin->path.length) {
        LineIndex lines = gdj_lines_index(selection->arena, origin->text);
        gdj_append_format(&text, "%s%.*s", text.length ? ", " : "",
                          STR_ARG(gdj_shown_path(selection, origin->path)));
        if (origin->text.length)
            gdj_append_format(&text, ":%u", position_of(&lines, origin->text, origin->span.start).line);
    }
    if (origin->kind == ORIGIN_COMPUTED && flag)
        gdj_append_format(&text, "; set it with %s", flag);
    return text.length ? gdj_built(&text) : STR("the default");
}

// Says what is wrong with the project's configuration, if anything is.
static bool is_sound(const Selection *selection, Arena *arena, const Project *project) {
    Mistake mistake = gdj_configuration_mistake(arena, project);
    if (mistake.message.length == 0)
        return true;
    LineIndex lines = gdj_lines_index(arena, mistake.origin.text);
    Position place = position_of(&lines, mistake.origin.text, mistake.origin.span.start);
    gdj_complain(selection->arena, "%.*s:%u:%u: %.*s",
                 STR_ARG(gdj_shown_path(selection, mistake.origin.path)), place.line, place.column,
                 STR_ARG(mistake.message));
    return false;
}

static Project *discover(const Selection *selection, Arena *arena, Str path) {
    Str error = STR("the path is empty");
    Project *project = path.length ? gdj_project_discover(arena, path, &error) : NULL;
    if (!project)
        gdj_complain(selection->arena, "%.*s", STR_ARG(error));
    return project;
}

Project *gdj_find_project(const Selection *selection, Arena *arena, Str path) {
    Project *project = discover(selection, arena, path);
    return project && is_sound(selection, arena, project) ? project : NULL;
}

// A commit hook gives hundreds of files, which mostly lie in one project. It is to be sought only once.
typedef struct {
    Discovery landmarks;
    Map by_folder;   // The workspace of an earlier file in that folder.
    Map by_landmark; // That of a Gradle build, by the nearest folder above the file that marks a project.
} Finder;

static Str landmark_above(Finder *finder, Str path) {
    return gdj_folder_holding(&finder->landmarks, gdj_path_parent(path),
                              SETTINGS_SCRIPTS " " BUILD_SCRIPTS " project.godot " CONFIGURATION_FILE);
}

static Workspace *open_workspace_with(const Selection *selection, Finder *finder, Str file) {
    VEC_EACH (workspace, selection->workspaces)
        if (gdj_map_get(&(*workspace)->store->by_path, file))
            return *workspace;
    Workspace *known = gdj_map_get(&finder->by_folder, gdj_path_parent(file));
    if (known || !finder->by_landmark.count)
        return known;
    known = gdj_map_get(&finder->by_landmark, landmark_above(finder, file));
    const Module *module = known ? gdj_module_around(known, file) : NULL;
    return module && (gdj_path_is_within(file, module->directory) ||
                      gdj_path_is_within(file, module->godot_root))
               ? known
               : NULL;
}

static void remember_workspace(Arena *arena, Finder *finder, Str file, const Workspace *workspace) {
    gdj_map_put(arena, &finder->by_folder, gdj_path_parent(file), workspace);
    if (!gdj_is_loose(workspace->project))
        gdj_map_put(arena, &finder->by_landmark, landmark_above(finder, file), workspace);
}

static Workspace *workspace_at(Workspaces workspaces, Str root) {
    VEC_EACH_VALUE (workspace, workspaces)
        if (gdj_str_equal(workspace->project->root, root))
            return workspace;
    return NULL;
}

// Takes `arena`, which holds `project`.
static Workspace *workspace_of(const Arguments *arguments, Selection *selection, Arena *arena,
                               Project *project) {
    Workspace *selected = workspace_at(selection->workspaces, project->root);
    Workspace *workspace = selected ? selected : workspace_at(arguments->lent_workspaces, project->root);
    if (workspace) {
        gdj_arena_free(arena);
    } else {
        workspace = gdj_workspace_new(arena, project, arguments->options);
        VEC_PUSH(selection->arena, selection->own_workspaces, workspace);
    }
    if (!selected)
        VEC_PUSH(selection->arena, selection->workspaces, workspace);
    return workspace;
}

static Workspace *workspace_for(const Arguments *arguments, Selection *selection, Finder *finder, Str path,
                                Str *start) {
    *start = gdj_path_absolute(selection->arena, path);
    bool is_file = gdj_disk_kind(selection->arena, *start) == DISK_FILE;
    Workspace *known = is_file ? open_workspace_with(selection, finder, *start) : NULL;
    if (known)
        return known;
    Arena *arena = gdj_arena_new();
    Project *project = gdj_find_project(selection, arena, path);
    if (!project) {
        gdj_arena_free(arena);
        return NULL;
    }
    bool is_respelled = !gdj_str_equal(*start, project->start);
    *start = gdj_str_copy(selection->arena, project->start);
    Workspace *workspace = workspace_of(arguments, selection, arena, project);
    if (is_file && !is_respelled)
        remember_workspace(selection->arena, finder, *start, workspace);
    return workspace;
}

static bool covers_module(Str start, const Module *module) {
    return gdj_path_is_within(module->directory, start) ||
           (module->godot_root.length && gdj_path_is_within(module->godot_root, start));
}

static SelectedModule *selected_module(Selection *selection, Workspace *workspace, Analysis *analysis) {
    VEC_EACH (module, selection->modules)
        if (module->analysis == analysis)
            return module;
    VEC_PUSH(selection->arena, selection->modules,
             (SelectedModule){.workspace = workspace, .analysis = analysis});
    return &VEC_LAST(selection->modules);
}

// A file that does not so much as name Godot, in a project where none does, cannot be a script.
static bool may_hold_scripts(const Analysis *analysis) {
    VEC_EACH (file, analysis->files) {
        const SourceFile *source = (*file)->source;
        if ((*file)->is_present && (!source->unit || source->unit->errors.count ||
                                    gdj_names_godot(source->unit->language, source->text)))
            return true;
    }
    return analysis->module->is_gradle && analysis->module->applies_plugin;
}

// Those among which the files at or below `start` are.
static ModuleFiles files_to_search(Arena *arena, const Analysis *analysis, Str start, bool is_file) {
    if (!is_file)
        return analysis->files;
    ModuleFiles files = {0};
    ModuleFile *file = gdj_map_get(&analysis->files_by_path, start);
    if (file && !file->compiled)
        VEC_PUSH(arena, files, file);
    return files;
}

static bool select_files(Selection *selection, Workspace *workspace, Str start, bool is_file) {
    bool has_any = false;
    gdj_map_put(selection->arena, &selection->starts, start, workspace);
    VEC_EACH (analysis, workspace->analyses) {
        bool is_covered = covers_module(start, (*analysis)->module);
        if (!may_hold_scripts(*analysis))
            continue;
        Str godot_root = (*analysis)->module->godot_root;
        // Scenes may lie there, and a game whose scripts have all been deleted still has a last build.
        if (godot_root.length && !gdj_language_of_path(start, &(Language){0}) &&
            (is_covered || gdj_path_is_within(start, godot_root)) &&
            gdj_has_godot_project(selection->arena, (*analysis)->module)) {
            selected_module(selection, workspace, *analysis);
            has_any = true;
        }
        VEC_EACH (file, files_to_search(selection->arena, *analysis, start, is_file)) {
            if (!(*file)->is_present || (*file)->role == ROLE_GENERATED ||
                (!is_covered && !gdj_path_is_within((*file)->source->path, start)))
                continue;
            SelectedModule *module = selected_module(selection, workspace, *analysis);
            if (gdj_is_selectable(*file))
                VEC_PUSH(selection->arena, module->files, *file);
            has_any = true;
        }
    }
    return has_any;
}

// False if one of them cannot be opened.
static bool select_games_below(const Arguments *arguments, Selection *selection, const Project *project,
                               Str start, bool *has_any) {
    StrVec builds = {0};
    gdj_add_builds_below(selection->arena, project, start, &builds);
    for (uint32_t i = 0; i < builds.count; i++) {
        Arena *arena = gdj_arena_new();
        Project *nested = discover(selection, arena, builds.items[i]);
        bool has_failed = !nested || (!gdj_is_loose(nested) && !is_sound(selection, arena, nested));
        if (!has_failed && !gdj_is_loose(nested)) {
            Str nested_start = gdj_str_copy(selection->arena, nested->start);
            *has_any |= select_files(selection, workspace_of(arguments, selection, arena, nested),
                                     nested_start, false);
            continue;
        }
        if (!has_failed)
            gdj_add_builds_below(selection->arena, nested, nested->start, &builds);
        gdj_arena_free(arena);
        if (has_failed)
            return false;
    }
    return true;
}

// A list of changed files has pictures and notes too, which must not bring in their whole project.
static bool is_unrelated_file(Arena *arena, Str path) {
    Str file = gdj_path_absolute(arena, path);
    return gdj_disk_kind(arena, file) == DISK_FILE && !gdj_language_of_path(file, &(Language){0}) &&
           !gdj_is_scene_path(file) &&
           !gdj_str_is_one_of(gdj_str_after_last(file, '.'), "kts gradle properties toml godot gdj jar") &&
           !gdj_str_is_one_of(gdj_path_name(file), CONFIGURATION_FILE " workspace.xml");
}

static bool select_path(const Arguments *arguments, Selection *selection, Finder *finder, Str path) {
    if (arguments->command == COMMAND_CHECK && is_unrelated_file(selection->arena, path)) {
        gdj_complain(selection->arena, "%.*s: this is no source, scene or build file, so it was skipped",
                     STR_ARG(path));
        return true;
    }
    Str start;
    Language language;
    Workspace *workspace = workspace_for(arguments, selection, finder, path, &start);
    if (!workspace)
        return false;
    bool is_source = gdj_language_of_path(start, &language),
         is_file = gdj_disk_kind(selection->arena, start) != DISK_FOLDER;
    // Any other file, such as a build script, stands for its project.
    bool is_single = is_file && (is_source || gdj_is_scene_path(start));
    if (is_file && !is_single)
        start = workspace->project->root;
    if (is_file && arguments->command == COMMAND_CHECK && gdj_map_get(&selection->starts, start) == workspace)
        return true;
    bool has_any = select_files(selection, workspace, start, is_single);
    if (!select_games_below(arguments, selection, workspace->project, start, &has_any))
        return false;
    if (has_any)
        return true;
    // A commit hook names every changed file, tests and other programs too.
    bool is_skipped = is_file && arguments->command == COMMAND_CHECK;
    gdj_complain(selection->arena, "%.*s: %s%s", STR_ARG(path),
                 is_source ? "this is not a source of any Godot module"
                           : "no Godot scripts in Kotlin, Java or Scala were found here",
                 is_skipped ? ", so it was skipped" : "");
    return is_skipped;
}

bool gdj_is_selectable(const ModuleFile *file) {
    return file->role != ROLE_GENERATED && !gdj_is_excluded(file->owner->configuration, file->source->path);
}

static int compare_paths(const void *a, const void *b) {
    return gdj_str_compare((*(ModuleFile *const *)a)->source->path, (*(ModuleFile *const *)b)->source->path);
}

void gdj_sort_files(ModuleFiles *files) {
    if (files->count)
        qsort((void *)files->items, files->count, sizeof(ModuleFile *), compare_paths);
    uint32_t kept = 0;
    VEC_EACH (file, *files)
        if (kept == 0 || files->items[kept - 1] != *file)
            files->items[kept++] = *file;
    files->count = kept;
}

Selection gdj_empty_selection(Arena *arena) {
    return (Selection){.arena = arena,
                       .placed_texts = NEW(arena, Map),
                       .working_directory = gdj_path_absolute(arena, STR("."))};
}

bool gdj_selection_open(const Arguments *arguments, Selection *selection) {
    *selection = gdj_empty_selection(arguments->arena);
    Finder finder = {.landmarks = {.arena = selection->arena, .project = NEW(selection->arena, Project)}};
    VEC_EACH (path, arguments->paths)
        if (!select_path(arguments, selection, &finder, *path))
            return false;
    VEC_EACH (module, selection->modules)
        gdj_sort_files(&module->files);
    return true;
}

static bool is_within_start(const Selection *selection, Str path) {
    while (path.length && !gdj_map_get(&selection->starts, path))
        path = gdj_path_parent(path);
    return path.length;
}

static bool is_selected(const Selection *selection, const Workspace *workspace, Str path) {
    const Module *module = gdj_module_around(workspace, path);
    return is_within_start(selection, path) || is_within_start(selection, module->directory) ||
           is_within_start(selection, module->godot_root);
}

StrVec gdj_selected_paths(const Selection *selection, Workspace *workspace) {
    StrVec paths = {0};
    Map seen = {0};
    VEC_EACH (module, selection->modules) {
        for (uint32_t i = 0; module->workspace == workspace && i < module->files.count; i++) {
            Str path = module->files.items[i]->source->path;
            MapEntry *entry = gdj_map_entry(selection->arena, &seen, path);
            if (!entry->value)
                VEC_PUSH(selection->arena, paths, path);
            entry->value = module;
        }
    }
    gdj_start_surveys(workspace);
    VEC_EACH (path, gdj_surveyed_paths(workspace, selection->arena))
        if (!gdj_map_get(&seen, *path) && is_selected(selection, workspace, *path))
            VEC_PUSH(selection->arena, paths, gdj_str_copy(selection->arena, *path));
    return paths;
}

void gdj_selection_close(Selection *selection) {
    VEC_EACH (workspace, selection->own_workspaces)
        gdj_workspace_free(*workspace);
}

// The system takes a process's memory back much faster than `free` does. It stays reachable, so that a leak
// checker still tells it from what is lost.
static void leave_until_exit(const Selection *selection) {
    static Workspaces left;
    VEC_EACH_VALUE (workspace, selection->own_workspaces)
        VEC_PUSH(workspace->arena, left, workspace);
}

int gdj_act_on_selection(const Arguments *arguments, SelectionAction *action, Printer *out) {
    Selection selection;
    int status =
        gdj_selection_open(arguments, &selection) ? action(arguments, &selection, out) : EXIT_TROUBLE;
    if (arguments->options.is_brief)
        leave_until_exit(&selection);
    else
        gdj_selection_close(&selection);
    return status;
}
