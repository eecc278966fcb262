// The insides of a Godot root, shared by the files of this folder.
#ifndef GDJ_TREE_H
#define GDJ_TREE_H
#include "analysis/resources/resources.h"

// One for each path that has ever been listed, so that a pointer to it stays good.
typedef struct Entry Entry;
typedef VEC(Entry *) Entries;

typedef struct {
    const char *fault; // Why not all of it could be listed, as a lower-case clause. Usually NULL.
    Str marker;        // The path of its .gdignore, if it has ever had one.
    Str real_path;
    Entries children;
} FolderFacts;

struct Entry {
    Resource resource; // Of a folder, only the path counts.
    Entry *parent;
    uint32_t seen_in; // The listing of its parent that last had it.
    bool awaits_review;
    bool was_present; // At the last review.

    // As a folder.
    bool is_watched; // It exists and is no output, so Godot lists it or would but for a file in it.
    bool is_listed;
    bool awaits_listing, awaits_deep_listing;
    bool is_ignored; // It had a .gdignore when it was last looked at.
    bool was_faulty;
    const FolderFacts *facts; // Never NULL. All that have never been a folder share one.

    // As a file. The strings are on the heap.
    Str unsaved_text; // Its `data` is NULL if no editor has the file.
    Str name;         // The scanned one.
};

typedef struct {
    Arena *arena; // NULL if the list is out of date.
    Resources resources;
} KindList;

struct GodotRoot {
    Arena *arena;
    Workspace *workspace;
    uint32_t analysis_index;
    bool binds_sources; // Its target attaches a script by its source file.

    Entry *top;
    Entries entries;
    Map by_path;
    Map links_by_target; // The folders that lead out of the root.
    uint32_t listing_count;
    bool is_walked;
    Entries to_list, to_review;
    Entries marked_folders; // Those with a `marker`.
    Entries faulty_folders; // Those that have ever had a `fault`.

    KindList kinds[RESOURCE_KIND_COUNT];
    Arena *any_case_arena; // NULL until a path is not found.
    Map by_any_case;

    Arena *index_arena;
    Map by_name, by_uid; // To Resources.
    bool indexes_uids;   // Not before one is sought: a path that is right settles where a link leads.
    uint32_t index_additions;

    Arena *changes_arena; // NULL if there are none.
    ResourceChanges changes;
};

static inline const Entry *gdj_entry_of(const Resource *resource) {
    return (const Entry *)resource;
}

// tree.c: which files there are.
void gdj_plant_tree(GodotRoot *root, Str path);
// Whether a change to `path` could change what Godot lists, or is to a file that it lists.
bool gdj_tree_covers(const GodotRoot *root, Str path);
// For a path that it covers, as a survey's `take`.
void gdj_tree_take(GodotRoot *root, Str path, const Str *text);
// Lists the folders that wait for it, and adds each file that may have changed to `to_review`.
void gdj_refresh_tree(GodotRoot *root);
// Replaces `*kept` with a copy of `*text`, or with nothing if that is NULL.
void gdj_keep_on_heap(Str *kept, const Str *text);

// lookup.c: after a file of that kind has come or gone.
void gdj_forget_lookups(GodotRoot *root, ResourceKind kind);

// bindings.c: which class each stands for.
// Scans the files of `to_review`, and works out `changes`.
void gdj_review_files(GodotRoot *root);
// What the scanner reads now. Empty if the file cannot be read.
Str gdj_script_text(Arena *arena, const Resource *resource);

// The rules.
// Whether it is selected, or is meant to be and may be.
bool gdj_is_script_class(const Analysis *analysis, Class *class);
void gdj_check_binding(Arena *arena, const Resource *resource, Findings *findings);
// The finding belongs to the folder's marker.
void gdj_check_ignored_folder(Arena *arena, const Entry *folder, Findings *findings);
void gdj_check_duplicates(Arena *arena, const Resource *resource, Findings *findings);
#endif
