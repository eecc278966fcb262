#include "analysis/rules/rules.h"

#include <stdlib.h>

static const Rule rules[RULE_COUNT] = {
#define X(id, name, basis) {name, BASIS_##basis},
    RULES(X)
#undef X
};

static const Supersession supersessions[] = {
    {RULE_SYNTAX_ERROR, RULE_COMPILE_ERROR, .takes_line = true},
    {RULE_CIRCULAR_DEFINITION, RULE_COMPILE_ERROR, .takes_line = true},
    {RULE_FILE_NAME_MISMATCH, RULE_UNBOUND_SCRIPT, .spares_errors = true},
};

const Rule *gdj_rule(RuleId id) {
    return &rules[id];
}

const Supersession *gdj_supersession(const Finding *finding) {
    for (const Supersession *row = supersessions; row < supersessions + COUNT_OF(supersessions); row++)
        if (row->rule == finding->rule && !(row->spares_errors && finding->severity == SEVERITY_ERROR))
            return row;
    return NULL;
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

static uint32_t count_before(const Findings *findings, uint32_t offset) {
    uint32_t low = 0;
    for (uint32_t high = findings->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (findings->items[middle].span.start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Findings gdj_findings_within(const Findings *findings, Span span) {
    uint32_t first = count_before(findings, span.start), count = count_before(findings, span.end) - first;
    return count ? (Findings){&findings->items[first], count, count} : (Findings){0};
}
