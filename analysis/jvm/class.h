// Classes from source or from a library: their kind, flags and ancestors.
// A source class lasts until its file changes, so facts hold its symbol instead.
#ifndef GDJ_CLASS_H
#define GDJ_CLASS_H
#include "analysis/jvm/library.h"
#include "analysis/jvm/type.h"

typedef enum {
    CLASS_PLAIN,
    CLASS_INTERFACE,
    CLASS_ENUM,
    CLASS_ANNOTATION,
    CLASS_OBJECT,
    CLASS_ALIAS,
    CLASS_COMPANION,
    CLASS_FACADE, // Holds a file's top-level members.
} ClassKind;

typedef enum {
    CLASS_ABSTRACT = 1 << 0,
    CLASS_HIDDEN = 1 << 1,   // Its class file is not public.
    CLASS_INTERNAL = 1 << 2, // Its class file is public, but code in another module cannot name it.
    CLASS_VALUE = 1 << 3,
    CLASS_LOCAL = 1 << 4,
    CLASS_DAMAGED = 1 << 5,
    // The rest come from the library table, but a custom engine API has base classes too.
    CLASS_BUILTIN = 1 << 6,
    CLASS_SOURCE_ONLY = 1 << 7,
    CLASS_GODOT_BASE = 1 << 8,
    CLASS_GODOT_CORE = 1 << 9,
    CLASS_GODOT_BITFIELD = 1 << 10,
    CLASS_SCANNED_AS_CLASS = 1 << 11,
    CLASS_SCANNED_AS_INTERFACE = 1 << 12,
    CLASS_SCANNED_WITH_SCALA = 1 << 13,
} ClassFlag;

typedef struct {
    TypeVec variables;
    TypeVec supertypes;     // In source order, with those that the compiler adds, without Any.
    const Type *superclass; // One of them, or NULL. For an alias, what it stands for.
    // Along the chain of superclasses:
    Symbol *library_ancestor;      // The nearest library class, which may be the class itself.
    const Type *unknown_ancestor;  // Where the chain breaks off.
    Symbol *hidden_ancestor;       // The nearest that is CLASS_HIDDEN.
    const Type *unknown_supertype; // Among all ancestors, interfaces too.
    SymbolVec nested_owners;       // The class and its ancestors, if they declare classes.
    TypeVec ancestors;             // Of the class with its own variables. Use gdj_ancestors.
    uint32_t depth;                // Of the longest chain of supertypes.
    bool is_resolving, is_cyclic;
} ClassHeader;

// These live in the file's `headers` memo.
typedef struct {
    ClassHeader *header;
    struct ClassAnnotations *annotations;
    void *derived; // For the layer above.
} HeaderFacts;

// These live in its `members` memo.
typedef struct {
    Map *by_name;
    Map resolved_names;  // The classes that simple names mean in its body.
    TypeVec *companions; // Its own and its superclasses'.

    struct JvmClass *view;
    void *derived;
    struct EnumListing *enum_listing;
    Map *by_godot_name; // For the rules, as is the next.
    struct Leads *leads;
} ClassMemberFacts;

struct Class {
    Symbol *symbol;
    ClassKind kind;
    uint32_t flags;
    Language language;
    uint32_t first_decl;            // The index of `decl`, or of a facade's first member.
    ProgramFile *file;              // NULL for a library class.
    const Decl *decl;               // NULL for a library class or a facade.
    Class *companion;               // Use gdj_companion.
    const LibraryRow *row;          // NULL unless it is from the table, or is a JAR's alias.
    struct CompiledClass *compiled; // For one from a class file, which has a `file` and an empty `decl`.
    HeaderFacts headers;
    ClassMemberFacts members;
};

void gdj_class_init(Class *class, Symbol *symbol, ProgramFile *file, const Decl *decl);
// NULL if the row is not that of a class. It lives as long as the program.
Class *gdj_class_from_row(Program *program, Symbol *symbol, const LibraryRow *row);
// What describes a class from the table or from a class file. NULL for one from source.
const LibraryRow *gdj_row_of(const Class *class);
// Use gdj_class.
Class *gdj_find_class(Program *program, Symbol *symbol);
// The class or alias of this name, or NULL.
static inline Class *gdj_class(Program *program, Symbol *symbol) {
    return symbol->table_class ? symbol->table_class : gdj_find_class(program, symbol);
}
// The class of a class type or of a variable's erasure; otherwise NULL.
static inline Class *gdj_class_of(Program *program, const Type *type) {
    return type->symbol ? gdj_class(program, type->symbol) : NULL;
}
// NULL if it has none.
Class *gdj_companion(Program *program, Class *class);
// The declarations in a source class or facade.
const DeclVec *gdj_class_members(const Class *class);
// A source class's constructor in its header, or NULL.
const Decl *gdj_primary_constructor(const Class *class);

const ClassHeader *gdj_header(Program *program, Class *class);
// NULL if it has none but Any, or if that does not resolve.
static inline Class *gdj_superclass(Program *program, Class *class) {
    const Type *superclass = gdj_header(program, class)->superclass;
    return superclass ? gdj_class_of(program, superclass) : NULL;
}
// The class with its own variables as arguments.
const Type *gdj_self_type(Program *program, Class *class);
// The class's variables, bound to the arguments of `type`. In scratch.
Bindings gdj_bindings_of(Program *program, const Type *type);
// `type` and all that it extends, superclasses before interfaces, each class once, Any last.
TypeVec gdj_ancestors(Program *program, const Type *type);
// The ancestor of `type` that is the class `symbol`, or NULL.
const Type *gdj_as_ancestor(Program *program, const Type *type, const Symbol *symbol);

// The place in `file->classes` of the last that starts at or before the declaration with this index.
static inline uint32_t gdj_class_place(const ProgramFile *file, uint32_t decl_index) {
    uint32_t low = 0;
    for (uint32_t count = file->classes.count; count > 1; count -= count / 2)
        low += file->classes.items[low + count / 2]->first_decl <= decl_index ? count / 2 : 0;
    return low;
}

// NULL unless `decl`, which is one of the file's, is a class or an alias.
static inline Class *gdj_declared_class(const ProgramFile *file, const Decl *decl) {
    return decl->kind <= DECL_TYPE_ALIAS ? file->classes.items[gdj_class_place(file, decl->index)] : NULL;
}

// Where the class's HeaderFacts live.
static inline Arena *gdj_header_arena(Program *program, const Class *class) {
    return class->file ? gdj_memo_arena(&class->file->headers) : program->arena;
}

static inline bool gdj_class_has(const Class *class, uint32_t any_of_flags) {
    return (class->flags & any_of_flags) != 0;
}

// Whether the project declares it, or a dependency does, as opposed to the engine or a standard library.
static inline bool gdj_is_user_class(const Class *class) {
    return class && class->file && class->kind != CLASS_FACADE && !gdj_class_has(class, CLASS_GODOT_BASE);
}

// Whether a parameter of the primary constructor also declares a property.
static inline bool gdj_is_property_parameter(const Class *class, const Decl *parameter) {
    return gdj_decl_has(parameter, MOD_VAL | MOD_VAR) || gdj_decl_has(class->decl, MOD_DATA);
}
#endif
