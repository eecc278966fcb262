// The edits to a build's files, which are gathered first, since all its spans count in the old texts.
// Private to analysis/migration.
#ifndef GDJ_BUILD_EDITS_H
#define GDJ_BUILD_EDITS_H
#include "analysis/fixes/gradle_edits.h"
#include "analysis/migration/migrator.h"
#include "analysis/project/gradle_build.h"

typedef struct {
    Migrator *migrator;
    Arena *arena;
    Map drafts; // By path.
    Move *move;
    const GradleProject *project;
} BuildEdits;

// It has no program, so only the steps of text.c and gradle_edits.c apply.
Draft *gdj_build_draft(BuildEdits *build, Str path, Str text);
#define NOTE_BUILD(build, origin, kind, ...)                                                                 \
    gdj_add_note((build)->migrator, gdj_migrated_file((build)->migrator, (origin).path, (origin).text),      \
                 kind, (origin).span.start, __VA_ARGS__)
// Raises a version of Kotlin that the new release cannot build with.
void gdj_raise_kotlin_version(BuildEdits *build, Code code);

// settings.c
void gdj_rename_settings(BuildEdits *build);
// Returns whether the build will use the move's new mode.
bool gdj_set_mode(BuildEdits *build, Dialect dialect);
#endif
