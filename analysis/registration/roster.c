#include "analysis/registration/roster.h"

#include "analysis/project/disk.h"

typedef struct Enrolment Enrolment;
typedef VEC(Enrolment *) Enrolments;

// What is known under one qualified name.
typedef struct {
    Symbol *symbol, *heir, *possible_heir;
    Enrolment *declarations; // Several only where the name is declared twice.
    Enrolments children;     // With those that were withdrawn since `heir` was worked out.
    Readers readers;         // Of its descendants.
    bool is_outdated;
} Lineage;
typedef VEC(Lineage *) Lineages;

// The selected classes that have one registered name.
typedef struct {
    Enrolments all;                  // Likewise.
    const Enrolment *first, *second; // By qualified name, with leftovers last.
    bool is_outdated;
} Claimants;

// What one class means for the others. It outlasts the class, so that it can be withdrawn.
struct Enrolment {
    ProgramFile *file;
    Lineage *lineage;
    Claimants *claimants; // NULL unless it is selected.
    Lineages parents;
    Enrolment *next_in_file, *next_declaration;
    Outcome as_heir;
    bool is_leftover, is_withdrawn;
    bool is_resolved_to; // Whoever extends its name gets this declaration.
};

typedef struct {
    const Registration *registration;
    Program *program;
    Roster *roster;
    Lineages lineages; // The outdated ones.
    VEC(Claimants *) claimants;
} Revision;

bool gdj_is_leftover(const Registration *registration, const Class *class) {
    VEC_EACH (library, registration->leftovers)
        if (class->compiled && gdj_path_is_within(class->file->path, *library))
            return true;
    return false;
}

static Lineage *lineage_of(const Revision *revision, Symbol *symbol) {
    Arena *arena = revision->program->arena;
    MapEntry *entry = gdj_map_entry(arena, &revision->roster->lineages, symbol->full_name);
    if (!entry->value)
        entry->value = COPY(arena, &(Lineage){.symbol = symbol});
    return entry->value;
}

static Claimants *claimants_of(const Revision *revision, Str name) {
    Arena *arena = revision->program->arena;
    MapEntry *entry = gdj_map_entry(arena, &revision->roster->claimants, name);
    return entry->value = entry->value ? entry->value : NEW(arena, Claimants);
}

static void outdate_lineage(Revision *revision, Lineage *lineage) {
    if (!lineage->is_outdated)
        VEC_PUSH(revision->program->scratch, revision->lineages, lineage);
    lineage->is_outdated = true;
}

static void outdate_relatives(Revision *revision, const Enrolment *enrolment) {
    VEC_EACH_VALUE (parent, enrolment->parents)
        outdate_lineage(revision, parent);
    Claimants *claimants = enrolment->claimants;
    if (claimants && !claimants->is_outdated) {
        claimants->is_outdated = true;
        VEC_PUSH(revision->program->scratch, revision->claimants, claimants);
    }
}

// In scratch.
static Enrolment describe(const Revision *revision, Class *class) {
    const Registration *registration = revision->registration;
    Program *program = revision->program;
    Mode mode = revision->roster->mode;
    const Script *script = gdj_script(registration, class);
    Outcome outcome = gdj_outcome(script->verdicts[mode]);
    Memo *previous = gdj_enter(program, &class->file->headers);
    Enrolment enrolment = {.file = class->file,
                           .lineage = lineage_of(revision, class->symbol),
                           .as_heir = gdj_class_has(class, CLASS_ABSTRACT) ? OUTCOME_NOT_SELECTED : outcome,
                           .is_leftover = gdj_is_leftover(registration, class),
                           .is_resolved_to = gdj_class(program, class->symbol) == class};
    gdj_leave(program, previous);
    // A processor of source names a library's classes in that library's own build, under its settings.
    bool is_named_elsewhere = class->file->artifact.length && gdj_has_trait(registration, TRAIT_READS_SOURCE);
    if (outcome == OUTCOME_SELECTED && !is_named_elsewhere)
        enrolment.claimants = claimants_of(revision, script->names[mode]);
    VEC_EACH_VALUE (supertype, gdj_header(program, class)->supertypes)
        if (gdj_is_user_class(gdj_class_of(program, supertype)))
            VEC_PUSH(program->scratch, enrolment.parents, lineage_of(revision, supertype->symbol));
    return enrolment;
}

static bool is_same(const Enrolment *a, const Enrolment *b) {
    bool is_equal = a->file == b->file && a->lineage == b->lineage && a->claimants == b->claimants &&
                    a->as_heir == b->as_heir && a->is_resolved_to == b->is_resolved_to &&
                    a->parents.count == b->parents.count;
    for (uint32_t i = 0; is_equal && i < a->parents.count; i++)
        is_equal = a->parents.items[i] == b->parents.items[i];
    return is_equal;
}

static Enrolment *enrol(Revision *revision, const Enrolment *described) {
    Arena *arena = revision->program->arena;
    Enrolment *enrolment = gdj_arena_copy(arena, described, sizeof *described);
    VEC_MOVE(arena, enrolment->parents);
    VEC_EACH_VALUE (parent, enrolment->parents)
        VEC_PUSH(arena, parent->children, enrolment);
    if (enrolment->claimants)
        VEC_PUSH(arena, enrolment->claimants->all, enrolment);
    enrolment->next_declaration = enrolment->lineage->declarations;
    enrolment->lineage->declarations = enrolment;
    outdate_relatives(revision, enrolment);
    return enrolment;
}

static void withdraw(Revision *revision, Enrolment *enrolment) {
    enrolment->is_withdrawn = true;
    outdate_relatives(revision, enrolment);
    outdate_lineage(revision, enrolment->lineage);
}

// Classes that are as they were keep their enrolments, so that most edits disturb no other file.
static void enrol_file(Revision *revision, const ProgramFile *file, Enrolment **link) {
    Enrolment *old = *link;
    VEC_EACH_VALUE (class, file->classes) {
        if (!gdj_is_reportable(class))
            continue;
        Enrolment described = describe(revision, class);
        bool is_kept = old && is_same(old, &described);
        if (old && !is_kept)
            withdraw(revision, old);
        *link = is_kept ? old : enrol(revision, &described);
        old = old ? old->next_in_file : NULL;
        link = &(*link)->next_in_file;
    }
    for (*link = NULL; old; old = old->next_in_file)
        withdraw(revision, old);
}

static void drop_withdrawn(Enrolments *enrolments) {
    uint32_t kept = 0;
    VEC_EACH_VALUE (enrolment, *enrolments)
        if (!enrolment->is_withdrawn)
            enrolments->items[kept++] = enrolment;
    enrolments->count = kept;
}

static void note_affected(const Revision *revision, ProgramFile *file) {
    Roster *roster = revision->roster;
    if (roster->lists_affected_files)
        VEC_PUSH(revision->program->arena, roster->affected_files, file);
}

// Outdating goes on upwards, from the declarations that are still there.
static void outdate_ancestors(Revision *revision) {
    for (uint32_t i = 0; i < revision->lineages.count; i++) {
        for (Enrolment **link = &revision->lineages.items[i]->declarations, *declaration;
             (declaration = *link);) {
            if (declaration->is_withdrawn) {
                *link = declaration->next_declaration;
                continue;
            }
            VEC_EACH_VALUE (parent, declaration->parents)
                outdate_lineage(revision, parent);
            link = &declaration->next_declaration;
        }
    }
}

// The first by name, so that the order of files decides nothing.
static Symbol *first_of(Symbol *a, Symbol *b) {
    return !a || (b && gdj_str_compare(b->full_name, a->full_name) < 0) ? b : a;
}

// Headers have no cycles and a limited depth, which bounds this.
static void settle_heirs(const Revision *revision, Lineage *lineage) {
    if (!lineage->is_outdated)
        return;
    lineage->is_outdated = false;
    drop_withdrawn(&lineage->children);
    VEC_EACH_VALUE (reader, gdj_take_readers(revision->program, &lineage->readers))
        note_affected(revision, reader->file);
    Symbol *heir = NULL, *possible_heir = NULL;
    VEC_EACH_VALUE (child, lineage->children) {
        heir = first_of(heir, child->as_heir == OUTCOME_SELECTED ? child->lineage->symbol : NULL);
        possible_heir =
            first_of(possible_heir, child->as_heir == OUTCOME_UNKNOWN ? child->lineage->symbol : NULL);
        if (!child->is_resolved_to)
            continue;
        settle_heirs(revision, child->lineage);
        heir = first_of(heir, child->lineage->heir);
        possible_heir = first_of(possible_heir, child->lineage->possible_heir);
    }
    if (heir != lineage->heir || possible_heir != lineage->possible_heir)
        for (const Enrolment *declaration = lineage->declarations; declaration;
             declaration = declaration->next_declaration)
            note_affected(revision, declaration->file);
    lineage->heir = heir;
    lineage->possible_heir = possible_heir;
}

static bool precedes(const Enrolment *claimant, const Enrolment *other) {
    if (other && claimant->is_leftover != other->is_leftover)
        return other->is_leftover;
    return !other ||
           gdj_str_compare(claimant->lineage->symbol->full_name, other->lineage->symbol->full_name) < 0;
}

static void settle_claimants(const Revision *revision, Claimants *claimants) {
    const Enrolment *first = NULL, *second = NULL;
    claimants->is_outdated = false;
    drop_withdrawn(&claimants->all);
    VEC_EACH_VALUE (claimant, claimants->all) {
        if (precedes(claimant, first)) {
            second = first;
            first = claimant;
        } else if (precedes(claimant, second)) {
            second = claimant;
        }
    }
    if ((second || claimants->second) && (first != claimants->first || second != claimants->second))
        VEC_EACH_VALUE (claimant, claimants->all)
            note_affected(revision, claimant->file);
    claimants->first = first;
    claimants->second = second;
}

void gdj_revise_roster(const Registration *registration, Roster *roster) {
    Program *program = registration->program;
    Revision revision = {.registration = registration, .program = program, .roster = roster};
    VEC_RESERVE(program->arena, roster->by_file, program->files.count);
    for (uint32_t i = 0; i < program->files.count; i++) {
        const ProgramFile *file = program->files.items[i];
        bool is_new = i == roster->by_file.count;
        if (is_new)
            VEC_PUSH(program->arena, roster->by_file, NULL);
        // A library has no index: its classes are listed anew whenever a header changes.
        if (is_new || file->headers.outdated_by > roster->edit_count || (file->unit && !file->index_arena))
            enrol_file(&revision, file, &roster->by_file.items[i]);
    }
    roster->edit_count = program->edit_count;
    outdate_ancestors(&revision);
    VEC_EACH_VALUE (lineage, revision.lineages)
        settle_heirs(&revision, lineage);
    VEC_EACH_VALUE (claimants, revision.claimants)
        settle_claimants(&revision, claimants);
}

void gdj_visit_descendants(Program *program, const Roster *roster, const Class *class,
                           bool (*visit)(void *context, Class *descendant), void *context) {
    Map seen = {0};
    Lineage *root = gdj_map_get(&roster->lineages, class->symbol->full_name);
    if (!root)
        return;
    gdj_depend(program, &root->readers);
    Lineages pending = {0};
    for (VEC_PUSH(program->scratch, pending, root); pending.count;) {
        VEC_EACH_VALUE (child, pending.items[--pending.count]->children) {
            Symbol *symbol = child->lineage->symbol;
            if (!child->is_resolved_to || gdj_map_get(&seen, symbol->full_name))
                continue;
            gdj_map_put(program->scratch, &seen, symbol->full_name, child);
            VEC_PUSH(program->scratch, pending, child->lineage);
            if (!visit(context, gdj_class(program, symbol)))
                return;
        }
    }
}

Standing gdj_standing(const Roster *roster, const Class *class) {
    const Lineage *lineage = gdj_map_get(&roster->lineages, class->symbol->full_name);
    if (!lineage)
        return (Standing){0};
    const Enrolment *own = lineage->declarations;
    while (own && (own->file != class->file || !own->claimants))
        own = own->next_declaration;
    const Enrolment *namesake = !own                           ? NULL
                                : own == own->claimants->first ? own->claimants->second
                                                               : own->claimants->first;
    return (Standing){lineage->heir, lineage->possible_heir, namesake ? namesake->lineage->symbol : NULL};
}

bool gdj_is_verdict_final(const Registration *registration, Class *owner, const Member *member, Mode mode) {
    return gdj_is_selected(gdj_script(registration, owner)->verdicts[mode]) ||
           gdj_outcome(member->verdicts[mode]) == OUTCOME_NOT_SELECTED;
}

Verdict gdj_final_verdict(const Registration *registration, const Roster *roster, Class *owner,
                          const Member *member) {
    Verdict verdict = member->verdicts[roster->mode];
    if (gdj_is_verdict_final(registration, owner, member, roster->mode))
        return verdict;
    Verdict of_class = gdj_script(registration, owner)->verdicts[roster->mode];
    Standing standing = gdj_standing(roster, owner);
    bool is_class_unknown = gdj_outcome(of_class) == OUTCOME_UNKNOWN;
    if (!standing.heir && !standing.possible_heir && !is_class_unknown) {
        verdict.reason = REASON_CLASS_NOT_SELECTED;
        verdict.detail = owner->symbol->name;
        verdict.is_unlisted |= (member->source.traits & (SOURCE_GENERATED | SOURCE_COMPANION)) != 0;
    } else if (gdj_is_selected(verdict)) {
        verdict.reason = standing.heir ? REASON_THROUGH_SUBCLASS : REASON_CLASS_UNKNOWN;
        verdict.detail = (standing.heir      ? standing.heir
                          : is_class_unknown ? owner->symbol
                                             : standing.possible_heir)
                             ->name;
    }
    return verdict;
}

bool gdj_may_have_members(const Registration *registration, Class *class) {
    return gdj_is_reportable(class) &&
           (class->kind == CLASS_INTERFACE || gdj_script(registration, class)->is_candidate ||
            gdj_has_annotated_member(class));
}
