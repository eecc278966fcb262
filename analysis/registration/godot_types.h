// What a lowered type is to Godot.
#ifndef GDJ_GODOT_TYPES_H
#define GDJ_GODOT_TYPES_H
#include "analysis/registration/registration.h"

typedef enum {
    // These are mappable, which is wider than what the later checks accept.
    CATEGORY_PRIMITIVE, // String and void too, but not char.
    CATEGORY_CORE,      // Any too.
    CATEGORY_ENUM,
    CATEGORY_BITFIELD,
    CATEGORY_OBJECT,
    CATEGORY_INTERFACE,
    // These are not.
    CATEGORY_PLAIN_CLASS,
    CATEGORY_UNSCANNED, // The build's scanner has no record of it.
    CATEGORY_UNKNOWN,
} TypeCategory;

typedef struct {
    int id;
    const char *name;
} VariantType;

enum { VARIANT_INT = 2, VARIANT_OBJECT = 24, VARIANT_DICTIONARY = 27, VARIANT_ARRAY = 28 };

// -1 if no type has that name.
int gdj_variant_id(Str name);
const char *gdj_variant_name(int id);

// By the outer type alone.
TypeCategory gdj_category(const Registration *registration, const Type *type);

typedef enum { POSITION_PROPERTY, POSITION_ARGUMENT, POSITION_RESULT } TypePosition;
// Whether a mode that goes by types selects a member with this outer type there. An unknown type passes.
bool gdj_is_selectable_type(const Registration *registration, const Type *type, TypePosition position);
// The first part of `type` that is CATEGORY_UNSCANNED, or NULL.
const Type *gdj_unscanned_part(const Registration *registration, const Type *type);
// The name or expression that keeps some part of `type` from being categorised; its `data` is NULL if none
// does.
Str gdj_unresolved_in(const Registration *registration, const Type *type);

// Whether `class` descends from an engine class.
bool gdj_has_godot_base(Program *program, Class *class);
// The simple name of that class; empty if there is none, or it is not known.
Str gdj_godot_base_name(Program *program, Class *class);
bool gdj_extends_engine_class(Program *program, const Type *type, const char *engine_class);
bool gdj_is_signal_type(const Type *type);
// One of the java.util types that the build lets through.
bool gdj_is_listed_collection(const Type *type);
static inline bool gdj_is_named(const Type *type, const char *full_name) {
    return type->kind == TYPE_CLASS && gdj_str_is(type->symbol->full_name, full_name);
}
// Anything that Godot holds by reference is an Object.
VariantType gdj_variant_type(const Registration *registration, const Type *type);

// As the JSON report spells it: `godot.core.Dictionary<kotlin.String,int>`.
Str gdj_model_type_text(Arena *arena, const Registration *registration, const Type *type);
// With `.` for nesting.
Str gdj_model_class_name(Arena *arena, const Symbol *class);
#endif
