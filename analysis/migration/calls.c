// Mends the code that the library's signals, callables, enums and virtual functions no longer accept. A call
// is changed only where its receiver's type is certain.
#include "analysis/jvm/walk.h"
#include "analysis/migration/migrator.h"

#define SIGNAL "godot.core.Signal"
#define CALLABLE "godot.core.Callable"
#define CONNECT_FLAGS "godot.api.Object.ConnectFlags"
#define CALLABLE_FACTORIES "Callable NativeCallable"
// Those whose untyped form now ends in `Unsafe`.
#define UNTYPED_CALLS "bind call callDeferred emit"

typedef struct {
    Rewrite *rewrite;
    Draft *draft;
    const Decl *decl;
    const Inference *inference;
} Spot;

typedef void Visitor(void *context, const Inference *inference, const Expr *expr, bool is_discarded);

static Program *program_of(const Spot *spot) {
    return spot->draft->registration->program;
}

static Symbol *named(const Spot *spot, const char *name) {
    return gdj_symbol(program_of(spot), gdj_str(name));
}

static bool is_a(const Spot *spot, const Type *type, const char *class) {
    return type->kind == TYPE_CLASS && gdj_as_ancestor(program_of(spot), type, named(spot, class));
}

static bool has_member(const Spot *spot, const Type *type, Str name) {
    return gdj_find_members(program_of(spot), type, name, spot->draft->language).count;
}

static void rename_to(const Spot *spot, const Expr *expr, Str name) {
    gdj_replace(spot->draft, gdj_expr_name_span(spot->draft->text, expr), name);
}

static void rename_to_unsafe(const Spot *spot, const Expr *member) {
    rename_to(spot, member, gdj_str_concat(spot->draft->arena, member->name, STR("Unsafe")));
}

static void rename_to_extension(const Spot *spot, const Expr *member, const char *extension) {
    const Symbol *function = named(spot, extension);
    rename_to(spot, member, function->name);
    VEC_EACH (import, spot->draft->file->unit->imports)
        if (gdj_str_equal(import->path, (import->is_wildcard ? function->parent : function)->full_name))
            return;
    gdj_add_import(spot->draft, spot->decl, function);
}

static Str method_callable(const Spot *spot) {
    return gdj_spell_class(spot->draft, spot->decl, named(spot, "godot.core.MethodCallable"));
}

// They were an Int.
static void mend_flags(const Spot *spot, const Expr *flags) {
    Draft *draft = spot->draft;
    Str text = gdj_span_text(draft->text, flags->span), number = STR(".id.toInt()");
    if (gdj_str_is(text, "0"))
        gdj_replace(draft, flags->span, gdj_spell_entry(draft, spot->decl, CONNECT_FLAGS, "DEFAULT"));
    else if (flags->kind == EXPR_CALL && gdj_str_ends_with(text, number) &&
             flags->left->left->kind == EXPR_MEMBER &&
             is_a(spot, gdj_infer(spot->inference, flags->left->left->left), CONNECT_FLAGS))
        gdj_replace(draft, (Span){flags->span.end - (uint32_t)number.length, flags->span.end}, STR(""));
    else if (!is_a(spot, gdj_infer(spot->inference, flags), CONNECT_FLAGS))
        NOTE_SOURCE(spot->rewrite, NOTE_CODE_CHANGE, flags->span.start,
                    "the flags of a connection are no longer a number; pass `Object.ConnectFlags`");
}

static bool takes_reference(const Expr *call) {
    return call->items.count >= 2 && call->items.items[1]->kind == EXPR_REFERENCE;
}

static bool takes_lambda(const Expr *call) {
    return call->items.count && VEC_LAST(call->items)->is_lambda;
}

// The typed callables are those with type arguments.
static bool may_be_untyped_callable(const Spot *spot, const Expr *argument) {
    const Type *type = gdj_infer(spot->inference, argument);
    return type->kind == TYPE_UNKNOWN ? gdj_crosses(&spot->rewrite->move->route, TARGET_0_16)
                                      : is_a(spot, type, CALLABLE) && type->count <= 1 &&
                                            (type->count == 0 || !has_member(spot, type, STR("call")));
}

// Only a name tells which method to disconnect without knowing its arity.
static void mend_disconnection(const Spot *spot, const Expr *call) {
    const Expr *target = call->items.items[0], *method = call->items.items[1];
    Draft *draft = spot->draft;
    rename_to_unsafe(spot, call->left);
    gdj_insert(draft, target->span.start,
               gdj_str_concat(draft->arena, method_callable(spot), STR(".createUnsafe(")));
    gdj_insert(draft, method->span.end, STR(".name)"));
}

static void mend_connection(const Spot *spot, const Expr *call) {
    bool connects = gdj_str_is(call->left->name, "connect"),
         is_kotlin = spot->draft->language == LANGUAGE_KOTLIN;
    uint32_t flags = UINT32_MAX;
    if (is_kotlin && takes_reference(call) && !connects) {
        mend_disconnection(spot, call);
    } else if (is_kotlin && takes_reference(call)) {
        rename_to_extension(spot, call->left, "godot.extension.connectMethod");
        flags = 2;
    } else if (is_kotlin && takes_lambda(call) && connects) {
        rename_to_extension(spot, call->left, "godot.extension.connectLambda");
        flags = call->items.count == 2 ? 0 : flags;
    } else if (call->items.count && may_be_untyped_callable(spot, call->items.items[0])) {
        rename_to_unsafe(spot, call->left);
        flags = 1;
    }
    if (flags < call->items.count)
        mend_flags(spot, call->items.items[flags]);
}

static bool means_callable(const Spot *spot, const Expr *expr) {
    const Symbol *class =
        gdj_str_is_one_of(expr->name, CALLABLE_FACTORIES)
            ? gdj_class_meant(spot->draft, spot->decl, gdj_span_text(spot->draft->text, expr->span))
            : NULL;
    return class && class->parent == named(spot, "godot.core");
}

// `Callable(target, name)` in Kotlin, and `Callable.create(target, name)` in the others.
static bool mend_creation(const Spot *spot, const Expr *call) {
    const Expr *callee = call->left;
    bool is_kotlin = spot->draft->language == LANGUAGE_KOTLIN;
    bool creates = is_kotlin ? means_callable(spot, callee)
                             : callee->kind == EXPR_MEMBER && gdj_str_is(callee->name, "create") &&
                                   means_callable(spot, callee->left);
    if (!creates || call->items.count != 2 || takes_reference(call))
        return false;
    gdj_replace(spot->draft, callee->span,
                gdj_str_concat(spot->draft->arena, is_kotlin ? STR("") : STR("new "), method_callable(spot)));
    return true;
}

static bool is_connection(const Expr *expr) {
    return expr->kind == EXPR_CALL && expr->left->kind == EXPR_MEMBER &&
           gdj_str_is_one_of(expr->left->name, "connect disconnect");
}

static void mend_member(const Spot *spot, const Expr *member) {
    bool is_number = gdj_str_is_one_of(member->name, "id getId");
    if (!is_number && !gdj_str_is_one_of(member->name, UNTYPED_CALLS))
        return;
    const Type *receiver = gdj_infer(spot->inference, member->left);
    if (receiver->kind != TYPE_CLASS || has_member(spot, receiver, member->name))
        return;
    if (is_number && is_a(spot, receiver, "godot.core.GodotEnum"))
        rename_to(spot, member, gdj_str_is(member->name, "id") ? STR("value") : STR("getValue"));
    else if (!is_number && (is_a(spot, receiver, CALLABLE) || is_a(spot, receiver, SIGNAL)))
        rename_to_unsafe(spot, member);
}

static void mend(void *context, const Inference *inference, const Expr *expr, bool is_discarded) {
    (void)is_discarded;
    Spot *spot = context;
    spot->inference = inference;
    if (expr->kind == EXPR_MEMBER)
        mend_member(spot, expr);
    else if (expr->kind == EXPR_CALL && !mend_creation(spot, expr) && is_connection(expr) &&
             is_a(spot, gdj_infer(inference, expr->left->left), SIGNAL))
        mend_connection(spot, expr);
}

static void doubt(void *context, const Inference *inference, const Expr *expr, bool is_discarded) {
    (void)is_discarded;
    Spot *spot = context;
    if (is_connection(expr) && gdj_infer(inference, expr->left->left)->kind == TYPE_UNKNOWN &&
        (takes_reference(expr) || takes_lambda(expr)))
        NOTE_SOURCE(
            spot->rewrite, NOTE_CODE_CHANGE, gdj_expr_name_span(spot->draft->text, expr->left).start,
            "if this is a signal, it no longer takes a function; use `connectMethod` or `connectLambda`, "
            "whose result can disconnect it");
}

static void visit_code(Rewrite *rewrite, const char *names, Visitor *visitor) {
    Draft *draft = &rewrite->draft;
    VEC_EACH (item, draft->file->unit->all) {
        const Decl *decl = *item;
        Span code = gdj_span_is_empty(decl->body) ? decl->value : decl->body;
        Walk walk = {.visit = visitor, .context = &(Spot){rewrite, draft, decl, NULL}};
        for (Tokens tokens = gdj_draft_tokens(draft, code); !gdj_at_end(&tokens); gdj_take(&tokens))
            if (tokens.next.kind == TOKEN_WORD && gdj_str_is_one_of(tokens.next.text, names))
                VEC_PUSH(draft->arena, walk.landmarks, tokens.next.span.start);
        if (walk.landmarks.count && decl->kind != DECL_ENUM_ENTRY)
            gdj_walk(draft->registration->program, draft->file, decl, code, &walk);
    }
}

void gdj_mend_calls(Rewrite *rewrite) {
    if (gdj_crosses(&rewrite->move->route, TARGET_0_17))
        visit_code(rewrite, CALLABLE_FACTORIES " connect disconnect id getId " UNTYPED_CALLS, mend);
}

void gdj_note_doubtful_calls(Rewrite *rewrite) {
    if (gdj_crosses(&rewrite->move->route, TARGET_0_16))
        visit_code(rewrite, "connect disconnect", doubt);
}

static const Callable *engine_function(Program *program, Class *class, const Decl *decl) {
    Class *engine = gdj_class(program, gdj_header(program, class)->library_ancestor);
    if (!engine || !gdj_class_has(engine, CLASS_GODOT_BASE))
        return NULL;
    VEC_EACH (member, gdj_find_members(program, gdj_self_type(program, engine), decl->name, LANGUAGE_KOTLIN))
        if (member->callable->parameters.count == decl->parameters.count)
            return member->callable;
    return NULL;
}

// A Kotlin override must agree with the engine, which now says which arguments are never null.
void gdj_mend_overrides(Rewrite *rewrite) {
    Draft *draft = &rewrite->draft;
    if (!gdj_crosses(&rewrite->move->route, TARGET_0_17) || draft->language != LANGUAGE_KOTLIN)
        return;
    VEC_EACH (item, draft->file->unit->all) {
        const Decl *decl = *item;
        Class *class = decl->parent ? draft->file->class_at[decl->parent->index] : NULL;
        const Callable *engine = class && decl->kind == DECL_FUNCTION && gdj_decl_has(decl, MOD_OVERRIDE)
                                     ? engine_function(draft->registration->program, class, decl)
                                     : NULL;
        for (uint32_t i = 0; engine && i < decl->parameters.count; i++) {
            Span type = decl->parameters.items[i]->type;
            if (gdj_str_ends_with(gdj_span_text(draft->text, type), STR("?")) &&
                !gdj_may_be_null(engine->parameters.items[i].type))
                gdj_replace(draft, (Span){type.end - 1, type.end}, STR(""));
        }
    }
}
