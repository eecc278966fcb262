// The JVM names and visibility that kotlinc gives to methods. Private to analysis/jvm.
#ifndef GDJ_KOTLIN_NAMES_H
#define GDJ_KOTLIN_NAMES_H
#include "analysis/jvm/lowering.h"

typedef enum { ROLE_FUNCTION, ROLE_GETTER, ROLE_SETTER } MethodRole;

typedef struct {
    Str name;
    uint32_t traits; // Why it differs from the plain name, as SourceTrait.
} KotlinName;

// MOD_PUBLIC, MOD_PROTECTED, MOD_PRIVATE or MOD_INTERNAL. An override that names none has its parent's.
Modifier gdj_kotlin_visibility(Program *program, const Callable *callable, MethodRole role);
KotlinName gdj_kotlin_method_name(const Lowering *lowering, const Callable *callable, MethodRole role,
                                  Modifier visibility);
// Before any mangling or renaming.
Str gdj_kotlin_plain_name(Arena *arena, Str name, MethodRole role);
#endif
