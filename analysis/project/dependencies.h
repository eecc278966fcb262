// What a Gradle project has on the classpath of `main`.
#ifndef GDJ_DEPENDENCIES_H
#define GDJ_DEPENDENCIES_H
#include "analysis/project/gradle_build.h"

typedef struct {
    VEC(GradleProject *) projects; // Direct dependencies, in this build or in an included one.
    bool has_external;
} Dependencies;

// `outermost` is the build whose includes may stand in for published modules.
// Also fills in the `coordinates`, `file_trees` and `artifact_name` of the project's module, which it must
// have.
Dependencies gdj_read_dependencies(const GradleProject *project, const GradleBuild *outermost);
#endif
