// What can only be known from all of a program's classes together, in one mode. It reads their headers alone.
#ifndef GDJ_ROSTER_H
#define GDJ_ROSTER_H
#include "analysis/registration/model.h"

typedef struct {
    Symbol *heir;          // A selected, concrete class that takes members from this one.
    Symbol *possible_heir; // One whose own verdict is unknown.
    Symbol *namesake;      // Another selected class with the same registered name.
} Standing;

typedef struct {
    Mode mode;
    Map standings;
} Roster;

// The result lives in `arena`, and holds until some header changes.
Roster gdj_roster(const Registration *registration, Arena *arena, Mode mode);
Standing gdj_standing(const Roster *roster, const Class *class);
// Whether the class is known only from one of the registration's `leftovers`.
bool gdj_is_leftover(const Registration *registration, const Class *class);
// The member's verdict once its class is taken into account.
Verdict gdj_final_verdict(const Registration *registration, const Roster *roster, Class *owner,
                          const Member *member);

// Whether reports have anything to say of the class: they leave out aliases and annotation classes.
static inline bool gdj_is_reportable(const Class *class) {
    return class->kind != CLASS_ALIAS && class->kind != CLASS_ANNOTATION;
}
// Whether its members are worth judging. This is known without lowering it.
bool gdj_may_have_members(const Registration *registration, Class *class);
#endif
