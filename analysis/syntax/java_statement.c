// Java's statements, as far as needed to tell which locals are in scope at each expression.
// A statement that cannot be read ends at its semicolon, so it spoils only the names that it mentions.
#include "analysis/syntax/expression_parser.h"

// Without its terminator, which is left next.
static Tokens take_until(Tokens *tokens, const char *terminators) {
    uint32_t start = tokens->next.span.start;
    while (!gdj_at_end(tokens) && !gdj_at_one_of(tokens, terminators))
        gdj_skip_one(tokens);
    return gdj_tokens_within(tokens, (Span){start, tokens->next.span.start});
}

// Declares, without a type, each name that might be a new variable.
static void add_possible_locals(Tokens tokens, ExprVec *list) {
    while (!gdj_at_end(&tokens)) {
        Token token = gdj_take(&tokens);
        if (gdj_token_is_name(token) && !gdj_at_one_of(&tokens, "( ."))
            gdj_add_local(&tokens, list, token.text);
    }
}

// Where a pattern's variable is in scope depends on the flow, so it counts for the rest of the block.
static void add_pattern_variables(Tokens tokens, ExprVec *list) {
    if (!gdj_str_contains(gdj_str_slice(tokens.lexer.text, tokens.next.span.start, tokens.lexer.end),
                          STR("instanceof")))
        return;
    while (!gdj_at_end(&tokens)) {
        if (!gdj_token_is(gdj_take(&tokens), "instanceof"))
            continue;
        gdj_accept(&tokens, "final");
        gdj_take_type(&tokens);
        if (gdj_at(&tokens, "("))
            add_possible_locals(gdj_tokens_within(&tokens, gdj_take_brackets(&tokens)), list);
        else if (gdj_token_is_name(tokens.next))
            gdj_add_local(&tokens, list, tokens.next.text);
    }
}

// Takes the type if a declaration starts here; otherwise NULL.
static const TypeRef *accept_declared_type(Tokens *tokens) {
    Tokens attempt = *tokens;
    gdj_accept(&attempt, "final");
    const TypeRef *type = gdj_take_type(&attempt);
    if (!gdj_token_is_name(attempt.next) || gdj_at(tokens, "new") || gdj_at(&attempt, "instanceof"))
        return NULL;
    *tokens = attempt;
    return type;
}

static const Expr *take_declarator(Tokens *tokens, const TypeRef *type) {
    Expr *local = gdj_new_expr(tokens, EXPR_LOCAL);
    local->name = gdj_take(tokens).text;
    local->type = gdj_str_is(type->name, "var") ? NULL : type;
    if (gdj_accept(tokens, "="))
        local->left = gdj_take_expression(tokens);
    else if (gdj_accept(tokens, ":"))
        local->right = gdj_take_expression(tokens);
    local->span.end = tokens->previous_end;
    return local;
}

// All of `whole` is a declaration or a list of expressions.
static void read_simple(Tokens whole, ExprVec *list) {
    Tokens tokens = whole;
    uint32_t count = list->count;
    const TypeRef *type = accept_declared_type(&tokens);
    while (!gdj_at_end(&tokens)) {
        const Expr *part = type ? take_declarator(&tokens, type) : gdj_take_expression(&tokens);
        VEC_PUSH(tokens.arena, *list, part);
        if (!gdj_at_end(&tokens))
            gdj_expect(&tokens, ",");
    }
    if (tokens.has_failed) {
        list->count = count;
        add_possible_locals(whole, list);
    }
}

static void take_simple(Tokens *tokens, ExprVec *list) {
    Tokens simple = take_until(tokens, ";");
    gdj_accept(tokens, ";");
    add_pattern_variables(simple, list);
    read_simple(simple, list);
}

// A keyword, perhaps a header in parentheses, and a body. An `else` or a `catch` counts as one more of these.
static void take_control(Tokens *tokens, ExprVec *list) {
    Expr *control = gdj_new_expr(tokens, EXPR_STATEMENT);
    bool is_bare = gdj_at_one_of(tokens, "else do finally");
    gdj_take(tokens);
    if (!is_bare && gdj_at(tokens, "(")) {
        Tokens header = gdj_tokens_within(tokens, gdj_take_brackets(tokens));
        add_pattern_variables(header, list);
        while (!gdj_at_end(&header))
            take_simple(&header, &control->items);
    }
    // A long chain of `else if` stays flat.
    if (!(is_bare && gdj_at(tokens, "if")))
        gdj_take_java_statement(tokens, &control->items);
    control->span.end = tokens->previous_end;
    VEC_PUSH(tokens->arena, *list, control);
}

static bool at_class(const Tokens *tokens) {
    Token second = gdj_second(tokens);
    return gdj_at_one_of(tokens, "class interface enum abstract static @") || gdj_token_is(second, "class") ||
           (gdj_at(tokens, "record") && gdj_token_is_name(second));
}

void gdj_take_java_statement(Tokens *tokens, ExprVec *list) {
    gdj_descend(tokens);
    if (gdj_at(tokens, "{")) {
        const Expr *block = gdj_take_braces(tokens);
        VEC_PUSH(tokens->arena, *list, block);
    } else if (gdj_at_one_of(tokens, "if else for while do switch try catch finally synchronized")) {
        take_control(tokens, list);
    } else if (gdj_at_one_of(tokens, "case default") || gdj_token_is(gdj_second(tokens), ":")) {
        add_possible_locals(take_until(tokens, ": ->"), list);
        gdj_take(tokens);
    } else if (at_class(tokens)) {
        gdj_fail(tokens); // It changes what the names after it mean.
    } else {
        if (gdj_at_one_of(tokens, "return throw yield assert break continue"))
            gdj_take(tokens);
        take_simple(tokens, list);
    }
    tokens->depth--;
}
