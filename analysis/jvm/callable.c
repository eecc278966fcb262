#include "analysis/jvm/callable.h"

#include "analysis/jvm/sites.h"
#include "analysis/jvm/top_level.h"

MemberFacts *gdj_member_facts(Program *program, ProgramFile *file, const Decl *decl) {
    gdj_depend(program, &file->members.readers);
    Arena *arena = gdj_members_arena(program, file);
    if (!file->member_facts)
        file->member_facts = NEW_ARRAY(arena, MemberFacts, file->unit->all.count);
    return &file->member_facts[decl->index];
}

static const Type *written_type(const Scope *scope, const Decl *decl) {
    enum { MOST_DIMENSIONS = 255 };
    if (gdj_decl_has(decl, MOD_DAMAGED) || gdj_span_is_empty(decl->type))
        return gdj_unknown_type(scope->program, decl->name);
    const Type *type = gdj_resolve_span(scope, decl->type);
    for (uint32_t i = 0; i < decl->extras->array_dimensions && i < MOST_DIMENSIONS; i++)
        type = gdj_array_type(scope->program, type);
    return type;
}

static const Type *declared_type(const Scope *scope, const Decl *decl) {
    Program *program = scope->program;
    if (decl->kind == DECL_CONSTRUCTOR || decl->kind == DECL_ENUM_ENTRY)
        return gdj_self_type(program, gdj_declared_class(scope->file, decl->parent));
    if (decl->extras->getter && gdj_span_is_empty(decl->type) &&
        !gdj_span_is_empty(decl->extras->getter->type))
        return written_type(scope, decl->extras->getter);
    if (gdj_decl_has(decl, MOD_DAMAGED) || !gdj_span_is_empty(decl->type)) {
        const Type *type = written_type(scope, decl);
        return gdj_decl_has(decl, MOD_VARARG) ? gdj_vararg_type(program, type, scope->file->unit->language)
                                              : type;
    }
    return decl->kind == DECL_FUNCTION && gdj_span_is_empty(gdj_value_of(decl))
               ? gdj_known_type(program, KNOWN_UNIT)
               : NULL;
}

static Callable *read_signature(Program *program, ProgramFile *file, const Decl *decl) {
    Arena *arena = gdj_memo_arena(&file->members);
    Scope scope = {.program = program, .file = file, .decl = decl};
    Callable *callable = NEW(arena, Callable);
    *callable = (Callable){.kind = decl->kind == DECL_FUNCTION      ? CALLABLE_FUNCTION
                                   : decl->kind == DECL_CONSTRUCTOR ? CALLABLE_CONSTRUCTOR
                                   : decl->kind == DECL_ENUM_ENTRY  ? CALLABLE_ENTRY
                                                                    : CALLABLE_PROPERTY,
                           .flags = (gdj_decl_has(decl, MOD_STATIC) ? CALLABLE_STATIC : 0) |
                                    (gdj_decl_has(decl, MOD_PROTECTED) ? CALLABLE_PROTECTED : 0),
                           .language = file->unit->language,
                           .name = decl->name,
                           .variables = gdj_resolve_variables(arena, &scope),
                           .declared_type = declared_type(&scope, decl),
                           .file = file,
                           .decl = decl};
    if (!gdj_span_is_empty(decl->extras->receiver))
        callable->receiver = gdj_resolve_span(&scope, decl->extras->receiver);
    VEC_EACH (item, decl->parameters) {
        Parameter parameter = {(*item)->name, written_type(&scope, *item),
                               !gdj_span_is_empty(gdj_value_of(*item)), gdj_decl_has(*item, MOD_VARARG),
                               gdj_decl_has(*item, MOD_IMPLICIT)};
        VEC_PUSH(arena, callable->parameters, parameter);
    }
    return callable;
}

const Callable *gdj_callable_of(Program *program, ProgramFile *file, const Decl *decl) {
    MemberFacts *facts = gdj_member_facts(program, file, decl);
    if (!facts->callable) {
        Memo *previous = gdj_enter(program, &file->members);
        facts->callable = read_signature(program, file, decl);
        gdj_leave(program, previous);
    }
    return facts->callable;
}

static bool drop_suffix(Str *text, Str suffix) {
    bool has_suffix = gdj_str_ends_with(*text, suffix);
    text->length -= has_suffix ? suffix.length : 0;
    return has_suffix;
}

// Java's references say nothing of null.
static const Type *library_type(const Scope *scope, const Callable *callable, Str text) {
    const Type *type = gdj_resolve_library_type(scope, text);
    if (callable->language != LANGUAGE_JAVA || (gdj_primitive_of(type) != KNOWN_COUNT && !type->flags))
        return type;
    return type->kind == TYPE_VARIABLE ? type
                                       : gdj_with_flags(scope->program, type, TYPE_PLATFORM, TYPE_NULLABLE);
}

static const Callable *read_row(Program *program, Symbol *owner, Class *class, const LibraryRow *row) {
    static const FlagWord flag_words[] = {{"static", CALLABLE_STATIC},
                                          {"kotlin", CALLABLE_KOTLIN_ONLY},
                                          {"java", CALLABLE_JAVA_ONLY},
                                          {"protected", CALLABLE_PROTECTED},
                                          {0}};
    Scope scope = {.program = program};
    if (class)
        VEC_EACH (variable, gdj_header(program, class)->variables)
            VEC_PUSH(program->scratch, scope.library_variables, *variable);
    Callable *callable = NEW(program->arena, Callable);
    *callable = (Callable){.kind = gdj_str_is(row->kind, "fun")           ? CALLABLE_FUNCTION
                                   : gdj_str_is(row->kind, "constructor") ? CALLABLE_CONSTRUCTOR
                                                                          : CALLABLE_PROPERTY,
                           .flags = gdj_library_flags(row->flags, flag_words),
                           .language = class ? class->language : gdj_library_language(owner),
                           .name = row->name,
                           .owner = owner,
                           .library_value = row->value};
    gdj_add_library_variables(&scope, row->type_parameters, &callable->variables);
    if (row->receiver.length)
        callable->receiver = library_type(&scope, callable, row->receiver);
    for (Str rest = row->parameters; rest.length;) {
        Str text = gdj_library_next_item(&rest);
        Parameter parameter = {.has_default = drop_suffix(&text, STR("="))};
        parameter.is_vararg = drop_suffix(&text, STR("..."));
        parameter.type = library_type(&scope, callable, text);
        VEC_PUSH(program->arena, callable->parameters, parameter);
    }
    callable->declared_type = class && callable->kind == CALLABLE_CONSTRUCTOR
                                  ? gdj_self_type(program, class)
                                  : library_type(&scope, callable, row->type);
    return callable;
}

static void add_library_entry(Program *program, Class *class, Str name, CallableVec *callables) {
    for (Str rest = gdj_row_of(class)->value; rest.length;) {
        Str entry = gdj_str_cut(&rest, ','), entry_name = gdj_str_cut(&entry, '=');
        if (!gdj_str_equal(entry_name, name))
            continue;
        Callable *callable = NEW(program->arena, Callable);
        *callable = (Callable){.kind = CALLABLE_ENTRY,
                               .name = entry_name,
                               .declared_type = gdj_plain_type(program, class->symbol)};
        VEC_PUSH(program->arena, *callables, callable);
    }
}

static CallableVec library_callables(Program *program, Symbol *owner, Class *class, Str name) {
    bool is_enum = class && class->kind == CLASS_ENUM;
    if (!is_enum &&
        !(class ? gdj_library_has_member(program, owner, name) : gdj_library_rows(program, owner).length))
        return (CallableVec){0};
    LibraryEntry *entry = gdj_library_entry(program, gdj_child(program, owner, name));
    if (entry->has_callables)
        return entry->callables;
    entry->has_callables = true;
    Str rows = gdj_library_rows_named(program, owner, name);
    for (LibraryRow row; gdj_library_next_row(&rows, &row);) {
        if (gdj_str_is_one_of(row.kind, "fun val var constructor")) {
            const Callable *callable = read_row(program, owner, class, &row);
            VEC_PUSH(program->arena, entry->callables, callable);
        }
    }
    if (is_enum && entry->callables.count == 0)
        add_library_entry(program, class, name, &entry->callables);
    return entry->callables;
}

static void index_member(Arena *arena, Map *by_name, Str name, Decl *decl) {
    MapEntry *entry = gdj_map_entry(arena, by_name, name);
    DeclVec *decls = entry->value = entry->value ? entry->value : NEW(arena, DeclVec);
    VEC_PUSH(arena, *decls, decl);
}

static const Map *members_by_name(Program *program, Class *class) {
    gdj_depend(program, &class->file->members.readers);
    Arena *arena = gdj_members_arena(program, class->file);
    if (class->members.by_name)
        return class->members.by_name;
    Map *by_name = class->members.by_name = NEW(arena, Map);
    gdj_map_reserve(arena, by_name, gdj_class_members(class)->count);
    VEC_EACH (member, *gdj_class_members(class)) {
        DeclKind kind = (*member)->kind;
        if (kind >= DECL_ENUM_ENTRY && kind <= DECL_CONSTRUCTOR)
            index_member(arena, by_name, kind == DECL_CONSTRUCTOR ? CONSTRUCTOR_NAME : (*member)->name,
                         *member);
        if (!gdj_decl_has(*member, MOD_PRIMARY))
            continue;
        VEC_EACH (parameter, (*member)->parameters)
            if (gdj_is_property_parameter(class, *parameter))
                index_member(arena, by_name, (*parameter)->name, *parameter);
    }
    return by_name;
}

bool gdj_has_too_many_overloads(Program *program, Class *class, Str name) {
    if (class->compiled || gdj_row_of(class))
        return false;
    gdj_depend(program, &class->file->members.readers);
    const DeclVec *decls = gdj_class_members(class)->count > MOST_OVERLOADS
                               ? gdj_map_get(members_by_name(program, class), name)
                               : NULL;
    return decls && decls->count > MOST_OVERLOADS;
}

// `hash` is that of `name`.
static CallableVec declared_callables(Program *program, Class *class, Str name, uint64_t hash) {
    if (class->compiled)
        gdj_load_member_rows(program, class);
    if (gdj_row_of(class))
        return library_callables(program, class->symbol, class, name);
    CallableVec callables = {0};
    const DeclVec *decls = gdj_map_get_hashed(members_by_name(program, class), name, hash);
    for (uint32_t i = 0; decls && i < decls->count; i++) {
        const Callable *callable = gdj_callable_of(program, class->file, decls->items[i]);
        VEC_PUSH(program->scratch, callables, callable);
    }
    return callables;
}

CallableVec gdj_declared_callables(Program *program, Class *class, Str name) {
    return declared_callables(program, class, name, gdj_str_hash(0, name));
}

// This reads no signature, so that resolving a name never needs another.
bool gdj_declares_callable(Program *program, Symbol *owner, Str name) {
    Class *class = gdj_class(program, owner);
    if (class && class->compiled)
        gdj_load_member_rows(program, class);
    else if (class && class->file)
        return gdj_map_get(members_by_name(program, class), name);
    Symbol *symbol = gdj_child(program, owner, name);
    gdj_depend(program, &symbol->readers);
    return symbol->sites.count || gdj_library_rows_named(program, owner, name).length ||
           gdj_compiled_top_level(program, symbol).count;
}

static bool same_erasure(Program *program, const Type *a, const Bindings *a_bindings, const Type *b,
                         const Bindings *b_bindings) {
    if (!a || !b)
        return a == b;
    return gdj_substitute(program, a, a_bindings)->symbol == gdj_substitute(program, b, b_bindings)->symbol;
}

static bool overrides(Program *program, const BoundCallable *lower, const BoundCallable *upper) {
    const Callable *a = lower->callable, *b = upper->callable;
    // A Scala val may implement a def.
    if ((a->kind != b->kind && a->language != LANGUAGE_SCALA) || a->parameters.count != b->parameters.count ||
        !same_erasure(program, a->receiver, &lower->bindings, b->receiver, &upper->bindings))
        return false;
    for (uint32_t i = 0; i < a->parameters.count; i++)
        if (a->parameters.items[i].is_vararg != b->parameters.items[i].is_vararg ||
            !same_erasure(program, a->parameters.items[i].type, &lower->bindings, b->parameters.items[i].type,
                          &upper->bindings))
            return false;
    return true;
}

static CallableVec compiled_top_level_callables(Program *program, Symbol *symbol) {
    if (symbol->library && symbol->library->compiled_callables.count)
        return symbol->library->compiled_callables;
    CallableVec callables = {0};
    LibraryRows rows = gdj_compiled_top_level(program, symbol);
    VEC_EACH (row, rows) {
        if (gdj_str_is(row->kind, "typealias"))
            continue;
        const Callable *callable = read_row(program, symbol->parent, NULL, row);
        VEC_PUSH(program->arena, callables, callable);
    }
    if (callables.count)
        gdj_library_entry(program, symbol)->compiled_callables = callables;
    return callables;
}

// A JAR may hold what an earlier build made of the sources.
static void add_unless_in_sources(Program *program, CallableVec *callables, const Callable *compiled) {
    VEC_EACH (other, *callables)
        if ((*other)->decl &&
            overrides(program, &(BoundCallable){.callable = *other}, &(BoundCallable){.callable = compiled}))
            return;
    VEC_PUSH(program->scratch, *callables, compiled);
}

CallableVec gdj_top_level_callables(Program *program, Symbol *package, Str name, const ProgramFile *viewer,
                                    bool *has_too_many) {
    Symbol *symbol = gdj_child(program, package, name);
    gdj_depend(program, &symbol->readers);
    Sites sites = gdj_callable_sites(program, symbol, viewer, MOST_OVERLOADS + 1);
    if (sites.count > MOST_OVERLOADS) {
        *has_too_many = true;
        return (CallableVec){0};
    }
    CallableVec callables = library_callables(program, package, NULL, name);
    callables.capacity = callables.count; // So that adding to it makes a copy.
    VEC_EACH (site, sites) {
        const Callable *callable = gdj_callable_of(program, site->file, site->decl);
        VEC_PUSH(program->scratch, callables, callable);
    }
    CallableVec compiled = compiled_top_level_callables(program, symbol);
    VEC_EACH (callable, compiled)
        add_unless_in_sources(program, &callables, *callable);
    return callables;
}

static void add_members(Program *program, BoundCallables *found, const Type *owner, Symbol *symbol, Str name,
                        uint64_t hash, Language viewer) {
    Class *class = gdj_library_surely_lacks(symbol, hash) ? NULL : gdj_class(program, symbol);
    CallableVec declared = class ? declared_callables(program, class, name, hash) : (CallableVec){0};
    uint32_t nearer_count = found->count;
    VEC_EACH (callable, declared) {
        BoundCallable member = {
            *callable,
            gdj_bindings_of(program, symbol == owner->symbol
                                         ? owner
                                         : gdj_class_type(program, symbol, owner->arguments, owner->count))};
        bool is_hidden = !gdj_is_visible_to(*callable, viewer);
        for (uint32_t i = 0; !is_hidden && i < nearer_count; i++)
            is_hidden = overrides(program, &found->items[i], &member);
        if (!is_hidden)
            VEC_PUSH(program->scratch, *found, member);
    }
}

BoundCallables gdj_find_members(Program *program, const Type *type, Str name, Language viewer) {
    BoundCallables found = {0};
    TypeVec ancestors = gdj_ancestors(program, type);
    uint64_t hash = gdj_str_hash(0, name);
    VEC_EACH_VALUE (ancestor, ancestors) {
        Symbol *own = ancestor->symbol, *on_jvm = viewer == LANGUAGE_KOTLIN ? NULL : own->jvm_form;
        if (on_jvm)
            add_members(program, &found, ancestor, on_jvm, name, hash, viewer);
        add_members(program, &found, ancestor, own, name, hash, viewer);
    }
    return found;
}

BoundCallable gdj_overridden(Program *program, Class *class, const Callable *member) {
    BoundCallable own = {.callable = member};
    if (gdj_has_too_many_overloads(program, class, member->name))
        return (BoundCallable){0};
    VEC_EACH (supertype, gdj_header(program, class)->supertypes) {
        BoundCallables inherited = gdj_find_members(program, *supertype, member->name, member->language);
        VEC_EACH (candidate, inherited)
            if (overrides(program, &own, candidate) &&
                !(candidate->callable->decl && gdj_decl_has(candidate->callable->decl, MOD_PRIVATE)))
                return *candidate;
    }
    return (BoundCallable){0};
}
