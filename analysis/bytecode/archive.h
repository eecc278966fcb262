// The class files in a JAR or below a folder. Nothing is read before it is asked for.
#ifndef GDJ_ARCHIVE_H
#define GDJ_ARCHIVE_H
#include "analysis/base/map.h"
#include "analysis/bytecode/class_file.h"

typedef struct {
    Str name;     // Dotted.
    Str location; // Within the archive.
    uint64_t index;
} ArchiveEntry;
typedef VEC(ArchiveEntry) ArchiveEntries;

// Start with `arena` and `path`, which ends in a NUL.
typedef struct {
    Arena *arena;
    Str path;
    bool is_open, is_missing;
    struct zip *zip; // NULL for a folder.
    ArchiveEntries entries;
    Map by_name;
    Map top_packages;              // The first parts of those names.
    ArchiveEntries kotlin_modules; // These have no names.
    bool has_facades;
    Map facades; // Use gdj_archive_facades.
    // What could not be read, as a lower-case clause, by the path of the file at fault. One for a whole JAR.
    StrVec faulty_paths, faults;
    Map blamed;         // Those paths.
    bool is_past_limit; // It is sound, for all we know, but too large.
} Archive;

// Sorted by location in a folder, and as stored in a JAR.
const ArchiveEntries *gdj_archive_entries(Archive *archive);
// NULL if there is none.
const ArchiveEntry *gdj_archive_find(Archive *archive, Str dotted_name);
// The classes that may hold the top-level Kotlin declarations of a package. NULL if there are none.
const ArchiveEntries *gdj_archive_facades(Archive *archive, Str package);
// The result lives in `arena`. NULL if the entry holds another class or, with a fault, is damaged.
const ClassFile *gdj_archive_read(Archive *archive, Arena *arena, const ArchiveEntry *entry);
// The JAR, or the class file in the folder.
Str gdj_archive_path_of(const Archive *archive, Arena *arena, const ArchiveEntry *entry);
// With its arena.
void gdj_archive_free(Archive *archive);
#endif
