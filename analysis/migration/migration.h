// Rewrites a project for a newer target or another mode, in memory. It never writes to the disk.
#ifndef GDJ_MIGRATION_H
#define GDJ_MIGRATION_H
#include "analysis/workspace/workspace.h"

typedef struct {
    bool has_target, has_mode; // Otherwise each module keeps its own.
    TargetId target;
    Mode mode;
} Destination;

// docs/migration.md describes each.
typedef enum {
    NOTE_API_CHANGE,
    NOTE_CODE_CHANGE,
    NOTE_BUILD_CHANGE,
    NOTE_SCENE_CHANGE,
    NOTE_NEW_FINDING,
    // These ask for no decision.
    NOTE_REMOVAL,
    NOTE_SETUP,
} NoteKind;

typedef struct {
    NoteKind kind;
    uint32_t offset; // In the new text.
    Str message;
    Str class_name, member; // Empty where there is none.
    Str jvm_name;           // Empty unless the build knows the member by another name.
} Note;

// A file that changes, or that has notes. A note about a whole module has its folder as the file.
typedef struct {
    Str path;
    Str original, text;
    bool is_removed;
    VEC(Note) notes; // In the order of their places.
} MigratedFile;

typedef struct {
    const Module *module;
    TargetId from, to;
    Mode old_mode, new_mode;
} Route;

typedef struct {
    VEC(Route) routes;
    VEC(MigratedFile *) files; // Sorted by path.
    Mistake refusal;           // If it has a message, the rest is of no use. Its origin may have no path.
} Migration;

typedef VEC(Analysis *) Analyses;

// Moves the modules of `chosen`, which are analyses of `workspace`. The result lives in `arena`, and its
// modules in the workspace.
Migration gdj_migrate(Arena *arena, Workspace *workspace, Analyses chosen, Destination destination);

const char *gdj_note_kind_name(NoteKind kind);
static inline bool gdj_needs_person(const Note *note) {
    return note->kind < NOTE_REMOVAL;
}
static inline bool gdj_is_changed(const MigratedFile *file) {
    return file->is_removed || !gdj_str_equal(file->original, file->text);
}
#endif
