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

Str gdj_member_in_findings(const SceneUse *use) {
    return gdj_used_kind(use->kind) == KIND_CLASS ? STR("") : use->name;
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

Presence gdj_presence(const ScriptApi *api, const ScriptLink *link, DeclarationKind kind, Str name) {
    const ApiMember *member = gdj_declared_member(api, kind, name);
    if (member && gdj_is_selected(member->verdict) && !member->is_handler)
        return MEMBER_REGISTERED;
    if (!api || link->is_open || !gdj_is_selected(api->verdict) || api->is_abstract ||
        (member && (gdj_outcome(member->verdict) == OUTCOME_UNKNOWN || member->is_uncertain)) ||
        (kind == KIND_PROPERTY && has_dynamic_properties(api)) ||
        (kind == KIND_SIGNAL && gdj_may_add_signals(link, api)))
        return MEMBER_UNKNOWN;
    return member ? MEMBER_UNSELECTED : MEMBER_ABSENT;
}

static bool end_alike(Str a, Str b) {
    return a.length && b.length && a.data[a.length - 1] == b.data[b.length - 1];
}

// Case and underscores do not count. SIZE_MAX if there are too many for a name of that length.
static size_t slips_between(Str written, Str name) {
    enum { LETTERS_PER_SLIP = 4, MOST_SLIPS = 2 };
    FoldedName first, second;
    Str a = gdj_fold_name(written, &first), b = gdj_fold_name(name, &second);
    if (a.length == 0 || a.length > b.length + MOST_SLIPS || b.length > a.length + MOST_SLIPS)
        return SIZE_MAX;
    size_t letters = a.length;
    for (; end_alike(a, b); b.length--)
        a.length--;
    for (; a.length && b.length && a.data[0] == b.data[0]; b = gdj_str_from(b, 1))
        a = gdj_str_from(a, 1);
    size_t slips = gdj_str_distance(a, b);
    return slips <= MOST_SLIPS && slips * LETTERS_PER_SLIP <= letters ? slips : SIZE_MAX;
}

bool gdj_is_near_miss(Str written, Str name) {
    return slips_between(written, name) != SIZE_MAX;
}

const ApiMember *gdj_near_miss(const SceneUse *use) {
    const ScriptApi *api = gdj_link_api(use->script);
    if (!api || api->members.count > MOST_COMPARED_MEMBERS)
        return NULL;
    size_t best = SIZE_MAX - 1;
    const ApiMember *nearest = NULL;
    VEC_EACH_VALUE (member, api->members) {
        if (member->kind != gdj_used_kind(use->kind) || member->is_handler)
            continue;
        size_t distance = slips_between(use->name, member->name);
        if (distance > best || (member->kind == KIND_PROPERTY && gdj_has_key(use->section, member->name)))
            continue;
        nearest = distance < best ? member : NULL;
        best = distance;
    }
    return nearest;
}

// -- Lists

typedef struct Query {
    Arena *arena;
    bool (*wants)(struct Query *query, const SceneUse *use);
    Str subject;
    Map seen; // Scenes, by path.
    SceneUses uses;
    // Neighbours mostly share their script, which is then looked up once.
    const ScriptLink *last_script;
    bool wants_last_script;
} Query;

static void ask_scene(Query *query, const SceneFile *file) {
    if (!file || gdj_map_get(&query->seen, file->path))
        return;
    gdj_map_put(query->arena, &query->seen, file->path, file);
    VEC_EACH (use, file->uses)
        if (query->wants(query, &use->use))
            VEC_PUSH(query->arena, query->uses, &use->use);
}

static int compare_uses(const void *a, const void *b) {
    const SceneUse *left = *(const SceneUse *const *)a, *right = *(const SceneUse *const *)b;
    int order = left->path.data == right->path.data ? 0 : gdj_str_compare(left->path, right->path);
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

static bool is_of_class(Query *query, const SceneUse *use) {
    if (use->script != query->last_script) {
        const ScriptApi *api = gdj_link_api(use->script);
        query->last_script = use->script;
        query->wants_last_script = api && gdj_descends_from(api, query->subject);
    }
    return query->wants_last_script;
}

SceneUses gdj_uses_of_class(Scenes *scenes, Arena *arena, Str qualified_name) {
    return ask_watchers(scenes, &(Query){arena, is_of_class, .subject = qualified_name}, qualified_name);
}

// The uses of one class and its heirs.
typedef struct {
    Map by_name[KIND_FUNCTION + 1]; // To SceneUses.
} MemberUses;

static const MemberUses *uses_by_member(Scenes *scenes, Str qualified_name) {
    LazyIndex *index = &scenes->uses_by_class;
    MemberUses *members = gdj_map_get(&index->map, qualified_name);
    if (members)
        return members;
    Arena *arena = index->arena = index->arena ? index->arena : gdj_arena_new(), *scratch = gdj_arena_new();
    members = NEW(arena, MemberUses);
    SceneUses all = gdj_uses_of_class(scenes, scratch, qualified_name);
    VEC_EACH_VALUE (use, all) {
        MapEntry *entry =
            gdj_map_entry(arena, &members->by_name[gdj_used_kind(use->kind)], gdj_member_in_findings(use));
        SceneUses *uses = entry->value = entry->value ? entry->value : NEW(arena, SceneUses);
        VEC_PUSH(arena, *uses, use);
    }
    gdj_map_put(arena, &index->map, gdj_str_copy(arena, qualified_name), members);
    gdj_arena_free(scratch);
    return members;
}

SceneUses gdj_uses_of_member(Scenes *scenes, Str qualified_name, DeclarationKind kind, Str name) {
    bool is_used = false; // Half-typed names must not fill the index.
    VEC_EACH_VALUE (world, scenes->worlds)
        is_used |= gdj_watchers(&world->topics, qualified_name) != NULL;
    const SceneUses *uses =
        is_used ? gdj_map_get(&uses_by_member(scenes, qualified_name)->by_name[kind], name) : NULL;
    return uses ? *uses : (SceneUses){0};
}

uint64_t gdj_unlinked_changes(const Scenes *scenes) {
    return scenes->unlinked_changes;
}

static bool is_unlinked(Query *query, const SceneUse *use) {
    (void)query;
    return use->script->status == LINK_MISSING || use->script->status == LINK_UNBOUND;
}

SceneUses gdj_unlinked_uses(Scenes *scenes, Arena *arena) {
    return ask_watchers(scenes, &(Query){arena, .wants = is_unlinked}, TOPIC_UNLINKED);
}

static bool is_in_file(Query *query, const SceneUse *use) {
    return gdj_str_equal(use->path, query->subject);
}

SceneUses gdj_uses_in_file(Scenes *scenes, Arena *arena, Str path) {
    Query query = {arena, is_in_file, .subject = path};
    ask_scene(&query, gdj_map_get(&scenes->files_by_path, path));
    return gdj_resource_kind(path) == RESOURCE_TEXT ? ask_watchers(scenes, &query, path) : answer(&query);
}

SceneUses gdj_uses_by_scene(Scenes *scenes, Arena *arena, Str path) {
    const SceneFile *file = gdj_map_get(&scenes->files_by_path, path);
    SceneUses uses = {0};
    for (uint32_t i = 0; file && i < file->uses.count; i++)
        VEC_PUSH(arena, uses, &file->uses.items[i].use);
    return uses;
}

Str gdj_text_of_scene(SceneFile *file) {
    if (!file->text.data)
        file->text = gdj_scene_text(file->parsed, file->scene);
    return file->text;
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
