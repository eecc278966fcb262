// Turns descriptors and generic signatures into types as the library table spells them.
#ifndef GDJ_SIGNATURE_H
#define GDJ_SIGNATURE_H
#include "analysis/bytecode/class_file.h"

// What stands for a type that could not be read. It resolves to nothing.
#define UNREADABLE_TYPE STR("`unreadable type`")

typedef struct {
    Str text;
    bool is_reference; // Not a primitive, nor void.
} SignatureType;

typedef struct {
    StrVec variables;              // `T` or `T:Bound`.
    VEC(SignatureType) parameters; // Of a class: its supertypes, the superclass first.
    SignatureType result;          // Of a field: its type.
} Signature;

// All results live in `arena`.
Signature gdj_class_signature(Arena *arena, const ClassFile *file);
Signature gdj_member_signature(Arena *arena, const ClassFileMember *member);
Signature gdj_descriptor_signature(Arena *arena, Str descriptor);

// `game/Player$State` gives `game.Player.State`. A dollar sign that separates nothing stays.
Str gdj_dotted_name(Arena *arena, Str binary_name);
// With backticks around each part that is no identifier.
void gdj_append_type_name(StrBuilder *text, Str dotted_name);
#endif
