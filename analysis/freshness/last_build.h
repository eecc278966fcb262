// What the last build of a module left on disk. Reading it needs no workspace, so any thread may do that.
#ifndef GDJ_LAST_BUILD_H
#define GDJ_LAST_BUILD_H
#include "analysis/freshness/compiled.h"
#include "analysis/freshness/record.h"
#include "analysis/freshness/source_hashes.h"
#include "analysis/project/project.h"

typedef struct {
    Str godot_root, record_folder;
    StrVec build_directories; // The module's, then those of the modules that it depends on.
    bool is_library;
} BuildPlaces;
// The result lives in `arena`, and borrows nothing.
BuildPlaces gdj_build_places(Arena *arena, const Module *module);

typedef struct {
    uint64_t id;       // Of the JAR's content and of the dependencies beside it. 0 if there is no build.
    int64_t packed;    // When the JAR was written.
    int64_t delivered; // When either of the two was.
} BuildIdentity;
// Of godot-bootstrap.jar, which holds the dependencies.
Str gdj_bootstrap_path(Arena *arena, Str jar);
FileStamp gdj_bootstrap_stamp(Arena *arena, Str jar);
// `content` is the JAR's.
BuildIdentity gdj_build_identity(Arena *arena, JarStamp jar, uint64_t content);

typedef struct {
    Arena *arena;
    BuiltJar *jar; // Its own.
    BuildIdentity identity;
    Record *record;          // May be NULL.
    Map recorded_by_content; // Finds a source that has moved.
    SourceHashes hashes;
    BuildTimes times; // Only without a record.
    uint64_t digest;  // Of all the above.
} LastBuild;

// A JAR that has been read before, and need not be again.
typedef struct {
    JarStamp stamp;
    uint64_t content; // 0 if there is none.
} KnownJar;

// Its `jar` is NULL if that is still the known one. A reader that is `live` does not wait for a half-written
// JAR, since it will hear of the rest, and leaves no members for later, which the next build would take away.
LastBuild *gdj_last_build_new(const BuildPlaces *places, KnownJar known, bool is_live);
// Accepts NULL.
void gdj_last_build_free(LastBuild *build);

typedef enum {
    TEXT_BUILT,  // But for white space, it is what the build started from.
    TEXT_EDITED, // It is not.
    TEXT_ADDED,
    TEXT_NEWER,  // Only its time speaks against it.
    TEXT_UNSURE, // It was saved while the build ran, or just after.
} TextState;

// "has changed", "is newer than the JAR".
const char *gdj_text_state_predicate(TextState text);
// As Godot judges `saved`, which is on disk: by upstream's hashes, or else by whether it is newer.
TextState gdj_judge_as_godot(const SourceHashes *hashes, Arena *arena, Str path, Str saved, bool is_newer);
#endif
