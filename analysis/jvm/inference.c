// The types of literals, and the way to those of all other expressions.
#include "analysis/jvm/inference_parts.h"

#include "analysis/syntax/literal.h"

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
        return gdj_infer_this(inference, expr);
    case EXPR_NEW:
        return gdj_infer_new(inference, expr);
    case EXPR_INDEX:
        return gdj_call_on(inference, gdj_infer(inference, expr->left), STR("get"), expr->items);
    case EXPR_UNARY:
        return gdj_infer_unary(inference, expr);
    case EXPR_BINARY:
        return gdj_infer_binary(inference, expr);
    case EXPR_CAST:
    case EXPR_OBJECT:
        return expr->type ? gdj_with_flags(program, gdj_resolve_type(&inference->scope, expr->type),
                                           expr->is_safe ? TYPE_NULLABLE : 0, 0)
                          : NULL;
    case EXPR_CHOICE:
        return gdj_infer_choice(inference, expr);
    case EXPR_BLOCK:
        return gdj_infer_block(inference, expr);
    case EXPR_FUNCTION:
        return gdj_infer_function(inference, expr);
    case EXPR_REFERENCE:
        return gdj_infer_reference(inference, expr);
    default:
        return NULL;
    }
}

static Meaning find_meaning(const Inference *inference, const Expr *expr) {
    if (expr->kind == EXPR_NAME)
        return gdj_meaning_of_name(inference, expr);
    if (expr->kind == EXPR_CALL)
        return gdj_meaning_of_call(inference, expr);
    if (expr->kind != EXPR_MEMBER)
        return (Meaning){.type = infer_value(inference, expr)};
    return gdj_meaning_of_member(inference, expr);
}

Meaning gdj_meaning(const Inference *inference, const Expr *expr) {
    Program *program = program_of(inference);
    if (--*inference->fuel < 0 || gdj_is_too_deep(program))
        return (Meaning){.type = unknown(inference)};
    program->depth++;
    Meaning meaning = find_meaning(inference, expr);
    program->depth--;
    if (meaning.type && !meaning.qualifier && gdj_may_be_narrowed(inference, expr))
        return (Meaning){.type = unknown(inference)};
    return meaning;
}

static bool is_placeholder(const Expr *expr) {
    expr = expr->kind == EXPR_CAST ? expr->left : expr;
    return expr->kind == EXPR_NAME && gdj_str_is(expr->name, "_");
}

// Whether an underscore makes a function of this Scala expression, as in `_ + 1` or `heal(_)`.
static bool is_open_function(const Expr *expr) {
    for (; expr && expr->kind != EXPR_FUNCTION; expr = expr->left) {
        if (is_placeholder(expr) || (expr->kind == EXPR_BINARY && is_open_function(expr->right)))
            return true;
        VEC_EACH (item, expr->items)
            if (is_placeholder(*item))
                return true;
    }
    return false;
}

const Type *gdj_infer(const Inference *inference, const Expr *expr) {
    const Type *type =
        is_scala(inference) && is_open_function(expr) ? NULL : gdj_meaning(inference, expr).type;
    const Type *unknown_part = type ? gdj_find_part(type, TYPE_UNKNOWN) : NULL;
    if (type && (!unknown_part || unknown_part->name.length))
        return type;
    const Type *named = gdj_unknown_code(program_of(inference), inference->scope.file->unit, expr->span);
    return type ? gdj_name_unknowns(program_of(inference), type, named) : named;
}

Inference gdj_start_inference(Program *program, ProgramFile *file, const Decl *decl, Span whole) {
    enum { MOST_STEPS = 20000 };
    int *fuel = NEW(program->scratch, int);
    *fuel = MOST_STEPS;
    return (Inference){.scope = {.program = program, .file = file, .decl = decl},
                       .whole = whole,
                       .fuel = fuel,
                       .cast_sources = NEW(program->scratch, CastSources)};
}
