// Large scenes, each made of one kind of content, for timing the reader.
#ifndef GDJ_BENCH_SCENES_H
#define GDJ_BENCH_SCENES_H
#include "analysis/base/str.h"

enum { SCENE_SHAPE_COUNT = 5 };

// Such as "mesh data".
const char *gdj_scene_shape_name(int shape);
// Writes a scene of about `bytes`. False if that fails.
bool gdj_write_bench_scene(const char *path, int shape, size_t bytes);
// Reads it once. Returns the bytes of memory that the result takes, or 0 if the reader found a fault.
size_t gdj_read_bench_scene(const char *path);
#endif
