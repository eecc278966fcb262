// What the steps of one migration share. Private to analysis/migration.
//
// The project is open twice: `before` keeps the old texts and settings, and `after` has the new settings and
// follows each edit. No step adds or removes a declaration, so Decl.index leads from one to the other.
#ifndef GDJ_MIGRATOR_H
#define GDJ_MIGRATOR_H
#include "analysis/fixes/draft.h"
#include "analysis/migration/releases.h"

// One analysis on its way. One that was not chosen stays as it is, but its libraries may not.
typedef struct {
    Route route;
    bool is_chosen;
    bool sets_mode;      // The build is to be told the mode.
    bool has_saved_mode; // The build will use the new mode.
    Analysis *before, *after;
} Move;

typedef struct {
    Arena *arena;
    Workspace *before, *after;
    VEC(Move) moves;
    Map files_by_path; // MigratedFile
    Migration result;
} Migrator;

// One source, as a step sees it.
typedef struct {
    Migrator *migrator;
    const Move *move;
    Draft old;   // Of the file of `before`, only to be read.
    Draft draft; // In the file of `after`.
} Rewrite;
typedef void SourceStep(Rewrite *rewrite);

// migrator.c
// `original` is copied when the file is first asked for.
MigratedFile *gdj_migrated_file(Migrator *migrator, Str path, Str original);
// For a file or folder that `before` knows.
MigratedFile *gdj_known_file(Migrator *migrator, Str path);
// The edits count in its current text. Its notes move with them, and `after` is told.
void gdj_edit_file(Migrator *migrator, MigratedFile *file, const Edits *edits);
// The note holds until the file gets another.
PRINTF_LIKE(5)
Note *gdj_add_note(Migrator *migrator, MigratedFile *file, NoteKind kind, uint32_t offset, const char *format,
                   ...);
// At an offset of the draft's text.
#define NOTE_SOURCE(rewrite, ...)                                                                            \
    gdj_add_note((rewrite)->migrator, gdj_known_file((rewrite)->migrator, (rewrite)->draft.file->path),      \
                 __VA_ARGS__)
// Only the first refusal counts.
PRINTF_LIKE(3) void gdj_refuse(Migrator *migrator, Origin origin, const char *format, ...);
// Whether it is a source that the build compiles, and that was read without an error.
bool gdj_is_migratable(const ProgramFile *file);
// Runs `step` once on each source of the chosen modules, and then applies the edits. Returns whether there
// were any.
bool gdj_rewrite_sources(Migrator *migrator, SourceStep *step);

static inline bool gdj_changes_target(const Route *route) {
    return route->from != route->to;
}
static inline bool gdj_changes_mode(const Route *route) {
    return route->old_mode != route->new_mode;
}

// qualified_names.c
bool gdj_imports_all_of(const Draft *draft, Str package);
// markers.c. `names` are string literals, separated by commas. The result has its parentheses.
Str gdj_signal_arguments(const Draft *draft, Str names);

// The steps, in their order.
// build_scripts.c. It needs no `after`, and sets each move's `has_saved_mode`.
void gdj_migrate_build(Migrator *migrator);
// qualified_names.c, markers.c, entries.c and calls.c
SourceStep gdj_move_names, gdj_import_neighbours, gdj_settle_ambiguities, gdj_rename_markers;
SourceStep gdj_mend_overrides, gdj_shorten_entries, gdj_mend_calls, gdj_note_doubtful_calls;
// selection.c
void gdj_keep_selection(Migrator *migrator);
// qualified_names.c
SourceStep gdj_remove_dead_imports, gdj_note_missing_imports;
// script_links.c
void gdj_repoint_scenes(Migrator *migrator);
// differences.c
void gdj_note_differences(Migrator *migrator);
#endif
