#include "tests/support/class_writer.h"

enum { TEXT = 1, INT = 3, LONG = 5, CLASS = 7, STRING, FIELD, METHOD, INTERFACE_METHOD, NAME_AND_TYPE };

static void put(StrBuilder *bytes, uint64_t number, int size) {
    while (size-- > 0)
        gdj_append_char(bytes, (char)(number >> 8 * size));
}

static uint32_t constant(ClassWriter *writer, int tag, uint64_t number, int size, Str text) {
    StrBuilder entry = {.arena = writer->arena};
    put(&entry, (uint64_t)tag, 1);
    put(&entry, number, size);
    gdj_append(&entry, text);
    MapEntry *slot = gdj_map_entry(writer->arena, &writer->constants, gdj_built(&entry));
    if (!slot->value) {
        slot->value = NEW(writer->arena, uint32_t);
        *(uint32_t *)slot->value = writer->constant_count;
        writer->constant_count += tag == LONG ? 2 : 1;
        gdj_append(&writer->pool, slot->key);
    }
    return *(uint32_t *)slot->value;
}

static uint32_t text_constant(ClassWriter *writer, Str text) {
    return constant(writer, TEXT, text.length, 2, text);
}

static uint32_t named_constant(ClassWriter *writer, int tag, Str text) {
    return constant(writer, tag, text_constant(writer, text), 2, STR(""));
}

ClassWriter *gdj_start_class(Arena *arena, Str name, const char *superclass, uint32_t access) {
    ClassWriter *writer = NEW(arena, ClassWriter);
    *writer = (ClassWriter){.arena = arena, .name = name, .access = access, .constant_count = 1};
    writer->pool = writer->interfaces = writer->fields = writer->methods = writer->code =
        (StrBuilder){.arena = arena};
    writer->own_index = named_constant(writer, CLASS, name);
    writer->superclass_index = named_constant(writer, CLASS, gdj_str(superclass));
    return writer;
}

void gdj_add_interface(ClassWriter *writer, const char *name) {
    put(&writer->interfaces, named_constant(writer, CLASS, gdj_str(name)), 2);
    writer->interface_count++;
}

static void put_member(ClassWriter *writer, StrBuilder *list, uint32_t access, Str name, Str descriptor) {
    put(list, access, 2);
    put(list, text_constant(writer, name), 2);
    put(list, text_constant(writer, descriptor), 2);
}

void gdj_add_field(ClassWriter *writer, uint32_t access, Str name, Str descriptor) {
    put_member(writer, &writer->fields, access, name, descriptor);
    put(&writer->fields, 0, 2);
    writer->field_count++;
}

void gdj_end_method(ClassWriter *writer, uint32_t access, const char *name, const char *descriptor) {
    enum { BYTES_AROUND_CODE = 12, STACK_AND_LOCALS = 0x00200020 };
    StrBuilder *list = &writer->methods;
    put_member(writer, list, access, gdj_str(name), gdj_str(descriptor));
    put(list, 1, 2);
    put(list, text_constant(writer, STR("Code")), 2);
    put(list, writer->code.length + BYTES_AROUND_CODE, 4);
    put(list, STACK_AND_LOCALS, 4);
    put(list, writer->code.length, 4);
    gdj_append(list, gdj_built(&writer->code));
    put(list, 0, 4);
    writer->code = (StrBuilder){.arena = writer->arena};
    writer->method_count++;
}

static void put_list(StrBuilder *bytes, uint32_t count, const StrBuilder *list) {
    put(bytes, count, 2);
    gdj_append(bytes, gdj_built(list));
}

Str gdj_class_bytes(const ClassWriter *writer) {
    enum { JAVA_17 = 61 };
    StrBuilder bytes = {.arena = writer->arena};
    gdj_append(&bytes, STR("\xCA\xFE\xBA\xBE"));
    put(&bytes, JAVA_17, 4);
    put_list(&bytes, writer->constant_count, &writer->pool);
    put(&bytes, writer->access, 2);
    put(&bytes, writer->own_index, 2);
    put(&bytes, writer->superclass_index, 2);
    put_list(&bytes, writer->interface_count, &writer->interfaces);
    put_list(&bytes, writer->field_count, &writer->fields);
    put_list(&bytes, writer->method_count, &writer->methods);
    put(&bytes, 0, 2);
    return gdj_built(&bytes);
}

void gdj_code(ClassWriter *writer, uint32_t operation) {
    put(&writer->code, operation, 1);
}

static void emit_with(ClassWriter *writer, uint32_t operation, uint32_t operand) {
    gdj_code(writer, operation);
    put(&writer->code, operand, 2);
}

void gdj_code_int(ClassWriter *writer, int32_t number) {
    if (number >= -1 && number <= OP_ICONST_5 - OP_ICONST_0)
        gdj_code(writer, (uint32_t)(OP_ICONST_0 + number));
    else if (number == (int16_t)number)
        emit_with(writer, OP_SIPUSH, (uint32_t)number);
    else
        emit_with(writer, OP_LDC_W, constant(writer, INT, (uint32_t)number, 4, STR("")));
}

void gdj_code_long(ClassWriter *writer, int64_t number) {
    emit_with(writer, OP_LDC2_W, constant(writer, LONG, (uint64_t)number, 8, STR("")));
}

void gdj_code_string(ClassWriter *writer, Str text) {
    emit_with(writer, OP_LDC_W, named_constant(writer, STRING, text));
}

void gdj_code_class(ClassWriter *writer, uint32_t operation, Str name) {
    emit_with(writer, operation, named_constant(writer, CLASS, name));
}

void gdj_code_member(ClassWriter *writer, uint32_t operation, MemberReference member) {
    int tag = operation <= OP_PUTFIELD ? FIELD : operation == OP_INVOKEINTERFACE ? INTERFACE_METHOD : METHOD;
    uint32_t owner = named_constant(writer, CLASS, member.owner), name = text_constant(writer, member.name);
    uint32_t typed =
        constant(writer, NAME_AND_TYPE, name << 16 | text_constant(writer, member.descriptor), 4, STR(""));
    emit_with(writer, operation, constant(writer, tag, owner << 16 | typed, 4, STR("")));
    put(&writer->code, 0, operation == OP_INVOKEINTERFACE ? 2 : 0);
}

void gdj_code_branch(ClassWriter *writer, uint32_t operation, int skipped) {
    emit_with(writer, operation, (uint32_t)(skipped + 3));
}

void gdj_code_call(ClassWriter *class, uint32_t operation, const char *owner, const char *name, int count,
                   const char *result) {
    StrBuilder descriptor = {.arena = class->arena};
    gdj_append_char(&descriptor, '(');
    while (count-- > 0)
        gdj_append(&descriptor, STR(ANY_TYPE));
    gdj_append_format(&descriptor, ")%s", result);
    gdj_code_member(class, operation,
                    (MemberReference){gdj_str(owner), gdj_str(name), gdj_built(&descriptor)});
}

void gdj_code_new(ClassWriter *class, Str name) {
    gdj_code_class(class, OP_NEW, name);
    gdj_code(class, OP_DUP);
}

static void add_value_accessors(ClassWriter *class) {
    MemberReference value = {class->name, STR("value"), STR("J")};
    gdj_add_interface(class, "godot/core/GodotEnum");
    gdj_code(class, OP_ALOAD_0);
    gdj_code(class, OP_LLOAD_3);
    gdj_code_member(class, OP_PUTFIELD, value);
    gdj_code(class, OP_RETURN);
    gdj_end_method(class, ACC_PRIVATE, "<init>", "(Ljava/lang/String;IJ)V");
    gdj_code(class, OP_ALOAD_0);
    gdj_code_member(class, OP_GETFIELD, value);
    gdj_code(class, OP_LRETURN);
    gdj_end_method(class, ACC_PUBLIC, "getValue", "()J");
}

ClassWriter *gdj_enum_class(Arena *arena, Str name, const ApiType *type, bool has_values) {
    ClassWriter *class = gdj_start_class(arena, name, "java/lang/Enum", ACC_PUBLIC | ACC_ENUM);
    if (has_values)
        add_value_accessors(class);
    VEC_EACH (entry, type->entries) {
        gdj_add_field(class, ACC_PUBLIC | ACC_STATIC | ACC_ENUM, entry->name, STR(ANY_TYPE));
        gdj_code_new(class, name);
        gdj_code_string(class, entry->name);
        gdj_code_int(class, (int32_t)(entry - type->entries.items));
        gdj_code_long(class, entry->value);
        gdj_code_member(class, OP_INVOKESPECIAL,
                        (MemberReference){name, STR("<init>"), STR("(Ljava/lang/String;IJ)V")});
        gdj_code_member(class, OP_PUTSTATIC, (MemberReference){name, entry->name, STR(ANY_TYPE)});
    }
    gdj_code(class, OP_RETURN);
    gdj_end_method(class, ACC_STATIC, "<clinit>", "()V");
    return class;
}
