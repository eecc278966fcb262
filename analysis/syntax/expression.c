// Operands and operators, by precedence climbing. Control flow and blocks are in statement.c.
#include "analysis/syntax/expression_parser.h"

static Expr *take_unary(Tokens *tokens);

Expr *gdj_new_expr(Tokens *tokens, ExprKind kind) {
    Expr *expr = NEW(tokens->arena, Expr);
    expr->kind = kind;
    expr->span = tokens->next.span;
    return expr;
}

static Expr *wrap(Tokens *tokens, ExprKind kind, const Expr *left) {
    Expr *expr = gdj_new_expr(tokens, kind);
    expr->span.start = left->span.start;
    expr->left = left;
    return expr;
}

static Language language_of(const Tokens *tokens) {
    return tokens->lexer.language;
}

static Expr *take_argument(Tokens *tokens) {
    Str label = {0};
    if (gdj_token_is_name(tokens->next) && gdj_token_is(gdj_second(tokens), "=")) {
        label = gdj_take(tokens).text;
        gdj_take(tokens);
    }
    bool is_spread = gdj_accept(tokens, "*");
    Expr *argument = gdj_take_expression(tokens);
    argument->label = label;
    argument->is_spread = is_spread;
    return argument;
}

// At the opening bracket. An argument that cannot be read spoils only this list.
static void take_items(Tokens *tokens, ExprVec *items) {
    Tokens list = gdj_tokens_within(tokens, gdj_take_brackets(tokens));
    list.ignores_lines = true;
    while (!gdj_at_end(&list)) {
        Expr *item = take_argument(&list);
        if (!gdj_at_end(&list))
            gdj_expect(&list, ",");
        if (list.has_failed)
            *item = (Expr){.span = item->span, .label = item->label, .is_spread = true};
        VEC_PUSH(tokens->arena, *items, item);
    }
}

static Expr *take_list(Tokens *tokens, Expr *expr) {
    take_items(tokens, &expr->items);
    return expr;
}

static bool at_java_cast(const Tokens *tokens) {
    Token name = gdj_second(tokens);
    if (language_of(tokens) != LANGUAGE_JAVA || name.kind != TOKEN_WORD)
        return false;
    if (gdj_str_is_one_of(name.text, "byte short int long float double char boolean"))
        return true;
    Tokens ahead = *tokens;
    gdj_take(&ahead);
    gdj_take_type(&ahead);
    return gdj_accept(&ahead, ")") && !gdj_at_end(&ahead) && !gdj_at(&ahead, "instanceof") &&
           (ahead.next.kind != TOKEN_SYMBOL || gdj_at(&ahead, "("));
}

static Expr *take_parenthesised(Tokens *tokens) {
    if (at_java_cast(tokens)) {
        Expr *cast = gdj_new_expr(tokens, EXPR_CAST);
        gdj_take(tokens);
        cast->type = gdj_take_type(tokens);
        gdj_expect(tokens, ")");
        cast->left = take_unary(tokens);
        return cast;
    }
    Expr *list = take_list(tokens, gdj_new_expr(tokens, EXPR_UNREADABLE));
    if (list->items.count == 0 && language_of(tokens) == LANGUAGE_SCALA)
        list->kind = EXPR_STATEMENT;
    Expr *whole = list->items.count == 1 ? (Expr *)list->items.items[0] : list;
    whole->span.start = list->span.start;
    return whole;
}

static Expr *take_object(Tokens *tokens) {
    Expr *object = gdj_new_expr(tokens, EXPR_OBJECT);
    gdj_take(tokens);
    for (int count = 0; gdj_accept(tokens, count ? "," : ":"); count++) {
        const TypeRef *supertype = gdj_take_named_type(tokens);
        object->type = count ? NULL : supertype;
        if (gdj_at(tokens, "("))
            gdj_take_brackets(tokens);
    }
    if (gdj_at(tokens, "{"))
        gdj_take_brackets(tokens);
    return object;
}

static Expr *take_new(Tokens *tokens) {
    Expr *creation = gdj_new_expr(tokens, EXPR_NEW);
    gdj_take(tokens);
    creation->type = gdj_take_named_type(tokens);
    while (gdj_at(tokens, "(") && gdj_on_same_line(tokens))
        take_items(tokens, &creation->items);
    if (gdj_at(tokens, "{")) {
        gdj_take_brackets(tokens);
        creation->kind = EXPR_OBJECT;
    } else if (gdj_at(tokens, ":") && gdj_second(tokens).starts_line) {
        gdj_take(tokens);
        gdj_take_indented(tokens);
        creation->kind = EXPR_OBJECT;
    }
    return creation;
}

static Expr *take_word(Tokens *tokens) {
    Expr *control = tokens->next.kind == TOKEN_WORD ? gdj_take_control(tokens) : NULL;
    bool is_kotlin = language_of(tokens) == LANGUAGE_KOTLIN;
    if (control)
        return control;
    if (gdj_at(tokens, is_kotlin ? "object" : "new"))
        return is_kotlin ? take_object(tokens) : take_new(tokens);

    ExprKind kind = gdj_at(tokens, "true") || gdj_at(tokens, "false") ? EXPR_BOOLEAN
                    : gdj_at(tokens, "null")                          ? EXPR_NULL
                    : gdj_at(tokens, "this")                          ? EXPR_THIS
                    : gdj_at(tokens, "super")                         ? EXPR_SUPER
                                                                      : EXPR_NAME;
    Expr *word = gdj_new_expr(tokens, kind);
    word->name = gdj_take(tokens).text;
    if (kind == EXPR_THIS)
        word->name = gdj_on_same_line(tokens) && gdj_accept(tokens, "@") ? gdj_take(tokens).text : STR("");
    return word;
}

static Expr *take_literal(Tokens *tokens, ExprKind kind) {
    Expr *literal = gdj_new_expr(tokens, tokens->next.is_unclosed ? EXPR_UNREADABLE : kind);
    literal->name = gdj_take(tokens).text;
    return literal;
}

static Expr *take_primary(Tokens *tokens) {
    switch (tokens->next.kind) {
    case TOKEN_NUMBER:
        return take_literal(tokens, EXPR_NUMBER);
    case TOKEN_STRING:
        return take_literal(tokens, EXPR_STRING);
    case TOKEN_CHARACTER:
        return take_literal(tokens, EXPR_CHARACTER);
    case TOKEN_WORD:
    case TOKEN_QUOTED_WORD:
        return take_word(tokens);
    default:
        break;
    }
    if (gdj_at(tokens, "("))
        return take_parenthesised(tokens);
    if (gdj_at(tokens, language_of(tokens) == LANGUAGE_JAVA ? "{" : "["))
        return take_list(tokens, gdj_new_expr(tokens, EXPR_ARRAY));
    if (gdj_at(tokens, "{")) {
        Expr *block = gdj_take_braces(tokens);
        block->is_lambda = language_of(tokens) == LANGUAGE_KOTLIN;
        return block;
    }
    Expr *reference = gdj_new_expr(tokens, EXPR_REFERENCE);
    gdj_expect(tokens, "::");
    reference->name = gdj_take(tokens).text;
    return reference;
}

// In Kotlin, `<` opens type arguments only if they parse and a call or reference follows.
static bool accept_type_arguments(Tokens *tokens, Expr *callee) {
    bool is_scala = language_of(tokens) == LANGUAGE_SCALA;
    if ((callee->kind != EXPR_NAME && callee->kind != EXPR_MEMBER) || !gdj_at(tokens, is_scala ? "[" : "<"))
        return false;
    Tokens attempt = *tokens;
    TypeRefVec arguments = gdj_take_type_arguments(&attempt);
    if (attempt.has_failed || !(is_scala || gdj_at_one_of(&attempt, "( { ::")))
        return false;
    *tokens = attempt;
    callee->type_arguments = arguments;
    return true;
}

static Expr *take_call(Tokens *tokens, Expr *callee) {
    Expr *call = wrap(tokens, EXPR_CALL, callee);
    bool has_list = gdj_at(tokens, "(");
    if (has_list)
        take_items(tokens, &call->items);
    if (gdj_at(tokens, "{") && gdj_on_same_line(tokens) &&
        (!has_list || language_of(tokens) == LANGUAGE_KOTLIN)) {
        const Expr *lambda = take_primary(tokens);
        VEC_PUSH(tokens->arena, call->items, lambda);
    }
    return call;
}

static Expr *take_member(Tokens *tokens, ExprKind kind, Expr *owner) {
    Expr *member = wrap(tokens, kind, owner);
    member->is_safe = gdj_token_is(gdj_take(tokens), "?.");
    if (!gdj_token_is_name(tokens->next))
        gdj_fail(tokens);
    member->name = gdj_take(tokens).text;
    return member;
}

// NULL when no suffix follows.
static Expr *take_suffix(Tokens *tokens, Expr *operand) {
    Language language = language_of(tokens);
    if (gdj_at(tokens, ".") || gdj_at(tokens, "?."))
        return take_member(tokens, EXPR_MEMBER, operand);
    if (tokens->next.kind != TOKEN_SYMBOL || !gdj_on_same_line(tokens))
        return NULL;
    if (gdj_at(tokens, "(") || (gdj_at(tokens, "{") && language != LANGUAGE_JAVA))
        return take_call(tokens, operand);
    if (language != LANGUAGE_JAVA && accept_type_arguments(tokens, operand))
        return operand;
    if (language == LANGUAGE_SCALA)
        return NULL;
    if (gdj_at(tokens, "["))
        return take_list(tokens, wrap(tokens, EXPR_INDEX, operand));
    if (gdj_at(tokens, "::"))
        return take_member(tokens, EXPR_REFERENCE, operand);
    if (!gdj_at_one_of(tokens, "!! ++ --"))
        return NULL;
    Expr *postfix = wrap(tokens, EXPR_UNARY, operand);
    postfix->name = gdj_take(tokens).text;
    return postfix;
}

static Expr *take_unary(Tokens *tokens) {
    gdj_descend(tokens);
    Expr *operand;
    if (tokens->next.kind == TOKEN_SYMBOL && gdj_at_one_of(tokens, "- + ! ~ ++ --")) {
        operand = gdj_new_expr(tokens, EXPR_UNARY);
        operand->name = gdj_take(tokens).text;
        operand->left = take_unary(tokens);
    } else {
        operand = take_primary(tokens);
        for (Expr *longer; operand->span.end = tokens->previous_end, (longer = take_suffix(tokens, operand));)
            operand = longer;
    }
    operand->span.end = tokens->previous_end;
    tokens->depth--;
    return operand;
}

// Loosest first. `WORD` stands for any infix function.
static const char *const kotlin_levels[] = {
    "||", "&&", "== != === !==", "< > <= >=", "in is !", "?:", "WORD", ".. ..<", "+ -", "* / %", "as", NULL};
static const char *const java_levels[] = {
    "||", "&&", "|", "^", "&", "== !=", "< > <= >= instanceof", "<< >> >>>", "+ -", "* / %", NULL};
// Scala ranks an operator by its first character.
static const char *const scala_levels[] = {"WORD", "|", "^", "&", "= !", "< >", ":", "+ -", "* / %", NULL};

static bool at_assignment(const Tokens *tokens) {
    Str text = tokens->next.text;
    return tokens->next.kind == TOKEN_SYMBOL && text.data[text.length - 1] == '=' &&
           !gdj_str_is_one_of(text, "== != <= >= === !==");
}

// The lexer leaves Java's shifts as single angle brackets.
static Str operator_text(const Tokens *tokens) {
    Str text = tokens->next.text;
    if (language_of(tokens) == LANGUAGE_JAVA && (gdj_at(tokens, "<") || gdj_at(tokens, ">")))
        while (tokens->next.span.start + text.length < tokens->lexer.end &&
               text.data[text.length] == text.data[0])
            text.length++;
    return text;
}

static bool continues_on_new_line(const Tokens *tokens) {
    if (language_of(tokens) == LANGUAGE_KOTLIN)
        return gdj_at_one_of(tokens, "&& || ?: as");
    uint32_t after = tokens->next.span.end;
    return tokens->next.kind == TOKEN_SYMBOL && after < tokens->lexer.end &&
           tokens->lexer.text.data[after] == ' ';
}

// 0 if the next token is no binary operator.
static int precedence(const Tokens *tokens) {
    Language language = language_of(tokens);
    bool is_word = gdj_token_is_name(tokens->next);
    if ((!is_word && tokens->next.kind != TOKEN_SYMBOL) || at_assignment(tokens) ||
        !(gdj_on_same_line(tokens) || continues_on_new_line(tokens)) ||
        gdj_at_one_of(tokens, "else catch finally while then do yield case => : <-"))
        return 0;
    Str text = operator_text(tokens);
    if (is_word && language != LANGUAGE_JAVA &&
        !(language == LANGUAGE_KOTLIN && gdj_at_one_of(tokens, "in is as")))
        text = STR("WORD");
    else if (language == LANGUAGE_SCALA)
        text.length = 1;
    const char *const *levels = language == LANGUAGE_KOTLIN ? kotlin_levels
                                : language == LANGUAGE_JAVA ? java_levels
                                                            : scala_levels;
    for (int level = 0; levels[level]; level++)
        if (gdj_str_is_one_of(text, levels[level]))
            return level + 1;
    return 0;
}

static Expr *take_binary(Tokens *tokens, int loosest);

static Expr *take_operation(Tokens *tokens, Expr *left, int level) {
    Language language = language_of(tokens);
    Expr *operation = wrap(tokens, EXPR_BINARY, left);
    if (language == LANGUAGE_KOTLIN)
        gdj_accept(tokens, "!"); // !in, !is
    Str name = operation->name = operator_text(tokens);
    uint32_t end = tokens->next.span.start + (uint32_t)name.length;
    do
        gdj_take(tokens);
    while (tokens->previous_end < end && !gdj_at_end(tokens));

    if (language == LANGUAGE_SCALA && gdj_str_is(name, "match"))
        return gdj_take_cases(tokens, operation);
    if (language == LANGUAGE_KOTLIN && gdj_str_is(name, "as")) {
        operation->kind = EXPR_CAST;
        operation->is_safe = gdj_accept(tokens, "?");
        operation->type = gdj_take_type(tokens);
    } else if (gdj_str_is(name, language == LANGUAGE_KOTLIN ? "is" : "instanceof")) {
        operation->kind = EXPR_TEST;
        operation->type = gdj_take_type(tokens);
        if (language == LANGUAGE_JAVA && gdj_token_is_name(tokens->next))
            gdj_take(tokens); // The statement declares this variable.
    } else {
        operation->kind = language == LANGUAGE_KOTLIN && gdj_str_is(name, "in") ? EXPR_TEST : EXPR_BINARY;
        operation->right = take_binary(tokens, level + 1);
    }
    return operation;
}

static Expr *take_binary(Tokens *tokens, int loosest) {
    Expr *left = take_unary(tokens);
    for (int level; (level = precedence(tokens)) >= loosest;) {
        left = take_operation(tokens, left, level);
        left->span.end = tokens->previous_end;
    }
    return left;
}

static void add_item(Tokens *tokens, Expr *expr) {
    const Expr *item = gdj_take_expression(tokens);
    VEC_PUSH(tokens->arena, expr->items, item);
}

bool gdj_at_function(const Tokens *tokens) {
    if (language_of(tokens) == LANGUAGE_KOTLIN || !(gdj_token_is_name(tokens->next) || gdj_at(tokens, "(")))
        return false;
    Tokens ahead = *tokens;
    gdj_skip_one(&ahead);
    return gdj_at(&ahead, language_of(tokens) == LANGUAGE_JAVA ? "->" : "=>");
}

static Expr *take_function(Tokens *tokens) {
    Expr *function = gdj_take_function_head(tokens);
    gdj_take(tokens);
    function->left = gdj_take_branch(tokens);
    return function;
}

Expr *gdj_take_expression(Tokens *tokens) {
    gdj_descend(tokens);
    Expr *expr = gdj_at_function(tokens) ? take_function(tokens) : take_binary(tokens, 1);
    if (at_assignment(tokens)) {
        expr = wrap(tokens, EXPR_STATEMENT, expr);
        expr->name = gdj_take(tokens).text;
        expr->right = gdj_take_expression(tokens);
    } else if (language_of(tokens) == LANGUAGE_JAVA && gdj_accept(tokens, "?")) {
        expr = wrap(tokens, EXPR_CHOICE, expr);
        add_item(tokens, expr);
        gdj_expect(tokens, ":");
        add_item(tokens, expr);
    } else if (language_of(tokens) == LANGUAGE_SCALA && gdj_accept(tokens, ":")) {
        expr = wrap(tokens, EXPR_CAST, expr);
        expr->type = gdj_take_type(tokens);
    }
    expr->span.end = tokens->previous_end;
    tokens->depth--;
    return expr;
}

const Expr *gdj_parse_expression(Arena *arena, Language language, Str text, Span span) {
    Tokens tokens = gdj_tokens(arena, language, text, span);
    tokens.ignores_lines = language == LANGUAGE_JAVA;
    Expr *expr = gdj_take_expression(&tokens);
    if (tokens.has_failed || !gdj_at_end(&tokens)) // In Scala it may be an indented series of statements.
        *expr = (Expr){
            .kind = language == LANGUAGE_SCALA ? EXPR_BLOCK : EXPR_UNREADABLE, .span = span, .inside = span};
    return expr;
}

ExprVec gdj_parse_arguments(Arena *arena, Language language, Str text, Span span) {
    ExprVec arguments = {0};
    Tokens tokens = gdj_tokens(arena, language, text, span);
    if (gdj_at(&tokens, "("))
        take_items(&tokens, &arguments);
    return arguments;
}
