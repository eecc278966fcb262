// Tells which of upstream's releases a module is written for.
#ifndef GDJ_RELEASE_H
#define GDJ_RELEASE_H
#include "analysis/project/gradle_build.h"

// Sets the target and its origin. `project` is NULL for a loose folder. Needs the module's sources.
void gdj_detect_target(Discovery *discovery, const GradleProject *project, Module *module);
// For a release's number that was given as a target: says which target to use. Empty for any other text.
Str gdj_release_as_target_message(Arena *arena, Str typed);
#endif
