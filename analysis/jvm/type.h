// Resolved types, in Kotlin's terms for all three languages: Java's `int` is kotlin.Int and its `Integer` is
// kotlin.Int with TYPE_PLATFORM. Types are interned, so equal ones share an address and outlive any file.
#ifndef GDJ_TYPE_H
#define GDJ_TYPE_H
#include "analysis/jvm/program.h"

typedef enum {
    TYPE_UNKNOWN, // `name` is the text that could not be resolved.
    TYPE_CLASS,
    TYPE_VARIABLE, // `symbol` is its erasure.
    TYPE_STAR,
} TypeKind;

typedef enum {
    TYPE_NULLABLE = 1 << 0,
    TYPE_PLATFORM = 1 << 1,     // A reference from Java, which says nothing of null.
    TYPE_INT_LITERAL = 1 << 2,  // It may still become a Long, Short or Byte.
    TYPE_HAS_RECEIVER = 1 << 3, // A function type whose first argument is `this`.
} TypeFlag;

struct Type {
    TypeKind kind;
    uint16_t flags, count;
    Symbol *symbol;
    Str name;
    const Type *arguments[];
};

// The name of the unknown type whose inference leads back to itself.
#define CIRCULAR_TYPE "a circular definition"

// Values for type variables, by name.
typedef struct {
    Str name;
    const Type *type;
} Binding;
typedef VEC(Binding) Bindings;

const Type *gdj_unknown_type(Program *program, Str unresolved);
// Named after the code without its comments and extra spaces, so that reformatting changes no answer.
const Type *gdj_unknown_code(Program *program, const SourceUnit *unit, Span code);
const Type *gdj_star_type(Program *program);
const Type *gdj_variable_type(Program *program, Str name, Symbol *erasure);
const Type *gdj_class_type(Program *program, Symbol *symbol, const Type *const *arguments, uint32_t count);
const Type *gdj_plain_type(Program *program, Symbol *symbol);
const Type *gdj_array_type(Program *program, const Type *element);
// What a vararg parameter really is.
const Type *gdj_vararg_type(Program *program, const Type *element, Language language);
// The parameter that `suspend` adds.
const Type *gdj_continuation_type(Program *program, const Type *result);
// `package` is Kotlin's or Scala's; `family` is Function or Tuple; the number in the name is `arity`.
const Type *gdj_numbered_type(Program *program, Known package, const char *family, uint32_t arity,
                              TypeVec arguments);
const Type *gdj_with_flags(Program *program, const Type *type, unsigned added, unsigned removed);
// `type` with each argument replaced by `change(context, argument)`.
const Type *gdj_map_arguments(Program *program, const Type *type,
                              const Type *(*change)(void *context, const Type *), void *context);
const Type *gdj_substitute(Program *program, const Type *type, const Bindings *bindings);
// `type` with `named` in place of each unknown part that does not say what it is.
const Type *gdj_name_unknowns(Program *program, const Type *type, const Type *named);

static inline const Type *gdj_known_type(Program *program, Known known) {
    return gdj_plain_type(program, program->known[known]);
}
static inline bool gdj_type_is(const Program *program, const Type *type, Known known) {
    return type->kind == TYPE_CLASS && type->symbol == program->known[known];
}
// KNOWN_BOOLEAN to KNOWN_DOUBLE, boxed or not; KNOWN_COUNT for anything else.
static inline Known gdj_primitive_of(const Type *type) {
    int known = type->kind == TYPE_CLASS ? type->symbol->known : 0;
    return known && known - 1 <= KNOWN_DOUBLE ? (Known)(known - 1) : KNOWN_COUNT;
}
static inline bool gdj_is_numeric(Known primitive) {
    return primitive >= KNOWN_CHAR && primitive <= KNOWN_DOUBLE;
}
static inline bool gdj_may_be_null(const Type *type) {
    return type->flags & (TYPE_NULLABLE | TYPE_PLATFORM);
}
bool gdj_is_array(const Program *program, const Type *type);
// One of Kotlin's or Scala's FunctionN.
bool gdj_is_function(const Program *program, const Type *type);
// Equal but for nullability, at every depth.
bool gdj_same_type(const Type *a, const Type *b);
// The first part of `type` that is of `kind`, or NULL.
const Type *gdj_find_part(const Type *type, TypeKind kind);
// With simple names, as a person would write it in `language`.
Str gdj_type_text(Arena *arena, const Program *program, const Type *type, Language language);
#endif
