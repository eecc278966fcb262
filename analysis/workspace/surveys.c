#include "analysis/workspace/surveys.h"

#include "analysis/project/disk.h"
#include "analysis/rules/filter.h"
#include "analysis/workspace/settings.h"

// Any call to a survey may start another, which moves the list.
#define EACH_SURVEY(survey, workspace)                                                                       \
    for (Survey survey, *going = &(survey); going; going = NULL)                                             \
        for (uint32_t at = 0;                                                                                \
             at < (workspace)->surveys.count && ((survey) = (workspace)->surveys.items[at]).kind; at++)

void *gdj_survey(Workspace *workspace, const SurveyKind *kind) {
    VEC_EACH (survey, workspace->surveys)
        if (survey->kind == kind)
            return survey->state;
    void *state = kind->start(workspace);
    VEC_PUSH(workspace->arena, workspace->surveys, (Survey){kind, state});
    Arena *arena = gdj_arena_new();
    kind->update(state, arena, &workspace->store->files, &(StrVec){0});
    gdj_arena_free(arena);
    return state;
}

void gdj_stop_surveys(Workspace *workspace) {
    while (workspace->surveys.count) {
        Survey survey = workspace->surveys.items[--workspace->surveys.count];
        survey.kind->stop(survey.state);
    }
}

StrVec gdj_surveyed_folders(Workspace *workspace, Arena *arena) {
    StrVec folders = {0};
    EACH_SURVEY (survey, workspace)
        if (survey.kind->list_folders)
            survey.kind->list_folders(survey.state, arena, &folders);
    return folders;
}

static bool reads(Survey survey, Arena *scratch, Str path) {
    return path.length && survey.kind->reads && survey.kind->reads(survey.state, scratch, path);
}

bool gdj_is_surveyed(Workspace *workspace, Arena *scratch, Str path) {
    EACH_SURVEY (survey, workspace)
        if (reads(survey, scratch, path))
            return true;
    return false;
}

bool gdj_tell_surveys(Workspace *workspace, Str path, const Str *text) {
    Arena *scratch = gdj_arena_new();
    bool is_read = false;
    EACH_SURVEY (survey, workspace) {
        if (!reads(survey, scratch, path))
            continue;
        survey.kind->take(survey.state, path, text);
        is_read = true;
    }
    gdj_arena_free(scratch);
    return is_read;
}

StrVec gdj_update_surveys(Workspace *workspace, Arena *arena, const SourceFiles *checked) {
    StrVec changed = {0};
    EACH_SURVEY (survey, workspace)
        survey.kind->update(survey.state, arena, checked, &changed);
    return changed;
}

StrVec gdj_surveyed_paths(Workspace *workspace, Arena *arena) {
    StrVec all = {0}, paths = {0};
    EACH_SURVEY (survey, workspace)
        if (survey.kind->list_paths)
            survey.kind->list_paths(survey.state, arena, &all);
    Map seen = {0};
    VEC_EACH (path, all) {
        MapEntry *entry = gdj_map_entry(arena, &seen, *path);
        if (!entry->value)
            VEC_PUSH(arena, paths, *path);
        entry->value = path;
    }
    return paths;
}

static size_t length_if_around(Str folder, Str path) {
    return folder.length && gdj_path_is_within(path, folder) ? folder.length : 0;
}

const Module *gdj_module_around(const Workspace *workspace, Str path) {
    const Module *nearest = workspace->analyses.items[0]->module;
    size_t longest = 0;
    VEC_EACH (analysis, workspace->analyses) {
        const ModuleFile *file = gdj_map_get(&(*analysis)->files_by_path, path);
        if (file)
            return file->owner;
        const Module *module = (*analysis)->module;
        size_t length = length_if_around(module->directory, path);
        length = length ? length : length_if_around(module->godot_root, path);
        if (length > longest) {
            nearest = module;
            longest = length;
        }
    }
    return nearest;
}

static Findings filtered_findings(Workspace *workspace, Arena *arena, Str path) {
    FileCheck check = {0};
    EACH_SURVEY (survey, workspace)
        if (survey.kind->add_findings)
            survey.kind->add_findings(survey.state, arena, path, &check.findings);
    if (check.findings.count == 0)
        return check.findings;
    const Module *module = gdj_module_around(workspace, path);
    if (gdj_str_ends_with(path, STR(".gradle")) || gdj_str_ends_with(path, STR(".kts")))
        return gdj_filter_in_script(arena, module, path, gdj_workspace_text(workspace, arena, path),
                                    check.findings);
    const SourceFile *source = gdj_map_get(&workspace->store->by_path, path);
    gdj_filter_findings(arena, module->configuration, path, source ? source->unit : NULL, &check);
    return check.findings;
}

static bool start_on_one_line(SourceFile *source, const Finding *first, const Finding *second) {
    return source && gdj_lines_find(gdj_source_lines(source), first->span.start) ==
                         gdj_lines_find(gdj_source_lines(source), second->span.start);
}

// Whether a survey has found the same fault, and has more to say of it. `source` may be NULL.
static bool is_superseded(const Finding *finding, SourceFile *source, const Findings *surveyed) {
    const Supersession *row = gdj_supersession(finding);
    if (!row)
        return false;
    VEC_EACH (other, *surveyed)
        if (other->rule == row->superseded_by && (row->takes_line ? start_on_one_line(source, finding, other)
                                                                  : other->span.start == finding->span.start))
            return true;
    return false;
}

void gdj_add_survey_findings(Workspace *workspace, Arena *arena, Str path, Findings *findings) {
    Findings surveyed = filtered_findings(workspace, arena, path), all = surveyed;
    VEC_EACH (finding, *findings)
        if (!is_superseded(finding, gdj_map_get(&workspace->store->by_path, path), &surveyed))
            VEC_PUSH(arena, all, *finding);
    gdj_sort_findings(&all);
    *findings = all;
}
