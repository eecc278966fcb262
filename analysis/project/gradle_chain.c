#include "analysis/project/gradle_chain.h"

enum { DEEPEST_BRACKETS = 8, LONGEST_TYPE_TOKENS = 64 };

static bool is_operand(Token token) {
    return token.kind != TOKEN_END && token.kind != TOKEN_SYMBOL;
}

Token gdj_chain_peek(const ChainReader *reader) {
    Lexer ahead = reader->lexer;
    return gdj_lexer_next(&ahead);
}

bool gdj_chain_accept(ChainReader *reader, const char *words) {
    bool is_there = gdj_token_is_one_of(gdj_chain_peek(reader), words);
    if (is_there)
        gdj_lexer_next(&reader->lexer);
    return is_there;
}

Code gdj_chain_read_brackets(ChainReader *reader) {
    uint32_t start = gdj_lexer_next(&reader->lexer).span.end;
    return (Code){reader->script, {start, gdj_lexer_skip_brackets(&reader->lexer).span.start}};
}

// The next token; for an opening bracket, the one that closes it.
static Token skip_token(Lexer *lexer) {
    Token token = gdj_lexer_next(lexer);
    return gdj_token_nesting(token) > 0 ? gdj_lexer_skip_brackets(lexer) : token;
}

// In `id "x" version "y"` a word after a whole operand starts the next call.
static Code read_operands(ChainReader *reader, bool stops_at_word) {
    Span span = {gdj_chain_peek(reader).span.start, gdj_chain_peek(reader).span.start};
    for (bool is_whole = false;;) {
        Token next = gdj_chain_peek(reader);
        bool continues = gdj_token_is_one_of(next, ". ?. ?: ? : && || else as");
        bool starts_other = next.starts_line || (stops_at_word && gdj_token_is_name(next));
        if (next.kind == TOKEN_END || gdj_token_is(next, ";") || (is_whole && starts_other && !continues))
            return (Code){reader->script, span};
        Token last = skip_token(&reader->lexer);
        span.end = last.span.end;
        is_whole = is_operand(last) ? !gdj_token_is_one_of(last, "new as else")
                                    : gdj_token_is_one_of(last, ") ] } > !! ++ -- *");
    }
}

Code gdj_chain_read_value(ChainReader *reader) {
    return read_operands(reader, false);
}

static bool read_type_argument(ChainReader *reader, Step *step) {
    Lexer ahead = reader->lexer;
    uint32_t start = gdj_lexer_next(&ahead).span.end;
    for (int open = 1, count = 0; count < LONGEST_TYPE_TOKENS; count++) {
        Token token = gdj_lexer_next(&ahead);
        if (!gdj_token_is_name(token) && !gdj_token_is_one_of(token, ". , ? * < >"))
            break;
        open += gdj_token_is(token, "<") - gdj_token_is(token, ">");
        if (open == 0) {
            step->type_argument = (Code){reader->script, {start, token.span.start}};
            reader->lexer = ahead;
            return true;
        }
    }
    return false;
}

static bool read_head(ChainReader *reader, Steps *steps) {
    Token head = gdj_chain_peek(reader);
    Step step = {.head = head, .name = head.text};
    if (gdj_token_is_one_of(head, "( ["))
        step.arguments = gdj_chain_read_brackets(reader);
    else if (is_operand(head))
        gdj_lexer_next(&reader->lexer);
    else
        return false;
    VEC_PUSH(reader->arena, *steps, step);
    return true;
}

static bool read_suffix(ChainReader *reader, Steps *steps) {
    Step *last = &VEC_LAST(*steps);
    Token next = gdj_chain_peek(reader);
    if (gdj_chain_accept(reader, ". ?."))
        return read_head(reader, steps);
    if (gdj_token_is(next, "{") && !last->block.script) {
        last->block = gdj_chain_read_brackets(reader);
        return true;
    }
    if (next.starts_line)
        return false;
    if (gdj_token_is(next, "(") && !last->arguments.script) {
        last->arguments = gdj_chain_read_brackets(reader);
        return true;
    }
    if (gdj_token_is(next, "<"))
        return read_type_argument(reader, last);
    return gdj_token_is_one_of(next, "( [") ? read_head(reader, steps) : gdj_chain_accept(reader, "!!");
}

static bool read_chain(ChainReader *reader, Steps *steps) {
    bool has_head = read_head(reader, steps);
    while (has_head && steps->count < MOST_STEPS && read_suffix(reader, steps))
        continue;
    return has_head;
}

static bool is_call_ahead(const ChainReader *reader) {
    Token next = gdj_chain_peek(reader);
    return is_operand(next) && !next.starts_line && !gdj_token_is(next, "else");
}

Steps gdj_chain_read_statement(ChainReader *reader) {
    Steps steps = {0};
    while (steps.count < MOST_STEPS && read_chain(reader, &steps)) {
        Token next = gdj_chain_peek(reader);
        Step *last = &VEC_LAST(steps);
        if (gdj_chain_accept(reader, "= += -=")) {
            Step assignment = {.head = next, .name = next.text, .arguments = gdj_chain_read_value(reader)};
            VEC_PUSH(reader->arena, steps, assignment);
            break;
        }
        if (last->block.script)
            break;
        if (!last->arguments.script && is_call_ahead(reader))
            last->arguments = read_operands(reader, true);
        if (!is_call_ahead(reader))
            break;
    }
    return steps;
}

Steps gdj_code_chain(Arena *arena, Code code) {
    for (int depth = 0; depth < DEEPEST_BRACKETS; depth++) {
        ChainReader reader = gdj_chain_reader(arena, code);
        Steps steps = {0};
        gdj_chain_accept(&reader, "new");
        read_chain(&reader, &steps);
        Steps type = {0};
        if (gdj_chain_accept(&reader, "as"))
            read_chain(&reader, &type);
        gdj_chain_accept(&reader, ",");
        if (gdj_chain_peek(&reader).kind != TOKEN_END)
            break;
        if (steps.count != 1 || !gdj_str_is(steps.items[0].name, "("))
            return steps;
        code = steps.items[0].arguments;
    }
    return (Steps){0};
}

CodeVec gdj_code_split(Arena *arena, Code code, const char *separator) {
    CodeVec parts = {0};
    ChainReader reader = gdj_chain_reader(arena, code);
    for (Token first; (first = gdj_chain_peek(&reader)).kind != TOKEN_END;) {
        Code part = {code.script, {first.span.start, first.span.start}};
        for (Token last;
             (last = skip_token(&reader.lexer)).kind != TOKEN_END && !gdj_token_is(last, separator);)
            part.span.end = last.span.end;
        VEC_PUSH(arena, parts, part);
    }
    return parts;
}

static const Step *as_list(Arena *arena, Code code) {
    Steps steps = gdj_code_chain(arena, code);
    gdj_steps_take(&steps, "EnumSet Set List Arrays project");
    const Step *list = gdj_steps_take(&steps, "[ listOf setOf arrayOf mutableListOf mutableSetOf arrayListOf "
                                              "hashSetOf emptyList emptySet files of asList");
    gdj_steps_take(&steps, "toSet toList");
    return steps.count == 0 ? list : NULL;
}

static void add_elements(Arena *arena, Code code, CodeVec *elements, int depth) {
    CodeVec parts = gdj_code_split(arena, code, ",");
    VEC_EACH (part, parts) {
        const Step *list = depth < DEEPEST_BRACKETS ? as_list(arena, *part) : NULL;
        if (list && list->arguments.script)
            add_elements(arena, list->arguments, elements, depth + 1);
        else
            VEC_PUSH(arena, *elements, *part);
    }
}

CodeVec gdj_code_elements(Arena *arena, Code code) {
    CodeVec elements = {0};
    add_elements(arena, code, &elements, 0);
    return elements;
}

// A call may also take its named arguments as one map.
static CodeVec map_entries(Arena *arena, Code arguments) {
    Steps steps = gdj_code_chain(arena, arguments);
    const Step *map = gdj_steps_take(&steps, "[ mapOf mutableMapOf hashMapOf");
    return gdj_code_split(arena, map && steps.count == 0 ? map->arguments : arguments, ",");
}

Code gdj_named_argument(Arena *arena, const Step *step, const char *name) {
    CodeVec arguments = map_entries(arena, step->arguments);
    VEC_EACH (argument, arguments) {
        ChainReader reader = gdj_chain_reader(arena, *argument);
        Token key = gdj_lexer_next(&reader.lexer);
        Str text = key.kind == TOKEN_STRING ? gdj_code_literal((Code){argument->script, key.span}) : key.text;
        if (gdj_str_is(text, name) && gdj_chain_accept(&reader, "= : to"))
            return (Code){argument->script, {reader.lexer.at, argument->span.end}};
    }
    return (Code){0};
}

Code gdj_main_argument(Arena *arena, const Step *step, const char *name) {
    Code named = gdj_named_argument(arena, step, name);
    CodeVec arguments = gdj_code_split(arena, step->arguments, ",");
    return named.script || arguments.count == 0 ? named : arguments.items[0];
}

Span gdj_string_content(Token token) {
    if (token.is_unclosed)
        return (Span){token.span.end, token.span.end};
    uint32_t quotes = token.text.length >= 6 && token.text.data[0] == token.text.data[1] ? 3 : 1;
    return (Span){token.span.start + quotes, token.span.end - quotes};
}

Str gdj_code_literal(Code code) {
    Lexer lexer = gdj_code_lexer(code);
    Token token = gdj_lexer_next(&lexer);
    if (token.kind != TOKEN_STRING || gdj_lexer_next(&lexer).kind != TOKEN_END ||
        gdj_str_contains(token.text, STR("$")))
        return STR("");
    return gdj_span_text(lexer.text, gdj_string_content(token));
}
