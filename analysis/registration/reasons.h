// Verdicts in words. Reports, `explain`, hover and the rules all use these sentences.
#ifndef GDJ_REASONS_H
#define GDJ_REASONS_H
#include "analysis/registration/target.h"
#include "analysis/registration/verdict.h"
#include "analysis/syntax/language.h"

// Lower-case clauses without a full stop. Code is in backticks.
typedef struct {
    Str why;
    Str advice; // What to write to get it selected. Empty if it is, or if there is nothing to say.
} Explanation;

Explanation gdj_explain_verdict(Arena *arena, Verdict verdict, DeclarationKind kind, Mode mode,
                                Language language);
// "why; advice".
Str gdj_explanation_text(Arena *arena, Explanation explanation);
// What it means to pass `stage`, or NULL if declarations of this kind do not go through it.
const char *gdj_stage_text(Stage stage, DeclarationKind kind);
#endif
