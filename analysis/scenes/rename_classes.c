// Works out which class a scene meant by a path, UID or name that leads nowhere now.
#include "analysis/freshness/freshness.h"
#include "analysis/project/disk.h"
#include "analysis/registration/exposure.h"
#include "analysis/scenes/rename_parts.h"

// Among more scripts than this, a name that is one slip away means nothing.
enum { MOST_NEIGHBOURS = 64 };

typedef struct {
    Map files;      // The paths of sources and .gdj files, by their names without the extension.
    Map built;      // The names of built classes, by each UID, `jvm://` name or file name that may mean them.
    StrVec arrived; // The sources with a class that the last build did not have.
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
    ScriptApis all;
    Map by_name;
} Pool;

static Str stem_of(Str path) {
    return gdj_str_before_last(gdj_path_name(path), '.');
}

static StrVec *list_at(Arena *arena, Map *map, Str key) {
    MapEntry *entry = gdj_map_entry(arena, map, key);
    return entry->value = entry->value ? entry->value : NEW(arena, StrVec);
}

static void index_built(Arena *arena, ScriptIndex *index, Str key, const ScriptApi *api) {
    StrVec *names = list_at(arena, &index->built, key);
    VEC_PUSH(arena, *names, gdj_str_copy(arena, api->qualified_name));
}

static void index_build(Renames *renames, GodotRoot *root, ScriptIndex *index) {
    static const char *const files[] = {"a.kt", "a.java", "a.scala", "a.gdj"};
    Arena *arena = renames->index_arena;
    const Module *module = gdj_root_analysis(root)->module;
    ScriptApis built = gdj_last_built_apis(renames->arena, renames->workspace, module);
    VEC_EACH (api, built) {
        Str name = (*api)->qualified_name;
        index_built(arena, index, gdj_str_concat(arena, STR("jvm://"), (*api)->registered_name), *api);
        if (gdj_files_named(root, name).count)
            continue;
        index_built(arena, index, gdj_str_copy(arena, gdj_str_after_last(name, '.')), *api);
        for (size_t i = 0; i < COUNT_OF(files); i++)
            index_built(arena, index, gdj_uid_text(arena, gdj_script_uid(name, gdj_str(files[i]))), *api);
    }
    VEC_EACH (source, built.count ? gdj_resources_of_kind(root, RESOURCE_SOURCE) : (Resources){0})
        if (gdj_scanned_name(*source).length &&
            !gdj_last_built_api(renames->workspace, module, gdj_scanned_name(*source)))
            VEC_PUSH(arena, index->arrived, (*source)->path);
}

static void index_files(Arena *arena, ScriptIndex *index, Resources files) {
    VEC_EACH (file, files) {
        StrVec *paths = list_at(arena, &index->files, stem_of((*file)->path));
        VEC_PUSH(arena, *paths, (*file)->path);
    }
}

// Before 0.17 a build leaves a .gdj for each class.
static void index_without_gdj(Arena *arena, ScriptIndex *index, GodotRoot *root) {
    VEC_EACH (source, gdj_resources_of_kind(root, RESOURCE_SOURCE)) {
        const StrVec *namesakes = gdj_map_get(&index->files, stem_of((*source)->path));
        if (gdj_resource_kind(VEC_LAST(*namesakes)) != RESOURCE_GDJ)
            VEC_PUSH(arena, index->arrived, (*source)->path);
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
    if (gdj_is_gdj_game(root))
        index_without_gdj(arena, index, root);
    else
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

static const Pool *pool_of(const Search *search, const StrVec *paths) {
    void **answer = gdj_answer(search->renames, search->root, "pool %p", (const void *)paths);
    if (*answer)
        return *answer;
    Pool *pool = *answer = NEW(search->arena, Pool);
    VEC_EACH (path, *paths) {
        VEC_EACH (api, classes_at(search, *path)) {
            VEC_PUSH(search->arena, pool->all, *api);
            gdj_map_put(search->arena, &pool->by_name, (*api)->qualified_name, *api);
        }
    }
    return pool;
}

static bool is_attached(const Search *search, const ScriptApi *api) {
    VEC_EACH (use, gdj_uses_of_class(search->renames->scenes, search->arena, api->qualified_name))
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
        if (gdj_may_succeed(member, member->kind) && gdj_str_equal(member->owner, api->qualified_name))
            return true;
    return false;
}

static ClassFate fate_of_class(const Search *search, Str name, const Outline *before, const Pool *arrived) {
    ClassFate fate = {0};
    add_class(search, &fate.classes, class_named(search, name));
    VEC_EACH (api, fate.classes.count ? (ScriptApis){0} : search->namesakes)
        if (gdj_map_get(&arrived->by_name, (*api)->qualified_name) && gdj_has_outline(*api, before))
            add_class(search, &fate.classes, *api);
    if (fate.classes.count)
        return (ClassFate){fate.classes, fate.classes.count == 1};
    VEC_EACH (api, arrived->all)
        if (gdj_has_outline(*api, before))
            add_class(search, &fate.classes, *api);
    fate.is_sure = fate.classes.count == 1 && declares_something(fate.classes.items[0]) &&
                   !is_attached(search, fate.classes.items[0]);
    return fate;
}

static StrVec built_names(const Search *search) {
    const ScriptLink *link = search->link;
    Uid uid = link->uid ? gdj_uid_from_text(link->uid->text) : NO_UID;
    if (link->path && link->file.length == 0)
        return strings_at(&search->index->built, gdj_str_concat(search->arena, STR("jvm://"), search->stem));
    return strings_at(&search->index->built, uid == NO_UID ? search->stem : gdj_uid_text(search->arena, uid));
}

// `*arrived` is set if something tells what the class was.
static ClassFate fate_by_history(const Search *search, const Pool **arrived) {
    Renames *renames = search->renames;
    const ClassHistory *history = gdj_history_of_link(renames->memory, search->link);
    if (history) {
        *arrived = pool_of(search, gdj_new_sources(renames->memory, search->root));
        return fate_of_class(search, history->name, &history->outline, *arrived);
    }
    StrVec names = built_names(search);
    const ScriptApi *built =
        names.count == 1 ? gdj_last_built_api(renames->workspace, search->analysis->module, names.items[0])
                         : NULL;
    Outline before =
        built ? gdj_outline_of_build(search->arena, built) : gdj_outline_at(renames, search->link);
    if (!built && !before.engine_class.length)
        return (ClassFate){0};
    *arrived = pool_of(search, &search->index->arrived);
    return fate_of_class(search, built ? built->qualified_name : search->link->class_name, &before, *arrived);
}

// As after a conversion from Java to Kotlin, which changes the UID only through the extension.
static ClassFate fate_by_uid(const Search *search) {
    const ScriptLink *link = search->link;
    ClassFate fate = {0};
    Uid uid = link->uid && !gdj_is_gdj_game(search->root) ? gdj_uid_from_text(link->uid->text) : NO_UID;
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
    VEC_EACH (api, unattached_neighbours(search)) {
        Str name = gdj_snake_case(scratch, gdj_str_after_last((*api)->qualified_name, '.'));
        bool is_respelt = gdj_is_respelling(scratch, gdj_snake_case(scratch, search->stem), name);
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
                     .stem = link->path ? stem_of(link->path->text) : STR("")};
    VEC_EACH (path, strings_at(&search.index->files, search.stem))
        VEC_EACH (api, classes_at(&search, *path))
            add_class(&search, &search.namesakes, *api);
    const Pool *arrived = NULL;
    ClassFate fate = fate_by_uid(&search);
    fate = fate.classes.count ? fate : fate_by_history(&search, &arrived);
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
