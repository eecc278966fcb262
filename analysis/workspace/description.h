// Everything that reports, `explain` and hover say of one declaration in one mode.
#ifndef GDJ_DESCRIPTION_H
#define GDJ_DESCRIPTION_H
#include "analysis/registration/reasons.h"
#include "analysis/workspace/analysis.h"

// A class, or one of its members. It holds until the analysis changes.
typedef struct {
    Analysis *analysis;
    Class *class;
    const Member *member; // NULL for the class itself.
} Declaration;
typedef VEC(Declaration) Declarations;

typedef struct {
    DeclarationKind kind;
    Str name; // In the source.
    Span span;
    Verdict verdict;
    Explanation explanation;
    Str godot_name;
    // What Godot gets or would get: `Player extends Node2D`, `health: int`, `heal(amount: int) -> bool`.
    Str signature;
    Str details; // Such as "exported, read-only, RANGE 0,100". May be empty.
} Description;

// The strings are in the program's scratch.
Description gdj_describe(Declaration declaration, Mode mode);
Verdict gdj_verdict_of(Declaration declaration, Mode mode);
Source gdj_source_of(Declaration declaration);
// The members that are listed in `mode`, in source order. In `arena`.
Declarations gdj_listed_members(Arena *arena, Analysis *analysis, Class *class, Mode mode);
// What is declared by the name at `offset` of the file, as listed in the module's mode. In `arena`.
Declarations gdj_declarations_at(Arena *arena, Analysis *analysis, const ModuleFile *file, uint32_t offset);

static inline const ModuleFile *gdj_file_of(Declaration declaration) {
    return declaration.class->file->owner;
}
#endif
