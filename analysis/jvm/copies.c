#include "analysis/jvm/copies.h"

#include "analysis/jvm/inference_parts.h"

enum { MOST_STEPS = 8 };

static bool is_in(const Symbol *symbol, const char *package) {
    return symbol && symbol->parent && gdj_str_is(symbol->parent->full_name, package);
}

bool gdj_is_math_class(const Symbol *symbol) {
    return is_in(symbol, "godot.core") &&
           gdj_str_is_one_of(symbol->name,
                             "Vector2 Vector3 Color Vector2i Vector3i Vector4 Vector4i Rect2 Rect2i "
                             "Transform2D Transform3D Basis Quaternion AABB Plane Projection");
}

static bool is_packed_array(const Symbol *symbol) {
    return is_in(symbol, "godot.core") && gdj_str_starts_with(symbol->name, STR("Packed"));
}

// The parts that are themselves vectors or matrices, which their getters copy.
static bool is_copied_part(Str name) {
    return gdj_str_is_one_of(name, "x y z w origin basis position size end normal");
}

bool gdj_is_component_name(Str name) {
    return is_copied_part(name) || gdj_str_is_one_of(name, "r g b a h s v d r8 g8 b8 a8 width height");
}

// `origin` for `getOrigin`, given "get". The result is in `buffer`, and empty if it is no such name.
static Str accessed_name(Str function, Str prefix, char *buffer, size_t size) {
    size_t length = function.length - prefix.length;
    if (!gdj_str_starts_with(function, prefix) || length == 0 || length > size)
        return STR("");
    memcpy(buffer, function.data + prefix.length, length);
    buffer[0] |= 'a' - 'A';
    return (Str){buffer, length};
}

static bool is_component_setter(Str name) {
    char buffer[sizeof "position"];
    Str component = accessed_name(name, STR("set"), buffer, sizeof buffer);
    return component.length && gdj_is_component_name(component);
}

static bool is_array_mutator(Str name) {
    return gdj_str_is_one_of(name,
                             "append appendArray pushBack insert removeAt clear resize reverse sort fill");
}

static bool is_mutator(Str name) {
    return gdj_str_is(name, "set") || is_component_setter(name) || is_array_mutator(name);
}

bool gdj_may_mutate(Str name) {
    return is_mutator(name) || is_copied_part(name) || gdj_str_is(name, "apply");
}

// The name or member that `expr` reads or calls; NULL if it does neither.
static const Expr *named_part(const Expr *expr) {
    const Expr *named = expr->kind == EXPR_CALL ? expr->left : expr;
    return named->kind == EXPR_NAME || named->kind == EXPR_MEMBER ? named : NULL;
}

static const Expr *without_assertions(const Expr *expr) {
    while (expr->kind == EXPR_UNARY && gdj_str_is(expr->name, "!!"))
        expr = expr->left;
    return expr;
}

// The property that a getter stands for, under any of its spellings.
static Str property_read_by(Arena *arena, const Callable *getter) {
    if (getter->kind == CALLABLE_PROPERTY || getter->parameters.count)
        return getter->parameters.count ? STR("") : getter->name;
    if (gdj_str_ends_with(getter->name, STR("Property")))
        return gdj_str_slice(getter->name, 0, getter->name.length - strlen("Property"));
    return accessed_name(getter->name, STR("get"), gdj_arena_alloc(arena, getter->name.length),
                         getter->name.length);
}

static bool hands_out_copy(Program *program, const Callable *getter, const Type *type) {
    if (gdj_is_math_class(getter->owner))
        return gdj_is_math_class(type->symbol) && is_copied_part(property_read_by(program->scratch, getter));
    // A script may override a virtual function to return an object of its own.
    return is_in(getter->owner, "godot.api") && getter->name.data[0] != '_' &&
           (gdj_is_math_class(type->symbol) || is_packed_array(type->symbol));
}

// The class that has the writable `property`. A getter may be inherited from further up, as `getTransform`
// is.
static Symbol *property_owner(const Inference *inference, const Expr *named, const Callable *getter,
                              Str property) {
    Program *program = program_of(inference);
    Str setter = gdj_str_concat(program->scratch, STR("set"), gdj_capitalised(program->scratch, property));
    TypeVec implicit = gdj_implicit_receivers(inference);
    const Type *receiver = named->left      ? gdj_infer(inference, named->left)
                           : implicit.count ? implicit.items[0]
                                            : NULL;
    if (!receiver || !gdj_as_ancestor(program, receiver, getter->owner))
        receiver = gdj_plain_type(program, getter->owner);
    BoundCallables members = gdj_find_members(program, receiver, property, LANGUAGE_KOTLIN);
    VEC_EACH (member, members) {
        Symbol *owner = member->callable->owner;
        if (member->callable->kind == CALLABLE_PROPERTY &&
            (owner == getter->owner || is_in(owner, "godot.api")) &&
            gdj_declares_callable(program, owner, setter))
            return owner;
    }
    return NULL;
}

static void describe_property(const Inference *inference, const Expr *named, const Callable *getter,
                              CopyStep *step) {
    Program *program = program_of(inference);
    Str property = property_read_by(program->scratch, getter);
    Symbol *owner = property.length ? property_owner(inference, named, getter, property) : NULL;
    if (!owner)
        return;
    step->property = property;
    Str helper =
        gdj_is_math_class(owner) ? property : gdj_str_concat(program->scratch, property, STR("Mutate"));
    CallableVec helpers = gdj_declared_callables(program, gdj_class(program, owner), helper);
    VEC_EACH (candidate, helpers)
        if ((*candidate)->kind == CALLABLE_FUNCTION)
            step->helper = helper;
}

// Godot's containers hold their elements in the engine.
static bool is_engine_container(const Type *type) {
    return is_packed_array(type->symbol) ||
           (is_in(type->symbol, "godot.core") &&
            gdj_str_is_one_of(type->symbol->name, "VariantArray Dictionary"));
}

// The expression that `expr` takes an element from, or NULL.
static const Expr *container_of(const Expr *expr) {
    if (expr->kind == EXPR_INDEX)
        return expr->left;
    bool is_get = expr->kind == EXPR_CALL && expr->left->kind == EXPR_MEMBER && expr->items.count == 1 &&
                  gdj_str_is(expr->left->name, "get");
    return is_get ? expr->left->left : NULL;
}

// Returns what the copy is taken from, or `expr` if that is implicit; NULL if `expr` is not certainly a copy.
static const Expr *read_step(const Inference *inference, const Expr *expr, CopyStep *step) {
    Program *program = program_of(inference);
    const Expr *named = named_part(expr), *container = container_of(expr);
    Meaning meaning = named || container ? gdj_meaning(inference, expr) : (Meaning){0};
    if (!meaning.type || meaning.type->kind != TYPE_CLASS)
        return NULL;
    *step = (CopyStep){.span = expr->span, .type = meaning.type};
    if (container)
        return gdj_is_math_class(meaning.type->symbol) && is_engine_container(gdj_infer(inference, container))
                   ? container
                   : NULL;
    if (!meaning.callable || !hands_out_copy(program, meaning.callable, meaning.type))
        return NULL;
    step->name_span = gdj_expr_name_span(inference->scope.file->unit->text, named);
    describe_property(inference, named, meaning.callable, step);
    return named->left && gdj_is_math_class(meaning.callable->owner) ? named->left : expr;
}

static void add_steps(const Inference *inference, const Expr *expr, LostWrite *write, int room) {
    CopyStep step;
    expr = without_assertions(expr);
    const Expr *source = room ? read_step(inference, expr, &step) : NULL;
    if (!source)
        return;
    if (source != expr)
        add_steps(inference, source, write, room - 1);
    VEC_PUSH(program_of(inference)->scratch, write->steps, step);
}

static bool is_assignment(const Expr *expr) {
    return (expr->kind == EXPR_STATEMENT && expr->name.length) ||
           (expr->kind == EXPR_UNARY && gdj_str_is_one_of(expr->name, "++ --"));
}

// What `expr` assigns to, increments or calls, if that could change a copy; otherwise NULL.
static const Expr *written_part(const Expr *expr) {
    if (expr->kind == EXPR_CALL)
        return expr->left->kind == EXPR_MEMBER && is_mutator(expr->left->name) ? expr->left : NULL;
    if (!is_assignment(expr))
        return NULL;
    const Expr *target = expr->left;
    return target->kind == EXPR_INDEX || (target->kind == EXPR_MEMBER && gdj_is_component_name(target->name))
               ? target
               : NULL;
}

static bool is_call_with_block(const Expr *expr) {
    return expr->kind == EXPR_CALL && expr->items.count == 1 && expr->items.items[0]->is_lambda;
}

static const Type *type_of_part(const Inference *inference, const Type *whole, Str name) {
    const Type *part = gdj_resolve_access(inference, &(Access){.name = name, .receiver = whole}).type;
    return part ? part : unknown(inference);
}

// Whether all that the block of `call` does is to set parts of its receiver, which is a `type`.
static bool only_sets_parts(const Inference *inference, const Expr *call, const Type *type, int room) {
    Program *program = program_of(inference);
    Block block = gdj_read_block(inference, call->items.items[0]);
    VEC_EACH (item, block.statements) {
        const Expr *statement = *item, *part = statement->left;
        bool is_nested = room && is_call_with_block(statement) && is_copied_part(part->name);
        if (!(is_nested || is_assignment(statement)) || part->kind != EXPR_NAME ||
            gdj_local_named(inference, part->name))
            return false;
        BoundCallables members = gdj_find_members(program, type, part->name, LANGUAGE_KOTLIN);
        if (members.count == 0 ||
            (is_nested &&
             !only_sets_parts(inference, statement, type_of_part(inference, type, part->name), room - 1)))
            return false;
    }
    return block.statements.count && !block.is_unreadable;
}

// `transform.basis { x = ... }`, or `position.apply { x = ... }` whose result is dropped; otherwise NULL.
static const Expr *block_target(const Expr *expr, bool is_discarded) {
    bool is_wanted =
        expr->left->kind == EXPR_MEMBER &&
        (is_copied_part(expr->left->name) || (is_discarded && gdj_str_is(expr->left->name, "apply")));
    return is_wanted ? expr->left : NULL;
}

// `copy` is the type that `target` is a member of.
static bool changes_only_copy(const Inference *inference, const Expr *expr, const Expr *target,
                              const Type *copy) {
    Str name = target->kind == EXPR_INDEX ? STR("set") : target->name;
    if (gdj_str_is(name, "apply"))
        return only_sets_parts(inference, expr, copy, MOST_STEPS);
    // An extension of the same name may do anything.
    if (gdj_find_members(program_of(inference), copy, name, gdj_inference_language(inference)).count == 0)
        return false;
    return !is_call_with_block(expr) ||
           only_sets_parts(inference, expr, type_of_part(inference, copy, name), MOST_STEPS);
}

bool gdj_find_lost_write(const Inference *inference, const Expr *expr, bool is_discarded, BodyFact *fact) {
    const Expr *target = is_call_with_block(expr) ? block_target(expr, is_discarded) : written_part(expr);
    if (!target)
        return false;
    LostWrite write = {.whole = expr->span};
    add_steps(inference, target->left, &write, MOST_STEPS);
    if (write.steps.count == 0 || !changes_only_copy(inference, expr, target, VEC_LAST(write.steps).type))
        return false;
    if (expr->right)
        write.value = expr->right->span;
    else if (expr->items.count)
        write.value = (Span){expr->items.items[0]->span.start, VEC_LAST(expr->items)->span.end};
    *fact = (BodyFact){.kind = FACT_LOST_WRITE, .span = target->span, .write = write};
    return true;
}
