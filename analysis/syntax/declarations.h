// What one source file declares, as written and in one form for all three languages.
// Types, initialisers and arguments are only located here; they are parsed on demand.
#ifndef GDJ_DECLARATIONS_H
#define GDJ_DECLARATIONS_H
#include "analysis/base/span.h"
#include "analysis/syntax/language.h"

typedef enum {
    DECL_CLASS,     // Records, too.
    DECL_INTERFACE, // Traits, too.
    DECL_ENUM,
    DECL_ANNOTATION,
    DECL_OBJECT, // Companions and package objects, too.
    DECL_TYPE_ALIAS,
    DECL_ENUM_ENTRY,
    DECL_PROPERTY, // A val, a var or a Java field: one for each name.
    DECL_FUNCTION,
    DECL_CONSTRUCTOR,
    DECL_INITIALIZER, // A Kotlin `init` block.
    DECL_PARAMETER,
    DECL_ACCESSOR, // A Kotlin `get` or `set`.
} DeclKind;

// What is written, never what the language implies.
typedef enum {
    MOD_PUBLIC = 1 << 0,
    MOD_PROTECTED = 1 << 1,
    MOD_PRIVATE = 1 << 2,
    MOD_INTERNAL = 1 << 3, // Also Scala's `private[pkg]`, which is public on the JVM.
    MOD_ABSTRACT = 1 << 4,
    MOD_FINAL = 1 << 5,
    MOD_OPEN = 1 << 6,
    MOD_SEALED = 1 << 7,
    MOD_OVERRIDE = 1 << 8,
    MOD_STATIC = 1 << 9,
    MOD_INNER = 1 << 10,
    MOD_DATA = 1 << 11,      // A data class, a case class or object, a record.
    MOD_VALUE = 1 << 12,     // A Kotlin value (or inline) class.
    MOD_COMPANION = 1 << 13, // Kotlin only. Without a name of its own it is called Companion.
    MOD_CONST = 1 << 14,
    MOD_LATEINIT = 1 << 15,
    MOD_LAZY = 1 << 16,
    MOD_INLINE = 1 << 17,
    MOD_SUSPEND = 1 << 18,
    MOD_VARARG = 1 << 19, // `type` is then the element's.
    MOD_VAL = 1 << 20,    // On a property or a constructor parameter. Java fields have neither.
    MOD_VAR = 1 << 21,
    MOD_DELEGATED = 1 << 22, // Its value is what follows `by`.
    MOD_PRIMARY = 1 << 23,   // The constructor in a class's header.
    MOD_OPAQUE = 1 << 24,
    MOD_PACKAGE = 1 << 25,       // A Scala package object: named `package`, in the package that it names.
    MOD_PARAMETERLESS = 1 << 26, // A Scala def with no parameter list.
    MOD_IMPLICIT = 1 << 27,      // A Scala implicit or `using` parameter; a Kotlin context parameter.
    MOD_LOCAL = 1 << 28,         // A class in a body. An anonymous one has no name.
    MOD_DAMAGED = 1 << 29, // A syntax error lies in its signature, or in a value that gives it its type.
} Modifier;

typedef struct {
    const char *words; // Use gdj_annotation_name and gdj_use_site.
    uint32_t name_length, use_site_length;
    Span span;      // From the `@`, or the name inside `@[...]`, through the arguments.
    Span arguments; // With the parentheses; empty if there are none.
} AnnotationUse;

typedef struct {
    Str name;
    Span bound; // The first upper bound, from a `where` clause if need be.
} TypeParameterDecl;

typedef struct {
    Span type;
    Span arguments;    // With the parentheses; empty if there are none.
    bool is_delegated; // Kotlin's `Purse by other`.
} SupertypeUse;

typedef struct Decl Decl;
typedef VEC(Decl *) DeclVec;

// A VEC that takes less room, since nearly every declaration has it and few use it. Readers add to one
// through reader.h.
#define SHORT_VEC(Type)                                                                                      \
    struct __attribute__((packed, aligned(4))) {                                                             \
        Type *items;                                                                                         \
        uint32_t count;                                                                                      \
    }

// The parts that most declarations lack.
typedef struct {
    Str package; // Top level only.
    VEC(TypeParameterDecl) type_parameters;
    VEC(SupertypeUse) supertypes; // In source order. Of an enum entry: none.
    // In source order, a header's constructor first. An enum entry's are those of its own body.
    DeclVec members;
    Decl *getter, *setter;
    Span receiver;             // Of a Kotlin extension.
    uint32_t array_dimensions; // Java's brackets after the name: `int legacy[]`.
} DeclExtras;

struct Decl {
    DeclKind kind : 7;
    uint32_t has_body : 1;
    uint32_t index : 24; // In SourceUnit.all. The limit on tokens keeps it in range.
    uint32_t modifiers;
    Decl *parent; // NULL at the top level.

    Str name;       // Without backticks. Empty for constructors, initialisers, accessors and a missing name.
    Span span;      // From the first annotation or modifier to the end.
    Span name_span; // For something nameless, its keyword (a constructor in a header: its parameter list).
    Span type;      // Declared, result or aliased type; empty if left out.
    Span code;      // Its value or its body; empty if it has neither.

    SHORT_VEC(AnnotationUse) annotations;
    SHORT_VEC(Decl *) parameters; // All lists joined, context parameters first.
    DeclExtras *extras;           // Never NULL. In a finished unit, all that have none share one.
};

typedef struct {
    const char *words; // Use gdj_import_path and gdj_import_alias.
    Span span;
    uint32_t block_end; // In Scala. Use gdj_reach_of.
    uint32_t path_length : 29, has_alias : 1, is_wildcard : 1, is_static : 1;
} Import;

typedef struct {
    Span span;
    const char *message; // A lower-case clause in static storage: "expected a type".
} SyntaxError;

typedef struct {
    Language language;
    Str text;
    // Each package whose members are in scope, outermost first. Only Scala's chained clauses give several.
    StrVec packages;
    VEC(Import) imports;
    DeclVec declarations; // The top level.
    DeclVec all;          // Every declaration, each after its parent.
    DeclVec by_place;     // The same, in the order of their names' places.
    VEC(SyntaxError) errors;
} SourceUnit;

// How many of `decls`, which are in the order of their names' places, have theirs before `offset`.
uint32_t gdj_decls_before(const DeclVec *decls, uint32_t offset);
// A map key that only the declarations of one name in one parent share.
Str gdj_sibling_key(Arena *arena, const Decl *decl);

// Dotted as written, without backticks or spaces.
static inline Str gdj_annotation_name(const AnnotationUse *use) {
    return (Str){use->words, use->name_length};
}

// Kotlin's `field` in `@field:Export`; else empty.
static inline Str gdj_use_site(const AnnotationUse *use) {
    return use->use_site_length ? (Str){use->words + use->name_length, use->use_site_length} : STR("");
}

// An initialiser, a default, a delegate, what follows a function's `=`, or an enum entry's arguments with
// their parentheses.
static inline Span gdj_value_of(const Decl *decl) {
    return decl->has_body ? (Span){0} : decl->code;
}

// A block with its braces. Scala has only values, and a class has neither.
static inline Span gdj_body_of(const Decl *decl) {
    return decl->has_body ? decl->code : (Span){0};
}

// Dotted as written, without the wildcard. Scala's selectors give one import each.
static inline Str gdj_import_path(const Import *import) {
    return (Str){import->words, import->path_length};
}

// Empty unless renamed; `_` for a name that Scala hides.
static inline Str gdj_import_alias(const Import *import) {
    return import->has_alias ? gdj_str(import->words + import->path_length) : STR("");
}

// The name that it brings in. Not for a wildcard.
static inline Str gdj_imported_name(const Import *import) {
    return import->has_alias ? gdj_import_alias(import) : gdj_str_after_last(gdj_import_path(import), '.');
}

// Where it applies: the whole file, but in Scala the rest of the enclosing block.
static inline Span gdj_reach_of(const Import *import) {
    return import->block_end ? (Span){import->span.end, import->block_end} : (Span){0, UINT32_MAX};
}

static inline DeclVec gdj_parameters_of(const Decl *decl) {
    return (DeclVec){decl->parameters.items, decl->parameters.count, decl->parameters.count};
}

static inline bool gdj_decl_is_class(const Decl *decl) {
    return decl->kind <= DECL_OBJECT;
}
static inline bool gdj_decl_has(const Decl *decl, uint32_t any_of_modifiers) {
    return (decl->modifiers & any_of_modifiers) != 0;
}
#endif
