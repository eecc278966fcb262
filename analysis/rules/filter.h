// Applies the configuration and the ignore comments to one file's findings.
#ifndef GDJ_FILTER_H
#define GDJ_FILTER_H
#include "analysis/rules/check.h"

// `configuration` and `unit` may be NULL.
void gdj_filter_findings(Arena *arena, const struct Configuration *configuration, Str path,
                         const SourceUnit *unit, FileCheck *check);
#endif
