// Edits that follow the file's layout.
#include "analysis/fixes/draft.h"

static bool is_space(char character) {
    return character == ' ' || character == '\t';
}

static bool is_line_end(char character) {
    return character == '\n' || character == '\r';
}

static uint32_t before_spaces(Str text, uint32_t offset) {
    while (offset > 0 && is_space(text.data[offset - 1]))
        offset--;
    return offset;
}

static uint32_t after_spaces(Str text, uint32_t offset) {
    while (offset < text.length && is_space(text.data[offset]))
        offset++;
    return offset;
}

static uint32_t after_line_end(Str text, uint32_t offset) {
    return offset + (gdj_str_starts_with(gdj_str_from(text, offset), STR("\r\n")) ? 2 : offset < text.length);
}

void gdj_replace(Draft *draft, Span span, Str text) {
    gdj_insert_edit(draft->arena, &draft->edits,
                    (Edit){.span = span, .text = gdj_str_copy(draft->arena, text)});
}

void gdj_insert(Draft *draft, uint32_t offset, Str text) {
    gdj_replace(draft, (Span){offset, offset}, text);
}

void gdj_replace_string(Draft *draft, Span span, Str text) {
    Token literal = gdj_draft_tokens(draft, span).next;
    gdj_require(draft, literal.kind == TOKEN_STRING && literal.span.end == span.end);
    for (size_t i = 0; i < text.length; i++)
        gdj_require(draft, !strchr("\"\\$", text.data[i]));
    gdj_replace(draft, span, gdj_str_format(draft->arena, "\"%.*s\"", STR_ARG(text)));
}

Token gdj_last_token(const Draft *draft, Span span) {
    Token last = {0};
    for (Tokens tokens = gdj_draft_tokens(draft, span); !gdj_at_end(&tokens);)
        last = gdj_take(&tokens);
    return last;
}

bool gdj_starts_line(const Draft *draft, uint32_t offset) {
    offset = before_spaces(draft->text, offset);
    return offset == 0 || is_line_end(draft->text.data[offset - 1]);
}

bool gdj_ends_line(const Draft *draft, uint32_t offset) {
    offset = after_spaces(draft->text, offset);
    return offset == draft->text.length || is_line_end(draft->text.data[offset]);
}

Str gdj_line_end(const Draft *draft) {
    uint32_t end = gdj_line_around(draft->index, 0).end;
    return end == draft->text.length ? STR("\n")
                                     : gdj_str_slice(draft->text, end, after_line_end(draft->text, end));
}

static Str indentation(const Draft *draft, uint32_t offset) {
    uint32_t start = gdj_line_around(draft->index, offset).start;
    return gdj_str_slice(draft->text, start, after_spaces(draft->text, start));
}

Str gdj_line_break(const Draft *draft, uint32_t offset) {
    return gdj_str_concat(draft->arena, gdj_line_end(draft), indentation(draft, offset));
}

void gdj_remove(Draft *draft, Span span) {
    if (!gdj_require(draft, !gdj_span_is_empty(span)))
        return;
    uint32_t start = before_spaces(draft->text, span.start), end = after_spaces(draft->text, span.end);
    bool is_first = gdj_starts_line(draft, start), is_last = gdj_ends_line(draft, end);
    if (is_first && is_last)
        span = (Span){start, after_line_end(draft->text, end)};
    else if (is_last)
        span = (Span){start, end};
    else if (end > span.end || is_first)
        span.end = end;
    else
        span.start = start;
    gdj_replace(draft, span, STR(""));
}

void gdj_remove_item(Draft *draft, Span item, Span list) {
    Token next = gdj_draft_tokens(draft, (Span){item.end, list.end}).next;
    if (gdj_token_is(next, ",")) {
        gdj_remove(draft, (Span){item.start, next.span.end});
        return;
    }
    Token previous = gdj_last_token(draft, (Span){list.start, item.start});
    if (!gdj_require(draft, gdj_token_is(previous, ",")))
        return;
    if (gdj_str_trim(gdj_str_slice(draft->text, previous.span.end, item.start)).length == 0) {
        gdj_replace(draft, (Span){previous.span.start, item.end}, STR(""));
    } else {
        gdj_replace(draft, previous.span, STR(""));
        gdj_remove(draft, item);
    }
}

uint32_t gdj_after_statement(const Draft *draft, uint32_t offset) {
    Lexer lexer = gdj_lexer(draft->language, draft->text, (Span){offset, (uint32_t)draft->text.length});
    lexer.keeps_comments = true;
    while (!gdj_ends_line(draft, offset)) {
        Token token = gdj_lexer_next(&lexer);
        if (token.kind != TOKEN_COMMENT && !gdj_token_is(token, ";"))
            return offset;
        // A line comment may take the carriage return with it.
        offset = token.span.end - (draft->text.data[token.span.end - 1] == '\r');
    }
    return after_spaces(draft->text, offset);
}

// One level of the file's indentation, as the member's own shows it.
static Str indentation_step(const Draft *draft, const Decl *member) {
    Str inner = indentation(draft, member->span.start),
        outer = indentation(draft, member->parent->span.start);
    return inner.length > outer.length ? gdj_str_from(inner, outer.length) : STR("    ");
}

void gdj_add_java_method(Draft *draft, const Decl *neighbour, Str signature, Str statement) {
    const char *line = gdj_line_break(draft, neighbour->span.start).data;
    StrBuilder text = {.arena = draft->arena};
    gdj_append_format(&text, "%.*s%spublic %.*s {", STR_ARG(gdj_line_end(draft)), line, STR_ARG(signature));
    if (statement.length)
        gdj_append_format(&text, "%s%.*s%.*s;%s", line, STR_ARG(indentation_step(draft, neighbour)),
                          STR_ARG(statement), line);
    gdj_append_char(&text, '}');
    gdj_insert(draft, gdj_after_statement(draft, neighbour->span.end), gdj_built(&text));
}
