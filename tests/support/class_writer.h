// Writes class files that gdjls can read. No JVM would verify them.
#ifndef GDJ_CLASS_WRITER_H
#define GDJ_CLASS_WRITER_H
#include "analysis/base/map.h"
#include "analysis/bytecode/class_file.h"
#include "analysis/bytecode/opcodes.h"
#include "analysis/registration/api.h"

#define ANY_TYPE "Ljava/lang/Object;"

enum {
    OP_ALOAD_0 = OP_ALOAD_3 - 3,
    OP_ASTORE_1 = OP_ASTORE_3 - 2,
    OP_LLOAD_3 = OP_ILOAD_0 + 7,
    OP_LRETURN = OP_IRETURN + 1
};

typedef struct {
    Arena *arena;
    Str name;
    uint32_t access, own_index, superclass_index;
    Map constants; // From an entry's bytes to its index.
    uint32_t constant_count, interface_count, field_count, method_count;
    StrBuilder pool, interfaces, fields, methods;
    StrBuilder code; // Of the method that is being written.
} ClassWriter;

ClassWriter *gdj_start_class(Arena *arena, Str name, const char *superclass, uint32_t access);
void gdj_add_interface(ClassWriter *writer, const char *name);
void gdj_add_field(ClassWriter *writer, uint32_t access, Str name, Str descriptor);
// Makes a method of the code so far.
void gdj_end_method(ClassWriter *writer, uint32_t access, const char *name, const char *descriptor);
Str gdj_class_bytes(const ClassWriter *writer);

void gdj_code(ClassWriter *writer, uint32_t operation);
void gdj_code_int(ClassWriter *writer, int32_t number);
void gdj_code_long(ClassWriter *writer, int64_t number);
void gdj_code_string(ClassWriter *writer, Str text);
// For OP_LDC_W, OP_NEW, OP_ANEWARRAY, OP_CHECKCAST and OP_INSTANCEOF.
void gdj_code_class(ClassWriter *writer, uint32_t operation, Str name);
// A use of a field, or a call.
void gdj_code_member(ClassWriter *writer, uint32_t operation, MemberReference member);
// A call whose descriptor only counts its parameters.
void gdj_code_call(ClassWriter *class, uint32_t operation, const char *owner, const char *name, int count,
                   const char *result);
// Leaves the object on the stack twice, for its constructor.
void gdj_code_new(ClassWriter *class, Str name);
// A jump over the next `skipped` bytes.
void gdj_code_branch(ClassWriter *writer, uint32_t operation, int skipped);

// With `has_values` it is a GodotEnum.
ClassWriter *gdj_enum_class(Arena *arena, Str name, const ApiType *type, bool has_values);
#endif
