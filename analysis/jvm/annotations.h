// Annotations as a class file holds them, plus those that are written but never get there.
#ifndef GDJ_ANNOTATIONS_H
#define GDJ_ANNOTATIONS_H
#include "analysis/jvm/constant.h"

typedef enum {
    FATE_KEPT,
    FATE_SOURCE_ONLY,  // Its retention is SOURCE, or it is written in Scala.
    FATE_ON_PARAMETER, // Written on a property, but the compiler gives it to a parameter.
    FATE_UNRESOLVED,   // It may carry anything.
} AnnotationFate;

typedef struct {
    Str name;
    ConstantVec values; // One, unless the parameter is an array.
} AnnotationArgument;

typedef struct {
    Symbol *type; // NULL if unresolved.
    AnnotationFate fate;
    Str written_name; // Interned.
    Symbol *rival;    // Where wildcard imports bring in both one of Godot's annotations and this class.
    Span span;
    // Those written, in the class file's order. In source, only a library annotation's are read.
    VEC(AnnotationArgument) arguments;
} JvmAnnotation;
typedef VEC(JvmAnnotation) JvmAnnotations;

typedef enum { PLACE_PARAMETER = 1 << 0, PLACE_PROPERTY = 1 << 1, PLACE_FIELD = 1 << 2 } AnnotationPlace;

// What an annotation class says of itself.
typedef struct {
    unsigned places; // Those of AnnotationPlace that it may stand on.
    bool is_source_only, is_inherited;
} AnnotationTraits;

typedef struct ClassAnnotations {
    AnnotationTraits traits;
    JvmAnnotations list;
    struct AnnotationSignature *signature; // Of a library annotation.
    bool has_traits, has_list;
} ClassAnnotations;

// `use` stands on `decl` in `file`. The result lives in `arena`.
JvmAnnotation gdj_lower_annotation(Program *program, Arena *arena, ProgramFile *file, const Decl *decl,
                                   const AnnotationUse *use);
const JvmAnnotations *gdj_class_annotations(Program *program, Class *class);
AnnotationTraits gdj_annotation_traits(Program *program, Class *class);
// Whether its class has @Inherited, so that subclasses have it too.
bool gdj_is_inherited_annotation(Program *program, const JvmAnnotation *annotation);
// The argument as written, or else the parameter's default. The list is borrowed.
ConstantVec gdj_annotation_values(Program *program, const JvmAnnotation *annotation, const char *parameter);
Constant gdj_annotation_value(Program *program, const JvmAnnotation *annotation, const char *parameter);

// The use of the annotation class with this qualified name, or NULL.
const AnnotationUse *gdj_find_annotation(Program *program, ProgramFile *file, const Decl *decl,
                                         const char *name, const char *use_site);
// Whether the arguments mention one of these space-separated enum entries, going by name alone.
bool gdj_names_entry(const ProgramFile *file, const AnnotationUse *use, const char *entries);
// The value of the first argument of `use`.
Constant gdj_first_argument(Program *program, ProgramFile *file, const Decl *decl, const AnnotationUse *use);
#endif
