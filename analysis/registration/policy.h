// Judges one member in each mode. Private to analysis/registration; gdj_model is the way in.
#ifndef GDJ_POLICY_H
#define GDJ_POLICY_H
#include "analysis/registration/model.h"

// Fills in the member's marks and verdicts. Their details live in `arena`.
void gdj_judge_member(const Registration *registration, Arena *arena, Class *owner, Member *member);
#endif
