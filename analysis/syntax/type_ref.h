// Types as they are written, before any name is resolved.
#ifndef GDJ_TYPE_REF_H
#define GDJ_TYPE_REF_H
#include "analysis/syntax/tokens.h"

typedef enum {
    TYPE_REF_UNREADABLE, // Broken, or a form that we do not model, such as Scala's unions.
    TYPE_REF_NAMED,
    TYPE_REF_STAR,     // A wildcard without a bound. One with a bound is read as that bound.
    TYPE_REF_ARRAY,    // Java's brackets; the element is the one argument.
    TYPE_REF_FUNCTION, // The arguments are the receiver if any, the parameters, then the result.
    TYPE_REF_TUPLE,
} TypeRefKind;

typedef struct TypeRef TypeRef;
typedef VEC(const TypeRef *) TypeRefVec;

struct TypeRef {
    TypeRefKind kind;
    bool is_nullable, has_receiver, is_suspend;
    Str name; // Dotted.
    TypeRefVec arguments;
};

// Never NULL. The result lives in `arena` and may point into `text`.
const TypeRef *gdj_parse_type(Arena *arena, Language language, Str text, Span span);

const TypeRef *gdj_take_type(Tokens *tokens);
// At `<`, or `[` in Scala.
TypeRefVec gdj_take_type_arguments(Tokens *tokens);
// Without function types, whose arrow would swallow what follows a pattern or `new`.
const TypeRef *gdj_take_named_type(Tokens *tokens);
#endif
