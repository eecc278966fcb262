// What names, member accesses, calls and references mean.
#include "analysis/jvm/inference_parts.h"

static Access start_access(const Inference *inference, const Expr *named) {
    Access access = {.name = named->name};
    VEC_EACH (written, named->type_arguments) {
        const Type *type = gdj_resolve_type(&inference->scope, *written);
        VEC_PUSH(program_of(inference)->scratch, access.type_arguments, type);
    }
    return access;
}

static void add_arguments(const Inference *inference, Access *access, const ExprVec *arguments) {
    access->is_call = true;
    VEC_EACH (argument, *arguments)
        VEC_PUSH(program_of(inference)->scratch, access->arguments, (Argument){.expr = *argument});
}

const Type *gdj_call_on(const Inference *inference, const Type *receiver, Str name, ExprVec arguments) {
    if (receiver->kind == TYPE_UNKNOWN)
        return receiver;
    Access access = {.name = name, .receiver = receiver};
    add_arguments(inference, &access, &arguments);
    return gdj_resolve_access(inference, &access).type;
}

static Meaning meaning_of_class(const Inference *inference, Symbol *symbol) {
    Program *program = program_of(inference);
    Class *class = gdj_expanded_class(program, symbol);
    return (Meaning){.type = class ? gdj_object_type(program, class)
                                   : gdj_unknown_type(program, symbol->full_name),
                     .qualifier = symbol};
}

// What the compiler adds to every enum, and how Java and Scala reach a Kotlin object.
static const Type *generated_member(const Inference *inference, Symbol *qualifier, Str name) {
    Program *program = program_of(inference);
    Class *class = gdj_expanded_class(program, qualifier);
    if (class && gdj_str_is_one_of(name, "INSTANCE Companion"))
        return gdj_object_type(program, class);
    if (!class || class->kind != CLASS_ENUM)
        return NULL;
    const Type *self = gdj_plain_type(program, class->symbol);
    if (gdj_str_is(name, "entries"))
        return gdj_class_type(program, gdj_symbol(program, STR("kotlin.enums.EnumEntries")), &self, 1);
    return gdj_str_is(name, "values")                       ? gdj_array_type(program, self)
           : gdj_str_is_one_of(name, "valueOf fromOrdinal") ? self
                                                            : NULL;
}

// The same, named from inside the enum.
static const Type *own_generated_member(const Inference *inference, Str name) {
    const Decl *decl = inference->scope.decl;
    while (decl && decl->kind != DECL_ENUM)
        decl = decl->parent;
    return decl ? generated_member(inference, gdj_declared_class(inference->scope.file, decl)->symbol, name)
                : NULL;
}

Meaning gdj_meaning_of_name(const Inference *inference, const Expr *expr) {
    const Type *local = gdj_local_named(inference, expr->name);
    if (local)
        return (Meaning){.type = local};
    Access access = start_access(inference, expr);
    if (is_scala(inference) && gdj_str_is(expr->name, "???"))
        return (Meaning){.type = known(inference, KNOWN_NOTHING)};
    Meaning meaning = gdj_resolve_access(inference, &access);
    if (meaning.type)
        return meaning;
    Symbol *symbol = gdj_resolve_name(&inference->scope, expr->name);
    if (is_scala(inference) &&
        gdj_str_is_one_of(expr->name, "Byte Short Int Long Float Double")) // For Int.MaxValue.
        symbol = gdj_child(program_of(inference), program_of(inference)->known[KNOWN_KOTLIN], expr->name);
    if (!symbol && (meaning.type = own_generated_member(inference, expr->name)))
        return meaning;
    symbol = symbol ? symbol : gdj_resolve_package(&inference->scope, expr->name);
    return symbol ? meaning_of_class(inference, symbol) : meaning;
}

static Meaning meaning_on_qualifier(const Inference *inference, Access *access, Symbol *qualifier) {
    Program *program = program_of(inference);
    access->qualifier = qualifier;
    if (is_scala(inference) && gdj_str_is_one_of(access->name, "MaxValue MinValue") && qualifier->jvm_form)
        access->name = gdj_str_is(access->name, "MaxValue") ? STR("MAX_VALUE") : STR("MIN_VALUE");
    Meaning meaning = gdj_resolve_access(inference, access);
    access->qualifier = NULL;
    if (meaning.type)
        return meaning;
    Symbol *nested = access->is_call ? NULL : gdj_class_in(program, qualifier, access->name);
    if (nested || (!access->is_call && !gdj_class(program, qualifier)))
        return meaning_of_class(inference, nested ? nested : gdj_child(program, qualifier, access->name));
    return (Meaning){.type = generated_member(inference, qualifier, access->name)};
}

// Scala's members of every value, and those that it adds to numbers and strings.
static const Type *scala_member(const Inference *inference, const Access *access) {
    static const char *const conversions[] = {"toBoolean", "toChar", "toByte",  "toShort",
                                              "toInt",     "toLong", "toFloat", "toDouble"};
    Program *program = program_of(inference);
    if (gdj_str_is(access->name, "asInstanceOf") && access->type_arguments.count)
        return access->type_arguments.items[0];
    if (gdj_str_is_one_of(access->name, "isInstanceOf eq ne"))
        return known(inference, KNOWN_BOOLEAN);
    bool is_number = gdj_is_numeric(gdj_primitive_of(access->receiver));
    if (is_number && gdj_str_is_one_of(access->name, "abs max min"))
        return settled(inference, access->receiver);
    for (Known target = KNOWN_BOOLEAN; target <= KNOWN_DOUBLE; target++)
        if (gdj_str_is(access->name, conversions[target]) &&
            (is_number || gdj_type_is(program, access->receiver, KNOWN_STRING)))
            return known(inference, target);
    return NULL;
}

static Meaning meaning_on_owner(const Inference *inference, const Expr *member, Access *access) {
    Meaning owner = gdj_meaning(inference, member->left);
    Meaning meaning =
        owner.qualifier ? meaning_on_qualifier(inference, access, owner.qualifier) : (Meaning){0};
    if (meaning.type || meaning.qualifier || !owner.type)
        return meaning;
    access->receiver = owner.type;
    if (is_scala(inference) && (meaning.type = scala_member(inference, access)))
        return meaning;
    if (owner.type->kind == TYPE_UNKNOWN)
        return (Meaning){.type = gdj_str_is(access->name, "toString") ? known(inference, KNOWN_STRING)
                                                                      : owner.type};
    if (member->is_safe)
        access->receiver =
            gdj_with_flags(program_of(inference), owner.type, 0, TYPE_NULLABLE | TYPE_PLATFORM);
    meaning = gdj_resolve_access(inference, access);
    if (meaning.type && member->is_safe)
        meaning.type = gdj_with_flags(program_of(inference), meaning.type, TYPE_NULLABLE, 0);
    return meaning;
}

Meaning gdj_meaning_of_member(const Inference *inference, const Expr *member) {
    Access access = start_access(inference, member);
    return meaning_on_owner(inference, member, &access);
}

static const Type *invoke(const Inference *inference, const Type *function, const ExprVec *arguments) {
    Program *program = program_of(inference);
    if (!function || gdj_is_function(program, function))
        return function ? function->arguments[function->count - 1] : NULL;
    if (is_scala(inference) && gdj_type_is(program, function, KNOWN_ARRAY) && function->count)
        return function->arguments[0];
    return gdj_call_on(inference, function, is_scala(inference) ? STR("apply") : STR("invoke"), *arguments);
}

// For a callee that names a function or a constructor.
static Meaning meaning_of_callee(const Inference *inference, const Expr *callee, Access *access) {
    if (callee->kind == EXPR_MEMBER)
        return meaning_on_owner(inference, callee, access);
    // Java's variables cannot be called, so they hide no method.
    bool is_named = callee->kind == EXPR_NAME && (gdj_inference_language(inference) == LANGUAGE_JAVA ||
                                                  !gdj_local_named(inference, callee->name));
    return is_named ? gdj_resolve_access(inference, access) : (Meaning){0};
}

const Type *gdj_expected_function(const Inference *inference, const Expr *call, uint32_t index) {
    Access access = start_access(inference, call->left);
    add_arguments(inference, &access, &call->items);
    access.lambda = call->items.items[index];
    return meaning_of_callee(inference, call->left, &access).lambda_type;
}

static bool takes_one_list(const Callable *callable) {
    return callable && !callable->decl && callable->parameters.count == 1;
}

// Scala's `f(a)(b)` as one call. Signatures do not say where a list ends, so `f(a)` alone may fit too.
static Meaning meaning_of_joined_lists(const Inference *inference, const Expr *call) {
    Expr joined = *call->left;
    joined.items.capacity = joined.items.count;
    VEC_EACH (item, call->items)
        VEC_PUSH(program_of(inference)->scratch, joined.items, *item);
    return gdj_meaning(inference, &joined);
}

Meaning gdj_meaning_of_call(const Inference *inference, const Expr *call) {
    const Expr *callee = call->left;
    Access access = start_access(inference, callee);
    add_arguments(inference, &access, &call->items);
    Meaning meaning = meaning_of_callee(inference, callee, &access);
    if (meaning.type ||
        (callee->kind == EXPR_NAME && (meaning.type = own_generated_member(inference, callee->name))))
        return meaning;
    if (is_scala(inference) && callee->kind == EXPR_NAME && gdj_str_is(callee->name, "Array"))
        return (Meaning){.type = gdj_array_type(program_of(inference), access.type_arguments.count
                                                                           ? access.type_arguments.items[0]
                                                                           : unknown(inference))};
    Meaning called = gdj_meaning(inference, callee);
    if (is_scala(inference) && callee->kind == EXPR_CALL && !takes_one_list(called.callable))
        meaning = meaning_of_joined_lists(inference, call);
    if (meaning.type)
        return called.type ? (Meaning){.type = unknown(inference)} : meaning;
    return (Meaning){.type = invoke(inference, called.type, &call->items)};
}

const Type *gdj_infer_new(const Inference *inference, const Expr *expr) {
    Program *program = program_of(inference);
    const Type *type = gdj_resolve_type(&inference->scope, expr->type);
    Class *class = gdj_class_of(program, type);
    if (!class || type->count || gdj_header(program, class)->variables.count == 0)
        return type;
    Access access = {.name = class->symbol->name, .qualifier = class->symbol->parent};
    add_arguments(inference, &access, &expr->items);
    return gdj_resolve_access(inference, &access).type;
}

const Type *gdj_infer_this(const Inference *inference, const Expr *expr) {
    TypeVec receivers = gdj_implicit_receivers(inference);
    VEC_EACH (receiver, receivers) {
        Class *class = gdj_class_of(program_of(inference), *receiver);
        if (expr->kind == EXPR_SUPER && class)
            return gdj_header(program_of(inference), class)->superclass;
        if (expr->name.length == 0 || (class && gdj_str_equal(class->symbol->name, expr->name)))
            return *receiver;
    }
    return NULL;
}

// `X::class`, or a reference to a function that has no overloads, taken as a plain function type.
const Type *gdj_infer_reference(const Inference *inference, const Expr *expr) {
    Program *program = program_of(inference);
    Meaning owner = expr->left ? gdj_meaning(inference, expr->left) : (Meaning){0};
    Class *named = gdj_expanded_class(program, owner.qualifier);
    const Type *receiver = named ? gdj_plain_type(program, named->symbol) : owner.type;
    if (expr->left ? !receiver : gdj_local_named(inference, expr->name) != NULL)
        return NULL;
    if (receiver && gdj_str_is(expr->name, "class"))
        return gdj_class_type(program, gdj_symbol(program, STR("kotlin.reflect.KClass")), &receiver, 1);
    Candidates candidates = gdj_gather_candidates(
        inference,
        &(Access){.name = expr->name, .is_call = true, .skips_extensions = true, .receiver = receiver});
    const BoundCallable *bound = candidates.count == 1 ? &candidates.items[0].bound : NULL;
    if (!bound || !bound->callable || bound->callable->variables.count || bound->callable->receiver)
        return NULL;
    TypeVec parts = {0};
    if (named && named->kind != CLASS_OBJECT)
        VEC_PUSH(program->scratch, parts, receiver);
    VEC_EACH (parameter, bound->callable->parameters)
        VEC_PUSH(program->scratch, parts, gdj_substitute(program, parameter->type, &bound->bindings));
    VEC_PUSH(program->scratch, parts,
             gdj_substitute(program, gdj_result_type(program, bound->callable), &bound->bindings));
    return gdj_numbered_type(program, KNOWN_KOTLIN, "Function", parts.count - 1, parts);
}
