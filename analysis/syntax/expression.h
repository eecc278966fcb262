// Expressions and statements, parsed on demand, one block at a time.
#ifndef GDJ_EXPRESSION_H
#define GDJ_EXPRESSION_H
#include "analysis/syntax/type_ref.h"

typedef enum {
    EXPR_UNREADABLE,
    EXPR_NUMBER, // For literals, `name` is the text.
    EXPR_STRING,
    EXPR_CHARACTER,
    EXPR_BOOLEAN,
    EXPR_NULL,
    EXPR_THIS, // `name` is the label, if any.
    EXPR_SUPER,
    EXPR_NAME,   // name; in Scala, with `type_arguments`
    EXPR_MEMBER, // left.name, likewise
    EXPR_CALL,   // left<type_arguments>(items), where `left` holds the type arguments
    EXPR_NEW,    // new type(items)
    EXPR_INDEX,  // left[items]
    EXPR_UNARY,  // `name` is the operator, before or after `left`.
    EXPR_BINARY, // left name right; `name` may be an infix function's.
    EXPR_CAST,   // `left` as `type`
    EXPR_TEST,   // is, in, instanceof
    // Its `left` is an if's condition or the local that a when declares; its `right`, what follows `finally`.
    EXPR_CHOICE,    // if, when, match, try or Java's ?:. `items` are the branches.
    EXPR_BLOCK,     // A block or lambda. `inside` is parsed by gdj_parse_block.
    EXPR_ARRAY,     // An array literal in an annotation.
    EXPR_OBJECT,    // An anonymous class; `type` is its only supertype, or NULL.
    EXPR_REFERENCE, // left::name; `left` may be NULL.
    EXPR_JUMP,      // throw, return, break or continue, with `left`; `name` is the label, if any.
    // An assignment, as EXPR_BINARY. Without a `name`, control flow that has no value: `items` are its parts.
    EXPR_STATEMENT,
    // A local or a lambda's parameter: `name`, with `type` or value `left` if written. In a loop's header,
    // `right` is what it runs over. `items` are the names that it is destructured into.
    EXPR_LOCAL,
    EXPR_FUNCTION, // A Java or Scala lambda, or a local function: `bindings`, and the body `left`.
                   // In Scala, `right` is a local whose items are the parameters, if they are in parentheses.
} ExprKind;

typedef struct Expr Expr;
typedef VEC(const Expr *) ExprVec;

struct Expr {
    ExprKind kind;
    bool is_safe;   // ?. or as?
    bool is_spread; // As an argument.
    bool is_lambda; // A Kotlin block that is not a branch.
    Span span, inside;
    Str name;
    Str label; // As a named argument.
    const Expr *left, *right;
    const Expr *test; // Of a Kotlin branch: `name is type`, if that alone leads here.
    const TypeRef *type;
    TypeRefVec type_arguments;
    ExprVec items;
    StrVec bindings; // Names that a pattern, a `catch` or a list of parameters may introduce.
};

typedef struct {
    ExprVec parameters; // Of a lambda.
    ExprVec statements;
    bool has_arrow;
    bool is_unreadable; // Then `statements` are those before the trouble.
} Block;

// Where the `name` of a literal, a name or a member is written. `span` may also take in parentheses.
static inline Span gdj_expr_name_span(Str text, const Expr *expr) {
    uint32_t start = (uint32_t)(expr->name.data - text.data);
    return (Span){start, start + (uint32_t)expr->name.length};
}

// Results live in `arena` and point into `text`. What cannot be parsed is EXPR_UNREADABLE.
const Expr *gdj_parse_expression(Arena *arena, Language language, Str text, Span span);
// `span` includes the parentheses, or is empty.
ExprVec gdj_parse_arguments(Arena *arena, Language language, Str text, Span span);
Block gdj_parse_block(Arena *arena, Language language, Str text, Span inside);
#endif
