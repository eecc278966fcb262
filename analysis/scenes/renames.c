#include "analysis/scenes/renames.h"

#include "analysis/freshness/freshness.h"
#include "analysis/project/disk.h"
#include "analysis/scenes/rename_parts.h"

// A source in which a scene may give rise to a finding.
typedef struct {
    Str path;
    bool is_listed;  // In `RenameSurvey.listed`.
    bool is_cleared; // It had no finding when last asked, and no scene has pointed at it since.
} Suspect;

typedef struct {
    Arena *arena;
    Renames renames;
    Map suspects;
    VEC(Suspect *) listed;
    uint64_t builds; // A hash of the last builds' ids.
    bool has_gdscript_news;
} RenameSurvey;

void **gdj_answer(Renames *renames, const GodotRoot *root, const char *format, ...) {
    Arena *arena = renames->arena, *scratch = gdj_arena_new();
    va_list arguments;
    va_start(arguments, format);
    Str question = gdj_str_concat(scratch, (Str){(const char *)&root, sizeof(const GodotRoot *)},
                                  gdj_str_format_list(scratch, format, arguments));
    va_end(arguments);
    MapEntry *entry = gdj_map_entry(arena, &renames->answers, question);
    if (!entry->value)
        *entry = (MapEntry){gdj_str_copy(arena, question), NEW(arena, void *)};
    gdj_arena_free(scratch);
    return entry->value;
}

static void renew(Arena **arena, Map *map) {
    gdj_arena_free(*arena);
    *arena = gdj_arena_new();
    *map = (Map){0};
}

static void *start(Workspace *workspace) {
    Arena *arena = gdj_arena_new();
    RenameSurvey *survey = NEW(arena, RenameSurvey);
    survey->arena = arena;
    gdj_survey(workspace, &gdj_freshness_survey);
    survey->renames = (Renames){.workspace = workspace,
                                .scenes = gdj_scenes(workspace),
                                .memory = workspace->options.rename_memory,
                                .gdscript = gdj_gdscript_new()};
    return survey;
}

static void stop(void *state) {
    RenameSurvey *survey = state;
    gdj_gdscript_free(survey->renames.gdscript);
    gdj_arena_free(survey->renames.arena);
    gdj_arena_free(survey->renames.index_arena);
    gdj_arena_free(survey->renames.orphan_arena);
    gdj_arena_free(survey->arena);
}

static bool reads(void *state, Arena *scratch, Str path) {
    (void)scratch;
    RenameSurvey *survey = state;
    return gdj_str_ends_with(path, STR(".gd")) && gdj_root_around(survey->renames.workspace, path);
}

static void take(void *state, Str path, const Str *text) {
    RenameSurvey *survey = state;
    gdj_gdscript_take(survey->renames.gdscript, path, text);
    survey->has_gdscript_news = true;
}

static void suspect(RenameSurvey *survey, Str path) {
    if (!gdj_map_get(&survey->renames.workspace->store->by_path, path))
        return;
    Suspect *found = gdj_map_get(&survey->suspects, path);
    if (!found) {
        found = NEW(survey->arena, Suspect);
        found->path = gdj_str_copy(survey->arena, path);
        gdj_map_put(survey->arena, &survey->suspects, found->path, found);
    }
    if (!found->is_listed)
        VEC_PUSH(survey->arena, survey->listed, found);
    *found = (Suspect){found->path, .is_listed = true};
}

static void look_at_scene(RenameSurvey *survey, Str path) {
    Renames *renames = &survey->renames;
    Arena *scratch = gdj_arena_new();
    VEC_EACH (use, gdj_uses_by_scene(renames->scenes, scratch, path)) {
        bool is_link = (*use)->kind == USE_REFERENCE || (*use)->section->kind == SECTION_AUTOLOAD;
        if (renames->memory && is_link)
            gdj_remember_link(renames->memory, (*use)->script);
        const ClassHistory *history = is_link && (*use)->script->status != LINK_CLASS
                                          ? gdj_history_of_link(renames->memory, (*use)->script)
                                          : NULL;
        if (history)
            suspect(survey, history->path);
        const ScriptApi *api = gdj_class_to_warn(renames, *use);
        if (api)
            suspect(survey, api->path);
    }
    gdj_arena_free(scratch);
}

typedef enum { FILES_UNCHANGED, FILES_REBOUND, FILES_COME_OR_GONE } FileNews;

// Scenes may have been left behind when a source got its name.
static FileNews notice_files(RenameSurvey *survey) {
    FileNews news = FILES_UNCHANGED;
    VEC_EACH (root, gdj_godot_roots(survey->renames.workspace)) {
        VEC_EACH (change, gdj_resource_changes(*root)) {
            news =
                change->has_come_or_gone || news == FILES_COME_OR_GONE ? FILES_COME_OR_GONE : FILES_REBOUND;
            if (survey->renames.memory && change->is_rebound)
                suspect(survey, change->resource->path);
        }
    }
    return news;
}

static bool has_new_build(RenameSurvey *survey) {
    Workspace *workspace = survey->renames.workspace;
    uint64_t builds = 0, last = survey->builds;
    VEC_EACH (root, gdj_godot_roots(workspace))
        builds = builds * 31 + gdj_last_build_id(workspace, gdj_root_analysis(*root)->module);
    survey->builds = builds;
    return builds != last;
}

static void look_at_all_scenes(RenameSurvey *survey) {
    VEC_EACH (root, gdj_godot_roots(survey->renames.workspace))
        for (ResourceKind kind = 0; gdj_is_scene_kind(kind); kind++)
            VEC_EACH (file, gdj_resources_of_kind(*root, kind))
                look_at_scene(survey, (*file)->path);
}

// Any of these may be what a file that has gone has become.
static void suspect_new_sources(RenameSurvey *survey) {
    VEC_EACH (root, gdj_godot_roots(survey->renames.workspace))
        VEC_EACH (path, *gdj_new_sources(survey->renames.memory, *root))
            suspect(survey, *path);
}

static void list_paths(void *state, Arena *arena, StrVec *paths) {
    RenameSurvey *survey = state;
    uint32_t kept = 0;
    VEC_EACH (item, survey->listed) {
        (*item)->is_listed = !(*item)->is_cleared;
        if ((*item)->is_cleared)
            continue;
        survey->listed.items[kept++] = *item;
        VEC_PUSH(arena, *paths, (*item)->path);
    }
    survey->listed.count = kept;
}

static void update(void *state, Arena *arena, const SourceFiles *checked, StrVec *changed) {
    RenameSurvey *survey = state;
    Renames *renames = &survey->renames;
    bool is_first = !renames->arena;
    bool is_rebuilt = has_new_build(survey) || is_first;
    FileNews news = notice_files(survey);
    bool are_files_new = news == FILES_COME_OR_GONE;
    renames->update_count++;
    renew(&renames->arena, &renames->answers);
    if (is_rebuilt || are_files_new) {
        renew(&renames->index_arena, &renames->indexes);
        gdj_gdscript_forget(renames->gdscript);
    }
    if (renames->memory)
        gdj_remember_sources(renames->memory, renames->workspace, checked);
    StrVec scenes = gdj_changed_scenes(renames->scenes);
    if (is_rebuilt)
        look_at_all_scenes(survey);
    else
        VEC_EACH (path, scenes)
            look_at_scene(survey, *path);
    if (renames->memory && (is_first || are_files_new))
        suspect_new_sources(survey);
    if (is_rebuilt || news != FILES_UNCHANGED || scenes.count || survey->has_gdscript_news)
        list_paths(survey, arena, changed);
    survey->has_gdscript_news = false;
    gdj_close_built_jar(renames);
}

static void add_findings(void *state, Arena *arena, Str path, Findings *findings) {
    RenameSurvey *survey = state;
    gdj_list_gdscript_uses(&survey->renames, arena, path, findings);
    Suspect *found = gdj_map_get(&survey->suspects, path);
    if (found && !found->is_cleared) {
        uint32_t count = findings->count;
        gdj_check_used_by_scene(&survey->renames, arena, path, findings);
        found->is_cleared = findings->count == count;
    }
    gdj_close_built_jar(&survey->renames);
}

static void add_fixes(void *state, Arena *arena, Str path, const Finding *finding, Fixes *fixes) {
    Renames *renames = &((RenameSurvey *)state)->renames;
    VEC_EACH (use, gdj_uses_behind(renames, arena, path, finding)) {
        gdj_add_member_fixes(renames, arena, *use, fixes);
        gdj_add_link_fixes(renames, arena, *use, fixes);
    }
    gdj_close_built_jar(renames);
}

static bool text_of(void *state, Arena *arena, Str path, Str *text) {
    (void)arena;
    return gdj_gdscript_text(((RenameSurvey *)state)->renames.gdscript, path, text);
}

const SurveyKind gdj_rename_survey = {.start = start,
                                      .stop = stop,
                                      .reads = reads,
                                      .take = take,
                                      .update = update,
                                      .list_paths = list_paths,
                                      .add_findings = add_findings,
                                      .add_fixes = add_fixes,
                                      .text_of = text_of};
