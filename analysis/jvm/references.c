#include "analysis/jvm/references.h"

static bool is_public(const Callable *callable) {
    const Decl *decl = callable->decl;
    if (callable->receiver || (callable->flags & CALLABLE_PROTECTED))
        return false;
    if (!decl || gdj_decl_has(decl, MOD_PRIVATE | MOD_DAMAGED))
        return !decl;
    if (callable->language == LANGUAGE_JAVA)
        return gdj_decl_has(decl, MOD_PUBLIC) || decl->parent->kind == DECL_INTERFACE;
    return callable->language == LANGUAGE_SCALA || !gdj_decl_has(decl, MOD_INTERNAL);
}

// No class inherits such a method.
static bool is_static_in_interface(const Callable *callable) {
    const Decl *owner = callable->decl ? callable->decl->parent : NULL;
    return (callable->flags & CALLABLE_STATIC) && owner && owner->kind == DECL_INTERFACE;
}

// Besides subtypes, Kotlin prefers the types that its literals have.
static bool is_as_specific(Program *program, const Type *a, const Type *b) {
    Known first = gdj_primitive_of(a), second = gdj_primitive_of(b);
    return gdj_as_ancestor(program, a, b->symbol) || (first == KNOWN_DOUBLE && second == KNOWN_FLOAT) ||
           (first == KNOWN_INT && second >= KNOWN_BYTE && second <= KNOWN_LONG) ||
           (first == KNOWN_SHORT && second == KNOWN_BYTE);
}

static bool beats(Program *program, const Callable *a, const Callable *b) {
    bool is_better = a->parameters.count == b->parameters.count;
    for (uint32_t i = 0; is_better && i < a->parameters.count; i++)
        is_better = is_as_specific(program, a->parameters.items[i].type, b->parameters.items[i].type);
    return is_better;
}

static bool has_known_parameters(Program *program, const Callable *callable) {
    VEC_EACH (parameter, callable->parameters) {
        Class *class = gdj_class_of(program, parameter->type);
        if (!class || gdj_header(program, class)->unknown_supertype)
            return false;
    }
    return true;
}

bool gdj_has_public_property(Program *program, Class *class, Str name) {
    BoundCallables members = gdj_find_members(program, gdj_self_type(program, class), name, LANGUAGE_KOTLIN);
    VEC_EACH (member, members)
        if (member->callable->kind == CALLABLE_PROPERTY && is_public(member->callable))
            return true;
    return false;
}

bool gdj_has_method_taking(Program *program, Class *class, Str name, const Type *argument) {
    BoundCallables members = gdj_find_members(program, gdj_self_type(program, class), name, class->language);
    VEC_EACH (member, members) {
        const Callable *method = member->callable;
        const Type *parameter = method->parameters.count == 1 ? method->parameters.items[0].type : NULL;
        if (parameter && (!parameter->symbol || !has_known_parameters(program, method) ||
                          gdj_as_ancestor(program, argument, parameter->symbol)))
            return true;
    }
    return members.count == 0;
}

FunctionReference gdj_function_reference(Program *program, Class *class, Str name) {
    if (gdj_has_too_many_overloads(program, class, name))
        return (FunctionReference){0};
    BoundCallables members = gdj_find_members(program, gdj_self_type(program, class), name, LANGUAGE_KOTLIN);
    CallableVec candidates = {0};
    FunctionReference reference = {0};
    VEC_EACH (member, members) {
        if (member->callable->kind != CALLABLE_FUNCTION || !is_public(member->callable) ||
            is_static_in_interface(member->callable))
            continue;
        if (members.count > 1 && !has_known_parameters(program, member->callable))
            return (FunctionReference){0};
        VEC_PUSH(program->scratch, candidates, member->callable);
        reference.has_library_candidate |= !member->callable->decl;
    }
    reference.candidate_count = candidates.count;
    VEC_EACH (candidate, candidates) {
        bool is_best = !reference.chosen;
        for (uint32_t i = 0; is_best && i < candidates.count; i++)
            is_best = candidates.items[i] == *candidate || beats(program, *candidate, candidates.items[i]);
        reference.chosen = is_best ? *candidate : reference.chosen;
    }
    return reference;
}
