// The annotation's `d1` is two protocol buffers, one byte to a character: how to read the strings in `d2`,
// and then the class or package. The field numbers are those of the compiler's metadata.proto.
#include "analysis/bytecode/kotlin_metadata.h"

#include "analysis/base/utf8.h"
#include "analysis/bytecode/protobuf.h"
#include "analysis/bytecode/signature.h"

// clang-format off
enum { HOLDS_CLASS = 1, HOLDS_FILE = 2, HOLDS_PART_OF_FACADE = 5 };
enum { TABLE_RECORD = 1, RECORD_RANGE = 1, RECORD_PREDEFINED = 2, RECORD_OPERATION = 3, RECORD_STRING = 6 };
enum { FROM_DESCRIPTOR = 2 };
enum { CLASS_FLAGS = 1, CLASS_COMPANION_NAME = 4, CLASS_VARIABLE = 5, CLASS_UNDERLYING_NAME = 17,
       CLASS_UNDERLYING_TYPE = 18 };
enum { MEMBER_NAME = 2, MEMBER_TYPE = 3, MEMBER_VARIABLE = 4, MEMBER_RECEIVER = 5, MEMBER_PARAMETER = 6,
       SETTER_FLAGS = 8, ALIAS_VARIABLE = 3, ALIAS_EXPANSION = 6, CONSTRUCTOR_PARAMETER = 2, ON_JVM = 100 };
enum { FUNCTION_RECEIVER_ID = 8, PROPERTY_RECEIVER_ID = 10 };
enum { JVM_NAME = 1, JVM_DESCRIPTOR = 2, JVM_FIELD = 1, JVM_ANNOTATIONS = 2, JVM_GETTER = 3, JVM_SETTER = 4 };
enum { PARAMETER_FLAGS = 1, PARAMETER_VARARG = 4, VARIABLE_ID = 1, VARIABLE_BOUND = 5 };
enum { TYPE_IS_SUSPEND = 1, TYPE_ARGUMENT = 2, TYPE_IS_NULLABLE = 3, TYPE_CLASS_NAME = 6, TYPE_VARIABLE_ID = 7,
       TYPE_VARIABLE_NAME = 9, TYPE_ANNOTATION = 100, ARGUMENT_TYPE = 2, ANNOTATION_NAME = 1 };
enum { FLAG_HAS_DEFAULT = 1 << 1, FLAG_VAR = 1 << 8, FLAG_CONST = 1 << 11, FLAG_LATEINIT = 1 << 12,
       FLAG_SUSPEND = 1 << 13, KIND_OF_OBJECT = 5, KIND_OF_COMPANION = 6, USUAL_FLAGS = 6 };
// clang-format on

// The classes that a record can name by number, without their `kotlin.`.
static const char predefined_names[] =
    "Any Nothing Unit Throwable Number Byte Double Float Int Long Short Boolean Char CharSequence String "
    "Comparable Enum Array ByteArray DoubleArray FloatArray IntArray LongArray ShortArray BooleanArray "
    "CharArray "
    "Cloneable Annotation collections.Iterable collections.MutableIterable collections.Collection "
    "collections.MutableCollection collections.List collections.MutableList collections.Set "
    "collections.MutableSet collections.Map collections.MutableMap collections.Map.Entry "
    "collections.MutableMap.MutableEntry collections.Iterator collections.MutableIterator "
    "collections.ListIterator collections.MutableListIterator";

typedef struct {
    uint64_t id;
    Str name;
} Variable;

typedef struct {
    Arena *arena;
    const ClassFile *file;
    StrVec strings;
    VEC(Variable) variables; // Those in scope.
} Reader;

static Str recorded_string(Arena *arena, Str record, Str stored) {
    uint64_t predefined = gdj_proto_number(record, RECORD_PREDEFINED, UINT64_MAX);
    for (Str rest = gdj_str(predefined_names); predefined != UINT64_MAX && rest.length; predefined--) {
        Str name = gdj_str_cut(&rest, ' ');
        if (predefined == 0)
            return gdj_str_concat(arena, STR("kotlin."), name);
    }
    Str text = gdj_proto_bytes(record, RECORD_STRING);
    text = text.data ? text : stored;
    bool is_descriptor = gdj_proto_number(record, RECORD_OPERATION, 0) == FROM_DESCRIPTOR && text.length >= 2;
    return is_descriptor ? gdj_str_slice(text, 1, text.length - 1) : text;
}

static void read_strings(Reader *reader, Str table, const Elements *stored) {
    reader->strings = (StrVec){NEW_ARRAY(reader->arena, Str, stored->count), stored->count, stored->count};
    for (uint32_t i = 0; i < stored->count; i++)
        reader->strings.items[i] = stored->items[i].text;
    uint32_t next = 0;
    for (ProtoValue record; gdj_proto_next(&table, TABLE_RECORD, &record);)
        for (uint64_t range = gdj_proto_number(record.bytes, RECORD_RANGE, 1); range && next < stored->count;
             range--, next++)
            reader->strings.items[next] =
                recorded_string(reader->arena, record.bytes, stored->items[next].text);
}

// Empty if the field is absent.
static Str string_in(const Reader *reader, Str message, uint32_t field) {
    uint64_t index = gdj_proto_number(message, field, UINT64_MAX);
    return index < reader->strings.count ? reader->strings.items[index] : STR("");
}

static Str name_of_type(const Reader *reader, Str type) {
    uint64_t id = gdj_proto_number(type, TYPE_VARIABLE_ID, UINT64_MAX);
    for (uint32_t i = reader->variables.count; i-- > 0;)
        if (reader->variables.items[i].id == id)
            return reader->variables.items[i].name;
    Str name = string_in(reader, type, TYPE_CLASS_NAME);
    return name.length ? gdj_dotted_name(reader->arena, name) : string_in(reader, type, TYPE_VARIABLE_NAME);
}

static bool has_receiver(const Reader *reader, Str type) {
    for (ProtoValue annotation; gdj_proto_next(&type, TYPE_ANNOTATION, &annotation);)
        if (gdj_str_is(string_in(reader, annotation.bytes, ANNOTATION_NAME), "kotlin/ExtensionFunctionType"))
            return true;
    return false;
}

static Str type_text(const Reader *reader, Str type, int depth);

static StrVec argument_texts(const Reader *reader, Str type, int depth) {
    StrVec arguments = {0};
    for (ProtoValue argument; gdj_proto_next(&type, TYPE_ARGUMENT, &argument);) {
        Str inner = gdj_proto_bytes(argument.bytes, ARGUMENT_TYPE);
        Str text = inner.data ? type_text(reader, inner, depth + 1) : STR("*");
        VEC_PUSH(reader->arena, arguments, text);
    }
    return arguments;
}

static void append_list(StrBuilder *text, const Str *items, uint32_t count, const char *brackets) {
    gdj_append_char(text, brackets[0]);
    for (uint32_t i = 0; i < count; i++)
        gdj_append_format(text, "%s%.*s", i ? "," : "", STR_ARG(items[i]));
    gdj_append_char(text, brackets[1]);
}

static Str type_text(const Reader *reader, Str type, int depth) {
    enum { DEEPEST_NESTING = 32 };
    Str name = name_of_type(reader, type);
    if (name.length == 0 || depth > DEEPEST_NESTING)
        return UNREADABLE_TYPE;
    StrVec arguments = argument_texts(reader, type, depth);
    bool is_nullable = gdj_proto_number(type, TYPE_IS_NULLABLE, 0);
    // A suspend function is stored with the parameter and the result that the JVM sees.
    Str continuation = STR("kotlin.coroutines.Continuation<");
    if ((gdj_proto_number(type, TYPE_IS_SUSPEND, 0) & 1) && arguments.count >= 2 &&
        gdj_str_starts_with(arguments.items[arguments.count - 2], continuation)) {
        Str *result = &arguments.items[--arguments.count - 1];
        *result = gdj_str_before_last(gdj_str_from(*result, continuation.length), '>');
        name = gdj_str_format(reader->arena, "kotlin.Function%u", arguments.count - 1);
    }
    StrBuilder text = {.arena = reader->arena};
    if (arguments.count >= 2 && has_receiver(reader, type)) {
        gdj_append_format(&text, "%s%.*s.", is_nullable ? "(" : "", STR_ARG(arguments.items[0]));
        append_list(&text, arguments.items + 1, arguments.count - 2, "()");
        gdj_append_format(&text, "->%.*s%s", STR_ARG(VEC_LAST(arguments)), is_nullable ? ")" : "");
    } else {
        gdj_append_type_name(&text, name);
        if (arguments.count)
            append_list(&text, arguments.items, arguments.count, "<>");
    }
    gdj_append(&text, is_nullable ? STR("?") : STR(""));
    return gdj_built(&text);
}

static Str type_in(const Reader *reader, Str message, uint32_t field) {
    Str type = gdj_proto_bytes(message, field);
    return type.data ? type_text(reader, type, 0) : STR("");
}

// A compiler option moves types into a table, which is not read.
static Str required_type(const Reader *reader, Str message, uint32_t field) {
    Str type = type_in(reader, message, field);
    return type.length ? type : UNREADABLE_TYPE;
}

// Brings them into scope first, since a bound may name any of them.
static StrVec read_variables(Reader *reader, Str message, uint32_t field) {
    ProtoValue item;
    for (Str rest = message; gdj_proto_next(&rest, field, &item);)
        VEC_PUSH(reader->arena, reader->variables,
                 (Variable){gdj_proto_number(item.bytes, VARIABLE_ID, 0),
                            string_in(reader, item.bytes, MEMBER_NAME)});
    StrVec variables = {0};
    while (gdj_proto_next(&message, field, &item)) {
        StrBuilder text = {.arena = reader->arena};
        gdj_append_type_name(&text, string_in(reader, item.bytes, MEMBER_NAME));
        Str bound = type_in(reader, item.bytes, VARIABLE_BOUND);
        if (bound.length && !gdj_str_is(bound, "kotlin.Any?"))
            gdj_append_format(&text, ":%.*s", STR_ARG(bound));
        VEC_PUSH(reader->arena, variables, gdj_built(&text));
    }
    return variables;
}

static void read_parameters(const Reader *reader, Str message, uint32_t field, KotlinMember *member) {
    for (ProtoValue item; gdj_proto_next(&message, field, &item);) {
        Str element = type_in(reader, item.bytes, PARAMETER_VARARG);
        KotlinParameter parameter = {
            string_in(reader, item.bytes, MEMBER_NAME),
            element.length ? element : required_type(reader, item.bytes, MEMBER_TYPE),
            gdj_proto_number(item.bytes, PARAMETER_FLAGS, 0) & FLAG_HAS_DEFAULT, element.length > 0};
        VEC_PUSH(reader->arena, member->parameters, parameter);
    }
}

static KotlinVisibility visibility_of(uint64_t flags) {
    uint64_t visibility = flags >> 1 & 7;
    return visibility <= KOTLIN_PUBLIC ? (KotlinVisibility)visibility : KOTLIN_PRIVATE;
}

// A name or descriptor is left out when it follows from the declaration.
static const ClassFileMember *compiled_as(const Reader *reader, const ClassFileMembers *members,
                                          Str signature, Str usual_name) {
    Str name = string_in(reader, signature, JVM_NAME);
    return signature.data ? gdj_member_named(members, name.length ? name : usual_name,
                                             string_in(reader, signature, JVM_DESCRIPTOR))
                          : NULL;
}

static Str erased_simple_name(Str type) {
    type = gdj_str_cut(&type, '<');
    return gdj_str_after_last(gdj_str_cut(&type, '?'), '.');
}

// Without a descriptor, the overload whose parameters agree best.
static const ClassFileMember *method_of(const Reader *reader, Str signature, const KotlinMember *function) {
    if (string_in(reader, signature, JVM_DESCRIPTOR).length)
        return compiled_as(reader, &reader->file->methods, signature, function->name);
    Str name = string_in(reader, signature, JVM_NAME);
    const ClassFileMember *best = NULL;
    uint32_t first = function->receiver.length > 0, best_score = 0;
    VEC_EACH (method, reader->file->methods) {
        if (!gdj_str_equal(method->name, name.length ? name : function->name) ||
            (method->access & ACC_BRIDGE))
            continue;
        Signature erased = gdj_descriptor_signature(reader->arena, method->descriptor);
        uint32_t score = erased.parameters.count == first + function->parameters.count;
        for (uint32_t i = 0; score && i < erased.parameters.count; i++)
            score +=
                gdj_str_ends_with(erased_simple_name(i < first ? function->receiver
                                                               : function->parameters.items[i - first].type),
                                  erased_simple_name(erased.parameters.items[i].text));
        best = score > best_score ? method : best;
        best_score = score > best_score ? score : best_score;
    }
    return best;
}

static void read_property(const Reader *reader, Str message, uint64_t flags, KotlinMember *property) {
    const ClassFileMembers *methods = &reader->file->methods;
    Str on_jvm = gdj_proto_bytes(message, ON_JVM);
    property->is_mutable = flags & FLAG_VAR;
    property->is_const = flags & FLAG_CONST;
    property->is_lateinit = flags & FLAG_LATEINIT;
    property->setter_visibility = visibility_of(gdj_proto_number(message, SETTER_FLAGS, flags));
    property->field =
        compiled_as(reader, &reader->file->fields, gdj_proto_bytes(on_jvm, JVM_FIELD), property->name);
    property->method = compiled_as(reader, methods, gdj_proto_bytes(on_jvm, JVM_GETTER), STR(""));
    property->setter = compiled_as(reader, methods, gdj_proto_bytes(on_jvm, JVM_SETTER), STR(""));
    property->annotation_holder =
        compiled_as(reader, methods, gdj_proto_bytes(on_jvm, JVM_ANNOTATIONS), STR(""));
}

static KotlinMember read_member(Reader reader, KotlinKind kind, Str message) {
    static const uint32_t flag_fields[] = {
        [KOTLIN_FUNCTION] = 9, [KOTLIN_PROPERTY] = 11, [KOTLIN_CONSTRUCTOR] = 1, [KOTLIN_ALIAS] = 1};
    uint64_t flags = gdj_proto_number(message, flag_fields[kind], USUAL_FLAGS);
    KotlinMember member = {.kind = kind, .visibility = visibility_of(flags), .name = STR("<init>")};
    if (kind == KOTLIN_CONSTRUCTOR) {
        read_parameters(&reader, message, CONSTRUCTOR_PARAMETER, &member);
        member.method =
            compiled_as(&reader, &reader.file->methods, gdj_proto_bytes(message, ON_JVM), member.name);
        return member;
    }
    member.name = string_in(&reader, message, MEMBER_NAME);
    member.variables =
        read_variables(&reader, message, kind == KOTLIN_ALIAS ? ALIAS_VARIABLE : MEMBER_VARIABLE);
    member.type = required_type(&reader, message, kind == KOTLIN_ALIAS ? ALIAS_EXPANSION : MEMBER_TYPE);
    if (kind == KOTLIN_ALIAS)
        return member;
    bool has_receiver_in_table =
        gdj_proto_number(message, kind == KOTLIN_PROPERTY ? PROPERTY_RECEIVER_ID : FUNCTION_RECEIVER_ID,
                         UINT64_MAX) != UINT64_MAX;
    member.receiver = has_receiver_in_table ? UNREADABLE_TYPE : type_in(&reader, message, MEMBER_RECEIVER);
    member.is_generated = flags >> 6 & 3;
    if (kind == KOTLIN_PROPERTY) {
        read_property(&reader, message, flags, &member);
        return member;
    }
    member.is_suspend = flags & FLAG_SUSPEND;
    read_parameters(&reader, message, MEMBER_PARAMETER, &member);
    member.method = method_of(&reader, gdj_proto_bytes(message, ON_JVM), &member);
    return member;
}

static void read_members(const Reader *reader, Str message, KotlinMetadata *metadata) {
    // By KotlinKind. A package has no constructors, and no field has the number zero.
    static const uint32_t class_fields[] = {9, 10, 8, 11}, package_fields[] = {3, 4, 0, 5};
    for (KotlinKind kind = 0; kind <= KOTLIN_ALIAS; kind++) {
        ProtoValue item;
        for (Str rest = message;
             gdj_proto_next(&rest, (metadata->is_facade ? package_fields : class_fields)[kind], &item);) {
            KotlinMember member = read_member(*reader, kind, item.bytes);
            VEC_PUSH(reader->arena, metadata->members, member);
        }
    }
}

static void read_class(Reader *reader, Str message, KotlinMetadata *metadata) {
    uint64_t flags = gdj_proto_number(message, CLASS_FLAGS, USUAL_FLAGS);
    metadata->visibility = visibility_of(flags);
    metadata->is_object = (flags >> 6 & 7) == KIND_OF_OBJECT;
    metadata->is_companion = (flags >> 6 & 7) == KIND_OF_COMPANION;
    metadata->companion_name = string_in(reader, message, CLASS_COMPANION_NAME);
    read_variables(reader, message, CLASS_VARIABLE);
    read_members(reader, message, metadata);
    // The type is left out when a public property shows it.
    metadata->underlying_type = type_in(reader, message, CLASS_UNDERLYING_TYPE);
    Str underlying_name = string_in(reader, message, CLASS_UNDERLYING_NAME);
    VEC_EACH (member, metadata->members)
        if (member->kind == KOTLIN_PROPERTY && gdj_str_equal(member->name, underlying_name) &&
            !member->receiver.length)
            metadata->underlying_type = member->type;
}

const KotlinMetadata *gdj_kotlin_metadata(Arena *arena, const ClassFile *file) {
    const Element *annotation = gdj_annotation_named(&file->annotations, "kotlin/Metadata");
    Element holds = gdj_argument_named(annotation, "k"), strings = gdj_argument_named(annotation, "d2");
    bool is_facade = holds.integer == HOLDS_FILE || holds.integer == HOLDS_PART_OF_FACADE;
    if (holds.tag && holds.integer != HOLDS_CLASS && !is_facade)
        return NULL;
    StrBuilder data = {.arena = arena};
    VEC_EACH (part, gdj_argument_named(annotation, "d1").items)
        for (Str rest = part->text; rest.length;)
            gdj_append_char(&data, (char)gdj_utf8_next(&rest));
    // The leading zero marks the encoding that compilers have written since Kotlin 1.0.
    if (data.length == 0 || data.data[0] != '\0')
        return NULL;
    Bytes bytes = {.rest = gdj_str_from(gdj_built(&data), 1)};
    Reader reader = {.arena = arena, .file = file};
    read_strings(&reader, gdj_bytes_take(&bytes, gdj_take_varint(&bytes)), &strings.items);
    KotlinMetadata *metadata = NEW(arena, KotlinMetadata);
    *metadata = (KotlinMetadata){.is_facade = is_facade, .visibility = KOTLIN_PUBLIC};
    if (is_facade)
        read_members(&reader, bytes.rest, metadata);
    else
        read_class(&reader, bytes.rest, metadata);
    return metadata;
}

Str gdj_deprecation_level(const ClassFileMember *holder) {
    const Element *deprecation =
        holder ? gdj_annotation_named(&holder->annotations, "kotlin/Deprecated") : NULL;
    return gdj_argument_named(deprecation, "level").text;
}
