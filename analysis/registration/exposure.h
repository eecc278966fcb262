// What Godot is told of a selected member: its name, type, hint, parameters, RPC settings and notification.
// All results are in scratch.
#ifndef GDJ_EXPOSURE_H
#define GDJ_EXPOSURE_H
#include "analysis/registration/godot_types.h"
#include "analysis/registration/model.h"

typedef struct {
    Str name;
    const Type *type; // NULL for a name beyond the signal's arity.
} SignalParameter;
typedef VEC(SignalParameter) SignalParameters;

typedef struct {
    bool is_present;
    Str mode, sync, transfer_mode;
    int channel;
    Span span; // Of the written annotation that it comes from.
} Rpc;

// A heading in the inspector, which starts at a property.
typedef struct {
    const char *kind; // category, group or subgroup
    Str name;
    Str prefix; // Of the properties that it takes in. Empty for a category.
} Section;
typedef VEC(Section) Sections;

Str gdj_snake_case(Arena *arena, Str name);
// What Godot calls the class of an object type: a script's registered name, or else the simple name.
Str gdj_godot_class_name(const Registration *registration, const Type *type, Mode mode);
// As GDScript would write it: `int`, `Array[Node]`.
Str gdj_godot_type_text(const Registration *registration, const Type *type, Mode mode);
// Likewise: `health: int`, `hit(damage: int)`, `heal(amount: int) -> bool`.
Str gdj_godot_signature(const Registration *registration, const Member *member, Mode mode);
SignalParameters gdj_signal_parameters(const Registration *registration, const Member *signal, Mode mode);
Rpc gdj_rpc(const Registration *registration, const Member *function, Mode mode);
// Outermost first.
Sections gdj_sections(const Registration *registration, const Member *property, Mode mode);
// False unless the function handles just one notification.
bool gdj_notification(const Registration *registration, const Member *function, Mode mode, int *id);
// In words. `notification` is NULL unless the function handles just that one.
Str gdj_function_settings(Arena *arena, Rpc rpc, const int *notification);
#endif
