// What one build started from, as fingerprints. It is kept under the module's build/gdjls/.
#ifndef GDJ_RECORD_H
#define GDJ_RECORD_H
#include "analysis/base/map.h"

// Each table maps a name to a Fingerprint. Paths are relative to the project's root.
typedef enum {
    RECORDED_SOURCES,
    RECORDED_INPUTS,       // Build files, resources and local libraries.
    RECORDED_MODELS,       // By script. `content` is the digest of what its registrar was made from.
    RECORDED_DEPENDENCIES, // Only names. Empty if they are not known.
} RecordTable;
enum { RECORD_TABLE_COUNT = RECORDED_DEPENDENCIES + 1 };

// Zero means that it is not known what the build saw.
typedef struct {
    // If this is equal, `content` need not be worked out. Of a model, its registrar's checksum.
    uint64_t quick;
    uint64_t content; // Equal unless something that matters differs.
    // Of a source, the digest of its declarations. Of an input, its kind. Of a model, the target.
    uint64_t detail;
} Fingerprint;

typedef struct {
    Str name;
    Fingerprint print;
} RecordEntry;

// There is a file for each, so that a server's guess never replaces what `gdjls build` knows.
typedef enum { RECORD_OF_OWN_BUILD, RECORD_OF_OBSERVED_BUILD } RecordKind;

typedef struct {
    uint64_t build_id;    // Of the JAR that it is about.
    int64_t jar_modified; // Tells builds apart that made the same JAR.
    RecordKind kind;
    uint64_t checksum; // Of one that was read.
    VEC(RecordEntry *) entries[RECORD_TABLE_COUNT];
    Map by_name[RECORD_TABLE_COUNT];
} Record;

// Borrows `name`. The first entry of a name stays.
void gdj_record_add(Arena *arena, Record *record, RecordTable table, Str name, Fingerprint print);
// NULL if there is none. Accepts a NULL record.
const RecordEntry *gdj_record_find(const Record *record, RecordTable table, Str name);

Str gdj_record_folder(Arena *arena, Str build_directory);
// The one that best describes that JAR. NULL if none is sound and about it.
Record *gdj_read_record(Arena *arena, Str folder, uint64_t build_id, int64_t jar_modified);
// Atomic. Fails as gdj_write_file does.
const char *gdj_write_record(Arena *arena, Str folder, const Record *record);
#endif
