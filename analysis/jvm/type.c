#include "analysis/jvm/type.h"

#include "analysis/syntax/lexer.h"

// Inference can double a type at every step, so a larger one is unknown.
enum { MOST_ARGUMENTS = 32, MOST_PARTS = 256 };

static uint32_t count_parts(const Type *type) {
    uint32_t parts = 1;
    for (uint32_t i = 0; i < type->count; i++)
        parts += count_parts(type->arguments[i]);
    return parts;
}

static const Type *intern(Program *program, const Type *head, const Type *const *arguments, uint32_t count) {
    if (count > MOST_ARGUMENTS)
        return gdj_unknown_type(program, head->symbol->name);
    union {
        Type type;
        char bytes[sizeof(Type) + MOST_ARGUMENTS * sizeof(void *)];
    } key;
    size_t size = sizeof(Type) + count * sizeof(void *);
    memset(&key, 0, size);
    key.type.kind = head->kind;
    key.type.flags = head->flags;
    key.type.count = (uint16_t)count;
    key.type.symbol = head->symbol;
    key.type.name = head->name;
    for (uint32_t i = 0; i < count; i++)
        key.type.arguments[i] = arguments[i];

    const Type *existing = gdj_map_get(&program->types, (Str){key.bytes, size});
    if (existing)
        return existing;
    if (count_parts(&key.type) > MOST_PARTS)
        return gdj_unknown_type(program, head->symbol->name);
    Type *type = memcpy(gdj_arena_alloc(program->arena, size), &key, size);
    gdj_map_put(program->arena, &program->types, (Str){(const char *)type, size}, type);
    return type;
}

enum { LONGEST_UNKNOWN = 60 };

const Type *gdj_unknown_type(Program *program, Str unresolved) {
    if (unresolved.length == 0 && program->nameless_unknown)
        return program->nameless_unknown;
    size_t length = 0;
    while (length < unresolved.length && unresolved.data[length] != '\n' && unresolved.data[length] != '\r' &&
           (length < LONGEST_UNKNOWN || (unresolved.data[length] & 0xC0) == 0x80))
        length++;
    if (length < unresolved.length)
        unresolved = gdj_str_concat(program->scratch, gdj_str_slice(unresolved, 0, length), STR("..."));
    const Type *type =
        intern(program, &(Type){.kind = TYPE_UNKNOWN, .name = gdj_intern(program, unresolved)}, NULL, 0);
    if (unresolved.length == 0)
        program->nameless_unknown = type;
    return type;
}

const Type *gdj_unknown_code(Program *program, const SourceUnit *unit, Span code) {
    StrBuilder name = {.arena = program->scratch};
    Lexer lexer = gdj_lexer(unit->language, unit->text, code);
    uint32_t end = 0;
    for (Token token; name.length <= LONGEST_UNKNOWN && (token = gdj_lexer_next(&lexer)).kind != TOKEN_END;
         end = token.span.end) {
        if (name.length && token.span.start > end)
            gdj_append_char(&name, token.starts_line ? '\n' : ' ');
        gdj_append(&name, gdj_span_text(unit->text, token.span));
    }
    return gdj_unknown_type(program, gdj_built(&name));
}

const Type *gdj_star_type(Program *program) {
    return intern(program, &(Type){.kind = TYPE_STAR}, NULL, 0);
}

const Type *gdj_variable_type(Program *program, Str name, Symbol *erasure) {
    return intern(program,
                  &(Type){.kind = TYPE_VARIABLE, .symbol = erasure, .name = gdj_intern(program, name)}, NULL,
                  0);
}

const Type *gdj_plain_type(Program *program, Symbol *symbol) {
    if (!symbol->plain_type)
        symbol->plain_type = intern(program, &(Type){.kind = TYPE_CLASS, .symbol = symbol}, NULL, 0);
    return symbol->plain_type;
}

const Type *gdj_class_type(Program *program, Symbol *symbol, const Type *const *arguments, uint32_t count) {
    return count ? intern(program, &(Type){.kind = TYPE_CLASS, .symbol = symbol}, arguments, count)
                 : gdj_plain_type(program, symbol);
}

const Type *gdj_array_type(Program *program, const Type *element) {
    return gdj_class_type(program, program->known[KNOWN_ARRAY], &element, 1);
}

const Type *gdj_vararg_type(Program *program, const Type *element, Language language) {
    if (language != LANGUAGE_SCALA)
        return gdj_array_type(program, element);
    return gdj_class_type(program, gdj_symbol(program, STR("scala.collection.immutable.Seq")), &element, 1);
}

const Type *gdj_continuation_type(Program *program, const Type *result) {
    return gdj_class_type(program, gdj_symbol(program, STR("kotlin.coroutines.Continuation")), &result, 1);
}

const Type *gdj_numbered_type(Program *program, Known package, const char *family, uint32_t arity,
                              TypeVec arguments) {
    enum { LARGEST_ARITY = 22 };
    Str name = gdj_str_format(program->scratch, "%s%u", family, arity);
    if (arity > LARGEST_ARITY)
        return gdj_unknown_type(program, name);
    return gdj_class_type(program, gdj_child(program, program->known[package], name), arguments.items,
                          arguments.count);
}

const Type *gdj_with_flags(Program *program, const Type *type, unsigned added, unsigned removed) {
    uint16_t flags = (uint16_t)((type->flags | added) & ~removed);
    if (flags == type->flags || type->kind == TYPE_UNKNOWN || type->kind == TYPE_STAR)
        return type;
    return intern(program, &(Type){type->kind, flags, 0, type->symbol, type->name}, type->arguments,
                  type->count);
}

const Type *gdj_map_arguments(Program *program, const Type *type,
                              const Type *(*change)(void *context, const Type *), void *context) {
    const Type *arguments[MOST_ARGUMENTS];
    bool has_changed = false;
    for (uint32_t i = 0; i < type->count; i++) {
        arguments[i] = change(context, type->arguments[i]);
        has_changed |= arguments[i] != type->arguments[i];
    }
    return has_changed ? intern(program, type, arguments, type->count) : type;
}

typedef struct {
    Program *program;
    const Bindings *bindings;
} Substitution;

static const Type *substitute(void *context, const Type *type) {
    const Substitution *substitution = context;
    if (type->kind != TYPE_VARIABLE)
        return gdj_map_arguments(substitution->program, type, substitute, context);
    // Later bindings are of inner scopes.
    for (uint32_t i = substitution->bindings->count; i-- > 0;) {
        Binding binding = substitution->bindings->items[i];
        if (gdj_str_equal(binding.name, type->name))
            return gdj_with_flags(substitution->program, binding.type, type->flags, 0);
    }
    return type;
}

const Type *gdj_substitute(Program *program, const Type *type, const Bindings *bindings) {
    return bindings->count ? substitute(&(Substitution){program, bindings}, type) : type;
}

typedef struct {
    Program *program;
    const Type *named;
} Naming;

static const Type *name_unknowns(void *context, const Type *type) {
    const Naming *naming = context;
    bool is_nameless = type->kind == TYPE_UNKNOWN && type->name.length == 0;
    return is_nameless ? naming->named : gdj_map_arguments(naming->program, type, name_unknowns, context);
}

const Type *gdj_name_unknowns(Program *program, const Type *type, const Type *named) {
    return name_unknowns(&(Naming){program, named}, type);
}

bool gdj_is_array(const Program *program, const Type *type) {
    return type->kind == TYPE_CLASS && type->symbol->parent == program->known[KNOWN_KOTLIN] &&
           gdj_str_ends_with(type->symbol->name, STR("Array"));
}

bool gdj_is_function(const Program *program, const Type *type) {
    if (type->kind != TYPE_CLASS || type->count == 0)
        return false;
    const Symbol *package = type->symbol->parent;
    return (package == program->known[KNOWN_KOTLIN] || package == program->known[KNOWN_SCALA]) &&
           gdj_str_starts_with(type->symbol->name, STR("Function")) &&
           type->symbol->name.length > strlen("Function");
}

bool gdj_same_type(const Type *a, const Type *b) {
    if (a->kind != b->kind || a->symbol != b->symbol || a->count != b->count || a->name.data != b->name.data)
        return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (!gdj_same_type(a->arguments[i], b->arguments[i]))
            return false;
    return true;
}

const Type *gdj_find_part(const Type *type, TypeKind kind) {
    const Type *found = type->kind == kind ? type : NULL;
    for (uint32_t i = 0; !found && i < type->count; i++)
        found = gdj_find_part(type->arguments[i], kind);
    return found;
}

static Str simple_name(Arena *arena, const Program *program, const Type *type, Language language) {
    if (type->kind != TYPE_CLASS)
        return type->kind == TYPE_STAR ? (language == LANGUAGE_KOTLIN ? STR("*") : STR("?")) : type->name;
    Str name = type->symbol->name;
    if (language != LANGUAGE_JAVA)
        return name;
    if (gdj_type_is(program, type, KNOWN_UNIT))
        return STR("void");
    if (gdj_primitive_of(type) != KNOWN_COUNT && !gdj_may_be_null(type))
        return gdj_decapitalised(arena, name);
    return type->symbol->jvm_form ? type->symbol->jvm_form->name : name;
}

static void append_type(StrBuilder *text, const Program *program, const Type *type, Language language) {
    if (language == LANGUAGE_JAVA && gdj_type_is(program, type, KNOWN_ARRAY) && type->count) {
        append_type(text, program, type->arguments[0], language);
        gdj_append(text, STR("[]"));
        return;
    }
    const char *brackets = language == LANGUAGE_SCALA ? "[]" : "<>";
    gdj_append(text, simple_name(text->arena, program, type, language));
    for (uint32_t i = 0; i < type->count; i++) {
        gdj_append(text, i ? STR(", ") : (Str){brackets, 1});
        append_type(text, program, type->arguments[i], language);
    }
    if (type->count)
        gdj_append_char(text, brackets[1]);
    if (language == LANGUAGE_KOTLIN && (type->flags & TYPE_NULLABLE))
        gdj_append_char(text, '?');
}

Str gdj_type_text(Arena *arena, const Program *program, const Type *type, Language language) {
    StrBuilder text = {.arena = arena};
    append_type(&text, program, type, language);
    return gdj_built(&text);
}
