#include "analysis/rules/rules.h"

#include <stdlib.h>

static const Rule rules[RULE_COUNT] = {
#define X(id, name, basis) {name, BASIS_##basis},
    RULES(X)
#undef X
};

const Rule *gdj_rule(RuleId id) {
    return &rules[id];
}

const char *gdj_severity_name(Severity severity) {
    static const char *const names[] = {"error", "warning", "info"};
    return names[severity];
}

int gdj_compare_findings(const void *a, const void *b) {
    const Finding *first = a, *second = b;
    if (first->span.start != second->span.start)
        return first->span.start < second->span.start ? -1 : 1;
    if (first->rule != second->rule)
        return first->rule < second->rule ? -1 : 1;
    int order = gdj_str_compare(first->message, second->message);
    return order ? order : gdj_str_compare(first->jvm_name, second->jvm_name);
}

void gdj_sort_findings(Findings *findings) {
    if (findings->count < 2)
        return;
    qsort(findings->items, findings->count, sizeof(Finding), gdj_compare_findings);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < findings->count; i++)
        if (gdj_compare_findings(&findings->items[kept - 1], &findings->items[i]))
            findings->items[kept++] = findings->items[i];
    findings->count = kept;
}
