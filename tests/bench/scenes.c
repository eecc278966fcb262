// Times the scene reader on large scenes, each made of one kind of content.
#include "analysis/scenes/scene.h"
#include "tests/bench/parts.h"
#include "tests/support/numbered.h"

#include <stdio.h>

enum { SCENE_BYTES = 50 * 1000 * 1000, PATIENCE = 300 };

// `item` is repeated, with a number in place of each `#`.
static const struct {
    const char *name, *opening, *item, *closing;
} shapes[] = {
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

static Str write_scene(Sandbox *scratch, size_t shape) {
    StrBuilder text = {.arena = gdj_arena_new()};
    gdj_append_format(&text, "[gd_scene format=3]\n\n[node name=\"Level\" type=\"Node3D\"]\n%s",
                      shapes[shape].opening);
    for (uint32_t number = 0; text.length < SCENE_BYTES; number++)
        gdj_append_numbered(&text, shapes[shape].item, number);
    gdj_append(&text, gdj_str(shapes[shape].closing));
    Str path = gdj_sandbox_write(scratch, "large.tscn", gdj_built(&text));
    gdj_arena_free(text.arena);
    return path;
}

// The memory is what the result takes.
static Cost time_reading(Str path) {
    Samples times = {.patience = PATIENCE};
    size_t bytes = 0;
    while (gdj_wants_sample(&times)) {
        Arena *arena = gdj_arena_new();
        double start = gdj_now();
        Str fault = gdj_read_scene(arena, path)->fault;
        gdj_add_sample(&times, gdj_now() - start);
        if (fault.length)
            gdj_bench_fail("%s: %.*s", path.data, STR_ARG(fault));
        bytes = gdj_arena_size(arena);
        gdj_arena_free(arena);
    }
    return (Cost){gdj_median(&times), (double)bytes / (1 << 20)};
}

void gdj_time_scene_reader(Sandbox *scratch) {
    printf("%-32s%9s%9s%9s\n", "Reading a scene of 50 MB", "ms", "wc -w", "MB kept");
    for (size_t shape = 0; shape < COUNT_OF(shapes); shape++) {
        Str path = write_scene(scratch, shape);
        Cost cost = time_reading(path);
        printf("%-32s", shapes[shape].name);
        gdj_print_number(cost.time);
        gdj_print_number(gdj_run_often(WORDS("wc", "-w", path.data), ONLY_SUCCESS).time);
        gdj_print_number(cost.megabytes);
        putchar('\n');
    }
    putchar('\n');
}
