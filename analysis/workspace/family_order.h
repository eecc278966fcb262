// The order in which files are checked. Private to analysis/workspace.
#ifndef GDJ_FAMILY_ORDER_H
#define GDJ_FAMILY_ORDER_H
#include "analysis/workspace/analysis.h"

// The same files in `arena`, with heirs after their parent, whose members are then still at hand.
ModuleFiles gdj_in_family_order(Arena *arena, Analysis *analysis, const ModuleFiles *files);
#endif
