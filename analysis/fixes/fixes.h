// The fixes for a finding. They are worked out only for those who ask, so checking need not pay for them.
#ifndef GDJ_FIXES_H
#define GDJ_FIXES_H
#include "analysis/fixes/fix.h"
#include "analysis/workspace/workspace.h"

// Keeps what the fixes for many findings have in common. No workspace may change while it lives. The fixes
// live in `arena`, and outlast it.
typedef struct FixBatch FixBatch;
FixBatch *gdj_fix_batch_new(Arena *arena);
void gdj_fix_batch_free(FixBatch *batch);

// The best first. `finding` must be a current one of `file`. The program may rest meanwhile. No fix comes
// from, or edits, a file that has a syntax error.
Fixes gdj_fixes(FixBatch *batch, Analysis *analysis, const ModuleFile *file, const Finding *finding);
// The same for any current finding at `path`, those of surveys too.
Fixes gdj_batch_fixes(FixBatch *batch, Workspace *workspace, Str path, const Finding *finding);
// Makes the above quick for an analysis that is not live, by working the fixes out during the check.
extern const Sequel gdj_fixing_sequel;
const char *gdj_safety_name(Safety safety);

// Adds the places that a current finding at `path` could not keep. It clears the scratch too.
void gdj_add_related_places(Arena *arena, Workspace *workspace, Str path, Finding *finding);
#endif
