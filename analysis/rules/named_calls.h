// Whether Godot will find a function that code names.
#ifndef GDJ_NAMED_CALLS_H
#define GDJ_NAMED_CALLS_H
#include "analysis/jvm/body_facts.h"
#include "analysis/registration/roster.h"

// From the worst to the best.
typedef enum {
    CALL_NO_SCRIPT,   // Neither the receiver's class nor any subclass is selected.
    CALL_NO_FUNCTION, // Nothing has that name.
    CALL_MISSPELLED,  // Godot knows it by the name in snake case.
    CALL_UNREGISTERED,
    CALL_WITHOUT_RPC,
    CALL_DISABLED_RPC,
    CALL_MAY_WORK,
} CallOutcome;

typedef struct {
    CallOutcome outcome;
    OwnedMember function; // Set for CALL_UNREGISTERED and the two about RPCs. It may be in another file.
} CallVerdict;

// The best outcome among all the scripts that the receiver may have.
CallVerdict gdj_judge_call(const Registration *registration, const Roster *roster, const NamedCall *call);
// The class's own members whose name, in the source or on the JVM, is this in snake case.
Members gdj_members_called(const Registration *registration, Class *class, Str godot_name);
#endif
