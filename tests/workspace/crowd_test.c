// With many files, a live workspace forgets most members and a passing one shares the files among its twins.
// Neither changes what is said.
#include "tests/support/random.h"
#include "tests/support/templates.h"
#include "tests/workspace/live.h"

#include <uv.h>

enum { PACKAGES = 16, STEPS = 12, CHANGES_PER_STEP = 10 };

static void rewrite(Live *live, uint64_t *state, uint32_t package, uint32_t file) {
    const Template *template = &gdj_source_templates[file];
    Str text = gdj_choose_text(live->arena, gdj_random_below(state, UINT32_MAX), template);
    // What a package lacks comes from the first.
    bool is_left_out = package && gdj_random_below(state, 5) == 0;
    save(live, gdj_str_format(live->arena, "p%u/%s", package, template->name).data,
         is_left_out
             ? NULL
             : gdj_str_format(live->arena, "package p%u;\nimport p0.*;\n%s", package, text.data).data);
}

static void expect_same_as_passing_workspace(Live *live, int step) {
    Arena *project_arena = gdj_arena_new(), *arena = gdj_arena_new();
    WorkspaceOptions options = live->workspace->options;
    options.is_live = false;
    Workspace *passing = gdj_workspace_new(
        project_arena, gdj_project_discover(project_arena, live->sandbox->root, &(Str){0}), options);
    gdj_workspace_update(passing, arena);
    cr_expect_eq(passing->analyses.items[0]->twins.count > 0, uv_available_parallelism() > 1);
    const char *difference =
        gdj_first_difference(arena, gdj_snapshot(arena, live->workspace), gdj_snapshot(arena, passing));
    cr_expect_null(difference, "%s, step %d: %s", gdj_mode_name(live->mode), step, difference);
    gdj_workspace_free(passing);
    gdj_arena_free(arena);
}

static void expect_agreement(Mode mode) {
    Live live = open_live("", mode);
    uint64_t state = mode + 1;
    for (uint32_t i = 0; i < PACKAGES * SOURCE_TEMPLATE_COUNT; i++)
        rewrite(&live, &state, i / SOURCE_TEMPLATE_COUNT, i % SOURCE_TEMPLATE_COUNT);
    gdj_workspace_update(live.workspace, live.arena);
    const Program *program = live.workspace->analyses.items[0]->registration.program;
    cr_expect_lt(program->held_files.count, program->files.count / 2);
    for (int step = 1; step <= STEPS; step++) {
        for (int change = 0; change < CHANGES_PER_STEP; change++) {
            uint32_t package = change % 2 ? gdj_random_below(&state, PACKAGES) : 0;
            rewrite(&live, &state, package, gdj_random_below(&state, SOURCE_TEMPLATE_COUNT));
            gdj_workspace_update(live.workspace, live.arena);
        }
        expect_same_as_passing_workspace(&live, step);
    }
    close_live(&live);
}

Test(workspace_crowd, agrees_in_explicit) {
    expect_agreement(MODE_EXPLICIT);
}

Test(workspace_crowd, agrees_in_inferred) {
    expect_agreement(MODE_INFERRED);
}

Test(workspace_crowd, agrees_in_automatic) {
    expect_agreement(MODE_AUTOMATIC);
}
