#include "analysis/syntax/type_ref.h"

static TypeRef *take_type(Tokens *tokens);

static bool is(const Tokens *tokens, Language language) {
    return tokens->lexer.language == language;
}

static TypeRef *new_type(Tokens *tokens, TypeRefKind kind) {
    TypeRef *type = NEW(tokens->arena, TypeRef);
    type->kind = kind;
    return type;
}

static void add_argument(Tokens *tokens, TypeRef *type, const TypeRef *argument) {
    VEC_PUSH(tokens->arena, type->arguments, argument);
}

static void skip_annotations(Tokens *tokens) {
    while (gdj_on_same_line(tokens) && gdj_accept(tokens, "@")) {
        do
            gdj_take(tokens);
        while (gdj_accept(tokens, "."));
        if (gdj_at(tokens, "(") && tokens->next.span.start == tokens->previous_end)
            gdj_take_brackets(tokens);
    }
}

static TypeRef *take_type_argument(Tokens *tokens) {
    skip_annotations(tokens);
    if (gdj_accept(tokens, "*") || gdj_accept(tokens, "?") || gdj_accept(tokens, "_")) {
        if (!gdj_at_one_of(tokens, "extends super <: >:"))
            return new_type(tokens, TYPE_REF_STAR);
        gdj_take(tokens);
    } else if (is(tokens, LANGUAGE_KOTLIN) && (gdj_at(tokens, "in") || gdj_at(tokens, "out"))) {
        gdj_take(tokens);
    }
    return take_type(tokens);
}

TypeRefVec gdj_take_type_arguments(Tokens *tokens) {
    const char *closer = is(tokens, LANGUAGE_SCALA) ? "]" : ">";
    TypeRefVec arguments = {0};
    gdj_take(tokens);
    while (!gdj_at(tokens, closer) && !gdj_at_end(tokens)) {
        const TypeRef *argument = take_type_argument(tokens);
        VEC_PUSH(tokens->arena, arguments, argument);
        if (!gdj_accept(tokens, ","))
            break;
    }
    gdj_expect(tokens, closer);
    return arguments;
}

static Str join_names(Arena *arena, Str qualifier, Str name) {
    if (qualifier.length == 0)
        return name;
    if (qualifier.data + qualifier.length + 1 == name.data && name.data[-1] == '.')
        return (Str){qualifier.data, qualifier.length + 1 + name.length};
    return gdj_str_format(arena, "%.*s.%.*s", STR_ARG(qualifier), STR_ARG(name));
}

// name<A>.name<B>: only the last arguments are the type's own.
static TypeRef *take_named_type(Tokens *tokens) {
    enum { MOST_SEGMENTS = 64 };
    TypeRef *type = new_type(tokens, TYPE_REF_NAMED);
    for (int segments = 1;; segments++) {
        if (!gdj_token_is_name(tokens->next) || segments > MOST_SEGMENTS)
            gdj_fail(tokens);
        type->name = join_names(tokens->arena, type->name, gdj_take(tokens).text);
        type->arguments = gdj_at(tokens, is(tokens, LANGUAGE_SCALA) ? "[" : "<")
                              ? gdj_take_type_arguments(tokens)
                              : (TypeRefVec){0};
        bool has_separator = gdj_at(tokens, ".") || gdj_at(tokens, "#");
        if (!has_separator || gdj_token_is(gdj_second(tokens), "("))
            return type;
        gdj_take(tokens);
        skip_annotations(tokens);
    }
}

const TypeRef *gdj_take_named_type(Tokens *tokens) {
    return take_named_type(tokens);
}

// (name: A, B), as the arguments of `type`.
static void take_parenthesised(Tokens *tokens, TypeRef *type) {
    gdj_expect(tokens, "(");
    while (!gdj_at(tokens, ")") && !gdj_at_end(tokens)) {
        if (gdj_token_is(gdj_second(tokens), ":")) {
            gdj_take(tokens);
            gdj_take(tokens);
        }
        add_argument(tokens, type, take_type(tokens));
        if (!gdj_accept(tokens, ","))
            break;
    }
    gdj_expect(tokens, ")");
}

static TypeRef *finish_function(Tokens *tokens, TypeRef *function) {
    function->kind = TYPE_REF_FUNCTION;
    add_argument(tokens, function, take_type(tokens));
    return function;
}

// A named type, a tuple, a type in parentheses, or a function type that starts with parentheses.
static TypeRef *take_simple_type(Tokens *tokens, const char *arrow) {
    if (!gdj_at(tokens, "("))
        return take_named_type(tokens);
    TypeRef *type = new_type(tokens, TYPE_REF_TUPLE);
    take_parenthesised(tokens, type);
    if (gdj_accept(tokens, arrow))
        return finish_function(tokens, type);
    return type->arguments.count == 1 ? (TypeRef *)type->arguments.items[0] : type;
}

static TypeRef *take_kotlin_type(Tokens *tokens) {
    bool is_suspend = gdj_accept(tokens, "suspend");
    TypeRef *type = take_simple_type(tokens, "->");
    while (gdj_accept(tokens, "?"))
        type->is_nullable = true;
    if ((gdj_at(tokens, ".") || gdj_at(tokens, "?.")) && gdj_token_is(gdj_second(tokens), "(")) {
        type->is_nullable |= gdj_token_is(gdj_take(tokens), "?.");
        TypeRef *function = new_type(tokens, TYPE_REF_FUNCTION);
        function->has_receiver = true;
        add_argument(tokens, function, type);
        take_parenthesised(tokens, function);
        gdj_expect(tokens, "->");
        type = finish_function(tokens, function);
    } else if (gdj_accept(tokens, "&")) {
        take_named_type(tokens); // Always `& Any`.
    }
    type->is_suspend |= is_suspend;
    return type;
}

static TypeRef *take_java_type(Tokens *tokens) {
    TypeRef *type = take_named_type(tokens);
    skip_annotations(tokens);
    int depth = tokens->depth;
    while (gdj_at(tokens, "[") && gdj_token_is(gdj_second(tokens), "]")) {
        gdj_take_brackets(tokens);
        gdj_descend(tokens);
        TypeRef *array = new_type(tokens, TYPE_REF_ARRAY);
        add_argument(tokens, array, type);
        type = array;
    }
    tokens->depth = depth;
    return type;
}

static TypeRef *take_scala_type(Tokens *tokens) {
    TypeRef *function = new_type(tokens, TYPE_REF_FUNCTION);
    if (gdj_accept(tokens, "=>"))
        return finish_function(tokens, function); // A by-name parameter is a function of nothing.
    TypeRef *type = take_simple_type(tokens, "=>");
    skip_annotations(tokens);
    while (gdj_at_one_of(tokens, "| & with")) {
        bool is_union = gdj_token_is(gdj_take(tokens), "|");
        const TypeRef *other = take_simple_type(tokens, "=>");
        if (!is_union || !gdj_str_is(other->name, "Null"))
            type = new_type(tokens, TYPE_REF_UNREADABLE);
    }
    if (!gdj_accept(tokens, "=>"))
        return type;
    add_argument(tokens, function, type);
    return finish_function(tokens, function);
}

static TypeRef *take_type(Tokens *tokens) {
    gdj_descend(tokens);
    skip_annotations(tokens);
    TypeRef *type = is(tokens, LANGUAGE_KOTLIN) ? take_kotlin_type(tokens)
                    : is(tokens, LANGUAGE_JAVA) ? take_java_type(tokens)
                                                : take_scala_type(tokens);
    tokens->depth--;
    return type;
}

const TypeRef *gdj_take_type(Tokens *tokens) {
    return take_type(tokens);
}

const TypeRef *gdj_parse_type(Arena *arena, Language language, Str text, Span span) {
    Tokens tokens = gdj_tokens(arena, language, text, span);
    tokens.ignores_lines = true;
    const TypeRef *type = take_type(&tokens);
    return tokens.has_failed || !gdj_at_end(&tokens) ? new_type(&tokens, TYPE_REF_UNREADABLE) : type;
}
