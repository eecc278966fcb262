#include "analysis/compiler/report.h"

#include "analysis/compiler/failure.h"
#include "analysis/compiler/lasting.h"
#include "analysis/compiler/placement.h"

struct BuildTexts {
    Arena *arena;
    StrVec paths;
    Map by_path;
};

// What the running build started from.
typedef struct {
    BuildTexts *texts; // NULL if none is running. Its arena holds the warnings too.
    EarlierWarningsList warnings;
} Start;

typedef struct {
    Start start;
    Arena *arena; // The binder's.
    Binder binder;
} ProjectReport;

struct CompilerReport {
    Arena *arena;
    Map by_root;
    VEC(ProjectReport *) projects;
};

CompilerReport *gdj_compiler_report_new(void) {
    Arena *arena = gdj_arena_new();
    CompilerReport *report = NEW(arena, CompilerReport);
    report->arena = arena;
    return report;
}

void gdj_compiler_report_free(CompilerReport *report) {
    if (!report)
        return;
    VEC_EACH (project, report->projects) {
        gdj_build_texts_free((*project)->start.texts);
        gdj_arena_free((*project)->arena);
    }
    gdj_arena_free(report->arena);
}

const Binder *gdj_binder_of(const Workspace *workspace) {
    static const Binder empty;
    const CompilerReport *report = workspace->options.compiler_report;
    const ProjectReport *project = report ? gdj_map_get(&report->by_root, workspace->project->root) : NULL;
    return project ? &project->binder : &empty;
}

static ProjectReport *report_of(const Workspace *workspace) {
    CompilerReport *report = workspace->options.compiler_report;
    ProjectReport *project = gdj_map_get(&report->by_root, workspace->project->root);
    if (!project) {
        project = NEW(report->arena, ProjectReport);
        gdj_map_put(report->arena, &report->by_root, gdj_str_copy(report->arena, workspace->project->root),
                    project);
        VEC_PUSH(report->arena, report->projects, project);
    }
    return project;
}

BuildTexts *gdj_build_texts_new(const Workspace *workspace) {
    Arena *arena = gdj_arena_new();
    BuildTexts *texts = NEW(arena, BuildTexts);
    texts->arena = arena;
    VEC_EACH (source, workspace->store->files)
        if ((*source)->unit)
            VEC_PUSH(arena, texts->paths, gdj_str_copy(arena, (*source)->path));
    VEC_EACH (path, workspace->project->settings_files)
        if (gdj_is_build_script(*path))
            VEC_PUSH(arena, texts->paths, gdj_str_copy(arena, *path));
    return texts;
}

void gdj_read_build_texts(BuildTexts *texts) {
    VEC_EACH (path, texts->paths) {
        Str *text = NEW(texts->arena, Str);
        if (!gdj_read_file(texts->arena, *path, text))
            gdj_map_put(texts->arena, &texts->by_path, *path, text);
    }
}

void gdj_build_texts_free(BuildTexts *texts) {
    if (texts)
        gdj_arena_free(texts->arena);
}

void gdj_note_build_start(Workspace *workspace, BuildTexts *texts) {
    gdj_note_build_cancelled(workspace);
    report_of(workspace)->start = (Start){texts, gdj_earlier_warnings(texts->arena, workspace)};
}

void gdj_note_build_cancelled(Workspace *workspace) {
    Start *start = &report_of(workspace)->start;
    gdj_build_texts_free(start->texts);
    *start = (Start){0};
}

static bool was_built(const LoggedBuild *build, Str folder) {
    return gdj_path_is_within(folder, build->root);
}

static void enter(Arena *arena, Binder *binder, const Page *original) {
    Page *page = gdj_page_copy(arena, original);
    MapEntry *entry = gdj_map_entry(arena, &binder->by_path, page->path);
    Pages *pages = entry->value ? entry->value : NEW(arena, Pages);
    entry->value = pages;
    VEC_PUSH(arena, *pages, page);
    VEC_PUSH(arena, binder->pages, page);
}

static bool has_lasting_page(const Binder *binder, Str path) {
    const Pages *pages = gdj_map_get(&binder->by_path, path);
    for (uint32_t i = 0; pages && i < pages->count; i++)
        if (pages->items[i]->lasts)
            return true;
    return false;
}

// A failed build may not have reached a file that has changed, and kotlinc hides warnings behind errors.
static bool still_hold(Arena *scratch, const LoggedBuild *build, const EarlierWarnings *earlier,
                       const Log *log, bool has_failed) {
    const Str *at_start = gdj_map_get(build->texts, earlier->page->path);
    Str text = at_start ? *at_start : STR("");
    if (!at_start && gdj_read_file(scratch, earlier->page->path, &text))
        return false;
    if (!has_failed && was_built(build, earlier->page->module) && !gdj_str_equal(text, earlier->page->text))
        return false;
    return !gdj_was_compiled_again(scratch, earlier, log->uncompiled_languages);
}

// `end` is NULL for a foreign log.
static BuildOutcome settle(const LoggedBuild *build, Str output, const BuildEnd *end) {
    ProjectReport *project = report_of(build->workspace);
    Arena *scratch = gdj_arena_new(), *arena = gdj_arena_new();
    Log log = gdj_read_log(scratch, output);
    Assessment assessment = gdj_assess_build(scratch, &log, end);
    // Without an analysis the project's settings are at fault, and nothing else is shown.
    Placement placement = build->workspace->analyses.count
                              ? gdj_place_messages(scratch, build, &assessment.messages)
                              : (Placement){0};
    BuildOutcome outcome = {assessment.has_failed, placement.errors, placement.warnings,
                            gdj_str_copy(arena, assessment.cause)};
    Binder binder = {.revision = project->binder.revision + 1};
    VEC_EACH (page, placement.pages)
        enter(arena, &binder, *page);
    VEC_EACH (page, project->binder.pages)
        if (!(*page)->lasts && !was_built(build, (*page)->root))
            enter(arena, &binder, *page);
    for (uint32_t i = 0; end && i < project->start.warnings.count; i++) {
        const EarlierWarnings *earlier = &project->start.warnings.items[i];
        if (has_lasting_page(&binder, earlier->page->path) ||
            !still_hold(scratch, build, earlier, &log, outcome.has_failed))
            continue;
        enter(arena, &binder, earlier->page);
        outcome.warnings += was_built(build, earlier->page->module) ? earlier->page->findings.count : 0;
    }
    if (end && project->start.texts)
        gdj_store_warnings(scratch, build->workspace->project, &binder.pages);
    gdj_arena_free(scratch);
    gdj_arena_free(project->arena);
    project->arena = arena;
    project->binder = binder;
    return outcome;
}

BuildOutcome gdj_note_build_end(Workspace *workspace, const BuildEnd *end) {
    Str root = end->directory.length ? end->directory : workspace->project->root;
    const BuildTexts *texts = report_of(workspace)->start.texts;
    LoggedBuild build = {workspace, root, false, texts ? &texts->by_path : &(Map){0}};
    BuildOutcome outcome = settle(&build, end->output, end);
    gdj_note_build_cancelled(workspace);
    return outcome;
}

void gdj_note_build_log(Workspace *workspace, Str text) {
    settle(&(LoggedBuild){workspace, workspace->project->root, true, &(Map){0}}, text, NULL);
}
