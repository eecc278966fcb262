// Takes a build from its start to the report. Only placing its messages needs a workspace.
#include "analysis/compiler/failure.h"
#include "analysis/compiler/lasting.h"
#include "analysis/compiler/overtaken.h"
#include "analysis/compiler/placement.h"

typedef enum {
    DUE_READING_TEXTS,
    DUE_END,
    DUE_READING_OUTPUT,
    DUE_PLACING,
    DUE_BINDING,
    DUE_ENTERING,
} Due;

struct BuildReview {
    Arena *arena;
    Due due;
    LoggedBuild build;
    Binder *before, *after;
    // Of the start. They are empty for a foreign log.
    StrVec paths;
    WarningPlaces places;
    EarlierWarningsList earlier;

    BuildEnd end;
    Log log;
    Assessment assessment;
    Placer *placer;
    BuildOutcome outcome;
};

static BuildReview *new_review(const Workspace *workspace, Str root) {
    Arena *arena = gdj_arena_new();
    BuildReview *review = NEW(arena, BuildReview);
    *review =
        (BuildReview){arena, .build.root = gdj_str_copy(arena, root), .before = gdj_hold_binder(workspace)};
    review->placer = gdj_placer_new(arena, &review->build, &review->assessment.messages);
    return review;
}

BuildReview *gdj_review_new(const Workspace *workspace, Str root) {
    BuildReview *review = new_review(workspace, root);
    Arena *arena = review->arena;
    VEC_EACH (source, workspace->store->files)
        if ((*source)->unit)
            VEC_PUSH(arena, review->paths, gdj_str_copy(arena, (*source)->path));
    VEC_EACH (path, workspace->project->settings_files)
        if (gdj_is_build_script(*path))
            VEC_PUSH(arena, review->paths, gdj_str_copy(arena, *path));
    review->places = gdj_warning_places(arena, workspace);
    return review;
}

void gdj_review_free(BuildReview *review) {
    if (!review)
        return;
    gdj_binder_let_go(review->before);
    gdj_binder_let_go(review->after);
    gdj_arena_free(review->arena);
}

static void read_texts(BuildReview *review) {
    VEC_EACH (path, review->paths) {
        Str *text = NEW(review->arena, Str);
        if (!gdj_read_file(review->arena, *path, text))
            gdj_map_put(review->arena, &review->build.texts, *path, text);
    }
    review->earlier = gdj_earlier_warnings(review->arena, &review->places, review->before);
    review->due = DUE_END;
}

void gdj_review_end(BuildReview *review, const BuildEnd *end) {
    review->end = *end;
    review->end.output = gdj_str_copy(review->arena, end->output);
    review->end.start_failure = gdj_str_copy(review->arena, end->start_failure);
    review->due = DUE_READING_OUTPUT;
}

static void read_output(BuildReview *review) {
    review->log = gdj_read_log(review->arena, review->end.output);
    review->assessment =
        gdj_assess_build(review->arena, &review->log, review->build.is_foreign ? NULL : &review->end);
    review->due = DUE_PLACING;
}

static bool was_built(const LoggedBuild *build, Str folder) {
    return gdj_path_is_within(folder, build->root);
}

static bool has_lasting_page(const Binder *binder, Str path) {
    const Pages *pages = gdj_map_get(&binder->by_path, path);
    for (uint32_t i = 0; pages && i < pages->count; i++)
        if (pages->items[i]->lasts)
            return true;
    return false;
}

// A failed build may not have reached a file that has changed, and kotlinc hides warnings behind errors.
static bool still_hold(const BuildReview *review, const EarlierWarnings *earlier) {
    const Str *at_start = gdj_map_get(&review->build.texts, earlier->page->path);
    Str text = at_start ? *at_start : STR("");
    if (!at_start && gdj_read_file(review->arena, earlier->page->path, &text))
        return false;
    if (!review->assessment.has_failed && was_built(&review->build, earlier->page->module) &&
        !gdj_str_equal(text, earlier->page->text))
        return false;
    return !gdj_was_compiled_again(review->arena, earlier, review->log.uncompiled_languages);
}

static void bind_pages(BuildReview *review) {
    Binder *binder = review->after = gdj_binder_new();
    Placement placement = gdj_placement(review->placer);
    review->outcome = (BuildOutcome){review->assessment.has_failed, placement.errors, placement.warnings,
                                     gdj_str_copy(binder->arena, review->assessment.cause)};
    VEC_EACH_VALUE (page, placement.pages)
        gdj_binder_add(binder, page);
    VEC_EACH_VALUE (page, review->before->pages)
        if (!page->lasts && !was_built(&review->build, page->root))
            gdj_binder_add(binder, page);
    VEC_EACH (earlier, review->earlier) {
        const Page *page = earlier->page;
        if (has_lasting_page(binder, page->path) || !still_hold(review, earlier))
            continue;
        gdj_binder_add(binder, page);
        review->outcome.warnings += was_built(&review->build, page->module) ? page->findings.count : 0;
    }
    gdj_store_warnings(review->arena, &review->places, &binder->pages);
    review->due = DUE_ENTERING;
}

void gdj_review_work(BuildReview *review) {
    if (review->due == DUE_READING_TEXTS)
        read_texts(review);
    else if (review->due == DUE_READING_OUTPUT)
        read_output(review);
    else if (review->due == DUE_BINDING)
        bind_pages(review);
}

bool gdj_review_step(BuildReview *review, Workspace *workspace, uint64_t deadline) {
    if (review->due == DUE_ENTERING) {
        review->after->jars = gdj_standing_jars(workspace);
        gdj_replace_binder(workspace, review->after);
        return true;
    }
    // Without an analysis the project's settings are at fault, and nothing else is shown.
    if (workspace->analyses.count == 0 || gdj_place_messages(review->placer, workspace, deadline))
        review->due = DUE_BINDING;
    return false;
}

BuildOutcome gdj_review_outcome(const BuildReview *review) {
    return review->outcome;
}

void gdj_note_build_log(Workspace *workspace, Str text) {
    BuildReview *review = new_review(workspace, workspace->project->root);
    review->build.is_foreign = true;
    review->end.output = text;
    review->due = DUE_READING_OUTPUT;
    do
        gdj_review_work(review);
    while (!gdj_review_step(review, workspace, UINT64_MAX));
    gdj_review_free(review);
}
