// Node trees. A scene holds only the nodes that it mentions or that were asked for, each laid over its `base`
// in another scene, so scenes that instance each other many times cost no more than their text.
#include "analysis/scenes/world.h"

#include <stdlib.h>

static SceneNode *new_node(SceneFile *file, SceneNode *parent, Str name, SceneNode *base) {
    SceneNode *node = NEW(file->resolved, SceneNode);
    *node = base ? *base : (SceneNode){.engine_class = STR(""), .has_unknown_script = true};
    node->scene = file;
    node->name = name;
    node->parent = parent;
    node->section = NULL;
    node->base = base;
    node->owner = file->root;
    node->children = node->unique_nodes = (Map){0};
    if (parent && !gdj_map_get(&parent->children, name))
        gdj_map_put(file->resolved, &parent->children, name, node);
    return node;
}

// The same number of steps up from `node` as its base's owner is from its base.
static SceneNode *inherited_owner(SceneNode *node) {
    const SceneNode *owner = node->base->owner;
    for (const SceneNode *base = node->base; base != owner; base = base->parent)
        node = node->parent;
    return node;
}

static SceneNode *child_named(SceneNode *node, Str name) {
    SceneNode *found = NULL;
    for (const SceneNode *layer = node; layer && !found; layer = layer->base)
        found = gdj_map_get(&layer->children, name);
    if (!found || found->parent == node)
        return found;
    SceneNode *child = new_node(node->scene, node, found->name, found);
    child->owner = inherited_owner(child);
    return child;
}

// Finds below `holder` the node that `found` is below `layer`, one of the holder's bases.
static SceneNode *counterpart(SceneNode *holder, const SceneNode *layer, SceneNode *found) {
    if (layer == holder)
        return found;
    Arena *arena = gdj_arena_new();
    StrVec names = {0};
    for (; found != layer; found = found->parent)
        VEC_PUSH(arena, names, found->name);
    while (holder && names.count)
        holder = child_named(holder, names.items[--names.count]);
    gdj_arena_free(arena);
    return holder;
}

static SceneNode *unique_node_of(SceneNode *holder, Str name) {
    for (const SceneNode *layer = holder; layer; layer = layer->base) {
        SceneNode *found = gdj_map_get(&layer->unique_nodes, name);
        found = found ? counterpart(holder, layer, found) : NULL;
        if (found && found->is_unique)
            return found;
    }
    return NULL;
}

static SceneNode *unique_node(SceneNode *node, Str name) {
    SceneNode *found = unique_node_of(node, name);
    return found ? found : unique_node_of(node->owner, name);
}

static SceneNode *follow_step(SceneNode *node, Str name) {
    if (name.length == 0 || gdj_str_is(name, "."))
        return node;
    if (gdj_str_is(name, ".."))
        return node->parent;
    return name.data[0] == '%' ? unique_node(node, gdj_str_from(name, 1)) : child_named(node, name);
}

SceneNode *gdj_node_at(SceneNode *from, Str path) {
    if (gdj_str_starts_with(path, STR("/")))
        return NULL;
    while (from && path.length)
        from = follow_step(from, gdj_str_cut(&path, '/'));
    return from;
}

typedef struct {
    Arena *arena;
    Map seen;
    StrVec names;
} Names;

static void add_names(Names *names, const Map *map) {
    for (uint32_t i = 0; i < map->capacity; i++) {
        const MapEntry *entry = &map->entries[i];
        if (!entry->value || gdj_map_get(&names->seen, entry->key))
            continue;
        gdj_map_put(names->arena, &names->seen, entry->key, entry);
        VEC_PUSH(names->arena, names->names, entry->key);
    }
}

static SceneNodes nodes_named(Names *names, SceneNode *node, SceneNode *(*find)(SceneNode *, Str)) {
    SceneNodes nodes = {0};
    if (names->names.count)
        qsort(names->names.items, names->names.count, sizeof(Str), gdj_str_order);
    VEC_EACH (name, names->names) {
        SceneNode *found = find(node, *name);
        if (found)
            VEC_PUSH(names->arena, nodes, found);
    }
    return nodes;
}

SceneNodes gdj_node_children(Arena *arena, SceneNode *node) {
    Names names = {.arena = arena};
    for (const SceneNode *layer = node; layer; layer = layer->base)
        add_names(&names, &layer->children);
    return nodes_named(&names, node, child_named);
}

SceneNodes gdj_unique_nodes(Arena *arena, SceneNode *node) {
    Names names = {.arena = arena};
    for (const SceneNode *layer = node; layer; layer = layer->base)
        add_names(&names, &layer->unique_nodes);
    for (const SceneNode *layer = node->owner; layer; layer = layer->base)
        add_names(&names, &layer->unique_nodes);
    return nodes_named(&names, node, unique_node);
}

// -- Building

// What lies in a scene that cannot be read still has a place, since the file may give it a script.
static SceneNode *child_or_unknown(SceneNode *parent, Str name) {
    SceneNode *child = follow_step(parent, name);
    return child ? child : new_node(parent->scene, parent, name, NULL);
}

static SceneNode *place_node(SceneFile *file, const SceneSection *section) {
    Str name = gdj_attribute_text(section, "name"), type = gdj_attribute_text(section, "type");
    SceneNode *parent = file->root;
    for (Str path = gdj_attribute_text(section, "parent"); parent && path.length;)
        parent = child_or_unknown(parent, gdj_str_cut(&path, '/'));
    const SceneFile *instanced = gdj_target_of(file, section)->scene;
    if (gdj_scene_entry(&section->attributes, "instance") ||
        gdj_scene_entry(&section->attributes, "instance_placeholder")) {
        SceneNode *node = new_node(file, parent, name, instanced ? instanced->root : NULL);
        node->is_unique = false;
        return node;
    }
    SceneNode *overridden = parent && type.length == 0 ? child_named(parent, name) : NULL;
    if (overridden && !overridden->section)
        return overridden;
    SceneNode *node = new_node(file, parent, name, NULL);
    node->engine_class = type;
    node->has_unknown_script = type.length == 0;
    return node;
}

const ScriptLink *gdj_attached_script(const SceneFile *file, const SavedValue *value) {
    const SceneSection *section = gdj_referred_section(file, value);
    return section ? gdj_target_of(file, section)->script : NULL;
}

static void apply_keys(SceneNode *node) {
    const SceneEntries *keys = &node->section->keys;
    const SavedValue *script = gdj_saved_value(keys, "script"),
                     *is_unique = gdj_saved_value(keys, "unique_name_in_owner"),
                     *animation_root = gdj_saved_value(keys, "root_node");
    if (script) {
        node->script = gdj_attached_script(node->scene, script);
        node->has_unknown_script = !node->script && script->kind != SAVED_NULL;
    }
    if (animation_root)
        node->animation_root = animation_root;
    if (is_unique)
        node->is_unique = is_unique->is_true;
    if (node->is_unique && node->owner)
        gdj_map_put(node->scene->resolved, &node->owner->unique_nodes, node->name, node);
}

SceneNodes gdj_build_nodes(SceneFile *file) {
    SceneNodes nodes = {0};
    VEC_EACH (section, file->scene->sections) {
        if (section->kind != SECTION_NODE)
            continue;
        SceneNode *node = place_node(file, section);
        node->section = section;
        file->root = file->root ? file->root : node;
        apply_keys(node);
        VEC_PUSH(file->resolved, nodes, node);
    }
    return nodes;
}
