// The policy for classes: which are candidates, which each mode selects, and under what name.
#ifndef GDJ_SCRIPT_H
#define GDJ_SCRIPT_H
#include "analysis/registration/marks.h"

// It depends on headers alone, so an edit to a member leaves it be.
typedef struct {
    Marks marks;
    Verdict verdicts[MODE_COUNT];
    Str names[MODE_COUNT]; // What Godot would call it. Interned.
    bool is_tool[MODE_COUNT];
    bool is_candidate;
    bool passes_annotations_down; // It or an ancestor has an @Inherited annotation.
} Script;

// For any class from source or from a class file, script or not.
const Script *gdj_script(const Registration *registration, Class *class);
// The annotations of the class itself. In scratch.
ReachedList gdj_class_reached(const Registration *registration, Class *class);

// Why something that lacks `marker` in `mode` does, given the annotations that it has.
Verdict gdj_verdict_without(const Registration *registration, const Marks *marks, Marker marker);
// Selected for the sake of `marker`, which is among those reached.
Verdict gdj_verdict_with(const ReachedList *reached, const Marks *marks, Marker marker);
#endif
