// Links from rules to the manual, whose place only the client knows.
#ifndef GDJ_MANUAL_H
#define GDJ_MANUAL_H
#include "lsp/server/session.h"

// Adds `codeDescription`, if the client takes it and has said where the manual is.
void gdj_add_rule_link(const Session *session, Arena *arena, cJSON *diagnostic, RuleId rule);
#endif
