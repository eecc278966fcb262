#include "analysis/project/discovery.h"

void gdj_discovery_fail(Discovery *discovery, Str path, const char *reason) {
    if (discovery->error.length == 0)
        discovery->error = gdj_str_format(discovery->arena, "cannot read %.*s: %s", STR_ARG(path), reason);
}

void gdj_discovery_refuse(Discovery *discovery, const TextFile *file, Oddity oddity) {
    if (oddity.message && discovery->mistake.message.length == 0)
        discovery->mistake = (Mistake){gdj_origin(ORIGIN_FILE, file, oddity.span), gdj_str(oddity.message)};
}

void gdj_discovery_remember(Discovery *discovery, Str path) {
    MapEntry *entry = gdj_map_entry(discovery->arena, &discovery->consulted, path);
    if (!entry->value)
        VEC_PUSH(discovery->arena, discovery->project->settings_files, path);
    entry->value = discovery;
}

Str gdj_consult(Discovery *discovery, Str folder, const char *names) {
    for (Str rest = gdj_str(names); rest.length;) {
        Str path = gdj_path_join(discovery->arena, folder, gdj_str_cut(&rest, ' '));
        gdj_discovery_remember(discovery, path);
        if (gdj_disk_kind(discovery->arena, path) != DISK_NOTHING)
            return path;
    }
    return STR("");
}

const char *gdj_read_settings(Discovery *discovery, TextFile *file) {
    Arena *arena = discovery->arena;
    const UnsavedTexts *unsaved = &discovery->unsaved;
    Str *text = NEW(arena, Str);
    const char *failure = NULL;
    if (unsaved->find && unsaved->find(unsaved->context, arena, file->path, text))
        *text = gdj_str_copy(arena, *text);
    else
        failure = gdj_read_file(arena, file->path, text);
    enum { LARGEST_SETTINGS_BYTES = 1024 * 1024 }; // A script's statements take a hundred times its size.
    if (!failure && text->length > LARGEST_SETTINGS_BYTES)
        failure = "larger than 1 MiB";
    if (!failure)
        gdj_map_put(arena, &discovery->project->settings_texts, file->path, text);
    file->text = *text;
    return failure;
}

const TextFile *gdj_discovery_read(Discovery *discovery, Str path) {
    if (path.length == 0)
        return NULL;
    gdj_discovery_remember(discovery, path);
    TextFile *file = NEW(discovery->arena, TextFile);
    file->path = path;
    const char *failure = gdj_read_settings(discovery, file);
    if (failure)
        gdj_discovery_fail(discovery, path, failure);
    return failure ? NULL : file;
}

Str gdj_folder_holding(Discovery *discovery, Str folder, const char *names) {
    while (folder.length && gdj_consult(discovery, folder, names).length == 0)
        folder = gdj_path_parent(folder);
    return gdj_str_copy(discovery->arena, folder);
}

bool gdj_listing_has(const Listing *listing, const char *names) {
    VEC_EACH (entry, *listing)
        if (gdj_str_is_one_of(entry->name, names))
            return true;
    return false;
}

bool gdj_paths_include(const StrVec *paths, Str path) {
    VEC_EACH (each, *paths)
        if (gdj_str_equal(*each, path))
            return true;
    return false;
}
