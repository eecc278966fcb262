// What the Java and Scala readers share. Private to analysis/syntax.
//
// Given a whole file, their grammars spend most of their time in bodies, fail on some valid expressions, and
// let one half-typed line swallow its neighbours. So the readers cut a file into members by its lexemes, and
// the grammar is given one signature at a time: no body, no expression, and nothing of any other member.
#ifndef GDJ_MEMBERS_H
#define GDJ_MEMBERS_H
#include "analysis/syntax/prefix.h"

// In lexemes. The grammars take quadratic time to recover from errors.
enum { LONGEST_SIGNATURE = 2048 };

typedef struct {
    Reader *reader;
    Run file;

    // The signature parsed last.
    Run signature;
    TSTree *tree;
    uint32_t shift; // From an offset in the tree to one in the file.
    char *buffer;

    uint32_t wasted; // Lexemes in the long signatures that failed to parse.
} Members;

// A file, a package or a class body.
typedef struct {
    Run run;
    Decl *owner; // NULL outside classes.
    Str package;
    uint32_t indent; // Of its members.
    uint32_t depth;
} Block;

// Each list of names ends in NULL.
Members gdj_members_begin(Reader *reader, const char *const *symbols, const char *const *fields);
void gdj_members_end(Members *members);

// The block `run`, whose header starts at `header` in `outer`. Empty, with an error, if nested too deeply.
Block gdj_block_nested(Members *members, const Block *outer, const Lexeme *header, Run run, Decl *owner);
// Adds a declaration that runs from its prefix to `end`.
Decl *gdj_block_declare(Members *members, const Block *block, DeclKind kind, Prefix prefix,
                        const Lexeme *end);
// Adds a parameter that runs from its prefix to `end`.
Decl *gdj_declare_parameter(Members *members, Decl *owner, Prefix prefix, const Lexeme *end);
// Adds the constructor in a class's header.
Decl *gdj_declare_primary(Members *members, Decl *owner, Span span, Span parameter_list);
void gdj_set_name(Decl *decl, const Lexeme *name);

// Gives up on the line that holds `at` and the lines indented under it. Reports that, and returns their end.
const Lexeme *gdj_block_abandon(Members *members, const Block *block, const Lexeme *at);
// Reports that more should follow `last`. `otherwise` is the message if `last` does not show what.
void gdj_report_unfinished(Members *members, const Lexeme *last, const char *otherwise);
// Whether an unclosed or unmatched lexeme lies in `run`, outside braces.
bool gdj_has_flaw(Run run);

// Parses `signature` between two texts that make a whole file of it. Annotations are left out, and so are
// Scala's modifiers, defaults and by-name arrows. Returns the root, which lasts until the next call, or a
// null node on any error.
TSNode gdj_signature_parse(Members *members, const char *before, Run signature, const char *after);
// The lexemes of a node of that signature. None for a null node.
Run gdj_node_run(const Members *members, TSNode node);

static inline bool gdj_is_by_name_arrow(const Lexeme *at) {
    return gdj_is(at - 1, ":") && gdj_is_one_of(at, "=> ⇒");
}
static inline Span gdj_signature_span(const Members *members, TSNode node) {
    Run run = gdj_node_run(members, node);
    return gdj_span_of(run.first, run.end);
}
static inline bool gdj_node_is(const Members *members, TSNode node, int symbol) {
    return !ts_node_is_null(node) && ts_node_symbol(node) == members->reader->ids->symbols[symbol];
}
static inline TSNode gdj_node_field(const Members *members, TSNode node, int field) {
    return ts_node_child_by_field_id(node, members->reader->ids->fields[field]);
}

typedef struct {
    TSTreeCursor cursor;
    TSNode node;
    bool has_started;
} Children;

// Moves to the next child. After the last, releases the cursor and returns false.
bool gdj_children_next(Children *children);
// The loop must run to its end.
#define EACH_CHILD(child, parent) for (Children child = {.node = (parent)}; gdj_children_next(&child);)
#endif
