#include "analysis/syntax/scala_layout.h"

bool gdj_scala_starts_class(const Lexeme *keyword) {
    return gdj_is(keyword, "class") || gdj_is(keyword, "trait") || gdj_is(keyword, "object") ||
           (gdj_is(keyword, "enum") && gdj_is_name(keyword + 1)); // A name in Scala 2.
}

bool gdj_scala_starts_extension(const Lexeme *keyword) {
    return gdj_is(keyword, "extension") && (gdj_is(keyword + 1, "(") || gdj_is(keyword + 1, "["));
}

bool gdj_scala_starts_definition(const Lexeme *at) {
    const Lexeme *keyword = gdj_prefix_at(LANGUAGE_SCALA, at).run.end;
    return gdj_is_one_of(keyword, "def val var type import export package given") ||
           gdj_scala_starts_class(keyword) || gdj_scala_starts_extension(keyword);
}

static bool is_operator(const Lexeme *at) {
    return at->kind == TOKEN_SYMBOL && !strchr("()[]{};'", at->text.data[0]);
}

static bool continues_header(const Lexeme *keyword, const Lexeme *at, bool has_type) {
    if (gdj_scala_starts_definition(at) || gdj_is(at, "case"))
        return false;
    bool is_prefix = gdj_prefix_at(LANGUAGE_SCALA, at).run.end > at;
    if (at->indent > keyword->indent || gdj_is_one_of(at, "extends with derives : = => <: >:"))
        return true;
    if (gdj_is(at, "(") || gdj_is(at, "["))
        return !has_type;
    return !is_prefix && gdj_is_one_of(at - 1, "extends with derives : , =>");
}

static bool ends_line(const Block *block, const Lexeme *at) {
    return at + 1 == block->run.end || at[1].starts_line;
}

const Lexeme *gdj_scala_header_end(const Block *block, const Lexeme *keyword) {
    bool is_member = gdj_is_one_of(keyword, "def val var type"), has_type = gdj_is(keyword, "type");
    const Lexeme *at = keyword + 1;
    for (int steps = 0; at < block->run.end && steps < LONGEST_SIGNATURE; steps++, at = gdj_after(at)) {
        if (gdj_is(at, "=") || gdj_is(at, ";") || (gdj_is(at, ":") && !is_member && ends_line(block, at)))
            break;
        // After a member's type, braces refine that type. Before `with`, they hold early definitions.
        if (gdj_is(at, "{") && !has_type && !gdj_is(gdj_after(at), "with"))
            break;
        if (at->starts_line ? !continues_header(keyword, at, has_type)
                            : gdj_is(keyword, "extension") && gdj_scala_starts_definition(at))
            break;
        has_type |= is_member && gdj_is(at, ":");
    }
    return at;
}

// Whether an indented block may follow `last`, which is the opening bracket if the line ends in brackets.
static bool opens_block(const Lexeme *last) {
    if (last->extent > 1)
        return gdj_is_one_of(last - 1, "if while for");
    return gdj_is_one_of(last,
                         "= => ?=> <- : ⇒ catch do else finally for if match return then throw try while "
                         "with yield");
}

static bool is_leading_infix(const Lexeme *at) {
    return is_operator(at) && at[1].span.start > at->span.end;
}

static bool continues_statement(const Lexeme *first, const Lexeme *last, const Lexeme *at, bool has_cases) {
    if (gdj_is(at, "@") || gdj_scala_starts_definition(at))
        return false;
    if (gdj_is(at, "case"))
        return has_cases;
    if (gdj_is(at, "end") && !at[1].starts_line && gdj_is_name(at + 1))
        return at->indent > first->indent;
    if (at->indent > first->indent || is_leading_infix(at) ||
        gdj_is_one_of(at, ". { catch else extends finally match then with yield"))
        return true;
    bool is_prefix = gdj_prefix_at(LANGUAGE_SCALA, at).run.end > at;
    return !is_prefix && (is_operator(last) ? !gdj_is(last, "???") && !gdj_is(last - 1, ".")
                                            : opens_block(last) && !gdj_is(last, "return"));
}

const Lexeme *gdj_scala_statement_end(const Block *block, const Lexeme *first, const Lexeme *at) {
    const Lexeme *last = at - 1;
    uint32_t block_indent = 0; // Of the indented block that `at` is in, if any.
    bool has_cases = false;    // The cases of a `match` need not be indented.
    for (; at < block->run.end; last = at, at = gdj_after(at)) {
        if (block_indent && (!at->starts_line || at->indent >= block_indent))
            continue;
        block_indent = 0;
        if (gdj_is(at, ";"))
            break;
        if (!at->starts_line || at == first)
            continue;
        bool is_indented = at->indent > first->indent && at->indent > block->indent;
        has_cases |= !is_indented && gdj_is_one_of(last, "match catch");
        if (is_indented && (opens_block(last) || has_cases))
            block_indent = at->indent;
        else if (!continues_statement(first, last, at, has_cases))
            break;
    }
    return at;
}

const Lexeme *gdj_scala_skip_self_type(Run body) {
    if (body.first == body.end || !gdj_is_name(body.first) || !gdj_is_one_of(body.first + 1, ": => ⇒"))
        return body.first;
    for (const Lexeme *at = body.first + 1; at < body.end && !gdj_is(at, "="); at = gdj_after(at)) {
        if (gdj_is(at, "=>") || gdj_is(at, "⇒"))
            return at + 1;
        if (at->starts_line && gdj_scala_starts_definition(at))
            break;
    }
    return body.first;
}
