// Which of Godot's getters hand out copies, and which code changes nothing but such a copy.
// Private to analysis/jvm.
#ifndef GDJ_COPIES_H
#define GDJ_COPIES_H
#include "analysis/jvm/body_facts.h"
#include "analysis/jvm/inference.h"

// A vector, colour, transform or the like: a value in the engine, but a mutable object on the JVM.
// Accepts NULL.
bool gdj_is_math_class(const Symbol *symbol);
// Whether one of those has a writable part of this name.
bool gdj_is_component_name(Str name);
// Whether a function of this name may change one of those, or a packed array.
bool gdj_may_mutate(Str name);
// False unless `expr` is certainly a lost write.
bool gdj_find_lost_write(const Inference *inference, const Expr *expr, bool is_discarded, BodyFact *fact);
#endif
