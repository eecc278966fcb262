// A scene is read into a scratch arena, and then copied to where it stays for as long as the server runs.
#ifndef GDJ_SCENE_COPY_H
#define GDJ_SCENE_COPY_H
#include "analysis/scenes/scene.h"

// The copy takes no more room than it needs. It borrows `scene->kept`, and its strings point there if they
// can.
Scene *gdj_compact_scene(Arena *arena, const Scene *scene);
#endif
