// The settings in a build's `godot { }` block.
#ifndef GDJ_GODOT_SETTINGS_H
#define GDJ_GODOT_SETTINGS_H
#include "analysis/project/gradle_build.h"

// Sets the modes, the languages, `is_library`, `class_prefix` and `godot_root`, where the project's
// statements do.
void gdj_read_godot_settings(const GradleProject *project, Module *module);
#endif
