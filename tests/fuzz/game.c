#include "tests/fuzz/fuzz.h"

#include "analysis/workspace/surveys.h"
#include "tests/scenes/marked.h"
#include "tests/support/workspaces.h"

// clang-format off
const char gdj_fuzzed_game[] = NEW_GAME PLAYER PLAYER_SCENE "lives = 2\n";
// clang-format on

void gdj_remove_script(Trial trial) {
    REQUIRE(remove(gdj_sandbox_path(trial.game, "src/main/kotlin/Player.kt").data) == 0);
}

Workspace *gdj_open_game(Trial trial, WorkspaceOptions options) {
    Arena *arena = gdj_arena_new();
    Project *project = gdj_project_discover(arena, trial.game->root, &(Str){0});
    REQUIRE(project);
    options.is_live = !options.reads_classes;
    return gdj_workspace_new(arena, project, options);
}

static void require_sound_edits(Arena *arena, Workspace *workspace, const FileEdits *file) {
    uint32_t end = 0;
    VEC_EACH (edit, file->edits) {
        REQUIRE(end <= edit->span.start && edit->span.start <= edit->span.end);
        end = edit->span.end;
    }
    // A scene's text may be abridged.
    const SourceFile *source = gdj_map_get(&workspace->store->by_path, file->path);
    if (source)
        gdj_apply_edits(arena, source->text, &file->edits);
}

static void exhaust_file(Arena *arena, Workspace *workspace, Str path) {
    VEC_EACH (finding, gdj_workspace_findings(workspace, arena, path)) {
        REQUIRE(finding->message.length && finding->span.start <= finding->span.end);
        REQUIRE(finding->span.end <= gdj_workspace_text(workspace, arena, path).length);
        gdj_add_related_places(arena, workspace, path, finding);
        VEC_EACH (fix, gdj_workspace_fixes(arena, workspace, path, finding))
            VEC_EACH (file, fix->files)
                require_sound_edits(arena, workspace, file);
    }
}

void gdj_exhaust_workspace(Trial trial, Workspace *workspace) {
    gdj_workspace_update(workspace, trial.arena);
    VEC_EACH (source, workspace->store->files)
        exhaust_file(trial.arena, workspace, (*source)->path);
    VEC_EACH (setting, workspace->setting_findings)
        exhaust_file(trial.arena, workspace, setting->path);
    VEC_EACH (path, gdj_surveyed_paths(workspace, trial.arena))
        exhaust_file(trial.arena, workspace, *path);
    gdj_workspace_free(workspace);
}
