// The text and declarations of each source file. Reading and parsing run on all cores.
#ifndef GDJ_STORE_H
#define GDJ_STORE_H
#include "analysis/base/map.h"
#include "analysis/syntax/parser.h"

typedef struct {
    Str path;
    Language language;
    bool has_unsaved_text; // An editor's text stands in for the disk's.

    // These belong to one version of the file.
    Arena *arena;
    Str text;
    const SourceUnit *unit; // NULL if the file could not be read.
    const char *read_error;
    LineIndex lines; // Use gdj_source_lines.
} SourceFile;
typedef VEC(SourceFile *) SourceFiles;

typedef struct {
    Arena *arena;
    Map by_path;
    SourceFiles files;
    Parser *parser; // For the owning thread.
    bool may_hoard; // See gdj_hoard_memory.
} FileStore;

FileStore *gdj_store_new(void);
void gdj_store_free(FileStore *store);
// Adds an entry with no text if there is none.
SourceFile *gdj_store_file(FileStore *store, Str path, Language language);

// Both replace the file's version, so whatever points into the old one must be dropped before the next query.
void gdj_store_read(FileStore *store, const SourceFiles *files);
void gdj_store_set_text(FileStore *store, SourceFile *file, Str text);

const LineIndex *gdj_source_lines(SourceFile *file);
#endif
