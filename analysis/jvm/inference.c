// The type of each form of expression.
#include "analysis/jvm/inference.h"

#include "analysis/syntax/literal.h"

static Program *program_of(const Inference *inference) {
    return inference->scope.program;
}

static Str text_of(const Inference *inference, Span span) {
    return gdj_span_text(inference->scope.file->unit->text, span);
}

static bool is_scala(const Inference *inference) {
    return gdj_inference_language(inference) == LANGUAGE_SCALA;
}

static const Type *known(const Inference *inference, Known id) {
    return gdj_known_type(program_of(inference), id);
}

// gdj_infer names the expression.
static const Type *unknown(const Inference *inference) {
    return gdj_unknown_type(program_of(inference), STR(""));
}

static const Type *settled(const Inference *inference, const Type *type) {
    return gdj_with_flags(program_of(inference), type, 0, TYPE_INT_LITERAL);
}

static void declare(Inference *inference, Str name, const Type *type) {
    Local *local = NEW(program_of(inference)->scratch, Local);
    *local = (Local){name, settled(inference, type), inference->locals, false};
    inference->locals = local;
}

static const Type *infer_number(const Inference *inference, const Expr *expr) {
    static const Known types[] = {[NUMBER_INT] = KNOWN_INT,
                                  [NUMBER_LONG] = KNOWN_LONG,
                                  [NUMBER_FLOAT] = KNOWN_FLOAT,
                                  [NUMBER_DOUBLE] = KNOWN_DOUBLE};
    Program *program = program_of(inference);
    Number number = gdj_read_number(gdj_inference_language(inference), expr->name);
    if (number.kind == NUMBER_INVALID)
        return unknown(inference);
    if (number.is_unsigned)
        return gdj_plain_type(program, gdj_symbol(program, number.kind == NUMBER_INT ? STR("kotlin.UInt")
                                                                                     : STR("kotlin.ULong")));
    return gdj_with_flags(program, known(inference, types[number.kind]),
                          number.kind == NUMBER_INT ? TYPE_INT_LITERAL : 0, 0);
}

static const Type *infer_string(const Inference *inference, const Expr *expr) {
    Str literal = expr->name, prefix = gdj_str_cut(&literal, '"');
    bool is_custom = is_scala(inference) && prefix.length && !gdj_str_is_one_of(prefix, "s f raw");
    return is_custom ? unknown(inference) : known(inference, KNOWN_STRING);
}

static const Local *find_local(const Inference *inference, Str name) {
    const Local *local = inference->locals;
    while (local && !gdj_str_equal(local->name, name))
        local = local->outer;
    return local;
}

// Whether Kotlin may have smart cast `name` on the way to this use.
static bool may_be_narrowed(const Inference *inference, const Expr *use) {
    Span before = {inference->whole.start, use->span.start};
    Str text = text_of(inference, before);
    if (is_scala(inference) || !(gdj_str_contains(text, STR("is ")) || gdj_str_contains(text, STR("as "))))
        return false;
    Str name = use->kind == EXPR_THIS ? STR("this") : use->name;
    const Local *local = use->kind == EXPR_NAME ? find_local(inference, name) : NULL;
    if (local && local->is_narrowed && !gdj_str_contains(text, STR("as ")))
        return false;
    Lexer lexer = gdj_lexer(LANGUAGE_KOTLIN, inference->scope.file->unit->text, before);
    bool follows_name = false;
    for (Token token = gdj_lexer_next(&lexer); token.kind != TOKEN_END; token = gdj_lexer_next(&lexer)) {
        if (follows_name && gdj_str_is_one_of(token.text, "is as {"))
            return true;
        follows_name =
            gdj_str_equal(token.text, name) || (follows_name && gdj_str_is_one_of(token.text, "! )"));
    }
    return false;
}

static const Type *parameter_named(const Inference *inference, const Decl *owner, Str name) {
    VEC_EACH (parameter, owner->parameters)
        if (gdj_str_equal((*parameter)->name, name))
            return gdj_callable_of(program_of(inference), inference->scope.file, *parameter)->declared_type;
    return NULL;
}

static const Type *local_named(const Inference *inference, Str name) {
    const Local *local = find_local(inference, name);
    const Decl *decl = inference->scope.decl;
    if (local || !decl)
        return local ? local->type : NULL;
    const Type *parameter = parameter_named(inference, decl, name);
    // A Kotlin constructor's parameters reach initialisers; a Scala class's reach its whole body.
    if (parameter || !decl->parent || !gdj_decl_is_class(decl->parent) ||
        (decl->kind != DECL_PROPERTY && !is_scala(inference)))
        return parameter;
    const Decl *constructor = gdj_primary_constructor(inference->scope.file->class_at[decl->parent->index]);
    return constructor ? parameter_named(inference, constructor, name) : NULL;
}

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

// NULL if it has no such function.
static const Type *call_on(const Inference *inference, const Type *receiver, Str name, ExprVec arguments) {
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
    return decl ? generated_member(inference, inference->scope.file->class_at[decl->index]->symbol, name)
                : NULL;
}

static Meaning meaning_of_name(const Inference *inference, const Expr *expr) {
    const Type *local = local_named(inference, expr->name);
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
    bool is_number = gdj_is_numeric(gdj_primitive_of(program, access->receiver));
    if (is_number && gdj_str_is_one_of(access->name, "abs max min"))
        return settled(inference, access->receiver);
    for (Known target = KNOWN_BOOLEAN; target <= KNOWN_DOUBLE; target++)
        if (gdj_str_is(access->name, conversions[target]) &&
            (is_number || gdj_type_is(program, access->receiver, KNOWN_STRING)))
            return known(inference, target);
    return NULL;
}

static Meaning meaning_of_member(const Inference *inference, const Expr *member, Access *access) {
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

static const Type *invoke(const Inference *inference, const Type *function, const ExprVec *arguments) {
    Program *program = program_of(inference);
    if (!function || gdj_is_function(program, function))
        return function ? function->arguments[function->count - 1] : NULL;
    if (is_scala(inference) && gdj_type_is(program, function, KNOWN_ARRAY) && function->count)
        return function->arguments[0];
    return call_on(inference, function, is_scala(inference) ? STR("apply") : STR("invoke"), *arguments);
}

static Meaning meaning_of_call(const Inference *inference, const Expr *call) {
    const Expr *callee = call->left;
    Meaning meaning = {0};
    Access access = start_access(inference, callee);
    add_arguments(inference, &access, &call->items);
    if (callee->kind == EXPR_MEMBER)
        meaning = meaning_of_member(inference, callee, &access);
    else if (callee->kind == EXPR_NAME && !local_named(inference, callee->name))
        meaning = gdj_resolve_access(inference, &access);
    if (meaning.type ||
        (callee->kind == EXPR_NAME && (meaning.type = own_generated_member(inference, callee->name))))
        return meaning;
    if (is_scala(inference) && callee->kind == EXPR_NAME && gdj_str_is(callee->name, "Array"))
        return (Meaning){.type = gdj_array_type(program_of(inference), access.type_arguments.count
                                                                           ? access.type_arguments.items[0]
                                                                           : unknown(inference))};
    if (is_scala(inference) && callee->kind == EXPR_CALL) { // Perhaps a second parameter list of one method.
        Expr joined = *callee;
        joined.items.capacity = joined.items.count;
        VEC_EACH (item, call->items)
            VEC_PUSH(program_of(inference)->scratch, joined.items, *item);
        meaning = gdj_meaning(inference, &joined);
    }
    return meaning.type
               ? meaning
               : (Meaning){.type = invoke(inference, gdj_meaning(inference, callee).type, &call->items)};
}

static const Type *infer_new(const Inference *inference, const Expr *expr) {
    Program *program = program_of(inference);
    const Type *type = gdj_resolve_type(&inference->scope, expr->type);
    Class *class = gdj_class_of(program, type);
    if (!class || type->count || gdj_header(program, class)->variables.count == 0)
        return type;
    Access access = {.name = class->symbol->name, .qualifier = class->symbol->parent};
    add_arguments(inference, &access, &expr->items);
    return gdj_resolve_access(inference, &access).type;
}

static const Type *infer_this(const Inference *inference, const Expr *expr) {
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

static const Type *promoted(const Inference *inference, Known left, Known right) {
    Known widest = left > right ? left : right;
    return known(inference, widest < KNOWN_INT ? KNOWN_INT : widest);
}

static const Type *infer_unary(const Inference *inference, const Expr *expr) {
    Program *program = program_of(inference);
    const Type *operand = gdj_infer(inference, expr->left);
    if (gdj_str_is(expr->name, "!!"))
        return gdj_with_flags(program, operand, 0, TYPE_NULLABLE | TYPE_PLATFORM);
    // This literal is a Long only until it is negated.
    if (gdj_str_is(expr->name, "-") && expr->left->kind == EXPR_NUMBER &&
        (expr->left->name.data[expr->left->name.length - 1] | 0x20) != 'l' &&
        gdj_read_number(LANGUAGE_KOTLIN, expr->left->name).integer == -(int64_t)INT32_MIN)
        return known(inference, KNOWN_INT);
    Known primitive = gdj_primitive_of(program, operand);
    if (expr->name.length == 2 || primitive == KNOWN_BOOLEAN || (operand->flags & TYPE_INT_LITERAL))
        return operand;
    if (primitive != KNOWN_COUNT)
        return promoted(inference, primitive, KNOWN_INT);
    Str name = gdj_str_is(expr->name, "-")   ? STR("unaryMinus")
               : gdj_str_is(expr->name, "+") ? STR("unaryPlus")
                                             : STR("not");
    return call_on(inference, operand,
                   is_scala(inference) ? gdj_str_concat(program->scratch, STR("unary_"), expr->name) : name,
                   (ExprVec){0});
}

static const Type *infer_scala_arithmetic(const Inference *inference, const Expr *expr, const Type *left) {
    Program *program = program_of(inference);
    Known first = gdj_primitive_of(program, left);
    if (!gdj_is_numeric(first))
        return first == KNOWN_BOOLEAN && gdj_str_is_one_of(expr->name, "& | ^") ? left : NULL;
    if (gdj_str_is_one_of(expr->name, "<< >> >>>"))
        return promoted(inference, first, KNOWN_INT);
    const Type *right = gdj_infer(inference, expr->right);
    Known second = gdj_primitive_of(program, right);
    if (gdj_is_numeric(second) && gdj_str_is_one_of(expr->name, "+ - * / % & | ^ max min"))
        return promoted(inference, first, second);
    return right->kind == TYPE_UNKNOWN || gdj_type_is(program, right, KNOWN_STRING) ? right : NULL;
}

static const Type *infer_binary(const Inference *inference, const Expr *expr) {
    static const char *const functions[][2] = {{"+", "plus"},        {"-", "minus"}, {"*", "times"},
                                               {"/", "div"},         {"%", "rem"},   {"..", "rangeTo"},
                                               {"..<", "rangeUntil"}};
    Program *program = program_of(inference);
    if (gdj_str_is_one_of(expr->name, "== != === !== < > <= >= && ||"))
        return known(inference, KNOWN_BOOLEAN);
    const Type *left = gdj_infer(inference, expr->left);
    if (gdj_str_is(expr->name, "?:"))
        return gdj_join_types(inference, gdj_with_flags(program, left, 0, TYPE_NULLABLE | TYPE_PLATFORM),
                              gdj_infer(inference, expr->right));
    if (gdj_str_is(expr->name, "+") && gdj_type_is(program, left, KNOWN_STRING))
        return known(inference, KNOWN_STRING);
    const Type *arithmetic = is_scala(inference) ? infer_scala_arithmetic(inference, expr, left) : NULL;
    if (arithmetic)
        return arithmetic;
    Str name = expr->name;
    for (size_t i = 0; !is_scala(inference) && i < COUNT_OF(functions); i++)
        name = gdj_str_is(expr->name, functions[i][0]) ? gdj_str(functions[i][1]) : name;
    return call_on(inference, left, name, (ExprVec){(const Expr **)&expr->right, 1, 1});
}

static const Type *infer_branch(Inference inference, const Expr *branch) {
    Program *program = program_of(&inference);
    const Expr *test = branch->test;
    const Type *wide = test ? local_named(&inference, test->left->name) : NULL;
    const Type *narrow = wide ? gdj_resolve_type(&inference.scope, test->type) : NULL;
    if (narrow && wide->symbol && gdj_as_ancestor(program, narrow, wide->symbol)) {
        declare(&inference, test->left->name, narrow);
        ((Local *)inference.locals)->is_narrowed = true;
    }
    return gdj_infer(&inference, branch);
}

static const Type *infer_choice(const Inference *outer, const Expr *expr) {
    Program *program = program_of(outer);
    Inference inference = *outer;
    VEC_EACH (name, expr->bindings)
        declare(&inference, *name, gdj_unknown_type(program, *name));
    const Type *joined = known(outer, KNOWN_NOTHING);
    VEC_EACH (item, expr->items) {
        const Type *branch = infer_branch(inference, *item);
        // Scala adapts a whole-number literal to the other branch's kind of number.
        bool adapts = is_scala(outer) && ((joined->flags | branch->flags) & TYPE_INT_LITERAL);
        Known first = gdj_primitive_of(program, joined), second = gdj_primitive_of(program, branch);
        joined = adapts && first != second && gdj_is_numeric(first) && gdj_is_numeric(second)
                     ? ((joined->flags & TYPE_INT_LITERAL) ? branch : joined)
                     : gdj_join_types(outer, joined, branch);
    }
    return joined;
}

static void declare_variable(Inference *inference, const Expr *local, const Type *given) {
    const Type *type = local->type   ? gdj_resolve_type(&inference->scope, local->type)
                       : local->left ? gdj_infer(inference, local->left)
                                     : given;
    if (local->name.length)
        declare(inference, local->name, type);
    VEC_EACH (part, local->items)
        declare(inference, (*part)->name, unknown(inference));
}

static const Type *infer_statements(Inference *inference, const Block *block, Span inside) {
    if (block->is_unreadable || gdj_str_contains(text_of(inference, inside), STR("return@")))
        return unknown(inference);
    VEC_EACH (statement, block->statements)
        if ((*statement)->kind == EXPR_LOCAL)
            declare_variable(inference, *statement, unknown(inference));
    return block->statements.count ? gdj_infer(inference, VEC_LAST(block->statements))
                                   : known(inference, KNOWN_UNIT);
}

static Block parse_block(const Inference *inference, const Expr *expr) {
    const SourceUnit *unit = inference->scope.file->unit;
    return gdj_parse_block(program_of(inference)->scratch, unit->language, unit->text, expr->inside);
}

const Type *gdj_infer_lambda(const Inference *outer, const Expr *lambda, const Type *function) {
    Inference inference = *outer;
    Block block = parse_block(outer, lambda);
    uint32_t next = 0;
    if (function->flags & TYPE_HAS_RECEIVER)
        declare(&inference, STR(""), function->arguments[next++]);
    if (!block.has_arrow && next + 2 == function->count)
        declare(&inference, STR("it"), function->arguments[next]);
    VEC_EACH (parameter, block.parameters)
        declare_variable(&inference, *parameter,
                         next + 1 < function->count ? function->arguments[next++] : unknown(outer));
    return infer_statements(&inference, &block, lambda->inside);
}

static const Type *infer_block(const Inference *outer, const Expr *expr) {
    Inference inference = *outer;
    Block block = parse_block(outer, expr);
    TypeVec parts = {0};
    VEC_EACH (parameter, block.parameters) {
        declare_variable(&inference, *parameter, unknown(outer));
        VEC_PUSH(program_of(outer)->scratch, parts,
                 inference.locals ? inference.locals->type : unknown(outer));
    }
    const Type *result = infer_statements(&inference, &block, expr->inside);
    if (!expr->is_lambda)
        return result;
    VEC_PUSH(program_of(outer)->scratch, parts, settled(outer, result));
    return gdj_numbered_type(program_of(outer), KNOWN_KOTLIN, "Function", parts.count - 1, parts);
}

// `X::class`, or a reference to a function that has no overloads, taken as a plain function type.
static const Type *infer_reference(const Inference *inference, const Expr *expr) {
    Program *program = program_of(inference);
    Meaning owner = expr->left ? gdj_meaning(inference, expr->left) : (Meaning){0};
    Class *named = gdj_expanded_class(program, owner.qualifier);
    const Type *receiver = named ? gdj_plain_type(program, named->symbol) : owner.type;
    if (expr->left && !receiver)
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

static const Type *infer_value(const Inference *inference, const Expr *expr) {
    Program *program = program_of(inference);
    switch (expr->kind) {
    case EXPR_NUMBER:
        return infer_number(inference, expr);
    case EXPR_STRING:
        return infer_string(inference, expr);
    case EXPR_CHARACTER:
        return known(inference, KNOWN_CHAR);
    case EXPR_BOOLEAN:
    case EXPR_TEST:
        return known(inference, KNOWN_BOOLEAN);
    case EXPR_NULL:
        return gdj_with_flags(program, known(inference, KNOWN_NOTHING), TYPE_NULLABLE, 0);
    case EXPR_JUMP:
        return known(inference, KNOWN_NOTHING);
    case EXPR_STATEMENT:
    case EXPR_LOCAL:
        return known(inference, KNOWN_UNIT);
    case EXPR_THIS:
    case EXPR_SUPER:
        return infer_this(inference, expr);
    case EXPR_NEW:
        return infer_new(inference, expr);
    case EXPR_INDEX:
        return call_on(inference, gdj_infer(inference, expr->left), STR("get"), expr->items);
    case EXPR_UNARY:
        return infer_unary(inference, expr);
    case EXPR_BINARY:
        return infer_binary(inference, expr);
    case EXPR_CAST:
    case EXPR_OBJECT:
        return expr->type ? gdj_with_flags(program, gdj_resolve_type(&inference->scope, expr->type),
                                           expr->is_safe ? TYPE_NULLABLE : 0, 0)
                          : NULL;
    case EXPR_CHOICE:
        return infer_choice(inference, expr);
    case EXPR_BLOCK:
        return infer_block(inference, expr);
    case EXPR_REFERENCE:
        return infer_reference(inference, expr);
    default:
        return NULL;
    }
}

static Meaning find_meaning(const Inference *inference, const Expr *expr) {
    if (expr->kind == EXPR_NAME)
        return meaning_of_name(inference, expr);
    if (expr->kind == EXPR_CALL)
        return meaning_of_call(inference, expr);
    if (expr->kind != EXPR_MEMBER)
        return (Meaning){.type = infer_value(inference, expr)};
    Access access = start_access(inference, expr);
    return meaning_of_member(inference, expr, &access);
}

Meaning gdj_meaning(const Inference *inference, const Expr *expr) {
    Program *program = program_of(inference);
    if (--*inference->fuel < 0 || gdj_is_too_deep(program))
        return (Meaning){.type = unknown(inference)};
    program->depth++;
    Meaning meaning = find_meaning(inference, expr);
    program->depth--;
    bool may_be_cast = expr->kind == EXPR_NAME || expr->kind == EXPR_MEMBER || expr->kind == EXPR_THIS;
    if (may_be_cast && meaning.type && !meaning.qualifier && may_be_narrowed(inference, expr))
        return (Meaning){.type = unknown(inference)};
    return meaning;
}

const Type *gdj_infer(const Inference *inference, const Expr *expr) {
    const Type *type = gdj_meaning(inference, expr).type;
    const Type *unknown_part = type ? gdj_find_part(type, TYPE_UNKNOWN) : NULL;
    if (type && (!unknown_part || unknown_part->name.length))
        return type;
    const Type *named = gdj_unknown_type(program_of(inference), text_of(inference, expr->span));
    return type ? gdj_name_unknowns(program_of(inference), type, named) : named;
}

Inference gdj_start_inference(Program *program, ProgramFile *file, const Decl *decl, Span whole) {
    enum { MOST_STEPS = 20000 };
    int *fuel = NEW(program->scratch, int);
    *fuel = MOST_STEPS;
    return (Inference){
        .scope = {.program = program, .file = file, .decl = decl}, .whole = whole, .fuel = fuel};
}
