// Finds a root's files by kind and by path.
#include "analysis/resources/tree.h"

#include "analysis/project/disk.h"

#include <stdlib.h>

#define RES_SCHEME "res://"

static int compare_paths(const void *a, const void *b) {
    return gdj_str_compare((*(const Resource *const *)a)->path, (*(const Resource *const *)b)->path);
}

Resources gdj_resources_of_kind(GodotRoot *root, ResourceKind kind) {
    KindList *list = &root->kinds[kind];
    if (list->arena)
        return list->resources;
    list->arena = gdj_arena_new();
    VEC_EACH (entry, root->entries)
        if ((*entry)->resource.is_present && (*entry)->resource.kind == kind)
            VEC_PUSH(list->arena, list->resources, &(*entry)->resource);
    if (list->resources.count)
        qsort((void *)list->resources.items, list->resources.count, sizeof(const Resource *), compare_paths);
    return list->resources;
}

const Resource *gdj_resource_at(const GodotRoot *root, Str path) {
    const Entry *entry = gdj_map_get(&root->by_path, path);
    return entry && entry->resource.is_present ? &entry->resource : NULL;
}

StrVec gdj_names_in_folder(Arena *arena, const GodotRoot *root, Str folder) {
    const Entry *entry = gdj_map_get(&root->by_path, folder);
    StrVec names = {0};
    if (!entry)
        return names;
    VEC_EACH (child, entry->children) {
        Str name = gdj_path_name((*child)->resource.path);
        if ((*child)->is_listed)
            VEC_PUSH(arena, names, gdj_str_concat(arena, name, STR("/")));
        else if ((*child)->resource.is_present)
            VEC_PUSH(arena, names, name);
    }
    if (names.count)
        qsort(names.items, names.count, sizeof(Str), gdj_str_order);
    return names;
}

// Empty for the root itself.
static Str below_root(const GodotRoot *root, Str path) {
    Str rest = gdj_str_from(path, gdj_root_path(root).length);
    return gdj_str_from(rest, gdj_str_starts_with(rest, STR("/")));
}

Str gdj_res_path(Arena *arena, const GodotRoot *root, Str path) {
    if (!gdj_path_is_within(path, gdj_root_path(root)))
        return STR("");
    return gdj_str_concat(arena, STR(RES_SCHEME), below_root(root, path));
}

Str gdj_disk_path(Arena *arena, const GodotRoot *root, Str written, Str referrer) {
    Str scheme = STR(RES_SCHEME), folder = referrer.length ? gdj_path_parent(referrer) : gdj_root_path(root);
    if (!gdj_str_starts_with(written, scheme))
        return gdj_str_contains(written, STR("://")) ? STR("") : gdj_path_join(arena, folder, written);
    Str rest = gdj_str_from(written, scheme.length);
    while (gdj_str_starts_with(rest, STR("/")))
        rest = gdj_str_from(rest, 1);
    return gdj_path_join(arena, gdj_root_path(root), rest);
}

// The recursion is no deeper than the tree.
static const Resource *find_in_any_case(const Entry *folder, Str rest) {
    Str name = gdj_str_cut(&rest, '/');
    VEC_EACH (child, folder->children) {
        const Resource *resource = &(*child)->resource;
        if (!gdj_str_equal_ignoring_case(gdj_path_name(resource->path), name))
            continue;
        if (rest.length)
            resource = (*child)->is_listed ? find_in_any_case(*child, rest) : NULL;
        if (resource && resource->is_present)
            return resource;
    }
    return NULL;
}

ResourceLookup gdj_find_resource(GodotRoot *root, Str path) {
    const Resource *resource = gdj_resource_at(root, path);
    if (resource)
        return (ResourceLookup){LOOKUP_FOUND, resource};
    if (gdj_path_is_within(path, gdj_root_path(root)))
        resource = find_in_any_case(root->top, below_root(root, path));
    if (resource)
        return (ResourceLookup){LOOKUP_WRONG_CASE, resource};
    Arena *scratch = gdj_arena_new();
    bool exists = path.length && gdj_disk_kind(scratch, path) != DISK_NOTHING;
    gdj_arena_free(scratch);
    return (ResourceLookup){exists ? LOOKUP_UNLISTED : LOOKUP_MISSING, NULL};
}
