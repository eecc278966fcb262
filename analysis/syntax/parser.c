#include "analysis/syntax/parser.h"

#include "analysis/base/map.h"
#include "analysis/syntax/lexer.h"
#include "analysis/syntax/packing.h"
#include "analysis/syntax/reader.h"

#include <stdlib.h>
#include <uv.h>

const TSLanguage *tree_sitter_kotlin(void);
const TSLanguage *tree_sitter_java(void);
const TSLanguage *tree_sitter_scala(void);

// A token can cost hundreds of bytes, so the limit on a file's size is not enough.
enum { MOST_TOKENS = 1000 * 1000 };
enum { DEEPEST_KOTLIN_TYPE = 100 }; // As in the grammar's scanner.

static const struct {
    const TSLanguage *(*grammar)(void);
    void (*read)(Reader *);
} front_ends[SOURCE_LANGUAGE_COUNT] = {
    [LANGUAGE_KOTLIN] = {tree_sitter_kotlin, gdj_read_kotlin},
    [LANGUAGE_JAVA] = {tree_sitter_java, gdj_read_java},
    [LANGUAGE_SCALA] = {tree_sitter_scala, gdj_read_scala},
};

struct Parser {
    TSParser *parsers[SOURCE_LANGUAGE_COUNT];
    GrammarIds ids[SOURCE_LANGUAGE_COUNT];
};

static void *allocate_zeroed(size_t count, size_t size) {
    return memset(gdj_malloc(count * size), 0, count * size);
}

void gdj_prepare_parsers(void) {
    ts_set_allocator(gdj_malloc, allocate_zeroed, gdj_realloc, free);
}

Parser *gdj_parser_new(void) {
    return allocate_zeroed(1, sizeof(Parser));
}

void gdj_parser_free(Parser *parser) {
    for (int i = 0; i < SOURCE_LANGUAGE_COUNT; i++)
        ts_parser_delete(parser->parsers[i]);
    free(parser);
}

static TSParser *parser_for(Parser *parser, Language language) {
    if (!parser->parsers[language]) {
        parser->parsers[language] = ts_parser_new();
        ts_parser_set_language(parser->parsers[language], front_ends[language].grammar());
    }
    return parser->parsers[language];
}

static bool has_too_many_tokens(Language language, Str text) {
    if (text.length <= MOST_TOKENS)
        return false;
    Lexer lexer = gdj_lexer(language, text, (Span){0, (uint32_t)text.length});
    for (uint32_t count = 0; gdj_lexer_next(&lexer).kind != TOKEN_END;)
        if (++count > MOST_TOKENS)
            return true;
    return false;
}

static void refuse(Reader *reader, Span span, const char *message) {
    *reader->unit = (SourceUnit){.language = reader->unit->language, .text = reader->unit->text};
    gdj_reader_error(reader, span, message);
}

static bool is_one_too_many(Arena *arena, Map *counts, Str key) {
    MapEntry *entry = gdj_map_entry(arena, counts, key);
    uint32_t *count = entry->value = entry->value ? entry->value : NEW(arena, uint32_t);
    return ++*count > MOST_ORIGINS;
}

static void refuse_too_many_origins(Reader *reader) {
    SourceUnit *unit = reader->unit;
    if (unit->packages.count > MOST_ORIGINS)
        refuse(reader, (Span){0}, "this file has more than 256 package clauses");
    if (unit->imports.count <= MOST_ORIGINS)
        return;
    Map counts = {0};
    VEC_EACH (import, unit->imports) {
        if (is_one_too_many(reader->arena, &counts,
                            import->is_wildcard ? STR("*") : gdj_imported_name(import))) {
            refuse(reader, import->span,
                   import->is_wildcard ? "this file has more than 256 wildcard imports"
                                       : "this file has more than 256 imports of one name");
            return;
        }
    }
}

static bool is_one_namesake_too_many(Arena *arena, Map *counts, const Decl *decl) {
    return gdj_decl_is_class(decl) && !gdj_decl_has(decl, MOD_LOCAL) &&
           is_one_too_many(arena, counts, gdj_sibling_key(arena, decl));
}

static void refuse_too_many_types(Reader *reader) {
    Map counts = {0};
    bool is_crowded = reader->unit->all.count > MOST_ORIGINS;
    VEC_EACH_VALUE (decl, reader->unit->all) {
        const char *message = NULL;
        if (decl->extras->type_parameters.count > MOST_ORIGINS)
            message = "this declaration has more than 256 type parameters";
        else if (is_crowded && is_one_namesake_too_many(reader->arena, &counts, decl))
            message = "this file declares more than 256 classes of one name";
        if (message) {
            refuse(reader, decl->name_span, message);
            return;
        }
    }
}

static bool has_many_templates(Str text) {
    uint32_t count = 0;
    for (ptrdiff_t at; count <= DEEPEST_STRING_TEMPLATE && (at = gdj_str_find(text, STR("${"))) >= 0; count++)
        text = gdj_str_from(text, (size_t)at + 2);
    return count > DEEPEST_STRING_TEMPLATE;
}

// Past that limit, any syntax error may be one that the file does not have.
static void blame_deep_templates(Reader *reader) {
    SourceUnit *unit = reader->unit;
    if (unit->errors.count == 0 || !has_many_templates(unit->text))
        return;
    Lexer lexer = gdj_lexer(unit->language, unit->text, (Span){0, (uint32_t)unit->text.length});
    Token token;
    do
        token = gdj_lexer_next(&lexer);
    while (token.kind != TOKEN_END && !lexer.met_deep_template);
    if (!lexer.met_deep_template)
        return;
    unit->errors.count = 0;
    gdj_reader_error(reader, (Span){token.span.start, token.span.start + 1},
                     "this string has more than 32 templates nested in each other");
}

// Of those that are open at `offset` in its declaration.
static int count_open_brackets(Str text, uint32_t offset) {
    enum { FARTHEST_BYTES = 32 * 1024 };
    int count = 0;
    for (uint32_t at = offset; at > 0 && offset - at < FARTHEST_BYTES; at--) {
        char character = text.data[at - 1];
        if (character == '{' || character == '}' || character == ';' || character == '=')
            break;
        count += (character == '<' || character == '[' || character == '(') -
                 (character == '>' || character == ']' || character == ')');
    }
    return count;
}

// The readers stop there, at a place where the code may well be right.
static void blame_deep_types(SourceUnit *unit) {
    bool is_kotlin = unit->language == LANGUAGE_KOTLIN;
    VEC_EACH (error, unit->errors)
        if (count_open_brackets(unit->text, error->span.end) >
            (is_kotlin ? DEEPEST_KOTLIN_TYPE : DEEPEST_DECLARATION))
            error->message = is_kotlin ? "more than 100 types are nested in each other"
                                       : "more than 64 brackets are nested in each other";
}

SourceUnit *gdj_parse(Arena *arena, Parser *parser, Language language, Str text) {
    SourceUnit draft = {.language = language, .text = text};
    Reader reader = {
        gdj_arena_new(),          arena, &draft, parser_for(parser, language), &parser->ids[language],
        .start_time = uv_hrtime()};
    if (has_too_many_tokens(language, text))
        gdj_reader_error(&reader, (Span){0}, "this file has more than 1,000,000 tokens");
    else
        front_ends[language].read(&reader);
    refuse_too_many_origins(&reader);
    refuse_too_many_types(&reader);
    blame_deep_types(&draft);
    blame_deep_templates(&reader);
    SourceUnit *unit = gdj_packed(arena, &draft);
    gdj_arena_free(reader.arena);
    return unit;
}
