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
