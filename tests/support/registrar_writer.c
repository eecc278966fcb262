// Writes a registrar with the calls that the Kotlin compiler makes of a generated one.
#include "analysis/project/disk.h"
#include "analysis/registration/godot_types.h"
#include "tests/support/built_game.h"
#include "tests/support/class_writer.h"

#include <criterion/criterion.h>
#include <ctype.h>

#define BUILDER "godot/registration/KtClassBuilder"

typedef struct {
    Arena *arena;
    ClassWriter *class;
    const ScriptApi *script;
    JarEntries *entries;
    int reference_count;
} Registrar;

static Str binary_name(Arena *arena, Str qualified_name) {
    Str name = gdj_str_copy(arena, qualified_name);
    bool is_nested = false;
    for (char *part = (char *)name.data, *dot; (dot = strchr(part, '.')); part = dot + 1) {
        is_nested |= isupper((unsigned char)*part) != 0;
        *dot = is_nested ? '$' : '/';
    }
    return name;
}

static void add_class(const Registrar *registrar, const ClassWriter *class) {
    VEC_PUSH(
        registrar->arena, *registrar->entries,
        (JarEntry){gdj_str_concat(registrar->arena, class->name, STR(".class")), gdj_class_bytes(class)});
}

static void call_builder(const Registrar *registrar, const char *name, int count, const char *result) {
    gdj_code_call(registrar->class, OP_INVOKEVIRTUAL, BUILDER, name, count, result);
}

static void push_field(const Registrar *registrar, const char *owner, const char *name) {
    gdj_code_member(registrar->class, OP_GETSTATIC,
                    (MemberReference){gdj_str(owner), gdj_str(name), STR(ANY_TYPE)});
}

static void push_reference(Registrar *registrar, const char *superclass, Str name) {
    Arena *arena = registrar->arena;
    Str own_name =
        gdj_str_format(arena, "%s$register$1$%d", registrar->class->name.data, ++registrar->reference_count);
    Str base = gdj_str_format(arena, "kotlin/jvm/internal/%s", superclass);
    ClassWriter *class = gdj_start_class(arena, own_name, base.data, ACC_SYNTHETIC);
    gdj_code(class, OP_ALOAD_0);
    gdj_code_class(class, OP_LDC_W, binary_name(arena, registrar->script->qualified_name));
    gdj_code_string(class, name);
    gdj_code_string(class, gdj_str_concat(arena, name, STR("()V")));
    gdj_code_call(class, OP_INVOKESPECIAL, base.data, "<init>", 3, "V");
    gdj_code(class, OP_RETURN);
    gdj_end_method(class, 0, "<init>", "()V");
    add_class(registrar, class);
    push_field(registrar, own_name.data, "INSTANCE");
}

// -- Enums

static bool has_own_values(const ApiType *type) {
    for (uint32_t i = 0; i < type->entries.count; i++)
        if (type->entries.items[i].value != i)
            return true;
    return false;
}

// Returns its name. The engine's enums are not in the JAR.
static Str add_enum(const Registrar *registrar, const ApiType *type, bool has_values) {
    Str name = binary_name(registrar->arena, type->class_name);
    if (gdj_str_starts_with(name, STR("godot/api/")) || gdj_str_starts_with(name, STR("godot/core/")))
        return name;
    add_class(registrar, gdj_enum_class(registrar->arena, name, type, has_values));
    return name;
}

// -- Types

static void push_enum_converter(const Registrar *registrar, const ApiType *type) {
    ClassWriter *class = registrar->class;
    Str name = add_enum(registrar, type, has_own_values(type));
    gdj_code_new(class, STR("godot/core/VariantCaster$ENUM"));
    gdj_code_call(class, OP_INVOKESTATIC, name.data, "getEntries", 0, ANY_TYPE);
    gdj_code_int(class, 0);
    gdj_code_class(class, OP_ANEWARRAY, name);
    gdj_code_call(class, OP_INVOKEINTERFACE, "java/util/Collection", "toArray", 1, ANY_TYPE);
    gdj_code_call(class, OP_INVOKESPECIAL, "godot/core/VariantCaster$ENUM", "<init>", 1, "V");
}

// A converter and a class name.
static void push_type(const Registrar *registrar, const ApiType *type) {
    bool is_object = type->variant == VARIANT_OBJECT || type->variant == VARIANT_UNKNOWN;
    Str name = is_object ? type->text : type->variant ? gdj_str(gdj_variant_name(type->variant)) : STR("");
    if (type->is_enum)
        push_enum_converter(registrar, type);
    else if (type->is_any)
        push_field(registrar, "godot/core/VariantCaster$ANY", "INSTANCE");
    else
        push_field(registrar, "godot/core/VariantParser",
                   is_object     ? "OBJECT"
                   : name.length ? name.data
                                 : "NIL");
    gdj_code_string(registrar->class, name);
}

static void start_array(ClassWriter *class, uint32_t length) {
    gdj_code_int(class, (int32_t)length);
    gdj_code_class(class, OP_ANEWARRAY, STR("java/lang/Object"));
    gdj_code(class, OP_ASTORE_1);
}

static void start_item(ClassWriter *class, uint32_t index) {
    gdj_code(class, OP_ALOAD_0 + 1);
    gdj_code_int(class, (int32_t)index);
}

static void push_parameters(const Registrar *registrar, const ApiMember *member) {
    ClassWriter *class = registrar->class;
    start_array(class, member->details->parameters.count);
    for (uint32_t i = 0; i < member->details->parameters.count; i++) {
        start_item(class, i);
        gdj_code(class, OP_ALOAD_0);
        push_type(registrar, &member->details->parameters.items[i].type);
        gdj_code_string(class, member->details->parameters.items[i].name);
        call_builder(registrar, "argument", 3, ANY_TYPE);
        gdj_code(class, OP_AASTORE);
    }
    gdj_code(class, OP_ALOAD_0 + 1);
}

// -- Properties

static void push_hint(const Registrar *registrar, int hint) {
    static const char *const names[] = {"NONE",
                                        "RANGE",
                                        "ENUM",
                                        [4] = "EXP_EASING",
                                        [6] = "FLAGS",
                                        [13] = "FILE",
                                        "DIR",
                                        "GLOBAL_FILE",
                                        "GLOBAL_DIR",
                                        "RESOURCE_TYPE",
                                        "MULTILINE_TEXT",
                                        [20] = "PLACEHOLDER_TEXT",
                                        "COLOR_NO_ALPHA",
                                        [23] = "TYPE_STRING",
                                        [34] = "NODE_TYPE"};
    cr_assert(hint < (int)COUNT_OF(names) && names[hint], "hint %d has no name here", hint);
    push_field(registrar, "godot/core/PropertyHint", names[hint]);
}

static void push_hint_text(const Registrar *registrar, const ApiMember *property) {
    const ApiType *type = &property->details->type;
    if (type->entries.count == 0) {
        gdj_code_string(registrar->class, property->details->hint_text);
        return;
    }
    bool has_values =
        gdj_str_contains(gdj_str_after_last(property->details->hint_text, '/'),
                         gdj_str_concat(registrar->arena, type->entries.items[0].name, STR(":")));
    gdj_code_call(registrar->class, OP_INVOKESTATIC, add_enum(registrar, type, has_values).data, "values", 0,
                  ANY_TYPE);
    gdj_code_call(registrar->class, OP_INVOKESTATIC, "godot/registration/EnumHintStringKt",
                  type->variant == VARIANT_ARRAY ? "enumListHintString" : "enumHintString", 1, ANY_TYPE);
}

static void push_usage(const Registrar *registrar, const ApiMember *property) {
    const char *flags = "godot/core/PropertyUsageFlags";
    push_field(registrar, flags, property->is_exported ? "DEFAULT" : "NONE");
    if (property->is_writable)
        return;
    push_field(registrar, flags, "READ_ONLY");
    gdj_code_call(registrar->class, OP_INVOKEVIRTUAL, flags, "or", 1, ANY_TYPE);
}

static void push_property_reference(Registrar *registrar, const ApiMember *property) {
    push_reference(registrar,
                   property->is_writable ? "MutablePropertyReference1Impl" : "PropertyReference1Impl",
                   property->names->jvm);
}

// What is left of `enumListProperty` once it is inlined.
static void add_enum_list(Registrar *registrar, const ApiMember *property) {
    ClassWriter *class = registrar->class;
    call_builder(registrar, "getProperties", 0, ANY_TYPE);
    push_property_reference(registrar, property);
    gdj_code(class, OP_DUP);
    gdj_code_class(class, OP_INSTANCEOF, STR("kotlin/reflect/KMutableProperty1"));
    gdj_code_branch(class, OP_IFEQ, 0);
    gdj_code_call(class, OP_INVOKEINTERFACE, "kotlin/reflect/KProperty1", "getName", 0, ANY_TYPE);
    gdj_code_call(class, OP_INVOKESTATIC, "godot/common/extensions/StringExtensionsKt", "convertToSnakeCase",
                  1, ANY_TYPE);
    gdj_code_new(class, STR("godot/registration/KtEnumListProperty"));
    gdj_code_new(class, STR("godot/registration/KtPropertyInfo"));
    push_type(registrar, &property->details->type);
    gdj_code_string(class, STR("Int"));
    push_hint(registrar, property->hint);
    push_hint_text(registrar, property);
    gdj_code(class, OP_ALOAD_0);
    push_usage(registrar, property);
    call_builder(registrar, "propertyUsage", 1, "J");
    gdj_code_call(class, OP_INVOKESPECIAL, "godot/registration/KtPropertyInfo", "<init>", 6, "V");
    gdj_code_call(class, OP_INVOKESPECIAL, "godot/registration/KtEnumListProperty", "<init>", 1, "V");
    gdj_code_call(class, OP_INVOKEINTERFACE, "java/util/Map", "put", 2, ANY_TYPE);
    gdj_code(class, OP_POP);
}

// Scala's properties are bound by their accessors. Returns the number of arguments.
static int push_binding(Registrar *registrar, const ApiMember *property) {
    if (!gdj_str_ends_with(registrar->script->path, STR(".scala"))) {
        push_property_reference(registrar, property);
        return 1;
    }
    gdj_code_string(registrar->class, property->name);
    push_reference(registrar, "FunctionReferenceImpl", property->names->jvm);
    push_reference(registrar, "FunctionReferenceImpl",
                   gdj_str_concat(registrar->arena, property->names->jvm, STR("_$eq")));
    return 3;
}

static void add_property(Registrar *registrar, const ApiMember *property) {
    if (property->details->type.entries.count && property->details->type.variant == VARIANT_ARRAY) {
        add_enum_list(registrar, property);
        return;
    }
    int count = push_binding(registrar, property);
    if (property->details->type.is_bit_field) {
        push_usage(registrar, property);
        push_hint_text(registrar, property);
        call_builder(registrar, "bitFieldProperty", count + 2, "V");
        return;
    }
    push_type(registrar, &property->details->type);
    push_hint(registrar, property->hint);
    push_hint_text(registrar, property);
    push_usage(registrar, property);
    call_builder(registrar, "property", count + 5, "V");
}

// -- Functions. Their settings are read back from their words.

static int32_t last_number(Arena *arena, Str settings) {
    return (int32_t)strtol(gdj_str_copy(arena, gdj_str_after_last(settings, ' ')).data, NULL, 10);
}

static void push_rpc(const Registrar *registrar, Str settings) {
    Arena *arena = registrar->arena;
    Str words = settings.length ? settings : STR("RPC DISABLED NO_SYNC RELIABLE channel 0");
    gdj_str_cut(&words, ' ');
    gdj_code(registrar->class, OP_ALOAD_0);
    push_field(registrar, "godot/annotation/RpcMode", gdj_str_copy(arena, gdj_str_cut(&words, ' ')).data);
    gdj_code_int(registrar->class, gdj_str_is(gdj_str_cut(&words, ' '), "SYNC"));
    push_field(registrar, "godot/api/MultiplayerPeer$TransferMode",
               gdj_str_copy(arena, gdj_str_cut(&words, ' ')).data);
    gdj_code_int(registrar->class, last_number(arena, words));
    call_builder(registrar, "rpc", 4, ANY_TYPE);
}

static void add_function(Registrar *registrar, const ApiMember *function) {
    if (function->is_handler)
        gdj_code_int(registrar->class, last_number(registrar->arena, function->details->settings));
    push_reference(registrar, "FunctionReferenceImpl", function->names->jvm);
    if (function->is_handler) {
        call_builder(registrar, "notification", 2, "V");
        return;
    }
    push_rpc(registrar, function->details->settings);
    gdj_code(registrar->class, OP_ALOAD_0);
    push_type(registrar, &function->details->type);
    call_builder(registrar, "returns", 2, ANY_TYPE);
    push_parameters(registrar, function);
    call_builder(registrar, "function", 4, "V");
}

static void add_signal(Registrar *registrar, const ApiMember *signal) {
    gdj_code_string(registrar->class, signal->names->jvm);
    push_parameters(registrar, signal);
    call_builder(registrar, "signal", 2, "V");
}

// -- The class

static void add_all(Registrar *registrar, DeclarationKind kind, void (*add)(Registrar *, const ApiMember *)) {
    VEC_EACH_VALUE (member, registrar->script->members) {
        if (member->kind != kind)
            continue;
        gdj_code(registrar->class, OP_ALOAD_0);
        add(registrar, member);
    }
}

static void add_members(Registrar *registrar) {
    if (registrar->script->is_constructible) {
        gdj_code(registrar->class, OP_ALOAD_0);
        push_reference(registrar, "FunctionReferenceImpl", STR("<init>"));
        call_builder(registrar, "constructor", 1, "V");
    }
    add_all(registrar, KIND_SIGNAL, add_signal);
    add_all(registrar, KIND_PROPERTY, add_property);
    add_all(registrar, KIND_FUNCTION, add_function);
}

static void push_supertypes(const Registrar *registrar, ScriptApis scripts) {
    StrVec names = {0};
    VEC_EACH (ancestor, registrar->script->ancestors)
        VEC_EACH (script, scripts)
            if (gdj_str_equal((*script)->qualified_name, *ancestor))
                VEC_PUSH(registrar->arena, names, (*script)->registered_name);
    start_array(registrar->class, names.count);
    for (uint32_t i = 0; i < names.count; i++) {
        start_item(registrar->class, i);
        gdj_code_string(registrar->class, names.items[i]);
        gdj_code(registrar->class, OP_AASTORE);
    }
    gdj_code(registrar->class, OP_ALOAD_0 + 1);
    gdj_code_call(registrar->class, OP_INVOKESTATIC, "kotlin/collections/CollectionsKt", "listOf", 1,
                  ANY_TYPE);
}

static void add_register_method(const Registrar *registrar, ScriptApis scripts) {
    ClassWriter *class = registrar->class;
    const ScriptApi *script = registrar->script;
    gdj_code(class, OP_ALOAD_0);
    gdj_code_string(class, script->registered_name);
    gdj_code_string(class, script->is_from_dependency ? STR("") : gdj_path_name(script->path));
    push_supertypes(registrar, scripts);
    gdj_code_string(class, script->engine_class);
    gdj_code_int(class, script->is_abstract);
    gdj_code_class(class, OP_LDC_W, binary_name(registrar->arena, script->qualified_name));
    gdj_code_call(class, OP_INVOKESTATIC, "kotlin/jvm/internal/Reflection", "getOrCreateKotlinClass", 1,
                  ANY_TYPE);
    gdj_code(class, OP_ACONST_NULL);
    gdj_code_call(class, OP_INVOKEVIRTUAL, class->name.data, "register", 7, ANY_TYPE);
    gdj_code(class, OP_ARETURN);
    gdj_end_method(class, ACC_PUBLIC, "register", "()Lgodot/registration/KtClass;");
}

ClassWriter *gdj_start_registrar(Arena *arena, const ScriptApi *script, ScriptApis scripts) {
    Str name = gdj_str_format(arena, "godot/registrar/%.*sRegistrar", STR_ARG(script->registered_name));
    ClassWriter *class = gdj_start_class(arena, name, "java/lang/Object", ACC_PUBLIC);
    gdj_add_interface(class, "godot/registration/ClassRegistrar");
    add_register_method(&(Registrar){.arena = arena, .class = class, .script = script}, scripts);
    return class;
}

void gdj_end_registrar(ClassWriter *class, JarEntries *entries) {
    gdj_code(class, OP_RETURN);
    gdj_end_method(class, ACC_PRIVATE | ACC_STATIC, "register$lambda$0", "(L" BUILDER ";)V");
    add_class(&(Registrar){.arena = class->arena, .entries = entries}, class);
}

void gdj_add_registrar(Arena *arena, const ScriptApi *script, ScriptApis scripts, JarEntries *entries) {
    Registrar registrar = {arena, gdj_start_registrar(arena, script, scripts), script, entries, 0};
    if (!script->is_abstract)
        add_members(&registrar);
    gdj_end_registrar(registrar.class, entries);
}
