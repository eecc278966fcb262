// A live workspace with a compiler report, on the sandbox. Each test plays the build itself.
#ifndef GDJ_REPORTED_H
#define GDJ_REPORTED_H
#include "analysis/compiler/report.h"
#include "analysis/project/disk.h"
#include "analysis/workspace/surveys.h"
#include "tests/cli/expect.h"
#include "tests/support/inputs.h"
#include "tests/support/workspaces.h"

#define SAMPLES "tests/compiler/samples/"
// Where the samples' logs say that they were built.
#define SAMPLE_ROOT "/home/dev/mill"

static CompilerReport *report;
static Workspace *workspace;
static BuildReview *review;

static inline void start_reporting(void) {
    open_sandbox();
    report = gdj_compiler_report_new();
}

static inline void close_workspace(void) {
    if (workspace)
        gdj_workspace_free(workspace);
    workspace = NULL;
}

static inline void drop_review(void) {
    gdj_review_free(review);
    review = NULL;
}

static inline void stop_reporting(void) {
    drop_review();
    close_workspace();
    gdj_compiler_report_free(report);
    close_sandbox();
}

static inline void open_workspace_at(Str root) {
    close_workspace();
    Arena *arena = gdj_arena_new();
    Str error = {0};
    Project *project = gdj_project_discover(arena, root, &error);
    cr_assert_not_null(project, "%.*s", STR_ARG(error));
    workspace =
        gdj_workspace_new(arena, project, (WorkspaceOptions){.is_live = true, .compiler_report = report});
    gdj_workspace_update(workspace, sandbox->arena);
    gdj_survey(workspace, &gdj_compiler_survey);
}

static inline void open_game(const char *files) {
    write_files(files);
    open_workspace_at(sandbox->root);
}

static inline void restart_process(void) {
    close_workspace();
    gdj_compiler_report_free(report);
    report = gdj_compiler_report_new();
    open_workspace_at(sandbox->root);
}

static inline Str replaced(Str text, const char *old, const char *new) {
    StrBuilder result = {.arena = sandbox->arena};
    for (ptrdiff_t at; (at = gdj_str_find(text, gdj_str(old))) >= 0;
         text = gdj_str_from(text, (size_t)at + strlen(old)))
        gdj_append_format(&result, "%.*s%s", (int)at, text.data, new);
    gdj_append(&result, text);
    return gdj_built(&result);
}

static inline Str sample_text(const char *name) {
    return gdj_input_text(sandbox->arena, gdj_str_format(sandbox->arena, SAMPLES "%s", name).data);
}

static inline void open_sample(const char *name) {
    Str folder = gdj_str_format(sandbox->arena, SAMPLES "%s/", name);
    VEC_EACH (path, gdj_input_paths(sandbox->arena,
                                    gdj_str_concat(sandbox->arena, folder, STR("src/*/*/*/*")).data))
        gdj_sandbox_write(sandbox, path->data + folder.length, gdj_input_text(sandbox->arena, path->data));
    open_game(BUILD_SCRIPT("build.gradle.kts"));
}

static inline void start_build_in(Str root) {
    drop_review();
    review = gdj_review_new(workspace, root);
    gdj_review_work(review);
}

static inline void start_build(void) {
    start_build_in(workspace->project->root);
}

// It places a single message.
static inline bool take_step(void) {
    gdj_review_work(review);
    return gdj_review_step(review, workspace, 0);
}

static inline BuildOutcome finish_review(void) {
    while (!take_step())
        continue;
    return gdj_review_outcome(review);
}

static inline BuildOutcome end_with(BuildEnd end) {
    gdj_review_end(review, &end);
    return finish_review();
}

static inline BuildOutcome end_build(int status, Str output) {
    return end_with(
        (BuildEnd){.output = replaced(output, SAMPLE_ROOT, sandbox->root.data), .exit_status = status});
}

static inline BuildOutcome build(int status, const char *output) {
    start_build();
    return end_build(status, gdj_str(output));
}

static inline void type_in(const char *name, Str text) {
    cr_assert(gdj_workspace_set_text(workspace, gdj_sandbox_path(sandbox, name), text));
}

static inline void save_as(const char *name, Str text) {
    cr_assert(gdj_workspace_read_file(workspace, gdj_sandbox_write(sandbox, name, text)));
}

// Sorted lines of `name:line:column [text]`, in bytes, or `module`; with the rule and the message if asked.
static inline Str shown(bool has_messages) {
    Arena *arena = sandbox->arena;
    StrVec lines = {0};
    gdj_workspace_update(workspace, arena);
    VEC_EACH (path, gdj_surveyed_paths(workspace, arena)) {
        Str text = gdj_workspace_text(workspace, arena, *path);
        LineIndex index = gdj_lines_index(arena, text);
        VEC_EACH (finding, gdj_workspace_findings(workspace, arena, *path)) {
            if (finding->rule != RULE_COMPILE_ERROR && finding->rule != RULE_COMPILE_WARNING &&
                finding->rule != RULE_BUILD_FAILED)
                continue;
            StrBuilder line = {.arena = arena};
            uint32_t row = gdj_lines_find(&index, finding->span.start);
            if (gdj_disk_kind(arena, *path) == DISK_FOLDER)
                gdj_append(&line, STR("module"));
            else
                gdj_append_format(&line, "%.*s:%02u:%u [%.*s]", STR_ARG(gdj_path_name(*path)), row + 1,
                                  finding->span.start - index.items[row] + 1,
                                  STR_ARG(gdj_span_text(text, finding->span)));
            if (has_messages)
                gdj_append_format(&line, " %s: %.*s", gdj_rule(finding->rule)->name,
                                  STR_ARG(finding->message));
            VEC_PUSH(arena, lines, gdj_built(&line));
        }
    }
    return gdj_sorted_list(arena, lines, "\n");
}

static inline void expect_shown(bool has_messages, const char *expected, int line) {
    Str got = shown(has_messages);
    cr_expect(gdj_str_is(got, expected), "at line %d, got:\n%.*s\nexpected:\n%s", line, STR_ARG(got),
              expected);
}
#define EXPECT_PLACES(expected) expect_shown(false, expected, __LINE__)
#define EXPECT_FINDINGS(expected) expect_shown(true, expected, __LINE__)
#endif
