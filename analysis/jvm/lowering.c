#include "analysis/jvm/lowering.h"

#include "analysis/jvm/compiled.h"

typedef struct {
    Program *program;
    Language language;
} TypeLowering;

static const Type *lower_class_type(const TypeLowering *lowering, const Type *type);

static const Type *lower_argument(void *context, const Type *type) {
    const TypeLowering *lowering = context;
    Program *program = lowering->program;
    if (lowering->language == LANGUAGE_SCALA && gdj_type_is(program, type, KNOWN_UNIT))
        return gdj_plain_type(program, gdj_symbol(program, STR("scala.runtime.BoxedUnit")));
    if (gdj_primitive_of(type) == KNOWN_COUNT)
        return type->kind == TYPE_CLASS ? lower_class_type(lowering, type) : type;
    bool is_erased = lowering->language == LANGUAGE_SCALA && !gdj_may_be_null(type);
    return is_erased ? gdj_known_type(program, KNOWN_ANY) : type;
}

static Symbol *jvm_symbol(const TypeLowering *lowering, const Type *type) {
    Program *program = lowering->program;
    Symbol *symbol = type->symbol;
    // Reports spell these as Kotlin does.
    if (gdj_primitive_of(type) != KNOWN_COUNT || symbol == program->known[KNOWN_STRING] ||
        symbol == program->known[KNOWN_ANY])
        return symbol;
    if (symbol == program->known[KNOWN_NOTHING])
        return gdj_symbol(program, STR("java.lang.Void"));
    if (gdj_is_function(program, type) && symbol->parent == program->known[KNOWN_KOTLIN])
        return gdj_child(program, gdj_symbol(program, STR("kotlin.jvm.functions")), symbol->name);
    return symbol->jvm_form ? symbol->jvm_form : symbol;
}

static const Type *lower_class_type(const TypeLowering *lowering, const Type *type) {
    Program *program = lowering->program;
    Symbol *symbol = jvm_symbol(lowering, type);
    if (symbol == type->symbol && type->count == 0)
        return type;
    uint32_t count = type->count;
    for (uint32_t i = 0; i < type->count; i++)
        if (gdj_type_is(program, type->arguments[i], KNOWN_NOTHING))
            count = 0; // Kotlin writes such a type raw.
    const Type *lowered =
        gdj_with_flags(program, gdj_class_type(program, symbol, type->arguments, count), type->flags, 0);
    return gdj_is_array(program, type)
               ? lowered
               : gdj_map_arguments(program, lowered, lower_argument, (void *)lowering);
}

// What a value class is at run time, or NULL for any other type.
static const Type *underlying_type(Program *program, const Type *type) {
    Class *class = type->kind == TYPE_CLASS ? gdj_class_of(program, type) : NULL;
    if (!class || !gdj_class_has(class, CLASS_VALUE))
        return NULL;
    if (gdj_row_of(class))
        return gdj_resolve_library_type(&(Scope){.program = program}, gdj_row_of(class)->value);
    const Decl *constructor = gdj_primary_constructor(class);
    if (!constructor || constructor->parameters.count != 1)
        return NULL;
    return gdj_callable_of(program, class->file, constructor->parameters.items[0])->declared_type;
}

const Type *gdj_lower_type(Program *program, const Type *type, Language language) {
    enum { DEEPEST_WRAPPING = 16 };
    const Type *inner;
    for (int depth = 0; depth < DEEPEST_WRAPPING && (inner = underlying_type(program, type)); depth++) {
        if (gdj_may_be_null(type) && (gdj_may_be_null(inner) || gdj_primitive_of(inner) != KNOWN_COUNT))
            break; // Only the box can be null.
        type = gdj_with_flags(program, inner, type->flags, 0);
    }
    if (type->kind == TYPE_VARIABLE)
        type = gdj_with_flags(program, gdj_plain_type(program, type->symbol), TYPE_PLATFORM, 0);
    return type->kind == TYPE_CLASS ? lower_class_type(&(TypeLowering){program, language}, type) : type;
}

static bool is_borrowed(const Lowering *lowering) {
    return !gdj_span_is_empty(lowering->borrowed_place);
}

// Facts may not point into another file's text.
static Str kept(const Lowering *lowering, Str text) {
    return is_borrowed(lowering) ? gdj_str_copy(lowering->arena, text) : text;
}

static uint32_t source_traits(const Callable *callable) {
    const Decl *decl = callable->decl;
    bool is_property = callable->kind == CALLABLE_PROPERTY;
    bool is_mutable =
        callable->language == LANGUAGE_JAVA ? !gdj_decl_has(decl, MOD_FINAL) : gdj_decl_has(decl, MOD_VAR);
    return (is_property ? SOURCE_PROPERTY : 0) | (is_property && is_mutable ? SOURCE_MUTABLE : 0) |
           (gdj_decl_has(decl, MOD_LATEINIT) ? SOURCE_LATEINIT : 0) |
           (gdj_decl_has(decl, MOD_SUSPEND) ? SOURCE_SUSPEND : 0) |
           (gdj_decl_has(decl, MOD_OVERRIDE) ? SOURCE_OVERRIDE : 0) |
           (gdj_decl_has(decl, MOD_DAMAGED) ? SOURCE_DAMAGED : 0) |
           (callable->receiver ? SOURCE_EXTENSION : 0) | (callable->variables.count ? SOURCE_GENERIC : 0) |
           (!callable->declared_type                         ? SOURCE_INFERRED
            : callable->declared_type->flags & TYPE_NULLABLE ? SOURCE_NULLABLE
                                                             : 0);
}

static JvmMember *emit(const Lowering *lowering, JvmMembers *list, Str name, uint32_t access, Source source) {
    JvmMember *member = NEW(lowering->arena, JvmMember);
    source.traits |= lowering->extra_traits;
    *member = (JvmMember){.name = name,
                          .access = access | lowering->extra_access,
                          .type = gdj_known_type(lowering->program, KNOWN_UNIT),
                          .source = source};
    VEC_PUSH(lowering->arena, *list, member);
    return member;
}

JvmMember *gdj_emit(const Lowering *lowering, JvmMembers *list, const Callable *callable, Str name,
                    uint32_t access) {
    Source source = {kept(lowering, callable->name), callable->decl->name_span, callable->decl->type,
                     source_traits(callable)};
    if (is_borrowed(lowering)) {
        source.name_span = lowering->borrowed_place;
        source.type_span = (Span){0};
        source.traits |= SOURCE_GENERATED;
    }
    return emit(lowering, list, kept(lowering, name), access, source);
}

JvmMember *gdj_emit_generated(const Lowering *lowering, JvmMembers *list, Str name, uint32_t access) {
    return emit(
        lowering, list, name, access,
        (Source){.name = name, .name_span = lowering->class->decl->name_span, .traits = SOURCE_GENERATED});
}

const Type *gdj_source_result(const Lowering *lowering, const Callable *callable) {
    return gdj_substitute(lowering->program, gdj_result_type(lowering->program, callable),
                          &lowering->bindings);
}

const Type *gdj_source_parameter(const Lowering *lowering, const Callable *callable,
                                 const Parameter *parameter) {
    const Type *type = gdj_substitute(lowering->program, parameter->type, &lowering->bindings);
    return parameter->is_vararg ? gdj_vararg_type(lowering->program, type, callable->language) : type;
}

void gdj_set_type(const Lowering *lowering, JvmMember *member, const Type *type) {
    member->type = gdj_lower_type(lowering->program, type, lowering->class->language);
}

void gdj_add_parameter(const Lowering *lowering, JvmMember *method, Str name, const Type *type) {
    // scalac numbers a parameter that has no name, and writes no names for a static forwarder.
    if (lowering->class->language == LANGUAGE_SCALA && (lowering->extra_access & ACCESS_STATIC))
        name = gdj_str_format(lowering->arena, "p%u", method->parameters.count);
    else if (name.length == 0)
        name = gdj_str_format(lowering->arena, "x$%u", method->parameters.count + 1);
    JvmParameter parameter = {kept(lowering, name),
                              gdj_lower_type(lowering->program, type, lowering->class->language)};
    VEC_PUSH(lowering->arena, method->parameters, parameter);
}

void gdj_add_signature(const Lowering *lowering, JvmMember *method, const Callable *callable) {
    if (callable->receiver)
        gdj_add_parameter(lowering, method,
                          lowering->class->language == LANGUAGE_KOTLIN
                              ? gdj_str_concat(lowering->arena, STR("$this$"), callable->name)
                              : STR(""),
                          callable->receiver);
    VEC_EACH (parameter, callable->parameters)
        gdj_add_parameter(lowering, method, parameter->name,
                          gdj_source_parameter(lowering, callable, parameter));
    if (callable->kind != CALLABLE_CONSTRUCTOR)
        gdj_set_type(lowering, method, gdj_source_result(lowering, callable));
}

JvmAnnotation *gdj_annotate(const Lowering *lowering, JvmAnnotations *list, const Callable *callable,
                            const Decl *decl, const AnnotationUse *use) {
    JvmAnnotation annotation =
        gdj_lower_annotation(lowering->program, lowering->arena, callable->file, decl, use);
    if (is_borrowed(lowering))
        annotation.span = lowering->borrowed_place;
    VEC_PUSH(lowering->arena, *list, annotation);
    return &VEC_LAST(*list);
}

void gdj_annotate_all(const Lowering *lowering, JvmMember *member, const Callable *callable) {
    VEC_EACH (use, callable->decl->annotations)
        gdj_annotate(lowering, &member->annotations, callable, callable->decl, use);
}

const JvmClass *gdj_jvm_view(Program *program, Class *class) {
    static void (*const lowerings[SOURCE_LANGUAGE_COUNT])(const Lowering *) = {
        [LANGUAGE_KOTLIN] = gdj_lower_kotlin,
        [LANGUAGE_JAVA] = gdj_lower_java,
        [LANGUAGE_SCALA] = gdj_lower_scala};
    Memo *previous = gdj_enter(program, &class->file->members);
    Arena *arena = gdj_members_arena(program, class->file);
    if (!class->members.view) {
        class->members.view = NEW(arena, JvmClass);
        Lowering lowering = {.program = program, .arena = arena, .class = class, .view = class->members.view};
        (class->compiled ? gdj_lower_compiled : lowerings[class->language])(&lowering);
        gdj_settle_from_last_build(&lowering);
        program->lowered_classes++;
    }
    gdj_leave(program, previous);
    return class->members.view;
}

Source gdj_class_source(const Class *class) {
    const Decl *decl = class->decl;
    if (!decl)
        return (Source){.name = class->symbol->name, .traits = SOURCE_GENERATED};
    bool is_generic =
        class->compiled ? class->compiled->row.type_parameters.length : decl->extras->type_parameters.count;
    Source source = {
        .name = decl->name, .name_span = decl->name_span, .traits = is_generic ? SOURCE_GENERIC : 0};
    if (decl->extras->supertypes.count)
        source.type_span = decl->extras->supertypes.items[0].type;
    return source;
}

bool gdj_has_annotated_member(const Class *class) {
    if (class->compiled)
        return gdj_has_annotated_compiled_member(class->compiled->file);
    VEC_EACH (member, *gdj_class_members(class)) {
        if ((*member)->annotations.count && !gdj_decl_is_class(*member))
            return true;
        VEC_EACH (parameter, (*member)->parameters)
            if ((*parameter)->annotations.count && gdj_decl_has(*member, MOD_PRIMARY))
                return true;
    }
    return false;
}
