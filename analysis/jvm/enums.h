// The entries of an enum, from source or from a library.
#ifndef GDJ_ENUMS_H
#define GDJ_ENUMS_H
#include "analysis/jvm/constant.h"

// In scratch.
StrVec gdj_entry_names(Program *program, const Class *enumeration);
// What the property `value` holds for each entry; unknown where only running the code would tell. In scratch.
ConstantVec gdj_entry_values(Program *program, Class *enumeration);
#endif
