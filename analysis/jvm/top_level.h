// The type aliases, functions and properties that Kotlin libraries declare at the top level. A package is
// read when a name is first looked for in it.
#ifndef GDJ_TOP_LEVEL_H
#define GDJ_TOP_LEVEL_H
#include "analysis/jvm/compiled.h"

// Those of every library, unless the table has the name. The list is in scratch; its text lasts.
LibraryRows gdj_compiled_top_level(Program *program, const Symbol *symbol);
// Use gdj_class, which asks everything else first.
Class *gdj_compiled_alias(Program *program, Symbol *symbol);
#endif
