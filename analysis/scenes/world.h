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
    size_t fresh_index_size;  // Of the latter, before half-typed names were added.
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
    uint32_t update_count;
    Arena *scratch;                         // For one step of an update.
    LazyIndex uses_by_scene, uses_by_class; // Until a scene is resolved again.
    uint64_t unlinked_changes;              // See gdj_unlinked_changes.
    SceneFiles circular;                    // Those that refer to themselves by way of others.
    uint32_t search_count;                  // For those.
    Map damaged_sources;                    // By path, those with syntax errors.
    uint32_t damaged_count;
};

// The node or resource that a key's value refers to.
typedef struct {
    EngineClass *engine_class;
    const ScriptLink *script;
    bool is_class_exact; // Otherwise it may be of a subclass.
    bool has_no_script;  // In any language.
} Referent;

typedef struct {
    const SceneFile *file;       // The one that holds it.
    Span place;                  // Where its findings go: its own span, or that of the player's library.
    const SavedValue *arguments; // Of a method.
} PlayedTrack;

// A game has several of these for each script, so what few of them need is kept apart.
typedef struct {
    SceneUse use;
    EngineClass *engine_class; // Of its node or resource.
    union {
        const Referent *referent; // Of a key. NULL if its value refers to nothing that is known.
        SceneNode *other_end;     // Of a connection. NULL if that is not known.
        const PlayedTrack *track;
    };
} Use;
typedef VEC(Use) Uses;

// Where its findings go, in its scene.
static inline Span gdj_place_of_use(const Use *use) {
    return gdj_is_track(&use->use) ? use->track->place : use->use.span;
}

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
    SceneFile *scene; // For that of a readable scene, once it is followed, and for a node that instances one.
    bool is_followed;
} SectionTarget;

struct SceneFile {
    World *world;
    Str path;
    bool is_unread, is_outdated;

    Arena *parsed, *next_parsed; // The latter holds an editor's text until the update.
    Str editor_text;             // Its `data` is NULL if the disk counts.
    const Scene *scene;          // NULL if there is no such file.
    Str text;                    // Use gdj_text_of_scene.
    Uid uid;
    Map externals, sub_resources; // Sections by id.

    Arena *resolved;
    Watch *watches;
    SectionTarget *targets; // One for each section.
    SceneNode *root;
    Uses uses;       // In the order of gdj_compare_to_finding.
    Remarks remarks; // In the order of their places, of which each has one at most.
    bool has_unlinked_uses;
    bool instances_itself; // Perhaps by way of others.

    // Only the first by path of the files that refer to each other has these.
    const SceneSection *circular_reference;
    const SceneFile *next_in_circle;

    uint32_t visit, next_section; // See components.c.
    uint32_t searched_in;         // For circular references.
};

static inline Analysis *gdj_analysis_of(const SceneFile *file) {
    return gdj_root_analysis(file->world->root);
}

static inline bool gdj_attaches_by_gdj(const SceneFile *file) {
    return gdj_is_gdj_game(file->world->root);
}

static inline bool gdj_is_unlinked(const ScriptLink *link) {
    return link->status == LINK_MISSING || link->status == LINK_UNBOUND;
}

static inline Arena *gdj_scratch_of(const SceneFile *file) {
    return file->world->scenes->scratch;
}

// So that a query finds the scene by this topic.
static inline Topic *gdj_list_under(SceneFile *file, Str topic) {
    return gdj_watch_topic(&file->world->topics, topic, file->resolved, file, &file->watches);
}

// So that the scene is resolved again when the topic changes. NULL where nothing ever changes.
static inline Topic *gdj_depend_on(SceneFile *file, Str topic) {
    return file->world->scenes->workspace->options.is_live ? gdj_list_under(file, topic) : NULL;
}

static inline SectionTarget *gdj_target_of(const SceneFile *file, const SceneSection *section) {
    return &file->targets[section - file->scene->sections.items];
}

static inline EngineClass *gdj_engine_class_in(const SceneFile *file, Str engine_class) {
    return gdj_engine_class(&file->world->scenes->engine, engine_class);
}

// -- uses.c

// What its spans count in.
Str gdj_text_of_scene(SceneFile *file);

typedef enum { MEMBER_REGISTERED, MEMBER_UNSELECTED, MEMBER_ABSENT, MEMBER_UNKNOWN } Presence;

const ScriptApi *gdj_link_api_in(const ScriptLink *link, Mode mode);
// Whether it is that class of the game, or has it as an ancestor.
bool gdj_descends_from(const ScriptApi *api, Str qualified_name);
// Selected or not. Both accept NULL for `api`.
const ApiMember *gdj_declared_member(const ScriptApi *api, DeclarationKind kind, Str name);
Presence gdj_presence(const ScriptApi *api, const ScriptLink *link, DeclarationKind kind, Str name);

// -- sources.c

// Has `file` watch the sources of a class and its ancestors. False unless all of them parse.
bool gdj_watch_family(SceneFile *file, const ScriptApi *api);
// A digest of all that scenes can tell of a source. Never 0.
uint64_t gdj_source_stamp(const World *world, Str path);
// Has `file` watch the source at `path`. False if that has syntax errors, or cannot be read.
bool gdj_watch_source(SceneFile *file, Str path);
// Whether the class or an ancestor may add signals while the game runs. Any from a library may.
bool gdj_may_add_signals(const ScriptLink *link, const ScriptApi *api);
// Whether an annotation processor, such as Lombok, may give the class members or a constructor.
bool gdj_may_be_processed(const Analysis *analysis, Class *class);
// The qualified name of the class that is, or would be, registered under `name`. Empty if there is none.
// `file` watches that name.
Str gdj_registered_class(SceneFile *file, Str name);
// After a change to the source's headers. Returns the topics of the names that its classes have now.
StrVec gdj_note_classes(World *world, Arena *arena, Str path);
void gdj_drop_index(LazyIndex *index);

// -- links.c. Each has `file` watch what it looks at.

bool gdj_is_jvm_script(Str path);
// NULL unless the path or UID, either of which may be NULL, leads to a JVM script.
ScriptLink *gdj_link_script(SceneFile *file, const SavedValue *path, const SavedValue *uid);
// The text scene or resource that a path or UID in `referrer` leads to. NULL if there is none.
SceneFile *gdj_link_scene(SceneFile *file, const SceneFile *referrer, const SavedValue *path,
                          const SavedValue *uid);
// Where an `ext_resource` leads, if to a text scene or resource. This one watches nothing.
SceneFile *gdj_referred_file(const SceneFile *file, const SceneSection *section);
// As gdj_link_scene, for `ExtResource(id)`.
SceneFile *gdj_link_external(SceneFile *file, const SceneFile *referrer, const SavedValue *reference);
// The section that `ExtResource(id)` or `SubResource(id)` stands for in `file`. NULL for any other value.
const SceneSection *gdj_referred_section(const SceneFile *file, const SavedValue *reference);

// -- cycles.c, order.c, nodes.c, collect.c and tracks.c

// Brings `circular` up to date after a change to these files, and lists in `changed` those that it affects.
void gdj_find_circular_references(Scenes *scenes, const SceneFiles *files);
// The scene's finding about that, if it has one.
void gdj_check_circular_reference(Arena *arena, const SceneFile *file, Findings *findings);
// Resolves these, each after the scenes that it instances.
void gdj_resolve_scenes(const SceneFiles *files);
// Sets `root`, and returns the node of each section that has one, in the order of the file.
SceneNodes gdj_build_nodes(SceneFile *file);
// The script that `script = value` attaches, if it is a JVM script.
const ScriptLink *gdj_attached_script(const SceneFile *file, const SavedValue *value);
void gdj_collect_uses(SceneFile *file);
// Adds `use` with its status, unless it is a member that the engine takes. Returns whether it did.
bool gdj_add_use(SceneFile *file, Use use);
// The order of a scene's uses, against a finding's place and member.
int gdj_compare_to_finding(const Use *use, uint32_t start, Str member);
// `played` is empty for a scene's first player, and grows in the scratch.
void gdj_collect_tracks(SceneNode *player, Map *played);
// By place, for qsort and bsearch.
int gdj_remark_order(const void *a, const void *b);
PRINTF_LIKE(5)
Remark *gdj_add_remark(SceneFile *file, RuleId rule, Severity severity, Span span, const char *format, ...);
#endif
