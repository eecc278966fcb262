// Reads the kotlin.Metadata annotation, which holds a class's declarations as Kotlin source sees them.
// Types are spelled as in the library table.
#ifndef GDJ_KOTLIN_METADATA_H
#define GDJ_KOTLIN_METADATA_H
#include "analysis/bytecode/class_file.h"

typedef enum { KOTLIN_FUNCTION, KOTLIN_PROPERTY, KOTLIN_CONSTRUCTOR, KOTLIN_ALIAS } KotlinKind;
typedef enum { KOTLIN_INTERNAL, KOTLIN_PRIVATE, KOTLIN_PROTECTED, KOTLIN_PUBLIC } KotlinVisibility;

typedef struct {
    Str name, type; // Of a vararg, the element's type.
    bool has_default, is_vararg;
} KotlinParameter;

typedef struct {
    KotlinKind kind;
    KotlinVisibility visibility, setter_visibility;
    bool is_mutable, is_const, is_lateinit, is_suspend;
    bool is_generated; // By delegation, or for a data class.
    Str name;
    StrVec variables;
    Str receiver, type;
    VEC(KotlinParameter) parameters;
    // What it was compiled to. Any may be NULL. A property's `method` is its getter.
    const ClassFileMember *method, *setter, *field, *annotation_holder;
} KotlinMember;

typedef struct {
    bool is_facade; // It holds a file's top-level declarations.
    bool is_object, is_companion;
    KotlinVisibility visibility;
    Str companion_name;
    Str underlying_type; // Of a value class.
    VEC(KotlinMember) members;
} KotlinMetadata;

// The result lives in `arena`. NULL if the class has none that describes declarations.
const KotlinMetadata *gdj_kotlin_metadata(Arena *arena, const ClassFile *file);
// The name of the level at which `holder`, which may be NULL, is deprecated. Empty for the default.
Str gdj_deprecation_level(const ClassFileMember *holder);
#endif
