#include "analysis/registration/roster.h"

#include "analysis/project/disk.h"

static Standing *standing_of(Arena *arena, Roster *roster, const Class *class) {
    MapEntry *entry = gdj_map_entry(arena, &roster->standings, class->symbol->full_name);
    return entry->value = entry->value ? entry->value : NEW(arena, Standing);
}

// The first by name, so that the order of files decides nothing.
static bool prefer(Symbol **kept, Symbol *offered) {
    bool is_better = !*kept || gdj_str_compare(offered->full_name, (*kept)->full_name) < 0;
    *kept = is_better ? offered : *kept;
    return is_better;
}

static void pass_upwards(Program *program, Arena *arena, Roster *roster, Class *heir, bool is_certain) {
    ClassVec pending = {0};
    VEC_PUSH(program->scratch, pending, heir);
    while (pending.count) {
        VEC_EACH (supertype, gdj_header(program, pending.items[--pending.count])->supertypes) {
            Class *parent = gdj_class_of(program, *supertype);
            Standing *standing = gdj_is_user_class(parent) ? standing_of(arena, roster, parent) : NULL;
            if (standing && prefer(is_certain ? &standing->heir : &standing->possible_heir, heir->symbol))
                VEC_PUSH(program->scratch, pending, parent);
        }
    }
}

bool gdj_is_leftover(const Registration *registration, const Class *class) {
    VEC_EACH (library, registration->leftovers)
        if (class->compiled && gdj_path_is_within(class->file->path, *library))
            return true;
    return false;
}

// The selected classes that have one registered name.
typedef struct {
    ClassVec all;
    const Class *first, *second; // By qualified name, with leftovers last.
} Claimants;
typedef VEC(Claimants *) Clashes;

static bool precedes(const Registration *registration, const Class *class, const Class *other) {
    if (other && gdj_is_leftover(registration, class) != gdj_is_leftover(registration, other))
        return gdj_is_leftover(registration, other);
    return !other || gdj_str_compare(class->symbol->full_name, other->symbol->full_name) < 0;
}

static void claim_name(const Registration *registration, Map *owners, Clashes *clashes, Str name,
                       Class *class) {
    Arena *scratch = registration->program->scratch;
    MapEntry *entry = gdj_map_entry(scratch, owners, name);
    Claimants *claimants = entry->value = entry->value ? entry->value : NEW(scratch, Claimants);
    VEC_PUSH(scratch, claimants->all, class);
    if (claimants->all.count == 2)
        VEC_PUSH(scratch, *clashes, claimants);
    if (precedes(registration, class, claimants->first)) {
        claimants->second = claimants->first;
        claimants->first = class;
    } else if (precedes(registration, class, claimants->second)) {
        claimants->second = class;
    }
}

Roster gdj_roster(const Registration *registration, Arena *arena, Mode mode) {
    Program *program = registration->program;
    Roster roster = {.mode = mode};
    Map owners = {0};
    Clashes clashes = {0};
    VEC_EACH (file, program->files) {
        VEC_EACH (item, (*file)->classes) {
            Class *class = *item;
            if (!gdj_is_reportable(class))
                continue;
            const Script *script = gdj_script(registration, class);
            Outcome outcome = gdj_outcome(script->verdicts[mode]);
            // A processor of source names a library's classes in that library's own build, under its
            // settings.
            bool is_named_elsewhere =
                (*file)->artifact.length && gdj_has_trait(registration, TRAIT_READS_SOURCE);
            if (outcome == OUTCOME_SELECTED && !is_named_elsewhere)
                claim_name(registration, &owners, &clashes, script->names[mode], class);
            if (outcome != OUTCOME_NOT_SELECTED && !gdj_class_has(class, CLASS_ABSTRACT))
                pass_upwards(program, arena, &roster, class, outcome == OUTCOME_SELECTED);
        }
    }
    VEC_EACH (clash, clashes)
        VEC_EACH (class, (*clash)->all)
            standing_of(arena, &roster, *class)->namesake =
                (*class == (*clash)->first ? (*clash)->second : (*clash)->first)->symbol;
    return roster;
}

Standing gdj_standing(const Roster *roster, const Class *class) {
    const Standing *standing = gdj_map_get(&roster->standings, class->symbol->full_name);
    return standing ? *standing : (Standing){0};
}

Verdict gdj_final_verdict(const Registration *registration, const Roster *roster, Class *owner,
                          const Member *member) {
    Verdict verdict = member->verdicts[roster->mode],
            of_class = gdj_script(registration, owner)->verdicts[roster->mode];
    if (gdj_is_selected(of_class) || gdj_outcome(verdict) == OUTCOME_NOT_SELECTED)
        return verdict;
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
