// Findings together with the version of the text that their spans count in.
#ifndef GDJ_COMPILER_PAGES_H
#define GDJ_COMPILER_PAGES_H
#include "analysis/workspace/workspace.h"

#include <stdatomic.h>

typedef struct {
    Str path, text; // A folder has no text.
    Str module;     // The folder of the module that the path belongs to.
    Str root;       // Of the Gradle build that said this. Empty for warnings of earlier processes.
    bool lasts;     // These are warnings that only compiling the file again would repeat.
    Findings findings;
} Page;
typedef VEC(Page *) Pages;

// What the report holds for one project, until its next build ends.
typedef struct {
    Arena *arena;
    atomic_uint holders;
    uint64_t revision;
    uint64_t jars; // From gdj_standing_jars, when the last one ended.
    Pages pages;
    Map by_path; // Of Pages.
} Binder;

// The caller holds it.
Binder *gdj_binder_new(void);
// It takes a copy.
void gdj_binder_add(Binder *binder, const Page *page);
// The last holder to let go frees it, on any thread. Accepts NULL.
void gdj_binder_let_go(Binder *binder);

// -- report.c
// An empty one if there has been no build.
const Binder *gdj_binder_of(const Workspace *workspace);
// The same, held for the caller. Any thread may read it.
Binder *gdj_hold_binder(const Workspace *workspace);
// The report holds it too from now on.
void gdj_replace_binder(const Workspace *workspace, Binder *binder);
// It rises when a workspace starts or checks a source again, and what pointed into one must be dropped.
uint64_t *gdj_workspace_changes(const Workspace *workspace);
#endif
