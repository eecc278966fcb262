// The scenes of a workspace, held against its scripts: their node trees, and each place that names a script
// or a member of one. Everything here holds until the next change to the workspace. "Scene" covers .tres
// files and project.godot too. Asking may clear a program's scratch.
#ifndef GDJ_USES_H
#define GDJ_USES_H
#include "analysis/resources/resources.h"
#include "analysis/scenes/scene.h"
#include "analysis/workspace/script_api.h"

typedef struct Scenes Scenes; // The survey's state.
extern const SurveyKind gdj_scene_survey;

static inline Scenes *gdj_scenes(Workspace *workspace) {
    return gdj_survey(workspace, &gdj_scene_survey);
}

typedef struct SceneFile SceneFile;

#define JVM_SCHEME "jvm://"

typedef enum {
    LINK_UNKNOWN, // Another language's script, or one that gdjls cannot be sure of.
    LINK_MISSING, // Neither its UID nor its path leads anywhere.
    LINK_UNBOUND, // The file is there, but Godot finds no class of the build for it.
    LINK_CLASS,   // The class need not be registered or usable: its API tells.
} LinkStatus;

// Where an `ext_resource`, or an autoload, leads that names a script.
typedef struct {
    SceneFile *scene;
    LinkStatus status;
    // As written; NULL if it is not. An autoload has one of them, and its text and `text_span` omit the `*`.
    const SavedValue *path, *uid;
    Str file;         // On disk, where it need not exist. Empty for `jvm://`.
    Str class_name;   // Qualified. For an unbound file, what Godot looks for, if anything.
    bool is_open;     // The class may have members that gdjls cannot see.
    bool is_damaged;  // Its source, or an ancestor's, has syntax errors.
    bool is_doubtful; // It is missing or unbound as far as gdjls can see, but Godot may know better.
    bool has_wrong_case, has_stale_path;

    // Worked out on demand.
    bool knows_signals, may_add_signals;
    uint32_t api_update; // The update for which `api` holds.
    const ScriptApi *api;
} ScriptLink;

// A node as one scene sees it, with what it takes from instanced and inherited scenes.
typedef struct SceneNode SceneNode;
struct SceneNode {
    SceneFile *scene;
    Str name;
    SceneNode *parent;                // NULL for the root.
    const SceneSection *section;      // NULL if this scene does not mention it.
    SceneNode *base;                  // The same node in the scene that it comes from, if any.
    SceneNode *owner;                 // The root, or the instance that brings it. NULL for the root.
    Str engine_class;                 // Empty if it is not known.
    const ScriptLink *script;         // The JVM script in force, if any.
    bool has_unknown_script;          // Another language's, or perhaps one in a scene that cannot be read.
    bool is_unique;                   // `%name` finds it among the nodes of its owner.
    uint32_t depth;                   // The number of nodes above it.
    const SavedValue *animation_root; // A player's `root_node`, if it sets one.
    const struct Wire *wires;
    struct NodeIndex *children, *unique_nodes; // Use the functions below.
};
typedef VEC(SceneNode *) SceneNodes;

typedef enum {
    USE_SCRIPT,         // `script = ...` or an autoload. The span is that of the value.
    USE_REFERENCE,      // The `ext_resource` of a script, attached or not. The span is that of its path.
    USE_SCRIPT_CLASS,   // `script_class` in a resource's header. The name is a registered one.
    USE_KEY,            // A saved value.
    USE_NODE_PATHS,     // An entry of `node_paths`.
    USE_SIGNAL,         // Of a connection.
    USE_METHOD,         // Of a connection.
    USE_TRACK_PROPERTY, // The span is only the property's part of the path.
    USE_TRACK_METHOD,
} UseKind;

typedef enum {
    USE_RESOLVED, // The class registers the member; for the first three kinds, the class exists.
    USE_MISSING,  // Neither the class nor the engine has it.
    USE_UNKNOWN,
} UseStatus;

typedef enum {
    ORDER_UNKNOWN, // The section has no `script` line.
    ORDER_BEFORE_SCRIPT,
    ORDER_DEFERRED, // It is written before the script, which may get the value all the same.
    ORDER_AFTER_SCRIPT,
} KeyOrder;

// Only what is on a node or resource with a JVM script is a use, and what the engine class takes is none.
typedef struct {
    SceneFile *scene;            // That of `node` or `section`.
    Span span;                   // Of the name, without quotes.
    Str name;                    // Godot's. For a script, its path as written.
    const ScriptLink *script;    // In force there. Never NULL.
    SceneNode *node;             // The one that has the script. NULL for a resource.
    const SceneSection *section; // The one that holds the span.
    const SceneEntry *entry;     // The key or attribute that holds the span.
    UseKind kind : 8;
    UseStatus status : 8;

    // For the rules:
    KeyOrder order : 8;
    bool is_node_reference : 1; // The key is listed in `node_paths`.
    bool is_unsure : 1;         // The source of the key's enum has syntax errors.
    bool sets_part : 1;         // The track sets something within the property.
} SceneUse;
typedef VEC(const SceneUse *) SceneUses;

static inline bool gdj_is_track(const SceneUse *use) {
    return use->kind == USE_TRACK_PROPERTY || use->kind == USE_TRACK_METHOD;
}

// -- Uses. The lists live in `arena`, in the order of paths and places. A track that reaches several
// scripts, or one on several engine classes, is listed for each.

// Where the class or a subclass is in force. With a class that is gone, see gdj_unlinked_uses.
SceneUses gdj_uses_of_class(Scenes *scenes, Arena *arena, Str qualified_name);
// Those of them that name this member, or with KIND_CLASS and no name, the class itself. The list is the
// survey's.
SceneUses gdj_uses_of_member(Scenes *scenes, Str qualified_name, DeclarationKind kind, Str name);
// Where the script is missing or unbound.
SceneUses gdj_unlinked_uses(Scenes *scenes, Arena *arena);
// While this number stays the same, so do those uses, and they outlast updates.
uint64_t gdj_unlinked_changes(const Scenes *scenes);
// Those whose span is in the file at `path`.
SceneUses gdj_uses_in_file(Scenes *scenes, Arena *arena, Str path);
// Those that the scene at `path` makes, in whichever file. These are in the order of their findings.
SceneUses gdj_uses_by_scene(Scenes *scenes, Arena *arena, Str path);
// What a current finding at `path` is about. NULL if it is about no use.
const SceneUse *gdj_use_of_finding(Scenes *scenes, Str path, const Finding *finding);
// The paths of the scenes whose findings this update may have changed. After the start, all of them.
StrVec gdj_changed_scenes(const Scenes *scenes);

// Whether it is written as `jvm://` and a registered name.
bool gdj_is_virtual(const SavedValue *path);
// Of the file that holds the span: the scene's, unless a track is in a file of its own.
Str gdj_use_path(const SceneUse *use);
// In the mode shown. NULL unless the link's status is LINK_CLASS.
const ScriptApi *gdj_link_api(const ScriptLink *link);
// KIND_CLASS for the first three kinds.
DeclarationKind gdj_used_kind(UseKind kind);
// The `member` of a use's findings: its name, or nothing for those kinds.
Str gdj_member_in_findings(const SceneUse *use);
// The member of that name, selected or not. NULL if there is none.
const ApiMember *gdj_used_member(const SceneUse *use);
// The one selected member whose name is a slip or two away, unless the section saves it too. NULL if none is.
const ApiMember *gdj_near_miss(const SceneUse *use);

// Among more members or keys than this, none is guessed at by its spelling.
enum { MOST_COMPARED_MEMBERS = 500 };
bool gdj_is_near_miss(Str written, Str name);
// Whether the key's value could be given to this selected property.
bool gdj_value_suits(const SceneUse *key, const ApiMember *property);
// Of a Byte, Short or Int. 0 for any other type.
int64_t gdj_largest_of(const ApiType *type);
// Whether it is an integer that a type with this largest value cannot hold.
bool gdj_is_beyond(Arena *arena, const SavedValue *value, int64_t largest);
// Whether the connection's arguments could be given to this selected function.
bool gdj_arguments_suit(const SceneUse *method, const ApiMember *function);
// Whether this member of the use's class is one of the engine's virtual functions.
bool gdj_overrides_engine(const SceneUse *use, const ApiMember *member);
// False only if the node's type certainly does not fit the script's base.
bool gdj_node_suits(const SceneNode *node, const ScriptApi *api);
// Before 0.17: the path on disk of the .gdj that a build writes for `api`, going by where `old` had its own.
Str gdj_future_gdj(Arena *arena, const ScriptLink *old, const ScriptApi *api);

// -- Files.

Str gdj_scene_path(const SceneFile *scene);
GodotRoot *gdj_scene_root(const SceneFile *scene);
// NULL if there is no such scene. The keys of project.godot's SECTION_INPUT are the input actions.
const Scene *gdj_scene_at(Scenes *scenes, Str path);

// -- Nodes.

// Follows a path such as `../%Hud/Score`. NULL if it leads nowhere, or where gdjls cannot see.
SceneNode *gdj_node_at(SceneNode *from, Str path);
// With those from other scenes.
SceneNodes gdj_node_children(Arena *arena, SceneNode *node);
// Those that `%name` finds from `node`.
SceneNodes gdj_unique_nodes(Arena *arena, SceneNode *node);
#endif
