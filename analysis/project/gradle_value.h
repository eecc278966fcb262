// The values in a Gradle script that can be known without running it. Anything else is not known.
#ifndef GDJ_GRADLE_VALUE_H
#define GDJ_GRADLE_VALUE_H
#include "analysis/project/gradle_build.h"

// Follows templates, `+`, variables that are assigned once, properties, catalogues and file operations.
// The origin is where the last part was written.
Setting gdj_gradle_string(const GradleProject *project, Code code);
// The same, resolved against the project's folder.
Setting gdj_gradle_path(const GradleProject *project, Code code);
// Whether the arguments of `step` are the parts of one dependency: its group, its name and so on.
bool gdj_spells_coordinates_apart(const GradleProject *project, const Step *step);
// A dependency's `group:name:version:classifier@extension`, however the call `step` spells it.
Setting gdj_gradle_coordinates(const GradleProject *project, const Step *step);
// From the gradle.properties of the project or of one above it.
Setting gdj_gradle_property(const GradleProject *project, Str name);

// The name of the constant that `code` is: bare, imported, a string, or a member of an enum whose name ends
// in `type_suffix`. Empty for anything else, variables included.
Str gdj_gradle_constant(Arena *arena, Code code, const char *type_suffix);
#endif
