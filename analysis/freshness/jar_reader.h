// What reading a JAR's list of classes and reading their members share.
#ifndef GDJ_JAR_READER_H
#define GDJ_JAR_READER_H
#include "analysis/bytecode/jar.h"
#include "analysis/bytecode/trace.h"
#include "analysis/freshness/built_jar.h"

#define REGISTRATION "godot/registration/"
#define SOURCE_HASHES_PLACE "jvm/editor/source-hashes.json"

// Each opens the JAR for itself, so more would gain nothing.
enum { MOST_HELPERS = 3 };

typedef struct {
    BuiltScript script;
    const ClassFile *registrar; // NULL once there is no more to read.
} JarScript;

typedef struct JarReader {
    Arena *arena; // It lasts as long as the BuiltJar.
    Map by_name;  // Of JarScripts.
    Map enums;    // Of BuiltEnums, by binary name.
    Map hint_ids;
    uint32_t unread_count;
    Arena *helper_arenas[MOST_HELPERS]; // What other threads have read. Any may be NULL.

    // These go when every script has been read.
    Str bytes; // On the heap.
    zip_t *zip;
    Arena *registrars;
} JarReader;

// By its binary name. Negative if the JAR has no such class.
int64_t gdj_locate_class(JarReader *reader, Arena *scratch, Str name);
// NULL if that entry is damaged, or holds another class.
const ClassFile *gdj_read_jar_class(JarReader *reader, Arena *arena, int64_t index, Str name);
// A copy in `arena`, with `.` between packages and for nesting.
Str gdj_qualified_name(Arena *arena, Str binary_name);

// What a `Player::speed` in a registrar refers to. The name is empty if that cannot be read.
typedef struct {
    Str name; // In the reader's arena.
    bool is_mutable;
} Callee;
Callee gdj_read_callee(JarReader *reader, Arena *scratch, const Term *reference);

typedef struct {
    ApiType type;  // With only its class_name and entries.
    Str hint_text; // Its `data` is NULL if it is not known.
} BuiltEnum;
const BuiltEnum *gdj_read_built_enum(JarReader *reader, Arena *scratch, Str binary_name);

// Fills in the members and adds to `known`, or leaves the script as it is.
void gdj_read_registrations(JarReader *reader, const ClassFile *registrar, BuiltScript *script);
#endif
