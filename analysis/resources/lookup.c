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
    VEC_EACH (child, entry->facts->children) {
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

static Str in_lower_case(Arena *arena, Str text) {
    char *lower = gdj_arena_alloc(arena, text.length + 1);
    for (size_t i = 0; i < text.length; i++)
        lower[i] = (char)(text.data[i] + (text.data[i] >= 'A' && text.data[i] <= 'Z' ? 'a' - 'A' : 0));
    return (Str){lower, text.length};
}

// Of several spellings, the first by path counts.
static void index_in_any_case(GodotRoot *root) {
    Arena *arena = root->any_case_arena = gdj_arena_new();
    VEC_EACH_VALUE (entry, root->entries) {
        const Resource *resource = &entry->resource;
        if (!resource->is_present)
            continue;
        MapEntry *slot =
            gdj_map_entry(arena, &root->by_any_case, in_lower_case(arena, below_root(root, resource->path)));
        if (!slot->value || gdj_str_compare(resource->path, ((const Resource *)slot->value)->path) < 0)
            slot->value = (void *)resource;
    }
}

void gdj_forget_lookups(GodotRoot *root, ResourceKind kind) {
    gdj_arena_free(root->kinds[kind].arena);
    root->kinds[kind] = (KindList){0};
    gdj_arena_free(root->any_case_arena);
    root->any_case_arena = NULL;
    root->by_any_case = (Map){0};
}

ResourceLookup gdj_find_resource(GodotRoot *root, Str path) {
    const Resource *resource = gdj_resource_at(root, path);
    if (resource)
        return (ResourceLookup){LOOKUP_FOUND, resource};
    Arena *scratch = gdj_arena_new();
    if (gdj_path_is_within(path, gdj_root_path(root))) {
        if (!root->any_case_arena)
            index_in_any_case(root);
        resource = gdj_map_get(&root->by_any_case, in_lower_case(scratch, below_root(root, path)));
    }
    bool is_unlisted = !resource && path.length && gdj_disk_kind(scratch, path) != DISK_NOTHING;
    gdj_arena_free(scratch);
    return (ResourceLookup){resource      ? LOOKUP_WRONG_CASE
                            : is_unlisted ? LOOKUP_UNLISTED
                                          : LOOKUP_MISSING,
                            resource};
}
