// What ties a declaration to the places in scenes that use it.
#ifndef GDJ_NAVIGATION_H
#define GDJ_NAVIGATION_H
#include "analysis/workspace/description.h"
#include "analysis/workspace/workspace.h"

// Such as "saved in 3 scenes, animated in 1". Empty if no scene uses it. It may clear the program's scratch.
Str gdj_scene_usage(Workspace *workspace, Arena *arena, Declaration declaration);
#endif
