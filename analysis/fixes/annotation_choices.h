// Godot's annotations, as they would have to be written where one is being typed.
#ifndef GDJ_ANNOTATION_CHOICES_H
#define GDJ_ANNOTATION_CHOICES_H
#include "analysis/fixes/edits.h"
#include "analysis/workspace/analysis.h"

typedef struct {
    Str name;
    Str spelling; // Qualified or an alias, where the name would mean something else.
    Edits imports;
    const char *purpose;
} AnnotationChoice;
typedef VEC(AnnotationChoice) AnnotationChoices;

// None unless `offset` follows an `@`, or is in the name after one. `*typed` is then that name, which may be
// empty. The result lives in `arena`, and this clears the program's scratch.
AnnotationChoices gdj_annotation_choices(Arena *arena, Analysis *analysis, const ModuleFile *file,
                                         uint32_t offset, Span *typed);
#endif
