#include "analysis/ide/modes.h"

#include "analysis/ide/gradle_mode.h"
#include "analysis/ide/idea_files.h"
#include "analysis/ide/mismatch.h"
#include "analysis/project/configuration.h"
#include "analysis/project/disk.h"

// A diagnostic is sent whole whenever one of its places moves, so in an editor their number is bounded.
enum { MOST_PLACES_IN_EDITOR = 50 };

// A module whose build has a mode, and one that is known.
typedef struct {
    uint32_t analysis_index;
    const Module *module;
    Mode build_mode;
    IdeaFiles intellij;
    Comparison *comparisons[MODE_COUNT]; // By the editor's mode, while some editor has that one.
} Game;

typedef struct {
    Workspace *workspace;
    VEC(Game) games;
} ModeSurvey;

typedef struct {
    Mismatch items[2];
    uint32_t count;
} Mismatches;

// Where only Gradle can compute it, gdjls.json may tell.
static bool find_build_mode(const Module *module, Mode *mode) {
    bool is_computed = module->mode_origin.kind == ORIGIN_COMPUTED;
    if (!gdj_target(module->target)->mode_setting || module->is_library ||
        gdj_mode_statement(module)->path.length == 0 ||
        (is_computed && !gdj_configures(module->configuration, KEY_MODE)))
        return false;
    *mode = is_computed ? module->configuration->mode : module->mode;
    return true;
}

static void *start(Workspace *workspace) {
    ModeSurvey *survey = NEW(workspace->arena, ModeSurvey);
    survey->workspace = workspace;
    for (uint32_t i = 0; i < workspace->analyses.count; i++) {
        Game game = {.analysis_index = i, .module = workspace->analyses.items[i]->module};
        if (!find_build_mode(game.module, &game.build_mode))
            continue;
        game.intellij = gdj_idea_files(workspace->arena, workspace->project, game.module);
        VEC_PUSH(workspace->arena, survey->games, game);
    }
    return survey;
}

static void stop(void *state) {
    VEC_EACH (game, ((ModeSurvey *)state)->games) {
        gdj_idea_files_free(&game->intellij);
        for (Mode mode = 0; mode < MODE_COUNT; mode++)
            gdj_comparison_free(game->comparisons[mode]);
    }
}

static void list_folders(void *state, Arena *arena, StrVec *folders) {
    VEC_EACH (game, ((ModeSurvey *)state)->games)
        VEC_EACH (file, game->intellij.candidates)
            VEC_PUSH(arena, *folders, gdj_str_copy(arena, gdj_path_parent(file->path)));
}

static bool reads(void *state, Arena *scratch, Str path) {
    (void)scratch;
    VEC_EACH (game, ((ModeSurvey *)state)->games)
        if (gdj_idea_files_read(&game->intellij, path))
            return true;
    return false;
}

static void take(void *state, Str path, const Str *text) {
    VEC_EACH (game, ((ModeSurvey *)state)->games)
        gdj_idea_files_take(&game->intellij, path, text);
}

static Analysis *analysis_of(const ModeSurvey *survey, const Game *game) {
    return survey->workspace->analyses.items[game->analysis_index];
}

// `--mode` on the command line is a preview, and no editor's.
static bool editor_has(const ModeSurvey *survey, Mode mode) {
    const WorkspaceOptions *options = &survey->workspace->options;
    return options->serves_editor && options->has_mode && options->mode == mode;
}

static bool intellij_has(const Game *game, Mode mode) {
    return game->intellij.setting.state != INTELLIJ_UNKNOWN && game->intellij.setting.mode == mode;
}

static Mismatch mismatch_of(const ModeSurvey *survey, const Game *game, Culprit culprit, Mode mode) {
    const Workspace *workspace = survey->workspace;
    return (Mismatch){culprit, game->comparisons[mode], gdj_mode_statement(game->module),
                      workspace->analyses.count > 1 ? game->module->path : STR(""),
                      workspace->options.serves_editor ? MOST_PLACES_IN_EDITOR : UINT32_MAX};
}

static Mismatches mismatches_of(const ModeSurvey *survey, const Game *game) {
    Mismatches all = {0};
    Culprit intellij =
        game->intellij.setting.state == INTELLIJ_SET ? CULPRIT_INTELLIJ : CULPRIT_ASSUMED_INTELLIJ;
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        if (game->comparisons[mode] && editor_has(survey, mode))
            all.items[all.count++] = mismatch_of(survey, game, CULPRIT_EDITOR, mode);
        if (game->comparisons[mode] && intellij_has(game, mode))
            all.items[all.count++] = mismatch_of(survey, game, intellij, mode);
    }
    return all;
}

// The one whose declarations are marked, since its editor's mode is the one shown. May be NULL.
static const Comparison *marked_comparison(const ModeSurvey *survey, const Game *game) {
    Mode shown = analysis_of(survey, game)->mode;
    bool is_editors = editor_has(survey, shown) ||
                      (intellij_has(game, shown) && game->intellij.setting.state == INTELLIJ_SET);
    return is_editors ? game->comparisons[shown] : NULL;
}

static void list_files(const Comparison *comparison, Arena *arena, StrVec *paths) {
    for (uint32_t i = 0; comparison && i < comparison->files.count; i++)
        VEC_PUSH(arena, *paths, comparison->files.items[i]->path);
}

// Returns whether its differences have changed.
static bool update_comparison(const ModeSurvey *survey, Game *game, Mode mode, Arena *arena,
                              const SourceFiles *checked, StrVec *changed) {
    Analysis *analysis = analysis_of(survey, game);
    Comparison **comparison = &game->comparisons[mode];
    StrVec paths = {0};
    if (mode == game->build_mode || !(editor_has(survey, mode) || intellij_has(game, mode))) {
        gdj_comparison_free(*comparison);
        *comparison = NULL;
    } else if (*comparison) {
        gdj_comparison_update(*comparison, analysis, arena, checked, &paths);
    } else {
        *comparison = gdj_comparison_new(analysis, game->build_mode, mode);
    }
    for (uint32_t i = 0; mode == analysis->mode && i < paths.count; i++)
        VEC_PUSH(arena, *changed, paths.items[i]);
    return paths.count > 0;
}

static void update(void *state, Arena *arena, const SourceFiles *checked, StrVec *changed) {
    const ModeSurvey *survey = state;
    VEC_EACH (game, survey->games) {
        Comparison *const *shown = &game->comparisons[analysis_of(survey, game)->mode];
        bool has_other_setting = gdj_idea_files_update(&game->intellij), has_news = has_other_setting;
        list_files(has_other_setting ? *shown : NULL, arena, changed);
        for (Mode mode = 0; mode < MODE_COUNT; mode++)
            has_news |= update_comparison(survey, game, mode, arena, checked, changed);
        list_files(has_other_setting ? *shown : NULL, arena, changed);
        if (has_news)
            VEC_PUSH(arena, *changed, gdj_mode_statement(game->module)->path);
    }
}

static void list_paths(void *state, Arena *arena, StrVec *paths) {
    const ModeSurvey *survey = state;
    VEC_EACH (game, survey->games) {
        if (mismatches_of(survey, game).count)
            VEC_PUSH(arena, *paths, gdj_mode_statement(game->module)->path);
        list_files(marked_comparison(survey, game), arena, paths);
    }
}

static void add_marks(const ModeSurvey *survey, const Game *game, Arena *arena, Str path,
                      Findings *findings) {
    const Comparison *comparison = marked_comparison(survey, game);
    const ComparedFile *file = comparison ? gdj_map_get(&comparison->by_path, path) : NULL;
    if (!file)
        return;
    Mismatch mismatch = mismatch_of(survey, game, CULPRIT_EDITOR, comparison->modes[SIDE_EDITOR]);
    VEC_EACH (difference, file->differences)
        VEC_PUSH(arena, *findings, gdj_difference_finding(arena, &mismatch, difference));
}

static Mismatches mismatches_at(const ModeSurvey *survey, const Game *game, Str path) {
    return gdj_str_equal(path, gdj_mode_statement(game->module)->path) ? mismatches_of(survey, game)
                                                                       : (Mismatches){0};
}

static void add_findings(void *state, Arena *arena, Str path, Findings *findings) {
    const ModeSurvey *survey = state;
    VEC_EACH (game, survey->games) {
        Mismatches all = mismatches_at(survey, game, path);
        for (uint32_t i = 0; i < all.count; i++)
            VEC_PUSH(arena, *findings, gdj_mismatch_finding(arena, &all.items[i]));
        add_marks(survey, game, arena, path, findings);
    }
}

// Only the author knows which side is right.
static void offer(Arena *arena, Fixes *fixes, FileEdits edits, const char *whose, Mode mode) {
    Fix fix = {.title = gdj_str_format(arena, "Set %s mode to %s", whose, gdj_mode_name(mode)),
               .safety = FIX_CHOICE};
    VEC_PUSH(arena, fix.files, edits);
    if (edits.edits.count)
        VEC_PUSH(arena, *fixes, fix);
}

static FileEdits intellij_edits(Arena *arena, const IdeaFiles *intellij, Mode mode) {
    FileEdits edits = {0};
    Edit edit;
    if (intellij->file && gdj_intellij_edit(arena, intellij->file->text, intellij->component,
                                            &intellij->setting, mode, &edit)) {
        edits.path = intellij->file->path;
        VEC_PUSH(arena, edits.edits, edit);
    }
    return edits;
}

static void add_fixes(void *state, Arena *arena, Str path, const Finding *finding, Fixes *fixes) {
    const ModeSurvey *survey = state;
    if (finding->rule != RULE_MODE_MISMATCH)
        return;
    VEC_EACH (game, survey->games) {
        Mismatches all = mismatches_at(survey, game, path);
        for (const Mismatch *mismatch = all.items; mismatch < all.items + all.count; mismatch++) {
            if (!gdj_str_equal(gdj_mismatch_finding(arena, mismatch).message, finding->message))
                continue;
            Mode mode = mismatch->comparison->modes[SIDE_EDITOR];
            if (mismatch->culprit != CULPRIT_EDITOR)
                offer(arena, fixes, intellij_edits(arena, &game->intellij, game->build_mode), "IntelliJ's",
                      game->build_mode);
            offer(arena, fixes, gdj_gradle_mode_edits(arena, game->module, mode), "the build's", mode);
        }
    }
}

static bool text_of(void *state, Arena *arena, Str path, Str *text) {
    (void)arena;
    VEC_EACH (game, ((ModeSurvey *)state)->games) {
        const IdeaFile *file = game->intellij.file;
        if (file && gdj_str_equal(file->path, path)) {
            *text = file->text;
            return true;
        }
    }
    return false;
}

const SurveyKind gdj_mode_survey = {.start = start,
                                    .stop = stop,
                                    .list_folders = list_folders,
                                    .reads = reads,
                                    .take = take,
                                    .update = update,
                                    .list_paths = list_paths,
                                    .add_findings = add_findings,
                                    .add_fixes = add_fixes,
                                    .text_of = text_of};
