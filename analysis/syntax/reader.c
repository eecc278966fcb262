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
    if (!tree && !reader->has_timed_out) {
        reader->has_timed_out = true;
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

// The capacity of a SHORT_VEC is the next power of two.
static void *with_room(Arena *arena, void *items, uint32_t count, size_t item_size) {
    return count & (count - 1) ? items : gdj_vec_grow(arena, items, count, &(uint32_t){0}, item_size);
}

void gdj_reader_annotate(Reader *reader, Decl *decl, AnnotationUse use, Str name, Str use_site) {
    use.words = use_site.length ? gdj_str_concat(reader->names, name, use_site).data : name.data;
    use.name_length = (uint32_t)name.length;
    use.use_site_length = (uint32_t)use_site.length;
    decl->annotations.items =
        with_room(reader->arena, decl->annotations.items, decl->annotations.count, sizeof use);
    decl->annotations.items[decl->annotations.count++] = use;
}

void gdj_reader_add_parameter(Reader *reader, Decl *owner, Decl *parameter) {
    owner->parameters.items = (Decl **)with_room(reader->arena, (void *)owner->parameters.items,
                                                 owner->parameters.count, sizeof(Decl *));
    owner->parameters.items[owner->parameters.count++] = parameter;
}

void gdj_reader_import(Reader *reader, Import import, Str path, Str alias) {
    import.words = alias.length ? gdj_str_concat(reader->names, path, alias).data : path.data;
    import.path_length = (uint32_t)path.length;
    import.has_alias = alias.length > 0;
    VEC_PUSH(reader->arena, reader->unit->imports, import);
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
