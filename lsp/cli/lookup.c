#include "lsp/cli/lookup.h"

#include "analysis/registration/exposure.h"

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// 0 only if they are equal. A name that merely contains what was typed is close too.
static size_t distance(Str typed, Str name) {
    if (gdj_str_equal(typed, name))
        return 0;
    size_t edits = gdj_str_distance(typed, name);
    return edits == 0 ? 1 : smaller(edits, typed.length >= 3 && gdj_str_contains(name, typed) ? 2 : edits);
}

static size_t class_distance(Str typed, Declaration class) {
    Str full_name = class.class->symbol->full_name;
    if (typed.length < full_name.length && gdj_str_ends_with(full_name, typed) &&
        full_name.data[full_name.length - typed.length - 1] == '.')
        return 0;
    Str godot_name = gdj_script(&class.analysis->registration, class.class)->names[class.analysis->mode];
    return smaller(smaller(distance(typed, class.class->symbol->name), distance(typed, godot_name)),
                   gdj_str_distance(typed, full_name) + !gdj_str_equal(typed, full_name));
}

static size_t member_distance(Arena *scratch, Str typed, const Member *member) {
    return smaller(distance(typed, member->source.name),
                   distance(typed, gdj_snake_case(scratch, member->name)));
}

static bool is_near(Str typed, size_t edits) {
    return edits <= 1 + typed.length / 4;
}

static void suggest(Arena *arena, Lookup *lookup, Str name, size_t edits) {
    for (size_t i = 0; i < COUNT_OF(lookup->nearest); i++)
        if (gdj_str_equal(lookup->nearest[i].name, name))
            return;
    name = gdj_str_copy(arena, name);
    for (size_t i = 0; i < COUNT_OF(lookup->nearest) && name.length; i++) {
        if (lookup->nearest[i].name.length && lookup->nearest[i].distance <= edits)
            continue;
        __typeof__(lookup->nearest[0]) displaced = lookup->nearest[i];
        lookup->nearest[i].name = name;
        lookup->nearest[i].distance = edits;
        name = displaced.name;
        edits = displaced.distance;
    }
}

static bool is_listed_somewhere(Declaration declaration) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        if (!gdj_verdict_of(declaration, mode).is_unlisted)
            return true;
    return false;
}

// `owner` is `class`, or its companion, or something that it inherits from. Returns whether it has a match.
static bool look_at_members(Arena *arena, Lookup *lookup, Declaration class, Class *owner,
                            size_t class_edits) {
    Arena *scratch = class.analysis->registration.program->scratch;
    Str typed = gdj_str_after_last(lookup->name, '.');
    uint32_t count = lookup->found.count;
    VEC_EACH (member, gdj_model(&class.analysis->registration, owner)->members) {
        Declaration declaration = {class.analysis, owner, *member};
        size_t edits = member_distance(scratch, typed, *member);
        if (!is_near(typed, edits) || !is_listed_somewhere(declaration))
            continue;
        if (edits + class_edits == 0)
            VEC_PUSH(arena, lookup->found, declaration);
        else
            suggest(arena, lookup,
                    gdj_str_format(scratch, "%.*s.%.*s", STR_ARG(class.class->symbol->name),
                                   STR_ARG((*member)->source.name)),
                    edits + class_edits);
    }
    return lookup->found.count > count;
}

void gdj_look_up(Arena *arena, Lookup *lookup, Declaration class) {
    Program *program = class.analysis->registration.program;
    size_t edits = class_distance(lookup->name, class);
    if (edits == 0)
        VEC_PUSH(arena, lookup->found, class);
    else if (is_near(lookup->name, edits))
        suggest(arena, lookup, class.class->symbol->name, edits);

    Str qualifier = gdj_str_before_last(lookup->name, '.');
    if (qualifier.length == 0) {
        if (gdj_may_have_members(&class.analysis->registration, class.class))
            look_at_members(arena, lookup, class, class.class, 0);
        return;
    }
    edits = class_distance(qualifier, class);
    if (!is_near(qualifier, edits) || look_at_members(arena, lookup, class, class.class, edits))
        return;
    ClassVec others = gdj_family(program, class.class);
    Class *companion = gdj_companion(program, class.class);
    if (companion)
        VEC_PUSH(program->scratch, others, companion);
    VEC_EACH (other, others)
        if (look_at_members(arena, lookup, class, *other, edits))
            return;
}
