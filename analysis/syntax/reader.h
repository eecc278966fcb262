// What the three declaration readers share. Private to analysis/syntax.
#ifndef GDJ_READER_H
#define GDJ_READER_H
#include "analysis/syntax/declarations.h"

#include <tree_sitter/api.h>

// Classes nested deeper than this get a syntax error instead of being read.
enum { DEEPEST_DECLARATION = 64, MOST_ERRORS = 100 };
// A name is looked up in each package, under each wildcard, under each import that brings it in, among type
// parameters, and among the classes that have it.
enum { MOST_ORIGINS = 256 };

// A grammar's ids for the names that its reader gives to gdj_members_begin. They are slow to look up.
enum { MOST_GRAMMAR_NAMES = 16 };
typedef struct {
    TSSymbol symbols[MOST_GRAMMAR_NAMES];
    TSFieldId fields[MOST_GRAMMAR_NAMES];
} GrammarIds;

typedef struct {
    Arena *arena; // For the declarations and their lists, which are packed afterwards.
    Arena *names; // For those that are not written in one piece.
    SourceUnit *unit;
    TSParser *parser;    // Set to the unit's language.
    GrammarIds *ids;     // Kept with the parser, and all 0 at first.
    uint64_t start_time; // In nanoseconds.
    bool has_timed_out;
} Reader;

void gdj_read_kotlin(Reader *reader);
void gdj_read_java(Reader *reader);
void gdj_read_scala(Reader *reader);
// Adds the anonymous classes in what has been read, without their members.
void gdj_read_scala_locals(Reader *reader);

// Parses `text` in the time that is left for the file. On a timeout, records an error and returns NULL.
TSTree *gdj_reader_parse(Reader *reader, Str text);
// A new declaration, listed in the unit's `all`. The caller links it into its parent or the top level.
Decl *gdj_reader_declare(Reader *reader, DeclKind kind, Decl *parent, Span span);
// `use` has only its spans so far. `use_site` may be empty.
void gdj_reader_annotate(Reader *reader, Decl *decl, AnnotationUse use, Str name, Str use_site);
void gdj_reader_add_parameter(Reader *reader, Decl *owner, Decl *parameter);
// `import` has all but its words so far. `alias` may be empty.
void gdj_reader_import(Reader *reader, Import import, Str path, Str alias);
void gdj_reader_error(Reader *reader, Span span, const char *message);
// The dotted name in `span`, without backticks, spaces or comments.
Str gdj_reader_name(Reader *reader, Span span);

static inline Span gdj_node_span(TSNode node) {
    return ts_node_is_null(node) ? (Span){0} : (Span){ts_node_start_byte(node), ts_node_end_byte(node)};
}
#endif
