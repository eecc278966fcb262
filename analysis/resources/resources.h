// What the Godot editor sees of a project: the files under each project.godot, and the class that each script
// file is bound to. One walk serves every survey. Roots and resources last as long as the workspace.
#ifndef GDJ_RESOURCES_H
#define GDJ_RESOURCES_H
#include "analysis/resources/identity.h"
#include "analysis/workspace/workspace.h"

// Loops over the kinds of scenes rely on the order of the first three.
typedef enum {
    RESOURCE_SCENE,          // .tscn
    RESOURCE_TEXT,           // .tres
    RESOURCE_SETTINGS,       // project.godot
    RESOURCE_SOURCE,         // .kt, .java or .scala, in a source root or not.
    RESOURCE_GDJ,            // .gdj
    RESOURCE_FOREIGN_SCRIPT, // .gd or .cs
    RESOURCE_UID,            // .uid
    RESOURCE_IMPORT,         // .import
    RESOURCE_OTHER,
} ResourceKind;
enum { RESOURCE_KIND_COUNT = RESOURCE_OTHER + 1 };

typedef struct GodotRoot GodotRoot;
typedef VEC(GodotRoot *) GodotRoots;

typedef struct {
    GodotRoot *root;
    Str path; // On disk. It ends in a NUL.
    ResourceKind kind;
    bool is_present; // False once the file has gone or Godot skips its folder. It may come back.
} Resource;
typedef VEC(const Resource *) Resources;

extern const SurveyKind gdj_resource_survey;

// Starts the survey if need be, so a survey that uses it calls this in its own `start`.
// A library has no root, nor has a module whose Godot folder lacks a project.godot.
GodotRoots gdj_godot_roots(Workspace *workspace);
// The innermost that holds `path`. NULL if there is none.
GodotRoot *gdj_root_around(Workspace *workspace, Str path);
// NULL if it has none.
GodotRoot *gdj_root_of_module(Workspace *workspace, const Module *module);
Str gdj_root_path(const GodotRoot *root);
// That of the game whose JAR Godot loads here. An update may replace it.
Analysis *gdj_root_analysis(const GodotRoot *root);
// Whether its target attaches a script by a .gdj, as those before 0.17 do, and not by its source.
bool gdj_is_gdj_game(const GodotRoot *root);

// -- Files. Only those that are present are given.

ResourceKind gdj_resource_kind(Str path);
static inline bool gdj_is_scene_kind(ResourceKind kind) {
    return kind == RESOURCE_SCENE || kind == RESOURCE_TEXT || kind == RESOURCE_SETTINGS;
}
static inline bool gdj_is_script_kind(ResourceKind kind) {
    return kind == RESOURCE_SOURCE || kind == RESOURCE_GDJ;
}
// Sorted by path. The list holds until the next update.
Resources gdj_resources_of_kind(GodotRoot *root, ResourceKind kind);
// By its path on disk. NULL if Godot does not list it.
const Resource *gdj_resource_at(const GodotRoot *root, Str path);
// The files and folders that Godot lists directly in a folder on disk. The names of folders end in `/`.
StrVec gdj_names_in_folder(Arena *arena, const GodotRoot *root, Str folder);

// `res://a/b.png` for a path on disk, which need not exist. Empty if it lies outside the root.
Str gdj_res_path(Arena *arena, const GodotRoot *root, Str path);
// The path on disk, which need not exist, for one that is written in the file `referrer`. Without a scheme it
// is relative to that file, or to the root if `referrer` is empty. Empty for another scheme, such as
// `jvm://`.
Str gdj_disk_path(Arena *arena, const GodotRoot *root, Str written, Str referrer);

typedef enum {
    LOOKUP_FOUND,
    LOOKUP_WRONG_CASE, // The resource's path differs in the case of its ASCII letters.
    LOOKUP_UNLISTED,   // It is on disk where the editor does not look, so there is no resource. It may load.
    LOOKUP_MISSING,
} LookupResult;
typedef struct {
    LookupResult result;
    const Resource *resource;
} ResourceLookup;
// By a path on disk.
ResourceLookup gdj_find_resource(GodotRoot *root, Str path);

// -- Scripts. A source counts with its unsaved text. Results hold until the next update.

// The qualified name that Godot reads from a source or a .gdj. Empty if it reads none, for any other file,
// and for a source whose target attaches by .gdj.
Str gdj_scanned_name(const Resource *resource);
// The sources and .gdj files with that scanned name, sorted by path. Several are duplicates.
Resources gdj_files_named(GodotRoot *root, Str qualified_name);
// The first source or .gdj whose computed UID this is. NULL if there is none, and on targets that attach by
// .gdj, whose UIDs are not computed.
const Resource *gdj_script_by_uid(GodotRoot *root, Uid uid);

// -- Changes.

typedef struct {
    const Resource *resource;
    bool has_come_or_gone; // Look at `is_present`.
    bool is_rebound;       // Its scanned name is no longer `old_name`.
    Str old_name;
} ResourceChange;
typedef VEC(ResourceChange) ResourceChanges;

// What changed in this update, each resource once. Usually empty, and empty after the first walk. An edit
// that leaves the scanned name alone is not listed: a survey hears of edits through its own `reads` and
// `take`.
ResourceChanges gdj_resource_changes(const GodotRoot *root);
#endif
