// What a Gradle project has on the classpath of `main`.
#ifndef GDJ_DEPENDENCIES_H
#define GDJ_DEPENDENCIES_H
#include "analysis/project/gradle_build.h"

// The projects that it depends on directly, in this build or in an included one. `outermost` is the build
// whose includes may stand in for published modules. Also fills in the external dependencies and the
// `artifact_name` of the project's module, which it must have.
GradleProjects gdj_read_dependencies(const GradleProject *project, const GradleBuild *outermost);
#endif
