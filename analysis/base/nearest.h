// Says which name was probably meant.
#ifndef GDJ_NEAREST_H
#define GDJ_NEAREST_H
#include "analysis/base/str.h"

// "unknown key `mod`; the nearest is `mode`", followed by all of `names` if they are few. `names` is not
// empty.
Str gdj_unknown_name_message(Arena *arena, const char *kind, Str typed, const StrVec *names);
#endif
