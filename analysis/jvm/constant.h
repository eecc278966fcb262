// Evaluates the constant expressions that annotations and enum entries are given.
#ifndef GDJ_CONSTANT_H
#define GDJ_CONSTANT_H
#include "analysis/jvm/inference.h"

// The first eight are in the order of Known, which is that of widening.
typedef enum {
    CONSTANT_BOOLEAN,
    CONSTANT_CHAR,
    CONSTANT_BYTE,
    CONSTANT_SHORT,
    CONSTANT_INT,
    CONSTANT_LONG,
    CONSTANT_FLOAT,
    CONSTANT_DOUBLE,
    CONSTANT_STRING,
    CONSTANT_ENTRY,
    CONSTANT_UNKNOWN,
} ConstantKind;

typedef struct Constant {
    ConstantKind kind;
    int64_t integer;
    double real;
    Str text; // A string, an entry's name, or what could not be evaluated. Interned.
} Constant;
typedef VEC(Constant) ConstantVec;

typedef struct {
    Str name;
    Constant value;
} NamedConstant;

typedef struct {
    Inference inference;
    VEC(NamedConstant) given; // These hide everything else of their names.
} Evaluation;

Constant gdj_evaluate(const Evaluation *evaluation, const Expr *expr);
Constant gdj_evaluate_span(const Evaluation *evaluation, Span span);
// Reads a value as the library table writes it.
Constant gdj_library_constant(Program *program, Str text, const Type *type);
// Converts a number to `type` if that is a number's; leaves anything else as it is.
Constant gdj_convert(Constant value, const Type *type);
bool gdj_constant_has_type(const Program *program, Constant value, const Type *type);
// As the JVM's toString gives it.
Str gdj_constant_text(Arena *arena, Constant value);
#endif
