#include "analysis/scenes/rename_successors.h"

#include "analysis/scenes/engine.h"

enum { SHORTEST_MISSPELT_WORD = 5 };
// Where more have come or gone at once, the class was rewritten, and no member is taken for another.
enum { MOST_CHANGED_MEMBERS = 100 };

bool gdj_may_succeed(const ApiMember *member, DeclarationKind kind) {
    return member->kind == kind && !member->is_handler &&
           member->details->verdict.reason != REASON_ENGINE_OVERRIDE;
}

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

// A letter swapped with the next, left out, added or mistyped. Not the first, which tells `light` from
// `right`.
static bool is_misspelt_word(Str a, Str b) {
    if (a.length < b.length)
        return is_misspelt_word(b, a);
    size_t at = 0;
    while (at < b.length && a.data[at] == b.data[at])
        at++;
    if (a.length < SHORTEST_MISSPELT_WORD || at == 0 || at == a.length || !is_lower(a.data[at]))
        return false;
    if (a.length > b.length)
        return at < b.length && gdj_str_equal(gdj_str_from(a, at + 1), gdj_str_from(b, at));
    bool is_swapped = at + 1 < a.length && a.data[at] == b.data[at + 1] && a.data[at + 1] == b.data[at];
    // A last letter may number things, as in `pointa` and `pointb`.
    return is_lower(b.data[at]) && at + 1 < a.length &&
           gdj_str_equal(gdj_str_from(a, at + 1 + is_swapped), gdj_str_from(b, at + 1 + is_swapped));
}

bool gdj_is_respelling(Str a, Str b) {
    FoldedName first, second;
    Str letters = gdj_fold_name(a, &first);
    if (letters.length && gdj_str_equal(letters, gdj_fold_name(b, &second)))
        return true;
    int slips = 0;
    while (slips <= 1 && (a.length || b.length)) {
        Str word = gdj_str_cut(&a, '_'), other = gdj_str_cut(&b, '_');
        slips += gdj_str_equal(word, other) ? 0 : is_misspelt_word(word, other) ? 1 : 2;
    }
    return slips == 1;
}

Revision *gdj_revision(Arena *arena, Outline before, const ScriptApi *now) {
    Revision *revision = NEW(arena, Revision);
    *revision = (Revision){before, .now = gdj_outline_of_source(arena, now)};
    VEC_EACH (member, before.members)
        if (member->is_selected && !gdj_outline_member(&revision->now, member->kind, member->name))
            VEC_PUSH(arena, revision->gone, member);
    VEC_EACH_VALUE (member, now->members)
        if (!gdj_outline_member(&before, member->kind, member->name))
            VEC_PUSH(arena, revision->new, member);
    return revision;
}

typedef struct {
    const Revision *revision;
    const Outline *before, *now;
    const OutlineMember *old;
} Comparison;

static bool may_be_equal(Str a, Str b) {
    return !a.length || !b.length || gdj_str_equal(a, b);
}

static bool is_like_old(const Comparison *comparison, const OutlineMember *member) {
    const OutlineMember *old = comparison->old;
    return member->kind == old->kind && member->is_selected &&
           (!comparison->before->has_types ||
            (member->types == old->types && may_be_equal(member->class_name, old->class_name) &&
             may_be_equal(member->hinted_class, old->hinted_class)));
}

// The nearest member, in the direction `step` from `member`, that `owner` has kept. Empty if there is none.
static Str kept_neighbour(const Comparison *comparison, const Outline *outline, const OutlineMember *member,
                          Str owner, int step) {
    for (ptrdiff_t i = member - outline->members.items + step; i >= 0 && i < outline->members.count;
         i += step) {
        if (outline->members.items[i].kind != member->kind)
            continue;
        Str name = outline->members.items[i].name;
        const OutlineMember *was = gdj_outline_member(comparison->before, member->kind, name);
        const OutlineMember *is = gdj_outline_member(comparison->now, member->kind, name);
        if (was && was->is_selected && is && is->is_selected && gdj_str_equal(is->owner, owner))
            return name;
    }
    return STR("");
}

// One neighbour is enough, since a build lists the properties without a field last.
static bool is_in_old_place(const Comparison *comparison, const OutlineMember *member) {
    if (!comparison->before->orders_all && member->kind != KIND_PROPERTY)
        return comparison->before->has_types; // With neither types nor places, nothing ties the two together.
    bool has_neighbour = false;
    for (int step = -1; step <= 1; step += 2)
        has_neighbour |= gdj_str_equal(
            kept_neighbour(comparison, comparison->before, comparison->old, member->owner, step),
            kept_neighbour(comparison, comparison->now, member, member->owner, step));
    return has_neighbour && may_be_equal(comparison->old->owner, member->owner);
}

// Whether another member that is gone could as well have become `member`.
static bool has_rival(const Comparison *comparison, const OutlineMember *member, bool by_spelling) {
    VEC_EACH_VALUE (other, comparison->revision->gone)
        if (other != comparison->old && other->kind == member->kind &&
            (gdj_is_respelling(other->name, member->name) ||
             (!by_spelling && is_like_old(comparison, other))))
            return true;
    return false;
}

typedef enum { RANK_RESPELT, RANK_IN_PLACE, RANK_ALIKE, RANK_RETYPED, RANK_NONE } Rank;

static Rank rank_of(const Comparison *comparison, const ApiMember *candidate) {
    if (!gdj_may_succeed(candidate, comparison->old->kind))
        return RANK_NONE;
    const OutlineMember *member = gdj_outline_member(comparison->now, candidate->kind, candidate->name);
    bool is_respelt = gdj_is_respelling(comparison->old->name, member->name);
    if (!is_like_old(comparison, member))
        return is_respelt ? RANK_RETYPED : RANK_NONE;
    return is_respelt ? RANK_RESPELT : is_in_old_place(comparison, member) ? RANK_IN_PLACE : RANK_ALIKE;
}

Successors gdj_successors(Arena *arena, const Revision *revision, const OutlineMember *old) {
    Comparison comparison = {revision, &revision->before, &revision->now, old};
    Successors ranked[RANK_NONE + 1] = {0}, all = {0};
    if (revision->gone.count > MOST_CHANGED_MEMBERS || revision->new.count > MOST_CHANGED_MEMBERS)
        return all;
    VEC_EACH_VALUE (member, revision->new) {
        Rank rank = rank_of(&comparison, member);
        VEC_PUSH(arena, ranked[rank].members, member);
    }
    bool is_respelt = ranked[RANK_RESPELT].members.count == 1;
    for (Rank rank = 0; rank < (is_respelt ? RANK_IN_PLACE : RANK_NONE); rank++)
        VEC_EACH (member, ranked[rank].members)
            VEC_PUSH(arena, all.members, *member);
    all.is_sure =
        all.members.count == 1 && (is_respelt || ranked[RANK_IN_PLACE].members.count) &&
        !has_rival(&comparison, gdj_outline_member(comparison.now, old->kind, all.members.items[0]->name),
                   is_respelt);
    return all;
}
