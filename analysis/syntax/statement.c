// Control flow and blocks in Kotlin and Scala. Only what decides a value is kept: branches and locals.
#include "analysis/syntax/expression_parser.h"

static bool is_scala(const Tokens *tokens) {
    return tokens->lexer.language == LANGUAGE_SCALA;
}

static Tokens tokens_within(const Tokens *outer, Span span) {
    Tokens inner = gdj_tokens(outer->arena, outer->lexer.language, outer->lexer.text, span);
    inner.depth = outer->depth;
    return inner;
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

static void skip_one(Tokens *tokens) {
    if (gdj_token_nesting(tokens->next) > 0)
        gdj_take_brackets(tokens);
    else
        gdj_take(tokens);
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
        skip_one(tokens);
    while (!gdj_at_end(tokens) && !(tokens->next.starts_line && column_of_next(tokens) < column));
    return (Span){start, tokens->previous_end};
}

static Expr *take_branch(Tokens *tokens) {
    if (gdj_at(tokens, "{"))
        return gdj_take_braces(tokens);
    if (is_scala(tokens) && tokens->next.starts_line)
        return new_block(tokens, gdj_take_indented(tokens));
    return gdj_take_expression(tokens);
}

static void add_branch(Tokens *tokens, Expr *choice, const Expr *branch) {
    VEC_PUSH(tokens->arena, choice->items, branch);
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

// `(val name = ...)` or `(name: Type)`, which may also bind nothing.
static void take_binding(Tokens *tokens, Expr *choice) {
    Tokens inner = tokens_within(tokens, gdj_take_brackets(tokens));
    if (gdj_accept(&inner, "val") || gdj_token_is(gdj_second(&inner), ":"))
        VEC_PUSH(tokens->arena, choice->bindings, inner.next.text);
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
    Tokens condition = tokens_within(tokens, choice->left->inside);
    Token subject = gdj_take(&condition);
    Expr *branch = take_branch(tokens);
    branch->test = type_test(condition, subject, NULL);
    add_branch(tokens, choice, branch);
    if (gdj_accept(tokens, "else"))
        add_branch(tokens, choice, take_branch(tokens));
    else
        choice->kind = EXPR_STATEMENT;
}

static void take_when(Tokens *tokens, Expr *choice) {
    Token subject = {0};
    if (gdj_at(tokens, "(")) {
        Tokens ahead = *tokens;
        gdj_take(&ahead);
        subject = gdj_token_is(gdj_second(&ahead), ")") ? ahead.next : subject;
        take_binding(tokens, choice);
    }
    Tokens inner = tokens_within(tokens, gdj_take_brackets(tokens));
    while (!gdj_at_end(&inner)) {
        const Expr *test = type_test(inner, subject, "->");
        take_pattern(&inner, choice, "->");
        Expr *branch = take_branch(&inner);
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
    Tokens inner =
        tokens_within(tokens, gdj_at(tokens, "{") ? gdj_take_brackets(tokens) : gdj_take_indented(tokens));
    uint32_t column = column_of_next(&inner);
    while (gdj_accept(&inner, "case")) {
        take_pattern(&inner, choice, "=>");
        uint32_t start = inner.previous_end;
        while (!gdj_at_end(&inner) &&
               !(gdj_at(&inner, "case") && (!inner.next.starts_line || column_of_next(&inner) <= column)))
            skip_one(&inner);
        add_branch(&inner, choice, new_block(&inner, (Span){start, inner.previous_end}));
    }
    if (inner.has_failed || !gdj_at_end(&inner))
        choice->kind = EXPR_UNREADABLE;
    return choice;
}

static void take_try(Tokens *tokens, Expr *choice) {
    add_branch(tokens, choice, take_branch(tokens));
    while (gdj_accept(tokens, "catch")) {
        if (is_scala(tokens)) {
            gdj_take_cases(tokens, choice);
        } else {
            take_binding(tokens, choice);
            add_branch(tokens, choice, take_branch(tokens));
        }
    }
    if (gdj_accept(tokens, "finally"))
        take_branch(tokens);
}

static void take_loop(Tokens *tokens, Expr *loop) {
    if (is_scala(tokens) && gdj_token_nesting(tokens->next) <= 0)
        while (!gdj_at_end(tokens) && !gdj_at_one_of(tokens, "do yield"))
            skip_one(tokens);
    else
        gdj_take_brackets(tokens);
    if (is_scala(tokens) && !gdj_accept(tokens, "do") && gdj_accept(tokens, "yield"))
        loop->kind = EXPR_UNREADABLE;
    take_branch(tokens);
}

static void take_do_while(Tokens *tokens, Expr *loop) {
    loop->left = take_branch(tokens);
    gdj_expect(tokens, "while");
    gdj_take_brackets(tokens);
}

static void take_jump(Tokens *tokens, Expr *jump) {
    if (gdj_accept(tokens, "@"))
        gdj_take(tokens);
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
        {"if", BOTH, EXPR_CHOICE, take_if},         {"when", KOTLIN, EXPR_CHOICE, take_when},
        {"try", BOTH, EXPR_CHOICE, take_try},       {"for", BOTH, EXPR_STATEMENT, take_loop},
        {"while", BOTH, EXPR_STATEMENT, take_loop}, {"do", KOTLIN, EXPR_STATEMENT, take_do_while},
        {"throw", BOTH, EXPR_JUMP, take_jump},      {"return", BOTH, EXPR_JUMP, take_jump},
        {"break", KOTLIN, EXPR_JUMP, take_jump},    {"continue", KOTLIN, EXPR_JUMP, take_jump},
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

static void add_local(Tokens *tokens, ExprVec *list, Str name) {
    Expr *local = gdj_new_expr(tokens, EXPR_LOCAL);
    local->name = name;
    VEC_PUSH(tokens->arena, *list, local);
}

// `name: Type`, or the names that `(a, b)` destructures into. Returns the former.
static Expr *take_variable(Tokens *tokens, ExprVec *list) {
    Expr *local = gdj_new_expr(tokens, EXPR_LOCAL);
    if (gdj_at(tokens, "(")) {
        Tokens inner = tokens_within(tokens, gdj_take_brackets(tokens));
        while (!gdj_at_end(&inner))
            add_local(tokens, &local->items, gdj_take(&inner).text);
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

static void take_statement(Tokens *tokens, Block *block) {
    if (gdj_accept(tokens, "val") || gdj_accept(tokens, "var")) {
        Expr *local = take_variable(tokens, &block->statements);
        if (gdj_accept(tokens, "="))
            local->left = is_scala(tokens) ? take_branch(tokens) : gdj_take_expression(tokens);
    } else if (is_scala(tokens) && gdj_accept(tokens, "end")) {
        gdj_take(tokens);
    } else if (gdj_at_one_of(tokens, "fun def class import typealias given")) {
        gdj_fail(tokens); // These change what the names after them mean.
    } else {
        const Expr *statement = gdj_take_expression(tokens);
        VEC_PUSH(tokens->arena, block->statements, statement);
    }
}

Block gdj_parse_block(Arena *arena, Language language, Str text, Span inside) {
    Block block = {0};
    Tokens tokens = gdj_tokens(arena, language, text, inside);
    if (language == LANGUAGE_KOTLIN)
        take_lambda_parameters(&tokens, &block);
    while (!gdj_at_end(&tokens)) {
        if (gdj_accept(&tokens, ";"))
            continue;
        take_statement(&tokens, &block);
        if (!gdj_at_end(&tokens) && !tokens.next.starts_line)
            gdj_expect(&tokens, ";");
    }
    block.is_unreadable = tokens.has_failed;
    return block;
}
