// What a script's members were at some time, and which of today's may be one of those under a new name.
#ifndef GDJ_RENAME_OUTLINE_H
#define GDJ_RENAME_OUTLINE_H
#include "analysis/registration/api.h"

typedef struct {
    DeclarationKind kind;
    Str name;
    Str owner;        // Empty if it is not known.
    uint64_t types;   // A hash of its type and those of its parameters.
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

// These copy all that they need.
Outline gdj_outline_of_source(Arena *arena, const ScriptApi *api);
Outline gdj_outline_of_build(Arena *arena, const ScriptApi *api);
Outline gdj_outline_of_gdj(Arena *arena, Str text);
Outline gdj_outline_copy(Arena *arena, const Outline *outline);
OutlineMember gdj_outline_member_copy(Arena *arena, OutlineMember member);
// NULL if there is none.
const OutlineMember *gdj_outline_member(const Outline *outline, DeclarationKind kind, Str name);

typedef struct {
    VEC(const ApiMember *) members; // The likeliest first.
    bool is_sure;                   // There is one, and nothing else explains it.
} Successors;

// What `old`, which is one of `before` and is not in `now`, may have become.
Successors gdj_successors(Arena *arena, const Outline *before, const OutlineMember *old,
                          const ScriptApi *now);
// Whether `now` registers just the members that `before` did, on the same engine class.
bool gdj_has_outline(const ScriptApi *now, const Outline *before);
uint64_t gdj_member_types(const ApiMember *member);
// Whether scenes could use it in place of a member that is gone.
bool gdj_may_succeed(const ApiMember *member, DeclarationKind kind);
// Whether two names differ by no more than a slip of the hand, unlike `min_x` and `max_x` or `slot1` and
// `slot2`.
bool gdj_is_respelling(Arena *arena, Str a, Str b);
#endif
