#include "tests/support/built_game.h"

#include "analysis/project/disk.h"
#include "analysis/workspace/script_api.h"
#include "analysis/workspace/workspace.h"

#include <criterion/criterion.h>
#include <zip.h>

// It stands for the compiled classes.
#define SOURCES_ENTRY "sources.txt"

typedef struct {
    JarEntries entries; // The last is SOURCES_ENTRY.
    Str jar;            // From the sandbox's root.
} Build;

static Str all_sources(Arena *arena, const Analysis *analysis) {
    StrBuilder text = {.arena = arena};
    VEC_EACH (file, analysis->files)
        if (gdj_is_reported(*file))
            gdj_append(&text, (*file)->source->text);
    return gdj_built(&text);
}

static JarEntries entries_of(Arena *arena, Analysis *analysis) {
    ScriptApis scripts = {0};
    VEC_EACH (api, gdj_all_apis(arena, analysis, analysis->module->mode))
        if (gdj_is_selected((*api)->verdict))
            VEC_PUSH(arena, scripts, *api);
    JarEntries entries = {0};
    StrBuilder list = {.arena = arena};
    VEC_EACH (script, scripts) {
        gdj_add_registrar(arena, *script, scripts, &entries);
        gdj_append_format(&list, "%sgodot.registrar.%.*sRegistrar", list.length ? "\n" : "",
                          STR_ARG((*script)->registered_name));
    }
    VEC_PUSH(arena, entries, (JarEntry){STR(REGISTRAR_LIST), gdj_built(&list)});
    VEC_PUSH(arena, entries, (JarEntry){STR(SOURCES_ENTRY), all_sources(arena, analysis)});
    return entries;
}

static Build build(Sandbox *sandbox, const char *folder) {
    Arena *project_arena = gdj_arena_new(), *arena = sandbox->arena;
    Str error = STR(""), path = gdj_path_join(arena, sandbox->root, gdj_str(folder));
    Project *project = gdj_project_discover(project_arena, path, &error);
    cr_assert_not_null(project, "%.*s", STR_ARG(error));
    Workspace *workspace = gdj_workspace_new(project_arena, project, (WorkspaceOptions){0});
    gdj_workspace_update(workspace, arena);
    cr_assert_gt(workspace->analyses.count, 0, "no game in %s", folder);
    Analysis *game = workspace->analyses.items[0];
    VEC_EACH (analysis, workspace->analyses)
        game = gdj_str_equal((*analysis)->module->directory, path) ? *analysis : game;
    Str jar = gdj_path_join(arena, game->module->godot_root, STR("jvm/main.jar"));
    Build result = {entries_of(arena, game), gdj_path_relative(arena, sandbox->root, jar)};
    gdj_workspace_free(workspace);
    return result;
}

// A later entry replaces an earlier one of that name.
static Str put_entries(Str path, JarEntries entries) {
    zip_t *jar = zip_open(path.data, ZIP_CREATE, NULL);
    cr_assert_not_null(jar, "cannot open %s", path.data);
    VEC_EACH (entry, entries)
        cr_assert_geq(zip_file_add(jar, entry->location.data,
                                   zip_source_buffer(jar, entry->bytes.data, entry->bytes.length, 0),
                                   ZIP_FL_OVERWRITE | ZIP_FL_ENC_UTF_8),
                      0);
    cr_assert_eq(zip_close(jar), 0);
    return path;
}

Str gdj_write_jar(Sandbox *sandbox, const char *relative, JarEntries entries) {
    Str path = gdj_sandbox_write(sandbox, relative, STR(""));
    cr_assert_eq(remove(path.data), 0);
    return put_entries(path, entries);
}

JarEntries gdj_game_entries(Sandbox *sandbox, const char *folder) {
    return build(sandbox, folder).entries;
}

Str gdj_build_game(Sandbox *sandbox, const char *folder) {
    Build result = build(sandbox, folder);
    return gdj_write_jar(sandbox, result.jar.data, result.entries);
}

Str gdj_fast_build_game(Sandbox *sandbox, const char *folder) {
    Build result = build(sandbox, folder);
    Str path = gdj_sandbox_path(sandbox, result.jar.data);
    cr_assert_eq(gdj_disk_kind(sandbox->arena, path), DISK_FILE, "a fast build needs a full one first");
    return put_entries(path, (JarEntries){&VEC_LAST(result.entries), 1, 1});
}
