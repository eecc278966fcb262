// What the projects depend on in the file system, and what a change there means. All paths are identities.
#ifndef GDJ_LAYOUT_H
#define GDJ_LAYOUT_H
#include "lsp/server/projects.h"

typedef enum { CHANGE_NONE, CHANGE_SURVEYED, CHANGE_SOURCE, CHANGE_LAYOUT } ChangeKind;

// The zero value is empty.
typedef struct {
    PathSet folders;  // To be watched.
    PathSet triggers; // Any change to one of these needs a new discovery.
    PathSet surveyed; // Folders that surveys read or wait for.
    PathSet builds;   // Nested builds that discovery has seen.
} Layout;

void gdj_layout_update(Layout *layout, Arena *arena, const Projects *projects);
void gdj_layout_free(Layout *layout);
ChangeKind gdj_classify_change(const Layout *layout, const Projects *projects, Arena *arena, Str path);
// Whether it is a build script or the like, or lies in or above a folder of sources that are not generated.
bool gdj_is_handwritten(const Projects *projects, Arena *arena, Str path);
#endif
