// Notes each path in a project at which anything happens during one build, however briefly.
#ifndef GDJ_LOOKOUT_H
#define GDJ_LOOKOUT_H
#include "analysis/project/project.h"

#include <uv.h>

typedef struct Lookout Lookout;

// It keeps no pointer into `project`. A folder that cannot be watched costs only precision.
Lookout *gdj_lookout_new(uv_loop_t *loop, const Project *project, Str gradle_root);
// As the project spells them. They hold until the loop runs.
const StrVec *gdj_touched_paths(const Lookout *lookout);
// Accepts NULL. The loop must run on.
void gdj_lookout_close(Lookout *lookout);
#endif
