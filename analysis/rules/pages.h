// Each rule's page of the manual, from docs/rules/, which is compiled into the program.
#ifndef GDJ_PAGES_H
#define GDJ_PAGES_H
#include "analysis/rules/rules.h"

typedef struct {
    Str text;    // All of it, in Markdown.
    Str summary; // Its first paragraph, on one line.
    Str reason;  // Likewise the first under "Why".
} RulePage;

RulePage gdj_page_of_rule(Arena *arena, RuleId rule);
#endif
