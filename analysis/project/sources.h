// Decides which files are a module's sources. gdj_project_place applies the same rules to one path.
#ifndef GDJ_SOURCES_H
#define GDJ_SOURCES_H
#include "analysis/project/discovery.h"

// Enough of a source for its package and imports.
enum { SOURCE_HEAD_BYTES = 8 * 1024 };

// Fills `module->sources` from its folder and its roots.
void gdj_list_sources(Discovery *discovery, Module *module);

// The folder that holds the `src/main/<language>` in which `path` lies; empty if it lies in none.
Str gdj_above_standard_root(Str path);
// Whether a folder of this name usually holds what a tool produced.
bool gdj_is_output_name(Str name);
// Whether the code, outside its strings and comments, names something in a package called `godot`.
bool gdj_names_godot(Language language, Str text);
#endif
