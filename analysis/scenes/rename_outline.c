#include "analysis/scenes/rename_outline.h"

#include "analysis/registration/godot_types.h"

enum { SHORTEST_MISSPELT_WORD = 5 };

static uint64_t with_type(uint64_t hash, const ApiType *type) {
    const char facts[] = {(char)type->variant, (char)type->is_enum, (char)type->is_bit_field};
    return gdj_str_hash(hash, (Str){facts, sizeof facts});
}

uint64_t gdj_member_types(const ApiMember *member) {
    uint64_t hash = with_type(0, &member->type);
    VEC_EACH (parameter, member->parameters)
        hash = with_type(hash, &parameter->type);
    return hash;
}

OutlineMember gdj_outline_member_copy(Arena *arena, OutlineMember member) {
    member.name = gdj_str_copy(arena, member.name);
    member.owner = gdj_str_copy(arena, member.owner);
    member.class_name = gdj_str_copy(arena, member.class_name);
    member.hinted_class = gdj_str_copy(arena, member.hinted_class);
    return member;
}

static void add_member(Arena *arena, Outline *outline, OutlineMember member) {
    VEC_PUSH(arena, outline->members, gdj_outline_member_copy(arena, member));
}

// Of namesakes the first counts, and the selected ones come first.
static Outline indexed(Arena *arena, Outline outline) {
    VEC_EACH (member, outline.members) {
        MapEntry *entry = gdj_map_entry(arena, &outline.by_name[member->kind], member->name);
        entry->value = entry->value ? entry->value : member;
    }
    return outline;
}

static void add_members(Arena *arena, Outline *outline, const ApiMembers *members, bool are_selected) {
    VEC_EACH_VALUE (member, *members)
        add_member(arena, outline,
                   (OutlineMember){member->kind, member->name, member->owner, gdj_member_types(member),
                                   member->type.class_name,
                                   member->type.variant == VARIANT_OBJECT ? member->hint_text : STR(""),
                                   are_selected && !member->is_handler});
}

Outline gdj_outline_of_build(Arena *arena, const ScriptApi *api) {
    Outline outline = {.engine_class = gdj_str_copy(arena, api->engine_class), .has_types = true};
    add_members(arena, &outline, &api->members, true);
    add_members(arena, &outline, &api->unselected, false);
    return indexed(arena, outline);
}

Outline gdj_outline_of_source(Arena *arena, const ScriptApi *api) {
    Outline outline = gdj_outline_of_build(arena, api);
    outline.orders_all = true;
    return outline;
}

Outline gdj_outline_of_gdj(Arena *arena, Str text) {
    Outline outline = {0};
    DeclarationKind list = KIND_CLASS;
    while (text.length) {
        Str line = gdj_str_trim(gdj_str_cut(&text, '\n')), value = line;
        Str key = gdj_str_trim(gdj_str_cut(&value, '='));
        if (gdj_str_is(key, "baseType"))
            outline.engine_class = gdj_str_copy(arena, gdj_str_trim(value));
        if (value.length || gdj_str_is(line, "]"))
            list = gdj_str_is(key, "properties")  ? KIND_PROPERTY
                   : gdj_str_is(key, "signals")   ? KIND_SIGNAL
                   : gdj_str_is(key, "functions") ? KIND_FUNCTION
                                                  : KIND_CLASS;
        else if (list != KIND_CLASS && line.length)
            add_member(arena, &outline, (OutlineMember){list, gdj_str_cut(&line, ','), .is_selected = true});
    }
    return indexed(arena, outline);
}

Outline gdj_outline_copy(Arena *arena, const Outline *outline) {
    Outline copy = {.engine_class = gdj_str_copy(arena, outline->engine_class),
                    .has_types = outline->has_types,
                    .orders_all = outline->orders_all};
    VEC_EACH (member, outline->members)
        add_member(arena, &copy, *member);
    return indexed(arena, copy);
}

const OutlineMember *gdj_outline_member(const Outline *outline, DeclarationKind kind, Str name) {
    return gdj_map_get(&outline->by_name[kind], name);
}

bool gdj_may_succeed(const ApiMember *member, DeclarationKind kind) {
    return member->kind == kind && !member->is_handler && member->verdict.reason != REASON_ENGINE_OVERRIDE;
}

static Str letters_of(Arena *arena, Str name) {
    StrBuilder letters = {.arena = arena};
    for (size_t i = 0; i < name.length; i++)
        if (name.data[i] != '_')
            gdj_append_char(&letters, name.data[i]);
    return gdj_built(&letters);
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

bool gdj_is_respelling(Arena *arena, Str a, Str b) {
    if (gdj_str_equal_ignoring_case(letters_of(arena, a), letters_of(arena, b)))
        return true;
    int slips = 0;
    while (a.length || b.length) {
        Str word = gdj_str_cut(&a, '_'), other = gdj_str_cut(&b, '_');
        slips += gdj_str_equal(word, other) ? 0 : is_misspelt_word(word, other) ? 1 : 2;
    }
    return slips == 1;
}

typedef struct {
    Arena *arena;
    const Outline *before;
    Outline now;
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
        Str name = outline->members.items[i].name;
        const OutlineMember *was = gdj_outline_member(comparison->before, member->kind, name);
        const OutlineMember *is = gdj_outline_member(&comparison->now, member->kind, name);
        if (outline->members.items[i].kind == member->kind && was && was->is_selected && is &&
            is->is_selected && gdj_str_equal(is->owner, owner))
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
            kept_neighbour(comparison, &comparison->now, member, member->owner, step));
    return has_neighbour && may_be_equal(comparison->old->owner, member->owner);
}

// Whether another member that is gone could as well have become `member`.
static bool has_rival(const Comparison *comparison, const OutlineMember *member, bool by_spelling) {
    VEC_EACH (other, comparison->before->members) {
        if (other == comparison->old || other->kind != member->kind || !other->is_selected ||
            gdj_outline_member(&comparison->now, other->kind, other->name))
            continue;
        if (gdj_is_respelling(comparison->arena, other->name, member->name) ||
            (!by_spelling && is_like_old(comparison, other)))
            return true;
    }
    return false;
}

typedef enum { RANK_RESPELT, RANK_IN_PLACE, RANK_ALIKE, RANK_RETYPED, RANK_NONE } Rank;

static Rank rank_of(const Comparison *comparison, const ApiMember *candidate) {
    if (!gdj_may_succeed(candidate, comparison->old->kind) ||
        gdj_outline_member(comparison->before, candidate->kind, candidate->name))
        return RANK_NONE;
    const OutlineMember *member = gdj_outline_member(&comparison->now, candidate->kind, candidate->name);
    bool is_respelt = gdj_is_respelling(comparison->arena, comparison->old->name, member->name);
    if (!is_like_old(comparison, member))
        return is_respelt ? RANK_RETYPED : RANK_NONE;
    return is_respelt ? RANK_RESPELT : is_in_old_place(comparison, member) ? RANK_IN_PLACE : RANK_ALIKE;
}

Successors gdj_successors(Arena *arena, const Outline *before, const OutlineMember *old,
                          const ScriptApi *now) {
    Comparison comparison = {arena, before, gdj_outline_of_source(arena, now), old};
    Successors ranked[RANK_NONE + 1] = {0}, all = {0};
    VEC_EACH_VALUE (member, now->members) {
        Rank rank = rank_of(&comparison, member);
        VEC_PUSH(arena, ranked[rank].members, member);
    }
    bool is_respelt = ranked[RANK_RESPELT].members.count == 1;
    for (Rank rank = 0; rank < (is_respelt ? RANK_IN_PLACE : RANK_NONE); rank++)
        VEC_EACH (member, ranked[rank].members)
            VEC_PUSH(arena, all.members, *member);
    all.is_sure =
        all.members.count == 1 && (is_respelt || ranked[RANK_IN_PLACE].members.count) &&
        !has_rival(&comparison, gdj_outline_member(&comparison.now, old->kind, all.members.items[0]->name),
                   is_respelt);
    return all;
}

bool gdj_has_outline(const ScriptApi *now, const Outline *before) {
    uint32_t count = 0;
    VEC_EACH_VALUE (member, now->members) {
        const OutlineMember *old = gdj_outline_member(before, member->kind, member->name);
        if (!old)
            return false;
        count += old->is_selected;
    }
    VEC_EACH (old, before->members)
        count -= old->is_selected;
    return count == 0 && gdj_str_equal(now->engine_class, before->engine_class);
}
