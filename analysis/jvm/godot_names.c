#include "analysis/jvm/godot_names.h"

#include "analysis/jvm/inference_parts.h"
#include "analysis/syntax/literal.h"

// Where a call finds the object that the function is looked up on.
typedef enum {
    OBJECT_IS_RECEIVER,
    OBJECT_PRECEDES_NAME,
} ObjectPlace;

typedef struct {
    const char *functions; // Without the number that some end in.
    const char *classes;   // If set, what is written before the dot.
    ObjectPlace object;
    uint32_t name_index; // Among the arguments.
    bool converts_strings;
    bool is_rpc;
} Form;

static const Form forms[] = {
    {"call callDeferred callv callThreadSafe callDeferredThreadGroup callable", .object = OBJECT_IS_RECEIVER},
    {"rpc", .object = OBJECT_IS_RECEIVER, .is_rpc = true},
    {"rpcId", .object = OBJECT_IS_RECEIVER, .name_index = 1, .is_rpc = true},
    {"connect connectMethod connectThreadSafe methodCallable Callable MethodCallable",
     .object = OBJECT_PRECEDES_NAME, .name_index = 1},
    {"connect connectMethod", .object = OBJECT_PRECEDES_NAME, .name_index = 2},
    {"create", "Callable MethodCallable", OBJECT_PRECEDES_NAME, .name_index = 1},
    {"createUnsafe", "MethodCallable", OBJECT_PRECEDES_NAME, .name_index = 1, .converts_strings = true},
};

typedef struct {
    Str text;
    Span span;
    bool is_converted;
} WrittenName;

static Str without_number(Str name) {
    while (name.length && name.data[name.length - 1] >= '0' && name.data[name.length - 1] <= '9')
        name.length--;
    return name;
}

static bool is_form_of(Str name, const char *stems) {
    return gdj_str_is_one_of(without_number(name), stems);
}

bool gdj_may_take_name(Str function) {
    static const char *const starts[] = {"cal", "con", "cre", "rpc", "met", "Cal", "Met", "Sig"};
    bool is_possible = false;
    for (size_t i = 0; function.length >= 3 && i < COUNT_OF(starts); i++)
        is_possible |= memcmp(function.data, starts[i], 3) == 0;
    for (size_t i = 0; is_possible && i < COUNT_OF(forms); i++)
        if (is_form_of(function, forms[i].functions))
            return true;
    return is_possible && is_form_of(function, "Signal");
}

// The simple name of the function or class that a call or a `new` names; empty for anything else.
static Str callee_name(const Expr *expr) {
    if (expr->kind == EXPR_NEW)
        return gdj_str_after_last(expr->type->name, '.');
    bool is_named =
        expr->kind == EXPR_CALL && (expr->left->kind == EXPR_NAME || expr->left->kind == EXPR_MEMBER);
    return is_named ? expr->left->name : STR("");
}

// What is written before the dot of a call, or NULL.
static const Expr *owner_of(const Expr *expr) {
    return expr->kind == EXPR_CALL && expr->left->kind == EXPR_MEMBER ? expr->left->left : NULL;
}

static bool is_godot_name(Str full_name) {
    return gdj_str_starts_with(full_name, STR("godot."));
}

static bool is_godot_class(Program *program, Symbol *symbol) {
    return symbol && is_godot_name(symbol->full_name) && !gdj_is_user_class(gdj_class(program, symbol));
}

static bool is_godot_candidate(Program *program, const Candidate *candidate) {
    const Callable *callable = candidate->bound.callable;
    if (callable)
        return callable->owner && is_godot_name(callable->owner->full_name);
    const Type *type = candidate->fixed_type;
    return type->kind == TYPE_UNKNOWN ? is_godot_name(type->name) : is_godot_class(program, type->symbol);
}

// Whether everything that the call could mean is Godot's.
static bool calls_godot(const Inference *inference, const Expr *call) {
    Program *program = program_of(inference);
    if (call->kind == EXPR_NEW)
        return is_godot_class(program, gdj_resolve_name(&inference->scope, call->type->name));
    const Expr *written = owner_of(call);
    Meaning owner = written ? gdj_meaning(inference, written) : (Meaning){0};
    if (is_godot_class(program, owner.qualifier))
        return true;
    if (written ? !owner.type || owner.type->kind == TYPE_UNKNOWN
                : gdj_local_named(inference, call->left->name) || gdj_may_be_narrowed(inference, call))
        return false;
    Candidates candidates = gdj_gather_candidates(
        inference, &(Access){.name = call->left->name, .is_call = true, .receiver = owner.type});
    VEC_EACH (candidate, candidates)
        if (!is_godot_candidate(program, candidate))
            return false;
    return candidates.count ||
           (written ? is_godot_class(program, owner.type->symbol)
                    : is_godot_class(program, gdj_resolve_name(&inference->scope, call->left->name)));
}

static bool read_literal(const Inference *inference, const Expr *expr, WrittenName *name) {
    const SourceUnit *unit = inference->scope.file->unit;
    if (expr->kind != EXPR_STRING || expr->name.data[0] != '"')
        return false;
    Span span = gdj_expr_name_span(unit->text, expr);
    StringPartVec parts = gdj_read_string(program_of(inference)->scratch, unit->language, unit->text, span);
    if (parts.count != 1 || !gdj_span_is_empty(parts.items[0].template))
        return false;
    *name = (WrittenName){parts.items[0].text, span, false};
    return true;
}

// A literal, `::function` or `::function.name`.
static bool read_plain_name(const Inference *inference, const Expr *expr, WrittenName *name) {
    const Expr *reference = expr->kind == EXPR_MEMBER && gdj_str_is(expr->name, "name") ? expr->left : expr;
    if (reference->kind != EXPR_REFERENCE || gdj_inference_language(inference) != LANGUAGE_KOTLIN)
        return read_literal(inference, expr, name);
    *name = (WrittenName){reference->name, reference->span, reference == expr};
    return true;
}

// The same, perhaps made into a StringName.
static bool read_name(const Inference *inference, const Expr *expr, bool converts_strings,
                      WrittenName *name) {
    Str wrapper = callee_name(expr);
    bool converts = gdj_str_is(wrapper, "toGodotName");
    const Expr *inner = expr;
    if (converts || is_form_of(wrapper, "StringName MethodStringName asStringName asCachedStringName"))
        inner = expr->items.count == 1 ? expr->items.items[0] : expr->items.count ? NULL : owner_of(expr);
    if (!inner || !read_plain_name(inference, inner, name))
        return false;
    name->is_converted |= inner == expr ? converts_strings : converts;
    return inner == expr || inner->kind == EXPR_REFERENCE || inner->kind == EXPR_MEMBER ||
           calls_godot(inference, expr);
}

static bool is_godot_object(Program *program, const Type *type) {
    return gdj_as_ancestor(program, type, gdj_symbol(program, STR("godot.api.Object"))) != NULL;
}

static bool has_function(const Inference *inference, const Type *type, Str name) {
    return gdj_find_members(program_of(inference), type, name, gdj_inference_language(inference)).count > 0;
}

// Without a written receiver it is the nearest `this` that has the function.
static const Type *receiver_of(const Inference *inference, const Expr *call) {
    Program *program = program_of(inference);
    if (call->kind != EXPR_CALL || owner_of(call))
        return owner_of(call) ? gdj_infer(inference, owner_of(call)) : NULL;
    TypeVec receivers = gdj_implicit_receivers(inference);
    VEC_EACH (receiver, receivers) {
        Class *class = gdj_class_of(program, *receiver);
        if (!class || gdj_header(program, class)->unknown_supertype)
            return NULL;
        if (is_godot_object(program, *receiver))
            return receivers.count == 1 || has_function(inference, *receiver, call->left->name) ? *receiver
                                                                                                : NULL;
    }
    return NULL;
}

static bool has_form(const Expr *expr, const Form *form) {
    const Expr *owner = owner_of(expr);
    if (expr->items.count <= form->name_index || !is_form_of(callee_name(expr), form->functions) ||
        (form->classes && !(owner && is_form_of(owner->name, form->classes))))
        return false;
    for (uint32_t i = 0; i <= form->name_index; i++)
        if (expr->items.items[i]->label.length)
            return false;
    return true;
}

static bool is_guarded(const Inference *inference, bool is_rpc) {
    Str code = text_of(inference, inference->whole);
    return gdj_str_contains(code, STR("hasMethod")) ||
           (is_rpc && gdj_str_contains(inference->scope.file->unit->text, STR("rpcConfig")));
}

static bool read_call(const Inference *inference, const Expr *expr, const Form *form, BodyFact *fact) {
    WrittenName name;
    if (!has_form(expr, form) ||
        !read_name(inference, expr->items.items[form->name_index], form->converts_strings, &name))
        return false;
    const Type *object = form->object == OBJECT_IS_RECEIVER
                             ? receiver_of(inference, expr)
                             : gdj_infer(inference, expr->items.items[form->name_index - 1]);
    Class *class = object ? gdj_class_of(program_of(inference), object) : NULL;
    if (!gdj_is_user_class(class) || !is_godot_object(program_of(inference), object) ||
        !calls_godot(inference, expr))
        return false;
    *fact = (BodyFact){
        .kind = FACT_NAMED_CALL,
        .span = name.span,
        .call = {class, name.text, name.is_converted, form->is_rpc, is_guarded(inference, form->is_rpc)}};
    return true;
}

bool gdj_find_named_call(const Inference *inference, const Expr *expr, BodyFact *fact) {
    if (!gdj_may_take_name(callee_name(expr)))
        return false;
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (read_call(inference, expr, &forms[i], fact))
            return true;
    return false;
}

static bool is_plain_this(const Expr *expr) {
    return expr->kind == EXPR_THIS && expr->name.length == 0;
}

// The name in `Signal1<Int>("hit")` or `Signal1.create(this, "hit")`; otherwise NULL.
static const Expr *signal_name_in(const Expr *call) {
    const Expr *owner = owner_of(call);
    if (call->kind == EXPR_CALL && !owner)
        return is_form_of(callee_name(call), "Signal") && call->items.count == 1 ? call->items.items[0]
                                                                                 : NULL;
    return owner && is_form_of(owner->name, "Signal") &&
                   is_form_of(callee_name(call), "create createUnsafe") && call->items.count == 2 &&
                   is_plain_this(call->items.items[0])
               ? call->items.items[1]
               : NULL;
}

static bool has_lambda_receiver(const Inference *inference) {
    const Local *local = inference->locals;
    while (local && local->name.length)
        local = local->outer;
    return local != NULL;
}

// The member of `this` that `expr` assigns to, or whose whole value it is.
static const Decl *member_given(const Inference *inference, const Expr *expr) {
    const Decl *decl = inference->scope.decl;
    if (expr->kind != EXPR_STATEMENT) {
        bool is_whole =
            expr->span.start == gdj_value_of(decl).start && expr->span.end == gdj_value_of(decl).end;
        return !is_whole ? NULL : decl->kind == DECL_ACCESSOR ? decl->parent : decl;
    }
    const Expr *target = expr->left;
    if (has_lambda_receiver(inference) ||
        !(target->kind == EXPR_NAME || (target->kind == EXPR_MEMBER && is_plain_this(target->left))))
        return NULL;
    const Callable *callable = gdj_meaning(inference, target).callable;
    return callable && callable->file == inference->scope.file ? callable->decl : NULL;
}

bool gdj_find_signal_name(const Inference *inference, const Expr *expr, BodyFact *fact) {
    const Expr *call = expr->kind == EXPR_STATEMENT && gdj_str_is(expr->name, "=") ? expr->right : expr;
    const Expr *literal = signal_name_in(call);
    WrittenName name;
    const Decl *member =
        literal && read_literal(inference, literal, &name) ? member_given(inference, expr) : NULL;
    if (!member || !calls_godot(inference, call))
        return false;
    *fact = (BodyFact){.kind = FACT_SIGNAL_NAME, .span = name.span, .signal = {member, name.text}};
    return true;
}
