// The findings about an editor's mode that is not the build's.
#ifndef GDJ_MISMATCH_H
#define GDJ_MISMATCH_H
#include "analysis/ide/comparison.h"

typedef enum { CULPRIT_EDITOR, CULPRIT_INTELLIJ, CULPRIT_ASSUMED_INTELLIJ } Culprit;

typedef struct {
    Culprit culprit;
    const Comparison *comparison;
    const Origin *statement; // In the Gradle files.
    Str module_path;         // Empty if the project has one game.
    uint32_t most_places;    // That it lists.
} Mismatch;

// These live in `arena`, or as long as the comparison stays as it is.
Finding gdj_mismatch_finding(Arena *arena, const Mismatch *mismatch);
Finding gdj_difference_finding(Arena *arena, const Mismatch *mismatch, const Difference *difference);
// Whether it is a `mode-mismatch` about the setting `gdjls.mode`, which only the editor can change.
bool gdj_blames_editor(const Finding *finding);
#endif
