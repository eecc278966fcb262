// What reading a JAR's list of classes and reading their members share.
#ifndef GDJ_JAR_READER_H
#define GDJ_JAR_READER_H
#include "analysis/bytecode/jar_file.h"
#include "analysis/bytecode/trace.h"
#include "analysis/freshness/built_jar.h"
#include "analysis/registration/member_pool.h"

#define REGISTRATION "godot/registration/"

// One thread's way into the JAR, since libzip lets only one use an archive.
typedef struct {
    zip_t *zip;
    JarFile *file;
    Arena *arena; // It lasts as long as the BuiltJar.
    Map enums;    // Of BuiltEnums, by binary name.
    Map hint_ids;
    MemberPool *members;
} JarReader;

// By its binary name. Negative if the JAR has no such class.
int64_t gdj_locate_class(JarReader *reader, Arena *scratch, Str name);
// NULL if that entry is damaged, or holds another class.
const ClassFile *gdj_read_jar_class(JarReader *reader, Arena *arena, int64_t index, Str name);
// A copy in `arena`, with `.` between packages and for nesting.
Str gdj_qualified_name(Arena *arena, Str binary_name);

// What a `Player::speed` in a registrar refers to. The name is empty if that cannot be read.
typedef struct {
    Str name; // In `scratch`.
    bool is_mutable;
} Callee;
Callee gdj_read_callee(JarReader *reader, Arena *scratch, const Term *reference);

typedef struct {
    ApiType type;                  // With only its class_name and entries.
    Str hint_text, list_hint_text; // The `data` is NULL if it is not known.
} BuiltEnum;
const BuiltEnum *gdj_read_built_enum(JarReader *reader, Arena *scratch, Str binary_name);

// Takes the simple name of a class. Empty if that is no registrar's.
Str gdj_name_registered_by(Str registrar);
// Fills in all but the members. Leaves `known` at 0 unless it can tell which class this registers. Returns
// the registered names of its script ancestors, which live in `passing`.
StrVec gdj_read_registrar(Arena *arena, Arena *passing, Arena *scratch, const ClassFile *registrar,
                          BuiltScript *script);
// Fills in the members and adds to `known`, or leaves the script as it is.
void gdj_read_registrations(JarReader *reader, Arena *scratch, const ClassFile *registrar,
                            BuiltScript *script);
#endif
