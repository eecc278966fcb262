// Keeps files' findings and APIs up to date. One thread owns a program, so each further core gets a twin of
// the analysis, over the same declarations.
#include "analysis/base/parallel.h"
#include "analysis/workspace/family_order.h"
#include "analysis/workspace/file_results.h"
#include "analysis/workspace/script_api.h"

#include <stdatomic.h>
#include <uv.h>

enum { FEWEST_FILES_PER_TURN = 2, FILES_PER_TWIN = 64, MOST_TWINS = 7 };

// A file's findings also depend on who extends its classes and who shares their names, which it never looks
// up.
static void drop_results_by_standing(Analysis *analysis) {
    gdj_analysis_roster(analysis, analysis->mode);
    Roster *roster = &analysis->rosters[analysis->mode];
    VEC_EACH_VALUE (file, roster->affected_files)
        gdj_program_drop_results(analysis->registration.program, file);
    roster->affected_files.count = 0;
}

// The roster would read them too, but cannot free anything on the way.
static void read_stale_headers(Analysis *analysis) {
    Program *program = analysis->registration.program;
    if (analysis->rostered_at[analysis->mode] == program->header_changes)
        return;
    VEC_EACH_VALUE (file, program->stale_files) {
        VEC_EACH_VALUE (class, file->classes)
            if (gdj_is_reportable(class))
                gdj_script(&analysis->registration, class);
        gdj_program_rest(program);
    }
}

static void check_file(Analysis *analysis, ModuleFile *file) {
    Program *program = gdj_registration_of(analysis, file)->program;
    Memo *previous = gdj_enter(program, &file->declared->results);
    gdj_results_of(file)->is_checked = true;
    file->check = gdj_analysis_check(analysis, file->declared->results.arena, file, analysis->mode);
    gdj_leave(program, previous);
    Arena *unused = gdj_arena_new();
    gdj_file_apis(unused, analysis, file, analysis->mode);
    gdj_arena_free(unused);
}

typedef struct {
    Analysis *original;
    ModuleFiles files;
    const Sequel *sequel;
    _Atomic(Analysis *) unclaimed; // The original, for whichever thread comes first.
    Arena *arena;                  // That thread's, in which it puts `files` in order.
    uv_sem_t is_ordered;
    unsigned thread_count; // At most.
    atomic_uint next, twin_count;
    Analysis *twins[MOST_TWINS];
} Batch;

static ModuleFile *counterpart(const Analysis *analysis, const ModuleFile *file) {
    return gdj_map_get(&analysis->files_by_path, file->source->path);
}

static Analysis *join_batch(Batch *batch) {
    Analysis *analysis = atomic_exchange(&batch->unclaimed, NULL);
    if (!analysis)
        analysis = batch->twins[atomic_fetch_add(&batch->twin_count, 1)] = gdj_analysis_copy(batch->original);
    read_stale_headers(analysis);
    if (analysis == batch->original)
        batch->files = gdj_in_family_order(batch->arena, analysis, &batch->files);
    else
        uv_sem_wait(&batch->is_ordered);
    uv_sem_post(&batch->is_ordered);
    return analysis;
}

// Long turns keep a family on one thread, and the short ones at the end let all threads finish together.
static Span take_turn(Batch *batch) {
    uint32_t count = batch->files.count, taken = batch->next;
    uint32_t length = FEWEST_FILES_PER_TURN + (taken < count ? count - taken : 0) / (batch->thread_count * 4);
    uint32_t first = atomic_fetch_add(&batch->next, length);
    return first < count ? (Span){first, first + length < count ? first + length : count} : (Span){0};
}

static void check_share(void *context) {
    Batch *batch = context;
    Analysis *analysis = join_batch(batch);
    const Sequel *sequel = batch->sequel;
    void *state = sequel ? sequel->start(analysis->arena) : NULL;
    for (Span turn; (turn = take_turn(batch)).end;) {
        // It reads every file, and is no part of any one's results.
        gdj_analysis_roster(analysis, analysis->mode);
        for (uint32_t i = turn.start; i < turn.end; i++) {
            ModuleFile *file = counterpart(analysis, batch->files.items[i]);
            check_file(analysis, file);
            if (sequel)
                sequel->take(state, analysis, file);
            gdj_program_rest(gdj_registration_of(analysis, file)->program);
        }
    }
    if (sequel)
        sequel->stop(state);
}

// A twin would keep what a file depends on to itself. It also reads every header again, which a few files do
// not repay.
static unsigned twins_worth_making(const Analysis *analysis, uint32_t file_count) {
    if (analysis->registration.program->tracks_dependencies || file_count < analysis->files.count / 4)
        return 0;
    return file_count / FILES_PER_TWIN < MOST_TWINS ? file_count / FILES_PER_TWIN : MOST_TWINS;
}

static void adopt_results(Analysis *analysis, Analysis *twin) {
    VEC_PUSH(analysis->arena, analysis->twins, twin);
    VEC_EACH_VALUE (checked, twin->files) {
        if (!gdj_is_checked(checked))
            continue;
        ModuleFile *file = counterpart(analysis, checked);
        file->check = checked->check;
        file->declared->derived = checked->declared->derived;
    }
}

static void check_unchecked(Analysis *analysis, const ModuleFiles *files, const Sequel *sequel) {
    Batch batch = {.original = analysis, .sequel = sequel, .unclaimed = analysis, .arena = gdj_arena_new()};
    VEC_EACH_VALUE (file, *files)
        if (!file->compiled && !gdj_is_checked(file))
            VEC_PUSH(batch.arena, batch.files, file);
    if (batch.files.count) {
        uv_sem_init(&batch.is_ordered, 0);
        batch.thread_count = gdj_threads_for(twins_worth_making(analysis, batch.files.count));
        gdj_run_with_threads(batch.thread_count - 1, check_share, &batch);
        uv_sem_destroy(&batch.is_ordered);
    }
    for (unsigned i = 0; i < batch.twin_count; i++)
        adopt_results(analysis, batch.twins[i]);
    gdj_arena_free(batch.arena);
}

static void take_stale_files(Program *program, Arena *arena, ModuleFiles *files) {
    VEC_EACH_VALUE (stale, program->stale_files) {
        stale->is_stale = false;
        VEC_PUSH(arena, *files, stale->owner);
    }
}

static void review_headers(Analysis *analysis) {
    if (!analysis->registration.program->tracks_dependencies)
        return;
    read_stale_headers(analysis);
    drop_results_by_standing(analysis);
}

void gdj_analysis_check_files(Analysis *analysis, const ModuleFiles *files, const Sequel *sequel) {
    review_headers(analysis);
    check_unchecked(analysis, files, sequel);
}

void gdj_analysis_update(Analysis *analysis, Arena *arena, SourceFiles *checked) {
    review_headers(analysis);
    ModuleFiles stale = {0};
    Program *programs[] = {analysis->registration.program, analysis->strays.program};
    for (size_t i = 0; i < COUNT_OF(programs); i++)
        take_stale_files(programs[i], arena, &stale);
    check_unchecked(analysis, &stale, NULL);
    for (size_t i = 0; i < COUNT_OF(programs); i++)
        programs[i]->stale_files.count = 0;
    VEC_EACH_VALUE (file, stale)
        if (!file->compiled)
            VEC_PUSH(arena, *checked, file->source);
}
