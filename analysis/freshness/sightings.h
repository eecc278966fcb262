// What a process that watches has seen on disk. It outlives the workspaces.
#ifndef GDJ_SIGHTINGS_H
#define GDJ_SIGHTINGS_H
#include "analysis/freshness/freshness.h"

// Notes the JAR of a Godot root, as any number that tells it from others. Returns whether another was there.
bool gdj_note_jar(JarSightings *sightings, Str godot_root, uint64_t jar);
// Call it whenever the file may have been saved.
void gdj_note_save(JarSightings *sightings, Str path);
// Whether the file was seen to have this text at that moment and ever since, however often it was saved
// again.
bool gdj_has_had_text_since(const JarSightings *sightings, Str path, Str text, int64_t moment);
// A number that rises with each change that is seen, and whether this file has had one since it was `count`.
uint64_t gdj_sighted_changes(const JarSightings *sightings);
bool gdj_has_changed_since(const JarSightings *sightings, Str path, uint64_t count);

// The last time that anyone ran Gradle. Zero is for a moment that was not seen, or has not come.
typedef struct {
    int64_t start, end;
} GradleRun;
typedef enum { GRADLE_AS_BEFORE, GRADLE_STARTED, GRADLE_ENDED } GradleNews;

// The file that Gradle locks for the length of a build.
Str gdj_gradle_lock(Arena *arena, Str gradle_root);
// Looks at it. Each `asker`, a path that is not otherwise noted, gets each piece of news once.
GradleNews gdj_note_gradle(JarSightings *sightings, Str asker, Str lock, GradleRun *run);
#endif
