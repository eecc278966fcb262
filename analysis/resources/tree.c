// Keeps the list of a root's files. A change has one folder listed again, and no file is looked at by itself.
#include "analysis/resources/tree.h"

#include "analysis/project/discovery.h"
#include "analysis/project/sources.h"

#include <stdlib.h>

enum { DEEPEST_FOLDER = 128 };

#define IGNORE_MARKER ".gdignore"
// A folder with one of these is not part of the project.
#define SKIP_MARKERS IGNORE_MARKER " project.godot"

ResourceKind gdj_resource_kind(Str path) {
    static const struct {
        const char *extensions;
        ResourceKind kind;
    } kinds[] = {{"import", RESOURCE_IMPORT}, {"tscn", RESOURCE_SCENE},           {"tres", RESOURCE_TEXT},
                 {"uid", RESOURCE_UID},       {"gd cs", RESOURCE_FOREIGN_SCRIPT}, {"gdj", RESOURCE_GDJ}};
    Str name = gdj_path_name(path), extension = gdj_str_after_last(name, '.');
    for (size_t i = 0; extension.length < name.length && i < COUNT_OF(kinds); i++)
        if (gdj_str_is_one_of(extension, kinds[i].extensions))
            return kinds[i].kind;
    if (gdj_language_of_path(name, &(Language){0}))
        return RESOURCE_SOURCE;
    return gdj_str_is(name, "project.godot") ? RESOURCE_SETTINGS : RESOURCE_OTHER;
}

static const FolderFacts no_folder;

// For changing them.
static FolderFacts *facts_of(Entry *folder) {
    if (folder->facts == &no_folder)
        folder->facts = NEW(folder->resource.root->arena, FolderFacts);
    return (FolderFacts *)folder->facts;
}

static Entry *entry_at(GodotRoot *root, Entry *parent, Str path) {
    MapEntry *slot = gdj_map_entry(root->arena, &root->by_path, path);
    if (slot->value)
        return slot->value;
    Entry *entry = slot->value = NEW(root->arena, Entry);
    const SourceFile *source = gdj_map_get(&root->workspace->store->by_path, path);
    slot->key = source ? source->path : gdj_str_copy(root->arena, path);
    *entry = (Entry){
        .resource = {root, slot->key, gdj_resource_kind(path), false}, .parent = parent, .facts = &no_folder};
    VEC_PUSH(root->arena, root->entries, entry);
    if (parent)
        VEC_PUSH(root->arena, facts_of(parent)->children, entry);
    return entry;
}

static void review_later(Entry *file) {
    GodotRoot *root = file->resource.root;
    if (!file->awaits_review)
        VEC_PUSH(root->arena, root->to_review, file);
    file->awaits_review = true;
}

static void list_later(Entry *folder, bool is_deep) {
    GodotRoot *root = folder->resource.root;
    if (!folder->awaits_listing)
        VEC_PUSH(root->arena, root->to_list, folder);
    folder->awaits_listing = true;
    folder->awaits_deep_listing |= is_deep;
}

static void set_presence(Entry *file, bool is_present) {
    if (file->resource.is_present != is_present)
        review_later(file);
    file->resource.is_present = is_present;
}

static void unlist(Entry *folder) {
    if (!folder->is_listed)
        return;
    folder->is_listed = false;
    VEC_EACH (child, folder->facts->children) {
        set_presence(*child, false);
        (*child)->is_watched = false;
        unlist(*child);
    }
}

// -- What is skipped

static bool is_certain_output(const Entry *parent, Str path) {
    const GodotRoot *root = parent->resource.root;
    Str name = gdj_path_name(path);
    VEC_EACH (module, root->workspace->project->modules)
        if (gdj_str_equal(path, (*module)->build_directory))
            return true;
    return gdj_str_is(name, "node_modules") ||
           (parent == root->top && gdj_str_is_one_of(name, "android jvm"));
}

// A game may well have a folder of its own called `target` or `bin`, so the name is not enough.
static bool is_likely_output(Arena *scratch, const Listing *beside, Str path) {
    if (!gdj_is_output_name(gdj_path_name(path)) ||
        !gdj_listing_has(beside, BUILD_SCRIPTS " " SETTINGS_SCRIPTS))
        return false;
    Listing inside;
    gdj_list_folder(scratch, path, &inside);
    return gdj_listing_has(&inside, "classes generated main production tmp");
}

// A link within the root only repeats what is listed, and one folder beyond it is followed once. That leaves
// no cycle.
static bool claims_target(Entry *link, Str target) {
    GodotRoot *root = link->resource.root;
    if (gdj_path_is_within(target, root->top->facts->real_path) ||
        gdj_path_is_within(root->top->facts->real_path, target))
        return false;
    MapEntry *slot = gdj_map_entry(root->arena, &root->links_by_target, target);
    const Entry *holder = slot->value;
    if (holder && holder != link && holder->is_watched && gdj_str_equal(holder->facts->real_path, target))
        return false;
    if (!holder)
        slot->key = gdj_str_copy(root->arena, target);
    slot->value = link;
    return true;
}

// -- Listing

typedef struct {
    Arena *scratch;
    Entry *folder;
    Listing listing;
    uint32_t number;
    int depth;
    bool is_deep; // What is known below it may be out of date too.
} Visit;

static void list_folder(Entry *folder, int depth, bool is_deep);

static void see_file(const Visit *visit, Entry *file) {
    file->seen_in = visit->number;
    file->is_watched = false;
    unlist(file);
    set_presence(file, true);
    if (visit->is_deep && gdj_is_script_kind(file->resource.kind))
        review_later(file);
}

static void note_fault(Entry *folder, const char *fault) {
    GodotRoot *root = folder->resource.root;
    if (!folder->was_faulty)
        VEC_PUSH(root->arena, root->faulty_folders, folder);
    folder->was_faulty = true;
    facts_of(folder)->fault = fault;
}

static void see_folder(const Visit *visit, Str path, bool is_link) {
    GodotRoot *root = visit->folder->resource.root;
    if (is_certain_output(visit->folder, path) || is_likely_output(visit->scratch, &visit->listing, path))
        return;
    if (visit->depth >= DEEPEST_FOLDER) {
        note_fault(visit->folder, "it holds folders that are more than 128 deep");
        return;
    }
    Entry *folder = entry_at(root, visit->folder, path);
    Str real_path = is_link
                        ? gdj_path_real(visit->scratch, path)
                        : gdj_path_join(visit->scratch, visit->folder->facts->real_path, gdj_path_name(path));
    if (is_link && !claims_target(folder, real_path))
        return;
    bool has_moved = !gdj_str_equal(folder->facts->real_path, real_path),
         is_new = has_moved || !folder->is_watched;
    if (has_moved)
        facts_of(folder)->real_path = gdj_str_copy(root->arena, real_path);
    folder->seen_in = visit->number;
    folder->is_watched = true;
    set_presence(folder, false);
    if (is_new || visit->is_deep)
        list_folder(folder, visit->depth + 1, true);
}

static void see_item(const Visit *visit, FolderEntry item) {
    if (gdj_is_hidden(item.name))
        return;
    Str path = gdj_path_join(visit->scratch, visit->folder->resource.path, item.name);
    DiskKind kind = item.kind == DISK_LINK ? gdj_disk_kind(visit->scratch, path) : item.kind;
    // A scene that is a link to nothing is listed, so that reading it says what is wrong.
    if (kind == DISK_FILE || item.kind == DISK_OTHER ||
        (kind != DISK_FOLDER && gdj_is_scene_kind(gdj_resource_kind(path))))
        see_file(visit, entry_at(visit->folder->resource.root, visit->folder, path));
    else if (kind == DISK_FOLDER)
        see_folder(visit, path, item.kind == DISK_LINK);
}

static void note_marker(Entry *folder, const Listing *listing) {
    GodotRoot *root = folder->resource.root;
    folder->is_ignored = folder != root->top && gdj_listing_has(listing, IGNORE_MARKER);
    if (!folder->is_ignored || folder->facts->marker.length)
        return;
    facts_of(folder)->marker = gdj_path_join(root->arena, folder->resource.path, STR(IGNORE_MARKER));
    VEC_PUSH(root->arena, root->marked_folders, folder);
}

static void list_folder(Entry *folder, int depth, bool is_deep) {
    GodotRoot *root = folder->resource.root;
    Visit visit = {gdj_arena_new(),       folder, {0},
                   ++root->listing_count, depth,  is_deep || folder->awaits_deep_listing};
    folder->awaits_listing = folder->awaits_deep_listing = false;
    const char *failure = gdj_list_folder(visit.scratch, folder->resource.path, &visit.listing);
    facts_of(folder)->fault = NULL;
    if (failure && gdj_disk_kind(visit.scratch, folder->resource.path) == DISK_FOLDER)
        note_fault(folder, failure);
    note_marker(folder, &visit.listing);
    if (failure || (folder != root->top && gdj_listing_has(&visit.listing, SKIP_MARKERS))) {
        unlist(folder);
        gdj_arena_free(visit.scratch);
        return;
    }
    folder->is_listed = true;
    VEC_EACH (item, visit.listing)
        see_item(&visit, *item);
    VEC_EACH (child, folder->facts->children) {
        if ((*child)->seen_in == visit.number)
            continue;
        set_presence(*child, (*child)->unsaved_text.data != NULL);
        (*child)->is_watched = false;
        unlist(*child);
    }
    gdj_arena_free(visit.scratch);
}

static int depth_of(const Entry *entry) {
    int depth = 0;
    while ((entry = entry->parent))
        depth++;
    return depth;
}

void gdj_refresh_tree(GodotRoot *root) {
    VEC_EACH (folder, root->to_list) {
        if ((*folder)->awaits_listing && (*folder)->is_watched)
            list_folder(*folder, depth_of(*folder), false);
        (*folder)->awaits_listing = (*folder)->awaits_deep_listing = false;
    }
    root->to_list.count = 0;
}

void gdj_plant_tree(GodotRoot *root, Str path) {
    gdj_map_reserve(root->arena, &root->by_path, root->workspace->store->files.count);
    root->top = entry_at(root, NULL, path);
    facts_of(root->top)->real_path = gdj_path_real(root->arena, path);
    root->top->is_watched = true;
    list_later(root->top, true);
}

// -- Changes

// The nearest folder above `path` that is watched, and the name in it that leads to `path`.
static Entry *watched_folder_above(const GodotRoot *root, Str path, Str *step) {
    for (; path.length > root->top->resource.path.length; path = gdj_path_parent(path)) {
        Entry *folder = gdj_map_get(&root->by_path, gdj_path_parent(path));
        *step = path;
        if (folder && folder->is_watched)
            return folder;
    }
    return NULL;
}

bool gdj_tree_covers(const GodotRoot *root, Str path) {
    if (!gdj_path_is_within(path, root->top->resource.path))
        return false;
    Str step;
    const Entry *folder = watched_folder_above(root, path, &step);
    if (!folder || gdj_str_is_one_of(gdj_path_name(step), SKIP_MARKERS))
        return true;
    // An editor's text is kept for a file in a skipped folder too, since that may be listed again.
    return !gdj_is_hidden(gdj_path_name(step)) && !is_certain_output(folder, step) &&
           (folder->is_listed || gdj_is_script_kind(gdj_resource_kind(path)));
}

void gdj_keep_on_heap(Str *kept, const Str *text) {
    char *copy = text ? gdj_malloc(text->length + 1) : NULL;
    if (text && text->length)
        memcpy(copy, text->data, text->length);
    if (text)
        copy[text->length] = '\0';
    free((char *)kept->data);
    *kept = (Str){copy, text ? text->length : 0};
}

// With the folders above it, which the next listings will find or not.
static Entry *entry_below(GodotRoot *root, Entry *folder, Str path) {
    while (folder->resource.path.length < path.length) {
        Str rest = gdj_str_from(path, folder->resource.path.length + 1);
        size_t length = path.length - rest.length;
        length += gdj_str_cut(&rest, '/').length;
        folder = entry_at(root, folder, gdj_str_slice(path, 0, length));
    }
    return folder;
}

void gdj_tree_take(GodotRoot *root, Str path, const Str *text) {
    bool is_script = gdj_is_script_kind(gdj_resource_kind(path));
    Str step;
    Entry *folder = watched_folder_above(root, path, &step), *entry = gdj_map_get(&root->by_path, path);
    if (text && is_script && folder && !gdj_is_hidden(gdj_path_name(path)))
        entry = entry_below(root, folder, path);
    if (entry && is_script) {
        gdj_keep_on_heap(&entry->unsaved_text, text);
        review_later(entry);
    }
    if (text && entry && entry->resource.is_present)
        return;
    if (folder)
        list_later(folder, false);
    if (entry && entry->is_watched)
        list_later(entry, true);
}
