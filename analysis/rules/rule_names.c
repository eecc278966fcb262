#include "analysis/rules/rule_names.h"

#include "analysis/base/nearest.h"

bool gdj_rule_from_name(Str name, RuleId *rule) {
    for (*rule = 0; *rule < RULE_COUNT; ++*rule)
        if (gdj_str_is(name, gdj_rule(*rule)->name))
            return true;
    return false;
}

Str gdj_unknown_rule_message(Arena *arena, Str name) {
    Str names[RULE_COUNT];
    for (RuleId rule = 0; rule < RULE_COUNT; rule++)
        names[rule] = gdj_str(gdj_rule(rule)->name);
    return gdj_unknown_name_message(arena, "rule", name, &(StrVec){names, RULE_COUNT, RULE_COUNT});
}
