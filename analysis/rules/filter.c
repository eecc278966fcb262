#include "analysis/rules/filter.h"

void gdj_filter_findings(Arena *arena, const struct Configuration *configuration, Str path,
                         const SourceUnit *unit, FileCheck *check) {
    (void)arena, (void)configuration, (void)path, (void)unit, (void)check;
}
