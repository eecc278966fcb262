// Holds what Godot saw before a migration against what it sees now. Private to analysis/migration.
#ifndef GDJ_MIGRATION_COMPARISON_H
#define GDJ_MIGRATION_COMPARISON_H
#include "analysis/migration/migrator.h"
#include "analysis/workspace/script_api.h"

typedef enum {
    ASPECT_NAME = 1 << 0,
    ASPECT_TOOL = 1 << 1,
    ASPECT_TYPE = 1 << 2,
    ASPECT_PARAMETER_NAMES = 1 << 3,
    ASPECT_EXPORT = 1 << 4,
    ASPECT_STORAGE = 1 << 5,
    ASPECT_WRITING = 1 << 6,
    ASPECT_HINT = 1 << 7,
    ASPECT_ENUM_VALUES = 1 << 8,
    ASPECT_SETTINGS = 1 << 9,
    ASPECT_SELECTION = 1 << 10, // It comes with all the others.
} Aspect;

// One class, or one member of a class that Godot sees on both sides. It holds until `after` changes.
typedef struct {
    const Move *move;
    const ScriptApi *old_api, *new_api; // For a class, one may be NULL.
    const ApiMember *old, *now;         // Selected or not. NULL for a class, and where there is none.
    Str key;                            // The same for each class that inherits the member, and across edits.
    unsigned aspects;                   // Those that differ.
} Pair;
typedef VEC(Pair) Pairs;

// All that is selected or unknown on either side. The result lives in `arena`.
Pairs gdj_compare_apis(const Migrator *migrator, Arena *arena);

static inline bool gdj_is_of_member(const Pair *pair) {
    return pair->old || pair->now;
}
Outcome gdj_old_outcome(const Pair *pair);
Outcome gdj_new_outcome(const Pair *pair);

// Where a class or member is declared, in the file of `after`.
typedef struct {
    ProgramFile *file; // NULL if that is no source that can be edited.
    const Decl *decl;  // NULL if the compiler makes it up.
    Span name;
} Whereabouts;
// The programs may rest meanwhile.
Whereabouts gdj_locate(const Pair *pair);
#endif
