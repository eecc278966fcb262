#include "lsp/server/uri.h"

#include "analysis/project/disk.h"

Str gdj_path_of_uri(Arena *arena, Str uri) {
    if (!gdj_str_equal_ignoring_case(gdj_str_cut(&uri, ':'), STR("file")))
        return STR("");
    if (gdj_str_starts_with(uri, STR("//localhost/")))
        uri = gdj_str_from(uri, strlen("//localhost"));
    Str path = gdj_percent_decoded(arena, gdj_str_from(uri, gdj_str_starts_with(uri, STR("//")) ? 2 : 0));
    if (!gdj_str_starts_with(path, STR("/")) || strlen(path.data) != path.length)
        return STR("");
    return gdj_path_join(arena, STR("/"), path);
}

Str gdj_uri_of_path(Arena *arena, Str path) {
    return gdj_str_concat(arena, STR("file://"), gdj_percent_encoded(arena, path));
}

Str gdj_existing_folder(Arena *arena, Str path) {
    while (gdj_path_parent(path).length && gdj_disk_kind(arena, path) != DISK_FOLDER)
        path = gdj_path_parent(path);
    return path;
}

Str gdj_path_moved(Arena *arena, Str path, Str from, Str to) {
    Str below = gdj_str_from(path, from.length);
    return gdj_path_join(arena, to, gdj_str_from(below, gdj_str_starts_with(below, STR("/"))));
}

Str gdj_identity_of(Arena *arena, Str path) {
    Str folder = gdj_existing_folder(arena, gdj_path_parent(path));
    return folder.length ? gdj_path_moved(arena, path, folder, gdj_path_real(arena, folder))
                         : gdj_str_copy(arena, path);
}
