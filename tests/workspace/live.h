// A live workspace on a sandbox, which each test changes and questions.
#ifndef GDJ_LIVE_H
#define GDJ_LIVE_H
#include "tests/support/workspaces.h"

#include <criterion/criterion.h>
#include <stdio.h>

#define SECTION(path) "//@ file " path "\n"
#define GODOT                                                                                                \
    "import godot.annotation.*;\nimport godot.api.Node;\nimport godot.api.Resource;\nimport godot.core.*;\n"

typedef struct {
    Sandbox *sandbox;
    Arena *arena;
    Workspace *workspace;
    Mode mode;
} Live;

static inline Live open_live(const char *files, Mode mode) {
    Sandbox *sandbox = gdj_sandbox_new();
    gdj_sandbox_write_all(sandbox, gdj_str(files));
    return (Live){sandbox, sandbox->arena, gdj_open_sandbox(sandbox, TARGET_0_17, mode, NULL), mode};
}

static inline void close_live(Live *live) {
    gdj_workspace_free(live->workspace);
    gdj_sandbox_free(live->sandbox);
}

// As an editor does: the disk stays as it is.
static inline Str type_text(Live *live, const char *name, Str text) {
    Str path = gdj_sandbox_path(live->sandbox, name);
    if (!gdj_workspace_set_text(live->workspace, path, text))
        cr_assert_fail("%s is not a source", name);
    return path;
}

// With no `text`, deletes the file if there is one.
static inline void save(Live *live, const char *name, const char *text) {
    Str path = gdj_sandbox_path(live->sandbox, name);
    if (text)
        gdj_sandbox_write(live->sandbox, name, gdj_str(text));
    else
        remove(path.data);
    cr_assert(gdj_workspace_read_file(live->workspace, path));
}

// NULL if the workspace says what a fresh one says of the disk.
static inline const char *difference_from_fresh(Live *live) {
    Arena *arena = gdj_arena_new();
    Workspace *fresh = gdj_open_sandbox(live->sandbox, TARGET_0_17, live->mode, NULL);
    const char *difference =
        gdj_first_difference(live->arena, gdj_snapshot(arena, live->workspace), gdj_snapshot(arena, fresh));
    gdj_workspace_free(fresh);
    gdj_arena_free(arena);
    return difference;
}
#endif
