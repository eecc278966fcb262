// The manifest makes UTF-8 the code page, so the narrow functions take our strings as they are.
#include "analysis/project/native.h"

#include "analysis/project/disk.h"

#include <ctype.h>
#include <windows.h>

enum { DRIVE_LENGTH = 2, LONGEST_NAME_BYTES = 3 * MAX_PATH };

const char gdj_home_variable[] = "USERPROFILE";

static bool has_drive(Str path) {
    return path.length >= DRIVE_LENGTH && isalpha((unsigned char)path.data[0]) && path.data[1] == ':' &&
           (path.length == DRIVE_LENGTH || path.data[DRIVE_LENGTH] == '/');
}

size_t gdj_share_length(Str path) {
    Str rest = path;
    if (!gdj_take_prefix(&rest, "//"))
        return 0;
    Str server = gdj_str_cut(&rest, '/'), share = gdj_str_cut(&rest, '/');
    return server.length && share.length ? (size_t)(share.data + share.length - path.data) : 0;
}

static Str volume_of(Str path) {
    return gdj_str_slice(path, 0, has_drive(path) ? DRIVE_LENGTH : gdj_share_length(path));
}

static Str with_forward_slashes(Arena *arena, Str path) {
    if (!path.length || !memchr(path.data, '\\', path.length))
        return path;
    StrBuilder result = {.arena = arena};
    for (size_t at = 0; at < path.length; at++)
        gdj_append_char(&result, path.data[at] == '\\' ? '/' : path.data[at]);
    return gdj_built(&result);
}

// Merely looking at a share sends the user's credentials there, so a project's files must not lead to one.
Str gdj_path_notation(Arena *arena, Str base, Str path) {
    path = with_forward_slashes(arena, path);
    if (gdj_take_prefix(&path, "//?/UNC/"))
        path = gdj_str_concat(arena, STR("//"), path);
    gdj_take_prefix(&path, "//?/");
    if (has_drive(path))
        return gdj_str_format(arena, "%c:/%.*s", toupper((unsigned char)path.data[0]),
                              STR_ARG(gdj_str_from(path, DRIVE_LENGTH + (path.length > DRIVE_LENGTH))));
    if (!base.length || !gdj_str_starts_with(path, STR("/")))
        return path;
    Str volume = volume_of(base), share = volume_of(path);
    if (gdj_str_equal_ignoring_case(share, volume))
        path = gdj_str_from(path, share.length);
    while (gdj_str_starts_with(path, STR("//")))
        path = gdj_str_from(path, 1);
    return gdj_str_concat(arena, volume, path);
}

Str gdj_path_on_host(Arena *arena, Str host, Str path) {
    Str whole = host.length              ? gdj_str_format(arena, "//%.*s%.*s", STR_ARG(host), STR_ARG(path))
                : gdj_share_length(path) ? path
                                         : gdj_str_from(path, 1);
    whole = with_forward_slashes(arena, whole);
    return volume_of(whole).length ? whole : STR("");
}

// The wide function, since a name of 255 characters may not fit the narrow one's result.
static Str listed_name(Arena *arena, Str path) {
    wchar_t *wide = NEW_ARRAY(arena, wchar_t, path.length + 1);
    MultiByteToWideChar(CP_UTF8, 0, path.data, (int)path.length, wide, (int)path.length);
    WIN32_FIND_DATAW found;
    HANDLE search = wcspbrk(wide, L"*?<>\"") ? INVALID_HANDLE_VALUE : FindFirstFileW(wide, &found);
    if (search == INVALID_HANDLE_VALUE)
        return gdj_path_name(path);
    FindClose(search);
    char name[LONGEST_NAME_BYTES] = "";
    WideCharToMultiByte(CP_UTF8, 0, found.cFileName, -1, name, sizeof name, NULL, NULL);
    return gdj_str_copy(arena, gdj_str(name));
}

Str gdj_path_as_listed(Arena *arena, Str path) {
    size_t volume = volume_of(path).length;
    if (!volume || path.length <= volume + 1)
        return path;
    StrBuilder listed = {.arena = arena};
    gdj_append(&listed, volume_of(path));
    for (Str rest = gdj_str_from(path, volume + 1); rest.length;) {
        Str name = gdj_str_cut(&rest, '/');
        gdj_append_char(&listed, '/');
        gdj_append(&listed,
                   listed_name(arena, (Str){path.data, (size_t)(name.data + name.length - path.data)}));
    }
    return gdj_built(&listed);
}

void gdj_settle_time_zone(void) {}

void gdj_hoard_memory(void) {}
