// Mends the code that the library's signals, callables, enums and virtual functions no longer accept. A call
// is changed only where its receiver's type can be inferred.
#include "analysis/jvm/walk.h"
#include "analysis/migration/migrator.h"

#define OBJECT "godot.api.Object"
#define SIGNAL "godot.core.Signal"
#define CALLABLE "godot.core.Callable"
#define CONNECT_FLAGS "godot.api.Object.ConnectFlags"
#define CALLABLE_FACTORIES "Callable NativeCallable"
// Those whose untyped form now ends in `Unsafe`.
#define UNTYPED_CALLS "bind call callDeferred emit"
#define ARRAY_CALLS "bindv callv"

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

// Inside a lambda whose receiver is not known, as in a coroutine, any name could be that receiver's. One
// that would hide a signal with something else that has a `connect` is too unlikely to stop for.
static const Type *likely_type(const Inference *inference, const Expr *expr) {
    const Type *type = gdj_infer(inference, expr);
    if (type->kind != TYPE_UNKNOWN)
        return type;
    Inference hopeful = *inference;
    Local **next = &hopeful.locals;
    for (const Local *local = inference->locals; local; local = local->outer) {
        bool is_unknown = local->type && local->type->kind == TYPE_UNKNOWN;
        if (is_unknown && local->name.length == 0)
            continue;
        Local *copy = *next = NEW(inference->scope.program->scratch, Local);
        *copy = *local;
        copy->type = is_unknown && local->declaration ? NULL : local->type;
        next = &copy->outer;
    }
    *next = NULL;
    return gdj_infer(&hopeful, expr);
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
        if (gdj_str_equal(gdj_import_path(import),
                          (import->is_wildcard ? function->parent : function)->full_name))
            return;
    gdj_add_import(spot->draft, spot->decl, function);
}

static Str method_callable(const Spot *spot) {
    return gdj_spell_class(spot->draft, spot->decl, named(spot, "godot.core.MethodCallable"));
}

// The `flag` of `flag.id`, `flag.id.toInt()` or `(int) flag.getId()`. NULL for anything else.
static const Expr *numbered_flag(const Spot *spot, const Expr *number) {
    number = number->kind == EXPR_CAST ? number->left : number;
    if (number->kind == EXPR_CALL && number->left->kind == EXPR_MEMBER &&
        gdj_str_is_one_of(number->left->name, "toInt toLong"))
        number = number->left->left;
    number = number->kind == EXPR_CALL ? number->left : number;
    return number->kind == EXPR_MEMBER && gdj_str_is_one_of(number->name, "id getId") &&
                   is_a(spot, gdj_infer(spot->inference, number->left), CONNECT_FLAGS)
               ? number->left
               : NULL;
}

static const char *flag_of_literal(Str number) {
    static const struct {
        const char *number, *name;
    } flags[] = {
        {"0", "DEFAULT"}, {"1", "DEFERRED"}, {"2", "PERSIST"}, {"4", "ONE_SHOT"}, {"8", "REFERENCE_COUNTED"}};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (gdj_str_is(number, flags[i].number))
            return flags[i].name;
    return NULL;
}

// They were a number.
static void mend_flags(const Spot *spot, const Expr *flags) {
    Draft *draft = spot->draft;
    const char *name = flags->kind == EXPR_NUMBER ? flag_of_literal(flags->name) : NULL;
    const Expr *flag = numbered_flag(spot, flags);
    if (name)
        gdj_replace(draft, gdj_expr_name_span(draft->text, flags),
                    gdj_spell_entry(draft, spot->decl, CONNECT_FLAGS, name));
    else if (flag)
        gdj_replace(draft, flags->span, gdj_span_text(draft->text, flag->span));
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

// A lambda is labelled by the function that it is passed to. One inside it has its own label.
static void relabel_lambda(const Spot *spot, const Expr *lambda) {
    Token previous = {0};
    for (Tokens tokens = gdj_draft_tokens(spot->draft, lambda->inside); !gdj_at_end(&tokens);) {
        bool is_label = gdj_token_is(previous, "@");
        previous = gdj_take(&tokens);
        if (!gdj_token_is(previous, "connect"))
            continue;
        if (is_label)
            gdj_replace(spot->draft, previous.span, STR("connectLambda"));
        while (!is_label && (gdj_at(&tokens, "(") || gdj_at(&tokens, "{")))
            gdj_take_brackets(&tokens);
    }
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
        relabel_lambda(spot, VEC_LAST(call->items));
        flags = call->items.count == 2 ? 0 : flags;
    } else if (call->items.count && may_be_untyped_callable(spot, call->items.items[0])) {
        rename_to_unsafe(spot, call->left);
        flags = 1;
    }
    if (flags < call->items.count)
        mend_flags(spot, call->items.items[flags]);
}

// `connect(signal, callable, flags)`, of any of Godot's objects.
static void mend_connection_by_name(const Spot *spot, const Expr *call) {
    if (call->items.count != 3 || !gdj_str_is(call->left->name, "connect") || takes_reference(call) ||
        call->items.items[2]->is_lambda ||
        (call->items.items[2]->label.length && !gdj_str_is(call->items.items[2]->label, "flags")))
        return;
    const Type *receiver = NULL;
    if (call->left->kind == EXPR_MEMBER)
        receiver = likely_type(spot->inference, call->left->left);
    else
        VEC_EACH (implicit, gdj_implicit_receivers(spot->inference))
            receiver = receiver || !has_member(spot, *implicit, call->left->name) ? receiver : *implicit;
    if (!receiver || !is_a(spot, receiver, OBJECT))
        return;
    VEC_EACH (member, gdj_find_members(program_of(spot), receiver, call->left->name, spot->draft->language))
        if (member->callable->decl)
            return; // The game's own overload may be meant.
    mend_flags(spot, call->items.items[2]);
}

static bool names_callable(const Spot *spot, Str written) {
    if (!gdj_str_is_one_of(gdj_str_after_last(written, '.'), CALLABLE_FACTORIES))
        return false;
    // `NativeCallable` is gone, so a wildcard no longer brings it.
    const Symbol *class = gdj_class_meant(spot->draft, spot->decl, written);
    return class ? class->parent == named(spot, "godot.core")
                 : gdj_str_is(written, "godot.core.NativeCallable") ||
                       gdj_imports_all_of(spot->draft, STR("godot.core"));
}

static bool means_callable(const Spot *spot, const Expr *expr) {
    return names_callable(spot, gdj_span_text(spot->draft->text, expr->span));
}

static void mend_construction(const Spot *spot, const Expr *creation) {
    Str text = spot->draft->text, name = creation->type ? creation->type->name : STR("");
    if (creation->items.count != 2 || !names_callable(spot, name))
        return;
    ptrdiff_t at = gdj_str_find(gdj_span_text(text, creation->span), name);
    uint32_t start = creation->span.start + (uint32_t)at;
    if (at >= 0)
        gdj_replace(spot->draft, (Span){start, start + (uint32_t)name.length}, method_callable(spot));
}

// `Callable(target, name)` in Kotlin, and `Callable.create(target, name)` in the others.
static bool mend_creation(const Spot *spot, const Expr *call) {
    const Expr *callee = call->left;
    bool is_kotlin = spot->draft->language == LANGUAGE_KOTLIN;
    bool creates = is_kotlin ? means_callable(spot, callee)
                             : callee->kind == EXPR_MEMBER &&
                                   gdj_str_is_one_of(callee->name, "create createUnsafe") &&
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
    if (!is_number && !gdj_str_is_one_of(member->name, UNTYPED_CALLS " emitSignal"))
        return;
    const Type *receiver = likely_type(spot->inference, member->left);
    if (receiver->kind != TYPE_CLASS || has_member(spot, receiver, member->name))
        return;
    if (is_number && is_a(spot, receiver, "godot.core.GodotEnum"))
        rename_to(spot, member, gdj_str_is(member->name, "id") ? STR("value") : STR("getValue"));
    else if (gdj_str_is(member->name, "emitSignal") && is_a(spot, receiver, SIGNAL))
        rename_to(spot, member, STR("emitUnsafe"));
    else if (!is_number && (is_a(spot, receiver, CALLABLE) || is_a(spot, receiver, SIGNAL)))
        rename_to_unsafe(spot, member);
}

static void mend(void *context, const Inference *inference, const Expr *expr, bool is_discarded) {
    (void)is_discarded;
    Spot *spot = context;
    spot->inference = inference;
    if (expr->kind == EXPR_MEMBER)
        mend_member(spot, expr);
    else if (expr->kind == EXPR_NEW)
        mend_construction(spot, expr);
    else if (is_connection(expr) && is_a(spot, likely_type(inference, expr->left->left), SIGNAL))
        mend_connection(spot, expr);
    else if (expr->kind == EXPR_CALL && !mend_creation(spot, expr))
        mend_connection_by_name(spot, expr);
}

static void doubt(void *context, const Inference *inference, const Expr *expr, bool is_discarded) {
    (void)is_discarded;
    Spot *spot = context;
    if (expr->kind == EXPR_MEMBER && gdj_str_is_one_of(expr->name, ARRAY_CALLS) &&
        is_a(spot, likely_type(inference, expr->left), CALLABLE))
        NOTE_SOURCE(spot->rewrite, NOTE_CODE_CHANGE, gdj_expr_name_span(spot->draft->text, expr).start,
                    "a callable no longer has `%.*s`; pass the array's items to `%.*sUnsafe`",
                    STR_ARG(expr->name), STR_ARG(gdj_str_slice(expr->name, 0, expr->name.length - 1)));
    if (is_connection(expr) && likely_type(inference, expr->left->left)->kind == TYPE_UNKNOWN &&
        (takes_reference(expr) || takes_lambda(expr)))
        NOTE_SOURCE(
            spot->rewrite, NOTE_CODE_CHANGE, gdj_expr_name_span(spot->draft->text, expr->left).start,
            "if this is a signal, it no longer takes a function; use `connectMethod` or `connectLambda`, "
            "whose result can disconnect it");
}

static void visit_code(Rewrite *rewrite, bool (*is_landmark)(Str word), Visitor *visitor) {
    Draft *draft = &rewrite->draft;
    VEC_EACH (item, draft->file->unit->all) {
        const Decl *decl = *item;
        Span code = decl->code;
        Walk walk = {.visit = visitor, .context = &(Spot){rewrite, draft, decl, NULL}};
        for (Tokens tokens = gdj_draft_tokens(draft, code); !gdj_at_end(&tokens); gdj_take(&tokens))
            if (tokens.next.kind == TOKEN_WORD && is_landmark(tokens.next.text))
                VEC_PUSH(draft->arena, walk.landmarks, tokens.next.span.start);
        if (walk.landmarks.count && decl->kind != DECL_ENUM_ENTRY)
            gdj_walk(draft->registration->program, draft->file, decl, code, &walk);
    }
}

static bool is_doubtful_word(Str word) {
    return gdj_str_is_one_of(word, "connect disconnect " ARRAY_CALLS);
}

static bool is_changed_word(Str word) {
    return gdj_str_is_one_of(word,
                             CALLABLE_FACTORIES " connect disconnect id getId emitSignal " UNTYPED_CALLS);
}

void gdj_mend_calls(Rewrite *rewrite) {
    if (gdj_crosses(&rewrite->move->route, TARGET_0_17))
        visit_code(rewrite, is_changed_word, mend);
}

void gdj_note_doubtful_calls(Rewrite *rewrite) {
    if (gdj_crosses(&rewrite->move->route, TARGET_0_16))
        visit_code(rewrite, is_doubtful_word, doubt);
}

static const Callable *engine_function(Program *program, Class *class, const Decl *decl) {
    Symbol *ancestor = gdj_header(program, class)->library_ancestor;
    Class *engine = ancestor ? gdj_class(program, ancestor) : NULL;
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
        Class *class = decl->parent ? gdj_declared_class(draft->file, decl->parent) : NULL;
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
