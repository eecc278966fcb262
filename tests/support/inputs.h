// Files of the repository as the inputs of tests, which run from its root.
#ifndef GDJ_INPUTS_H
#define GDJ_INPUTS_H
#include "analysis/base/str.h"

#include <criterion/criterion.h>
#include <criterion/parameterized.h>

// Held by value, because Criterion copies each parameter to another process.
typedef struct {
    char path[256];
} Input;

// The paths that a shell pattern matches, sorted. Matching none ends the run, so that no suite is empty.
StrVec gdj_input_paths(Arena *arena, const char *pattern);
// The same, as the result of a ParameterizedTestParameters.
struct criterion_test_params gdj_input_parameters(const char *pattern);
// The text is also a C string.
Str gdj_input_text(Arena *arena, const char *path);
#endif
