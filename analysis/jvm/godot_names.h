// The calls of Godot's API that take a function or a signal by name, in all releases. They are known by their
// shape, since the library table has only one release's signatures. Private to analysis/jvm.
#ifndef GDJ_GODOT_NAMES_H
#define GDJ_GODOT_NAMES_H
#include "analysis/jvm/body_facts.h"
#include "analysis/jvm/inference.h"

// Whether a function of this name may be one of them.
bool gdj_may_take_name(Str function);
// These are false unless `expr` is certainly such a call, with a name that is written out.
bool gdj_find_named_call(const Inference *inference, const Expr *expr, BodyFact *fact);
// `expr` is the value of a property, or an assignment to one.
bool gdj_find_signal_name(const Inference *inference, const Expr *expr, BodyFact *fact);
#endif
