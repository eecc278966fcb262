#include "analysis/scenes/world.h"

#include <stdlib.h>

DeclarationKind gdj_used_kind(UseKind kind) {
    static const DeclarationKind kinds[] = {[USE_KEY] = KIND_PROPERTY,
                                            [USE_NODE_PATHS] = KIND_PROPERTY,
                                            [USE_SIGNAL] = KIND_SIGNAL,
                                            [USE_METHOD] = KIND_FUNCTION,
                                            [USE_TRACK_PROPERTY] = KIND_PROPERTY,
                                            [USE_TRACK_METHOD] = KIND_FUNCTION};
    return kinds[kind];
}

const ScriptApi *gdj_link_api_in(const ScriptLink *link, Mode mode) {
    return link->status == LINK_CLASS ? gdj_api_named(gdj_analysis_of(link->scene), link->class_name, mode)
                                      : NULL;
}

const ScriptApi *gdj_link_api(const ScriptLink *link) {
    return gdj_link_api_in(link, gdj_analysis_of(link->scene)->mode);
}

const ApiMember *gdj_declared_member(const ScriptApi *api, DeclarationKind kind, Str name) {
    const ApiMember *member = api ? gdj_api_member(&api->members, kind, name) : NULL;
    return member || !api ? member : gdj_api_member(&api->unselected, kind, name);
}

const ApiMember *gdj_used_member(const SceneUse *use) {
    return gdj_declared_member(gdj_link_api(use->script), gdj_used_kind(use->kind), use->name);
}

static bool has_dynamic_properties(const ScriptApi *api) {
    return gdj_declared_member(api, KIND_FUNCTION, STR("_set")) ||
           gdj_declared_member(api, KIND_FUNCTION, STR("_get_property_list"));
}

static bool has_dynamic_signals(const ScriptApi *api, const ScriptLink *link) {
    bool may_add = gdj_may_add_signals(link->scene->world, api->path);
    VEC_EACH (name, api->ancestors) {
        Declaration ancestor = gdj_declaration_named(gdj_analysis_of(link->scene), *name, NULL);
        may_add |=
            ancestor.class && gdj_may_add_signals(link->scene->world, gdj_file_of(ancestor)->source->path);
    }
    return may_add;
}

Presence gdj_presence(const ScriptApi *api, const ScriptLink *link, DeclarationKind kind, Str name) {
    const ApiMember *member = gdj_declared_member(api, kind, name);
    if (member && gdj_is_selected(member->verdict) && !member->is_handler)
        return MEMBER_REGISTERED;
    if (!api || link->is_open || !gdj_is_selected(api->verdict) || api->is_abstract ||
        (member && (gdj_outcome(member->verdict) == OUTCOME_UNKNOWN || member->is_uncertain)) ||
        (kind == KIND_PROPERTY && has_dynamic_properties(api)) ||
        (kind == KIND_SIGNAL && has_dynamic_signals(api, link)))
        return MEMBER_UNKNOWN;
    return member ? MEMBER_UNSELECTED : MEMBER_ABSENT;
}

static bool is_saved_in(const SceneSection *section, Str name) {
    VEC_EACH (key, section->keys)
        if (gdj_str_equal(key->name, name))
            return true;
    return false;
}

// Case and underscores do not count. SIZE_MAX if there are too many for a name of that length.
static size_t slips_between(Str written, Str name) {
    enum { LETTERS_PER_SLIP = 4, MOST_SLIPS = 2 };
    Arena *arena = gdj_arena_new();
    written = gdj_folded_name(arena, written);
    size_t slips = gdj_str_distance(written, gdj_folded_name(arena, name));
    gdj_arena_free(arena);
    return slips <= MOST_SLIPS && slips * LETTERS_PER_SLIP <= written.length ? slips : SIZE_MAX;
}

bool gdj_is_near_miss(Str written, Str name) {
    return slips_between(written, name) != SIZE_MAX;
}

const ApiMember *gdj_near_miss(const SceneUse *use) {
    const ScriptApi *api = gdj_link_api(use->script);
    if (!api)
        return NULL;
    size_t best = SIZE_MAX - 1;
    const ApiMember *nearest = NULL;
    VEC_EACH_VALUE (member, api->members) {
        if (member->kind != gdj_used_kind(use->kind) || member->is_handler)
            continue;
        size_t distance = slips_between(use->name, member->name);
        if (distance > best || (member->kind == KIND_PROPERTY && is_saved_in(use->section, member->name)))
            continue;
        nearest = distance < best ? member : NULL;
        best = distance;
    }
    return nearest;
}

// -- Lists

typedef struct {
    Arena *arena;
    bool (*wants)(const SceneUse *use, Str subject);
    Str subject;
    Map seen; // Scenes, by path.
    SceneUses uses;
} Query;

static void ask_scene(Query *query, const SceneFile *file) {
    if (!file || gdj_map_get(&query->seen, file->path))
        return;
    gdj_map_put(query->arena, &query->seen, file->path, file);
    VEC_EACH (use, file->uses)
        if (!query->wants || query->wants(&use->use, query->subject))
            VEC_PUSH(query->arena, query->uses, &use->use);
}

static int compare_uses(const void *a, const void *b) {
    const SceneUse *left = *(const SceneUse *const *)a, *right = *(const SceneUse *const *)b;
    int order = gdj_str_compare(left->path, right->path);
    order = order ? order : (left->span.start > right->span.start) - (left->span.start < right->span.start);
    return order ? order : gdj_str_compare(left->scene->path, right->scene->path);
}

static SceneUses answer(Query *query) {
    if (query->uses.count)
        qsort((void *)query->uses.items, query->uses.count, sizeof(const SceneUse *), compare_uses);
    return query->uses;
}

static SceneUses ask_watchers(Scenes *scenes, Query *query, Str topic) {
    VEC_EACH (world, scenes->worlds)
        for (const Watch *watch = gdj_watchers(&(*world)->topics, topic); watch; watch = watch->next)
            ask_scene(query, watch->scene);
    return answer(query);
}

bool gdj_descends_from(const ScriptApi *api, Str qualified_name) {
    VEC_EACH (ancestor, api->ancestors)
        if (gdj_str_equal(*ancestor, qualified_name))
            return true;
    return gdj_str_equal(api->qualified_name, qualified_name);
}

static bool is_of_class(const SceneUse *use, Str qualified_name) {
    const ScriptApi *api = gdj_link_api(use->script);
    return api && gdj_descends_from(api, qualified_name);
}

SceneUses gdj_uses_of_class(Scenes *scenes, Arena *arena, Str qualified_name) {
    return ask_watchers(scenes, &(Query){arena, is_of_class, .subject = qualified_name}, qualified_name);
}

static bool is_unlinked(const SceneUse *use, Str subject) {
    (void)subject;
    return use->script->status == LINK_MISSING || use->script->status == LINK_UNBOUND;
}

SceneUses gdj_unlinked_uses(Scenes *scenes, Arena *arena) {
    return ask_watchers(scenes, &(Query){arena, .wants = is_unlinked}, TOPIC_UNLINKED);
}

static bool is_in_file(const SceneUse *use, Str path) {
    return gdj_str_equal(use->path, path);
}

SceneUses gdj_uses_in_file(Scenes *scenes, Arena *arena, Str path) {
    Query query = {arena, is_in_file, .subject = path};
    ask_scene(&query, gdj_map_get(&scenes->files_by_path, path));
    return gdj_resource_kind(path) == RESOURCE_TEXT ? ask_watchers(scenes, &query, path) : answer(&query);
}

SceneUses gdj_uses_by_scene(Scenes *scenes, Arena *arena, Str path) {
    Query query = {.arena = arena};
    ask_scene(&query, gdj_map_get(&scenes->files_by_path, path));
    return answer(&query);
}

StrVec gdj_changed_scenes(const Scenes *scenes) {
    return scenes->changed;
}

Str gdj_scene_path(const SceneFile *scene) {
    return scene->path;
}

GodotRoot *gdj_scene_root(const SceneFile *scene) {
    return scene->world->root;
}

const Scene *gdj_scene_at(Scenes *scenes, Str path) {
    const SceneFile *file = gdj_map_get(&scenes->files_by_path, path);
    return file ? file->scene : NULL;
}
