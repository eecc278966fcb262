// The type of a declaration that does not state one.
#include "analysis/jvm/inference.h"

// NULL if the delegate has no such operator.
static const Type *call_operator(const Inference *inference, const Type *delegate, Str name) {
    Program *program = inference->scope.program;
    TypeVec receivers = gdj_implicit_receivers(inference);
    const Type *star = gdj_star_type(program);
    Argument arguments[] = {
        {.type = receivers.count ? receivers.items[0] : gdj_known_type(program, KNOWN_NOTHING)},
        {.type = gdj_class_type(program, program->known[KNOWN_PROPERTY], &star, 1)}};
    Access access = {.name = name,
                     .is_call = true,
                     .skips_extensions = true,
                     .receiver = delegate,
                     .arguments = {arguments, 2, 2}};
    return gdj_resolve_access(inference, &access).type;
}

static const Type *infer_delegated(const Inference *inference, const Expr *expr) {
    Program *program = inference->scope.program;
    if (expr->kind == EXPR_REFERENCE) { // It forwards to another property.
        Expr property = *expr;
        property.kind = expr->left ? EXPR_MEMBER : EXPR_NAME;
        return gdj_infer(inference, &property);
    }
    const Type *delegate = gdj_infer(inference, expr);
    if (delegate->kind == TYPE_UNKNOWN)
        return delegate;
    const Type *value = call_operator(inference, delegate, STR("getValue"));
    const Type *provided = value ? NULL : call_operator(inference, delegate, STR("provideDelegate"));
    if (provided)
        value = call_operator(inference, provided, STR("getValue"));
    const Type *map = gdj_as_ancestor(program, delegate, program->known[KNOWN_MAP]);
    // Nothing binds the result of a map's operator but its bound, which is the type of the values.
    if (value && value->kind == TYPE_UNKNOWN && value->name.length == 0 && map && map->count == 2 &&
        map->arguments[1]->kind != TYPE_STAR)
        return map->arguments[1];
    if (value && !gdj_find_part(value, TYPE_UNKNOWN))
        return value;
    const Type *unknown = gdj_unknown_code(program, inference->scope.file->unit, expr->span);
    return value ? gdj_name_unknowns(program, value, unknown) : unknown;
}

// Scala gives an override the type of what it overrides, whatever its body says.
static const Type *inherited_type(Program *program, const Callable *callable) {
    const Decl *owner = callable->decl->parent;
    if (callable->language != LANGUAGE_SCALA || !owner || !gdj_decl_is_class(owner))
        return NULL;
    Class *class = gdj_declared_class(callable->file, owner);
    BoundCallable overridden = gdj_overridden(program, class, callable);
    if (overridden.callable)
        return gdj_substitute(program, gdj_result_type(program, overridden.callable), &overridden.bindings);
    return gdj_decl_has(callable->decl, MOD_OVERRIDE) ? gdj_header(program, class)->unknown_supertype : NULL;
}

static const Type *infer_result(Program *program, const Callable *callable) {
    const Type *type = inherited_type(program, callable);
    if (type)
        return type;
    const Decl *decl = callable->decl;
    const Decl *holder =
        gdj_span_is_empty(gdj_value_of(decl)) && decl->extras->getter ? decl->extras->getter : decl;
    if (gdj_span_is_empty(gdj_value_of(holder)))
        return gdj_unknown_type(program, decl->name);
    Inference inference = gdj_start_inference(program, callable->file, holder, gdj_value_of(holder));
    const Expr *expr = gdj_parse_expression(program->scratch, callable->language, callable->file->unit->text,
                                            gdj_value_of(holder));
    type =
        gdj_decl_has(decl, MOD_DELEGATED) ? infer_delegated(&inference, expr) : gdj_infer(&inference, expr);
    return gdj_with_flags(program, type, 0, TYPE_INT_LITERAL);
}

// All that leads into a cycle is unknown, and no one expression is blamed. Anything finer would depend on
// where the cycle was entered.
static const Type *infer_unless_circular(Program *program, const Callable *callable, MemberFacts *facts) {
    uint32_t cycles_before = program->cycles_met;
    facts->is_circular = true; // To whatever asks meanwhile.
    Memo *previous = gdj_enter(program, &callable->file->members);
    const Type *type = infer_result(program, callable);
    gdj_leave(program, previous);
    facts->is_circular = program->cycles_met != cycles_before;
    return type;
}

const Type *gdj_result_type(Program *program, const Callable *callable) {
    if (callable->declared_type)
        return callable->declared_type;
    MemberFacts *facts = gdj_member_facts(program, callable->file, callable->decl);
    if (!facts->inferred_type && !facts->is_circular) {
        if (gdj_is_too_deep(program))
            return gdj_unknown_type(program, STR(""));
        facts->inferred_type = infer_unless_circular(program, callable, facts);
    }
    program->cycles_met += facts->is_circular;
    return facts->is_circular ? gdj_unknown_type(program, STR(CIRCULAR_TYPE)) : facts->inferred_type;
}
