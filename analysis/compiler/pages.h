// Findings together with the version of the text that their spans count in.
#ifndef GDJ_PAGES_H
#define GDJ_PAGES_H
#include "analysis/workspace/workspace.h"

typedef struct {
    Str path, text; // A folder has no text.
    Str module;     // The folder of the module that the path belongs to.
    Str root;       // Of the Gradle build that said this. Empty for warnings of earlier processes.
    bool lasts;     // These are warnings that only compiling the file again would repeat.
    Findings findings;
} Page;
typedef VEC(Page *) Pages;

Page *gdj_page_copy(Arena *arena, const Page *page);
// For lexing a source or a build script.
Language gdj_language_to_lex(Str path);
bool gdj_is_build_script(Str path);

// What the report holds for one project, until its next build ends.
typedef struct {
    uint64_t revision;
    Pages pages;
    Map by_path; // Of Pages.
} Binder;

// An empty one if there has been no build.
const Binder *gdj_binder_of(const Workspace *workspace);
#endif
