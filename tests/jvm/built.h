// The class files that `make test-jvm` has compiled.
#ifndef GDJ_BUILT_H
#define GDJ_BUILT_H
#include "tests/support/sandbox.h"

typedef struct {
    Str language, location, bytes;
} BuiltClass;
typedef VEC(BuiltClass) BuiltClasses;

// Those directly in the package, from every compiler.
BuiltClasses gdj_built_classes(Arena *arena, Str package);
// The list of the classes that hold top-level declarations, for a JAR.
BuiltClass gdj_built_kotlin_module(Arena *arena);
// Where Gradle would put them.
void gdj_write_class_folders(Sandbox *sandbox, const BuiltClasses *classes);
// Writes a JAR, and returns its absolute path.
Str gdj_pack_classes(Sandbox *sandbox, const char *relative, const BuiltClasses *classes);
#endif
