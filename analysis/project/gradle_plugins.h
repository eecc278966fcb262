// Which statements apply to each project of a build, and which projects apply the Godot plugin.
#ifndef GDJ_GRADLE_PLUGINS_H
#define GDJ_GRADLE_PLUGINS_H
#include "analysis/project/gradle_build.h"

#define GODOT_PLUGIN_ID "com.utopia-rise.godot-jvm"
#define OLD_GODOT_PLUGIN_ID "com.utopia-rise.godot-kotlin-jvm"

// Goes through the scripts in Gradle's order, handing each statement to the projects that it configures,
// and following convention plugins and `apply from`.
void gdj_gradle_configure(GradleBuild *build);
Setting gdj_godot_plugin_version(const GradleProject *project);
#endif
