// How a script's API differs from what the JAR registers. Only what is certain on both sides is compared.
#ifndef GDJ_DIFFERENCES_H
#define GDJ_DIFFERENCES_H
#include "analysis/freshness/built_jar.h"

// What a difference does to scenes.
typedef enum {
    HARM_NONE,
    HARM_TO_USES,       // Of the script: it cannot be attached any more.
    HARM_TO_NAMED_USES, // Those that go by its registered name.
    HARM_TO_NODES,      // Those on a node that its base does not suit.
    HARM_TO_VALUES,     // Of the property: they are dropped.
    HARM_TO_OLD_VALUES, // Those that have its old type.
    HARM_TO_MEANING,    // Its numbers now stand for other entries.
} Harm;

// What it does to all who use the script: scenes, GDScript and peers. In the order in which they are listed.
typedef enum { IMPACT_BREAKING, IMPACT_CHANGED, IMPACT_GAINED, IMPACT_UNKNOWN } Impact;

typedef struct {
    const ApiMember *member; // As it is now. NULL if it is gone, or for the class.
    const ApiMember *built;  // NULL if it is new, or for the class.
    Str clause;              // "`mana` is new".
    Harm harm;
    Impact impact; // Unknown only against a BUILT_SOURCE.
} Difference;
typedef VEC(Difference) Differences;

// These live in `arena`, and point into their arguments. The members of `built` have been read.
Differences gdj_api_differences(Arena *arena, const ScriptApi *api, const BuiltScript *built);
// An abstract script's members show only in the registrar of `heir`, a subclass. This finds the new ones.
Differences gdj_members_missing_from(Arena *arena, const ScriptApi *api, const BuiltScript *heir);

// Of all that a registrar is made from. Zero if some of it is unknown.
uint64_t gdj_model_digest(Arena *arena, const ScriptApi *api);
#endif
