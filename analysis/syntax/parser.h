// Reduces source text to its declarations.
#ifndef GDJ_PARSER_H
#define GDJ_PARSER_H
#include "analysis/syntax/declarations.h"

// Holds tree-sitter's parsers between files. Use one for each thread.
typedef struct Parser Parser;

Parser *gdj_parser_new(void);
void gdj_parser_free(Parser *parser);

// Never fails: broken source gives errors, and the declarations that could be recovered.
// The result lives in `arena` and points into `text`.
SourceUnit *gdj_parse(Arena *arena, Parser *parser, Language language, Str text);
#endif
