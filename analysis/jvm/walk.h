// Goes down through a declaration's code to a few places, keeping track of what is in scope on the way.
#ifndef GDJ_WALK_H
#define GDJ_WALK_H
#include "analysis/jvm/inference.h"
#include "analysis/syntax/landmarks.h"

typedef struct {
    Offsets landmarks;
    // Called for each expression that holds a landmark, the outer ones first. If `is_discarded`, its value is
    // certainly not used.
    void (*visit)(void *context, const Inference *inference, const Expr *expr, bool is_discarded);
    void *context;
} Walk;

// `code` is the value or the body of `decl`. What cannot be read is passed over, and so are local classes.
void gdj_walk(Program *program, ProgramFile *file, const Decl *decl, Span code, const Walk *walk);
// For a lambda that is passed as `function`.
void gdj_walk_lambda(const Inference *inference, const Expr *lambda, const Type *function, const Walk *walk);
#endif
