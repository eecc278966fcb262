// The JAR that Godot loads, and what it registers. That is read from the registrars' bytecode, since after
// `fastBuild` they alone say what Godot sees.
#ifndef GDJ_BUILT_JAR_H
#define GDJ_BUILT_JAR_H
#include "analysis/project/disk.h"
#include "analysis/registration/api.h"

// Where a Godot root may have its JAR, whether that exists or not.
StrVec gdj_jar_paths(Arena *arena, Str godot_root);

// What the disk says of the JAR without opening it.
typedef struct {
    Str path; // The newer, if there is one in both layouts. Empty if there is none.
    FileStamp file;
} JarStamp;
JarStamp gdj_jar_stamp(Arena *arena, Str godot_root);

// Whether nothing has written a file between two looks at it.
static inline bool gdj_is_untouched(FileStamp before, FileStamp now) {
    return before.exists == now.exists && before.size == now.size && before.modified == now.modified &&
           before.changed == now.changed;
}

typedef enum {
    JAR_ABSENT,
    JAR_UNREADABLE, // Half written or corrupt, so worth another try. See `fault`.
    JAR_UNLISTED,   // Not read yet, from before 0.17, or of an unfamiliar shape: nothing is known of its
                    // classes.
    JAR_LISTED,     // `scripts` has every registered class. There may be none.
} JarState;

// Which details of a BuiltScript's `api` were read. All others are zero and mean nothing.
typedef enum {
    // qualified_name and registered_name. Every script has these.
    BUILT_NAMES = 1 << 0,
    // engine_class, is_abstract, is_from_dependency, and the script's file_name.
    BUILT_HEADER = 1 << 1,
    // is_constructible, and all members, each with its kind, name and is_handler. Their order is not the
    // source's, and a handler may share its name. An abstract script never has this.
    BUILT_MEMBERS = 1 << 2,
    // Of members: the parameters and their names. Of each type: variant, is_any and is_enum, and for a
    // property is_bit_field. An enum has its class_name, and its entries if the JAR holds it. An object's
    // text is either the registered or the simple name of its class.
    BUILT_TYPES = 1 << 3,
    // Of properties: is_exported, is_writable, hint, and hint_text where its `data` is not NULL.
    BUILT_PROPERTIES = 1 << 4,
    // Of functions: settings.
    BUILT_FUNCTIONS = 1 << 5,
    // All the rest: it is no JAR's script, but an earlier source's.
    BUILT_SOURCE = 1 << 6,
} BuiltDetail;

typedef struct {
    ScriptApi api;  // Its `path` is the JAR's.
    uint32_t known; // BuiltDetail bits.
    Str file_name;  // Of its source, without folders. Empty for a dependency's class.
} BuiltScript;
typedef VEC(BuiltScript *) BuiltScripts;

typedef struct {
    JarState state;
    JarStamp stamp;
    Str fault;          // Why it is unreadable, as a lower-case clause.
    bool was_rewritten; // It is unreadable because it changed while it was read.
    uint64_t content;   // Equal for JARs with the same entries. 0 if it is absent or unreadable.
    BuiltScripts scripts;
    Map heirs; // A concrete subclass, by its ancestor's registered name.
    struct JarContents *contents;
} BuiltJar;

// Never NULL. It holds nothing of a later build, and no file stays open between calls.
BuiltJar *gdj_built_jar_new(Str godot_root);
// Reads the registrars, on several cores, and may find the JAR unreadable. Call it at most once. Members
// cost several times as much as the rest, but while any are left for later the JAR's directory stays in
// memory.
void gdj_list_built_scripts(BuiltJar *jar, bool reads_members);
// Accepts NULL.
void gdj_built_jar_free(BuiltJar *jar);
// NULL if the JAR registers no such class. Its members may not be read yet.
BuiltScript *gdj_built_script(const BuiltJar *jar, Str qualified_name);
// Reads the script's members, once, and adds to `known` what it could read with certainty. That is nothing
// once the JAR has been rewritten.
void gdj_read_built_members(BuiltJar *jar, BuiltScript *script);
// Lists the scripts itself. Each one's qualified name, as the JAR holds it, leads to a uint64_t that changes
// with any class of its registrar.
Map gdj_registrar_checksums(Arena *arena, BuiltJar *jar);
#endif
