// A scene is read into a scratch arena, and copied bit by bit to where it stays for as long as the server
// runs.
#ifndef GDJ_SCENE_COPY_H
#define GDJ_SCENE_COPY_H
#include "analysis/scenes/scene.h"

// Moves their attributes and keys to `arena`. The strings and items in those are left for the next function.
void gdj_keep_entries(Arena *arena, SceneSection *sections, uint32_t count);
// For a scene whose entries are in `arena` already. The copy takes no more room than it needs. It borrows
// `scene->kept`, and its strings point there if they can.
Scene *gdj_compact_scene(Arena *arena, const Scene *scene);
#endif
