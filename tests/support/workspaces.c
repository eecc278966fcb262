#include "tests/support/workspaces.h"

#include "analysis/workspace/script_api.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <stdlib.h>

Workspace *gdj_open_sandbox(Sandbox *sandbox, TargetId target, Mode mode, const NameMode *name_mode) {
    Arena *arena = gdj_arena_new();
    Str error = {0};
    Project *project = gdj_project_discover(arena, sandbox->root, &error);
    cr_assert_not_null(project, "%.*s", STR_ARG(error));
    VEC_EACH (module, project->modules)
        (*module)->name_mode = name_mode ? *name_mode : (*module)->name_mode;
    WorkspaceOptions options = {
        .has_mode = true, .mode = mode, .has_target = true, .target = target, .is_live = true};
    Workspace *workspace = gdj_workspace_new(arena, project, options);
    gdj_workspace_update(workspace, sandbox->arena);
    return workspace;
}

Declarations gdj_declarations_in(Arena *arena, Workspace *workspace, Str path, Mode mode) {
    Declarations all = {0};
    VEC_EACH (analysis, workspace->analyses) {
        const ModuleFile *file = gdj_map_get(&(*analysis)->files_by_path, path);
        if (!file || !gdj_is_reported(file))
            continue;
        VEC_EACH (class, file->declared->classes) {
            if (!gdj_is_reportable(*class))
                continue;
            VEC_PUSH(arena, all, (Declaration){*analysis, *class, NULL});
            Declarations members = gdj_listed_members(arena, *analysis, *class, mode);
            VEC_EACH (member, members)
                VEC_PUSH(arena, all, *member);
        }
    }
    return all;
}

Str gdj_description_line(Arena *arena, Declaration declaration, Mode mode) {
    Description about = gdj_describe(declaration, mode);
    return gdj_str_format(arena, "%s %s %.*s.%.*s is %s as %.*s with %.*s, because %.*s", gdj_mode_name(mode),
                          gdj_kind_name(about.kind), STR_ARG(declaration.class->symbol->name),
                          STR_ARG(about.name), gdj_reason_name(about.verdict.reason),
                          STR_ARG(about.signature), STR_ARG(about.details), STR_ARG(about.explanation.why));
}

static Str file_snapshot(Arena *arena, Workspace *workspace, Analysis *analysis, const ModuleFile *file) {
    StrBuilder text = {.arena = arena};
    Str path = file->source->path, name = gdj_str_after_last(path, '/');
    gdj_append_format(&text, "%.*s: %u scripts, %u unknown\n", STR_ARG(path), file->check.script_count,
                      file->check.unknown_count);
    VEC_EACH_VALUE (api, gdj_file_apis(arena, analysis, file, analysis->mode))
        gdj_append_format(&text, "%.*s has the API %" PRIx64 "\n", STR_ARG(api->qualified_name), api->digest);
    Findings findings = gdj_workspace_findings(workspace, arena, path);
    VEC_EACH (finding, findings)
        gdj_append_format(&text, "%.*s %u-%u %s[%s] %.*s %.*s: %.*s\n", STR_ARG(name), finding->span.start,
                          finding->span.end, gdj_severity_name(finding->severity),
                          gdj_rule(finding->rule)->name, STR_ARG(finding->class_name),
                          STR_ARG(finding->member), STR_ARG(finding->message));
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        Declarations declarations = gdj_declarations_in(arena, workspace, path, mode);
        VEC_EACH (declaration, declarations)
            gdj_append_format(&text, "%.*s %u %s\n", STR_ARG(name),
                              gdj_source_of(*declaration).name_span.start,
                              gdj_description_line(arena, *declaration, mode).data);
    }
    return gdj_built(&text);
}

Str gdj_snapshot(Arena *arena, Workspace *workspace) {
    StrVec files = {0};
    VEC_EACH (analysis, workspace->analyses) {
        VEC_EACH (file, (*analysis)->files)
            if ((*file)->is_present || (*file)->check.findings.count)
                VEC_PUSH(arena, files, file_snapshot(arena, workspace, *analysis, *file));
        gdj_program_clear_scratch((*analysis)->registration.program);
    }
    return gdj_sorted_list(arena, files, "");
}

const char *gdj_first_difference(Arena *arena, Str got, Str want) {
    while (got.length || want.length) {
        Str own = gdj_str_cut(&got, '\n'), expected = gdj_str_cut(&want, '\n');
        if (!gdj_str_equal(own, expected))
            return gdj_str_format(arena, "\n       got: %.*s\n  expected: %.*s", STR_ARG(own),
                                  STR_ARG(expected))
                .data;
    }
    return NULL;
}

Str gdj_sorted_list(Arena *arena, StrVec items, const char *separator) {
    if (items.count)
        qsort(items.items, items.count, sizeof(Str), gdj_str_order);
    StrBuilder list = {.arena = arena};
    VEC_EACH (item, items)
        gdj_append_format(&list, "%s%.*s", item == items.items ? "" : separator, STR_ARG(*item));
    return gdj_built(&list);
}

Fixes gdj_workspace_fixes(Arena *arena, Workspace *workspace, Str path, const Finding *finding) {
    FixBatch *batch = gdj_fix_batch_new(arena);
    Fixes fixes = gdj_batch_fixes(batch, workspace, path, finding);
    gdj_fix_batch_free(batch);
    return fixes;
}
