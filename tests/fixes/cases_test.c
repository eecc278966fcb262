// Runs the before-and-after cases in tests/fixes/*.fixes, and every fix that any fixture offers.
//
//     //@ case RULE SAFETY TITLE    the rule offers this fix, which turns the `-` lines into the `+` lines
//     //@ case RULE none            the rule finds something, and offers no fix
//     //@ case RULE all             all automatic fixes together do that, and leave no finding of the rule
//     //@ mode NAME                 Inferred if left out
//     //@ target NAME               0.17 if left out
//     //@ file PATH
#include "analysis/fixes/rewrite.h"
#include "tests/support/fixture.h"
#include "tests/support/inputs.h"
#include "tests/support/workspaces.h"

typedef struct {
    Str label, rule, safety, title;
    Mode mode;
    TargetId target;
    Str before, after; // Each with its `//@ file` lines.
} Case;

typedef struct {
    Finding finding;
    Fixes fixes;
} Found;
typedef VEC(Found) FoundList;

static StrVec all_files(Arena *arena, const Workspace *workspace) {
    StrVec paths = {0};
    VEC_EACH (file, workspace->store->files)
        VEC_PUSH(arena, paths, (*file)->path);
    return paths;
}

static FoundList find_all(Arena *arena, const Workspace *workspace, bool wants_fixes) {
    FoundList found = {0};
    FixBatch *batch = gdj_fix_batch_new(arena);
    VEC_EACH (analysis, workspace->analyses)
        VEC_EACH (file, (*analysis)->files)
            VEC_EACH (finding, gdj_analysis_check(*analysis, arena, *file, (*analysis)->mode).findings)
                VEC_PUSH(arena, found,
                         (Found){*finding,
                                 wants_fixes ? gdj_fixes(batch, *analysis, *file, finding) : (Fixes){0}});
    gdj_fix_batch_free(batch);
    return found;
}

static const SourceFile *edited_file(const Workspace *workspace, const Fix *fix) {
    cr_assert_eq(fix->files.count, 1);
    return gdj_map_get(&workspace->store->by_path, fix->files.items[0].path);
}

static uint32_t count_rule(const FoundList *list, Str rule) {
    uint32_t count = 0;
    VEC_EACH (found, *list)
        count += gdj_str_is(rule, gdj_rule(found->finding.rule)->name);
    return count;
}

static uint32_t count_like(const FoundList *list, const Finding *finding) {
    uint32_t count = 0;
    VEC_EACH (found, *list)
        count += found->finding.rule == finding->rule &&
                 gdj_str_equal(found->finding.class_name, finding->class_name) &&
                 gdj_str_equal(found->finding.message, finding->message);
    return count;
}

static void apply(Arena *arena, Workspace *workspace, const Fix *fix, const char *label) {
    const SourceFile *file = edited_file(workspace, fix);
    gdj_workspace_set_text(workspace, file->path,
                           gdj_apply_edits(arena, file->text, &fix->files.items[0].edits));
    cr_assert_eq(file->unit->errors.count, 0, "%s: `%s` breaks:\n%s", label, fix->title.data,
                 file->text.data);
}

// The case's own fix. Each title on offer goes into `titles`.
static const Fix *find_fix(const Case *test, const FoundList *list, StrBuilder *titles) {
    VEC_EACH (found, *list) {
        if (!gdj_str_is(test->rule, gdj_rule(found->finding.rule)->name))
            continue;
        VEC_EACH (fix, found->fixes) {
            gdj_append_format(titles, "\n  %s %s", gdj_safety_name(fix->safety), fix->title.data);
            if (gdj_str_equal(fix->title, test->title) &&
                gdj_str_is(test->safety, gdj_safety_name(fix->safety)))
                return fix;
        }
    }
    return NULL;
}

static void run_fixes(Arena *arena, Workspace *workspace, const Case *test) {
    const char *label = test->label.data;
    StrBuilder titles = {.arena = arena};
    FoundList found = find_all(arena, workspace, true);
    const Fix *fix = find_fix(test, &found, &titles);
    StrVec files = all_files(arena, workspace);
    cr_expect_gt(count_rule(&found, test->rule), 0, "%s: nothing is found", label);
    if (gdj_str_is(test->safety, "none")) {
        cr_expect_eq(titles.length, 0, "%s: on offer:%s", label, gdj_built(&titles).data);
        return;
    }
    if (gdj_str_is(test->safety, "all")) {
        cr_expect(gdj_rewrite(arena, workspace, &files, FIX_UNSAFE).has_settled, "%s", label);
    } else {
        cr_expect_not_null(fix, "%s: on offer:%s", label, gdj_built(&titles).data);
        if (fix)
            apply(arena, workspace, fix, label);
    }
    found = find_all(arena, workspace, false);
    cr_expect_eq(count_rule(&found, test->rule) + count_rule(&found, STR("syntax-error")), 0,
                 "%s: a finding is left", label);
    cr_expect_eq(gdj_rewrite(arena, workspace, &files, FIX_UNSAFE).changed.count, 0,
                 "%s: a second run changes more", label);
}

static Str with_line_ends(Arena *arena, Str text, const char *ending) {
    StrBuilder result = {.arena = arena};
    while (text.length) {
        gdj_append(&result, gdj_str_cut(&text, '\n'));
        gdj_append(&result, gdj_str(ending));
    }
    return gdj_built(&result);
}

static void run_case(const Case *test, const char *ending) {
    Sandbox *sandbox = gdj_sandbox_new(), *expected = gdj_sandbox_new();
    Arena *arena = sandbox->arena;
    gdj_sandbox_write_all(sandbox, with_line_ends(arena, test->before, ending));
    gdj_sandbox_write_all(expected, with_line_ends(arena, test->after, ending));
    Workspace *workspace = gdj_open_sandbox(sandbox, test->target, test->mode, NULL);
    run_fixes(arena, workspace, test);
    VEC_EACH (file, workspace->store->files) {
        Str want = gdj_input_text(
            arena,
            gdj_str_concat(arena, expected->root, gdj_str_from((*file)->path, sandbox->root.length)).data);
        cr_expect(gdj_str_equal((*file)->text, want), "%s:%s", test->label.data,
                  gdj_first_difference(arena, (*file)->text, want));
    }
    gdj_workspace_free(workspace);
    gdj_sandbox_free(expected);
    gdj_sandbox_free(sandbox);
}

static Case take_case(Arena *arena, Str *rest) {
    Case test = {.title = gdj_str_from(gdj_str_cut(rest, '\n'), strlen("//@ case ")),
                 .mode = MODE_INFERRED,
                 .target = TARGET_0_17};
    test.rule = gdj_str_cut(&test.title, ' ');
    test.safety = gdj_str_cut(&test.title, ' ');
    StrBuilder before = {.arena = arena}, after = {.arena = arena};
    while (rest->length && !gdj_str_starts_with(*rest, STR("//@ case "))) {
        Str line = gdj_str_cut(rest, '\n'), name = gdj_str_after_last(line, ' ');
        bool is_old = gdj_str_starts_with(line, STR("-")), is_new = gdj_str_starts_with(line, STR("+"));
        if (gdj_str_starts_with(line, STR("//@ mode ")))
            cr_assert(gdj_mode_from_name(name, &test.mode));
        if (gdj_str_starts_with(line, STR("//@ target ")))
            cr_assert(gdj_target_from_name(name, &test.target));
        if (!is_new)
            gdj_append_format(&before, "%.*s\n", STR_ARG(gdj_str_from(line, is_old)));
        if (!is_old)
            gdj_append_format(&after, "%.*s\n", STR_ARG(gdj_str_from(line, is_new)));
    }
    test.before = gdj_built(&before);
    test.after = gdj_built(&after);
    return test;
}

ParameterizedTestParameters(fixes, give_the_expected_text) {
    return gdj_input_parameters("tests/fixes/*.fixes");
}

ParameterizedTest(Input *input, fixes, give_the_expected_text) {
    Arena *arena = gdj_arena_new();
    Str text = gdj_input_text(arena, input->path);
    LineIndex lines = gdj_lines_index(arena, text);
    cr_assert(gdj_str_starts_with(text, STR("//@ case ")));
    for (Str rest = text; rest.length;) {
        uint32_t line = gdj_lines_find(&lines, (uint32_t)(text.length - rest.length)) + 1;
        Case test = take_case(arena, &rest);
        test.label = gdj_str_format(arena, "%s:%u", input->path, line);
        run_case(&test, "\n");
        test.label = gdj_str_concat(arena, test.label, STR(" with CRLF"));
        run_case(&test, "\r\n");
    }
    gdj_arena_free(arena);
}

static void try_each_fix(Arena *arena, Workspace *workspace, const char *label) {
    FoundList before = find_all(arena, workspace, true);
    VEC_EACH (found, before) {
        VEC_EACH (fix, found->fixes) {
            const SourceFile *file = edited_file(workspace, fix);
            Str original = gdj_str_copy(arena, file->text);
            apply(arena, workspace, fix, label);
            FoundList after = find_all(arena, workspace, false);
            cr_expect_lt(count_like(&after, &found->finding), count_like(&before, &found->finding),
                         "%s: `%s` leaves: %s", label, fix->title.data, found->finding.message.data);
            gdj_workspace_set_text(workspace, file->path, original);
        }
    }
}

ParameterizedTestParameters(fixes, remove_their_findings_in_every_fixture) {
    return gdj_input_parameters(ALL_FIXTURES);
}

ParameterizedTest(Input *input, fixes, remove_their_findings_in_every_fixture) {
    Sandbox *sandbox = gdj_sandbox_new();
    Arena *arena = sandbox->arena;
    Fixture fixture = gdj_fixture_read(arena, input->path);
    gdj_sandbox_write_all(sandbox, fixture.text);
    for (Mode mode = 0; mode <= gdj_last_mode(gdj_target(fixture.target)); mode++) {
        const char *label = gdj_str_format(arena, "%s [%s]", input->path, gdj_mode_name(mode)).data;
        Workspace *workspace = gdj_open_sandbox(sandbox, fixture.target, mode, &fixture.name_mode);
        try_each_fix(arena, workspace, label);
        StrVec files = all_files(arena, workspace);
        cr_expect(gdj_rewrite(arena, workspace, &files, FIX_UNSAFE).has_settled, "%s", label);
        gdj_workspace_free(workspace);
    }
    gdj_sandbox_free(sandbox);
}
