// Whatever a live workspace has been through, it says what a fresh one says.
#include "tests/support/random.h"
#include "tests/support/templates.h"
#include "tests/workspace/live.h"

#include <criterion/parameterized.h>

enum { STEPS = 150, MOST_CHANGES_PER_STEP = 3 };

// Replays the choices of `version`, so that a file can also be changed in its layout alone.
static void change_file(Live *live, uint64_t *state, size_t file, uint64_t *version) {
    enum { DELETE, BREAK_OFF, MOVE, MOVE_AND_TYPE, TYPE, KINDS = 10 };
    const char *name = gdj_source_templates[file].name;
    uint32_t kind = gdj_random_below(state, KINDS);
    bool is_move = kind == MOVE || kind == MOVE_AND_TYPE;
    *version = is_move ? *version : gdj_random_below(state, UINT32_MAX);
    Str text = gdj_choose_text(live->arena, *version, &gdj_source_templates[file]);
    size_t length = kind == BREAK_OFF ? gdj_random_below(state, text.length) : text.length;
    text = gdj_str_format(live->arena, "%s%.*s", is_move ? "// Moved.\n" : "", (int)length, text.data);
    if (kind == TYPE || kind == MOVE_AND_TYPE) {
        gdj_sandbox_write(live->sandbox, name, text);
        type_text(live, name, text);
    } else {
        save(live, name, kind == DELETE ? NULL : text.data);
    }
}

static void expect_no_trace_of_history(uint64_t seed, Mode mode) {
    Live live = open_live("", mode);
    uint64_t state = seed, versions[SOURCE_TEMPLATE_COUNT] = {0};
    const char *difference = NULL;
    for (int step = 0; step < STEPS && !difference; step++) {
        for (uint32_t left = 1 + gdj_random_below(&state, MOST_CHANGES_PER_STEP); left > 0; left--) {
            uint32_t file = gdj_random_below(&state, SOURCE_TEMPLATE_COUNT);
            change_file(&live, &state, file, &versions[file]);
        }
        gdj_shed_old_names(live.workspace);
        gdj_workspace_update(live.workspace, live.arena);
        // A comparison fills every memo, so some steps go without.
        difference = gdj_random_below(&state, 3) ? difference_from_fresh(&live) : NULL;
        cr_expect_null(difference, "seed %u, %s, step %d: %s", (unsigned)seed, gdj_mode_name(mode), step,
                       difference);
    }
    close_live(&live);
}

ParameterizedTestParameters(workspace_history, leaves_no_trace) {
    static unsigned seeds[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    return cr_make_param_array(unsigned, seeds, COUNT_OF(seeds));
}

ParameterizedTest(const unsigned *seed, workspace_history, leaves_no_trace) {
    expect_no_trace_of_history(*seed, (Mode)(*seed % MODE_COUNT));
}

// The compiler rejects such a cycle, but it comes and goes while one types.
Test(workspace_history, does_not_decide_what_is_blamed_for_a_cycle) {
    Live live = open_live("", MODE_INFERRED);
    save(&live, "B.kt", GODOT "@Script class B : Node() { @Export var b = A().a }\n");
    save(&live, "A.kt", GODOT "@Script class A : Node() { @Export var a = B().b }\n");
    gdj_workspace_update(live.workspace, live.arena);
    const char *difference = difference_from_fresh(&live);
    cr_expect_null(difference, "%s", difference);
    close_live(&live);
}

Test(workspace_history, does_not_keep_every_name_that_was_ever_typed) {
    enum { EDITS = 400, NAME_BYTES = 20000 };
    static const char *const text = GODOT "@Script class A : Node() { @Export var a = 1 }\n";
    Live live = open_live("", MODE_INFERRED);
    save(&live, "A.kt", text);
    for (int edit = 0; edit < EDITS; edit++) {
        type_text(&live, "B.kt", gdj_str_format(live.arena, "class B : Name%0*d()\n", NAME_BYTES, edit));
        gdj_shed_old_names(live.workspace);
        gdj_workspace_update(live.workspace, live.arena);
    }
    cr_expect_lt(gdj_arena_size(live.workspace->analyses.items[0]->registration.program->arena),
                 EDITS * NAME_BYTES / 2);
    save(&live, "B.kt", NULL);
    gdj_workspace_update(live.workspace, live.arena);
    cr_expect_null(difference_from_fresh(&live));
    close_live(&live);
}
