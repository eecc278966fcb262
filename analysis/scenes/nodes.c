// Node trees. A scene holds only the nodes that it mentions or that were asked for, each laid over its `base`
// in another scene, so scenes that instance each other many times cost no more than their text.
#include "analysis/scenes/world.h"

#include <stdlib.h>

// Nodes by name, in a tree that branches on the bits of the name's hash. A node starts with the indexes of
// its base and copies only the branches that it changes, so a lookup takes no longer below many bases.
typedef struct NodeIndex {
    SceneNode *node;         // It may be in a base's scene.
    const SceneNode *holder; // Who may change this branch.
    struct NodeIndex *below[2];
} NodeIndex;

static SceneNode *indexed_node(const NodeIndex *index, Str name) {
    for (uint64_t bits = gdj_str_hash(0, name); index && !gdj_str_equal(index->node->name, name); bits >>= 1)
        index = index->below[bits & 1];
    return index ? index->node : NULL;
}

static void index_node(const SceneNode *holder, NodeIndex **link, SceneNode *node) {
    for (uint64_t bits = gdj_str_hash(0, node->name);; link = &(*link)->below[bits & 1], bits >>= 1) {
        if (!*link || (*link)->holder != holder) {
            NodeIndex *own = NEW(holder->scene->resolved, NodeIndex);
            *own = *link ? **link : (NodeIndex){.node = node};
            own->holder = holder;
            *link = own;
        }
        if (gdj_str_equal((*link)->node->name, node->name))
            break;
    }
    (*link)->node = node;
}

static SceneNode *new_node(SceneFile *file, SceneNode *parent, Str name, SceneNode *base) {
    SceneNode *node = NEW(file->resolved, SceneNode);
    *node = base ? *base : (SceneNode){.engine_class = STR(""), .has_unknown_script = true};
    node->scene = file;
    node->name = name;
    node->parent = parent;
    node->section = NULL;
    node->base = base;
    node->owner = file->root;
    node->depth = parent ? parent->depth + 1 : 0;
    const SceneNode *namesake = parent ? indexed_node(parent->children, name) : NULL;
    if (parent && !(namesake && namesake->parent == parent))
        index_node(parent, &parent->children, node);
    return node;
}

// The same number of steps up from `node` as its base's owner is from its base.
static SceneNode *inherited_owner(const SceneNode *node) {
    uint32_t depth = node->depth - (node->base->depth - node->base->owner->depth);
    SceneNode *above = node->parent;
    while (above->depth > depth)
        above = above->owner->depth >= depth ? above->owner : above->parent;
    return above;
}

static SceneNode *child_named(SceneNode *node, Str name) {
    SceneNode *found = indexed_node(node->children, name);
    if (!found || found->parent == node)
        return found;
    SceneNode *child = new_node(node->scene, node, found->name, found);
    child->owner = inherited_owner(child);
    return child;
}

// Finds below `holder` the node that `found` is below its owner, which is one of the holder's bases.
static SceneNode *counterpart(SceneNode *holder, const SceneNode *found) {
    Arena *arena = gdj_arena_new();
    StrVec names = {0};
    for (const SceneNode *step = found; step != found->owner; step = step->parent)
        VEC_PUSH(arena, names, step->name);
    while (holder && names.count)
        holder = child_named(holder, names.items[--names.count]);
    gdj_arena_free(arena);
    return holder;
}

static SceneNode *unique_node_of(SceneNode *holder, Str name) {
    SceneNode *found = holder ? indexed_node(holder->unique_nodes, name) : NULL;
    if (found && found->owner != holder) {
        found = counterpart(holder, found);
        if (found && found->owner == holder)
            index_node(holder, &holder->unique_nodes, found);
    }
    return found && found->is_unique ? found : NULL;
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

// The recursion is as deep as a lookup is long.
static void add_names(Arena *arena, const NodeIndex *index, StrVec *names) {
    for (; index; index = index->below[0]) {
        VEC_PUSH(arena, *names, index->node->name);
        add_names(arena, index->below[1], names);
    }
}

static SceneNodes nodes_named(Arena *arena, StrVec names, SceneNode *node,
                              SceneNode *(*find)(SceneNode *, Str)) {
    SceneNodes nodes = {0};
    if (names.count)
        qsort(names.items, names.count, sizeof(Str), gdj_str_order);
    VEC_EACH (name, names) {
        SceneNode *found = find(node, *name);
        if (found && !(nodes.count && VEC_LAST(nodes) == found))
            VEC_PUSH(arena, nodes, found);
    }
    return nodes;
}

SceneNodes gdj_node_children(Arena *arena, SceneNode *node) {
    StrVec names = {0};
    add_names(arena, node->children, &names);
    return nodes_named(arena, names, node, child_named);
}

SceneNodes gdj_unique_nodes(Arena *arena, SceneNode *node) {
    StrVec names = {0};
    add_names(arena, node->unique_nodes, &names);
    if (node->owner)
        add_names(arena, node->owner->unique_nodes, &names);
    return nodes_named(arena, names, node, unique_node);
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
        index_node(node->owner, &node->owner->unique_nodes, node);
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
        VEC_PUSH(gdj_scratch_of(file), nodes, node);
    }
    return nodes;
}
