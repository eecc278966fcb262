// What a workspace knows of the files that a record is to be about. It points into none, so that any thread
// can read the disk and make the record.
#ifndef GDJ_FRESHNESS_DRAFT_H
#define GDJ_FRESHNESS_DRAFT_H
#include "analysis/freshness/ledger.h"

typedef struct {
    Str path, name;
    Language language;
    bool is_own;                  // It is no library module's.
    uint64_t quick, declarations; // Of the workspace's text, which may be unsaved.
    SourceSighting sighting;
    // What the recorder finds on disk.
    FileStamp stamp;
    bool is_on_disk;
    Fingerprint print;
} DraftSource;

typedef struct {
    Input input;
    Str name;
    uint64_t content; // Of the workspace's text. 0 if it has none.
    SourceSighting sighting;
    FileStamp stamp; // What the recorder finds.
    // Only of a deleted one.
    Str location; // Where a JAR would have it, if it is a resource.
    bool is_input_by_name;
} DraftInput;

typedef struct {
    RecordEntry entry;
    bool is_built, is_as_built; // As in a Claim.
} DraftModel;

typedef struct {
    Arena *arena;
    BuildPlaces places;
    BuildIdentity earlier; // Its record, if there is one, spares work and tells what was as it is now.
    VEC(DraftSource) sources, deleted_sources; // The latter have only a path, a name and a sighting.
    VEC(DraftInput) inputs, deleted_inputs;
    VEC(DraftModel) models;
    StrVec dependencies;
} RecordDraft;

// The result lives in `arena`. It reads no source and asks for no API once the ledger has caught up.
RecordDraft *gdj_draft_record(Arena *arena, Ledger *ledger, BuildIdentity earlier);
// Adds the file to the deleted ones, if the module's build could have read it.
void gdj_draft_deletion(RecordDraft *draft, const Ledger *ledger, const BuildFiles *files, Str path,
                        SourceSighting sighting);
#endif
