// Infers the types that Kotlin and Scala let people leave out. What is not certain is TYPE_UNKNOWN.
// For the type of a declaration, gdj_result_type is the way in.
#ifndef GDJ_INFERENCE_H
#define GDJ_INFERENCE_H
#include "analysis/jvm/callable.h"
#include "analysis/syntax/expression.h"

// A local variable, or with no name a lambda's receiver.
typedef struct Local {
    Str name;
    const Type *type; // NULL until `declaration` has been looked at.
    const Expr *declaration;
    struct Local *outer;
    struct Local *whole; // What it is destructured from, as the `component`th part.
    uint32_t component;
    uint32_t narrowed_from; // If it stands for a smart cast, where that starts to apply.
} Local;

// From each name to the Offsets at which something may smart cast it. Read on first use.
typedef struct {
    Map tests, assignments;
    bool is_read;
} CastSources;

// A plain value: copy it to enter a block.
typedef struct {
    Scope scope;
    Local *locals;
    Span whole;                // The outermost expression.
    int *fuel;                 // Overloads inside lambdas inside overloads multiply, so the work is bounded.
    CastSources *cast_sources; // Of `whole`.
} Inference;

// What a name, a member access or a call stands for.
typedef struct {
    const Type *type;         // As a value. NULL if nothing of that name was found.
    const Callable *callable; // If exactly one was chosen.
    Symbol *qualifier;        // If it names a package or class.
    const Type *lambda_type;  // What Access.lambda is passed as, if that is certain.
} Meaning;

typedef struct {
    const Expr *expr;
    const Type *type; // NULL until it is needed.
} Argument;

typedef struct {
    Str name;
    bool is_call;          // Otherwise a property is read.
    bool skips_extensions; // If there is a member of that name.
    const Type *receiver;  // NULL if none is written.
    Symbol *qualifier;     // Instead of a receiver.
    TypeVec type_arguments;
    VEC(Argument) arguments;
    const Expr *lambda; // One of them, if the caller wants Meaning.lambda_type.
} Access;

// One thing that an access could mean.
typedef struct {
    BoundCallable bound;    // Its `callable` is NULL for a candidate that takes any arguments.
    const Type *receiver;   // Given to an extension.
    const Type *fixed_type; // The result of such a candidate.
    int level;              // The lowest level with a fitting candidate decides.
} Candidate;
typedef VEC(Candidate) Candidates;

static inline Language gdj_inference_language(const Inference *inference) {
    return inference->scope.file->unit->language;
}

// inference.c
Inference gdj_start_inference(Program *program, ProgramFile *file, const Decl *decl, Span whole);
const Type *gdj_infer(const Inference *inference, const Expr *expr);
Meaning gdj_meaning(const Inference *inference, const Expr *expr);

// blocks.c
// The result of `lambda` when it is passed as `function`, whose parameters must be known, to `label`.
const Type *gdj_infer_lambda(const Inference *outer, const Expr *lambda, const Type *function, Str label);

// candidates.c
Candidates gdj_gather_candidates(const Inference *inference, const Access *access);
// Innermost first. In scratch.
TypeVec gdj_implicit_receivers(const Inference *inference);
// What a class's name means as a value: its object or companion. NULL if it has none.
const Type *gdj_object_type(Program *program, Class *class);

// overloads.c
Meaning gdj_resolve_access(const Inference *inference, Access *access);
// The type that holds both, if it is certain.
const Type *gdj_join_types(const Inference *inference, const Type *a, const Type *b);
#endif
