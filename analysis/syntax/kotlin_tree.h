// Walks a tree of the Kotlin grammar, turning its error nodes into syntax errors on the way.
// Private to analysis/syntax.
#ifndef GDJ_KOTLIN_TREE_H
#define GDJ_KOTLIN_TREE_H
#include "analysis/syntax/reader.h"

// The nodes that the reader tells apart.
typedef enum {
    KT_NONE,  // There are no more children.
    KT_OTHER, // Any node not listed.
    KT_ACCESSOR,
    KT_ANNOTATION,
    KT_ANNOTATION_CALL,
    KT_ANNOTATION_LIST,
    KT_ARGUMENTS,
    KT_BACKING_FIELD,
    KT_BLOCK,
    KT_BY,
    KT_CLASS,
    KT_CLASS_BODY,
    KT_CONSTRAINT,
    KT_CONSTRAINTS,
    KT_CONSTRUCTOR,
    KT_CONTEXT_PARAMETERS,
    KT_CONTEXT_RECEIVERS,
    KT_DELEGATE,
    KT_ENUM,
    KT_ENUM_BODY,
    KT_ENUM_ENTRY,
    KT_EXPRESSION,
    KT_FLAWED,
    KT_FUNCTION,
    KT_GET,
    KT_IMPORT,
    KT_INITIALIZER,
    KT_INTERFACE_KEYWORD,
    KT_MODIFIER,
    KT_NAME,
    KT_OBJECT,
    KT_PACKAGE,
    KT_PARAMETER,
    KT_PARAMETERS,
    KT_PATH,
    KT_PRIMARY_CONSTRUCTOR,
    KT_PROPERTY,
    KT_RECEIVER,
    KT_SET,
    KT_SUPERTYPE,
    KT_TYPE,
    KT_TYPE_ALIAS,
    KT_TYPE_PARAMETER,
    KT_TYPE_PARAMETERS,
    KT_USE_SITE,
    KT_VAL,
    KT_VAR,
    KT_WILDCARD,
} KotlinKind;

typedef struct {
    KotlinKind kind;
    Span span;
    uint32_t parent_start;
} KotlinNode;

typedef struct {
    Reader *reader;
    TSTreeCursor cursor;
    uint32_t offset;      // Where in the file the tree's text starts.
    uint32_t faults;      // Counts the errors met, so that a caller can tell whether a node held any.
    uint32_t depth;       // Of classes.
    uint32_t local_depth; // Of classes in bodies. There, errors are counted but not reported.
} KotlinWalk;

// These move the cursor, passing over error nodes. When there is no such node, it returns to the parent.
KotlinNode gdj_kotlin_first_child(KotlinWalk *walk, KotlinNode parent);
KotlinNode gdj_kotlin_next_sibling(KotlinWalk *walk, KotlinNode node);
// Visits the children of the node at the cursor. The loop must run to its end.
#define EACH_CHILD(child, walk, parent)                                                                      \
    for (KotlinNode child = gdj_kotlin_first_child(walk, parent); child.kind != KT_NONE;                     \
         child = gdj_kotlin_next_sibling(walk, child))

// Finds the errors in the node at the cursor, which is otherwise of no interest.
void gdj_kotlin_check(KotlinWalk *walk, KotlinNode node);
// Reports an error on the first line of `span`, which must not be empty.
void gdj_kotlin_fault(KotlinWalk *walk, Span span, const char *message);
#endif
