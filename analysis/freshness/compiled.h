// What the class files in a module's build folder tell of a build that was not ours.
#ifndef GDJ_COMPILED_H
#define GDJ_COMPILED_H
#include "analysis/freshness/built_jar.h"
#include "analysis/project/project.h"

// When the newest of them was written, or 0 if there is none.
int64_t gdj_last_compiled(Arena *arena, const Module *module, Language language);
// Whether the JAR's classes, but for those that the plugin generates, are these byte for byte.
bool gdj_jar_has_compiled_classes(Arena *arena, const Module *module, const BuiltJar *jar);
#endif
