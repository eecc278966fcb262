// Local variables and parameters.
#include "analysis/jvm/inference_parts.h"

static Local *add_local(Inference *inference, Str name) {
    Local *local = NEW(program_of(inference)->scratch, Local);
    *local = (Local){.name = name, .outer = inference->locals};
    return inference->locals = local;
}

void gdj_declare(Inference *inference, Str name, const Type *type) {
    add_local(inference, name)->type = settled(inference, type);
}

void gdj_declare_bindings(Inference *inference, const Expr *owner) {
    VEC_EACH (name, owner->bindings)
        gdj_declare(inference, *name, gdj_unknown_type(program_of(inference), *name));
    if (owner->kind == EXPR_CHOICE && owner->left && owner->left->kind == EXPR_LOCAL)
        gdj_declare_variable(inference, owner->left, unknown(inference));
}

void gdj_declare_variable(Inference *inference, const Expr *local, const Type *given) {
    Local *whole = add_local(inference, local->name.length ? local->name : STR("_"));
    if (local->type || local->left || local->right)
        whole->declaration = local;
    else
        whole->type = settled(inference, given);
    for (uint32_t i = 0; i < local->items.count; i++) {
        Local *part = add_local(inference, local->items.items[i]->name);
        part->declaration = local->items.items[i];
        part->whole = whole;
        part->component = i + 1;
    }
}

void gdj_enter_lambda(Inference *inference, const Block *block, const Type *function) {
    uint32_t next = 0;
    if (function->flags & TYPE_HAS_RECEIVER)
        gdj_declare(inference, STR(""), function->arguments[next++]);
    if (!block->has_arrow && next + 2 == function->count)
        gdj_declare(inference, STR("it"), function->arguments[next]);
    VEC_EACH (parameter, block->parameters)
        gdj_declare_variable(inference, *parameter,
                             next + 1 < function->count ? function->arguments[next++] : unknown(inference));
}

void gdj_enter_branch(Inference *inference, const Expr *branch) {
    const Expr *test = branch->test;
    const Type *wide = test ? gdj_local_named(inference, test->left->name) : NULL;
    const Type *narrow = wide ? gdj_resolve_type(&inference->scope, test->type) : NULL;
    if (narrow && wide->symbol && gdj_as_ancestor(program_of(inference), narrow, wide->symbol)) {
        gdj_declare(inference, test->left->name, narrow);
        inference->locals->narrowed_from = branch->span.start;
    }
}

// What a loop takes from a collection or an array; NULL for anything else.
static const Type *element_of(Program *program, const Type *source) {
    const Type *iterable =
        gdj_type_is(program, source, KNOWN_ARRAY)
            ? source
            : gdj_as_ancestor(program, source, gdj_symbol(program, STR("kotlin.collections.Iterable")));
    return iterable && iterable->count == 1 && iterable->arguments[0]->kind != TYPE_STAR
               ? iterable->arguments[0]
               : NULL;
}

// What destructuring takes from `whole` in this place, counted from 1.
static const Type *component_of(const Inference *inference, const Type *whole, uint32_t place) {
    Class *class = gdj_class_of(program_of(inference), whole);
    if (class && class->file)
        gdj_depend(program_of(inference), &class->file->members.readers);
    const Decl *constructor =
        class && class->decl && class->language == LANGUAGE_KOTLIN && gdj_decl_has(class->decl, MOD_DATA)
            ? gdj_primary_constructor(class)
            : NULL;
    if (constructor && place <= constructor->parameters.count)
        return gdj_resolve_access(inference, &(Access){.name = constructor->parameters.items[place - 1]->name,
                                                       .receiver = whole})
            .type;
    return gdj_call_on(inference, whole, gdj_str_format(program_of(inference)->scratch, "component%u", place),
                       (ExprVec){0});
}

static const Type *type_of_local(const Inference *inference, Local *local);

static const Type *declared_type(const Inference *before, const Local *local) {
    Program *program = program_of(before);
    const Expr *declaration = local->declaration;
    if (declaration->type)
        return gdj_resolve_type(&before->scope, declaration->type);
    if (local->whole)
        return is_scala(before) ? NULL
                                : component_of(before, type_of_local(before, local->whole), local->component);
    return declaration->left ? gdj_infer(before, declaration->left)
                             : element_of(program, gdj_infer(before, declaration->right));
}

// Most locals are never asked about, so their types are worked out on first use.
static const Type *type_of_local(const Inference *inference, Local *local) {
    if (!local->type) {
        Inference before = *inference;
        before.locals = local->outer;
        const Type *type = declared_type(&before, local);
        local->type = type ? settled(inference, type) : unknown(inference);
    }
    return local->type;
}

Local *gdj_find_local(const Inference *inference, Str name) {
    Local *local = inference->locals;
    while (local && !gdj_str_equal(local->name, name))
        local = local->outer;
    return local;
}

static const Type *parameter_named(const Inference *inference, const Decl *owner, Str name) {
    VEC_EACH (parameter, owner->parameters)
        if (gdj_str_equal((*parameter)->name, name))
            return gdj_callable_of(program_of(inference), inference->scope.file, *parameter)->declared_type;
    return NULL;
}

const Type *gdj_local_named(const Inference *inference, Str name) {
    Local *local = gdj_find_local(inference, name);
    const Decl *decl = inference->scope.decl;
    if (local || !decl)
        return local ? type_of_local(inference, local) : NULL;
    const Type *parameter = parameter_named(inference, decl, name);
    // A Kotlin constructor's parameters reach initialisers; a Scala class's reach its whole body.
    if (parameter || !decl->parent || !gdj_decl_is_class(decl->parent) ||
        (decl->kind != DECL_PROPERTY && decl->kind != DECL_INITIALIZER && !is_scala(inference)))
        return parameter;
    const Decl *constructor =
        gdj_primary_constructor(gdj_declared_class(inference->scope.file, decl->parent));
    return constructor ? parameter_named(inference, constructor, name) : NULL;
}
