// Finds uses by their class, member or file.
#include "analysis/scenes/lists.h"
#include "analysis/scenes/world.h"

#include <stdlib.h>

typedef struct Query {
    Arena *arena;
    void (*ask_scene)(struct Query *query, const SceneFile *file);
    Str subject;
    Map seen; // Scenes, by path.
    SceneUses uses;
} Query;

static void ask_once(Query *query, const SceneFile *file) {
    if (!file || gdj_map_get(&query->seen, file->path))
        return;
    gdj_map_put(query->arena, &query->seen, file->path, file);
    query->ask_scene(query, file);
}

static int compare_uses(const void *a, const void *b) {
    const SceneUse *left = *(const SceneUse *const *)a, *right = *(const SceneUse *const *)b;
    Str first = gdj_use_path(left), second = gdj_use_path(right);
    int order = first.data == second.data ? 0 : gdj_str_compare(first, second);
    order = order ? order : (left->span.start > right->span.start) - (left->span.start < right->span.start);
    return order ? order : gdj_str_compare(left->scene->path, right->scene->path);
}

static SceneUses ask_watchers(Scenes *scenes, Query *query, Str topic) {
    VEC_EACH_VALUE (world, scenes->worlds)
        for (const Watch *watch = gdj_watchers(&world->topics, topic); watch; watch = watch->next)
            ask_once(query, watch->scene);
    if (query->uses.count)
        qsort((void *)query->uses.items, query->uses.count, sizeof(const SceneUse *), compare_uses);
    return query->uses;
}

static Arena *arena_of(LazyIndex *index) {
    return index->arena = index->arena ? index->arena : gdj_arena_new();
}

// -- By class. A scene may use thousands of classes, so it is not searched for each.

typedef VEC(const SceneUses *) UsesByScript;

// The index outlasts the APIs, so it copies their names.
static void list_under_class(Arena *arena, Map *by_class, Str name, const SceneUses *uses) {
    UsesByScript *lists = gdj_list_at(arena, by_class, gdj_str_copy(arena, name));
    VEC_PUSH(arena, *lists, uses);
}

static const Map *scene_by_class(const SceneFile *file) {
    LazyIndex *index = &file->world->scenes->uses_by_scene;
    Map *by_class = gdj_map_get(&index->map, file->path), by_script = {0};
    if (by_class)
        return by_class;
    Arena *arena = arena_of(index);
    by_class = NEW(arena, Map);
    gdj_map_put(arena, &index->map, file->path, by_class);
    VEC_EACH (use, file->uses) {
        SceneUses *uses =
            gdj_list_at(arena, &by_script, (Str){(const char *)&use->use.script, sizeof(const ScriptLink *)});
        VEC_PUSH(arena, *uses, &use->use);
        const ScriptApi *api = uses->count == 1 ? gdj_link_api(use->use.script) : NULL;
        if (!api)
            continue;
        list_under_class(arena, by_class, api->qualified_name, uses);
        VEC_EACH (ancestor, api->ancestors)
            list_under_class(arena, by_class, *ancestor, uses);
    }
    return by_class;
}

static void add_uses_of_class(Query *query, const SceneFile *file) {
    const UsesByScript *lists = gdj_map_get(scene_by_class(file), query->subject);
    for (uint32_t i = 0; lists && i < lists->count; i++)
        VEC_EACH_VALUE (use, *lists->items[i])
            VEC_PUSH(query->arena, query->uses, use);
}

SceneUses gdj_uses_of_class(Scenes *scenes, Arena *arena, Str qualified_name) {
    return ask_watchers(scenes, &(Query){arena, add_uses_of_class, .subject = qualified_name},
                        qualified_name);
}

// -- By member

// The uses of one class and its heirs.
typedef struct {
    Map by_name[KIND_FUNCTION + 1]; // To SceneUses.
} MemberUses;

// NULL if there are none, so that half-typed names do not fill the index.
static const MemberUses *class_by_member(Scenes *scenes, Str qualified_name) {
    LazyIndex *index = &scenes->uses_by_class;
    MemberUses *members = gdj_map_get(&index->map, qualified_name);
    if (members)
        return members;
    Arena *scratch = gdj_arena_new();
    SceneUses all = gdj_uses_of_class(scenes, scratch, qualified_name);
    if (all.count) {
        members = NEW(arena_of(index), MemberUses);
        gdj_map_put(index->arena, &index->map, gdj_str_copy(index->arena, qualified_name), members);
    }
    VEC_EACH_VALUE (use, all) {
        SceneUses *uses = gdj_list_at(index->arena, &members->by_name[gdj_used_kind(use->kind)],
                                      gdj_member_in_findings(use));
        VEC_PUSH(index->arena, *uses, use);
    }
    gdj_arena_free(scratch);
    return members;
}

SceneUses gdj_uses_of_member(Scenes *scenes, Str qualified_name, DeclarationKind kind, Str name) {
    const MemberUses *members = class_by_member(scenes, qualified_name);
    const SceneUses *uses = members ? gdj_map_get(&members->by_name[kind], name) : NULL;
    return uses ? *uses : (SceneUses){0};
}

// -- Others

static void add_unlinked_uses(Query *query, const SceneFile *file) {
    VEC_EACH (use, file->uses)
        if (gdj_is_unlinked(use->use.script))
            VEC_PUSH(query->arena, query->uses, &use->use);
}

SceneUses gdj_unlinked_uses(Scenes *scenes, Arena *arena) {
    return ask_watchers(scenes, &(Query){arena, .ask_scene = add_unlinked_uses}, TOPIC_UNLINKED);
}

uint64_t gdj_unlinked_changes(const Scenes *scenes) {
    return scenes->unlinked_changes;
}

static void add_uses_in_file(Query *query, const SceneFile *file) {
    VEC_EACH (use, file->uses)
        if (gdj_str_equal(gdj_use_path(&use->use), query->subject))
            VEC_PUSH(query->arena, query->uses, &use->use);
}

// Only a resource can hold the tracks of another file.
SceneUses gdj_uses_in_file(Scenes *scenes, Arena *arena, Str path) {
    Query query = {arena, add_uses_in_file, .subject = path};
    ask_once(&query, gdj_map_get(&scenes->files_by_path, path));
    return ask_watchers(scenes, &query, gdj_resource_kind(path) == RESOURCE_TEXT ? path : STR(""));
}

SceneUses gdj_uses_by_scene(Scenes *scenes, Arena *arena, Str path) {
    const SceneFile *file = gdj_map_get(&scenes->files_by_path, path);
    SceneUses uses = {0};
    for (uint32_t i = 0; file && i < file->uses.count; i++)
        VEC_PUSH(arena, uses, &file->uses.items[i].use);
    return uses;
}
