#include "analysis/syntax/reader.h"

#include "analysis/syntax/lexer.h"

TSTree *gdj_reader_parse(Reader *reader, Str text) {
    TSTree *tree = ts_parser_parse_string(reader->parser, NULL, text.data, (uint32_t)text.length);
    if (!tree) {
        ts_parser_reset(reader->parser); // Otherwise the next file would resume this parse.
        gdj_reader_error(reader, (Span){0}, "parsing took too long");
    }
    return tree;
}

Decl *gdj_reader_declare(Reader *reader, DeclKind kind, Decl *parent, Span span) {
    Decl *decl = NEW(reader->arena, Decl);
    *decl = (Decl){.kind = kind, .parent = parent, .span = span, .index = reader->unit->all.count};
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

    StrBuilder name = {.arena = reader->arena};
    Lexer lexer = gdj_lexer(reader->unit->language, reader->unit->text, span);
    for (Token token = gdj_lexer_next(&lexer); token.kind != TOKEN_END; token = gdj_lexer_next(&lexer))
        gdj_append(&name, token.text);
    return gdj_built(&name);
}
