// Reads the names of rules that users write.
#ifndef GDJ_RULE_NAMES_H
#define GDJ_RULE_NAMES_H
#include "analysis/rules/rules.h"

bool gdj_rule_from_name(Str name, RuleId *rule);
// Names the nearest rule.
Str gdj_unknown_rule_message(Arena *arena, Str name);

// Whether its findings say that the other rules could not see all the code.
static inline bool gdj_is_about_reading(RuleId rule) {
    return rule == RULE_SYNTAX_ERROR || rule == RULE_UNREADABLE_FILE || rule == RULE_UNREADABLE_SCENE ||
           rule == RULE_BUILD_FAILED;
}
#endif
