// What a script's members were at some time.
#ifndef GDJ_RENAME_OUTLINE_H
#define GDJ_RENAME_OUTLINE_H
#include "analysis/registration/api.h"

typedef struct {
    DeclarationKind kind;
    uint32_t types; // A hash of its type and those of its parameters.
    Str name;
    Str owner;        // Empty if it is not known.
    Str class_name;   // Of its type. Empty if there is none, or it is not known.
    Str hinted_class; // The same as the inspector has it, which is all that a build may tell.
    bool is_selected;
} OutlineMember;

typedef struct {
    Str engine_class;
    VEC(OutlineMember) members;
    Map by_name[KIND_FUNCTION + 1];
    bool has_types;
    bool orders_all; // Otherwise only the properties are in the order of the source.
} Outline;

// These borrow their strings from what they are given.
Outline gdj_outline_of_source(Arena *arena, const ScriptApi *api);
Outline gdj_outline_of_build(Arena *arena, const ScriptApi *api);
Outline gdj_outline_of_gdj(Arena *arena, Str text);
// NULL if there is none.
const OutlineMember *gdj_outline_member(const Outline *outline, DeclarationKind kind, Str name);
uint32_t gdj_member_types(const ApiMember *member);

// The outline of a source as a few bytes for each member, which is how one is kept for long. It is cut where
// the members' owner changes, so that heirs can share parts: those in `known` are not copied, and the others
// are added to it if `adds`.
StrVec gdj_packed_outline(Arena *arena, const ScriptApi *api, Map *known, bool adds);
// `packed` is the parts joined, here and below.
Outline gdj_unpacked_outline(Arena *arena, Str packed);
// Whether it had a selected member that `api` does not register.
bool gdj_has_lost_members(Str packed, const ScriptApi *api);
bool gdj_registers(const ScriptApi *api, DeclarationKind kind, Str name);

// Equal for classes that register the same names, in any order, on the same engine class.
uint64_t gdj_likeness(const ScriptApi *api);
uint64_t gdj_outline_likeness(const Outline *outline);
#endif
