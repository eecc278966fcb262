// Which of a script's members may be an earlier one under a new name.
#ifndef GDJ_RENAME_SUCCESSORS_H
#define GDJ_RENAME_SUCCESSORS_H
#include "analysis/scenes/rename_outline.h"

// From an earlier version of a class to the present one.
typedef struct {
    Outline before, now;
    VEC(const OutlineMember *) gone; // These were selected, and are no longer declared.
    VEC(const ApiMember *) new;      // These are selected, and were not declared.
} Revision;

Revision *gdj_revision(Arena *arena, Outline before, const ScriptApi *now);

typedef struct {
    VEC(const ApiMember *) members; // The likeliest first.
    bool is_sure;                   // There is one, and nothing else explains it.
} Successors;

// What `old`, which is one of those before and is no longer declared, may have become.
Successors gdj_successors(Arena *arena, const Revision *revision, const OutlineMember *old);
// Whether scenes could use it in place of a member that is gone.
bool gdj_may_succeed(const ApiMember *member, DeclarationKind kind);
// Whether two names differ by no more than a slip of the hand, unlike `min_x` and `max_x` or `slot1` and
// `slot2`.
bool gdj_is_respelling(Str a, Str b);
#endif
