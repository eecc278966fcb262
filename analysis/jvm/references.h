// What Kotlin makes of `Class::name` in another module, when nothing says which signature is meant.
#ifndef GDJ_REFERENCES_H
#define GDJ_REFERENCES_H
#include "analysis/jvm/callable.h"

typedef struct {
    uint32_t candidate_count; // 0 if that is not known.
    const Callable *chosen;   // NULL if the reference is ambiguous.
    bool has_library_candidate;
} FunctionReference;

FunctionReference gdj_function_reference(Program *program, Class *class, Str name);
bool gdj_has_public_property(Program *program, Class *class, Str name);
// False only if it has methods of this name, and certainly none takes `argument` as its one parameter.
bool gdj_has_method_taking(Program *program, Class *class, Str name, const Type *argument);
#endif
