// The JVM view of a class: the fields and methods that its compiler would emit, each with its source.
// Registration reads bytecode, so on this view its oddities need no special cases.
// Bridges, and helpers that no scanner would take for a member, are left out.
#ifndef GDJ_VIEW_H
#define GDJ_VIEW_H
#include "analysis/jvm/annotations.h"

typedef enum {
    ACCESS_PUBLIC = 1 << 0,
    ACCESS_PROTECTED = 1 << 1,
    ACCESS_PRIVATE = 1 << 2,
    ACCESS_STATIC = 1 << 3,
    ACCESS_FINAL = 1 << 4,
    ACCESS_SYNTHETIC = 1 << 5,
} AccessFlag;

// What the source says that bytecode does not.
typedef enum {
    SOURCE_PROPERTY = 1 << 0, // Declared as a val, var or field.
    SOURCE_MUTABLE = 1 << 1,
    SOURCE_LATEINIT = 1 << 2,
    SOURCE_NULLABLE = 1 << 3, // Its type is written with a question mark.
    SOURCE_INFERRED = 1 << 4,
    SOURCE_INTERNAL = 1 << 5,
    SOURCE_RENAMED = 1 << 6,     // By an annotation, or because it is an operator.
    SOURCE_VALUE_CLASS = 1 << 7, // Its name is mangled for a value class in its signature.
    SOURCE_EXTENSION = 1 << 8,
    SOURCE_GENERIC = 1 << 9,
    SOURCE_SUSPEND = 1 << 10,
    SOURCE_COMPANION = 1 << 11, // Declared in the class's companion.
    SOURCE_GENERATED = 1 << 12, // The compiler adds it; its place is that of the cause.
    SOURCE_OVERRIDE = 1 << 13,
    SOURCE_DAMAGED = 1 << 14,
    SOURCE_RETIRED = 1 << 15, // So deprecated that Kotlin refuses any use.
    SOURCE_OPT_IN = 1 << 16,
    SOURCE_INLINE = 1 << 17, // Scala's, which leaves no method to call.
} SourceTrait;

typedef struct {
    Str name;
    Span name_span, type_span;
    uint32_t traits;
} Source;

typedef struct {
    Str name;
    const Type *type;
} JvmParameter;

// Types here are lowered: collections and functions have their JVM names, a variable is erased unless it is
// a type argument, and a primitive is boxed if gdj_may_be_null.
typedef struct {
    Str name;
    uint32_t access;
    const Type *type; // A field's type or a method's result.
    VEC(JvmParameter) parameters;
    JvmAnnotations annotations;
    Source source;
} JvmMember;
typedef VEC(JvmMember *) JvmMembers;

typedef struct JvmClass {
    JvmMembers fields, methods, constructors;
} JvmClass;

// For a class from source or from a class file. It lives in the file's `members` memo.
const JvmClass *gdj_jvm_view(Program *program, Class *class);
// `language` is that of the code that uses the type.
const Type *gdj_lower_type(Program *program, const Type *type, Language language);
// The class's name and its place. Of a facade, no place.
Source gdj_class_source(const Class *class);
// Whether any member has an annotation, which is known without lowering.
bool gdj_has_annotated_member(const Class *class);

static inline bool gdj_returns_void(const Program *program, const JvmMember *method) {
    return gdj_type_is(program, method->type, KNOWN_UNIT) && !gdj_may_be_null(method->type);
}
#endif
