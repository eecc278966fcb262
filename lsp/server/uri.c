#include "lsp/server/uri.h"

#include "analysis/project/disk.h"
#include "analysis/project/native.h"

Str gdj_path_of_uri(Arena *arena, Str uri) {
    if (!gdj_str_equal_ignoring_case(gdj_str_cut(&uri, ':'), STR("file")))
        return STR("");
    Str path = gdj_percent_decoded(arena, uri), host = STR("");
    if (strlen(path.data) != path.length)
        return STR("");
    if (gdj_take_prefix(&path, "//")) {
        Str rest = path;
        host = gdj_str_cut(&rest, '/');
        path = gdj_str_from(path, host.length);
    }
    if (!gdj_str_starts_with(path, STR("/")))
        return STR("");
    return gdj_path_join(arena, STR(""),
                         gdj_path_on_host(arena, gdj_str_is(host, "localhost") ? STR("") : host, path));
}

Str gdj_uri_of_path(Arena *arena, Str path) {
    Str start = gdj_share_length(path) ? STR("file:") : STR("file://");
    if (!gdj_str_starts_with(path, STR("/")) && gdj_str_contains(path, STR(":/"))) {
        Str drive = gdj_str_cut(&path, '/');
        start = gdj_str_format(arena, "file:///%.*s/", STR_ARG(drive));
    }
    return gdj_str_concat(arena, start, gdj_percent_encoded(arena, path));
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
    path = gdj_path_as_listed(arena, path);
    Str folder = gdj_existing_folder(arena, gdj_path_parent(path));
    return folder.length ? gdj_path_moved(arena, path, folder, gdj_path_real(arena, folder))
                         : gdj_str_copy(arena, path);
}
