// A Gradle build as its settings script describes it: projects, included builds and catalogues.
#ifndef GDJ_GRADLE_BUILD_H
#define GDJ_GRADLE_BUILD_H
#include "analysis/project/gradle_chain.h"

typedef struct GradleBuild GradleBuild;

typedef struct GradleProject {
    GradleBuild *build;
    struct GradleProject *parent;
    Str path; // `:games:snake`; empty for the root project.
    Str name, directory, build_directory, build_file_name;
    const GradleScript *script;

    // Set by gdj_gradle_configure.
    GradleStatements statements; // All that apply to this project, from any script, in order.
    Map applied_scripts;
    bool applies_godot;
    Setting godot_id;
    Origin plugin_origin;

    Module *module;
    StrVec folders; // Its own and those of its source sets. Empty until source_roots.c needs them.
} GradleProject;
typedef VEC(GradleProject *) GradleProjects;

struct GradleBuild {
    Discovery *discovery;
    Arena *arena;
    Str root;
    GradleStatements settings;
    GradleProjects projects; // Parents before children.
    Map projects_by_path;    // The paths from before a rename stay in it.
    StrVec included_builds;  // Root folders, buildSrc among them.
    Map catalogs;            // By the name that scripts use, usually `libs`.
    bool is_configured;
};

// The build at `root`, which need have no settings script. Each is read once.
GradleBuild *gdj_gradle_build(Discovery *discovery, Str root);
// The project with this absolute path, or with this path below `from`. NULL if there is none.
GradleProject *gdj_gradle_project(const GradleProject *from, Str path);
// The nearest folders below `folder`, a few levels down at most, that hold a settings or build script.
StrVec gdj_gradle_folders_below(Arena *arena, Str folder);

static inline GradleProject *gdj_root_project(const GradleBuild *build) {
    return build->projects.items[0];
}
#endif
