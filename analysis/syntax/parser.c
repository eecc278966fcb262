#include "analysis/syntax/parser.h"

#include "analysis/syntax/reader.h"

#include <stdlib.h>

const TSLanguage *tree_sitter_kotlin(void);
const TSLanguage *tree_sitter_java(void);
const TSLanguage *tree_sitter_scala(void);

// The Java and Scala grammars go superlinear on some broken input.
enum { TIMEOUT_MICROSECONDS = 5 * 1000 * 1000 };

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
};

Parser *gdj_parser_new(void) {
    return memset(gdj_realloc(NULL, sizeof(Parser)), 0, sizeof(Parser));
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
        ts_parser_set_timeout_micros(parser->parsers[language], TIMEOUT_MICROSECONDS);
    }
    return parser->parsers[language];
}

SourceUnit *gdj_parse(Arena *arena, Parser *parser, Language language, Str text) {
    SourceUnit *unit = NEW(arena, SourceUnit);
    *unit = (SourceUnit){.language = language, .text = text};
    Reader reader = {arena, unit, parser_for(parser, language)};
    front_ends[language].read(&reader);
    return unit;
}
