#include "analysis/jvm/constant.h"

#include "analysis/syntax/literal.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const Constant no_value = {.kind = CONSTANT_UNKNOWN};

static bool is_number(Constant value) {
    return value.kind >= CONSTANT_CHAR && value.kind <= CONSTANT_DOUBLE;
}

static bool is_real(ConstantKind kind) {
    return kind == CONSTANT_FLOAT || kind == CONSTANT_DOUBLE;
}

static int64_t saturate(double real, int64_t largest) {
    return isnan(real)                    ? 0
           : real >= (double)largest      ? largest
           : real <= -(double)largest - 1 ? -largest - 1
                                          : (int64_t)real;
}

static Constant as_kind(Constant value, ConstantKind kind) {
    if (!is_number(value) || !is_number((Constant){.kind = kind}))
        return value;
    if (is_real(kind)) {
        double real = is_real(value.kind) ? value.real : (double)value.integer;
        return (Constant){.kind = kind, .real = kind == CONSTANT_FLOAT ? (float)real : real};
    }
    int64_t integer = is_real(value.kind)
                          ? saturate(value.real, kind == CONSTANT_LONG ? INT64_MAX : INT32_MAX)
                          : value.integer;
    int unused_bits = kind == CONSTANT_BYTE ? 56 : kind == CONSTANT_INT ? 32 : kind == CONSTANT_LONG ? 0 : 48;
    integer = (int64_t)((uint64_t)integer << unused_bits) >> unused_bits;
    return (Constant){.kind = kind, .integer = kind == CONSTANT_CHAR ? (uint16_t)integer : integer};
}

Constant gdj_convert(Constant value, const Type *type) {
    Known primitive = gdj_primitive_of(type);
    return primitive == KNOWN_COUNT ? value : as_kind(value, (ConstantKind)primitive);
}

bool gdj_constant_has_type(const Program *program, Constant value, const Type *type) {
    Known primitive = gdj_primitive_of(type);
    if (primitive != KNOWN_COUNT)
        return value.kind == (ConstantKind)primitive;
    return value.kind == (gdj_type_is(program, type, KNOWN_STRING) ? CONSTANT_STRING : CONSTANT_ENTRY);
}

// The shortest digits that read back the same: plain from 0.001 up to 10 million, otherwise with an exponent.
static Str real_text(Arena *arena, double real, bool is_float) {
    if (!isfinite(real))
        return isnan(real) ? STR("NaN") : real < 0 ? STR("-Infinity") : STR("Infinity");
    char digits[32];
    int decimals = 0;
    do
        snprintf(digits, sizeof digits, "%.*e", ++decimals, real);
    while (decimals < 17 && (is_float ? strtof(digits, NULL) : strtod(digits, NULL)) != real);
    Str rest = gdj_str(digits), mantissa = gdj_str_cut(&rest, 'e');
    int exponent = (int)strtol(rest.data, NULL, 10);
    if (exponent < -3 || exponent >= 7)
        return gdj_str_format(arena, "%.*sE%d", STR_ARG(mantissa), exponent);
    decimals -= exponent + (mantissa.data[mantissa.length - 1] == '0');
    return gdj_str_format(arena, "%.*f", decimals < 1 ? 1 : decimals, strtod(digits, NULL));
}

Str gdj_constant_text(Arena *arena, Constant value) {
    StrBuilder character = {.arena = arena};
    switch (value.kind) {
    case CONSTANT_BOOLEAN:
        return value.integer ? STR("true") : STR("false");
    case CONSTANT_CHAR:
        gdj_append_code_point(&character, (uint32_t)value.integer);
        return gdj_built(&character);
    case CONSTANT_FLOAT:
    case CONSTANT_DOUBLE:
        return real_text(arena, value.real, value.kind == CONSTANT_FLOAT);
    default:
        return is_number(value) ? gdj_str_format(arena, "%" PRId64, value.integer) : value.text;
    }
}

static Constant text_constant(Program *program, ConstantKind kind, Str text) {
    // The class file's limit. Constants that double each other reach it soon.
    enum { LONGEST_CONSTANT = 65535 };
    return text.length > LONGEST_CONSTANT ? no_value
                                          : (Constant){.kind = kind, .text = gdj_intern(program, text)};
}

Constant gdj_library_constant(Program *program, Str text, const Type *type) {
    Known primitive = gdj_primitive_of(type);
    const char *digits = gdj_str_copy(program->scratch, text).data;
    if (text.length == 0 || primitive == KNOWN_CHAR)
        return no_value;
    if (text.data[0] == '"') {
        StringPartVec parts =
            gdj_read_string(program->scratch, LANGUAGE_JAVA, text, (Span){0, (uint32_t)text.length});
        return parts.count ? text_constant(program, CONSTANT_STRING, parts.items[0].text) : no_value;
    }
    if (primitive == KNOWN_COUNT)
        return text.data[0] > '9' ? text_constant(program, CONSTANT_ENTRY, text) : no_value;
    if (primitive == KNOWN_BOOLEAN)
        return (Constant){.kind = CONSTANT_BOOLEAN, .integer = gdj_str_is(text, "true")};
    Constant value = is_real((ConstantKind)primitive)
                         ? (Constant){.kind = CONSTANT_DOUBLE, .real = strtod(digits, NULL)}
                         : (Constant){.kind = CONSTANT_LONG, .integer = strtoll(digits, NULL, 10)};
    return as_kind(value, (ConstantKind)primitive);
}

Constant gdj_evaluate_span(const Evaluation *evaluation, Span span) {
    const Scope *scope = &evaluation->inference.scope;
    const SourceUnit *unit = scope->file->unit;
    return gdj_evaluate(evaluation,
                        gdj_parse_expression(scope->program->scratch, unit->language, unit->text, span));
}

static Constant evaluate_text(const Evaluation *evaluation, const Expr *expr) {
    Program *program = evaluation->inference.scope.program;
    const SourceUnit *unit = evaluation->inference.scope.file->unit;
    Span literal = gdj_expr_name_span(unit->text, expr);
    StringPartVec parts = gdj_read_string(program->scratch, unit->language, unit->text, literal);
    StrBuilder text = {.arena = program->scratch};
    VEC_EACH (part, parts) {
        gdj_append(&text, part->text);
        if (gdj_span_is_empty(part->template))
            continue;
        Constant value = gdj_evaluate_span(evaluation, part->template);
        if (value.kind == CONSTANT_UNKNOWN)
            return value;
        gdj_append(&text, gdj_constant_text(program->scratch, value));
    }
    Str value = gdj_built(&text);
    if (expr->kind == EXPR_CHARACTER && value.length)
        return (Constant){.kind = CONSTANT_CHAR, .integer = gdj_utf8_next(&value)};
    return parts.count ? text_constant(program, CONSTANT_STRING, value) : no_value;
}

static Constant evaluate_number(const Evaluation *evaluation, const Expr *expr) {
    static const ConstantKind kinds[] = {CONSTANT_UNKNOWN, CONSTANT_INT, CONSTANT_LONG, CONSTANT_FLOAT,
                                         CONSTANT_DOUBLE};
    Number number = gdj_read_number(gdj_inference_language(&evaluation->inference), expr->name);
    return (Constant){.kind = kinds[number.kind], .integer = number.integer, .real = number.real};
}

static bool never_changes(const Callable *property) {
    const Decl *decl = property->decl;
    if (decl->kind != DECL_PROPERTY || gdj_span_is_empty(gdj_value_of(decl)) || decl->extras->getter)
        return false;
    if (property->language == LANGUAGE_JAVA)
        return gdj_decl_has(decl, MOD_FINAL) || decl->parent->kind == DECL_INTERFACE ||
               decl->parent->kind == DECL_ANNOTATION;
    return !gdj_decl_has(decl, MOD_VAR | MOD_DELEGATED | MOD_OPEN | MOD_DAMAGED);
}

static Constant value_of_property(Program *program, const Callable *property) {
    if (property->kind == CALLABLE_ENTRY)
        return text_constant(program, CONSTANT_ENTRY, property->name);
    if (!property->decl)
        return gdj_library_constant(program, property->library_value, property->declared_type);
    MemberFacts *facts = gdj_member_facts(program, property->file, property->decl);
    if (!facts->constant && !facts->is_evaluating && never_changes(property)) {
        Memo *previous = gdj_enter(program, &property->file->members);
        facts->is_evaluating = true;
        Evaluation evaluation = {.inference = gdj_start_inference(program, property->file, property->decl,
                                                                  gdj_value_of(property->decl))};
        Constant *value = NEW(gdj_memo_arena(&property->file->members), Constant);
        *value = gdj_evaluate_span(&evaluation, gdj_value_of(property->decl));
        if (property->declared_type)
            *value = gdj_convert(*value, property->declared_type);
        facts->constant = value;
        gdj_leave(program, previous);
    }
    return facts->constant ? *facts->constant : no_value;
}

// `value.toInt()` and its kind. Scala leaves out the parentheses.
static bool conversion_named(Str name, ConstantKind *kind) {
    static const char *const names[] = {"toChar", "toByte",  "toShort",  "toInt",
                                        "toLong", "toFloat", "toDouble", "toString"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (gdj_str_is(name, names[i])) {
            *kind = (ConstantKind)(CONSTANT_CHAR + i);
            return true;
        }
    }
    *kind = CONSTANT_INT;
    return gdj_str_is(name, "code");
}

static Constant evaluate_reference(const Evaluation *evaluation, const Expr *expr) {
    Program *program = evaluation->inference.scope.program;
    bool is_own = expr->kind == EXPR_NAME || expr->left->kind == EXPR_THIS;
    VEC_EACH (given, evaluation->given)
        if (is_own && gdj_str_equal(given->name, expr->name))
            return given->value;
    Constant text = expr->kind == EXPR_MEMBER && gdj_str_is(expr->name, "length")
                        ? gdj_evaluate(evaluation, expr->left)
                        : no_value;
    if (text.kind == CONSTANT_STRING)
        return (Constant){.kind = CONSTANT_INT, .integer = (int64_t)gdj_utf16_length(text.text)};
    ConstantKind kind;
    if (expr->kind == EXPR_MEMBER && conversion_named(expr->name, &kind)) {
        Constant value = gdj_evaluate(evaluation, expr->left);
        if (kind == CONSTANT_STRING && value.kind < CONSTANT_ENTRY)
            return text_constant(program, kind, gdj_constant_text(program->scratch, value));
        if (is_number(value))
            return as_kind(value, kind);
    }
    const Callable *callable = gdj_meaning(&evaluation->inference, expr).callable;
    return callable && callable->kind != CALLABLE_FUNCTION ? value_of_property(program, callable) : no_value;
}

static Constant apply_unary(Str operator, Constant value) {
    if (value.kind == CONSTANT_BOOLEAN && gdj_str_is_one_of(operator, "! not"))
        return (Constant){.kind = CONSTANT_BOOLEAN, .integer = !value.integer};
    if (!is_number(value))
        return no_value;
    value.kind = value.kind < CONSTANT_INT ? CONSTANT_INT : value.kind;
    if (gdj_str_is_one_of(operator, "- unaryMinus"))
        return as_kind((Constant){.kind = value.kind,
                                  .integer = (int64_t)(0 - (uint64_t)value.integer),
                                  .real = -value.real},
                       value.kind);
    if (gdj_str_is_one_of(operator, "~ inv") && !is_real(value.kind))
        return (Constant){.kind = value.kind, .integer = ~value.integer};
    return gdj_str_is(operator, "+") ? value : no_value;
}

// Each operator's spellings, the first of which is one character.
static char operation_of(Str name) {
    static const char *const spellings[] = {"+ plus",   "- minus",  "* times",   "/ div",
                                            "% rem",    "& and &&", "| or ||",   "^ xor",
                                            "L << shl", "R >> shr", "U >>> ushr"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (gdj_str_is_one_of(name, spellings[i]))
            return spellings[i][0];
    return '\0';
}

static Constant apply_real(char operation, double a, double b, ConstantKind kind) {
    double real = operation == '+'   ? a + b
                  : operation == '-' ? a - b
                  : operation == '*' ? a * b
                  : operation == '/' ? a / b
                                     : fmod(a, b);
    return strchr("+-*/%", operation) ? as_kind((Constant){.kind = CONSTANT_DOUBLE, .real = real}, kind)
                                      : no_value;
}

static Constant apply_integer(char operation, int64_t a, int64_t b, ConstantKind kind) {
    uint64_t x = (uint64_t)a, y = (uint64_t)b, shift = y & (kind == CONSTANT_LONG ? 63 : 31), bits;
    if ((operation == '/' || operation == '%') && b == 0)
        return no_value;
    switch (operation) {
    case '+':
    case '-':
        bits = operation == '+' ? x + y : x - y;
        break;
    case '*':
        bits = x * y;
        break;
    case '/':
        bits = b == -1 ? 0 - x : (uint64_t)(a / b);
        break;
    case '%':
        bits = b == -1 ? 0 : (uint64_t)(a % b);
        break;
    case 'L':
        bits = x << shift;
        break;
    case 'R':
        bits = (uint64_t)(a >> shift);
        break;
    case 'U':
        bits = (kind == CONSTANT_LONG ? x : (uint32_t)x) >> shift;
        break;
    default:
        bits = operation == '&' ? x & y : operation == '|' ? x | y : x ^ y;
    }
    return as_kind((Constant){.kind = kind, .integer = (int64_t)bits}, kind);
}

static Constant compare(Str operator, Constant a, Constant b) {
    ConstantKind kind = a.kind > b.kind ? a.kind : b.kind;
    a = as_kind(a, kind);
    b = as_kind(b, kind);
    bool is_less = a.integer < b.integer || a.real < b.real;
    bool is_greater = a.integer > b.integer || a.real > b.real;
    bool is_equal = a.integer == b.integer && a.real == b.real;
    bool holds = gdj_str_is(operator, "!=")
                     ? !is_equal
                     : (is_less && operator.data[0] == '<') || (is_greater && operator.data[0] == '>') ||
                           (is_equal && operator.length == 2);
    return kind < CONSTANT_STRING ? (Constant){.kind = CONSTANT_BOOLEAN, .integer = holds} : no_value;
}

static Constant apply_binary(Program *program, Str operator, Constant a, Constant b) {
    if (gdj_str_is_one_of(operator, "== != < > <= >="))
        return compare(operator, a, b);
    char operation = operation_of(operator);
    if (a.kind >= CONSTANT_ENTRY || b.kind >= CONSTANT_ENTRY || !operation)
        return no_value;
    if (a.kind == CONSTANT_STRING || b.kind == CONSTANT_STRING) {
        Str joined = gdj_str_concat(program->scratch, gdj_constant_text(program->scratch, a),
                                    gdj_constant_text(program->scratch, b));
        return operation == '+' ? text_constant(program, CONSTANT_STRING, joined) : no_value;
    }
    ConstantKind kind = strchr("LRU", operation) || a.kind > b.kind ? a.kind : b.kind;
    if (is_real(kind))
        return apply_real(operation, as_kind(a, kind).real, as_kind(b, kind).real, kind);
    return apply_integer(operation, a.integer, b.integer,
                         kind > CONSTANT_BOOLEAN && kind < CONSTANT_INT ? CONSTANT_INT : kind);
}

static Constant evaluate_call(const Evaluation *evaluation, const Expr *call) {
    const Expr *callee = call->left;
    ConstantKind kind;
    if (call->items.count == 0 &&
        (callee->kind == EXPR_NAME || (callee->kind == EXPR_MEMBER && conversion_named(callee->name, &kind))))
        return evaluate_reference(evaluation, callee);
    if (callee->kind != EXPR_MEMBER || call->items.count > 1)
        return no_value;
    Constant receiver = gdj_evaluate(evaluation, callee->left);
    if (call->items.count == 0)
        return apply_unary(callee->name, receiver);
    return apply_binary(evaluation->inference.scope.program, callee->name, receiver,
                        gdj_evaluate(evaluation, call->items.items[0]));
}

static Constant evaluate(const Evaluation *evaluation, const Expr *expr) {
    const Scope *scope = &evaluation->inference.scope;
    switch (expr->kind) {
    case EXPR_NUMBER:
        return evaluate_number(evaluation, expr);
    case EXPR_STRING:
    case EXPR_CHARACTER:
        return evaluate_text(evaluation, expr);
    case EXPR_BOOLEAN:
        return (Constant){.kind = CONSTANT_BOOLEAN, .integer = gdj_str_is(expr->name, "true")};
    case EXPR_NAME:
    case EXPR_MEMBER:
        return evaluate_reference(evaluation, expr);
    case EXPR_CALL:
        return evaluate_call(evaluation, expr);
    case EXPR_UNARY:
        return apply_unary(expr->name, gdj_evaluate(evaluation, expr->left));
    case EXPR_BINARY:
        return apply_binary(scope->program, expr->name, gdj_evaluate(evaluation, expr->left),
                            gdj_evaluate(evaluation, expr->right));
    case EXPR_CAST:
        return gdj_convert(gdj_evaluate(evaluation, expr->left), gdj_resolve_type(scope, expr->type));
    case EXPR_CHOICE: {
        Constant condition = expr->left ? gdj_evaluate(evaluation, expr->left) : no_value;
        return condition.kind == CONSTANT_BOOLEAN
                   ? gdj_evaluate(evaluation, expr->items.items[!condition.integer])
                   : no_value;
    }
    default:
        return no_value;
    }
}

Constant gdj_evaluate(const Evaluation *evaluation, const Expr *expr) {
    const Scope *scope = &evaluation->inference.scope;
    scope->program->depth++;
    Constant value = gdj_is_too_deep(scope->program) ? no_value : evaluate(evaluation, expr);
    scope->program->depth--;
    if (value.kind == CONSTANT_UNKNOWN && value.text.length == 0)
        value.text = gdj_unknown_code(scope->program, scope->file->unit, expr->span)->name;
    return value;
}
