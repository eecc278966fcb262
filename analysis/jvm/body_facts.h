// What a class's code does with Godot's API that the compiler cannot check. Only what is certain is listed.
// All results are in scratch, and spans are in the class's own file.
#ifndef GDJ_BODY_FACTS_H
#define GDJ_BODY_FACTS_H
#include "analysis/jvm/callable.h"

// A function that Godot will look up by name on an object of one of the project's classes.
typedef struct {
    Class *receiver; // The object may also be of a subclass.
    Str name;
    bool is_converted; // The library turns `name` into snake case first.
    bool is_rpc;
    bool is_guarded; // The code around it asks whether the function exists, or sets up its RPC by hand.
} NamedCall;

// One step of a chain that hands out a copy: `transform` or `getOrigin()`.
typedef struct {
    Span span;        // From the start of the chain through this step.
    Span name_span;   // Empty for an element, as in `points[0]`.
    Str property;     // As Kotlin spells it. Empty unless the step reads a property that has a setter.
    Str helper;       // The function whose block changes that property in place, or empty.
    const Type *type; // Of the copy.
} CopyStep;

// A change to a copy that nothing keeps.
typedef struct {
    Span whole;          // The assignment, increment or call.
    Span value;          // What is assigned, or a call's arguments. Empty for an increment.
    VEC(CopyStep) steps; // In source order. There is at least one.
} LostWrite;

// The string from which one of the class's own signals is made.
typedef struct {
    const Decl *member;
    Str name;
} SignalName;

typedef enum { FACT_NAMED_CALL, FACT_LOST_WRITE, FACT_SIGNAL_NAME } BodyFactKind;

typedef struct {
    BodyFactKind kind;
    Span span; // The reference or string literal; for a write, what is assigned to or called.
    union {
        NamedCall call;
        LostWrite write;
        SignalName signal;
    };
} BodyFact;
typedef VEC(BodyFact) BodyFacts;

BodyFacts gdj_body_facts(Program *program, Class *class);
// Those in the code of one member or accessor.
BodyFacts gdj_facts_in_body(Program *program, ProgramFile *file, const Decl *decl);
// The one among them with exactly this span, or NULL.
const BodyFact *gdj_body_fact_at(Program *program, ProgramFile *file, const Decl *decl, Span span);
#endif
