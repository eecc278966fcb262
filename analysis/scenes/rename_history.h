// What a RenameMemory holds. Private to the survey of renames.
#ifndef GDJ_RENAME_HISTORY_H
#define GDJ_RENAME_HISTORY_H
#include "analysis/scenes/rename_memory.h"
#include "analysis/scenes/rename_successors.h"
#include "analysis/scenes/uses.h"

// A member that scenes use, and that its class no longer registers.
typedef struct Loss {
    struct Loss *namesake; // Of another kind.
    // As it last was:
    DeclarationKind kind;
    uint32_t types;
    Str owner;
    Str latest_name; // The last that it certainly had.
    Str outline;     // Packed: the class when that name was last there. Empty while it still is.
} Loss;

// A class that scenes use, or did. It keeps its address when it is renamed in its file.
typedef struct {
    Arena *arena; // NULL for the first version, which lives in the memory's.
    Str name;
    Str path;
    uint64_t digest, likeness;
    StrVec outline;    // Packed, in parts.
    StrVec neighbours; // The other classes in its file.
    Map losses;        // By the names that scenes use.
} ClassHistory;

// Notes the sources that an update has checked.
void gdj_remember_sources(RenameMemory *memory, Workspace *workspace, const SourceFiles *checked);
// Notes where a link leads, if it leads to a class.
void gdj_remember_link(RenameMemory *memory, const ScriptLink *link);

// These take a NULL memory, and give NULL or false if it does not know.
const ClassHistory *gdj_history_of_class(const RenameMemory *memory, const GodotRoot *root,
                                         const ScriptApi *api);
// The class that a link led to when it last led anywhere.
const ClassHistory *gdj_history_of_link(const RenameMemory *memory, const ScriptLink *link);
// The sources that have appeared since the game was first seen. Some may be gone again.
const StrVec *gdj_new_sources(const RenameMemory *memory, const GodotRoot *root);
const Loss *gdj_loss_of(const ClassHistory *history, DeclarationKind kind, Str name);

// Those of the source at `path`, in the mode shown.
ScriptApis gdj_apis_at(Arena *arena, Analysis *analysis, Str path);
#endif
