// Control flow and blocks in Kotlin and Scala. Java's are in java_statement.c.
#include "analysis/syntax/expression_parser.h"

static bool is_scala(const Tokens *tokens) {
    return tokens->lexer.language == LANGUAGE_SCALA;
}

static Expr *new_block(Tokens *tokens, Span inside) {
    Expr *block = gdj_new_expr(tokens, EXPR_BLOCK);
    block->span = block->inside = inside;
    return block;
}

Expr *gdj_take_braces(Tokens *tokens) {
    Expr *block = gdj_new_expr(tokens, EXPR_BLOCK);
    block->inside = gdj_take_brackets(tokens);
    block->span.end = tokens->previous_end;
    return block;
}

static uint32_t column_of_next(const Tokens *tokens) {
    uint32_t start = tokens->next.span.start;
    while (start > 0 && tokens->lexer.text.data[start - 1] != '\n')
        start--;
    return tokens->next.span.start - start;
}

Span gdj_take_indented(Tokens *tokens) {
    uint32_t start = tokens->next.span.start, column = column_of_next(tokens);
    do
        gdj_skip_one(tokens);
    while (!gdj_at_end(tokens) && !(tokens->next.starts_line && column_of_next(tokens) < column));
    return (Span){start, tokens->previous_end};
}

Expr *gdj_take_branch(Tokens *tokens) {
    if (gdj_at(tokens, "{"))
        return gdj_take_braces(tokens);
    if (is_scala(tokens) && tokens->next.starts_line)
        return new_block(tokens, gdj_take_indented(tokens));
    return gdj_take_expression(tokens);
}

static void add_branch(Tokens *tokens, Expr *choice, const Expr *branch) {
    VEC_PUSH(tokens->arena, choice->items, branch);
}

void gdj_add_local(Tokens *tokens, ExprVec *list, Str name) {
    Expr *local = gdj_new_expr(tokens, EXPR_LOCAL);
    local->name = name;
    VEC_PUSH(tokens->arena, *list, local);
}

static void take_component(Tokens *tokens, ExprVec *list) {
    Expr *component = gdj_new_expr(tokens, EXPR_LOCAL);
    component->name = gdj_take(tokens).text;
    if (gdj_accept(tokens, ":"))
        component->type = gdj_take_type(tokens);
    VEC_PUSH(tokens->arena, *list, component);
}

// `name: Type`, or the names that `(a, b)` destructures into. Returns the former.
static Expr *take_variable(Tokens *tokens, ExprVec *list) {
    Expr *local = gdj_new_expr(tokens, EXPR_LOCAL);
    if (gdj_at(tokens, "(")) {
        Tokens inner = gdj_tokens_within(tokens, gdj_take_brackets(tokens));
        while (!gdj_at_end(&inner)) {
            take_component(&inner, &local->items);
            if (!gdj_at_end(&inner))
                gdj_expect(&inner, ",");
        }
        if (inner.has_failed)
            gdj_fail(tokens);
    } else if (gdj_token_is_name(tokens->next)) {
        local->name = gdj_take(tokens).text;
    } else {
        gdj_fail(tokens);
    }
    if (gdj_accept(tokens, ":"))
        local->type = gdj_take_type(tokens);
    VEC_PUSH(tokens->arena, *list, local);
    return local;
}

static void take_local(Tokens *tokens, ExprVec *list) {
    Expr *local = take_variable(tokens, list);
    if (gdj_accept(tokens, "="))
        local->left = is_scala(tokens) ? gdj_take_branch(tokens) : gdj_take_expression(tokens);
    else if (!is_scala(tokens) && gdj_accept(tokens, "by"))
        gdj_take_expression(tokens);
    local->span.end = tokens->previous_end;
}

// Takes a name, or a list in brackets, and adds every name in it to the `bindings` of `owner`.
static void take_bindings(Tokens *tokens, Expr *owner) {
    int depth = 0;
    bool follows_colon = false;
    do {
        Token token = gdj_take(tokens);
        depth += gdj_token_nesting(token);
        if (gdj_token_is_name(token) && !follows_colon)
            VEC_PUSH(tokens->arena, owner->bindings, token.text);
        follows_colon = gdj_token_is(token, ":");
    } while (depth > 0 && !gdj_at_end(tokens));
}

Expr *gdj_take_function_head(Tokens *tokens) {
    Expr *function = gdj_new_expr(tokens, EXPR_FUNCTION);
    if (is_scala(tokens) && gdj_at(tokens, "(")) {
        Tokens attempt = *tokens;
        const Expr *parameters = take_variable(&attempt, &(ExprVec){0});
        function->right = attempt.has_failed ? NULL : parameters;
    }
    take_bindings(tokens, function);
    return function;
}

// Takes a pattern or condition through `arrow`, noting the names that it may bind.
static void take_pattern(Tokens *tokens, Expr *choice, const char *arrow) {
    for (int depth = 0; !gdj_at_end(tokens) && !(depth == 0 && gdj_at(tokens, arrow));) {
        Token token = gdj_take(tokens);
        depth += gdj_token_nesting(token);
        if (is_scala(tokens) && token.kind == TOKEN_WORD &&
            (token.text.data[0] < 'A' || token.text.data[0] > 'Z'))
            VEC_PUSH(tokens->arena, choice->bindings, token.text);
    }
    gdj_expect(tokens, arrow);
}

static const Expr *take_condition(Tokens *tokens) {
    if (is_scala(tokens)) {
        Tokens attempt = *tokens;
        const Expr *condition = gdj_take_expression(&attempt);
        if (gdj_accept(&attempt, "then") || gdj_accept(&attempt, "do")) {
            *tokens = attempt;
            return condition;
        }
    }
    if (!gdj_at(tokens, "("))
        gdj_fail(tokens);
    return new_block(tokens, gdj_take_brackets(tokens));
}

// `is Type` and then `follower`, or the end if that is NULL, as a test of `subject`. NULL for anything else.
static const Expr *type_test(Tokens tokens, Token subject, const char *follower) {
    if (subject.kind != TOKEN_WORD || !gdj_accept(&tokens, "is"))
        return NULL;
    Expr *test = gdj_new_expr(&tokens, EXPR_TEST), *name = gdj_new_expr(&tokens, EXPR_NAME);
    name->name = subject.text;
    test->left = name;
    test->type = gdj_take_named_type(&tokens);
    return !tokens.has_failed && (follower ? gdj_at(&tokens, follower) : gdj_at_end(&tokens)) ? test : NULL;
}

static void take_if(Tokens *tokens, Expr *choice) {
    choice->left = take_condition(tokens);
    Tokens condition = gdj_tokens_within(tokens, choice->left->inside);
    Token subject = gdj_take(&condition);
    Expr *branch = gdj_take_branch(tokens);
    branch->test = type_test(condition, subject, NULL);
    add_branch(tokens, choice, branch);
    if (gdj_accept(tokens, "else"))
        add_branch(tokens, choice, gdj_take_branch(tokens));
    else
        choice->kind = EXPR_STATEMENT;
}

// Returns the subject's name, if it has one.
static Token take_subject(Tokens *tokens, Expr *choice) {
    Tokens inner = gdj_tokens_within(tokens, gdj_take_brackets(tokens));
    if (!gdj_accept(&inner, "val"))
        return gdj_second(&inner).kind == TOKEN_END ? inner.next : (Token){0};
    Token name = inner.next;
    ExprVec declared = {0};
    inner.ignores_lines = true;
    take_local(&inner, &declared);
    if (inner.has_failed || !gdj_at_end(&inner))
        VEC_PUSH(tokens->arena, choice->bindings, name.text);
    else
        choice->left = declared.items[0];
    return name;
}

static void take_when(Tokens *tokens, Expr *choice) {
    Token subject = gdj_at(tokens, "(") ? take_subject(tokens, choice) : (Token){0};
    Tokens inner = gdj_tokens_within(tokens, gdj_take_brackets(tokens));
    while (!gdj_at_end(&inner)) {
        const Expr *test = type_test(inner, subject, "->");
        take_pattern(&inner, choice, "->");
        Expr *branch = gdj_take_branch(&inner);
        branch->test = test;
        add_branch(&inner, choice, branch);
        gdj_accept(&inner, ";");
    }
    if (inner.has_failed)
        choice->kind = EXPR_UNREADABLE;
}

Expr *gdj_take_cases(Tokens *tokens, Expr *choice) {
    choice->kind = EXPR_CHOICE;
    choice->left = NULL;
    Tokens inner = gdj_tokens_within(tokens, gdj_at(tokens, "{") ? gdj_take_brackets(tokens)
                                                                 : gdj_take_indented(tokens));
    uint32_t column = column_of_next(&inner);
    while (gdj_accept(&inner, "case")) {
        take_pattern(&inner, choice, "=>");
        uint32_t start = inner.previous_end;
        while (!gdj_at_end(&inner) &&
               !(gdj_at(&inner, "case") && (!inner.next.starts_line || column_of_next(&inner) <= column)))
            gdj_skip_one(&inner);
        add_branch(&inner, choice, new_block(&inner, (Span){start, inner.previous_end}));
    }
    if (inner.has_failed || !gdj_at_end(&inner))
        choice->kind = EXPR_UNREADABLE;
    return choice;
}

static void take_try(Tokens *tokens, Expr *choice) {
    add_branch(tokens, choice, gdj_take_branch(tokens));
    while (gdj_accept(tokens, "catch")) {
        if (is_scala(tokens)) {
            gdj_take_cases(tokens, choice);
        } else {
            take_bindings(tokens, choice);
            add_branch(tokens, choice, gdj_take_branch(tokens));
        }
    }
    if (gdj_accept(tokens, "finally"))
        choice->right = gdj_take_branch(tokens);
}

static void take_loop_body(Tokens *tokens, Expr *loop) {
    if (is_scala(tokens) && !gdj_accept(tokens, "do") && gdj_accept(tokens, "yield"))
        loop->kind = EXPR_UNREADABLE;
    add_branch(tokens, loop, gdj_take_branch(tokens));
}

static void take_while(Tokens *tokens, Expr *loop) {
    loop->left = take_condition(tokens);
    take_loop_body(tokens, loop);
}

static void take_kotlin_generator(Tokens *tokens, Expr *loop) {
    Tokens header = gdj_tokens_within(tokens, gdj_take_brackets(tokens));
    header.ignores_lines = true;
    Expr *variable = take_variable(&header, &loop->items);
    gdj_expect(&header, "in");
    const Expr *source = gdj_take_expression(&header);
    if (header.has_failed || !gdj_at_end(&header))
        loop->kind = EXPR_UNREADABLE;
    variable->right = source;
}

static void take_for(Tokens *tokens, Expr *loop) {
    if (!is_scala(tokens))
        take_kotlin_generator(tokens, loop);
    else if (gdj_token_nesting(tokens->next) > 0)
        take_bindings(tokens, loop);
    else
        while (!gdj_at_end(tokens) && !gdj_at_one_of(tokens, "do yield"))
            take_bindings(tokens, loop);
    take_loop_body(tokens, loop);
}

static void take_do_while(Tokens *tokens, Expr *loop) {
    loop->left = gdj_take_branch(tokens);
    gdj_expect(tokens, "while");
    gdj_take_brackets(tokens);
}

static void take_jump(Tokens *tokens, Expr *jump) {
    if (gdj_accept(tokens, "@"))
        jump->name = gdj_take(tokens).text;
    if (!gdj_at_end(tokens) && !tokens->next.starts_line && !gdj_at_one_of(tokens, "; , else"))
        jump->left = gdj_take_expression(tokens);
}

Expr *gdj_take_control(Tokens *tokens) {
    enum { KOTLIN = 1 << LANGUAGE_KOTLIN, BOTH = KOTLIN | 1 << LANGUAGE_SCALA };
    static const struct {
        const char *keyword;
        unsigned languages;
        ExprKind kind;
        void (*take)(Tokens *, Expr *);
    } forms[] = {
        {"if", BOTH, EXPR_CHOICE, take_if},          {"when", KOTLIN, EXPR_CHOICE, take_when},
        {"try", BOTH, EXPR_CHOICE, take_try},        {"for", BOTH, EXPR_STATEMENT, take_for},
        {"while", BOTH, EXPR_STATEMENT, take_while}, {"do", KOTLIN, EXPR_STATEMENT, take_do_while},
        {"throw", BOTH, EXPR_JUMP, take_jump},       {"return", BOTH, EXPR_JUMP, take_jump},
        {"break", KOTLIN, EXPR_JUMP, take_jump},     {"continue", KOTLIN, EXPR_JUMP, take_jump},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (forms[i].keyword[0] == tokens->next.text.data[0] &&
            (forms[i].languages >> tokens->lexer.language & 1) && gdj_at(tokens, forms[i].keyword)) {
            Expr *expr = gdj_new_expr(tokens, forms[i].kind);
            gdj_take(tokens);
            forms[i].take(tokens, expr);
            return expr;
        }
    }
    return NULL;
}

static void take_lambda_parameters(Tokens *tokens, Block *block) {
    Tokens attempt = *tokens;
    ExprVec parameters = {0};
    while (!gdj_at(&attempt, "->") && !gdj_at_end(&attempt)) {
        take_variable(&attempt, &parameters);
        if (!gdj_accept(&attempt, ","))
            break;
    }
    if (!gdj_accept(&attempt, "->"))
        return;
    *tokens = attempt;
    block->parameters = parameters;
    block->has_arrow = true;
}

// `data class Hit(...)` would otherwise pass for an infix call.
static bool at_modified_declaration(const Tokens *tokens) {
    Token second = gdj_second(tokens);
    return gdj_at(tokens, "object") ? gdj_token_is_name(second)
                                    : second.kind == TOKEN_WORD && !second.starts_line &&
                                          gdj_str_is_one_of(second.text, "fun def class val var");
}

// After Kotlin's `fun`. An extension would change what members mean, so it fails.
static void take_local_function(Tokens *tokens, ExprVec *list) {
    Expr *function = gdj_new_expr(tokens, EXPR_FUNCTION), *local = take_variable(tokens, list);
    if (!gdj_at(tokens, "("))
        gdj_fail(tokens);
    VEC_PUSH(tokens->arena, function->bindings, local->name);
    take_bindings(tokens, function);
    if (gdj_accept(tokens, ":"))
        gdj_take_type(tokens);
    function->left = gdj_accept(tokens, "=") ? gdj_take_expression(tokens) : gdj_take_branch(tokens);
    local->left = function;
    local->span.end = function->span.end = tokens->previous_end;
}

// In Scala's `{ child => a; b }` the lambda's body is the rest of the block.
static void take_block_function(Tokens *tokens, ExprVec *list) {
    Expr *function = gdj_take_function_head(tokens);
    function->left = new_block(tokens, (Span){gdj_take(tokens).span.end, tokens->lexer.end});
    function->span.end = tokens->lexer.end;
    while (!gdj_at_end(tokens))
        gdj_take(tokens);
    VEC_PUSH(tokens->arena, *list, function);
}

static void take_statement(Tokens *tokens, Block *block) {
    gdj_accept(tokens, is_scala(tokens) ? "lazy" : "lateinit");
    if (gdj_accept(tokens, "val") || gdj_accept(tokens, "var")) {
        take_local(tokens, &block->statements);
    } else if (!is_scala(tokens) && gdj_accept(tokens, "fun")) {
        take_local_function(tokens, &block->statements);
    } else if (gdj_at_function(tokens)) {
        take_block_function(tokens, &block->statements);
    } else if (is_scala(tokens) && gdj_accept(tokens, "end")) {
        gdj_take(tokens);
    } else if (gdj_at_one_of(tokens, "def class import typealias given") ||
               (gdj_token_is_name(tokens->next) && at_modified_declaration(tokens))) {
        gdj_fail(tokens); // These change what the names after them mean.
    } else {
        const Expr *statement = gdj_take_expression(tokens);
        VEC_PUSH(tokens->arena, block->statements, statement);
    }
}

Block gdj_parse_block(Arena *arena, Language language, Str text, Span inside) {
    Block block = {0};
    Tokens tokens = gdj_tokens(arena, language, text, inside);
    tokens.ignores_lines = language == LANGUAGE_JAVA;
    if (language == LANGUAGE_KOTLIN)
        take_lambda_parameters(&tokens, &block);
    while (!gdj_at_end(&tokens)) {
        if (gdj_accept(&tokens, ";"))
            continue;
        uint32_t count = block.statements.count;
        if (language == LANGUAGE_JAVA)
            gdj_take_java_statement(&tokens, &block.statements);
        else
            take_statement(&tokens, &block);
        if (language != LANGUAGE_JAVA && !gdj_at_end(&tokens) && !tokens.next.starts_line)
            gdj_expect(&tokens, ";");
        if (tokens.has_failed)
            block.statements.count = count;
    }
    block.is_unreadable = tokens.has_failed;
    return block;
}
