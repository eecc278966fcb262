// What the parts of the expression parser share. Private to analysis/syntax.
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
// The body of a branch, a loop or a Scala lambda.
Expr *gdj_take_branch(Tokens *tokens);
void gdj_add_local(Tokens *tokens, ExprVec *list, Str name);
// Whether a Java or Scala lambda's parameters and arrow come next.
bool gdj_at_function(const Tokens *tokens);
// Takes those parameters.
Expr *gdj_take_function_head(Tokens *tokens);
// Adds the locals that it declares, or else the statement itself.
void gdj_take_java_statement(Tokens *tokens, ExprVec *list);
#endif
