// Reduces source text to its declarations.
#ifndef GDJ_PARSER_H
#define GDJ_PARSER_H
#include "analysis/syntax/declarations.h"

// Holds tree-sitter's parsers between files. Use one for each thread.
typedef struct Parser Parser;

// Call first. Without it tree-sitter, when out of memory, exits with the status that stands for findings.
void gdj_prepare_parsers(void);
Parser *gdj_parser_new(void);
void gdj_parser_free(Parser *parser);

// Never fails: broken source gives errors, and the declarations that could be recovered.
// The result lives in `arena` and points into `text`.
SourceUnit *gdj_parse(Arena *arena, Parser *parser, Language language, Str text);
#endif
