// Walks a tree of the Kotlin grammar, turning its error nodes into syntax errors on the way.
// Private to analysis/syntax.
#ifndef GDJ_KOTLIN_TREE_H
#define GDJ_KOTLIN_TREE_H
#include "analysis/syntax/reader.h"

// Each node that the reader tells apart, with its name in the grammar.
#define KOTLIN_NODES(X)                                                                                      \
    X(ACCESSOR, "accessor")                                                                                  \
    X(ANNOTATION, "annotation") X(ANNOTATION_CALL, "annotation_call") X(ANNOTATION_LIST, "annotation_list")  \
        X(ARGUMENTS, "arguments") X(BACKING_FIELD, "backing_field") X(BLOCK, "block") X(BY, "by")            \
            X(CLASS, "class_declaration") X(CLASS_BODY, "class_body") X(CONSTRAINT, "constraint")            \
                X(CONSTRAINTS, "constraints") X(CONSTRUCTOR, "secondary_constructor") X(                     \
                    CONTEXT_PARAMETERS, "context_parameters") X(CONTEXT_RECEIVERS,                           \
                                                                "context_receivers") X(DELEGATE, "delegate") \
                    X(ENUM, "enum_declaration") X(ENUM_BODY, "enum_body") X(ENUM_ENTRY, "enum_entry")        \
                        X(EXPRESSION, "expression") X(FLAWED, "flawed") X(FUNCTION, "function_declaration")  \
                            X(GET, "get") X(IMPORT, "import_header") X(INITIALIZER, "initializer")           \
                                X(INTERFACE_KEYWORD, "interface") X(MODIFIER, "modifier") X(NAME, "name")    \
                                    X(OBJECT, "object_declaration") X(PACKAGE, "package_header")             \
                                        X(PARAMETER, "parameter") X(PARAMETERS, "parameters")                \
                                            X(PATH, "path") X(PRIMARY_CONSTRUCTOR, "primary_constructor")    \
                                                X(PROPERTY, "property_declaration") X(RECEIVER, "receiver")  \
                                                    X(SET, "set") X(SUPERTYPE, "supertype") X(TYPE, "type")  \
                                                        X(TYPE_ALIAS, "type_alias")                          \
                                                            X(TYPE_PARAMETER, "type_parameter")              \
                                                                X(TYPE_PARAMETERS, "type_parameters")        \
                                                                    X(USE_SITE, "use_site") X(VAL, "val")    \
                                                                        X(VAR, "var")                        \
                                                                            X(WILDCARD, "wildcard")

typedef enum {
    KT_NONE,  // There are no more children.
    KT_OTHER, // Any node not listed.
#define X(kind, name) KT_##kind,
    KOTLIN_NODES(X)
#undef X
} KotlinKind;

typedef struct {
    KotlinKind kind;
    Span span;
    uint32_t parent_start;
} KotlinNode;

typedef struct {
    Reader *reader;
    TSTreeCursor cursor;
    uint32_t offset; // Where in the file the tree's text starts.
    uint32_t faults; // Counts the errors met, so that a caller can tell whether a node held any.
    uint32_t depth;  // Of classes.
    bool is_local;   // Inside a body, errors are counted but not reported.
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
void gdj_kotlin_fault(KotlinWalk *walk, Span span, const char *message);
#endif
