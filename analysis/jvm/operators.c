// The types of unary and binary operations.
#include "analysis/jvm/inference_parts.h"

#include "analysis/syntax/literal.h"

static const Type *promoted(const Inference *inference, Known left, Known right) {
    Known widest = left > right ? left : right;
    return known(inference, widest < KNOWN_INT ? KNOWN_INT : widest);
}

const Type *gdj_infer_unary(const Inference *inference, const Expr *expr) {
    Program *program = program_of(inference);
    const Type *operand = gdj_infer(inference, expr->left);
    if (gdj_str_is(expr->name, "!!"))
        return gdj_with_flags(program, operand, 0, TYPE_NULLABLE | TYPE_PLATFORM);
    // This literal is a Long only until it is negated.
    if (gdj_str_is(expr->name, "-") && expr->left->kind == EXPR_NUMBER &&
        (expr->left->name.data[expr->left->name.length - 1] | 0x20) != 'l' &&
        gdj_read_number(LANGUAGE_KOTLIN, expr->left->name).integer == -(int64_t)INT32_MIN)
        return known(inference, KNOWN_INT);
    Known primitive = gdj_primitive_of(operand);
    if (expr->name.length == 2 || primitive == KNOWN_BOOLEAN || (operand->flags & TYPE_INT_LITERAL))
        return operand;
    if (primitive != KNOWN_COUNT)
        return promoted(inference, primitive, KNOWN_INT);
    Str name = gdj_str_is(expr->name, "-")   ? STR("unaryMinus")
               : gdj_str_is(expr->name, "+") ? STR("unaryPlus")
                                             : STR("not");
    return gdj_call_on(inference, operand,
                       is_scala(inference) ? gdj_str_concat(program->scratch, STR("unary_"), expr->name)
                                           : name,
                       (ExprVec){0});
}

static const Type *infer_scala_arithmetic(const Inference *inference, const Expr *expr, const Type *left) {
    Program *program = program_of(inference);
    Known first = gdj_primitive_of(left);
    if (!gdj_is_numeric(first))
        return first == KNOWN_BOOLEAN && gdj_str_is_one_of(expr->name, "& | ^") ? left : NULL;
    if (gdj_str_is_one_of(expr->name, "<< >> >>>"))
        return promoted(inference, first, KNOWN_INT);
    const Type *right = gdj_infer(inference, expr->right);
    Known second = gdj_primitive_of(right);
    if (gdj_is_numeric(second) && gdj_str_is_one_of(expr->name, "+ - * / % & | ^ max min"))
        return promoted(inference, first, second);
    return right->kind == TYPE_UNKNOWN || gdj_type_is(program, right, KNOWN_STRING) ? right : NULL;
}

// What is computed from whole-number literals alone adapts to other types as a literal does.
static bool is_literal_arithmetic(const Inference *inference, const Expr *expr, const Type *left) {
    return (left->flags & TYPE_INT_LITERAL) &&
           gdj_str_is_one_of(expr->name, "+ - * / % shl shr ushr and or xor << >> >>> & | ^") &&
           (gdj_infer(inference, expr->right)->flags & TYPE_INT_LITERAL);
}

const Type *gdj_infer_binary(const Inference *inference, const Expr *expr) {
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
    if (is_literal_arithmetic(inference, expr, left))
        return left;
    const Type *arithmetic = is_scala(inference) ? infer_scala_arithmetic(inference, expr, left) : NULL;
    if (arithmetic)
        return arithmetic;
    Str name = expr->name;
    for (size_t i = 0; !is_scala(inference) && i < COUNT_OF(functions); i++)
        name = gdj_str_is(expr->name, functions[i][0]) ? gdj_str(functions[i][1]) : name;
    return gdj_call_on(inference, left, name, (ExprVec){(const Expr **)&expr->right, 1, 1});
}
