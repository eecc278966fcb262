// Definitions that lead back to themselves. The engine only knows that it cannot resolve them, which may be
// its own fault, so each circle is traced here by steps that the compiler certainly takes too.
#include "analysis/jvm/callable.h"
#include "analysis/rules/checker.h"
#include "analysis/syntax/expression.h"

// Each definition on a circle traces all of it.
enum { MOST_STOPS = 64, DEEPEST_EXPRESSION = 16 };

typedef struct {
    Class *class; // Itself, or the one that it is a member of.
    const Decl *decl;
    uint32_t previous;
} Stop;

typedef struct {
    const Checker *checker;
    Program *program;
    Stop stops[MOST_STOPS]; // Breadth first, from the definition that is checked.
    uint32_t count, current;
    bool is_closed; // The current one leads to the first.
} Trace;

typedef void Follower(Trace *trace, Stop stop);

static void lead_to(Trace *trace, Class *class, const Decl *decl) {
    trace->is_closed |= decl == trace->stops[0].decl;
    for (uint32_t i = 0; i < trace->count; i++)
        if (trace->stops[i].decl == decl)
            return;
    if (trace->count < MOST_STOPS)
        trace->stops[trace->count++] = (Stop){class, decl, trace->current};
}

static Scope scope_of(const Trace *trace, Stop stop) {
    return (Scope){
        .program = trace->program, .file = stop.class->file, .decl = stop.decl, .is_in_header = true};
}

// A class around it may inherit the name from one that we cannot see.
static bool has_unknown_surroundings(Program *program, const Class *class) {
    for (const Decl *outer = class->decl->parent; outer; outer = outer->parent)
        if (!gdj_decl_is_class(outer) ||
            gdj_header(program, gdj_declared_class(class->file, outer))->unknown_supertype)
            return true;
    return false;
}

// In Scala a wildcard beats another file of the package, an object is no type, and a qualifier is no class.
static void lead_to_class(Trace *trace, Stop from, Str written, Class *class) {
    if (!class || !class->decl || class->compiled || class->symbol->sites.count != 1 ||
        class->decl->kind == DECL_OBJECT || has_unknown_surroundings(trace->program, from.class))
        return;
    bool is_doubtful =
        gdj_str_contains(gdj_str_cut(&written, '['), STR(".")) ||
        (class->file != from.class->file && trace->checker->registration->has_unread_libraries);
    if (from.class->language != LANGUAGE_SCALA || !is_doubtful)
        lead_to(trace, class, class->decl);
}

static Class *class_of(const Trace *trace, const Type *type) {
    return type->kind == TYPE_CLASS ? gdj_class_of(trace->program, type) : NULL;
}

static void follow_supertypes(Trace *trace, Stop stop) {
    Scope scope = scope_of(trace, stop);
    VEC_EACH (use, stop.decl->extras->supertypes)
        lead_to_class(trace, stop, gdj_span_text(scope.file->unit->text, use->type),
                      class_of(trace, gdj_resolve_span(&scope, use->type)));
}

static bool is_type_parameter(const Decl *decl, Str name) {
    for (; decl; decl = decl->parent)
        VEC_EACH (parameter, decl->extras->type_parameters)
            if (gdj_str_equal(parameter->name, name))
                return true;
    return false;
}

static void follow_aliases_in(Trace *trace, Stop stop, const TypeRef *type) {
    Scope scope = scope_of(trace, stop);
    Symbol *symbol = type->kind == TYPE_REF_NAMED && !is_type_parameter(stop.decl, type->name)
                         ? gdj_resolve_name(&scope, type->name)
                         : NULL;
    Class *class = symbol ? gdj_class(trace->program, symbol) : NULL;
    if (class && class->kind == CLASS_ALIAS)
        lead_to_class(trace, stop, type->name, class);
    VEC_EACH (argument, type->arguments)
        follow_aliases_in(trace, stop, *argument);
}

static void follow_aliases(Trace *trace, Stop stop) {
    Str text = stop.class->file->unit->text;
    // A match type of Scala's may name itself.
    if (!gdj_span_is_empty(stop.decl->type) &&
        !gdj_str_contains(gdj_span_text(text, stop.decl->type), STR(" match")))
        follow_aliases_in(
            trace, stop,
            gdj_parse_type(trace->program->scratch, stop.class->language, text, stop.decl->type));
}

static void follow_element(Trace *trace, Stop stop, const Type *type) {
    Class *class = class_of(trace, type);
    if (class && class->kind == CLASS_ANNOTATION && class->language == stop.class->language)
        lead_to_class(trace, stop, STR(""), class);
}

// Kotlin lets an array close the circle, and Java does not.
static void follow_elements(Trace *trace, Stop stop) {
    VEC_EACH (member, stop.decl->extras->members) {
        bool is_java = stop.class->language == LANGUAGE_JAVA;
        if ((*member)->kind != (is_java ? DECL_FUNCTION : DECL_CONSTRUCTOR))
            continue;
        const Callable *callable = gdj_callable_of(trace->program, stop.class->file, *member);
        const Type *type = is_java ? gdj_result_type(trace->program, callable) : NULL;
        if (type)
            follow_element(trace, stop,
                           gdj_is_array(trace->program, type) && type->count ? type->arguments[0] : type);
        VEC_EACH (parameter, callable->parameters)
            if (!parameter->is_vararg)
                follow_element(trace, stop, parameter->type);
    }
}

// The only member that a bare name can mean, if the compiler has to infer its type. Otherwise NULL.
static const Decl *inferred_member(Program *program, Class *class, Str name) {
    CallableVec namesakes = gdj_declared_callables(program, class, name);
    const Callable *only = namesakes.count == 1 ? namesakes.items[0] : NULL;
    if (!only || !only->decl || only->declared_type || only->receiver || only->parameters.count ||
        only->variables.count)
        return NULL;
    // Scala takes an override's type from what it overrides.
    if (class->language == LANGUAGE_SCALA &&
        (gdj_header(program, class)->unknown_supertype || gdj_overridden(program, class, only).callable))
        return NULL;
    const Decl *constructor = gdj_primary_constructor(class);
    for (uint32_t i = 0; constructor && i < constructor->parameters.count; i++)
        if (gdj_str_equal(constructor->parameters.items[i]->name, name))
            return NULL;
    return only->decl;
}

static void follow_name(Trace *trace, Stop stop, Str name, bool is_called) {
    Scope scope = scope_of(trace, stop);
    const Decl *decl = inferred_member(trace->program, stop.class, name);
    // It may also be a qualifier.
    if (decl && is_called == (decl->kind == DECL_FUNCTION && !gdj_decl_has(decl, MOD_PARAMETERLESS)) &&
        !gdj_resolve_name(&scope, name) && !gdj_resolve_package(&scope, name))
        lead_to(trace, stop.class, decl);
}

// It enters no block or branch, where a name may mean something else, and no call that an overload may take.
static void follow_names_in(Trace *trace, Stop stop, const Expr *expr, int depth) {
    if (!expr || depth == DEEPEST_EXPRESSION)
        return;
    ExprKind kind = expr->kind;
    bool calls_name = kind == EXPR_CALL && expr->left->kind == EXPR_NAME;
    const Expr *named = calls_name && expr->items.count == 0 ? expr->left : expr;
    if (named->kind == EXPR_NAME && named->type_arguments.count == 0)
        follow_name(trace, stop, named->name, calls_name);
    if (kind != EXPR_MEMBER && kind != EXPR_CALL && kind != EXPR_INDEX && kind != EXPR_UNARY &&
        kind != EXPR_BINARY)
        return;
    follow_names_in(trace, stop, calls_name ? NULL : expr->left, depth + 1);
    follow_names_in(trace, stop, expr->right, depth + 1);
    VEC_EACH (item, expr->items)
        follow_names_in(trace, stop, *item, depth + 1);
}

static void follow_value(Trace *trace, Stop stop) {
    Span value = gdj_span_is_empty(gdj_value_of(stop.decl)) && stop.decl->extras->getter
                     ? gdj_value_of(stop.decl->extras->getter)
                     : gdj_value_of(stop.decl);
    follow_names_in(trace, stop,
                    gdj_parse_expression(trace->program->scratch, stop.class->language,
                                         stop.class->file->unit->text, value),
                    0);
}

// " through `B`, `C`", or nothing.
static const char *way_round(const Trace *trace) {
    Str way = STR("");
    for (uint32_t i = trace->current; i; i = trace->stops[i].previous)
        way = gdj_str_format(trace->program->scratch, "%s`%.*s`%s",
                             trace->stops[i].previous ? ", " : " through ",
                             STR_ARG(trace->stops[i].decl->name), way.data);
    return way.data;
}

static void trace_from(const Checker *checker, const Decl *decl, Follower *follow, const char *clause,
                       const char *advice) {
    if (!decl || checker->class->file->unit->errors.count)
        return;
    Trace trace = {checker, checker->program, {{checker->class, decl, 0}}, .count = 1};
    for (; trace.current < trace.count; trace.current++) {
        follow(&trace, trace.stops[trace.current]);
        if (trace.is_closed) {
            gdj_report(checker, (Fault){RULE_CIRCULAR_DEFINITION, EFFECT_BREAKS_SOURCE, .advice = advice},
                       "`%.*s` %s%s", STR_ARG(decl->name), clause, way_round(&trace));
            return;
        }
    }
}

void gdj_check_cycle(const Checker *checker) {
    Class *class = checker->class;
    const Member *member = checker->member;
    if (!class->decl || class->compiled)
        return;
    if (member) {
        // In a local class, a name means a local around it before a member.
        if ((member->source.traits & SOURCE_INFERRED) && !gdj_class_has(class, CLASS_LOCAL) &&
            gdj_find_part(gdj_member_type(member), TYPE_UNKNOWN))
            trace_from(checker, inferred_member(checker->program, class, member->source.name), follow_value,
                       "gets its type from itself", "write out a type");
    } else if (class->kind == CLASS_ALIAS) {
        trace_from(checker, class->decl, follow_aliases, "stands for itself",
                   "make it a class, or name another type");
    } else if (class->kind == CLASS_ANNOTATION) {
        trace_from(checker, class->decl, follow_elements, "takes itself as an argument",
                   "remove one of these parameters");
    } else if (gdj_header(checker->program, class)->is_cyclic) {
        trace_from(checker, class->decl, follow_supertypes, "extends itself", "give it another supertype");
    }
}
