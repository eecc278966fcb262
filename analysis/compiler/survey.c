// Shows the report's findings where their text is now.
#include "analysis/compiler/alignment.h"
#include "analysis/compiler/overtaken.h"
#include "analysis/compiler/pages.h"
#include "analysis/compiler/report.h"
#include "analysis/project/disk.h"

// A file that is no source of the workspace, such as a build script or a test.
typedef struct {
    Str path;
    Arena *arena; // NULL unless an editor's text stands in for the disk's.
    Str text;
    bool has_changed;
} OtherFile;

typedef struct {
    Arena *arena;
    Workspace *workspace;
    VEC(OtherFile *) others;
    Map others_by_path;

    bool has_updated;
    uint64_t revision;
    Arena *paths_arena;
    StrVec paths; // Those that the binder had in that revision.
} CompilerSurvey;

static void *start(Workspace *workspace) {
    Arena *arena = gdj_arena_new();
    CompilerSurvey *survey = NEW(arena, CompilerSurvey);
    *survey = (CompilerSurvey){.arena = arena, .workspace = workspace};
    return survey;
}

static void stop(void *state) {
    CompilerSurvey *survey = state;
    VEC_EACH (file, survey->others)
        gdj_arena_free((*file)->arena);
    gdj_arena_free(survey->paths_arena);
    gdj_arena_free(survey->arena);
}

static Pages pages_of(const CompilerSurvey *survey, Str path) {
    const Pages *pages = gdj_map_get(&gdj_binder_of(survey->workspace)->by_path, path);
    return pages ? *pages : (Pages){0};
}

static bool is_other_file_with_findings(const CompilerSurvey *survey, Str path) {
    Pages pages = pages_of(survey, path);
    return pages.count && pages.items[0]->text.length &&
           !gdj_map_get(&survey->workspace->store->by_path, path);
}

// A build script may be open, and edited, before it has any findings.
static bool reads(void *state, Arena *scratch, Str path) {
    (void)scratch;
    const CompilerSurvey *survey = state;
    const Workspace *workspace = survey->workspace;
    return workspace->options.compiler_report &&
           (gdj_map_get(&survey->others_by_path, path) || is_other_file_with_findings(survey, path) ||
            (gdj_is_build_script(path) && gdj_path_is_within(path, workspace->project->root)));
}

static void take(void *state, Str path, const Str *text) {
    CompilerSurvey *survey = state;
    OtherFile *file = gdj_map_get(&survey->others_by_path, path);
    if (!file) {
        file = NEW(survey->arena, OtherFile);
        file->path = gdj_str_copy(survey->arena, path);
        gdj_map_put(survey->arena, &survey->others_by_path, file->path, file);
        VEC_PUSH(survey->arena, survey->others, file);
    }
    Arena *arena = text ? gdj_arena_new() : NULL;
    file->text = text ? gdj_str_copy(arena, *text) : STR("");
    gdj_arena_free(file->arena);
    file->arena = arena;
    file->has_changed = true;
}

static void list_paths(void *state, Arena *arena, StrVec *paths) {
    const CompilerSurvey *survey = state;
    VEC_EACH (page, gdj_binder_of(survey->workspace)->pages)
        VEC_PUSH(arena, *paths, gdj_str_copy(arena, (*page)->path));
}

static void update(void *state, Arena *arena, const SourceFiles *checked, StrVec *changed) {
    CompilerSurvey *survey = state;
    gdj_withdraw_overtaken_errors(survey->workspace);
    const Binder *binder = gdj_binder_of(survey->workspace);
    if (survey->workspace->options.compiler_report)
        *gdj_workspace_changes(survey->workspace) += checked->count > 0 || !survey->has_updated;
    survey->has_updated = true;
    if (survey->revision != binder->revision) {
        VEC_EACH (path, survey->paths)
            VEC_PUSH(arena, *changed, gdj_str_copy(arena, *path));
        gdj_arena_free(survey->paths_arena);
        survey->revision = binder->revision;
        survey->paths_arena = gdj_arena_new();
        survey->paths = (StrVec){0};
        list_paths(survey, survey->paths_arena, &survey->paths);
        list_paths(survey, arena, changed);
    }
    for (uint32_t i = 0; binder->pages.count && i < checked->count; i++)
        if (pages_of(survey, checked->items[i]->path).count)
            VEC_PUSH(arena, *changed, checked->items[i]->path);
    VEC_EACH (file, survey->others) {
        if ((*file)->has_changed && pages_of(survey, (*file)->path).count)
            VEC_PUSH(arena, *changed, (*file)->path);
        (*file)->has_changed = false;
    }
}

static bool text_of(void *state, Arena *arena, Str path, Str *text) {
    const CompilerSurvey *survey = state;
    if (!is_other_file_with_findings(survey, path))
        return false;
    const OtherFile *file = gdj_map_get(&survey->others_by_path, path);
    if (!file || !file->arena)
        return !gdj_read_file(arena, path, text);
    *text = file->text;
    return true;
}

static void add_findings(void *state, Arena *arena, Str path, Findings *findings) {
    const CompilerSurvey *survey = state;
    VEC_EACH (page, pages_of(survey, path)) {
        Arena *scratch = gdj_arena_new();
        Str now = (*page)->text.length ? gdj_workspace_text(survey->workspace, scratch, path) : STR("");
        Alignment alignment = gdj_align(scratch, gdj_language_to_lex(path), (*page)->text, now);
        VEC_EACH (original, (*page)->findings) {
            Finding finding = *original;
            if (gdj_follow_span(&alignment, &finding.span))
                VEC_PUSH(arena, *findings, finding);
        }
        gdj_arena_free(scratch);
    }
}

const SurveyKind gdj_compiler_survey = {.start = start,
                                        .stop = stop,
                                        .reads = reads,
                                        .take = take,
                                        .update = update,
                                        .list_paths = list_paths,
                                        .add_findings = add_findings,
                                        .text_of = text_of};
