#include "lsp/server/path_set.h"

bool gdj_path_set_add(PathSet *set, Str path) {
    if (gdj_path_set_has(set, path))
        return false;
    if (!set->arena)
        set->arena = gdj_arena_new();
    path = gdj_str_copy(set->arena, path);
    gdj_map_put(set->arena, &set->index, path, path.data);
    VEC_PUSH(set->arena, set->paths, path);
    return true;
}

void gdj_path_set_add_all(PathSet *set, const PathSet *others) {
    VEC_EACH (path, others->paths)
        gdj_path_set_add(set, *path);
}

void gdj_path_set_clear(PathSet *set) {
    gdj_arena_free(set->arena);
    *set = (PathSet){0};
}
