// The source roots of a Gradle project.
#ifndef GDJ_SOURCE_ROOTS_H
#define GDJ_SOURCE_ROOTS_H
#include "analysis/project/gradle_build.h"

// Sets `roots` and `roots_origin` from the `main` source set, and excludes the folders of other source sets
// and of other projects.
void gdj_read_source_roots(const GradleProject *project, Module *module);
// A root that is already there gains the languages.
void gdj_add_source_root(Arena *arena, Module *module, Str path, uint32_t languages);
#endif
