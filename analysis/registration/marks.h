// Which of Godot's annotations a declaration has, directly or through annotations on annotations.
#ifndef GDJ_MARKS_H
#define GDJ_MARKS_H
#include "analysis/registration/registration.h"
#include "analysis/registration/verdict.h"

typedef uint32_t MarkerSet;
#define MARKER_BIT(marker) ((MarkerSet)1 << (marker))
#define HINT_MARKERS (MARKER_BIT(MARKER_NONE) - MARKER_BIT(MARKER_INT_RANGE))

// Those that show a wish to have a property registered, whether or not they carry the one that selects.
#define PROPERTY_MARKERS (MARKER_BIT(MARKER_NONE) - MARKER_BIT(MARKER_VISIBLE))
#define FUNCTION_MARKERS (MARKER_BIT(MARKER_REGISTER) | MARKER_BIT(MARKER_RPC))

// An annotation that the scanner reaches, and the written one that leads to it.
typedef struct {
    const JvmAnnotation *annotation, *written;
    Marker marker;
} Reached;
// It points into other files' facts, so it lasts for one query.
typedef VEC(Reached) ReachedList;

// A summary that may be kept: its strings are interned.
typedef struct {
    MarkerSet direct, effective;
    MarkerSet lost; // Written or carried, but hidden from the scanner.
    Reason loss;
    Str lost_name;   // The annotation to blame for that.
    Str unresolved;  // An annotation that may carry anything.
    Str rival;       // A class that makes the name of one of Godot's annotations ambiguous.
    Str lookalike;   // Someone else's annotation with the name of one of Godot's.
    Str unevaluated; // An argument that registration needs.
} Marks;

// Appends what the scanner lists for one field, method or class, in its order, and adds to `marks`.
void gdj_reach(const Registration *registration, const JvmAnnotations *annotations, ReachedList *list,
               Marks *marks);
// Appends the annotations that a class takes from its ancestors through @Inherited.
void gdj_reach_inherited(const Registration *registration, Class *class, ReachedList *list, Marks *marks);
// The one whose arguments count when `marker` is reached more than once, or NULL.
const Reached *gdj_winner(const Registration *registration, const ReachedList *list, Marker marker,
                          Mode mode);
// The scanner's order: by class name, then by the names and the text of the arguments that are written.
int gdj_compare_annotations(Arena *scratch, const JvmAnnotation *a, const JvmAnnotation *b);
// Those of `marks` that select in `mode`.
MarkerSet gdj_selecting_markers(const Registration *registration, const Marks *marks, Mode mode);

// NULL if the release has no such annotation.
static inline const char *gdj_marker_name(const Registration *registration, Marker marker) {
    return registration->target->marker_names[marker];
}
#endif
