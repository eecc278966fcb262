// Functions, properties, constructors and enum entries, from source or from a library, as signatures.
// A source callable lasts until its file changes, so facts never hold one from another file.
#ifndef GDJ_CALLABLE_H
#define GDJ_CALLABLE_H
#include "analysis/jvm/names.h"

typedef enum { CALLABLE_FUNCTION, CALLABLE_PROPERTY, CALLABLE_CONSTRUCTOR, CALLABLE_ENTRY } CallableKind;

typedef enum {
    CALLABLE_STATIC = 1 << 0,
    CALLABLE_KOTLIN_ONLY = 1 << 1,
    CALLABLE_JAVA_ONLY = 1 << 2,
    CALLABLE_PROTECTED = 1 << 3,
} CallableFlag;

typedef struct {
    Str name;         // Empty in a library.
    const Type *type; // Of a vararg, the element's.
    bool has_default, is_vararg, is_implicit;
} Parameter;

struct Callable {
    CallableKind kind;
    uint32_t flags;
    Language language;
    Str name;
    TypeVec variables;
    const Type *receiver; // Of an extension.
    VEC(Parameter) parameters;
    const Type *declared_type; // NULL if it has to be inferred.
    ProgramFile *file;         // NULL in a library.
    const Decl *decl;
    Symbol *owner;     // In a library: the package or class that declares it.
    Str library_value; // A constant's value, as Kotlin text.
};

typedef struct MemberFacts {
    const Callable *callable;
    const Type *inferred_type;
    const struct Constant *constant;
    bool is_circular, is_evaluating;
} MemberFacts;

// A callable with the values of its class's type variables, as seen from some subtype.
typedef struct {
    const Callable *callable;
    Bindings bindings;
} BoundCallable;
typedef VEC(BoundCallable) BoundCallables;

#define CONSTRUCTOR_NAME STR("<init>")

MemberFacts *gdj_member_facts(Program *program, ProgramFile *file, const Decl *decl);
// `decl` may also be a constructor's `val` or `var`.
const Callable *gdj_callable_of(Program *program, ProgramFile *file, const Decl *decl);
// Declared or inferred. For a constructor, its class.
const Type *gdj_result_type(Program *program, const Callable *callable);

// These results are in scratch, or live longer.
CallableVec gdj_declared_callables(Program *program, Class *class, Str name);
// Those that `viewer` may use. Past MOST_OVERLOADS in the sources, it gives none and sets `*has_too_many`.
CallableVec gdj_top_level_callables(Program *program, Symbol *package, Str name, const ProgramFile *viewer,
                                    bool *has_too_many);
// Whether the package or class `owner` has one of this name.
bool gdj_declares_callable(Program *program, Symbol *owner, Str name);
// The members of `type` that code in `viewer` sees, without those that are overridden.
BoundCallables gdj_find_members(Program *program, const Type *type, Str name, Language viewer);
// The nearest member of an ancestor that `member` of `class` overrides. Its `callable` is NULL if none is
// found, or if the class has too many overloads of it.
BoundCallable gdj_overridden(Program *program, Class *class, const Callable *member);

static inline bool gdj_is_visible_to(const Callable *callable, Language viewer) {
    return !(callable->flags & (viewer == LANGUAGE_KOTLIN ? CALLABLE_JAVA_ONLY : CALLABLE_KOTLIN_ONLY));
}
// Among more functions of one name, none is chosen.
enum { MOST_OVERLOADS = 256 };
// Whether the class's source declares more.
bool gdj_has_too_many_overloads(Program *program, Class *class, Str name);
#endif
