// What a process that watches has seen on disk. It outlives the workspaces.
#ifndef GDJ_SIGHTINGS_H
#define GDJ_SIGHTINGS_H
#include "analysis/freshness/built_jar.h"
#include "analysis/freshness/freshness.h"

// The JAR of a Godot root is any number that tells it from others. The first is true only once one is noted.
bool gdj_is_other_jar(const JarSightings *sightings, Str godot_root, uint64_t jar);
void gdj_note_jar(JarSightings *sightings, Str godot_root, uint64_t jar);
// Holds the JAR of a workspace that has ended, for the next one. Returns the one that it held, or NULL.
BuiltJar *gdj_swap_spare_jar(JarSightings *sightings, BuiltJar *jar);

// Of a source or another input. The zero value is for a file that was never seen.
typedef struct {
    uint64_t content;                // Its quick fingerprint. 0 if it cannot be read.
    uint64_t change;                 // The number of the change that brought that, or took the file away.
    int64_t first_saved, last_saved; // With that content. Of a deleted file, a moment when it was gone.
    int64_t arrived; // When that content came here, by change times, since a move keeps the others.
    bool is_deleted;
    bool was_deletion_watched; // Any later word of the watcher's is about another file of this name.
} SourceSighting;

static inline bool gdj_is_current_sighting(SourceSighting sighting, FileStamp stamp) {
    return sighting.content && sighting.last_saved == stamp.modified;
}

// Call it whenever the file may have been saved or deleted.
void gdj_note_save(JarSightings *sightings, Str path);
// The same for a file that may be too large to read. Its time and size then stand for its content.
void gdj_note_input(JarSightings *sightings, Str path);
// Does nothing if the file is there.
void gdj_note_deletion(JarSightings *sightings, Str path);
// The same by a watcher's word, which shows that there was such a file, however briefly.
void gdj_note_passing(JarSightings *sightings, Str path);
// Accepts NULL.
SourceSighting gdj_source_sighting(const JarSightings *sightings, Str path);
// The paths of all that were ever seen, in any project.
StrVec gdj_sighted_sources(const JarSightings *sightings);
// The number of the last change.
uint64_t gdj_sighted_changes(const JarSightings *sightings);

// The last time that anyone ran Gradle. Zero is for a moment that was not seen, or has not come.
typedef struct {
    int64_t start, end;
    int64_t began; // The start as a change time, to compare arrivals with.
} GradleRun;

// The file that Gradle locks for the length of a build.
Str gdj_gradle_lock(Arena *arena, Str gradle_root);
// Looks at it, and returns whether a run has ended. Each `asker`, a path, hears of that once.
bool gdj_note_gradle(JarSightings *sightings, Str asker, Str lock, GradleRun *run);
#endif
