// The fixes for a finding. They are worked out on demand, so checking never pays for them.
#ifndef GDJ_FIXES_H
#define GDJ_FIXES_H
#include "analysis/fixes/edits.h"
#include "analysis/workspace/analysis.h"

typedef enum {
    FIX_SAFE,   // Godot sees what it saw before, and other code still compiles.
    FIX_UNSAFE, // It changes what Godot sees or what the code does, or other code may have to follow.
    FIX_CHOICE, // Only the author can tell whether it is right, so it is never applied unasked.
} Safety;

typedef struct {
    Str title;
    Safety safety;
    SourceFile *file; // Not always that of the finding.
    Edits edits;      // For the version of the file that was checked.
} Fix;
typedef VEC(Fix) Fixes;

// The best first. `finding` must be a current one of `file`. The result lives in `arena`, and this clears the
// program's scratch. No fix comes from, or edits, a file that has a syntax error.
Fixes gdj_fixes(Arena *arena, Analysis *analysis, const ModuleFile *file, const Finding *finding);
const char *gdj_safety_name(Safety safety);

// Another place that the author will want to look at.
typedef struct {
    SourceFile *file; // NULL if there is none.
    Span span;
    const char *message;
} RelatedPlace;
// For a current finding of the file at `path`. It clears the scratch too.
RelatedPlace gdj_related_place(Analysis *analysis, Str path, const Finding *finding);
#endif
