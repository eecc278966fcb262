// Simple and qualified names. written_types.c builds types from them.
#include "analysis/jvm/names.h"

#include "analysis/jvm/callable.h"

typedef VEC(const Import *) Imports;

// Every file keeps one for good, so it is small.
typedef struct FileScope {
    Symbol **import_owners; // By import: the package or class that it takes names from. NULL while resolving.
    SymbolVec packages;     // Innermost first.
    Imports wildcards;
    Map renamed; // `Imports *`, by the old name.
    // The imports that are no wildcards, chained by the hash of the name that they bring in, later ones
    // first. The numbers count from 1 in the unit's list.
    uint32_t *chains, *next_in_chain, chain_count;
} FileScope;

// Cached for a name that means nothing.
static const Symbol no_symbol;
enum { NAMES_IN_MOST_CLASSES = 24 };

enum {
    RANK_SAME_FILE,
    RANK_EXPLICIT,
    RANK_PACKAGE,
    RANK_BUILTIN,
    RANK_WILDCARD,
    RANK_SCALA_PACKAGE,
    RANK_DEFAULT
};

static const char *const default_packages[SOURCE_LANGUAGE_COUNT] = {
    [LANGUAGE_KOTLIN] =
        "kotlin kotlin.annotation kotlin.collections kotlin.comparisons kotlin.io kotlin.ranges "
        "kotlin.sequences kotlin.text kotlin.jvm java.lang",
    [LANGUAGE_JAVA] = "java.lang",
    [LANGUAGE_SCALA] = "scala java.lang",
};

static Language language_of(const Scope *scope) {
    return scope->file->unit->language;
}

static uint32_t *chain_of(const FileScope *scope, Str name) {
    return &scope->chains[(uint32_t)gdj_str_hash(0, name) % scope->chain_count];
}

static void list_renamed(Arena *arena, FileScope *scope, const Import *import) {
    MapEntry *entry = gdj_map_entry(arena, &scope->renamed, gdj_str_after_last(gdj_import_path(import), '.'));
    Imports *imports = entry->value = entry->value ? entry->value : NEW(arena, Imports);
    VEC_PUSH(arena, *imports, import);
}

static void list_imports(Arena *arena, FileScope *scope, const SourceUnit *unit) {
    scope->chain_count = unit->imports.count + 1;
    scope->chains = NEW_ARRAY(arena, uint32_t, scope->chain_count);
    scope->next_in_chain = NEW_ARRAY(arena, uint32_t, scope->chain_count);
    for (uint32_t number = 1; number <= unit->imports.count; number++) {
        const Import *import = &unit->imports.items[number - 1];
        if (import->is_wildcard) {
            VEC_PUSH(arena, scope->wildcards, import);
            continue;
        }
        if (gdj_import_alias(import).length)
            list_renamed(arena, scope, import);
        uint32_t *chain = chain_of(scope, gdj_imported_name(import));
        scope->next_in_chain[number] = *chain;
        *chain = number;
    }
}

static FileScope *file_scope(const Scope *scope) {
    ProgramFile *file = scope->file;
    if (file->scope)
        return file->scope;
    Arena *arena = gdj_memo_arena(&file->headers);
    file->scope = NEW(arena, FileScope);
    file->scope->import_owners = NEW_ARRAY(arena, Symbol *, file->unit->imports.count);
    for (uint32_t i = file->unit->packages.count; i-- > 0;)
        VEC_PUSH(arena, file->scope->packages, gdj_symbol(scope->program, file->unit->packages.items[i]));
    if (file->scope->packages.count == 0)
        VEC_PUSH(arena, file->scope->packages, scope->program->root);
    list_imports(arena, file->scope, file->unit);
    return file->scope;
}

bool gdj_is_package(Program *program, Symbol *symbol) {
    return !gdj_class(program, symbol) &&
           (symbol->files_below || symbol->moved_to || gdj_library_has_package(program, symbol));
}

Class *gdj_expanded_class(Program *program, Symbol *symbol) {
    Class *class = symbol ? gdj_class(program, symbol) : NULL;
    if (!class || class->kind != CLASS_ALIAS)
        return class;
    const Type *expansion = gdj_header(program, class)->superclass;
    return expansion && expansion->kind == TYPE_CLASS ? gdj_class_of(program, expansion) : NULL;
}

static Symbol *declared_in(Program *program, const Symbol *owner, Str name) {
    Symbol *symbol = gdj_map_get(&owner->children, name);
    return symbol && gdj_class(program, symbol) ? symbol : NULL;
}

// Kotlin inherits no classes from interfaces, and Scala none that another language made static.
static bool passes_on_classes(const Class *ancestor, Language viewer) {
    return viewer == LANGUAGE_KOTLIN ? ancestor->kind != CLASS_INTERFACE
                                     : viewer == LANGUAGE_JAVA || ancestor->language == LANGUAGE_SCALA;
}

static Symbol *nested_in(Program *program, Class *class, Str name, Language viewer) {
    Symbol *found = NULL;
    const SymbolVec *owners = &gdj_header(program, class)->nested_owners;
    for (uint32_t i = 0; !found && i < owners->count; i++) {
        found = declared_in(program, owners->items[i], name);
        const Class *owner =
            found && owners->items[i] != class->symbol ? gdj_class(program, owners->items[i]) : NULL;
        found = owner && !passes_on_classes(owner, viewer) ? NULL : found;
    }
    return found;
}

// An older release may have had in one package what the library table has in another.
static Symbol *present_owner(Program *program, Symbol *owner, Str name) {
    bool has_moved = owner->moved_to && gdj_library_rows_named(program, owner->moved_to, name).length &&
                     !gdj_class(program, gdj_child(program, owner, name));
    return has_moved ? owner->moved_to : owner;
}

Symbol *gdj_class_in(Program *program, Symbol *owner, Str name) {
    Symbol *symbol = gdj_child(program, present_owner(program, owner, name), name);
    if (gdj_class(program, symbol))
        return symbol;
    Class *class = gdj_expanded_class(program, owner);
    return class ? nested_in(program, class, name, LANGUAGE_JAVA) : NULL;
}

static Symbol *resolve_qualifier(const Scope *scope, Str path);

static Symbol *import_owner(const Scope *scope, const Import *import) {
    Symbol **owner = &file_scope(scope)->import_owners[import - scope->file->unit->imports.items];
    if (*owner)
        return *owner;
    Program *program = scope->program;
    Str path =
        import->is_wildcard ? gdj_import_path(import) : gdj_str_before_last(gdj_import_path(import), '.');
    *owner = gdj_symbol(program, path);
    if (language_of(scope) == LANGUAGE_SCALA && path.length && !gdj_is_too_deep(program)) {
        // A Scala import may start from anything in scope.
        Memo *previous = gdj_enter(program, &scope->file->headers);
        Scope outer = {.program = program, .file = scope->file, .position = import->span.start};
        VEC_EACH (class, scope->file->classes)
            if ((*class)->decl && (*class)->decl->span.start < import->span.start &&
                import->span.end <= (*class)->decl->span.end)
                outer.decl = (*class)->decl;
        *owner = resolve_qualifier(&outer, path);
        gdj_leave(program, previous);
    }
    return *owner;
}

static bool reaches(const Scope *scope, const Import *import) {
    if (language_of(scope) != LANGUAGE_SCALA)
        return true;
    uint32_t position = scope->position ? scope->position : scope->decl ? scope->decl->span.start : 0;
    return import->span.start < position && position <= gdj_reach_of(import).end;
}

// A renamed class is no longer known by its old name through a wildcard.
static bool is_renamed(const Scope *scope, const Symbol *owner, Str name) {
    const Imports *renamed = gdj_map_get(&file_scope(scope)->renamed, name);
    VEC_EACH_VALUE (import, renamed ? *renamed : (Imports){0})
        if (!gdj_str_equal(gdj_import_alias(import), name) && reaches(scope, import) &&
            import_owner(scope, import) == owner)
            return true;
    return false;
}

static const ImportedNames *default_imports(Program *program, Language language, Str name) {
    ImportedNames *names = gdj_map_get(&program->default_imports[language], name);
    if (names)
        return names;
    names = NEW(program->arena, ImportedNames);
    name = gdj_intern(program, name);
    for (Str rest = gdj_str(default_packages[language]); rest.length;) {
        Symbol *package = gdj_symbol(program, gdj_str_cut(&rest, ' '));
        if (gdj_library_rows_named(program, package, name).length == 0)
            continue;
        const Class *class = gdj_class(program, gdj_child(program, package, name));
        int rank =
            class && gdj_class_has(class, CLASS_BUILTIN) ? RANK_BUILTIN : RANK_DEFAULT + (int)names->count;
        VEC_PUSH(program->arena, *names, (ImportedName){package, name, rank, false});
    }
    gdj_map_put(program->arena, &program->default_imports[language], name, names);
    return names;
}

static void add_ranked(Arena *arena, ImportedNames *names, ImportedName name) {
    VEC_PUSH(arena, *names, name);
    for (ImportedName *at = &VEC_LAST(*names); at > names->items && at[-1].rank > name.rank; at--) {
        at[0] = at[-1];
        at[-1] = name;
    }
}

static int package_rank(const Scope *scope, const Symbol *package, Str name) {
    if (language_of(scope) != LANGUAGE_SCALA)
        return RANK_PACKAGE;
    const Symbol *symbol = gdj_map_get(&package->children, name);
    for (uint32_t i = 0; symbol && i < symbol->sites.count; i++)
        if (symbol->sites.items[i].file == scope->file)
            return RANK_SAME_FILE;
    return RANK_SCALA_PACKAGE;
}

static bool encloses(const Symbol *package, Str inner) {
    size_t length = package->full_name.length;
    return length == 0 || (gdj_str_starts_with(inner, package->full_name) &&
                           (inner.length == length || inner.data[length] == '.'));
}

static void add_packages(const Scope *scope, ImportedNames *names, Str name) {
    Arena *scratch = scope->program->scratch;
    const SymbolVec *packages = &file_scope(scope)->packages;
    const Decl *top = language_of(scope) == LANGUAGE_SCALA ? scope->decl : NULL;
    while (top && top->parent)
        top = top->parent;
    if (top && !gdj_str_equal(top->extras->package, packages->items[0]->full_name)) {
        // It stands in braced package clauses.
        for (Symbol *package = gdj_symbol(scope->program, top->extras->package);
             package && package != packages->items[0]; package = package->parent)
            add_ranked(scratch, names,
                       (ImportedName){package, name, package_rank(scope, package, name), false});
    }
    VEC_EACH (package, *packages)
        if (!top || encloses(*package, top->extras->package)) // Another clause's braces end its reach.
            add_ranked(scratch, names,
                       (ImportedName){*package, name, package_rank(scope, *package, name), false});
}

// Takes the one that comes last in the file, from the chain or from the wildcards.
static const Import *take_last(const ProgramFile *file, uint32_t *chained, Imports *wildcards) {
    const Import *named = *chained ? &file->unit->imports.items[*chained - 1] : NULL;
    if (!named || (wildcards->count && VEC_LAST(*wildcards) > named))
        return wildcards->items[--wildcards->count];
    *chained = file->scope->next_in_chain[*chained];
    return named;
}

// All but those of the default imports.
static ImportedNames written_names(const Scope *scope, Str name) {
    Program *program = scope->program;
    ImportedNames names = {0};
    VEC_RESERVE(program->scratch, names, 2);
    // In Scala a later import hides an earlier one.
    uint32_t chained = *chain_of(file_scope(scope), name);
    Imports wildcards = file_scope(scope)->wildcards;
    while (chained || wildcards.count) {
        const Import *import = take_last(scope->file, &chained, &wildcards);
        if (!reaches(scope, import) ||
            !(import->is_wildcard || gdj_str_equal(gdj_imported_name(import), name)))
            continue;
        Symbol *written_owner = import_owner(scope, import);
        Str original = import->is_wildcard ? name : gdj_str_after_last(gdj_import_path(import), '.');
        Symbol *owner = present_owner(program, written_owner, original);
        if (!import->is_wildcard)
            add_ranked(program->scratch, &names, (ImportedName){owner, original, RANK_EXPLICIT, true});
        else if (!is_renamed(scope, written_owner, name))
            add_ranked(program->scratch, &names, (ImportedName){owner, name, RANK_WILDCARD, false});
    }
    add_packages(scope, &names, name);
    return names;
}

static void add_default_imports(const Scope *scope, ImportedNames *names, Str name) {
    VEC_EACH (imported, *default_imports(scope->program, language_of(scope), name))
        add_ranked(scope->program->scratch, names, *imported);
}

ImportedNames gdj_imported_names(const Scope *scope, Str name) {
    ImportedNames names = written_names(scope, name);
    add_default_imports(scope, &names, name);
    return names;
}

// Kotlin's aliases exist only for Kotlin, and its private classes only for their file.
static bool is_out_of_sight(const Scope *scope, const Class *class) {
    return class->language == LANGUAGE_KOTLIN &&
           ((class->kind == CLASS_ALIAS && language_of(scope) != LANGUAGE_KOTLIN) ||
            (gdj_class_has(class, CLASS_HIDDEN) && class->file != scope->file));
}

// Returns whether `names` settle it. `*found` is NULL for a name that is ambiguous, and so does not compile.
static bool find_class_among(const Scope *scope, ImportedNames names, Symbol **found) {
    Program *program = scope->program;
    const ImportedName *winner = NULL;
    VEC_EACH (imported, names) {
        if (winner && (imported->rank != winner->rank || language_of(scope) == LANGUAGE_SCALA))
            break;
        Symbol *symbol = gdj_class_in(program, imported->owner, imported->name);
        if (symbol && is_out_of_sight(scope, gdj_class(program, symbol)))
            continue;
        if (!symbol && imported->is_explicit &&
            !gdj_declares_callable(program, imported->owner, imported->name)) {
            *found = gdj_child(program, imported->owner, imported->name);
            return true;
        }
        if (symbol && winner && gdj_expanded_class(program, symbol) != gdj_expanded_class(program, *found)) {
            *found = NULL;
            return true;
        }
        if (symbol) {
            *found = symbol;
            winner = imported;
        }
    }
    return winner;
}

// Most names are settled before the default imports, each of which takes a search of the library table.
static Symbol *imported_class(const Scope *scope, Str name) {
    ImportedNames names = written_names(scope, name);
    uint32_t nearer = 0;
    while (nearer < names.count && names.items[nearer].rank < RANK_BUILTIN)
        nearer++;
    Symbol *found = NULL;
    if (find_class_among(scope, (ImportedNames){names.items, nearer, nearer}, &found))
        return found;
    add_default_imports(scope, &names, name);
    find_class_among(scope, (ImportedNames){names.items + nearer, names.count - nearer, 0}, &found);
    return found;
}

static Symbol *class_in_body(Program *program, Class *class, Str name) {
    Symbol *found = nested_in(program, class, name, class->language);
    if (found || (class->symbol->children.count == 0 && class->kind != CLASS_COMPANION))
        return found;
    if (class->language == LANGUAGE_SCALA) // A companion's classes are filed under its class.
        return class->kind == CLASS_COMPANION ? declared_in(program, class->symbol->parent, name) : NULL;
    Class *companion = gdj_companion(program, class);
    return companion ? declared_in(program, companion->symbol, name) : NULL;
}

static const Decl *class_around(const Decl *decl) {
    while (decl && !gdj_decl_is_class(decl))
        decl = decl->parent;
    return decl;
}

// `innermost` is a class, or NULL.
static Symbol *search_outwards(const Scope *scope, const Decl *innermost, Str name) {
    for (const Decl *decl = innermost; decl; decl = class_around(decl->parent)) {
        Symbol *nested = class_in_body(scope->program, gdj_declared_class(scope->file, decl), name);
        if (nested)
            return nested;
    }
    return imported_class(scope, name);
}

// Scala's imports depend on the place, and a class's header may be half resolved.
static bool may_remember(const Scope *scope) {
    return scope->file->members.arena && language_of(scope) != LANGUAGE_SCALA &&
           !(scope->is_in_header && scope->decl && scope->decl->kind <= DECL_TYPE_ALIAS);
}

static Symbol *resolve_simple_name(const Scope *scope, Str name) {
    ProgramFile *file = scope->file;
    gdj_depend(scope->program, &file->headers.readers);
    const Decl *innermost =
        class_around(scope->decl && scope->is_in_header ? scope->decl->parent : scope->decl);
    if (!may_remember(scope))
        return search_outwards(scope, innermost, name);
    Map *resolved =
        innermost ? &gdj_declared_class(file, innermost)->members.resolved_names : &file->resolved_names;
    Symbol *symbol = gdj_map_get(resolved, name);
    if (!symbol) {
        Memo *previous = gdj_enter(scope->program, &file->headers);
        symbol = search_outwards(scope, innermost, name);
        gdj_leave(scope->program, previous);
        gdj_map_reserve(file->members.arena, resolved, NAMES_IN_MOST_CLASSES);
        gdj_map_put(file->members.arena, resolved, gdj_str_copy(file->members.arena, name),
                    symbol ? symbol : &no_symbol);
    }
    return symbol == &no_symbol ? NULL : symbol;
}

Symbol *gdj_resolve_package(const Scope *scope, Str name) {
    Program *program = scope->program;
    if (language_of(scope) == LANGUAGE_SCALA) {
        if (gdj_str_is(name, "_root_"))
            return program->root;
        ImportedNames names = gdj_imported_names(scope, name);
        VEC_PUSH(program->scratch, names, (ImportedName){.owner = program->root, .name = name});
        VEC_PUSH(program->scratch, names, (ImportedName){.owner = program->known[KNOWN_SCALA], .name = name});
        VEC_EACH (imported, names)
            if (gdj_is_package(program, gdj_child(program, imported->owner, imported->name)))
                return gdj_child(program, imported->owner, imported->name);
    }
    Symbol *package = gdj_child(program, program->root, name);
    return gdj_is_package(program, package) ? package : NULL;
}

// A package or class. Whatever is not found is taken to be a package from a dependency.
static Symbol *resolve_qualifier(const Scope *scope, Str path) {
    enum { MOST_SEGMENTS = 128 };
    Program *program = scope->program;
    Str first = gdj_str_cut(&path, '.');
    Symbol *symbol = resolve_simple_name(scope, first);
    symbol = symbol ? symbol : gdj_resolve_package(scope, first);
    symbol = symbol ? symbol : gdj_child(program, program->root, first);
    for (int segments = 0; path.length && segments < MOST_SEGMENTS; segments++) {
        Str name = gdj_str_cut(&path, '.');
        Symbol *class = gdj_class_in(program, symbol, name);
        symbol = class ? class : gdj_child(program, symbol, name);
    }
    return symbol;
}

Symbol *gdj_resolve_name(const Scope *scope, Str name) {
    if (!scope->file)
        return gdj_symbol(scope->program, name);
    return name.length && memchr(name.data, '.', name.length) ? resolve_qualifier(scope, name)
                                                              : resolve_simple_name(scope, name);
}
