// Keeps each script file's scanned name, and finds files by name and by UID.
#include "analysis/resources/tree.h"

#include "analysis/base/parallel.h"
#include "analysis/project/disk.h"

#include <stdatomic.h>
#include <stdlib.h>

Str gdj_script_text(Arena *arena, const Resource *resource) {
    const SourceFile *source = gdj_map_get(&resource->root->workspace->store->by_path, resource->path);
    Str text = source && source->unit ? source->text : gdj_entry_of(resource)->unsaved_text;
    return text.data || !gdj_read_file(arena, resource->path, &text) ? text : STR("");
}

static Str scan(Arena *arena, const Resource *resource) {
    if (resource->is_present && resource->kind == RESOURCE_GDJ) {
        Str text = gdj_script_text(arena, resource);
        return gdj_span_text(text, gdj_scan_gdj(text));
    }
    if (resource->is_present && resource->kind == RESOURCE_SOURCE && resource->root->binds_sources)
        return gdj_scan_source(arena, resource->path, gdj_script_text(arena, resource)).qualified_name;
    return STR("");
}

// -- The index

static Str uid_key(const Uid *uid) {
    return (Str){(const char *)uid, sizeof *uid};
}

static void add_under(Arena *arena, Map *map, Str key, const Resource *resource) {
    MapEntry *slot = gdj_map_entry(arena, map, key);
    if (!slot->value)
        *slot = (MapEntry){gdj_str_copy(arena, key), NEW(arena, Resources)};
    Resources *list = slot->value;
    VEC_PUSH(arena, *list, resource);
    uint32_t at = list->count - 1;
    for (; at > 0 && gdj_str_compare(list->items[at - 1]->path, resource->path) > 0; at--)
        list->items[at] = list->items[at - 1];
    list->items[at] = resource;
}

static void remove_under(const Map *map, Str key, const Resource *resource) {
    Resources *list = gdj_map_get(map, key);
    uint32_t kept = 0;
    VEC_EACH (other, *list)
        if (*other != resource)
            list->items[kept++] = *other;
    list->count = kept;
}

static void add_by_uid(GodotRoot *root, const Entry *file) {
    if (!root->indexes_uids || file->name.length == 0)
        return;
    Uid uid = gdj_script_uid(file->name, file->resource.path);
    add_under(root->index_arena, &root->by_uid, uid_key(&uid), &file->resource);
}

static void add_to_index(GodotRoot *root, const Entry *file) {
    if (file->name.length == 0)
        return;
    add_under(root->index_arena, &root->by_name, file->name, &file->resource);
    add_by_uid(root, file);
    root->index_additions++;
}

static void remove_from_index(GodotRoot *root, const Entry *file) {
    if (file->name.length == 0)
        return;
    Uid uid = gdj_script_uid(file->name, file->resource.path);
    remove_under(&root->by_name, file->name, &file->resource);
    if (root->indexes_uids)
        remove_under(&root->by_uid, uid_key(&uid), &file->resource);
}

// A map keeps every half-typed name, so now and then the index starts afresh.
static void renew_outgrown_index(GodotRoot *root) {
    if (root->index_additions <= 2 * root->entries.count)
        return;
    gdj_arena_free(root->index_arena);
    root->index_arena = gdj_arena_new();
    root->by_name = root->by_uid = (Map){0};
    root->index_additions = 0;
    VEC_EACH (entry, root->entries)
        add_to_index(root, *entry);
}

Str gdj_scanned_name(const Resource *resource) {
    Str name = gdj_entry_of(resource)->name;
    return name.length ? name : STR("");
}

Resources gdj_files_named(GodotRoot *root, Str qualified_name) {
    const Resources *files = gdj_map_get(&root->by_name, qualified_name);
    return files ? *files : (Resources){0};
}

const Resource *gdj_script_by_uid(GodotRoot *root, Uid uid) {
    if (root->binds_sources && !root->indexes_uids) {
        root->indexes_uids = true;
        VEC_EACH_VALUE (entry, root->entries)
            add_by_uid(root, entry);
    }
    const Resources *files = gdj_map_get(&root->by_uid, uid_key(&uid));
    return files && files->count ? files->items[0] : NULL;
}

// -- Reviews

// A scan is that much quicker than the parse of a file.
enum { SCANS_PER_JOB = 64 };

typedef struct {
    const Entries *files;
    Str *names; // One for each file, on the heap.
    atomic_uint next;
} Scanning;

static void scan_share(void *work) {
    Scanning *scanning = work;
    for (unsigned i; (i = atomic_fetch_add(&scanning->next, 1)) < scanning->files->count;) {
        Arena *scratch = gdj_arena_new();
        Str name = scan(scratch, &scanning->files->items[i]->resource);
        gdj_keep_on_heap(&scanning->names[i], name.length ? &name : NULL);
        gdj_arena_free(scratch);
    }
}

static void note_change(GodotRoot *root, ResourceChange change) {
    if (!root->changes_arena)
        root->changes_arena = gdj_arena_new();
    change.old_name = gdj_str_copy(root->changes_arena, change.old_name);
    VEC_PUSH(root->changes_arena, root->changes, change);
}

// Takes `name`.
static void review(GodotRoot *root, Entry *file, Str name) {
    const Resource *resource = &file->resource;
    ResourceChange change = {resource, file->was_present != resource->is_present,
                             !gdj_str_equal(name, file->name), gdj_scanned_name(resource)};
    if (root->is_walked && (change.has_come_or_gone || change.is_rebound))
        note_change(root, change);
    if (change.is_rebound) {
        remove_from_index(root, file);
        free((char *)file->name.data);
        file->name = name;
        add_to_index(root, file);
    } else {
        free((char *)name.data);
    }
    if (change.has_come_or_gone)
        gdj_forget_lookups(root, resource->kind);
    file->was_present = resource->is_present;
    file->awaits_review = false;
}

void gdj_review_files(GodotRoot *root) {
    gdj_arena_free(root->changes_arena);
    root->changes_arena = NULL;
    root->changes = (ResourceChanges){0};
    Arena *arena = gdj_arena_new();
    Scanning scanning = {&root->to_review, .names = NEW_ARRAY(arena, Str, root->to_review.count)};
    gdj_run_on_cores(root->to_review.count / SCANS_PER_JOB, scan_share, &scanning);
    for (uint32_t i = 0; i < root->to_review.count; i++)
        review(root, root->to_review.items[i], scanning.names[i]);
    gdj_arena_free(arena);
    root->is_walked = true;
    renew_outgrown_index(root);
}

ResourceChanges gdj_resource_changes(const GodotRoot *root) {
    return root->changes;
}
