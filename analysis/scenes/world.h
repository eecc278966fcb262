// The state behind uses.h. A scene is first parsed, which depends on its text alone, and then resolved
// against scripts and other scenes. Findings are worked out from its uses whenever they are asked for.
#ifndef GDJ_WORLD_H
#define GDJ_WORLD_H
#include "analysis/scenes/engine.h"
#include "analysis/scenes/topics.h"

typedef VEC(SceneFile *) SceneFiles;

// A map that is built when it is first needed, and dropped whole.
typedef struct {
    Arena *arena;
    Map map;
} LazyIndex;

// The scenes under one project.godot.
typedef struct {
    Scenes *scenes;
    GodotRoot *root;
    Topics topics;
    LazyIndex paths_by_uid, classes_by_registered_name;
    const Analysis *analysis; // These are only compared with those of the next update.
    uint64_t header_changes, build_id;
    bool is_listed, has_new_files;
} World;

struct Scenes {
    Arena *arena;
    Workspace *workspace;
    Engine engine;
    VEC(World *) worlds;
    Map files_by_path, folders; // The folders are those with a scene somewhere below.
    SceneFiles files, unread, outdated;
    StrVec changed;
    Map damaged_sources; // By path, those with syntax errors.
    uint32_t damaged_count;
};

typedef enum {
    ORDER_UNKNOWN, // The section has no `script` line.
    ORDER_BEFORE_SCRIPT,
    ORDER_DEFERRED, // It is written before the script, which may get the value all the same.
    ORDER_AFTER_SCRIPT,
} KeyOrder;

typedef struct {
    SceneUse use;
    Span place;                // Where its findings go, in its scene.
    EngineClass *engine_class; // Of its node or resource.
    // Of a key:
    KeyOrder order;
    bool is_node_reference;         // It is listed in `node_paths`.
    bool is_unsure;                 // The source of its enum has syntax errors.
    EngineClass *value_class;       // Of the node or resource that its value refers to.
    bool is_class_exact;            // Otherwise that may be a subclass.
    const ScriptLink *value_script; // Of the same.
    bool value_has_no_script;       // In any language.
    // Of a connection or a method track:
    SceneNode *from, *to;
    const SavedValue *arguments;
    bool sets_part; // A track sets something within the property.
} Use;
typedef VEC(Use) Uses;

// A connection's end that a script put on the node further out has to serve.
typedef struct Wire {
    const struct Wire *older;
    const SceneFile *scene;
    const SceneEntry *entry;
    DeclarationKind kind;
} Wire;

// A finding that needs no script, with the text that mends it, if any does.
typedef struct {
    Finding finding;
    Str replacement;
} Remark;
typedef VEC(Remark) Remarks;

#define WRONG_CASE_FORMAT                                                                                    \
    "the file is `%.*s`, in other letter case, so this path fails on Linux and in exports; write it so"

typedef struct {
    ScriptLink *script; // For the `ext_resource` of a JVM script.
    SceneFile *scene;   // For a node that is an instance of a readable scene.
} SectionTarget;

struct SceneFile {
    World *world;
    Str path;
    bool is_unread, is_outdated;

    Arena *parsed, *next_parsed; // The latter holds an editor's text until the update.
    Str editor_text;             // Its `data` is NULL if the disk counts.
    const Scene *scene;          // NULL if there is no such file.
    Uid uid;
    Map externals, sub_resources; // Sections by id.

    Arena *resolved;
    Watch *watches;
    SectionTarget *targets; // One for each section.
    SceneNode *root;
    Uses uses; // In the order of their places.
    Remarks remarks;
    uint32_t visit, next_section; // See order.c.
};

static inline Analysis *gdj_analysis_of(const SceneFile *file) {
    return gdj_root_analysis(file->world->root);
}

static inline bool gdj_attaches_by_gdj(const SceneFile *file) {
    return gdj_target_has(gdj_target(gdj_analysis_of(file)->module->target), TRAIT_ATTACHES_BY_GDJ);
}

static inline Topic *gdj_depend_on(SceneFile *file, Str topic) {
    return gdj_watch_topic(&file->world->topics, topic, file->resolved, file, &file->watches);
}

static inline SectionTarget *gdj_target_of(const SceneFile *file, const SceneSection *section) {
    return &file->targets[section - file->scene->sections.items];
}

static inline EngineClass *gdj_engine_class_in(const SceneFile *file, Str engine_class) {
    return gdj_engine_class(&file->world->scenes->engine, engine_class);
}

// -- uses.c

typedef enum { MEMBER_REGISTERED, MEMBER_UNSELECTED, MEMBER_ABSENT, MEMBER_UNKNOWN } Presence;

const ScriptApi *gdj_link_api_in(const ScriptLink *link, Mode mode);
// Whether it is that class of the game, or has it as an ancestor.
bool gdj_descends_from(const ScriptApi *api, Str qualified_name);
// Selected or not. Both accept NULL for `api`.
const ApiMember *gdj_declared_member(const ScriptApi *api, DeclarationKind kind, Str name);
Presence gdj_presence(const ScriptApi *api, const ScriptLink *link, DeclarationKind kind, Str name);

// -- sources.c

// A digest of all that scenes can tell of a source. Never 0.
uint64_t gdj_source_stamp(const World *world, Str path);
// Has `file` watch the source at `path`. False if that has syntax errors, or cannot be read.
bool gdj_watch_source(SceneFile *file, Str path);
// Whether the source at `path` may add signals while the game runs. So may a library.
bool gdj_may_add_signals(const World *world, Str path);
// Whether an annotation processor, such as Lombok, may give the class members or a constructor.
bool gdj_may_be_processed(const Analysis *analysis, Class *class);
// The qualified name of the class that is, or would be, registered under `name`. Empty if there is none.
Str gdj_registered_class(World *world, Str name);
void gdj_drop_index(LazyIndex *index);

// -- links.c. Each has `file` watch what it looks at.

bool gdj_is_jvm_script(Str path);
// NULL unless the path or UID, either of which may be NULL, leads to a JVM script.
ScriptLink *gdj_link_script(SceneFile *file, const SavedValue *path, const SavedValue *uid);
// The text scene or resource that a path or UID in `referrer` leads to. NULL if there is none.
SceneFile *gdj_link_scene(SceneFile *file, const SceneFile *referrer, const SavedValue *path,
                          const SavedValue *uid);
// The same for `ExtResource(id)`.
SceneFile *gdj_link_external(SceneFile *file, const SceneFile *referrer, const SavedValue *reference);
// The section that `ExtResource(id)` or `SubResource(id)` stands for in `file`. NULL for any other value.
const SceneSection *gdj_referred_section(const SceneFile *file, const SavedValue *reference);
// NULL if there is no such entry.
const SavedValue *gdj_saved_value(const SceneEntries *entries, const char *name);

// -- order.c, nodes.c, collect.c and tracks.c

// Resolves these, each after the scenes that it instances.
void gdj_resolve_scenes(const SceneFiles *files);
// Sets `root`, and returns the node of each section that has one, in the order of the file.
SceneNodes gdj_build_nodes(SceneFile *file);
// The script that `script = value` attaches, if it is a JVM script.
const ScriptLink *gdj_attached_script(const SceneFile *file, const SavedValue *value);
void gdj_collect_uses(SceneFile *file);
// Adds `use` with its status, unless it is a member that the engine takes. Returns whether it did.
bool gdj_add_use(SceneFile *file, Use use);
void gdj_collect_tracks(SceneNode *player);
PRINTF_LIKE(5)
Remark *gdj_add_remark(SceneFile *file, RuleId rule, Severity severity, Span span, const char *format, ...);
#endif
