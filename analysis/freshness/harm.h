// Which scenes cannot follow a change to a script.
#ifndef GDJ_HARM_H
#define GDJ_HARM_H
#include "analysis/freshness/ledger.h"

// These make `change` incompatible, and name the scenes, if there are or may be any.
void gdj_weigh_difference(Ledger *ledger, Arena *arena, const Difference *difference, Change *change);
void gdj_weigh_loss(Ledger *ledger, Arena *arena, const LostScript *lost, Change *change);
// Makes it incompatible if a scene saves a number that is too large for the property's type.
void gdj_weigh_width(Ledger *ledger, Arena *arena, const ApiMember *property, Change *change);
#endif
