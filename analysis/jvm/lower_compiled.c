// The view of a class file: its members without the compilers' helpers, and with what can still be told of
// their source.
#include "analysis/bytecode/signature.h"
#include "analysis/jvm/compiled.h"
#include "analysis/jvm/kotlin_names.h"

static bool is_helper_field(Language language, Str name) {
    if (language == LANGUAGE_KOTLIN)
        return gdj_str_is_one_of(name, "Companion INSTANCE $$delegatedProperties") ||
               gdj_str_starts_with(name, STR("$$delegate_"));
    return language == LANGUAGE_SCALA &&
           (gdj_str_is(name, "MODULE$") || gdj_str_starts_with(name, STR("OFFSET$")));
}

static bool is_helper_method(Language language, const ClassFileMember *method) {
    Str name = method->name;
    if ((method->access & ACC_BRIDGE) || gdj_str_is(name, "<clinit>") ||
        ((method->access & ACC_SYNTHETIC) && method->annotations.count == 0))
        return true;
    if (language == LANGUAGE_KOTLIN)
        return gdj_str_ends_with(name, STR("$default")) || gdj_str_ends_with(name, STR("-impl")) ||
               gdj_str_starts_with(name, STR("access$"));
    return language == LANGUAGE_SCALA &&
           (gdj_str_is(name, "$init$") || gdj_str_ends_with(name, STR("$extension")) ||
            gdj_str_ends_with(name, STR("$lzyINIT1")) || gdj_str_contains(name, STR("$default$")) ||
            gdj_str_contains(name, STR("$_setter_$")));
}

// The table writes a boxed number as nullable, but a class file says nothing of null.
static const Type *without_nullability(void *program, const Type *type) {
    type = gdj_map_arguments(program, type, without_nullability, program);
    return type->flags & TYPE_NULLABLE ? gdj_with_flags(program, type, TYPE_PLATFORM, TYPE_NULLABLE) : type;
}

static const Type *lowered(const Lowering *lowering, const Scope *scope, SignatureType written) {
    Program *program = lowering->program;
    const Type *type = without_nullability(program, gdj_resolve_library_type(scope, written.text));
    const Class *class = gdj_class_of(program, type);
    bool is_box = gdj_type_is(program, type, KNOWN_UNIT) || (class && gdj_class_has(class, CLASS_VALUE));
    if (written.is_reference && (is_box || lowering->class->language == LANGUAGE_JAVA))
        type = gdj_with_flags(program, type, TYPE_PLATFORM, 0);
    return gdj_lower_type(program, type, lowering->class->language);
}

void gdj_add_compiled_signature(const Lowering *lowering, JvmMember *member, const ClassFileMember *stored) {
    Program *program = lowering->program;
    Signature signature = gdj_member_signature(program->scratch, stored);
    Scope scope = {.program = program};
    VEC_EACH (variable, gdj_header(program, lowering->class)->variables)
        VEC_PUSH(program->scratch, scope.library_variables, *variable);
    VEC_EACH (variable, signature.variables)
        gdj_add_library_variables(&scope, *variable, &(TypeVec){0});
    member->source.traits |= signature.variables.count ? SOURCE_GENERIC : 0;
    member->type = lowered(lowering, &scope, signature.result);
    for (uint32_t i = 0; i < signature.parameters.count; i++) {
        bool has_name = stored->parameter_names.count == signature.parameters.count &&
                        stored->parameter_names.items[i].length;
        JvmParameter parameter = {has_name ? stored->parameter_names.items[i]
                                           : gdj_str_format(lowering->arena, "p%u", i),
                                  lowered(lowering, &scope, signature.parameters.items[i])};
        VEC_PUSH(lowering->arena, member->parameters, parameter);
    }
}

static bool is_method(const ClassFileMember *member) {
    return member->descriptor.data[0] == '(';
}

// Members share a place if they stem from one declaration, for which `first` stands.
static Source placed_at(const ClassFile *file, const ClassFileMember *first, Str name, uint32_t traits) {
    bool is_field = first >= file->fields.items && first < file->fields.items + file->fields.count;
    size_t place = 1 + (is_field ? (size_t)(first - file->fields.items)
                                 : file->fields.count + (size_t)(first - file->methods.items));
    place = place < gdj_blank_text().length ? place : gdj_blank_text().length - 1;
    return (Source){.name = name, .name_span = {(uint32_t)place, (uint32_t)place + 1}, .traits = traits};
}

static bool is_retired(const ClassFileMember *holder) {
    return gdj_str_is_one_of(gdj_deprecation_level(holder), "ERROR HIDDEN");
}

static uint32_t naming_traits(Arena *scratch, const KotlinMember *declared, const ClassFileMember *method) {
    MethodRole role = declared->kind != KOTLIN_PROPERTY ? ROLE_FUNCTION
                      : method == declared->setter      ? ROLE_SETTER
                                                        : ROLE_GETTER;
    Str plain = gdj_kotlin_plain_name(scratch, declared->name, role);
    Str suffix =
        gdj_str_starts_with(method->name, plain) ? gdj_str_from(method->name, plain.length) : STR("?");
    if (suffix.length && suffix.data[0] != '-' && suffix.data[0] != '$')
        return SOURCE_RENAMED;
    return (gdj_str_starts_with(suffix, STR("-")) ? SOURCE_VALUE_CLASS : 0) |
           ((role == ROLE_SETTER ? declared->setter_visibility : declared->visibility) == KOTLIN_INTERNAL
                ? SOURCE_INTERNAL
                : 0);
}

static Source declared_source(const Lowering *lowering, const KotlinMember *declared,
                              const ClassFileMember *member) {
    uint32_t traits =
        (declared->kind == KOTLIN_PROPERTY ? SOURCE_PROPERTY : 0) |
        (declared->is_mutable ? SOURCE_MUTABLE : 0) | (declared->is_lateinit ? SOURCE_LATEINIT : 0) |
        (declared->is_suspend ? SOURCE_SUSPEND : 0) | (declared->receiver.length ? SOURCE_EXTENSION : 0) |
        (declared->is_generated ? SOURCE_GENERATED : 0) |
        (gdj_str_ends_with(declared->type, STR("?")) ? SOURCE_NULLABLE : 0);
    if (is_method(member))
        traits |= naming_traits(lowering->program->scratch, declared, member) |
                  (is_retired(member) || is_retired(declared->annotation_holder) ? SOURCE_RETIRED : 0);
    else if (declared->visibility == KOTLIN_INTERNAL && (member->access & ACC_PUBLIC))
        traits |= SOURCE_INTERNAL;
    const ClassFileMember *first = declared->field    ? declared->field
                                   : declared->method ? declared->method
                                                      : member;
    return placed_at(lowering->class->compiled->file, first, declared->name, traits);
}

// The property that a member's name suggests; empty if it suggests none.
static Str suggested_property(const Lowering *lowering, const ClassFileMember *member) {
    Str rest = member->name, name = rest.data[0] == '$' ? rest : gdj_str_cut(&rest, '$');
    if (!is_method(member))
        return name;
    if (lowering->class->language == LANGUAGE_SCALA) {
        bool is_setter = gdj_str_ends_with(member->name, STR("_$eq"));
        name = gdj_str_slice(member->name, 0, member->name.length - (is_setter ? strlen("_$eq") : 0));
        return is_setter || gdj_str_starts_with(member->descriptor, STR("()")) ? name : STR("");
    }
    if (gdj_str_starts_with(name, STR("get")) || gdj_str_starts_with(name, STR("set")))
        return gdj_decapitalised(lowering->arena, gdj_str_from(name, strlen("get")));
    return gdj_str_starts_with(name, STR("is")) ? name : STR("");
}

// For Scala, and for what Kotlin's metadata leaves out: the members that a companion keeps in its class.
static Source guessed_source(const Lowering *lowering, const Map *fields, const ClassFileMember *member) {
    const CompiledClass *compiled = lowering->class->compiled;
    Str property = suggested_property(lowering, member);
    const ClassFileMember *field = property.length ? gdj_map_get(fields, property) : NULL;
    uint32_t traits = (member->access & ACC_STATIC) && lowering->class->kind == CLASS_PLAIN ? SOURCE_COMPANION
                      : compiled->metadata || (!field && gdj_str_ends_with(member->name, STR("$")))
                          ? SOURCE_GENERATED
                          : 0;
    if (field)
        return placed_at(compiled->file, field, property,
                         traits | SOURCE_PROPERTY | (field->access & ACC_FINAL ? 0 : SOURCE_MUTABLE));
    // Rules fault a Kotlin function that is taken for a getter, which only metadata can tell from one.
    bool may_be_accessor = lowering->class->language == LANGUAGE_KOTLIN && property.length &&
                           !gdj_has_written_annotation(member);
    return may_be_accessor ? placed_at(compiled->file, member, property, traits | SOURCE_PROPERTY)
                           : placed_at(compiled->file, member, member->name, traits);
}

static Source source_of(const Lowering *lowering, const Map *fields, const ClassFileMember *member) {
    const CompiledClass *compiled = lowering->class->compiled;
    if (lowering->class->language == LANGUAGE_JAVA)
        return placed_at(
            compiled->file, member, member->name,
            (is_method(member) ? 0 : SOURCE_PROPERTY | (member->access & ACC_FINAL ? 0 : SOURCE_MUTABLE)) |
                (member->access & ACC_SYNTHETIC ? SOURCE_GENERATED : 0));
    for (uint32_t i = 0; compiled->metadata && i < compiled->metadata->members.count; i++) {
        const KotlinMember *declared = &compiled->metadata->members.items[i];
        if (member == declared->method || member == declared->setter || member == declared->field ||
            member == declared->annotation_holder)
            return declared_source(lowering, declared, member);
    }
    return guessed_source(lowering, fields, member);
}

static bool overrides(const Lowering *lowering, const JvmMember *method) {
    VEC_EACH (supertype, gdj_header(lowering->program, lowering->class)->supertypes) {
        BoundCallables inherited =
            gdj_find_members(lowering->program, *supertype, method->name, LANGUAGE_JAVA);
        VEC_EACH (candidate, inherited)
            if (candidate->callable->parameters.count == method->parameters.count)
                return true;
    }
    return false;
}

static uint32_t access_of(uint32_t flags) {
    return (flags & ACC_PUBLIC ? ACCESS_PUBLIC : 0) | (flags & ACC_PROTECTED ? ACCESS_PROTECTED : 0) |
           (flags & ACC_PRIVATE ? ACCESS_PRIVATE : 0) | (flags & ACC_STATIC ? ACCESS_STATIC : 0) |
           (flags & ACC_FINAL ? ACCESS_FINAL : 0) | (flags & ACC_SYNTHETIC ? ACCESS_SYNTHETIC : 0);
}

static void add_member(const Lowering *lowering, const Map *fields, JvmMembers *list,
                       const ClassFileMember *stored) {
    JvmMember *member = NEW(lowering->arena, JvmMember);
    *member = (JvmMember){.name = stored->name,
                          .access = access_of(stored->access),
                          .annotations = gdj_compiled_annotations(lowering->program, lowering->arena,
                                                                  lowering->class, &stored->annotations),
                          .source = source_of(lowering, fields, stored)};
    gdj_add_compiled_signature(lowering, member, stored);
    if ((member->source.traits & SOURCE_NULLABLE) && !gdj_returns_void(lowering->program, member))
        member->type = gdj_with_flags(lowering->program, member->type, TYPE_NULLABLE, TYPE_PLATFORM);
    if (list == &lowering->view->methods && !(stored->access & (ACC_STATIC | ACC_PRIVATE)) &&
        overrides(lowering, member))
        member->source.traits |= SOURCE_OVERRIDE;
    VEC_EACH (annotation, member->annotations)
        annotation->span = member->source.name_span;
    VEC_PUSH(lowering->arena, *list, member);
}

void gdj_lower_compiled(const Lowering *lowering) {
    const ClassFile *file = lowering->class->compiled->file;
    Language language = lowering->class->language;
    JvmClass *view = lowering->view;
    Map fields = {0};
    VEC_EACH (field, file->fields)
        gdj_map_put(lowering->program->scratch, &fields, suggested_property(lowering, field), field);
    VEC_EACH (field, file->fields)
        if (!is_helper_field(language, field->name))
            add_member(lowering, &fields, &view->fields, field);
    VEC_EACH (method, file->methods)
        if (!is_helper_method(language, method))
            add_member(lowering, &fields,
                       gdj_str_equal(method->name, CONSTRUCTOR_NAME) ? &view->constructors : &view->methods,
                       method);
}
