// The sources that are compiled together, and the tree of names that they and the libraries declare.
// Everything else is derived on demand and kept in each file's memos. One thread owns a program.
#ifndef GDJ_PROGRAM_H
#define GDJ_PROGRAM_H
#include "analysis/base/map.h"
#include "analysis/base/utf8.h"
#include "analysis/jvm/memo.h"
#include "analysis/syntax/digest.h"

typedef struct Symbol Symbol;
typedef struct Class Class;
typedef struct Type Type;
typedef struct Callable Callable;
typedef struct ProgramFile ProgramFile;
typedef VEC(Symbol *) SymbolVec;
typedef VEC(const Type *) TypeVec;
typedef VEC(const Callable *) CallableVec;

// A source declaration of a name: a class, or a top-level function or property.
typedef struct {
    ProgramFile *file;
    const Decl *decl;
    Class *class;
} Site;
typedef VEC(Site) Sites;

// A qualified name, whether or not anything declares it. It lives as long as the program.
struct Symbol {
    Symbol *parent;
    Str name, full_name;
    Map children;
    Sites sites; // In the order of sites.h.
    uint32_t files_below;
    uint8_t known;    // One more than its Known, or 0.
    uint8_t category; // For the layer above.
    bool was_sought_in_table;
    Class *table_class; // Use gdj_class.

    Readers readers;
    Symbol *kotlin_form, *jvm_form; // Set for the classes that Kotlin knows by another name.
    Symbol *moved_to; // Of a package in an older release: where the library table has its names.
    const Type *plain_type;
    struct LibraryEntry *library;
};

// How long a file keeps its `members` when nothing uses them.
typedef struct {
    bool is_held; // Listed in Program.held_files.
    uint8_t idle_sweeps, length;
} Lease;

struct ProgramFile {
    Str path;               // Borrowed.
    const SourceUnit *unit; // Borrowed. NULL once the file has left the program.
    void *owner;            // For whoever added the file.
    Str artifact;           // The library that it is compiled into; empty for the module's own sources.
    Str build_directory;    // Where its classes may be. Empty if that is not known.
    Digest digest;
    bool is_stale; // Listed in Program.stale_files.
    bool is_saved; // This version was compared with the disk's, and is the same.
    Lease lease;

    Arena *index_arena;
    VEC(Class *) classes; // In source order, with aliases, local classes and the class of top-level members.
    VEC(struct IndexedName) names;

    Memo headers;                     // Imports, and each class's supertypes and annotations.
    Memo members;                     // Signatures, inferred types, JVM views and what is derived from them.
    Memo results;                     // What is derived for this file's own sake. Nothing reads it.
    struct FileScope *scope;          // In `headers`.
    struct MemberFacts *member_facts; // In `members`, by Decl.index.
    Map resolved_names;               // In `members`: the classes that simple names mean outside any class.
    void *derived;                    // In `results`, for the layers above.
};

// clang-format off
#define KNOWN_SYMBOLS(X) \
    X(BOOLEAN, "kotlin.Boolean") X(CHAR, "kotlin.Char") X(BYTE, "kotlin.Byte") X(SHORT, "kotlin.Short") \
    X(INT, "kotlin.Int") X(LONG, "kotlin.Long") X(FLOAT, "kotlin.Float") X(DOUBLE, "kotlin.Double") \
    X(UNIT, "kotlin.Unit") X(STRING, "kotlin.String") X(ANY, "kotlin.Any") X(NOTHING, "kotlin.Nothing") \
    X(ARRAY, "kotlin.Array") X(ENUM, "kotlin.Enum") X(KOTLIN, "kotlin") X(SCALA, "scala") \
    X(PROPERTY, "kotlin.reflect.KProperty") X(MAP, "kotlin.collections.Map")
// clang-format on

typedef enum {
#define X(id, name) KNOWN_##id,
    KNOWN_SYMBOLS(X)
#undef X
        KNOWN_COUNT
} Known;

// What the next build would start from. Until some class file is to be compared with it, both are unset.
typedef struct {
    ProgramFile *unsaved; // One of the files whose text is not the disk's.
    Str newest_path;      // If there is none, the input that changed last.
    Readers readers;
} BuildInputs;

typedef struct {
    Arena *arena;   // Symbols, types and library facts.
    Arena *scratch; // Whatever one query needs on its way.
    Str module_name;
    StrVec library_layers; // See releases.h.
    bool tracks_dependencies;
    Symbol *root;
    Symbol *known[KNOWN_COUNT];
    const Type *nameless_unknown;
    Symbol *written_supertypes; // Its children are the simple names that some class extends.
    Map strings, types, default_imports[SOURCE_LANGUAGE_COUNT];

    VEC(ProgramFile *) files;
    VEC(struct Library *) libraries;   // See compiled.h.
    VEC(ProgramFile *) compiled_files; // One for each class read from them. These are not among `files`.
    VEC(ProgramFile *) stale_files; // Those whose `results` were dropped since the caller last emptied this.
    VEC(ProgramFile *) held_files;  // Those that may have `members`.
    uint32_t held_after_sweep;
    MemoVec memos; // By number, if dependencies are tracked.
    uint32_t edit_count;
    uint64_t header_changes;  // From 1. Grows whenever some class's header may have changed.
    uint64_t lowered_classes; // By which tests tell how much an edit has cost.
    BuildInputs build_inputs;
    Memo *current; // The memo being filled.
    int depth, open_aliases;
    uint32_t cycles_met; // By inference.
} Program;

// Only a program that tracks dependencies may be changed once it has been queried.
Program *gdj_program_new(Str module_name, bool tracks_dependencies);
void gdj_program_free(Program *program);
// Makes room for this many files in all.
void gdj_program_expect_files(Program *program, uint32_t count);
// One that is in none of the program's lists yet.
ProgramFile *gdj_program_new_file(Program *program, Str path, void *owner);
ProgramFile *gdj_program_add_file(Program *program, Str path, void *owner);
// Replaces the file's declarations, or with NULL removes them, and drops what depended on the difference.
// The old unit may be freed afterwards.
void gdj_program_set_unit(Program *program, ProgramFile *file, const SourceUnit *unit);
void gdj_program_drop_results(Program *program, ProgramFile *file);
// Frees what earlier queries returned in `scratch`.
void gdj_program_clear_scratch(Program *program);
// Also frees the `members` of files that have not been used lately, which are most of a program's memory.
void gdj_program_rest(Program *program);

Symbol *gdj_child(Program *program, Symbol *parent, Str name);
// The symbol for a dotted name.
Symbol *gdj_symbol(Program *program, Str full_name);
// A copy that lives as long as the program. Equal strings share one address.
Str gdj_intern(Program *program, Str text);

// Empties the set. The list is in scratch.
MemoVec gdj_take_readers(Program *program, Readers *readers);
// Notes that the memo being filled depends on what owns `readers`.
static inline void gdj_depend(Program *program, Readers *readers) {
    const Memo *memo = program->current;
    // A file's own headers outdate all its facts, and its members all but the headers.
    if (program->tracks_dependencies && memo && readers != &memo->file->headers.readers &&
        (readers != &memo->file->members.readers || memo == &memo->file->headers))
        gdj_readers_add(program->arena, readers, memo->number);
}

// Every file keeps its headers and results, but only a few their members.
static inline Arena *gdj_memo_arena(Memo *memo) {
    enum { SMALL_HEADERS_BYTES = 768, SMALL_RESULTS_BYTES = 256 };
    const ProgramFile *file = memo->file;
    if (!memo->arena)
        memo->arena =
            memo == &file->members
                ? gdj_arena_new()
                : gdj_arena_new_tight(memo == &file->headers ? SMALL_HEADERS_BYTES : SMALL_RESULTS_BYTES);
    return memo->arena;
}

// The arena of the file's `members`. Asking for it counts as a use of them.
static inline Arena *gdj_members_arena(Program *program, ProgramFile *file) {
    if (!file->lease.is_held)
        VEC_PUSH(program->arena, program->held_files, file);
    file->lease.is_held = true;
    file->lease.idle_sweeps = 0;
    return gdj_memo_arena(&file->members);
}

// Starts filling `memo`, and returns the one to pass to gdj_leave.
static inline Memo *gdj_enter(Program *program, Memo *memo) {
    Memo *previous = program->current;
    gdj_depend(program, &memo->readers);
    program->current = memo;
    program->depth++;
    return previous;
}

static inline void gdj_leave(Program *program, Memo *previous) {
    program->current = previous;
    program->depth--;
}

// Past this many nested queries the answer is unknown, so that no source can exhaust the stack.
static inline bool gdj_is_too_deep(const Program *program) {
    enum { DEEPEST_QUERY = 400 };
    return program->depth > DEEPEST_QUERY;
}
#endif
