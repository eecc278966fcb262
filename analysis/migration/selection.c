// Adds and removes annotations so that Godot sees what it saw before. The policy is not restated here: each
// change is tried out, and is kept only if the comparison then comes out no worse.
#include "analysis/migration/comparison.h"
#include "analysis/resources/identity.h"

#include <stdlib.h>

// Classes, then their members, then what those members still lack.
enum { MOST_ROUNDS = 4 };

typedef struct {
    const Move *move;
    ProgramFile *file;
    uint32_t decl; // Its index, which outlasts the file's versions.
    MarkerSet added, removed;
    Str arguments; // Of the only annotation that is added: a class's name, or a signal's names.
    Str key;
    unsigned aspects; // Those that differed beforehand.
} Proposal;
typedef VEC(Proposal) Proposals;

typedef struct {
    Migrator *migrator;
    Arena *arena;
    Map tried; // A key and the markers proposed for it.
    Proposals proposals;
} Trial;

typedef Proposal Proposer(const Pair *pair, Arena *arena);

static Str quoted_names(Arena *arena, const ApiMember *signal) {
    StrBuilder names = {.arena = arena};
    VEC_EACH (parameter, signal->details->parameters)
        gdj_append_format(&names, "%s\"%.*s\"", names.length ? ", " : "", STR_ARG(parameter->name));
    return gdj_built(&names);
}

static Proposal restore_member(const Pair *pair, Arena *arena) {
    const ApiMember *old = pair->old;
    bool is_lost = pair->aspects & ASPECT_SELECTION;
    Proposal proposal = {0};
    if (old->is_exported && (pair->aspects & ASPECT_EXPORT))
        proposal.added = MARKER_BIT(MARKER_EXPORT);
    if (is_lost && (!proposal.added || pair->move->route.new_mode == MODE_EXPLICIT))
        proposal.added |= MARKER_BIT(gdj_selecting_marker(pair->old->kind));
    // A bare `@Emit` would rename the parameters.
    if (is_lost && old->kind == KIND_SIGNAL)
        proposal.arguments = quoted_names(arena, old);
    return proposal;
}

static Proposal restore(const Pair *pair, Arena *arena) {
    if (!pair->aspects || gdj_old_outcome(pair) != OUTCOME_SELECTED ||
        gdj_new_outcome(pair) == OUTCOME_UNKNOWN)
        return (Proposal){0};
    if (gdj_is_of_member(pair))
        return restore_member(pair, arena);
    if (pair->aspects == ASPECT_NAME)
        return (Proposal){.added = MARKER_BIT(MARKER_SCRIPT),
                          .arguments =
                              gdj_str_format(arena, "\"%.*s\"", STR_ARG(pair->old_api->registered_name))};
    return (Proposal){.added = pair->aspects & ASPECT_SELECTION ? MARKER_BIT(MARKER_SCRIPT) : 0};
}

// An annotation that a new release starts to heed was probably meant that way, so it stays. But Godot cannot
// load a static member, which older releases passed over.
static Proposal hold_back(const Pair *pair, Arena *arena) {
    (void)arena;
    bool is_gained =
        gdj_old_outcome(pair) == OUTCOME_NOT_SELECTED && gdj_new_outcome(pair) == OUTCOME_SELECTED &&
        (pair->now ? pair->now->details->verdict : pair->new_api->verdict).reason == REASON_ANNOTATED;
    bool is_unwanted = !gdj_changes_target(&pair->move->route) ||
                       (pair->old && pair->old->details->verdict.reason == REASON_STATIC);
    return (Proposal){.removed = is_gained && is_unwanted ? ~(MarkerSet)0 : 0};
}

// Another game may use a library in another mode.
static bool may_shed(const Pair *pair) {
    const Route *route = &pair->move->route;
    return route->new_mode > route->old_mode && pair->move->has_saved_mode && !route->module->is_library &&
           !pair->aspects && pair->old && gdj_is_selected(pair->old->details->verdict) &&
           !pair->old->is_uncertain;
}

// `@Script` always stays, since it also tells Godot which class a file stands for.
static Proposal shed_selection(const Pair *pair, Arena *arena) {
    (void)arena;
    return (Proposal){.removed = may_shed(pair) ? MARKER_BIT(gdj_selecting_marker(pair->old->kind)) : 0};
}

static Proposal shed_export(const Pair *pair, Arena *arena) {
    (void)arena;
    bool is_implied = may_shed(pair) && pair->move->route.new_mode == MODE_AUTOMATIC;
    return (Proposal){.removed = is_implied ? MARKER_BIT(MARKER_EXPORT) : 0};
}

// Godot binds a file to the class after its first `@Script`, which it finds only if written just so.
static bool would_take_over_file(const Draft *draft, const Decl *decl) {
    ScannedName bound = gdj_scan_source(draft->arena, draft->file->path, draft->text);
    return bound.qualified_name.length && bound.name.start != decl->name_span.start;
}

static void add_marker(Draft *draft, const Decl *decl, Marker marker, Str arguments) {
    const AnnotationUse *use = gdj_written_marker(draft, decl, marker);
    if (arguments.length && marker == MARKER_EMIT)
        arguments = gdj_signal_arguments(draft, arguments);
    else if (arguments.length)
        arguments =
            gdj_str_format(draft->arena, "(%s%.*s)",
                           draft->language == LANGUAGE_KOTLIN ? "" : "className = ", STR_ARG(arguments));
    draft->qualifies_names = marker == MARKER_SCRIPT && would_take_over_file(draft, decl);
    if (!use)
        gdj_add_marker_with(draft, decl, marker, arguments);
    else if (arguments.length)
        gdj_replace(draft,
                    gdj_span_is_empty(use->arguments) ? (Span){use->span.end, use->span.end} : use->arguments,
                    arguments);
    draft->qualifies_names = false;
}

// What is merely redundant goes only if it has no arguments.
static bool is_removed(const Draft *draft, const Decl *decl, const Proposal *proposal,
                       const AnnotationUse *use) {
    for (Marker marker = 0; marker < MARKER_NONE; marker++)
        if ((proposal->removed & MARKER_BIT(marker)) && gdj_written_marker(draft, decl, marker) == use)
            return draft->text.data[use->span.start] == '@' &&
                   (proposal->aspects || gdj_span_is_empty(use->arguments));
    return false;
}

static void note_removal(Trial *trial, const Draft *draft, const Decl *decl, Span span) {
    gdj_add_note(trial->migrator, gdj_known_file(trial->migrator, draft->file->path), NOTE_REMOVAL,
                 decl->name_span.start,
                 "removed `%.*s`, which had no effect until now, so that Godot still does not see `%.*s`",
                 STR_ARG(gdj_span_text(draft->text, span)), STR_ARG(decl->name));
}

static void draft_proposal(Trial *trial, Draft *draft, const Proposal *proposal, bool is_final) {
    const Decl *decl = draft->file->unit->all.items[proposal->decl];
    for (Marker marker = 0; marker < MARKER_NONE; marker++)
        if (proposal->added & MARKER_BIT(marker))
            add_marker(draft, decl, marker, proposal->arguments);
    // Neighbours go as one, since each alone would take the space between them.
    VEC(Span) runs = {0};
    VEC_EACH (use, decl->annotations) {
        if (!is_removed(draft, decl, proposal, use))
            continue;
        if (is_final && proposal->aspects)
            note_removal(trial, draft, decl, use->span);
        if (runs.count &&
            gdj_str_trim(gdj_str_slice(draft->text, VEC_LAST(runs).end, use->span.start)).length == 0)
            VEC_LAST(runs).end = use->span.end;
        else
            VEC_PUSH(draft->arena, runs, use->span);
    }
    VEC_EACH (run, runs)
        gdj_remove(draft, *run);
}

typedef VEC(FileEdits) Changes;

// The proposals are sorted, so a file's stand together.
static Changes draft_all(Trial *trial, Arena *arena, bool is_final) {
    Changes changes = {0};
    for (uint32_t i = 0; i < trial->proposals.count;) {
        const Proposal *first = &trial->proposals.items[i];
        Draft draft = gdj_draft_of(gdj_arena_new(), &first->move->after->registration, first->file);
        for (; i < trial->proposals.count &&
               gdj_str_equal(trial->proposals.items[i].file->path, first->file->path);
             i++) {
            draft_proposal(trial, &draft, &trial->proposals.items[i], is_final);
            gdj_program_rest(draft.registration->program);
        }
        VEC_PUSH(arena, changes, (FileEdits){first->file->path, gdj_copy_edits(arena, &draft.edits)});
        gdj_arena_free(draft.arena);
    }
    return changes;
}

static int compare_proposals(const void *a, const void *b) {
    const Proposal *first = a, *second = b;
    int order = gdj_str_compare(first->file->path, second->file->path);
    order = order ? order : (first->decl > second->decl) - (first->decl < second->decl);
    return order ? order : gdj_str_compare(first->key, second->key);
}

static bool has_any_marker(const Pair *pair, Whereabouts place, MarkerSet markers, Arena *arena) {
    Draft draft = gdj_draft_of(arena, &pair->move->after->registration, place.file);
    for (Marker marker = 0; marker < MARKER_NONE; marker++)
        if ((markers & MARKER_BIT(marker)) && gdj_written_marker(&draft, place.decl, marker))
            return true;
    return false;
}

static bool is_new_attempt(Trial *trial, const Pair *pair, const Proposal *proposal) {
    Str attempt = gdj_str_format(trial->arena, "%.*s %x %x %.*s", STR_ARG(pair->key), proposal->added,
                                 proposal->removed, STR_ARG(proposal->arguments));
    MapEntry *entry = gdj_map_entry(trial->arena, &trial->tried, attempt);
    bool is_new = !entry->value;
    entry->value = trial;
    return is_new;
}

static void gather(Trial *trial, Proposer *proposer) {
    trial->proposals = (Proposals){0};
    Arena *arena = gdj_arena_new();
    VEC_EACH (pair, gdj_compare_apis(trial->migrator, arena)) {
        Proposal proposal = pair->move->is_chosen ? proposer(pair, trial->arena) : (Proposal){0};
        if (!(proposal.added | proposal.removed) || !is_new_attempt(trial, pair, &proposal))
            continue;
        Whereabouts place = gdj_locate(pair);
        if (!place.decl || (proposal.removed && (place.file->artifact.length ||
                                                 !has_any_marker(pair, place, proposal.removed, arena))))
            continue;
        proposal.move = pair->move;
        proposal.file = place.file;
        proposal.decl = place.decl->index;
        proposal.key = gdj_str_copy(trial->arena, pair->key);
        proposal.aspects = pair->aspects;
        VEC_PUSH(trial->arena, trial->proposals, proposal);
    }
    gdj_arena_free(arena);
}

static void keep_helpful(Trial *trial) {
    Arena *arena = gdj_arena_new();
    Map differences = {0};
    VEC_EACH (pair, gdj_compare_apis(trial->migrator, arena)) {
        if (!pair->aspects)
            continue;
        MapEntry *entry = gdj_map_entry(arena, &differences, pair->key);
        entry->value = entry->value ? entry->value : NEW(arena, unsigned);
        *(unsigned *)entry->value |= pair->aspects;
    }
    uint32_t kept = 0;
    VEC_EACH (proposal, trial->proposals) {
        const unsigned *left = gdj_map_get(&differences, proposal->key);
        if (!left || (*left != proposal->aspects && !(*left & ~proposal->aspects)))
            trial->proposals.items[kept++] = *proposal;
    }
    trial->proposals.count = kept;
    gdj_arena_free(arena);
}

static bool needs_notes(const Trial *trial) {
    VEC_EACH (proposal, trial->proposals)
        if (proposal->removed && proposal->aspects)
            return true;
    return false;
}

// Gives `after` each file's text with or without the changes, and keeps neither.
static void show_changes(Migrator *migrator, const Changes *changes, bool are_applied) {
    VEC_EACH (change, *changes) {
        Arena *arena = gdj_arena_new();
        Str text = gdj_known_file(migrator, change->path)->text;
        gdj_workspace_set_text(migrator->after, change->path,
                               are_applied ? gdj_apply_edits(arena, text, &change->edits) : text);
        gdj_arena_free(arena);
    }
}

// Returns whether any proposal was kept.
static bool try_out(Trial *trial, Proposer *proposer) {
    Migrator *migrator = trial->migrator;
    gather(trial, proposer);
    if (trial->proposals.count == 0)
        return false;
    qsort(trial->proposals.items, trial->proposals.count, sizeof(Proposal), compare_proposals);
    Arena *arena = gdj_arena_new();
    Changes changes = draft_all(trial, arena, false);
    show_changes(migrator, &changes, true);
    uint32_t tried = trial->proposals.count;
    keep_helpful(trial);
    // Drafting again means parsing every file twice more.
    if (trial->proposals.count < tried || needs_notes(trial)) {
        show_changes(migrator, &changes, false);
        changes = draft_all(trial, arena, true);
    }
    VEC_EACH (change, changes)
        gdj_edit_file(migrator, gdj_known_file(migrator, change->path), &change->edits);
    gdj_arena_free(arena);
    return trial->proposals.count;
}

// Where Explicit heeds a carried annotation only by accident, the one that it asks for is written too.
static void write_out_carried(Rewrite *rewrite) {
    const Move *move = rewrite->move;
    Draft *draft = &rewrite->draft;
    if (!gdj_changes_mode(&move->route) || move->route.new_mode != MODE_EXPLICIT)
        return;
    ModuleFile *file = draft->file->owner;
    gdj_analysis_check_files(move->after, &(ModuleFiles){&file, 1, 1}, NULL);
    FixBatch *batch = gdj_fix_batch_new(draft->arena);
    VEC_EACH (finding, file->check.findings) {
        Fixes fixes = finding->rule == RULE_INDIRECT_ANNOTATION ? gdj_fixes(batch, move->after, file, finding)
                                                                : (Fixes){0};
        if (fixes.count && fixes.items[0].safety == FIX_SAFE &&
            gdj_str_equal(fixes.items[0].files.items[0].path, draft->file->path))
            gdj_merge_edits(draft->arena, &draft->edits, &fixes.items[0].files.items[0].edits);
    }
    gdj_fix_batch_free(batch);
}

static bool loosens_any_mode(const Migrator *migrator) {
    VEC_EACH (move, migrator->moves)
        if (move->route.new_mode > move->route.old_mode)
            return true;
    return false;
}

void gdj_keep_selection(Migrator *migrator) {
    Trial trial = {.migrator = migrator, .arena = gdj_arena_new()};
    for (int round = 0; round < MOST_ROUNDS && try_out(&trial, restore); round++)
        continue;
    for (int round = 0; round < MOST_ROUNDS && gdj_rewrite_sources(migrator, write_out_carried); round++)
        continue;
    try_out(&trial, hold_back);
    if (loosens_any_mode(migrator)) {
        try_out(&trial, shed_selection);
        try_out(&trial, shed_export);
    }
    gdj_arena_free(trial.arena);
}
