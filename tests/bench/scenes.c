#include "tests/bench/scenes.h"

#include "analysis/scenes/scene.h"

#include <stdio.h>

// `item` is repeated, with a number in place of each `#`.
static const struct {
    const char *name, *opening, *item, *closing;
} shapes[SCENE_SHAPE_COUNT] = {
    {"mesh data", "data = PackedVector3Array(", "#.25, -0.#, 1, ", "0, 0, 0)\n"},
    {"base64 data", "tile_map_data = PackedByteArray(\"", "AAABAAIAAwAEAAUA#", "\")\n"},
    {"animation frames", "animations = [",
     "{\n\"duration\": 1.0,\n\"texture\": SubResource(\"AtlasTexture_#\")\n}, ", "null]\n"},
    {"tile keys", "",
     "#:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)\n", ""},
    {"nodes", "",
     "\n[node name=\"Rock#\" type=\"Node3D\" parent=\".\"]\ntransform = Transform3D(0.866025, 0, 0.5, 0, 1, "
     "0, -0.5, 0, 0.866025, #.5, 0, -12.25)\n",
     ""},
};

const char *gdj_scene_shape_name(int shape) {
    return shapes[shape].name;
}

bool gdj_write_bench_scene(const char *path, int shape, size_t bytes) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    fprintf(file, "[gd_scene format=3]\n\n[node name=\"Level\" type=\"Node3D\"]\n%s", shapes[shape].opening);
    for (size_t written = 0, number = 0; written < bytes && !ferror(file); number++)
        for (Str rest = gdj_str(shapes[shape].item); rest.length;) {
            bool has_number = gdj_str_contains(rest, STR("#"));
            Str piece = gdj_str_cut(&rest, '#');
            written += fwrite(piece.data, 1, piece.length, file) +
                       (has_number ? (size_t)fprintf(file, "%zu", number) : 0);
        }
    fputs(shapes[shape].closing, file);
    bool has_failed = ferror(file);
    return fclose(file) == 0 && !has_failed;
}

size_t gdj_read_bench_scene(const char *path) {
    Arena *arena = gdj_arena_new();
    size_t size = gdj_read_scene(arena, gdj_str(path))->fault.length ? 0 : gdj_arena_size(arena);
    gdj_arena_free(arena);
    return size;
}
