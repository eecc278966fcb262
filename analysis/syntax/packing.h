// Every file's declarations stay in memory, so they are moved out of the lists that grew while they were
// read. Private to analysis/syntax.
#ifndef GDJ_PACKING_H
#define GDJ_PACKING_H
#include "analysis/syntax/declarations.h"

// A copy in one piece of `arena`, with `by_place` filled in. It shares the original's strings.
SourceUnit *gdj_packed(Arena *arena, const SourceUnit *original);
#endif
