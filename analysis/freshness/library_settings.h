// The statements of a build that choose Godot's libraries without declaring one.
#ifndef GDJ_LIBRARY_SETTINGS_H
#define GDJ_LIBRARY_SETTINGS_H
#include "analysis/freshness/inputs.h"

// Each as its tokens, spaced in one way however the script is formatted.
StrVec gdj_library_settings(Arena *arena, const Project *project, const BuildFiles *files);
#endif
