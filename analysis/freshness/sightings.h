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
#endif
