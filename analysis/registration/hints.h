// The hint and hint string that Godot's inspector gets for a property.
#ifndef GDJ_HINTS_H
#define GDJ_HINTS_H
#include "analysis/registration/exposure.h"

typedef struct {
    const char *name; // An entry of godot.core.PropertyHint.
    int id;
    Str text; // Its `data` is NULL if it could not be worked out.
} Hint;

// These results are in scratch.
Hint gdj_property_hint(const Registration *registration, const Member *property, Mode mode);
// Each different hint annotation that the property has.
ReachedList gdj_written_hints(const Registration *registration, const Member *property);

// The enum that `type` is, or is a BitField or collection of, which makes a hint of its own. NULL if none.
Class *gdj_hinting_enum(const Registration *registration, const Type *type);
// NULL if the hint `marker` fits `type`; otherwise the types that it does fit, in words.
const char *gdj_hint_misfit(const Registration *registration, Marker marker, const Type *type);
#endif
