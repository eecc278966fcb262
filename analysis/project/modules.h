// Makes a project's modules, from Gradle builds or from a loose folder.
#ifndef GDJ_MODULES_H
#define GDJ_MODULES_H
#include "analysis/project/gradle_build.h"

// Adds the projects of `build` that apply the Godot plugin, and those that they depend on. Each gets its
// `module`, with settings, roots and dependencies.
void gdj_add_godot_projects(GradleBuild *build, GradleProjects *projects);
// Makes these the project's modules, with their sources and targets.
void gdj_adopt_projects(Discovery *discovery, Str root, const GradleProjects *projects);
void gdj_adopt_loose_folder(Discovery *discovery, Str folder);
#endif
