// Works out which class a scene meant by a path, UID or name that leads nowhere now.
#include "analysis/freshness/freshness.h"
#include "analysis/project/disk.h"
#include "analysis/registration/exposure.h"
#include "analysis/scenes/rename_parts.h"

// Among more scripts than this, a name that is one slip away means nothing.
enum { MOST_NEIGHBOURS = 64 };

typedef struct {
    Map files; // The paths of sources and .gdj files, by their names without the extension.
    Map built; // The names of built classes, by each UID, `jvm://` name or file name that may mean them.
} ScriptIndex;

typedef struct {
    Renames *renames;
    Arena *arena;
    const ScriptLink *link;
    SceneUses uses;
    GodotRoot *root;
    Analysis *analysis;
    const ScriptIndex *index;
    Str stem;
    ScriptApis namesakes; // The classes in files with that stem.
} Search;

// Classes to choose from.
typedef struct {
    Map by_name;
    Map by_likeness; // To ScriptApis.
} Pool;

static void index_built(Arena *arena, ScriptIndex *index, Str key, const ScriptApi *api) {
    StrVec *names = gdj_list_at(arena, &index->built, key);
    VEC_PUSH(arena, *names, gdj_str_copy(arena, api->qualified_name));
}

static void index_build(Renames *renames, GodotRoot *root, ScriptIndex *index) {
    static const char *const files[] = {"a.kt", "a.java", "a.scala", "a.gdj"};
    Arena *arena = renames->index_arena;
    const Module *module = gdj_root_analysis(root)->module;
    ScriptApis built = gdj_last_built_apis(renames->arena, renames->workspace, module);
    VEC_EACH (api, built) {
        Str name = (*api)->qualified_name;
        index_built(arena, index, gdj_str_concat(arena, STR(JVM_SCHEME), (*api)->registered_name), *api);
        index_built(arena, index, gdj_str_copy(arena, gdj_str_after_last(name, '.')), *api);
        for (size_t i = 0; i < COUNT_OF(files); i++)
            index_built(arena, index, gdj_uid_text(arena, gdj_script_uid(name, gdj_str(files[i]))), *api);
    }
}

static void index_files(Arena *arena, ScriptIndex *index, Resources files) {
    VEC_EACH (file, files) {
        StrVec *paths = gdj_list_at(arena, &index->files, gdj_file_stem((*file)->path));
        VEC_PUSH(arena, *paths, (*file)->path);
    }
}

static const ScriptIndex *index_of(Renames *renames, GodotRoot *root) {
    Arena *arena = renames->index_arena;
    ScriptIndex *index = gdj_map_get(&renames->indexes, gdj_root_path(root));
    if (index)
        return index;
    index = NEW(arena, ScriptIndex);
    gdj_map_put(arena, &renames->indexes, gdj_root_path(root), index);
    index_files(arena, index, gdj_resources_of_kind(root, RESOURCE_SOURCE));
    index_files(arena, index, gdj_resources_of_kind(root, RESOURCE_GDJ));
    if (!gdj_is_gdj_game(root))
        index_build(renames, root, index);
    return index;
}

static StrVec strings_at(const Map *map, Str key) {
    const StrVec *strings = gdj_map_get(map, key);
    return strings ? *strings : (StrVec){0};
}

static void add_class(const Search *search, ScriptApis *classes, const ScriptApi *api) {
    if (!api || classes->count > MOST_CHOICES || !gdj_is_selected(api->verdict) || api->is_abstract ||
        !gdj_can_link(search->renames, search->link, api))
        return;
    VEC_EACH (other, *classes)
        if (*other == api)
            return;
    VEC_PUSH(search->arena, *classes, api);
}

static const ScriptApi *class_named(const Search *search, Str name) {
    return gdj_api_named(search->analysis, name, search->analysis->mode);
}

static ScriptApis classes_at(const Search *search, Str path) {
    const Resource *resource = gdj_resource_at(search->root, path);
    ScriptApis classes = gdj_apis_at(search->arena, search->analysis, path);
    const ScriptApi *listed =
        resource && resource->kind == RESOURCE_GDJ ? class_named(search, gdj_scanned_name(resource)) : NULL;
    if (listed)
        VEC_PUSH(search->arena, classes, listed);
    return classes;
}

static void add_to_pool(const Search *search, Pool *pool, Str path) {
    Arena *arena = search->arena;
    VEC_EACH (api, classes_at(search, path)) {
        uint64_t *likeness = NEW(arena, uint64_t);
        *likeness = gdj_likeness(*api);
        ScriptApis *alike = gdj_list_at(arena, &pool->by_likeness, gdj_number_key(likeness));
        VEC_PUSH(arena, *alike, *api);
        gdj_map_put(arena, &pool->by_name, (*api)->qualified_name, *api);
    }
}

// Before 0.17 a build leaves a .gdj for each class.
static bool is_new_since_build(const Search *search, const Resource *source) {
    if (gdj_is_gdj_game(search->root)) {
        StrVec namesakes = strings_at(&search->index->files, gdj_file_stem(source->path));
        return gdj_resource_kind(VEC_LAST(namesakes)) != RESOURCE_GDJ;
    }
    Str name = gdj_scanned_name(source);
    return search->index->built.count && name.length &&
           !gdj_last_built_api(search->renames->workspace, search->analysis->module, name);
}

// The classes in the sources that have come since the editor started, or else since the last build.
static const Pool *new_classes(const Search *search, bool is_remembered) {
    void **answer = gdj_answer(search->renames, search->root, "pool %d", is_remembered);
    if (*answer)
        return *answer;
    Pool *pool = *answer = NEW(search->arena, Pool);
    if (is_remembered) {
        VEC_EACH (path, *gdj_new_sources(search->renames->memory, search->root))
            add_to_pool(search, pool, *path);
    } else {
        VEC_EACH (source, gdj_resources_of_kind(search->root, RESOURCE_SOURCE))
            if (is_new_since_build(search, *source))
                add_to_pool(search, pool, (*source)->path);
    }
    return pool;
}

static bool is_attached(const Search *search, const ScriptApi *api) {
    VEC_EACH (use, gdj_uses_of_member(search->renames->scenes, api->qualified_name, KIND_CLASS, STR("")))
        if ((*use)->kind == USE_SCRIPT && gdj_str_equal((*use)->script->class_name, api->qualified_name))
            return true;
    return false;
}

// Whether it fits each node, and has some of what the scenes ask of it.
static bool suits_uses(const Search *search, const ScriptApi *api) {
    bool needs_member = false, has_member = false;
    VEC_EACH (item, search->uses) {
        const SceneUse *use = *item;
        DeclarationKind kind = gdj_used_kind(use->kind);
        if (use->kind == USE_SCRIPT && use->node && !gdj_node_suits(use->node, api))
            return false;
        needs_member |= kind != KIND_CLASS;
        has_member |= kind != KIND_CLASS && gdj_api_member(&api->members, kind, use->name);
    }
    return has_member || !needs_member;
}

static bool declares_something(const ScriptApi *api) {
    VEC_EACH_VALUE (member, api->members)
        if (gdj_may_succeed(member, member->kind) && gdj_str_equal(*member->owner, api->qualified_name))
            return true;
    return false;
}

// -- What the class was

typedef struct {
    bool is_known, is_remembered;
    Str name;
    uint64_t likeness;
} Past;

Outline gdj_outline_at(Renames *renames, const ScriptLink *link) {
    Str text;
    bool is_read = link->status != LINK_MISSING && gdj_resource_kind(link->file) == RESOURCE_GDJ &&
                   !gdj_read_file(renames->arena, link->file, &text);
    return is_read ? gdj_outline_of_gdj(renames->arena, text) : (Outline){0};
}

Str gdj_written_stem(const ScriptLink *link) {
    return link->path ? gdj_file_stem(gdj_saved_text(link->path)) : STR("");
}

// The one class of the last build that the link may mean, or NULL. A file name or UID means none that is
// still there.
static const ScriptApi *built_class(Renames *renames, GodotRoot *root, const ScriptLink *link) {
    const Map *built = &index_of(renames, root)->built;
    if (built->count == 0)
        return NULL;
    bool is_virtual = link->path && link->file.length == 0;
    Uid uid = link->uid ? gdj_uid_from_text(gdj_saved_text(link->uid)) : NO_UID;
    Str key = is_virtual      ? gdj_str_concat(renames->arena, STR(JVM_SCHEME), gdj_written_stem(link))
              : uid == NO_UID ? gdj_written_stem(link)
                              : gdj_uid_text(renames->arena, uid);
    Str found = STR("");
    VEC_EACH (name, strings_at(built, key)) {
        if (!is_virtual && gdj_files_named(root, *name).count)
            continue;
        if (found.length)
            return NULL;
        found = *name;
    }
    return found.length ? gdj_last_built_api(renames->workspace, gdj_root_analysis(root)->module, found)
                        : NULL;
}

static Past past_of(Renames *renames, const ScriptLink *link) {
    const ClassHistory *history = gdj_history_of_link(renames->memory, link);
    if (history)
        return (Past){true, true, history->name, history->likeness};
    const ScriptApi *built = built_class(renames, gdj_scene_root(link->scene), link);
    if (built)
        return (Past){true, false, built->qualified_name, gdj_likeness(built)};
    Outline listed = gdj_outline_at(renames, link);
    return (Past){listed.engine_class.length > 0, false, link->class_name, gdj_outline_likeness(&listed)};
}

// -- Clues. Each way to certainty below needs one of them.

typedef enum { CLUE_STEM, CLUE_FOLDER, CLUE_NAME } ClueKind;

static void add_clue(Arena *arena, Clues *clues, uint64_t clue) {
    VEC_EACH (other, *clues)
        if (*other == clue)
            return;
    VEC_PUSH(arena, *clues, clue);
}

static void add_file_clues(Arena *arena, Clues *clues, Str stem, Str path) {
    add_clue(arena, clues, gdj_str_hash(CLUE_STEM, stem));
    add_clue(arena, clues, gdj_str_hash(CLUE_FOLDER, gdj_path_parent(path)));
}

Clues gdj_clues_of_link(Renames *renames, const ScriptLink *link) {
    Clues clues = {0};
    add_file_clues(renames->arena, &clues, gdj_written_stem(link), link->file);
    Past past = past_of(renames, link);
    if (past.is_known) {
        add_clue(renames->arena, &clues, gdj_str_hash(CLUE_NAME, past.name));
        add_clue(renames->arena, &clues, past.likeness);
    }
    return clues;
}

Clues gdj_clues_of_class(Renames *renames, GodotRoot *root, const ScriptApi *api) {
    Clues clues = {0};
    add_file_clues(renames->arena, &clues, gdj_file_stem(api->path), api->path);
    VEC_EACH (file, gdj_files_named(root, api->qualified_name))
        add_file_clues(renames->arena, &clues, gdj_file_stem((*file)->path), (*file)->path);
    add_clue(renames->arena, &clues, gdj_str_hash(CLUE_NAME, api->qualified_name));
    add_clue(renames->arena, &clues, gdj_likeness(api));
    return clues;
}

// -- Fates

static ClassFate fate_by_past(const Search *search, Past past, const Pool *arrived) {
    ClassFate fate = {0};
    add_class(search, &fate.classes, class_named(search, past.name));
    VEC_EACH (api, fate.classes.count ? (ScriptApis){0} : search->namesakes)
        if (gdj_map_get(&arrived->by_name, (*api)->qualified_name) && gdj_likeness(*api) == past.likeness)
            add_class(search, &fate.classes, *api);
    if (fate.classes.count)
        return (ClassFate){fate.classes, fate.classes.count == 1};
    const ScriptApis *alike = gdj_map_get(&arrived->by_likeness, gdj_number_key(&past.likeness));
    for (uint32_t i = 0; alike && i < alike->count && fate.classes.count <= MOST_CHOICES; i++)
        add_class(search, &fate.classes, alike->items[i]);
    fate.is_sure = fate.classes.count == 1 && declares_something(fate.classes.items[0]) &&
                   !is_attached(search, fate.classes.items[0]);
    return fate;
}

// As after a conversion from Java to Kotlin, which changes the UID only through the extension.
static ClassFate fate_by_uid(const Search *search) {
    const ScriptLink *link = search->link;
    ClassFate fate = {0};
    Uid uid =
        link->uid && !gdj_is_gdj_game(search->root) ? gdj_uid_from_text(gdj_saved_text(link->uid)) : NO_UID;
    VEC_EACH (api, search->namesakes)
        if (uid != NO_UID && gdj_script_uid((*api)->qualified_name, link->file) == uid)
            add_class(search, &fate.classes, *api);
    fate.is_sure = fate.classes.count == 1;
    return fate;
}

// The scripts beside the missing file that no scene attaches.
static ScriptApis unattached_neighbours(const Search *search) {
    Arena *arena = search->arena;
    Str folder = gdj_path_parent(search->link->file);
    void **answer = gdj_answer(search->renames, search->root, "unattached %.*s", STR_ARG(folder));
    if (*answer)
        return *(ScriptApis *)*answer;
    ScriptApis *classes = *answer = NEW(arena, ScriptApis);
    VEC_EACH (name, folder.length ? gdj_names_in_folder(arena, search->root, folder) : (StrVec){0})
        VEC_EACH (api, classes_at(search, gdj_path_join(arena, folder, *name)))
            if (classes->count <= MOST_NEIGHBOURS && !is_attached(search, *api))
                VEC_PUSH(arena, *classes, *api);
    classes->count = classes->count <= MOST_NEIGHBOURS ? classes->count : 0;
    return *classes;
}

static ClassFate fate_by_folder(const Search *search) {
    Arena *scratch = gdj_arena_new();
    ScriptApis respelt = {0}, others = {0};
    Str written = gdj_snake_case(scratch, search->stem);
    VEC_EACH (api, unattached_neighbours(search)) {
        Str name = gdj_snake_case(scratch, gdj_str_after_last((*api)->qualified_name, '.'));
        bool is_respelt = gdj_is_respelling(written, name);
        if (suits_uses(search, *api))
            add_class(search, is_respelt ? &respelt : &others, *api);
    }
    gdj_arena_free(scratch);
    if (respelt.count)
        return (ClassFate){respelt, respelt.count == 1};
    return (ClassFate){.classes = others.count <= MOST_CHOICES ? others : (ScriptApis){0}};
}

ClassFate gdj_class_fate(Renames *renames, SceneUses uses) {
    const ScriptLink *link = uses.items[0]->script;
    GodotRoot *root = gdj_scene_root(link->scene);
    Search search = {renames,
                     renames->arena,
                     link,
                     uses,
                     root,
                     gdj_root_analysis(root),
                     index_of(renames, root),
                     .stem = gdj_written_stem(link)};
    VEC_EACH (path, strings_at(&search.index->files, search.stem))
        VEC_EACH (api, search.namesakes.count <= MOST_CHOICES ? classes_at(&search, *path) : (ScriptApis){0})
            add_class(&search, &search.namesakes, *api);
    ClassFate fate = fate_by_uid(&search);
    Past past = fate.classes.count ? (Past){0} : past_of(renames, link);
    const Pool *arrived = past.is_known ? new_classes(&search, past.is_remembered) : NULL;
    fate = arrived ? fate_by_past(&search, past, arrived) : fate;
    if (fate.classes.count)
        return fate;
    // Only a name is left to go by, and a class that was there beside the missing one is another.
    ScriptApis namesakes = search.namesakes;
    fate = namesakes.count ? (ClassFate){namesakes, namesakes.count == 1} : fate_by_folder(&search);
    fate.is_sure = fate.is_sure && !is_attached(&search, fate.classes.items[0]) &&
                   suits_uses(&search, fate.classes.items[0]) &&
                   (!arrived || gdj_map_get(&arrived->by_name, fate.classes.items[0]->qualified_name));
    return fate;
}
