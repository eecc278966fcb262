#include "analysis/workspace/workspace.h"

#include "analysis/project/disk.h"
#include "analysis/workspace/libraries.h"
#include "analysis/workspace/settings.h"
#include "analysis/workspace/surveys.h"

static bool includes(const Module *game, const Module *module) {
    VEC_EACH (dependency, game->dependencies)
        if (*dependency == module)
            return true;
    return game == module;
}

// A library's classes are registered by each game that depends on it, under that game's settings.
static bool is_analysed_alone(const Project *project, const Module *module) {
    if (module->is_gradle && !module->applies_plugin)
        return false;
    VEC_EACH (other, project->modules)
        if (module->is_library && *other != module && (*other)->applies_plugin && !(*other)->is_library &&
            includes(*other, module))
            return false;
    return true;
}

static void start_analyses(Workspace *workspace) {
    if (!gdj_settle_settings(workspace))
        return;
    VEC_EACH (module, workspace->project->modules) {
        if (!is_analysed_alone(workspace->project, *module))
            continue;
        gdj_check_module_settings(workspace, *module);
        VEC_PUSH(workspace->arena, workspace->analyses,
                 gdj_analysis_new(*module, gdj_mode_in_use(*module), workspace->options.is_live));
    }
}

static bool is_analysed(const Workspace *workspace, const Module *module) {
    VEC_EACH (analysis, workspace->analyses)
        if (includes((*analysis)->module, module))
            return true;
    return false;
}

static void announce(Workspace *workspace, const Module *owner, SourceFile *source, SourceRole role,
                     bool is_present) {
    VEC_EACH (analysis, workspace->analyses)
        if (includes((*analysis)->module, owner))
            gdj_analysis_set_file(*analysis, owner, source, role, is_present);
}

static void expect_sources(Workspace *workspace) {
    uint32_t most = 0;
    VEC_EACH_VALUE (analysis, workspace->analyses) {
        uint32_t count = 0;
        VEC_EACH_VALUE (module, workspace->project->modules)
            count += includes(analysis->module, module) ? module->sources.count : 0;
        gdj_analysis_expect_files(analysis, analysis->files.count + count);
        most = count > most ? count : most;
    }
    VEC_RESERVE(workspace->store->arena, workspace->store->files, most);
}

static void read_sources(Workspace *workspace) {
    expect_sources(workspace);
    VEC_EACH (module, workspace->project->modules)
        if (is_analysed(workspace, *module))
            VEC_EACH (entry, (*module)->sources)
                gdj_store_file(workspace->store, entry->path, entry->language);
    gdj_store_read(workspace->store, &workspace->store->files);
    VEC_EACH (module, workspace->project->modules)
        if (is_analysed(workspace, *module))
            VEC_EACH (entry, (*module)->sources)
                announce(workspace, *module, gdj_store_file(workspace->store, entry->path, entry->language),
                         entry->role, true);
}

static void add_compiled_code(Workspace *workspace, Analysis *analysis) {
    if (workspace->options.reads_classes) {
        gdj_analysis_add_built_classes(analysis, analysis->module);
        VEC_EACH (dependency, analysis->module->dependencies)
            gdj_analysis_add_built_classes(analysis, *dependency);
    }
    Classpath classpath = gdj_find_classpath(workspace->arena, workspace->project, analysis->module);
    gdj_analysis_add_libraries(analysis, &classpath);
}

Workspace *gdj_workspace_new(Arena *arena, Project *project, WorkspaceOptions options) {
    Workspace *workspace = NEW(arena, Workspace);
    *workspace =
        (Workspace){.arena = arena, .options = options, .project = project, .store = gdj_store_new()};
    workspace->store->may_hoard = options.is_brief;
    start_analyses(workspace);
    VEC_EACH (analysis, workspace->analyses)
        add_compiled_code(workspace, *analysis);
    if (!options.reads_classes)
        read_sources(workspace);
    // A server takes the setting findings once, so it needs the libraries' faults from the start.
    if (options.is_live) {
        VEC_EACH (analysis, workspace->analyses)
            if ((*analysis)->compiled_files.count)
                gdj_analysis_roster(*analysis, (*analysis)->mode);
        gdj_workspace_note_library_faults(workspace);
    }
    return workspace;
}

void gdj_workspace_free(Workspace *workspace) {
    gdj_stop_surveys(workspace);
    VEC_EACH (analysis, workspace->analyses)
        gdj_analysis_free(*analysis);
    gdj_store_free(workspace->store);
    gdj_arena_free(workspace->arena);
}

// Listing passes over a link that leads nowhere, and over a folder with a source's name.
static bool exists(Str path) {
    Arena *scratch = gdj_arena_new();
    DiskKind kind = gdj_disk_kind(scratch, path);
    gdj_arena_free(scratch);
    return kind == DISK_FILE || kind == DISK_OTHER;
}

// With no `text`, the disk's.
static bool replace_file(Workspace *workspace, Str path, const Str *text) {
    SourceEntry entry;
    const Module *owner = gdj_project_place(workspace->project, path, &entry);
    if (!owner || !is_analysed(workspace, owner))
        return false;
    SourceFile *source = gdj_store_file(workspace->store, path, entry.language);
    if (text)
        gdj_store_set_text(workspace->store, source, *text);
    else
        gdj_store_read(workspace->store, &(SourceFiles){&source, 1, 1});
    announce(workspace, owner, source, entry.role, text || source->unit || exists(source->path));
    return true;
}

bool gdj_workspace_set_text(Workspace *workspace, Str path, Str text) {
    bool is_source = replace_file(workspace, path, &text);
    return gdj_tell_surveys(workspace, path, &text) || is_source;
}

bool gdj_workspace_read_file(Workspace *workspace, Str path) {
    bool is_source = replace_file(workspace, path, NULL);
    return gdj_tell_surveys(workspace, path, NULL) || is_source;
}

static size_t size_of_programs(const Workspace *workspace) {
    size_t size = 0;
    VEC_EACH (analysis, workspace->analyses)
        size += gdj_arena_size((*analysis)->registration.program->arena) +
                gdj_arena_size((*analysis)->strays.program->arena) +
                gdj_member_pool_size((*analysis)->api_members);
    return size;
}

void gdj_workspace_note_library_faults(Workspace *workspace) {
    VEC_EACH (analysis, workspace->analyses) {
        SettingFindings faults =
            gdj_library_faults(workspace->arena, *analysis, &workspace->faulty_libraries);
        VEC_EACH (fault, faults)
            gdj_add_setting_finding(workspace, (*analysis)->module, *fault);
    }
}

void gdj_shed_old_names(Workspace *workspace) {
    enum { TOLERATED_GROWTH_BYTES = 1024 * 1024 };
    if (!workspace->settled_size ||
        size_of_programs(workspace) <= 2 * workspace->settled_size + TOLERATED_GROWTH_BYTES)
        return;
    VEC_EACH (analysis, workspace->analyses) {
        Analysis *old = *analysis;
        *analysis = gdj_analysis_copy(old);
        gdj_analysis_free(old);
    }
    workspace->settled_size = 0;
}

Update gdj_workspace_update(Workspace *workspace, Arena *arena) {
    SourceFiles checked = {0};
    VEC_EACH (analysis, workspace->analyses)
        gdj_analysis_update(*analysis, arena, &checked);
    gdj_workspace_note_library_faults(workspace);
    if (!workspace->settled_size)
        workspace->settled_size = size_of_programs(workspace);
    return (Update){checked, gdj_update_surveys(workspace, arena, &checked)};
}

Findings gdj_workspace_findings(Workspace *workspace, Arena *arena, Str path) {
    Findings findings = {0};
    VEC_EACH (analysis, workspace->analyses) {
        const ModuleFile *file = gdj_map_get(&(*analysis)->files_by_path, path);
        for (uint32_t i = 0; file && i < file->check.findings.count; i++)
            VEC_PUSH(arena, findings, file->check.findings.items[i]);
    }
    VEC_EACH (setting, workspace->setting_findings)
        if (gdj_str_equal(setting->path, path))
            VEC_PUSH(arena, findings, setting->finding);
    gdj_add_survey_findings(workspace, arena, path, &findings);
    return findings;
}

Str gdj_workspace_text(Workspace *workspace, Arena *arena, Str path) {
    const SourceFile *source = gdj_map_get(&workspace->store->by_path, path);
    Str text;
    if (source)
        return source->text;
    VEC_EACH (survey, workspace->surveys)
        if (survey->kind->text_of && survey->kind->text_of(survey->state, arena, path, &text))
            return text;
    VEC_EACH (setting, workspace->setting_findings)
        if (gdj_str_equal(setting->path, path))
            return setting->text;
    const Str *settings = gdj_map_get(&workspace->project->settings_texts, path);
    return settings ? *settings : STR("");
}
