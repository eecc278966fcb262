#include "tests/support/inputs.h"

#include "analysis/project/disk.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

StrVec gdj_input_paths(Arena *arena, const char *pattern) {
    glob_t matches;
    // Parameters are made outside any test, where Criterion's assertions cannot be used.
    if (glob(pattern, 0, NULL, &matches) != 0) {
        fprintf(stderr, "nothing matches %s; run the tests from the root of the repository\n", pattern);
        abort();
    }
    StrVec paths = {0};
    for (size_t i = 0; i < matches.gl_pathc; i++)
        VEC_PUSH(arena, paths, gdj_str_copy(arena, gdj_str(matches.gl_pathv[i])));
    globfree(&matches);
    return paths;
}

static void free_parameters(struct criterion_test_params *parameters) {
    cr_free(parameters->params);
}

struct criterion_test_params gdj_input_parameters(const char *pattern) {
    Arena *arena = gdj_arena_new();
    StrVec paths = gdj_input_paths(arena, pattern);
    Input *inputs = cr_malloc(paths.count * sizeof(Input));
    for (uint32_t i = 0; i < paths.count; i++)
        snprintf(inputs[i].path, sizeof inputs[i].path, "%s", paths.items[i].data);
    gdj_arena_free(arena);
    return cr_make_param_array(Input, inputs, paths.count, free_parameters);
}

Str gdj_input_text(Arena *arena, const char *path) {
    Str text = {0};
    const char *error = gdj_read_file(arena, gdj_path_absolute(arena, gdj_str(path)), &text);
    cr_assert_null(error, "%s: %s", path, error);
    return gdj_str_copy(arena, text);
}
