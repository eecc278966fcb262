#include "analysis/jvm/class.h"

#include "analysis/jvm/top_level.h"

// Past this many levels of supertypes the rest are unknown, which bounds every walk up through them.
enum { DEEPEST_INHERITANCE = 256 };

static uint32_t visibility_flags(const Decl *decl, Language language) {
    if (language == LANGUAGE_SCALA)
        return 0;
    bool is_in_interface =
        decl->parent && (decl->parent->kind == DECL_INTERFACE || decl->parent->kind == DECL_ANNOTATION);
    bool is_hidden = language == LANGUAGE_KOTLIN
                         ? gdj_decl_has(decl, MOD_PRIVATE)
                         : !gdj_decl_has(decl, MOD_PUBLIC | MOD_PROTECTED) && !is_in_interface;
    if (is_hidden)
        return CLASS_HIDDEN;
    bool is_restricted =
        gdj_decl_has(decl, MOD_INTERNAL | MOD_PROTECTED) ||
        (decl->parent && gdj_decl_is_class(decl->parent) && visibility_flags(decl->parent, language));
    return is_restricted ? CLASS_INTERNAL : 0;
}

void gdj_class_init(Class *class, Symbol *symbol, ProgramFile *file, const Decl *decl) {
    static const ClassKind kinds[] = {[DECL_CLASS] = CLASS_PLAIN,   [DECL_INTERFACE] = CLASS_INTERFACE,
                                      [DECL_ENUM] = CLASS_ENUM,     [DECL_ANNOTATION] = CLASS_ANNOTATION,
                                      [DECL_OBJECT] = CLASS_OBJECT, [DECL_TYPE_ALIAS] = CLASS_ALIAS};
    *class = (Class){
        .symbol = symbol, .kind = CLASS_FACADE, .language = file->unit->language, .file = file, .decl = decl};
    if (!decl)
        return;
    class->kind = gdj_decl_has(decl, MOD_COMPANION) ? CLASS_COMPANION : kinds[decl->kind];
    class->flags = visibility_flags(decl, class->language) |
                   (gdj_decl_has(decl, MOD_ABSTRACT | MOD_SEALED) ? CLASS_ABSTRACT : 0) |
                   (gdj_decl_has(decl, MOD_VALUE) ? CLASS_VALUE : 0) |
                   (gdj_decl_has(decl, MOD_DAMAGED) ? CLASS_DAMAGED : 0);
    for (const Decl *outer = decl; outer; outer = outer->parent)
        class->flags |= gdj_decl_has(outer, MOD_LOCAL) ? CLASS_LOCAL : 0;
    VEC_EACH (use, decl->annotations)
        class->flags |= gdj_str_is(gdj_str_after_last(gdj_annotation_name(use), '.'), "GodotBaseType")
                            ? CLASS_GODOT_BASE
                            : 0;
}

static bool class_kind_of_row(const LibraryRow *row, ClassKind *kind) {
    static const char *const words[] = {
        [CLASS_PLAIN] = "class",           [CLASS_INTERFACE] = "interface", [CLASS_ENUM] = "enum",
        [CLASS_ANNOTATION] = "annotation", [CLASS_OBJECT] = "object",       [CLASS_ALIAS] = "typealias",
        [CLASS_COMPANION] = "companion"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (gdj_str_is(row->kind, words[i])) {
            *kind = (ClassKind)i;
            return true;
        }
    }
    return false;
}

Class *gdj_class_from_row(Program *program, Symbol *symbol, const LibraryRow *row) {
    static const FlagWord flag_words[] = {{"abstract", CLASS_ABSTRACT},
                                          {"internal", CLASS_INTERNAL},
                                          {"value", CLASS_VALUE},
                                          {"builtin", CLASS_BUILTIN},
                                          {"source", CLASS_SOURCE_ONLY},
                                          {"base", CLASS_GODOT_BASE},
                                          {"core", CLASS_GODOT_CORE},
                                          {"bitfield", CLASS_GODOT_BITFIELD},
                                          {"scanned-class", CLASS_SCANNED_AS_CLASS},
                                          {"scanned-interface", CLASS_SCANNED_AS_INTERFACE},
                                          {"needs-scala", CLASS_SCANNED_WITH_SCALA},
                                          {0}};
    ClassKind kind;
    if (!class_kind_of_row(row, &kind))
        return NULL;
    Class *class = NEW(program->arena, Class);
    *class = (Class){.symbol = symbol,
                     .kind = kind,
                     .flags = gdj_library_flags(row->flags, flag_words),
                     .language = gdj_library_language(symbol)};
    return class;
}

const LibraryRow *gdj_row_of(const Class *class) {
    return class->compiled ? &class->compiled->row : class->row;
}

static Class *load_library_class(Program *program, Symbol *symbol) {
    Str rows = gdj_library_rows_named(program, symbol->parent, symbol->name);
    for (LibraryRow row; gdj_library_next_row(&rows, &row);) {
        Class *class = gdj_class_from_row(program, symbol, &row);
        if (class) {
            class->row = memcpy(NEW(program->arena, LibraryRow), &row, sizeof row);
            return class;
        }
    }
    return NULL;
}

static Class *library_class(Program *program, Symbol *symbol) {
    if (!symbol->was_sought_in_table && symbol->parent)
        symbol->table_class = load_library_class(program, symbol);
    symbol->was_sought_in_table = true;
    return symbol->table_class;
}

Class *gdj_find_class(Program *program, Symbol *symbol) {
    // No source stands in for a library's class, so nothing needs to depend on one.
    Class *class = library_class(program, symbol);
    if (class)
        return class;
    gdj_depend(program, &symbol->readers);
    const Site *first = symbol->sites.count ? symbol->sites.items : NULL;
    if (first && first->class) {
        gdj_depend(program, &first->file->headers.readers);
        return first->class;
    }
    if (program->libraries.count == 0)
        return NULL;
    class = gdj_compiled_class(program, symbol);
    return class ? class : gdj_compiled_alias(program, symbol);
}

Class *gdj_companion(Program *program, Class *class) {
    if (class->row) {
        gdj_header(program, class);
        return class->companion;
    }
    if (class->compiled)
        return gdj_compiled_companion(program, class);
    if (class->companion)
        return class->companion;
    Symbol *symbol = gdj_map_get(&class->symbol->children, STR("Companion"));
    Class *companion = symbol ? gdj_class(program, symbol) : NULL;
    return companion && companion->kind == CLASS_COMPANION ? companion : NULL;
}

const DeclVec *gdj_class_members(const Class *class) {
    return class->decl ? &class->decl->extras->members : &class->file->unit->declarations;
}

const Decl *gdj_primary_constructor(const Class *class) {
    const DeclVec *members = gdj_class_members(class);
    return members->count && gdj_decl_has(members->items[0], MOD_PRIMARY) ? members->items[0] : NULL;
}

static const Type *library_type_named(Program *program, const char *name) {
    return gdj_plain_type(program, gdj_symbol(program, gdj_str(name)));
}

// Whether a supertype that does not resolve could be the superclass.
static bool may_be_superclass(const Class *class, const SupertypeUse *use) {
    if (class->kind == CLASS_INTERFACE)
        return false;
    bool is_first = use == class->decl->extras->supertypes.items;
    if (class->language == LANGUAGE_SCALA)
        return is_first;
    if (class->language == LANGUAGE_JAVA)
        return is_first &&
               gdj_str_contains(gdj_span_text(class->file->unit->text,
                                              (Span){class->decl->name_span.end, use->type.start}),
                                STR("extends"));
    // Only a class whose constructors are all in its body names its superclass without arguments.
    bool has_secondary = false;
    VEC_EACH (member, class->decl->extras->members)
        has_secondary |= (*member)->kind == DECL_CONSTRUCTOR;
    return !gdj_span_is_empty(use->arguments) || (has_secondary && !gdj_primary_constructor(class));
}

static void add_nested_owners(Program *program, ClassHeader *header, const SymbolVec *owners) {
    uint32_t own_count = header->nested_owners.count;
    VEC_EACH (owner, *owners) {
        bool is_listed = false;
        for (uint32_t i = 0; i < own_count; i++)
            is_listed |= header->nested_owners.items[i] == *owner;
        if (!is_listed)
            VEC_PUSH(program->scratch, header->nested_owners, *owner);
    }
}

static void add_supertype(Program *program, ClassHeader *header, const Type *type, bool may_be_class) {
    if (gdj_type_is(program, type, KNOWN_ANY))
        return;
    Class *parent =
        type->kind == TYPE_CLASS && !gdj_is_too_deep(program) ? gdj_class_of(program, type) : NULL;
    const ClassHeader *inherited = parent ? gdj_header(program, parent) : NULL;
    if (inherited && (inherited->is_resolving || inherited->is_cyclic)) {
        header->is_cyclic = true;
        inherited = NULL;
    }
    if (inherited && inherited->depth >= DEEPEST_INHERITANCE)
        inherited = NULL;
    if (inherited && inherited->depth >= header->depth)
        header->depth = inherited->depth + 1;
    if (!inherited && type->kind != TYPE_UNKNOWN)
        type = gdj_unknown_type(program, type->kind == TYPE_CLASS ? type->symbol->name : type->name);
    VEC_PUSH(program->scratch, header->supertypes, type);
    if (!header->unknown_supertype)
        header->unknown_supertype = inherited ? inherited->unknown_supertype : type;
    if (inherited)
        add_nested_owners(program, header, &inherited->nested_owners);

    bool is_class = parent ? parent->kind == CLASS_PLAIN : may_be_class;
    if (!is_class || (header->superclass && (header->superclass->kind != TYPE_UNKNOWN || !inherited)))
        return;
    header->superclass = type;
    header->unknown_ancestor = inherited ? inherited->unknown_ancestor : type;
    if (inherited) {
        header->library_ancestor = inherited->library_ancestor;
        header->hidden_ancestor =
            gdj_class_has(parent, CLASS_HIDDEN) ? parent->symbol : inherited->hidden_ancestor;
    }
}

// A Scala class that starts with a trait extends that trait's superclass.
static void adopt_superclass_of_trait(Program *program, ClassHeader *header) {
    Class *first = header->supertypes.count ? gdj_class_of(program, header->supertypes.items[0]) : NULL;
    const Type *superclass = first && !header->superclass ? gdj_header(program, first)->superclass : NULL;
    // A trait's class file does not show what it extends.
    if (first && !header->superclass && first->compiled && first->language == LANGUAGE_SCALA)
        header->unknown_ancestor = gdj_unknown_type(program, first->symbol->name);
    if (superclass)
        add_supertype(program, header, superclass, true);
}

static void add_implied_supertypes(Program *program, Class *class, ClassHeader *header) {
    if (class->language != LANGUAGE_SCALA) {
        const Type *self = gdj_plain_type(program, class->symbol);
        if (class->kind == CLASS_ENUM)
            add_supertype(program, header, gdj_class_type(program, program->known[KNOWN_ENUM], &self, 1),
                          true);
        return;
    }
    adopt_superclass_of_trait(program, header);
    if (gdj_decl_has(class->decl, MOD_DATA))
        add_supertype(program, header, library_type_named(program, "scala.Product"), false);
    if (gdj_decl_has(class->decl, MOD_DATA) || class->decl->kind == DECL_OBJECT)
        add_supertype(program, header, library_type_named(program, "java.io.Serializable"), false);
}

static void resolve_source_header(Program *program, Class *class, ClassHeader *header) {
    const Decl *decl = class->decl;
    Scope scope = {.program = program, .file = class->file, .decl = decl, .is_in_header = true};
    header->variables = gdj_resolve_variables(gdj_header_arena(program, class), &scope);
    if (class->kind == CLASS_ALIAS) {
        bool is_hidden = gdj_span_is_empty(decl->type) || gdj_is_too_deep(program);
        header->superclass =
            is_hidden ? gdj_unknown_type(program, decl->name) : gdj_resolve_span(&scope, decl->type);
        return;
    }
    if (class->symbol->children.count)
        VEC_PUSH(program->scratch, header->nested_owners, class->symbol);
    VEC_EACH (use, decl->extras->supertypes)
        add_supertype(program, header, gdj_resolve_span(&scope, use->type), may_be_superclass(class, use));
    add_implied_supertypes(program, class, header);
}

// Gives each nested class a symbol, so that a lookup of any other name can stop at the children.
static bool list_nested_classes(Program *program, Class *class) {
    bool has_nested = false;
    Str rows = gdj_library_rows(program, class->symbol);
    ClassKind kind;
    // Members start in lower case, which sorts last.
    for (LibraryRow row; gdj_library_next_row(&rows, &row) && row.name.data[0] <= 'Z';) {
        if (class_kind_of_row(&row, &kind)) {
            Symbol *nested = gdj_child(program, class->symbol, row.name);
            if (kind == CLASS_COMPANION)
                class->companion = gdj_class(program, nested);
            has_nested = true;
        }
    }
    return has_nested;
}

static void resolve_compiled_header(Program *program, Class *class, ClassHeader *header) {
    const CompiledClass *compiled = class->compiled;
    Scope scope = {.program = program};
    gdj_add_library_variables(&scope, compiled->row.type_parameters, &header->variables);
    VEC_EACH (name, compiled->file->nested_names)
        gdj_child(program, class->symbol, *name);
    if (compiled->file->nested_names.count)
        VEC_PUSH(program->scratch, header->nested_owners, class->symbol);
    bool is_superclass = !gdj_str_is(compiled->file->superclass, "java/lang/Object");
    for (Str rest = compiled->row.type; rest.length; is_superclass = false)
        add_supertype(program, header, gdj_resolve_library_type(&scope, gdj_library_next_item(&rest)),
                      is_superclass);
}

static void resolve_library_header(Program *program, Class *class, ClassHeader *header) {
    Scope scope = {.program = program};
    gdj_add_library_variables(&scope, class->row->type_parameters, &header->variables);
    if (class->kind == CLASS_ALIAS) {
        enum { LONGEST_ALIAS_CHAIN = 8 }; // Compilers store the full expansion, but a damaged JAR may not.
        if (program->open_aliases++ < LONGEST_ALIAS_CHAIN)
            header->superclass = gdj_resolve_library_type(&scope, class->row->type);
        program->open_aliases--;
        return;
    }
    if (list_nested_classes(program, class))
        VEC_PUSH(program->scratch, header->nested_owners, class->symbol);
    for (Str rest = class->row->type; rest.length;)
        add_supertype(program, header, gdj_resolve_library_type(&scope, gdj_library_next_item(&rest)), false);
    header->library_ancestor = class->symbol;
}

const ClassHeader *gdj_header(Program *program, Class *class) {
    if (class->file)
        gdj_depend(program, &class->file->headers.readers);
    if (class->headers.header)
        return class->headers.header;
    Arena *arena = gdj_header_arena(program, class);
    ClassHeader *header = class->headers.header = NEW(arena, ClassHeader);
    header->is_resolving = true;
    if (class->row) {
        int depth = program->depth; // A library's facts are kept for good, so they must never be cut short.
        program->depth = 0;
        resolve_library_header(program, class, header);
        program->depth = depth;
    } else if (class->decl) {
        Memo *previous = gdj_enter(program, &class->file->headers);
        (class->compiled ? resolve_compiled_header : resolve_source_header)(program, class, header);
        if (gdj_class_has(class, CLASS_GODOT_BASE))
            header->library_ancestor = class->symbol;
        gdj_leave(program, previous);
    }
    VEC_MOVE(arena, header->supertypes);
    VEC_MOVE(arena, header->nested_owners);
    header->is_resolving = false;
    return header;
}

const Type *gdj_self_type(Program *program, Class *class) {
    const TypeVec *variables = &gdj_header(program, class)->variables;
    return gdj_class_type(program, class->symbol, variables->items, variables->count);
}

Bindings gdj_bindings_of(Program *program, const Type *type) {
    Bindings bindings = {0};
    Class *class = gdj_class_of(program, type);
    if (!class)
        return bindings;
    VEC_EACH (variable, gdj_header(program, class)->variables) {
        const Type *argument = bindings.count < type->count ? type->arguments[bindings.count] : NULL;
        if (!argument || argument->kind == TYPE_STAR)
            argument = gdj_unknown_type(program, type->symbol->name);
        VEC_PUSH(program->scratch, bindings, (Binding){(*variable)->name, argument});
    }
    return bindings;
}

static bool lists_class(const TypeVec *types, const Symbol *symbol) {
    VEC_EACH (type, *types)
        if ((*type)->symbol == symbol)
            return true;
    return false;
}

static void add_ancestors(Program *program, TypeVec *ancestors, const Type *supertype) {
    TypeVec inherited = gdj_ancestors(program, supertype);
    TypeVec nearer = *ancestors;
    VEC_EACH (ancestor, inherited)
        if (!gdj_type_is(program, *ancestor, KNOWN_ANY) && !lists_class(&nearer, (*ancestor)->symbol))
            VEC_PUSH(program->scratch, *ancestors, *ancestor);
}

static TypeVec ancestors_of_class(Program *program, Class *class) {
    ClassHeader *header = (ClassHeader *)gdj_header(program, class);
    if (header->ancestors.count || header->is_resolving || class->kind == CLASS_ALIAS)
        return header->ancestors;
    Memo *previous = class->file ? gdj_enter(program, &class->file->headers) : NULL;
    TypeVec ancestors = {0};
    VEC_PUSH(program->scratch, ancestors, gdj_self_type(program, class));
    if (header->superclass)
        add_ancestors(program, &ancestors, header->superclass);
    VEC_EACH (supertype, header->supertypes)
        if (*supertype != header->superclass)
            add_ancestors(program, &ancestors, *supertype);
    if (class->symbol != program->known[KNOWN_ANY])
        VEC_PUSH(program->scratch, ancestors, gdj_known_type(program, KNOWN_ANY));
    VEC_MOVE(gdj_header_arena(program, class), ancestors);
    if (class->file)
        gdj_leave(program, previous);
    return header->ancestors = ancestors;
}

TypeVec gdj_ancestors(Program *program, const Type *type) {
    Class *class = gdj_class_of(program, type);
    TypeVec own = class ? ancestors_of_class(program, class) : (TypeVec){0}, ancestors = {0};
    if (own.count == 0 || own.items[0]->count == 0)
        return own;
    Bindings bindings = gdj_bindings_of(program, type);
    VEC_EACH (ancestor, own)
        VEC_PUSH(program->scratch, ancestors,
                 ancestor == own.items && type->kind == TYPE_CLASS
                     ? type
                     : gdj_substitute(program, *ancestor, &bindings));
    return ancestors;
}

const Type *gdj_as_ancestor(Program *program, const Type *type, const Symbol *symbol) {
    if (type->kind == TYPE_CLASS && type->symbol == symbol)
        return type;
    TypeVec ancestors = gdj_ancestors(program, type);
    VEC_EACH (ancestor, ancestors)
        if ((*ancestor)->symbol == symbol)
            return *ancestor;
    return NULL;
}
