#include "analysis/compiler/report.h"

#include "analysis/compiler/pages.h"

struct CompilerReport {
    Arena *arena;
    Map binders; // By the project's root.
    uint64_t workspace_changes;
};

CompilerReport *gdj_compiler_report_new(void) {
    Arena *arena = gdj_arena_new();
    CompilerReport *report = NEW(arena, CompilerReport);
    report->arena = arena;
    return report;
}

void gdj_compiler_report_free(CompilerReport *report) {
    if (!report)
        return;
    for (uint32_t i = 0; i < report->binders.capacity; i++)
        gdj_binder_let_go(report->binders.entries[i].value);
    gdj_arena_free(report->arena);
}

// NULL if there has been no build.
static Binder *find_binder(const Workspace *workspace) {
    const CompilerReport *report = workspace->options.compiler_report;
    return report ? gdj_map_get(&report->binders, workspace->project->root) : NULL;
}

const Binder *gdj_binder_of(const Workspace *workspace) {
    static const Binder empty;
    const Binder *binder = find_binder(workspace);
    return binder ? binder : &empty;
}

Binder *gdj_hold_binder(const Workspace *workspace) {
    Binder *binder = find_binder(workspace);
    if (!binder)
        return gdj_binder_new();
    binder->holders++;
    return binder;
}

void gdj_replace_binder(const Workspace *workspace, Binder *binder) {
    CompilerReport *report = workspace->options.compiler_report;
    Binder *old = find_binder(workspace);
    Str root = workspace->project->root;
    binder->holders++;
    binder->revision = gdj_binder_of(workspace)->revision + 1;
    gdj_map_entry(report->arena, &report->binders, old ? root : gdj_str_copy(report->arena, root))->value =
        binder;
    gdj_binder_let_go(old);
}

uint64_t *gdj_workspace_changes(const Workspace *workspace) {
    return &workspace->options.compiler_report->workspace_changes;
}
