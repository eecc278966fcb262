// Chooses among candidates and infers their type arguments. The source is assumed to compile, so the choice
// has to be certain only where the candidates' results differ.
#include "analysis/jvm/copies.h"
#include "analysis/jvm/inference.h"

typedef enum { FIT_NO, FIT_MAYBE, FIT_YES } Fit;

typedef struct {
    const Inference *inference;
    Program *program;
    Access *access;
    const Candidate *candidate;
    const uint32_t *pairs; // The parameter that takes each argument.
    const TypeVec *declared_variables;
    Bindings variables; // The callee's own; a NULL type is not yet inferred.
    bool has_type_arguments;
    Fit fit;
    TypeVec parameter_types; // Of the receiver, then of each argument.
    const Type *lambda_type; // See Meaning.
    int conversions;         // Arguments that fit only as literals or by widening.
    int looseness;           // What breaks a tie: a vararg, defaults, type parameters.
} Match;

static bool is_number_or_string(const Program *program, const Type *type) {
    return gdj_primitive_of(type) != KNOWN_COUNT || gdj_type_is(program, type, KNOWN_STRING);
}

static bool takes_int_literal(Known primitive) {
    return primitive >= KNOWN_BYTE && primitive <= KNOWN_LONG;
}

// Whether one is an Int and the other could have been made from a literal.
static bool are_different_integers(const Type *a, const Type *b) {
    Known first = gdj_primitive_of(a), second = gdj_primitive_of(b);
    return (first == KNOWN_INT) != (second == KNOWN_INT) && takes_int_literal(first) &&
           takes_int_literal(second);
}

static bool is_sole_nearest(Program *program, const TypeVec *common) {
    VEC_EACH (other, *common)
        if (!gdj_as_ancestor(program, common->items[0], (*other)->symbol))
            return false;
    return true;
}

static const Type *nearest_common(Program *program, Language language, const Type *a, const Type *b) {
    TypeVec ancestors = gdj_ancestors(program, a), common = {0};
    VEC_EACH (ancestor, ancestors) {
        if (gdj_as_ancestor(program, b, (*ancestor)->symbol))
            VEC_PUSH(program->scratch, common, *ancestor);
    }
    if (common.count == 0)
        return NULL;
    const Type *nearest = common.items[0];
    nearest = gdj_same_type(nearest, gdj_as_ancestor(program, b, nearest->symbol)) ? nearest : NULL;
    if (common.items[0]->symbol == a->symbol || common.items[0]->symbol == b->symbol)
        return nearest;
    bool is_fully_known = !gdj_header(program, gdj_class_of(program, a))->unknown_supertype &&
                          !gdj_header(program, gdj_class_of(program, b))->unknown_supertype;
    if (!is_fully_known || is_sole_nearest(program, &common))
        return is_fully_known ? nearest : NULL;
    // A literal still adapts after it has passed through a generic function, as in `run { 1 }`.
    if (are_different_integers(a, b))
        return NULL;
    // No declaration can have an intersection type. Kotlin widens that of two numbers or strings to Any.
    return language == LANGUAGE_KOTLIN && is_number_or_string(program, a) && is_number_or_string(program, b)
               ? gdj_known_type(program, KNOWN_ANY)
               : NULL;
}

const Type *gdj_join_types(const Inference *inference, const Type *a, const Type *b) {
    Program *program = inference->scope.program;
    if (a->kind == TYPE_UNKNOWN || b->kind == TYPE_UNKNOWN)
        return a->kind == TYPE_UNKNOWN ? a : b;
    unsigned null_flags = (a->flags | b->flags) & (TYPE_NULLABLE | TYPE_PLATFORM);
    const Type *joined;
    if (gdj_type_is(program, a, KNOWN_NOTHING) ||
        ((a->flags & TYPE_INT_LITERAL) && takes_int_literal(gdj_primitive_of(b))))
        joined = b;
    else if (gdj_type_is(program, b, KNOWN_NOTHING) || gdj_same_type(a, b) ||
             ((b->flags & TYPE_INT_LITERAL) && takes_int_literal(gdj_primitive_of(a))))
        joined = a;
    else
        joined = gdj_class_of(program, a) && gdj_class_of(program, b)
                     ? nearest_common(program, gdj_inference_language(inference), a, b)
                     : NULL;
    return joined ? gdj_with_flags(program, joined, null_flags, 0) : gdj_unknown_type(program, STR(""));
}

static void limit(Match *match, Fit fit) {
    match->fit = fit < match->fit ? fit : match->fit;
}

static Binding *own_variable(Match *match, const Type *type) {
    VEC_EACH (variable, match->variables)
        if (type->kind == TYPE_VARIABLE && gdj_str_equal(variable->name, type->name))
            return variable;
    return NULL;
}

static void bind(Match *match, Binding *variable, const Type *type, bool may_widen) {
    if (match->has_type_arguments)
        return;
    const Type *joined = variable->type ? gdj_join_types(match->inference, variable->type, type) : type;
    bool is_in_conflict = variable->type && !may_widen && !gdj_same_type(variable->type, type);
    // Scala adapts a literal to its neighbours in some places only.
    is_in_conflict |= variable->type && gdj_inference_language(match->inference) == LANGUAGE_SCALA &&
                      are_different_integers(variable->type, type);
    variable->type = is_in_conflict ? gdj_unknown_type(match->program, STR("")) : joined;
}

// An unknown argument may be anything, so whatever it would have decided is unknown too.
static void spoil(Match *match, const Type *parameter, const Type *unknown) {
    Binding *variable = own_variable(match, parameter);
    if (variable)
        bind(match, variable, unknown, true);
    for (uint32_t i = 0; i < parameter->count; i++)
        spoil(match, parameter->arguments[i], unknown);
}

static bool converts(const Match *match, const Type *from, const Type *to) {
    Known source = gdj_primitive_of(from), target = gdj_primitive_of(to);
    if ((from->flags & TYPE_INT_LITERAL) && takes_int_literal(target))
        return true;
    return gdj_inference_language(match->inference) != LANGUAGE_KOTLIN && gdj_is_numeric(source) &&
           gdj_is_numeric(target) && source < target;
}

static bool is_covariant(const Symbol *symbol) {
    return gdj_str_is(symbol->full_name, "kotlin.Pair") ||
           gdj_str_starts_with(symbol->full_name, STR("kotlin.collections."));
}

static void fit_type(Match *match, const Type *parameter, const Type *argument, bool may_widen) {
    Program *program = match->program;
    if (parameter->kind == TYPE_STAR || gdj_type_is(program, parameter, KNOWN_ANY))
        return;
    Binding *variable = own_variable(match, parameter);
    if (argument->kind == TYPE_UNKNOWN || argument->kind == TYPE_STAR || parameter->kind == TYPE_UNKNOWN) {
        spoil(match, parameter,
              argument->kind == TYPE_UNKNOWN ? argument : gdj_unknown_type(program, STR("")));
        limit(match, variable && variable->type && parameter->symbol == program->known[KNOWN_ANY]
                         ? FIT_YES
                         : FIT_MAYBE);
        return;
    }
    if (variable)
        bind(match, variable, gdj_with_flags(program, argument, 0, parameter->flags & TYPE_NULLABLE),
             may_widen);
    if (gdj_type_is(program, argument, KNOWN_NOTHING))
        return;
    const Type *ancestor = gdj_as_ancestor(program, argument, parameter->symbol);
    if (!ancestor && converts(match, argument, parameter)) {
        match->conversions++;
    } else if (!ancestor) {
        Class *class = gdj_class_of(program, argument);
        bool may_fit = !class || gdj_header(program, class)->unknown_supertype ||
                       argument->kind == TYPE_VARIABLE ||
                       (gdj_is_function(program, argument) && !gdj_is_function(program, parameter));
        spoil(match, parameter, gdj_unknown_type(program, STR("")));
        limit(match, may_fit ? FIT_MAYBE : FIT_NO);
    }
    for (uint32_t i = 0; ancestor && i < parameter->count; i++) {
        const Type *part = i < ancestor->count ? ancestor->arguments[i] : gdj_star_type(program);
        fit_type(match, parameter->arguments[i], part, is_covariant(parameter->symbol));
    }
}

static bool mentions(const Type *type, const Type *variable) {
    bool is_found = type->kind == TYPE_VARIABLE && gdj_str_equal(type->name, variable->name);
    for (uint32_t i = 0; !is_found && i < type->count; i++)
        is_found = mentions(type->arguments[i], variable);
    return is_found;
}

// The class's variables, then the callee's, with those that are not inferred as unknown or as themselves.
static Bindings all_bindings(const Match *match, bool keeps_own) {
    Program *program = match->program;
    Bindings bindings = match->candidate->bound.bindings;
    bindings.capacity = bindings.count; // So that adding to it makes a copy.
    VEC_EACH (variable, match->variables) {
        const Type *type = variable->type ? gdj_with_flags(program, variable->type, 0, TYPE_INT_LITERAL)
                                          : gdj_unknown_type(program, STR(""));
        if (keeps_own)
            type = match->declared_variables->items[variable - match->variables.items];
        VEC_PUSH(program->scratch, bindings, (Binding){variable->name, type});
    }
    return bindings;
}

static bool is_lambda(const Argument *argument) {
    return argument->expr && argument->expr->is_lambda;
}

// For a parameter that has no function type.
static bool may_take_lambda(Program *program, const Type *parameter) {
    Class *class = parameter->kind == TYPE_CLASS ? gdj_class_of(program, parameter) : NULL;
    if (class && gdj_str_starts_with(class->symbol->full_name, STR("godot.core.Callable")))
        return false;
    return !class || class->kind == CLASS_INTERFACE || gdj_type_is(program, parameter, KNOWN_ANY);
}

// The table has Godot's function types from bytecode, which does not say which of them have a receiver.
static const Type *restore_receiver(const Match *match, const Type *parameter) {
    const Callable *callable = match->candidate->bound.callable;
    if (!callable->owner || !gdj_str_starts_with(callable->owner->full_name, STR("godot.")) ||
        !gdj_is_function(match->program, parameter) || parameter->count != 2)
        return parameter;
    const Type *first = parameter->arguments[0];
    bool has_receiver = gdj_str_ends_with(callable->name, STR("Mutate")) ||
                        gdj_str_is(callable->name, "godotCoroutine") ||
                        (gdj_is_math_class(callable->owner) && gdj_is_math_class(first->symbol));
    return gdj_with_flags(match->program, parameter, has_receiver ? TYPE_HAS_RECEIVER : 0, 0);
}

static void fit_lambda(Match *match, const Type *parameter, const Expr *lambda, bool is_contested) {
    Program *program = match->program;
    if (!gdj_is_function(program, parameter)) {
        const Binding *variable = own_variable(match, parameter);
        spoil(match, parameter,
              variable ? gdj_infer(match->inference, lambda) : gdj_unknown_type(program, STR("")));
        limit(match, may_take_lambda(program, parameter) ? FIT_MAYBE : FIT_NO);
        return;
    }
    const Type *expected = parameter->arguments[parameter->count - 1];
    bool is_needed = is_contested && !gdj_type_is(program, expected, KNOWN_UNIT) &&
                     !gdj_type_is(program, expected, KNOWN_BOOLEAN);
    VEC_EACH (variable, *match->declared_variables)
        is_needed |= !match->has_type_arguments && mentions(expected, *variable);
    if (!is_needed)
        return;
    Bindings bindings = all_bindings(match, false);
    fit_type(match, expected,
             gdj_infer_lambda(match->inference, lambda, gdj_substitute(program, parameter, &bindings),
                              match->access->name),
             true);
}

// The index of the parameter that takes each argument; NULL if they do not pair up.
static const uint32_t *pair_arguments(Match *match) {
    const Callable *callable = match->candidate->bound.callable;
    const Access *access = match->access;
    uint32_t count = callable->parameters.count, next = 0;
    uint32_t *pairs = NEW_ARRAY(match->program->scratch, uint32_t, access->arguments.count);
    bool *is_given = NEW_ARRAY(match->program->scratch, bool, count);
    for (uint32_t i = 0; i < access->arguments.count; i++) {
        const Argument *argument = &access->arguments.items[i];
        while (next < count && callable->parameters.items[next].is_implicit)
            next++;
        if (argument->expr && argument->expr->label.length) {
            for (next = 0; next < count &&
                           !gdj_str_equal(callable->parameters.items[next].name, argument->expr->label);)
                next++;
        } else if (is_lambda(argument) && i + 1 == access->arguments.count && next < count &&
                   !gdj_is_function(match->program, callable->parameters.items[next].type)) {
            next = count - 1; // A trailing lambda.
        }
        if (next >= count)
            return NULL;
        is_given[pairs[i] = next] = true;
        next += !callable->parameters.items[next].is_vararg;
    }
    for (uint32_t i = 0; i < count; i++) {
        const Parameter *parameter = &callable->parameters.items[i];
        if (!is_given[i] && !parameter->has_default && !parameter->is_vararg && !parameter->is_implicit)
            return NULL;
        match->looseness += parameter->is_vararg ? 100 : !is_given[i];
    }
    return pairs;
}

// A library's parameters have no names here, so named arguments cannot be placed.
static bool cannot_pair(const Match *match) {
    bool has_label = false;
    VEC_EACH (argument, match->access->arguments)
        has_label |= argument->expr && argument->expr->label.length;
    const Callable *callable = match->candidate->bound.callable;
    return has_label && !callable->decl && match->access->arguments.count <= callable->parameters.count;
}

static const Type *argument_type(Match *match, Argument *argument) {
    if (argument->type)
        return argument->type;
    const Type *type = gdj_infer(match->inference, argument->expr);
    if (argument->expr->is_spread && type->kind != TYPE_UNKNOWN)
        type = gdj_type_is(match->program, type, KNOWN_ARRAY) && type->count
                   ? type->arguments[0]
                   : gdj_unknown_type(match->program, STR(""));
    return argument->type = type;
}

// A lambda that becomes a Java interface has no receiver. NULL for any other type.
static const Type *function_for_interface(Program *program, const Type *type) {
    Class *class = type->kind == TYPE_CLASS ? gdj_class_of(program, type) : NULL;
    if (!class || class->kind != CLASS_INTERFACE || class->language != LANGUAGE_JAVA)
        return NULL;
    bool is_consumer = type->count == 1 && gdj_str_is(type->symbol->full_name, "java.util.function.Consumer");
    const Type *parts[] = {is_consumer ? type->arguments[0] : gdj_unknown_type(program, STR("")),
                           gdj_known_type(program, KNOWN_UNIT)};
    return gdj_numbered_type(program, KNOWN_KOTLIN, "Function", 1, (TypeVec){parts, 2, 2});
}

static void expect_lambda(Match *match, const Type *parameter) {
    Bindings bindings = all_bindings(match, false);
    bool is_function = gdj_is_function(match->program, parameter);
    if (!is_function && !may_take_lambda(match->program, parameter))
        limit(match, FIT_NO);
    const Type *function = is_function ? parameter : function_for_interface(match->program, parameter);
    match->lambda_type = function ? gdj_substitute(match->program, function, &bindings) : NULL;
}

static void fit_argument(Match *match, const Type *parameter, const Type *argument) {
    fit_type(match, parameter, argument, true);
    // It fits only after a check for null, and we do not follow those.
    if ((argument->flags & TYPE_NULLABLE) && parameter->kind == TYPE_CLASS && !gdj_may_be_null(parameter) &&
        gdj_inference_language(match->inference) == LANGUAGE_KOTLIN)
        limit(match, FIT_MAYBE);
}

static void fit_arguments(Match *match, bool is_contested) {
    Program *program = match->program;
    const Callable *callable = match->candidate->bound.callable;
    Bindings bindings = all_bindings(match, true);
    // Without a rival, the arguments matter only for what they bind.
    bool reads_arguments = is_contested || (match->variables.count && !match->has_type_arguments);
    for (int lambdas = 0; lambdas < 2; lambdas++) {
        for (uint32_t i = 0; i < match->access->arguments.count && match->fit != FIT_NO; i++) {
            Argument *argument = &match->access->arguments.items[i];
            const Type *parameter = restore_receiver(
                match, gdj_substitute(program, callable->parameters.items[match->pairs[i]].type, &bindings));
            if (!lambdas)
                VEC_PUSH(program->scratch, match->parameter_types, parameter);
            if (lambdas && is_lambda(argument) && argument->expr == match->access->lambda)
                expect_lambda(match, parameter);
            else if (lambdas && is_lambda(argument))
                fit_lambda(match, parameter, argument->expr, is_contested);
            else if (!lambdas && !is_lambda(argument) && reads_arguments)
                fit_argument(match, parameter, argument_type(match, argument));
        }
    }
}

// Java and Scala see the primitives in another language's type arguments as boxes.
static const Type *box(void *program, const Type *type) {
    bool is_primitive = gdj_primitive_of(type) != KNOWN_COUNT;
    return is_primitive ? gdj_with_flags(program, type, TYPE_PLATFORM, 0)
                        : gdj_map_arguments(program, type, box, program);
}

static const Type *result_of(const Match *match) {
    Program *program = match->program;
    const Callable *callable = match->candidate->bound.callable;
    const Type *result = gdj_result_type(program, callable);
    if (gdj_inference_language(match->inference) == LANGUAGE_SCALA && callable->language != LANGUAGE_SCALA)
        result = gdj_map_arguments(program, result, box, program);
    Bindings bindings = all_bindings(match, false);
    return gdj_substitute(program, result, &bindings);
}

// Checks all that needs no argument's type. Returns the pairing, or NULL if there is none to go on with.
static const uint32_t *start_match(Match *match) {
    Program *program = match->program;
    const Callable *callable = match->candidate->bound.callable;
    if (!callable)
        return NULL;
    match->declared_variables =
        callable->kind == CALLABLE_CONSTRUCTOR && callable->declared_type->count
            ? &gdj_header(program, gdj_class_of(program, callable->declared_type))->variables
            : &callable->variables;
    const TypeVec *written = &match->access->type_arguments;
    match->has_type_arguments = written->count > 0;
    match->looseness = match->declared_variables->count > 0;
    VEC_EACH (variable, *match->declared_variables) {
        const Type *type =
            match->variables.count < written->count ? written->items[match->variables.count] : NULL;
        VEC_PUSH(program->scratch, match->variables, (Binding){(*variable)->name, type});
    }
    const uint32_t *pairs = pair_arguments(match);
    match->fit = pairs ? FIT_YES : cannot_pair(match) ? FIT_MAYBE : FIT_NO;
    if (match->has_type_arguments && written->count != match->variables.count)
        match->fit = FIT_NO;
    if (match->fit != FIT_NO && callable->receiver) {
        Bindings bindings = all_bindings(match, true);
        const Type *receiver = gdj_substitute(program, callable->receiver, &bindings);
        VEC_PUSH(program->scratch, match->parameter_types, receiver);
        fit_type(match, receiver, gdj_with_flags(program, match->candidate->receiver, 0, TYPE_INT_LITERAL),
                 true);
    }
    return pairs;
}

static bool is_as_specific(const Match *a, const Match *b) {
    if (a->parameter_types.count != b->parameter_types.count)
        return false;
    for (uint32_t i = 0; i < a->parameter_types.count; i++) {
        const Type *narrow = a->parameter_types.items[i], *wide = b->parameter_types.items[i];
        if (!gdj_as_ancestor(a->program, narrow, wide->symbol) && !converts(a, narrow, wide))
            return false;
    }
    return true;
}

static bool beats(const Match *a, const Match *b) {
    if (a->fit != FIT_YES || a->candidate->level > b->candidate->level)
        return false;
    if (a->candidate->level < b->candidate->level)
        return true;
    bool is_narrow = is_as_specific(a, b);
    if (is_narrow != is_as_specific(b, a))
        return is_narrow;
    if (a->conversions != b->conversions)
        return a->conversions < b->conversions;
    return is_narrow && a->looseness < b->looseness;
}

typedef VEC(Match) Matches;

// The result that all have whatever the arguments, or NULL.
static const Type *shared_plain_result(const Matches *matches) {
    const Type *shared = NULL;
    VEC_EACH (match, *matches) {
        const Callable *callable = match->candidate->bound.callable;
        const Type *result = callable ? callable->declared_type : match->candidate->fixed_type;
        if (!result || (callable && (result->count || result->kind != TYPE_CLASS)) ||
            (shared && !gdj_same_type(shared, result)))
            return NULL;
        shared = result;
    }
    return shared;
}

static bool is_beaten(const Matches *matches, const Match *match) {
    bool has_lost = match->fit == FIT_NO;
    for (uint32_t i = 0; !has_lost && i < matches->count; i++)
        has_lost = beats(&matches->items[i], match);
    return has_lost;
}

static const Type *shared_lambda_type(const Matches *matches) {
    const Type *shared = NULL;
    VEC_EACH (match, *matches) {
        if (is_beaten(matches, match))
            continue;
        if (!match->lambda_type || (shared && shared != match->lambda_type))
            return NULL;
        shared = match->lambda_type;
    }
    return shared;
}

static Meaning choose(Program *program, const Matches *matches) {
    Meaning meaning = {0};
    VEC_EACH (match, *matches) {
        if (is_beaten(matches, match))
            continue;
        const Type *result =
            match->candidate->bound.callable ? result_of(match) : match->candidate->fixed_type;
        if (!meaning.type)
            meaning = (Meaning){.type = result, .callable = match->candidate->bound.callable};
        else if (gdj_same_type(meaning.type, result) || result->kind == TYPE_UNKNOWN)
            meaning = (Meaning){.type = result};
        else
            return (Meaning){.type = meaning.type->kind == TYPE_UNKNOWN ? meaning.type
                                                                        : gdj_unknown_type(program, STR(""))};
    }
    return meaning;
}

Meaning gdj_resolve_access(const Inference *inference, Access *access) {
    Program *program = inference->scope.program;
    Candidates candidates = gdj_gather_candidates(inference, access);
    Matches matches = {0};
    VEC_EACH (candidate, candidates) {
        Match match = {.inference = inference,
                       .program = program,
                       .access = access,
                       .candidate = candidate,
                       .fit = FIT_MAYBE};
        match.pairs = start_match(&match);
        if (match.fit != FIT_NO)
            VEC_PUSH(program->scratch, matches, match);
    }
    const Type *shared =
        matches.count > 1 && access->is_call && !access->lambda ? shared_plain_result(&matches) : NULL;
    if (shared || matches.count > MOST_OVERLOADS)
        return (Meaning){.type = shared ? shared : gdj_unknown_type(program, STR(""))};
    VEC_EACH (match, matches)
        if (match->pairs)
            fit_arguments(match, matches.count > 1);
    Meaning meaning = choose(program, &matches);
    meaning.lambda_type = access->lambda ? shared_lambda_type(&matches) : NULL;
    return meaning;
}
