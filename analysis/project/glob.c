// After a mismatch only the latest star takes more, since it can take whatever an earlier one could.
#include "analysis/project/glob.h"

#include "analysis/base/utf8.h"
#include "analysis/project/disk.h"

static bool has_any_of(Str text, const char *characters) {
    for (; *characters; characters++)
        if (gdj_str_contains(text, (Str){characters, 1}))
            return true;
    return false;
}

const char *gdj_glob_fault(Str pattern) {
    if (gdj_str_starts_with(pattern, STR("/")) || gdj_str_contains(pattern, STR(":/")))
        return "must be relative to this file";
    if (gdj_str_starts_with(pattern, STR("!")) || has_any_of(pattern, "[{"))
        return "uses a syntax that is not supported; the wildcards are `*`, `**` and `?`";
    return NULL;
}

Glob gdj_glob(Arena *arena, Str folder, Str pattern) {
    Glob glob = {.base = folder};
    Str rest = pattern, first = gdj_str_cut(&rest, '/');
    if (rest.length == 0 && !gdj_str_is_one_of(first, ". .."))
        VEC_PUSH(arena, glob.names, STR("**"));
    while (pattern.length) {
        Str name = gdj_str_cut(&pattern, '/');
        if (glob.names.count == 0 && !has_any_of(name, "*?"))
            glob.base = gdj_path_join(arena, glob.base, name);
        else if (name.length)
            VEC_PUSH(arena, glob.names, name);
    }
    return glob;
}

static bool take_character(Str *pattern, Str *name) {
    if (pattern->length == 0)
        return false;
    uint32_t wanted = gdj_utf8_next(pattern), found = gdj_utf8_next(name);
    return wanted == '?' || wanted == found;
}

static bool name_matches(Str pattern, Str name) {
    Str after_star = {0}, untaken = {0};
    while (name.length || pattern.length) {
        if (gdj_str_starts_with(pattern, STR("*"))) {
            after_star = pattern = gdj_str_from(pattern, 1);
            untaken = name;
        } else if (name.length == 0 || !take_character(&pattern, &name)) {
            if (untaken.length == 0)
                return false;
            gdj_utf8_next(&untaken);
            pattern = after_star;
            name = untaken;
        }
    }
    return true;
}

bool gdj_glob_covers(const Glob *glob, Str path) {
    if (!gdj_path_is_within(path, glob->base))
        return false;
    Str rest = gdj_str_from(path, glob->base.length), untaken = {0};
    rest = gdj_str_from(rest, gdj_str_starts_with(rest, STR("/")));
    for (uint32_t at = 0, after_stars = 0; at < glob->names.count;) {
        Str pattern = glob->names.items[at++];
        if (gdj_str_is(pattern, "**")) {
            after_stars = at;
            untaken = rest;
        } else if (rest.length == 0 || !name_matches(pattern, gdj_str_cut(&rest, '/'))) {
            if (untaken.length == 0)
                return false;
            gdj_str_cut(&untaken, '/');
            at = after_stars;
            rest = untaken;
        }
    }
    return true;
}
