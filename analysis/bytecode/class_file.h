// Reads a class file (JVM specification, chapter 4). Names are as the file has them: `game/Player$State`.
#ifndef GDJ_CLASS_FILE_H
#define GDJ_CLASS_FILE_H
#include "analysis/base/str.h"

typedef enum {
    ACC_PUBLIC = 0x1,
    ACC_PRIVATE = 0x2,
    ACC_PROTECTED = 0x4,
    ACC_STATIC = 0x8,
    ACC_FINAL = 0x10,
    ACC_BRIDGE = 0x40,
    ACC_VARARGS = 0x80,
    ACC_INTERFACE = 0x200,
    ACC_ABSTRACT = 0x400,
    ACC_SYNTHETIC = 0x1000,
    ACC_ANNOTATION = 0x2000,
    ACC_ENUM = 0x4000,
} ClassFileFlag;

// A constant, or an annotation with its arguments.
typedef struct Element Element;
typedef VEC(Element) Elements;
struct Element {
    // One of `BCDFIJSZ`; `s` a string, `e` an enum entry, `c` a class, `[` an array, `@` an annotation.
    // Zero if there is no value.
    char tag;
    Str name; // Of an argument.
    int64_t integer;
    double real;
    Str text;       // A string, an entry's name, or the name of an annotation's class.
    Elements items; // An array's items or an annotation's arguments.
};

typedef struct {
    uint32_t access;
    Str name, descriptor;
    Str signature;        // Empty unless it involves generics.
    Elements annotations; // Visible at run time or not.
    StrVec parameter_names;
    Element value; // A field's constant, or the default of an annotation's parameter.
    Str code;
} ClassFileMember;
typedef VEC(ClassFileMember) ClassFileMembers;

typedef struct {
    uint8_t tag;
    Str bytes; // Text is standard UTF-8 here.
} PoolEntry;

typedef struct {
    uint32_t access;        // As the JVM enforces it.
    uint32_t source_access; // Differs for a nested class, which may be private or protected.
    bool is_local;
    Str name, superclass, signature, source_file;
    StrVec interfaces;
    StrVec nested_names; // Simple.
    Elements annotations;
    ClassFileMembers fields, methods;
    VEC(PoolEntry) pool;
} ClassFile;

// The result lives in `arena` and borrows `bytes`. NULL if they are truncated or are not a class file.
const ClassFile *gdj_read_class_file(Arena *arena, Str bytes);
// Only the pool, as far as `bytes` reach. The rest of its entries are empty.
ClassFile gdj_read_pool_head(Arena *arena, Str bytes);

// The number, string or class at `index` of the pool; without a tag for anything else.
Element gdj_pool_constant(const ClassFile *file, uint32_t index);
typedef struct {
    Str owner, name, descriptor;
} MemberReference;
// Empty if `index` is not that of a field or method. A dynamic call has no owner.
MemberReference gdj_pool_member(const ClassFile *file, uint32_t index);

// These return NULL if there is none. An empty `descriptor` matches any.
const ClassFileMember *gdj_member_named(const ClassFileMembers *members, Str name, Str descriptor);
const Element *gdj_annotation_named(const Elements *annotations, const char *class_name);
// `annotation` may be NULL. An argument that is absent has no tag.
Element gdj_argument_named(const Element *annotation, const char *name);
#endif
