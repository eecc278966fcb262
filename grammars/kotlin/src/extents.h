// Finds where annotations, types and expressions end, in lexemes whose brackets are paired.
// Part of scanner.c.
#ifndef KOTLIN_EXTENTS_H
#define KOTLIN_EXTENTS_H
#include "lexemes.h"

// These bound recursion and repeated looking ahead.
enum { DEEPEST_TYPE = 100, MOST_MODIFIERS = 100 };

typedef struct {
    const Lexeme *end;
    bool is_complete;
} Extent;

static Extent complete(const Lexeme *end) {
    return (Extent){end, true};
}

static Extent cut_short(const Lexeme *end) {
    return (Extent){end, false};
}

// Steps over one lexeme, or one pair of brackets with all that they hold.
static const Lexeme *after(const Lexeme *at) {
    return at + 1 + (is_opener(at->kind) ? at->reach : 0);
}

static bool is_on_line(const Lexeme *at, Kind kind) {
    return at->kind == kind && !at->starts_line;
}

static bool is_attached(const Lexeme *at, Kind kind) {
    return at->kind == kind && at[-1].end == at->start;
}

static bool is_terminator(const Lexeme *at) {
    return at->kind == END || at->kind == ';' || is_closer(at->kind);
}

// Annotations and the starts of declarations

static bool is_use_site(const Lexeme *at) {
    return is_name_kind(at->kind) && at[1].kind == ':';
}

// Type arguments are only counted here: reading them as types would lead back to annotations.
static const Lexeme *skip_angles(const Lexeme *start) {
    const Lexeme *at = start;
    for (int open = 0; at - start < DEEPEST_TYPE && !is_terminator(at) && !is_declaring_kind(at->kind);
         at = after(at)) {
        open += (at->kind == '<') - (at->kind == '>');
        if (open == 0)
            return at->kind == '>' ? at + 1 : start;
    }
    return start;
}

// In a type, the brackets of `@Composable () -> Unit` are not arguments.
static const Lexeme *annotation_end(const Lexeme *at, bool is_in_type) {
    at += is_use_site(at + 1) ? 3 : 1;
    if (at->kind == '[')
        return after(at);
    if (!is_name_kind(at->kind))
        return at;
    for (at++; at->kind == '.' && is_name_kind(at[1].kind);)
        at += 2;
    at = skip_angles(at);
    bool has_arguments = is_in_type ? is_attached(at, '(') && after(at)->kind != ARROW : is_on_line(at, '(');
    return has_arguments ? after(at) : at;
}

// A word like `value` that ends its line may well be a name, so it counts only if `may_end_line`.
static const Lexeme *skip_modifiers(const Lexeme *at, bool may_end_line) {
    for (int i = 0; i < MOST_MODIFIERS; i++) {
        if (at->kind == '@')
            at = annotation_end(at, false);
        else if (is_modifier_kind(at->kind) && (may_end_line || !at[1].starts_line))
            at++;
        else
            break;
    }
    return at;
}

// `fun(`, `fun Type.(` and `fun (Type).(`, as opposed to a function with a name.
static bool is_anonymous_function(const Lexeme *fun) {
    const Lexeme *at = fun + 1;
    while (at - fun < DEEPEST_TYPE && !is_terminator(at) && !is_declaring_kind(at->kind)) {
        if (at->kind == '(' && after(at)->kind != '.' && after(at)->kind != '?')
            return at == fun + 1 || at[-1].kind == '.';
        at = at->kind == '<' && skip_angles(at) != at ? skip_angles(at) : after(at);
    }
    return false;
}

// Whether the text here can only be a declaration, and so cannot finish a half-typed line above it.
static bool starts_declaration(const Lexeme *start) {
    const Lexeme *at = skip_modifiers(start, false);
    // `context(a) { ... }` is a call.
    bool has_context = at->kind == KW_CONTEXT && at[1].kind == '(';
    if (has_context)
        at = skip_modifiers(after(at + 1), false);
    // So are `init { ... }` and `constructor(...)`, where they are indented as the rest of a line would be.
    bool cannot_be_call = at != start || start->indent <= start[-1].indent;
    switch (at->kind) {
    case KW_FUN:
        return !is_anonymous_function(at);
    case KW_OBJECT:
        return (at[1].kind != ':' && at[1].kind != '{') || (at != start && at[-1].kind == KW_COMPANION);
    case KW_INIT:
        return cannot_be_call && at[1].kind == '{';
    case KW_CONSTRUCTOR:
        return cannot_be_call && at[1].kind == '(';
    case KW_IMPORT:
        return is_name_kind(at[1].kind) && !at[1].starts_line;
    case KW_GET:
    case KW_SET:
        return at != start && at[-1].kind == KW_ACCESSOR_MODIFIER;
    default:
        return is_declaring_kind(at->kind);
    }
}

static bool line_starts_declaration(const Lexeme *at) {
    return at->starts_line && starts_declaration(at);
}

static bool is_name(const Lexeme *at) {
    return is_name_kind(at->kind) && !line_starts_declaration(at);
}

// Types

static Extent nested_type_extent(const Lexeme *at, int depth);

static Extent type_arguments_extent(const Lexeme *at, int depth) {
    do {
        at++;
        if (at->kind == '>' && at[-1].kind == ',')
            break;
        while (at->kind == '@' && !line_starts_declaration(at))
            at = annotation_end(at, true);
        bool starts_type = is_name_kind(at[1].kind) || at[1].kind == '(' || at[1].kind == '@';
        at += at->kind == KW_IN || (at->kind == KW_OUT && starts_type);
        Extent argument = at->kind == '*' ? complete(at + 1) : nested_type_extent(at, depth + 1);
        if (!argument.is_complete)
            return argument;
        at = argument.end;
    } while (at->kind == ',');
    return at->kind == '>' ? complete(at + 1) : cut_short(at);
}

static const Lexeme *skip_type_modifiers(const Lexeme *at) {
    while (!line_starts_declaration(at)) {
        Kind next = at[1].kind;
        if (at->kind == '@')
            at = annotation_end(at, true);
        else if (at->kind == KW_SUSPEND && (next == '(' || next == '@' || is_name_kind(next)))
            at++;
        else if (at->kind == KW_CONTEXT && next == '(')
            at = after(at + 1);
        else
            break;
    }
    return at;
}

// `Name`, `Name<Arguments>` or `(...)`, and any question marks.
static Extent type_segment_extent(const Lexeme *at, int depth) {
    if (at->kind == '(' && !at->is_unclosed) {
        at = after(at);
    } else if (!is_name(at)) {
        return cut_short(at);
    } else if ((++at)->kind == '<') {
        Extent arguments = type_arguments_extent(at, depth);
        if (!arguments.is_complete)
            return arguments;
        at = arguments.end;
    }
    while (is_on_line(at, '?'))
        at++;
    return complete(at);
}

// Segments joined by `.`, `&` or `->` make up every kind of type.
static Extent nested_type_extent(const Lexeme *at, int depth) {
    for (;; at++) {
        if (depth > DEEPEST_TYPE)
            return cut_short(at);
        bool is_member = at[-1].kind == '.';
        Extent segment = type_segment_extent(is_member ? at : skip_type_modifiers(at), depth);
        at = segment.end;
        bool goes_on = at->kind == '.' || at->kind == '&' || (at->kind == ARROW && at[-1].kind == ')');
        if (!segment.is_complete || !goes_on)
            return segment;
    }
}

static Extent type_extent(const Lexeme *at) {
    return nested_type_extent(at, 0);
}

// `Receiver.name` reads as a type, so the receiver is what comes before the last dot. NULL if there is none.
static const Lexeme *receiver_end(const Lexeme *start) {
    const Lexeme *end = type_extent(start).end;
    end -= end > start && is_name_kind(end[-1].kind);
    return end - start >= 2 && end[-1].kind == '.' ? end - 1 : NULL;
}

// Expressions. Operands and operators alternate; a step is complete if it leaves no operand owing.

static bool is_label(const Lexeme *at) {
    return is_name_kind(at->kind) && is_attached(at + 1, '@');
}

static const Lexeme *skip_label_reference(const Lexeme *at) {
    return is_attached(at, '@') && is_name_kind(at[1].kind) ? at + 2 : at;
}

static const Lexeme *skip_parentheses(const Lexeme *at) {
    return at->kind == '(' ? after(at) : at;
}

static Extent object_literal_step(const Lexeme *at) {
    while (at->kind != '{' && !is_terminator(at) && !line_starts_declaration(at))
        at = after(at);
    return at->kind == '{' ? complete(after(at)) : cut_short(at);
}

// Its `= value` or block then reads as an operator.
static Extent anonymous_function_step(const Lexeme *at) {
    while (at->kind != '(' || after(at)->kind == '.' || after(at)->kind == '?')
        at = at->kind == '<' && skip_angles(at) != at ? skip_angles(at) : after(at);
    at = after(at);
    return at->kind == ':' ? type_extent(at + 1) : complete(at);
}

static Extent return_step(const Lexeme *at) {
    at = skip_label_reference(at);
    bool has_value = !at->starts_line && !is_terminator(at) && at->kind != ',' && at->kind != KW_ELSE;
    return (Extent){at, !has_value};
}

// What follows `this` or `super`: `super<Base>@Outer`, but not `this < limit`.
static Extent self_step(const Lexeme *at) {
    Extent base = at->kind == '<' ? type_arguments_extent(at, 0) : cut_short(at);
    return complete(skip_label_reference(base.is_complete ? base.end : at));
}

static Extent word_step(const Lexeme *at) {
    if (is_label(at))
        return cut_short(at + 2);
    bool is_prefix = at->kind == KW_SUSPEND && is_on_line(at + 1, KW_FUN);
    return (Extent){at + 1, !is_prefix};
}

static bool is_class_literal(const Lexeme *at) {
    bool is_followed_by_name = is_name_kind(at[1].kind) && !at[1].starts_line;
    return at->kind == KW_CLASS && at[-1].kind == DOUBLE_COLON && !(at->starts_line && is_followed_by_name);
}

// Stays at `at` if no operand starts there.
static Extent operand_step(const Lexeme *at) {
    if (is_class_literal(at))
        return complete(at + 1);
    if (line_starts_declaration(at))
        return cut_short(at);
    switch (at->kind) {
    case '(':
    case '[':
    case '{':
    case LITERAL:
    case OPEN_STRING:
        return complete(after(at));
    case '@':
        return cut_short(annotation_end(at, true));
    case '+':
    case '-':
    case '!':
    case STEP:
    case DOUBLE_COLON:
    case KW_PREFIX:
    case KW_ELSE: // After an empty branch.
        return cut_short(at + 1);
    case KW_IF:
    case KW_WHEN:
    case KW_WHILE:
        at = skip_parentheses(at + 1);
        return (Extent){at, at->kind == ';'};
    case KW_RETURN:
        return return_step(at + 1);
    case KW_SELF:
        return self_step(at + 1);
    case KW_OBJECT:
        return object_literal_step(at + 1);
    case KW_FUN:
        return is_anonymous_function(at) ? anonymous_function_step(at + 1) : cut_short(at);
    default:
        return is_name_kind(at->kind) ? word_step(at) : cut_short(at);
    }
}

// The `{` of a trailing lambda that starts here, with any annotations and label; otherwise NULL.
static const Lexeme *trailing_lambda(const Lexeme *at) {
    for (int i = 0; i < MOST_MODIFIERS && at->kind == '@'; i++)
        at = annotation_end(at, false);
    at += is_label(at) ? 2 : 0;
    return at->kind == '{' ? at : NULL;
}

static bool continues_line_above(const Lexeme *at) {
    Kind kind = at->kind;
    return kind == '.' || (kind == '?' && at[1].kind == '.') || kind == LOOSE_OPERATOR || kind == KW_AS ||
           kind == KW_ELSE || kind == KW_CATCH || kind == KW_FINALLY || kind == KW_WHILE;
}

static Extent binary_step(const Lexeme *at) {
    at += at->kind == RANGE && is_attached(at + 1, '<') ? 2 : 1;
    while (is_attached(at, '='))
        at++;
    return cut_short(at);
}

static Extent less_than_step(const Lexeme *at) {
    Extent arguments = is_name_kind(at[-1].kind) ? type_arguments_extent(at, 0) : cut_short(at);
    return arguments.is_complete ? arguments : binary_step(at);
}

// Stays at `at` if the expression, which is complete, ends there.
static Extent operator_step(const Lexeme *at) {
    if (at->starts_line && !continues_line_above(at))
        return complete(at);
    switch (at->kind) {
    case '(':
    case '[':
    case STEP:
    case '?': // Of `?.` or `Type?::member`.
        return complete(after(at));
    case '!':
        return at[1].kind == '=' && at[-1].kind != '!' ? binary_step(at) : complete(at + 1);
    case '<':
        return less_than_step(at);
    case ';':
        return at[1].kind == KW_ELSE ? cut_short(at + 2) : complete(at);
    case KW_AS:
    case KW_IS:
        return type_extent(at + (is_attached(at + 1, '?') ? 2 : 1));
    case KW_CATCH:
        return cut_short(at[1].kind == '(' && after(at + 1)->kind == '{' ? after(at + 1) : at + 1);
    case '.':
    case '+':
    case '-':
    case '*':
    case '/':
    case '%':
    case '>':
    case '=':
    case RANGE:
    case DOUBLE_COLON:
    case LOOSE_OPERATOR:
    case KW_ELSE:
    case KW_IN:
    case KW_WHILE:
        return binary_step(at);
    default:
        return is_name_kind(at->kind) ? cut_short(at + 1) : complete(at);
    }
}

// With `precedes_body`, a `{` or `where` after an operand belongs to the declaration.
static Extent expression_extent(const Lexeme *start, bool precedes_body) {
    for (Extent so_far = cut_short(start);;) {
        const Lexeme *at = so_far.end, *lambda = so_far.is_complete ? trailing_lambda(at) : NULL;
        if (precedes_body && (lambda || (so_far.is_complete && at->kind == KW_WHERE)))
            return so_far;
        Extent step = lambda               ? complete(after(lambda))
                      : so_far.is_complete ? operator_step(at)
                                           : operand_step(at);
        if (step.end == at)
            return so_far;
        so_far = step;
    }
}
#endif
