#include "analysis/jvm/kotlin_names.h"

#include "analysis/base/md5.h"

enum { VISIBILITIES = MOD_PUBLIC | MOD_PROTECTED | MOD_PRIVATE | MOD_INTERNAL };

Modifier gdj_kotlin_visibility(Program *program, const Callable *callable, MethodRole role) {
    while (callable && callable->decl) {
        const Decl *decl = callable->decl;
        const Decl *written =
            role == ROLE_SETTER && decl->extras->setter && gdj_decl_has(decl->extras->setter, VISIBILITIES)
                ? decl->extras->setter
                : decl;
        uint32_t visibilities = written->modifiers & VISIBILITIES;
        if (visibilities)
            return (Modifier)(visibilities & (0 - visibilities));
        const Decl *owner = decl->kind == DECL_PARAMETER ? decl->parent->parent : decl->parent;
        if (!gdj_decl_has(decl, MOD_OVERRIDE) || !owner || !gdj_decl_is_class(owner))
            break;
        callable = gdj_overridden(program, gdj_declared_class(callable->file, owner), callable).callable;
    }
    return callable && (callable->flags & CALLABLE_PROTECTED) ? MOD_PROTECTED : MOD_PUBLIC;
}

static bool has_is_prefix(Str name) {
    return name.length > 2 && gdj_str_starts_with(name, STR("is")) &&
           (name.data[2] < 'a' || name.data[2] > 'z');
}

// The name of a property's getter before any mangling.
static Str kotlin_getter_name(Arena *arena, Str property) {
    if (has_is_prefix(property))
        return property;
    Str name = gdj_str_concat(arena, STR("get"), property);
    if (property.length && property.data[0] >= 'a' && property.data[0] <= 'z')
        ((char *)name.data)[strlen("get")] += 'A' - 'a';
    return name;
}

Str gdj_kotlin_plain_name(Arena *arena, Str name, MethodRole role) {
    if (role == ROLE_FUNCTION)
        return name;
    Str getter = kotlin_getter_name(arena, name);
    return role == ROLE_GETTER
               ? getter
               : gdj_str_concat(arena, STR("set"),
                                gdj_str_from(getter, strlen(has_is_prefix(name) ? "is" : "get")));
}

static const AnnotationUse *find_renaming(Program *program, const Callable *callable, MethodRole role) {
    static const char *const use_sites[] = {
        [ROLE_FUNCTION] = "", [ROLE_GETTER] = "get", [ROLE_SETTER] = "set"};
    const Decl *decl = callable->decl, *accessor = role == ROLE_GETTER   ? decl->extras->getter
                                                   : role == ROLE_SETTER ? decl->extras->setter
                                                                         : NULL;
    const AnnotationUse *use =
        gdj_find_annotation(program, callable->file, decl, "kotlin.jvm.JvmName", use_sites[role]);
    return use || !accessor
               ? use
               : gdj_find_annotation(program, callable->file, accessor, "kotlin.jvm.JvmName", "");
}

static bool is_value_class(Program *program, const Type *type) {
    const Class *class = gdj_class_of(program, type);
    return class && gdj_class_has(class, CLASS_VALUE);
}

static bool append_element(Program *program, StrBuilder *signature, const Type *type) {
    if (!is_value_class(program, type)) {
        gdj_append_char(signature, '_');
        return false;
    }
    gdj_append_format(signature, "L%.*s%s;", STR_ARG(type->symbol->full_name),
                      type->flags & TYPE_NULLABLE ? "?" : "");
    return !gdj_str_is(type->symbol->full_name, "kotlin.Result"); // As a parameter, it alone mangles nothing.
}

// A method with a value class in its signature gets a suffix from that signature's hash. Empty for any other.
static Str value_class_suffix(const Lowering *lowering, const Callable *callable, MethodRole role) {
    static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    Program *program = lowering->program;
    StrBuilder signature = {.arena = program->scratch};
    const Type *result = gdj_source_result(lowering, callable);
    bool is_mangled = callable->receiver && append_element(program, &signature, callable->receiver);
    VEC_EACH (parameter, callable->parameters)
        is_mangled |=
            append_element(program, &signature, gdj_source_parameter(lowering, callable, parameter));
    if (gdj_decl_has(callable->decl, MOD_SUSPEND))
        gdj_append_char(&signature, '_');
    if (is_value_class(program, result)) {
        gdj_append(&signature, role == ROLE_SETTER ? STR("") : STR(":"));
        is_mangled |= append_element(program, &signature, result) || role != ROLE_SETTER;
    } else if (role == ROLE_SETTER && is_mangled) {
        gdj_append_char(&signature, '_');
    }
    if (!is_mangled)
        return STR("");

    Md5 digest = gdj_md5(gdj_built(&signature));
    uint64_t bits = 0;
    for (int i = 0; i < 5; i++)
        bits = bits << 8 | digest.bytes[i];
    StrBuilder suffix = {.arena = program->scratch};
    gdj_append_char(&suffix, '-');
    for (int shift = 36; shift >= 0; shift -= 6)
        gdj_append_char(&suffix, alphabet[(bits << 2) >> shift & 63]);
    return gdj_built(&suffix);
}

static Str module_suffix(Program *program) {
    StrBuilder suffix = {.arena = program->scratch};
    gdj_append_char(&suffix, '$');
    for (size_t i = 0; i < program->module_name.length; i++) {
        char c = program->module_name.data[i];
        bool is_kept = (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c & 0x80);
        gdj_append_char(&suffix, is_kept ? c : '_');
    }
    return gdj_built(&suffix);
}

KotlinName gdj_kotlin_method_name(const Lowering *lowering, const Callable *callable, MethodRole role,
                                  Modifier visibility) {
    Program *program = lowering->program;
    const AnnotationUse *renaming = find_renaming(program, callable, role);
    if (renaming)
        return (KotlinName){gdj_first_argument(program, callable->file, callable->decl, renaming).text,
                            SOURCE_RENAMED};
    KotlinName name = {.name = gdj_kotlin_plain_name(lowering->arena, callable->name, role)};
    Str suffix = value_class_suffix(lowering, callable, role);
    if (suffix.length)
        name = (KotlinName){gdj_str_concat(lowering->arena, name.name, suffix), SOURCE_VALUE_CLASS};
    if (visibility != MOD_INTERNAL)
        return name;
    name.traits |= SOURCE_INTERNAL;
    if (lowering->class->kind != CLASS_FACADE &&
        !gdj_find_annotation(program, callable->file, callable->decl, "kotlin.PublishedApi", ""))
        name.name = gdj_str_concat(lowering->arena, name.name, module_suffix(program));
    return name;
}
