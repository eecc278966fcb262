// Finds what `getValue()` gives for an enum's entries, by following the straight-line code that builds them.
#ifndef GDJ_ENUM_VALUES_H
#define GDJ_ENUM_VALUES_H
#include "analysis/bytecode/class_file.h"

// The entries in order, each with its `name`. Where the code plainly shows the value, the tag is `J`.
Elements gdj_enum_entries(Arena *arena, const ClassFile *file);
#endif
