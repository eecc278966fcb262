// Finds the local and anonymous classes in Kotlin code, which the grammar leaves as one token.
// Private to analysis/syntax.
#ifndef GDJ_KOTLIN_LOCALS_H
#define GDJ_KOTLIN_LOCALS_H
#include "analysis/base/span.h"

// A quick test, which rules out most code.
bool gdj_kotlin_may_hold_class(Str code);
// The first class in `code` that has supertypes, from its first annotation or modifier to its end.
// Empty if there is none.
Span gdj_kotlin_find_local_class(Str text, Span code);
#endif
