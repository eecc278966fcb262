#include "analysis/syntax/packing.h"

#include <stdlib.h>

#define SIZE_OF(vec) ((vec).count * sizeof(__typeof__(*(vec).items)))

static int compare_places(const void *a, const void *b) {
    const Decl *first = *(Decl *const *)a, *second = *(Decl *const *)b;
    if (first->name_span.start != second->name_span.start)
        return first->name_span.start < second->name_span.start ? -1 : 1;
    return first->index < second->index ? -1 : 1;
}

// Most lists are in order already.
static bool is_in_order(const DeclVec *all) {
    for (uint32_t i = 1; i < all->count; i++)
        if (compare_places((const void *)&all->items[i - 1], (const void *)&all->items[i]) > 0)
            return false;
    return true;
}

static bool is_empty(const DeclExtras *extras) {
    return !(extras->package.data || extras->type_parameters.count || extras->supertypes.count ||
             extras->members.count || extras->getter || extras->setter || extras->receiver.end ||
             extras->array_dimensions);
}

// Whether its parameters follow each other in the list of all, which can then serve for theirs.
static bool are_listed_in_all(const Decl *decl) {
    for (uint32_t i = 1; i < decl->parameters.count; i++)
        if (decl->parameters.items[i]->index != decl->parameters.items[0]->index + i)
            return false;
    return decl->parameters.count > 0;
}

static size_t size_of_declaration(const Decl *decl) {
    const DeclExtras *extras = decl->extras;
    return sizeof *decl + SIZE_OF(decl->annotations) +
           (are_listed_in_all(decl) ? 0 : SIZE_OF(decl->parameters)) +
           (is_empty(extras) ? 0 : sizeof *extras) + SIZE_OF(extras->type_parameters) +
           SIZE_OF(extras->supertypes) + SIZE_OF(extras->members);
}

static size_t size_of(const SourceUnit *unit, bool needs_sorting) {
    size_t size = sizeof *unit + SIZE_OF(unit->packages) + SIZE_OF(unit->imports) +
                  SIZE_OF(unit->declarations) + SIZE_OF(unit->all) * (1 + needs_sorting) +
                  SIZE_OF(unit->errors);
    VEC_EACH_VALUE (decl, unit->all)
        size += size_of_declaration(decl);
    return size;
}

static Decl *moved(Decl *decls, const Decl *original) {
    return original ? &decls[original->index] : NULL;
}

static void move_list(Arena *arena, Decl *decls, DeclVec *list) {
    VEC_MOVE(arena, *list);
    VEC_EACH (item, *list)
        *item = moved(decls, *item);
}

static DeclExtras *moved_extras(Arena *arena, Decl *decls, DeclExtras *original) {
    static const DeclExtras none;
    if (is_empty(original))
        return (DeclExtras *)&none;
    DeclExtras *extras = COPY(arena, original);
    extras->getter = moved(decls, extras->getter);
    extras->setter = moved(decls, extras->setter);
    VEC_MOVE(arena, extras->type_parameters);
    VEC_MOVE(arena, extras->supertypes);
    move_list(arena, decls, &extras->members);
    return extras;
}

static void move_declaration(Arena *arena, Decl *decls, const DeclVec *all, const Decl *original) {
    Decl *decl = moved(decls, original);
    *decl = *original;
    decl->parent = moved(decls, decl->parent);
    decl->extras = moved_extras(arena, decls, decl->extras);
    decl->annotations.items = gdj_arena_copy(arena, decl->annotations.items, SIZE_OF(decl->annotations));
    DeclVec parameters = gdj_parameters_of(decl);
    if (are_listed_in_all(decl))
        parameters.items = all->items + parameters.items[0]->index;
    else
        move_list(arena, decls, &parameters);
    decl->parameters.items = parameters.items;
}

SourceUnit *gdj_packed(Arena *arena, const SourceUnit *original) {
    bool needs_sorting = !is_in_order(&original->all);
    gdj_arena_reserve(arena, size_of(original, needs_sorting));
    SourceUnit *unit = gdj_arena_copy(arena, original, sizeof *original);
    Decl *decls = NEW_ARRAY(arena, Decl, unit->all.count);
    move_list(arena, decls, &unit->all);
    VEC_EACH_VALUE (decl, original->all)
        move_declaration(arena, decls, &unit->all, decl);
    VEC_MOVE(arena, unit->packages);
    VEC_MOVE(arena, unit->imports);
    VEC_MOVE(arena, unit->errors);
    move_list(arena, decls, &unit->declarations);
    unit->by_place = unit->all;
    if (needs_sorting) {
        VEC_MOVE(arena, unit->by_place);
        qsort((void *)unit->by_place.items, unit->by_place.count, sizeof(Decl *), compare_places);
    }
    return unit;
}
