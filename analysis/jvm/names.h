// Resolves the names of classes and packages as each compiler does, and written types with them.
#ifndef GDJ_NAMES_H
#define GDJ_NAMES_H
#include "analysis/jvm/class.h"
#include "analysis/syntax/type_ref.h"

typedef struct {
    Program *program;
    ProgramFile *file; // NULL in the library table, where every name is qualified.
    const Decl *decl;  // The innermost declaration, or NULL.
    bool is_in_header; // What `decl` itself declares is out of reach, but for its type parameters.
    uint32_t position; // Where in the text, if not at `decl`.
    TypeVec library_variables;
} Scope;

// The class or alias that a dotted name means here. For one that nothing declares, the symbol that an import
// or qualifier gives it, or else NULL.
Symbol *gdj_resolve_name(const Scope *scope, Str name);
// The package that a simple name means here, or NULL.
Symbol *gdj_resolve_package(const Scope *scope, Str name);
bool gdj_is_package(Program *program, Symbol *symbol);
// The class or alias `name` in a package, or in a class or what it extends. NULL if there is none.
Symbol *gdj_class_in(Program *program, Symbol *owner, Str name);
// What an alias leads to; any other class itself. NULL for what does not resolve.
Class *gdj_expanded_class(Program *program, Symbol *symbol);

enum { RANK_LIMIT = 32 };

// A package or class whose member `name` a file's imports or package bring in under some simple name.
typedef struct {
    Symbol *owner;
    Str name;
    int rank;         // The lower wins. It is below RANK_LIMIT.
    bool is_explicit; // The import names it, so it exists even if we cannot see it.
} ImportedName;
typedef VEC(ImportedName) ImportedNames;

// Every place that the file's scope would look for `name`, by rank. In scratch.
ImportedNames gdj_imported_names(const Scope *scope, Str name);

// The type that a class or alias gives with these arguments.
const Type *gdj_apply_class(Program *program, Class *class, TypeVec arguments);
const Type *gdj_resolve_type(const Scope *scope, const TypeRef *written);
const Type *gdj_resolve_span(const Scope *scope, Span span);
const Type *gdj_resolve_library_type(const Scope *scope, Str text);
// The type parameters of the scope's declaration.
TypeVec gdj_resolve_variables(Arena *arena, const Scope *scope);
// Reads a table's cell of type parameters into both `variables` and the scope.
void gdj_add_library_variables(Scope *scope, Str cell, TypeVec *variables);
#endif
