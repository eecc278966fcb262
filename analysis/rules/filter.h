// Applies the configuration and the ignore comments to one file's findings.
#ifndef GDJ_FILTER_H
#define GDJ_FILTER_H
#include "analysis/rules/check.h"

// `configuration` and `unit` may be NULL. Of `unit`, only the language and the text need be set.
void gdj_filter_findings(Arena *arena, const struct Configuration *configuration, Str path,
                         const SourceUnit *unit, FileCheck *check);

// The first mistake in the project's configuration, counting wrong names of rules and severities.
Mistake gdj_configuration_mistake(Arena *arena, const Project *project);
#endif
