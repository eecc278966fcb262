// A mutated build script or message can name any path. The linker sends these calls here, so that the rest
// of the machine seems not to exist.
#include "tests/fuzz/fuzz.h"

#include "analysis/project/disk.h"

#include <uv.h>

static Str allowed_folder;

void gdj_confine(Str folder) {
    allowed_folder = folder;
}

static const char *confined(const char *path) {
    Str text = gdj_str(path);
    bool climbs = gdj_str_contains(text, STR("/../")) || gdj_str_ends_with(text, STR("/.."));
    return allowed_folder.length == 0 || (gdj_path_is_within(text, allowed_folder) && !climbs) ? path : "";
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker sets the names.
#define WRAP(name, parameters, arguments)                                                                    \
    __typeof__(name) __real_##name;                                                                          \
    int __wrap_##name parameters {                                                                           \
        return __real_##name arguments;                                                                      \
    }

// clang-format off
WRAP(uv_fs_open, (uv_loop_t *loop, uv_fs_t *request, const char *path, int flags, int mode, uv_fs_cb done),
     (loop, request, confined(path), flags, mode, done))
WRAP(uv_fs_scandir, (uv_loop_t *loop, uv_fs_t *request, const char *path, int flags, uv_fs_cb done),
     (loop, request, confined(path), flags, done))
WRAP(uv_fs_mkdir, (uv_loop_t *loop, uv_fs_t *request, const char *path, int mode, uv_fs_cb done),
     (loop, request, confined(path), mode, done))
WRAP(uv_fs_stat, (uv_loop_t *loop, uv_fs_t *request, const char *path, uv_fs_cb done),
     (loop, request, confined(path), done))
WRAP(uv_fs_mkstemp, (uv_loop_t *loop, uv_fs_t *request, const char *path, uv_fs_cb done),
     (loop, request, confined(path), done))
WRAP(uv_fs_event_start, (uv_fs_event_t *watch, uv_fs_event_cb on_event, const char *path, unsigned flags),
     (watch, on_event, confined(path), flags))
WRAP(uv_spawn, (uv_loop_t *loop, uv_process_t *process, const uv_process_options_t *options),
     (loop, process, &(uv_process_options_t){.file = "", .args = options->args}))
// clang-format on
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
