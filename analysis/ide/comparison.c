#include "analysis/ide/comparison.h"

#include "analysis/project/configuration.h"
#include "analysis/registration/godot_types.h"
#include "analysis/workspace/description.h"

static void add_if_different(const Comparison *comparison, ComparedFile *file, Declaration declaration) {
    Verdict build = gdj_verdict_of(declaration, comparison->modes[SIDE_BUILD]),
            editor = gdj_verdict_of(declaration, comparison->modes[SIDE_EDITOR]);
    Side side = gdj_is_selected(build) ? SIDE_BUILD : SIDE_EDITOR;
    Verdict with = side == SIDE_BUILD ? build : editor, without = side == SIDE_BUILD ? editor : build;
    if (!gdj_is_selected(with) || with.is_unlisted || gdj_outcome(without) != OUTCOME_NOT_SELECTED)
        return;
    Arena *arena = file->arena = file->arena ? file->arena : gdj_arena_new();
    Str member = declaration.member ? gdj_str_copy(arena, declaration.member->source.name) : STR("");
    const Symbol *class = declaration.class->symbol;
    VEC_PUSH(arena, file->differences,
             (Difference){gdj_str_copy(arena, gdj_model_class_name(arena, class)), member,
                          gdj_str_format(arena, "%.*s%s%.*s", STR_ARG(class->name), member.length ? "." : "",
                                         STR_ARG(member)),
                          gdj_source_of(declaration).name_span, side, without.is_intended});
}

static void add_class(const Comparison *comparison, ComparedFile *file, Analysis *analysis, Class *class) {
    if (!gdj_may_have_members(&analysis->registration, class))
        return;
    add_if_different(comparison, file, (Declaration){analysis, class, NULL});
    VEC_EACH (member, gdj_model(&analysis->registration, class)->members)
        add_if_different(comparison, file, (Declaration){analysis, class, *member});
}

// What is read here is noted with the file's findings, so the file is checked again when any of it changes.
static void find_differences(const Comparison *comparison, ComparedFile *compared, Analysis *analysis,
                             const ModuleFile *file) {
    if (!gdj_is_reported(file) || gdj_is_excluded(file->owner->configuration, file->source->path))
        return;
    Program *program = analysis->registration.program;
    for (Side side = 0; side < SIDE_COUNT; side++)
        gdj_analysis_roster(analysis,
                            comparison->modes[side]); // It reads every file, and is no part of this one.
    Memo *previous = gdj_enter(program, &file->declared->results);
    VEC_EACH (class, file->declared->classes)
        add_class(comparison, compared, analysis, *class);
    gdj_leave(program, previous);
    gdj_program_clear_scratch(program);
}

static uint64_t heirs_of(const Comparison *comparison, Analysis *analysis, const ModuleFile *file) {
    uint64_t hash = 0;
    for (Side side = 0; side < SIDE_COUNT && gdj_is_reported(file); side++) {
        const Roster *roster = gdj_analysis_roster(analysis, comparison->modes[side]);
        VEC_EACH (class, file->declared->classes) {
            Standing standing = gdj_standing(roster, *class);
            hash = gdj_str_hash(hash, standing.heir            ? STR("y")
                                      : standing.possible_heir ? STR("?")
                                                               : STR("n"));
        }
    }
    return hash;
}

static bool have_same_differences(const ComparedFile *first, const ComparedFile *second) {
    bool are_same = first->differences.count == second->differences.count;
    for (uint32_t i = 0; are_same && i < first->differences.count; i++) {
        const Difference *a = &first->differences.items[i], *b = &second->differences.items[i];
        are_same = gdj_str_equal(a->name, b->name) && a->span.start == b->span.start &&
                   a->span.end == b->span.end && a->side == b->side && a->is_missed == b->is_missed;
    }
    return are_same;
}

static uint32_t place_among_files(const Comparison *comparison, Str path) {
    uint32_t low = 0, high = comparison->files.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (gdj_str_compare(comparison->files.items[middle]->path, path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void list_or_unlist(Comparison *comparison, ComparedFile *file) {
    uint32_t place = place_among_files(comparison, file->path), after = comparison->files.count - place;
    if (!file->arena) {
        ComparedFile **slot = comparison->files.items + place;
        memmove((void *)slot, (void *)(slot + 1), (after - 1) * sizeof(ComparedFile *));
        comparison->files.count--;
        return;
    }
    VEC_PUSH(comparison->arena, comparison->files, file);
    ComparedFile **slot = comparison->files.items + place;
    memmove((void *)(slot + 1), (void *)slot, after * sizeof(ComparedFile *));
    *slot = file;
}

// Returns whether anything changed.
static bool compare_file(Comparison *comparison, Analysis *analysis, const ModuleFile *file) {
    MapEntry *entry = gdj_map_entry(comparison->arena, &comparison->by_path, file->source->path);
    ComparedFile *compared = entry->value =
        entry->value ? entry->value : NEW(comparison->arena, ComparedFile);
    ComparedFile old = *compared;
    *compared = (ComparedFile){.path = file->source->path, .heirs = heirs_of(comparison, analysis, file)};
    find_differences(comparison, compared, analysis, file);
    VEC_EACH (difference, old.differences)
        comparison->counts[difference->side]--;
    VEC_EACH (difference, compared->differences)
        comparison->counts[difference->side]++;
    if (!old.arena != !compared->arena)
        list_or_unlist(comparison, compared);
    bool has_changed = !have_same_differences(&old, compared);
    gdj_arena_free(old.arena);
    return has_changed;
}

Comparison *gdj_comparison_new(Analysis *analysis, Mode build_mode, Mode editor_mode) {
    Arena *arena = gdj_arena_new();
    Comparison *comparison = NEW(arena, Comparison);
    *comparison =
        (Comparison){.arena = arena, .modes = {[SIDE_BUILD] = build_mode, [SIDE_EDITOR] = editor_mode}};
    VEC_EACH (file, analysis->files)
        compare_file(comparison, analysis, *file);
    comparison->header_changes = analysis->registration.program->header_changes;
    return comparison;
}

void gdj_comparison_free(Comparison *comparison) {
    if (!comparison)
        return;
    VEC_EACH (file, comparison->files)
        gdj_arena_free((*file)->arena);
    gdj_arena_free(comparison->arena);
}

void gdj_comparison_update(Comparison *comparison, Analysis *analysis, Arena *arena,
                           const SourceFiles *checked, StrVec *changed) {
    VEC_EACH (source, *checked) {
        const ModuleFile *file = gdj_map_get(&analysis->files_by_path, (*source)->path);
        if (file && compare_file(comparison, analysis, file))
            VEC_PUSH(arena, *changed, (*source)->path);
    }
    // The analysis watches for new heirs only in the mode that it shows.
    uint64_t header_changes = analysis->registration.program->header_changes;
    if (comparison->header_changes == header_changes)
        return;
    comparison->header_changes = header_changes;
    VEC_EACH (file, analysis->files) {
        const ComparedFile *compared = gdj_map_get(&comparison->by_path, (*file)->source->path);
        if (compared && compared->heirs != heirs_of(comparison, analysis, *file) &&
            compare_file(comparison, analysis, *file))
            VEC_PUSH(arena, *changed, compared->path);
    }
}
