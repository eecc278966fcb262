// The comment that silences one finding.
#ifndef GDJ_SILENCE_H
#define GDJ_SILENCE_H
#include "analysis/fixes/fix.h"
#include "analysis/workspace/workspace.h"

// For a current finding at `path`. False where no comment would work, or where the finding will pass by
// itself. The result lives in `arena`.
bool gdj_silencing_fix(Arena *arena, Workspace *workspace, Str path, const Finding *finding, Fix *fix);
#endif
