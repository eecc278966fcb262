// Writes a module's mode into its Gradle files.
#ifndef GDJ_GRADLE_MODE_H
#define GDJ_GRADLE_MODE_H
#include "analysis/fixes/fix.h"
#include "analysis/project/project.h"

// The statement that sets the mode, or else the one that applies the plugin.
static inline const Origin *gdj_mode_statement(const Module *module) {
    return module->mode_origin.path.length ? &module->mode_origin : &module->plugin_origin;
}

// There are no edits if the script's form leaves any doubt.
FileEdits gdj_gradle_mode_edits(Arena *arena, const Module *module, Mode mode);
#endif
