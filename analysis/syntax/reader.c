#include "analysis/syntax/reader.h"

#include "analysis/syntax/lexer.h"

#include <uv.h>

TSTree *gdj_reader_parse(Reader *reader, Str text) {
    // The Java and Scala grammars go superlinear on some broken input.
    enum { MICROSECONDS_PER_FILE = 10 * 1000 * 1000, NANOSECONDS_PER_MICROSECOND = 1000 };
    uint64_t spent = (uv_hrtime() - reader->start_time) / NANOSECONDS_PER_MICROSECOND;
    TSTree *tree = NULL;
    if (spent < MICROSECONDS_PER_FILE) {
        ts_parser_set_timeout_micros(reader->parser, MICROSECONDS_PER_FILE - spent);
        tree = ts_parser_parse_string(reader->parser, NULL, text.data, (uint32_t)text.length);
    }
    if (!tree) {
        ts_parser_reset(reader->parser); // Otherwise the next file would resume this parse.
        gdj_reader_error(reader, (Span){0}, "parsing took too long");
    }
    return tree;
}

Decl *gdj_reader_declare(Reader *reader, DeclKind kind, Decl *parent, Span span) {
    Decl *decl = NEW(reader->arena, Decl);
    *decl = (Decl){.kind = kind,
                   .parent = parent,
                   .span = span,
                   .index = reader->unit->all.count,
                   .extras = NEW(reader->arena, DeclExtras)};
    VEC_PUSH(reader->arena, reader->unit->all, decl);
    return decl;
}

void gdj_reader_error(Reader *reader, Span span, const char *message) {
    VEC_PUSH(reader->arena, reader->unit->errors, (SyntaxError){span, message});
}

Str gdj_reader_name(Reader *reader, Span span) {
    Str written = gdj_span_text(reader->unit->text, span);
    bool is_plain = true;
    for (size_t i = 0; i < written.length; i++)
        is_plain &= (unsigned char)written.data[i] > ' ' && written.data[i] != '`' && written.data[i] != '/';
    if (is_plain)
        return written;

    StrBuilder name = {.arena = reader->names};
    Lexer lexer = gdj_lexer(reader->unit->language, reader->unit->text, span);
    for (Token token = gdj_lexer_next(&lexer); token.kind != TOKEN_END; token = gdj_lexer_next(&lexer))
        gdj_append(&name, token.text);
    return gdj_built(&name);
}
