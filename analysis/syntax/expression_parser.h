// What the two halves of the expression parser share. Private to analysis/syntax.
#ifndef GDJ_EXPRESSION_PARSER_H
#define GDJ_EXPRESSION_PARSER_H
#include "analysis/syntax/expression.h"

// Starts at the next token.
Expr *gdj_new_expr(Tokens *tokens, ExprKind kind);
Expr *gdj_take_expression(Tokens *tokens);
// At `{`.
Expr *gdj_take_braces(Tokens *tokens);
// The expression that starts with a control keyword, or NULL if the next token is not one.
Expr *gdj_take_control(Tokens *tokens);
// The lines from here that are indented at least as far as the first.
Span gdj_take_indented(Tokens *tokens);
// After Scala's `match`.
Expr *gdj_take_cases(Tokens *tokens, Expr *choice);
#endif
