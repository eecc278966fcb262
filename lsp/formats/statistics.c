// `check --statistics`
#include "lsp/formats/formats.h"

#include <stdlib.h>

typedef struct {
    RuleId rule;
    Severity severity;
    uint32_t count, fixable;
} Count;
typedef VEC(Count) Counts;

static int compare_counts(const void *a, const void *b) {
    const Count *first = a, *second = b;
    if (first->count != second->count)
        return first->count > second->count ? -1 : 1;
    int order = strcmp(gdj_rule(first->rule)->name, gdj_rule(second->rule)->name);
    return order ? order : (int)first->severity - (int)second->severity;
}

static Count *count_for(Arena *arena, Counts *counts, const Finding *finding) {
    VEC_EACH (count, *counts)
        if (count->rule == finding->rule && count->severity == finding->severity)
            return count;
    VEC_PUSH(arena, *counts, (Count){.rule = finding->rule, .severity = finding->severity});
    return &VEC_LAST(*counts);
}

// The commonest first.
static Counts count_findings(const CheckResults *results) {
    Counts counts = {0};
    VEC_EACH (placed, results->findings) {
        Count *count = count_for(results->selection->arena, &counts, &placed->finding);
        count->count++;
        count->fixable += placed->fixes.count > 0;
    }
    if (counts.count)
        qsort(counts.items, counts.count, sizeof(Count), compare_counts);
    return counts;
}

void gdj_write_statistics(const CheckResults *results, Printer *out) {
    enum { RULE_COLUMN = 16, FIXABLE_COLUMN = 44 };
    VEC_EACH (count, count_findings(results)) {
        gdj_print(out, STYLE_STRONG, "%5u  ", count->count);
        gdj_print(out, gdj_severity_style(count->severity), "%s", gdj_severity_name(count->severity));
        gdj_print_gap(out, RULE_COLUMN);
        gdj_print(out, STYLE_PLAIN, "%s", gdj_rule(count->rule)->name);
        if (count->fixable) {
            gdj_print_gap(out, FIXABLE_COLUMN);
            gdj_print(out, STYLE_FAINT, "%u with a fix", count->fixable);
        }
        gdj_end_line(out);
    }
}

void gdj_write_statistics_json(const CheckResults *results, Printer *out) {
    cJSON *document = cJSON_CreateObject(), *array = cJSON_AddArrayToObject(document, "statistics");
    VEC_EACH (count, count_findings(results)) {
        cJSON *object = gdj_json_append_object(array);
        cJSON_AddStringToObject(object, "rule", gdj_rule(count->rule)->name);
        cJSON_AddStringToObject(object, "severity", gdj_severity_name(count->severity));
        cJSON_AddNumberToObject(object, "count", count->count);
        cJSON_AddNumberToObject(object, "fixable", count->fixable);
    }
    gdj_print_json(out, document);
}
