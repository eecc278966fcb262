// Turns written types into resolved ones.
#include "analysis/jvm/names.h"

static Language language_of(const Scope *scope) {
    return scope->file ? scope->file->unit->language : LANGUAGE_KOTLIN;
}

// The types that Java and Scala build in, which no library declares.
static const Type *built_in_type(const Scope *scope, Str name) {
    static const struct {
        const char *java, *scala;
        Known known;
    } types[] = {
        {"int", "Int", KNOWN_INT},       {"double", "Double", KNOWN_DOUBLE},
        {"float", "Float", KNOWN_FLOAT}, {"boolean", "Boolean", KNOWN_BOOLEAN},
        {"void", "Unit", KNOWN_UNIT},    {"long", "Long", KNOWN_LONG},
        {"short", "Short", KNOWN_SHORT}, {"byte", "Byte", KNOWN_BYTE},
        {"char", "Char", KNOWN_CHAR},    {"", "Any", KNOWN_ANY},
        {"", "AnyRef", KNOWN_ANY},       {"", "AnyVal", KNOWN_ANY},
        {"", "Matchable", KNOWN_ANY},    {"", "Nothing", KNOWN_NOTHING},
        {"", "Array", KNOWN_ARRAY},
    };
    bool is_scala = language_of(scope) == LANGUAGE_SCALA;
    if (is_scala && gdj_str_is_one_of(gdj_str_before_last(name, '.'), "scala _root_.scala"))
        name = gdj_str_after_last(name, '.');
    for (size_t i = 0; language_of(scope) != LANGUAGE_KOTLIN && i < COUNT_OF(types); i++)
        if (gdj_str_is(name, is_scala ? types[i].scala : types[i].java))
            return gdj_known_type(scope->program, types[i].known);
    return NULL;
}

static const Type *variable_named(const Scope *scope, Str name, int depth);

static const Type *declare_variable(const Scope *scope, Str name, const TypeRef *bound, int depth) {
    enum { LONGEST_BOUND_CHAIN = 16 };
    Program *program = scope->program;
    Symbol *erasure = program->known[KNOWN_ANY];
    if (bound && bound->kind == TYPE_REF_NAMED && depth < LONGEST_BOUND_CHAIN) {
        const Type *other = variable_named(scope, bound->name, depth + 1);
        if (!other)
            other = gdj_resolve_type(scope, &(TypeRef){.kind = TYPE_REF_NAMED, .name = bound->name});
        if (other->kind == TYPE_UNKNOWN)
            return other;
        erasure = other->symbol;
    } else if (bound) {
        return gdj_unknown_type(program, name);
    }
    return gdj_variable_type(program, name, erasure);
}

static const Type *source_variable(const Scope *scope, const Decl *owner, const TypeParameterDecl *parameter,
                                   int depth) {
    Scope outer = {.program = scope->program, .file = scope->file, .decl = owner, .is_in_header = true};
    const TypeRef *bound = gdj_span_is_empty(parameter->bound)
                               ? NULL
                               : gdj_parse_type(scope->program->scratch, language_of(scope),
                                                scope->file->unit->text, parameter->bound);
    return declare_variable(&outer, parameter->name, bound, depth);
}

static const Type *variable_named(const Scope *scope, Str name, int depth) {
    for (uint32_t i = scope->library_variables.count; i-- > 0;)
        if (gdj_str_equal(scope->library_variables.items[i]->name, name))
            return scope->library_variables.items[i];
    for (const Decl *decl = scope->decl; decl; decl = decl->parent)
        VEC_EACH (parameter, decl->extras->type_parameters)
            if (gdj_str_equal(parameter->name, name))
                return source_variable(scope, decl, parameter, depth);
    return NULL;
}

TypeVec gdj_resolve_variables(Arena *arena, const Scope *scope) {
    TypeVec variables = {0};
    VEC_EACH (parameter, scope->decl->extras->type_parameters) {
        const Type *variable = source_variable(scope, scope->decl, parameter, 0);
        if (variable->kind != TYPE_VARIABLE) // Its uses are unknown, but it still takes an argument.
            variable = gdj_variable_type(scope->program, parameter->name, scope->program->known[KNOWN_ANY]);
        VEC_PUSH(arena, variables, variable);
    }
    return variables;
}

static const TypeRef *parse_library_type(const Scope *scope, Str text) {
    return gdj_parse_type(scope->program->scratch, LANGUAGE_KOTLIN, text, (Span){0, (uint32_t)text.length});
}

void gdj_add_library_variables(Scope *scope, Str cell, TypeVec *variables) {
    Program *program = scope->program;
    while (cell.length) {
        Str bound = gdj_library_next_item(&cell), name = gdj_str_cut(&bound, ':');
        const Type *variable =
            declare_variable(scope, name, bound.length ? parse_library_type(scope, bound) : NULL, 0);
        if (variable->kind != TYPE_VARIABLE)
            variable = gdj_variable_type(program, name, program->known[KNOWN_ANY]);
        VEC_PUSH(program->arena, *variables, variable);
        VEC_PUSH(program->scratch, scope->library_variables, variable);
    }
}

static TypeVec resolve_arguments(const Scope *scope, const TypeRef *written) {
    TypeVec arguments = {0};
    VEC_EACH (argument, written->arguments) {
        const Type *type = gdj_resolve_type(scope, *argument);
        VEC_PUSH(scope->program->scratch, arguments, type);
    }
    return arguments;
}

static const Type *expand_alias(Program *program, Class *alias, TypeVec arguments) {
    const ClassHeader *header = gdj_header(program, alias);
    if (!header->superclass)
        return gdj_unknown_type(program, alias->symbol->name); // It stands for itself.
    if (header->variables.count && arguments.count == 0 && header->superclass->kind == TYPE_CLASS)
        return gdj_plain_type(program, header->superclass->symbol);
    Bindings bindings = {0};
    for (uint32_t i = 0; i < header->variables.count && i < arguments.count; i++)
        VEC_PUSH(program->scratch, bindings, (Binding){header->variables.items[i]->name, arguments.items[i]});
    return gdj_substitute(program, header->superclass, &bindings);
}

const Type *gdj_apply_class(Program *program, Class *class, TypeVec arguments) {
    if (class->kind == CLASS_ALIAS)
        return expand_alias(program, class, arguments);
    Symbol *kotlin_form = class->symbol->kotlin_form;
    const Type *type =
        gdj_class_type(program, kotlin_form ? kotlin_form : class->symbol, arguments.items, arguments.count);
    bool is_boxed = kotlin_form && gdj_primitive_of(type) != KNOWN_COUNT;
    return gdj_with_flags(program, type, is_boxed ? TYPE_PLATFORM : 0, 0);
}

static bool is_imported_by_name(const Scope *scope, Str name) {
    ImportedNames names = gdj_imported_names(scope, name);
    return names.count && names.items[0].is_explicit;
}

static const Type *resolve_named(const Scope *scope, const TypeRef *written) {
    Program *program = scope->program;
    const Type *variable = variable_named(scope, written->name, 0);
    if (variable)
        return variable;
    const Type *built_in = built_in_type(scope, written->name);
    Symbol *symbol =
        built_in && language_of(scope) == LANGUAGE_JAVA ? NULL : gdj_resolve_name(scope, written->name);
    Class *class = symbol ? gdj_class(program, symbol) : NULL;
    TypeVec arguments = resolve_arguments(scope, written);
    // Scala's own Double hides java.lang's unless that is imported by name.
    if (built_in && (!class || (class->row && !is_imported_by_name(scope, written->name))))
        return gdj_class_type(program, built_in->symbol, arguments.items, arguments.count);
    if (!class)
        return gdj_unknown_type(program, symbol ? symbol->full_name : written->name);
    const Type *type = gdj_apply_class(program, class, arguments);
    return gdj_with_flags(program, type, language_of(scope) == LANGUAGE_JAVA ? TYPE_PLATFORM : 0, 0);
}

static const Type *resolve_function(const Scope *scope, const TypeRef *written) {
    Program *program = scope->program;
    TypeVec arguments = resolve_arguments(scope, written);
    if (written->is_suspend) {
        const Type *result = VEC_LAST(arguments);
        VEC_LAST(arguments) = gdj_continuation_type(program, result);
        VEC_PUSH(program->scratch, arguments, gdj_known_type(program, KNOWN_ANY));
    }
    Known package = language_of(scope) == LANGUAGE_SCALA ? KNOWN_SCALA : KNOWN_KOTLIN;
    const Type *type = gdj_numbered_type(program, package, "Function", arguments.count - 1, arguments);
    return gdj_with_flags(program, type, written->has_receiver ? TYPE_HAS_RECEIVER : 0, 0);
}

static const Type *resolve_not_null(const Scope *scope, const TypeRef *written) {
    Program *program = scope->program;
    switch (written->kind) {
    case TYPE_REF_NAMED:
        return resolve_named(scope, written);
    case TYPE_REF_STAR:
        return gdj_star_type(program);
    case TYPE_REF_ARRAY:
        return gdj_array_type(program, gdj_resolve_type(scope, written->arguments.items[0]));
    case TYPE_REF_FUNCTION:
        return resolve_function(scope, written);
    case TYPE_REF_TUPLE:
        return gdj_numbered_type(program, KNOWN_SCALA, "Tuple", written->arguments.count,
                                 resolve_arguments(scope, written));
    default:
        return gdj_unknown_type(program, STR(""));
    }
}

const Type *gdj_resolve_type(const Scope *scope, const TypeRef *written) {
    return gdj_with_flags(scope->program, resolve_not_null(scope, written),
                          written->is_nullable ? TYPE_NULLABLE : 0, 0);
}

const Type *gdj_resolve_span(const Scope *scope, Span span) {
    Str text = scope->file->unit->text;
    const TypeRef *written = gdj_parse_type(scope->program->scratch, language_of(scope), text, span);
    return written->kind == TYPE_REF_UNREADABLE ? gdj_unknown_code(scope->program, scope->file->unit, span)
                                                : gdj_resolve_type(scope, written);
}

const Type *gdj_resolve_library_type(const Scope *scope, Str text) {
    return gdj_resolve_type(scope, parse_library_type(scope, text));
}
