// What the fixes of a batch learn of the project. Private to analysis/fixes.
#ifndef GDJ_BATCH_H
#define GDJ_BATCH_H
#include "analysis/fixes/draft.h"

struct FixBatch {
    Arena *arena; // The fixes'.

    // Kept while the findings are of one file.
    const ProgramFile *file;
    Arena *file_arena;
    Map indexes; // A TextIndex by path.

    // Kept while they are of one analysis.
    struct Usages {
        Analysis *analysis;
        Arena *arena;
        Map searched_paths, assigned_names, setter_names, immutable_overrides;
        uint32_t searches;
        bool has_overrides;
    } usages;
};

// Call before each finding.
void gdj_move_batch_to(FixBatch *batch, Analysis *analysis, const ProgramFile *file);
TextIndex *gdj_index_in_batch(FixBatch *batch, const ProgramFile *file);
// It goes by the name alone, so it errs towards yes.
bool gdj_may_be_assigned(FixBatch *batch, Str property);
// Whether some subclass has a `val` or `def` in place of the property.
bool gdj_is_overridden_immutably(FixBatch *batch, const Class *class, Str property);
#endif
