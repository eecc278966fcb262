#include "lsp/cli/lookup.h"

#include "analysis/registration/exposure.h"

#include <ctype.h>

// Most names match at once, which needs neither distances nor the members of every class.
typedef struct {
    Arena *arena;
    Lookup *lookup;
    bool is_thorough;
} Search;

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// 0 only if they are equal.
static size_t edits_between(const Search *search, Str typed, Str name) {
    if (gdj_str_equal(typed, name))
        return 0;
    size_t edits = search->is_thorough ? gdj_str_distance(typed, name) : UINT32_MAX;
    return edits ? edits : 1;
}

// A name that merely contains what was typed is close too.
static size_t distance(const Search *search, Str typed, Str name) {
    size_t edits = edits_between(search, typed, name);
    return search->is_thorough && typed.length >= 3 && gdj_str_contains(name, typed) ? smaller(edits, 2)
                                                                                     : edits;
}

static size_t class_distance(const Search *search, Str typed, Declaration class) {
    Str full_name = class.class->symbol->full_name;
    if (typed.length < full_name.length && gdj_str_ends_with(full_name, typed) &&
        full_name.data[full_name.length - typed.length - 1] == '.')
        return 0;
    Str godot_name = gdj_script(&class.analysis->registration, class.class)->names[class.analysis->mode];
    return smaller(
        smaller(distance(search, typed, class.class->symbol->name), distance(search, typed, godot_name)),
        edits_between(search, typed, full_name));
}

static size_t member_distance(const Search *search, Arena *scratch, Str typed, const Member *member) {
    return smaller(distance(search, typed, member->source.name),
                   distance(search, typed, gdj_snake_case(scratch, member->name)));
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
static bool look_at_members(const Search *search, Declaration class, Class *owner, size_t class_edits) {
    Lookup *lookup = search->lookup;
    Arena *scratch = gdj_scratch_of(class);
    Str typed = gdj_str_after_last(lookup->name, '.');
    uint32_t count = lookup->found.count;
    VEC_EACH (member, gdj_model(&class.analysis->registration, owner)->members) {
        Declaration declaration = {class.analysis, owner, *member};
        size_t edits = member_distance(search, scratch, typed, *member);
        if (!is_near(typed, edits) || !is_listed_somewhere(declaration))
            continue;
        if (edits + class_edits == 0)
            VEC_PUSH(search->arena, lookup->found, declaration);
        else
            suggest(search->arena, lookup,
                    gdj_str_format(scratch, "%.*s.%.*s", STR_ARG(class.class->symbol->name),
                                   STR_ARG((*member)->source.name)),
                    edits + class_edits);
    }
    return lookup->found.count > count;
}

// What a declaration shares with the members that it gives, in any spelling: `getMaxHealth` has `maxhealth`.
static Str stem_of(Arena *arena, Str name) {
    StrBuilder letters = {.arena = arena};
    for (size_t i = 0; i < name.length && name.data[i] != '$'; i++)
        if (name.data[i] != '_')
            gdj_append_char(&letters, (char)tolower((unsigned char)name.data[i]));
    Str stem = gdj_built(&letters);
    while (gdj_take_prefix(&stem, "get") || gdj_take_prefix(&stem, "set") || gdj_take_prefix(&stem, "is"))
        continue;
    return stem;
}

static bool declares_stem(Arena *arena, DeclVec decls, Str stem) {
    VEC_EACH_VALUE (decl, decls)
        if (gdj_str_equal(stem_of(arena, decl->name), stem) ||
            (gdj_decl_has(decl, MOD_PRIMARY) && declares_stem(arena, gdj_parameters_of(decl), stem)) ||
            (gdj_decl_has(decl, MOD_COMPANION) && declares_stem(arena, decl->extras->members, stem)))
            return true;
    return false;
}

static bool is_worth_lowering(const Search *search, Declaration class) {
    Arena *scratch = gdj_scratch_of(class);
    return (search->is_thorough || class.class->compiled ||
            declares_stem(scratch, *gdj_class_members(class.class),
                          stem_of(scratch, search->lookup->name))) &&
           gdj_may_have_members(&class.analysis->registration, class.class);
}

static void look_at_class(const Search *search, Declaration class) {
    Lookup *lookup = search->lookup;
    Program *program = class.analysis->registration.program;
    size_t edits = class_distance(search, lookup->name, class);
    if (edits == 0)
        VEC_PUSH(search->arena, lookup->found, class);
    else if (is_near(lookup->name, edits))
        suggest(search->arena, lookup, class.class->symbol->name, edits);

    Str qualifier = gdj_str_before_last(lookup->name, '.');
    if (qualifier.length == 0) {
        if (is_worth_lowering(search, class))
            look_at_members(search, class, class.class, 0);
        return;
    }
    edits = class_distance(search, qualifier, class);
    if (!is_near(qualifier, edits) || look_at_members(search, class, class.class, edits))
        return;
    ClassVec others = gdj_family(program, class.class);
    Class *companion = gdj_companion(program, class.class);
    if (companion)
        VEC_PUSH(program->scratch, others, companion);
    VEC_EACH (other, others)
        if (look_at_members(search, class, *other, edits))
            return;
}

static void look_at_all(const Search *search, const Declarations *classes) {
    VEC_EACH (class, *classes) {
        look_at_class(search, *class);
        // What was found points into the members.
        (search->lookup->found.count ? gdj_program_clear_scratch
                                     : gdj_program_rest)(class->analysis->registration.program);
    }
}

void gdj_look_up_in_module(Arena *arena, Lookup *lookup, const SelectedModule *module) {
    Declarations classes = gdj_selected_classes(arena, module);
    look_at_all(&(Search){arena, lookup, false}, &classes);
    if (lookup->found.count == 0)
        look_at_all(&(Search){arena, lookup, true}, &classes);
}
