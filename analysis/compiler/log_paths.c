#include "analysis/compiler/log_paths.h"

#include "analysis/compiler/pages.h"
#include "analysis/project/disk.h"

enum { LONGEST_PATH_BYTES = 4096 };

static void index_path(PathFinder *finder, Str path) {
    MapEntry *entry = gdj_map_entry(finder->arena, &finder->by_name, gdj_path_name(path));
    StrVec *namesakes = entry->value ? entry->value : NEW(finder->arena, StrVec);
    entry->value = namesakes;
    VEC_PUSH(finder->arena, *namesakes, path);
}

static StrVec namesakes_of(PathFinder *finder, Str path) {
    if (finder->by_name.count == 0) {
        VEC_EACH (source, finder->workspace->store->files)
            if ((*source)->unit)
                index_path(finder, (*source)->path);
        VEC_EACH (file, finder->workspace->project->settings_files)
            if (gdj_is_build_script(*file) && gdj_disk_kind(finder->arena, *file) == DISK_FILE)
                index_path(finder, *file);
    }
    const StrVec *namesakes = gdj_map_get(&finder->by_name, gdj_path_name(path));
    return namesakes ? *namesakes : (StrVec){0};
}

static bool is_file_here(const PathFinder *finder, Str path) {
    return gdj_path_is_within(path, finder->workspace->project->root) &&
           gdj_disk_kind(finder->arena, path) == DISK_FILE;
}

// Gradle resolves symbolic links.
static Str through_links(PathFinder *finder, Str path) {
    Str root = finder->workspace->project->root, real_root = gdj_path_real(finder->arena, root);
    Str respelled = gdj_path_join(finder->arena, root, gdj_path_relative(finder->arena, real_root, path));
    if (is_file_here(finder, respelled))
        return respelled;
    Str real = gdj_path_real(finder->arena, path);
    VEC_EACH (namesake, namesakes_of(finder, path))
        if (gdj_str_equal(*namesake, path) || gdj_str_equal(gdj_path_real(finder->arena, *namesake), real))
            return *namesake;
    return STR("");
}

static uint32_t common_components(Str a, Str b) {
    uint32_t count = 0;
    for (; a.length && b.length && gdj_str_equal(gdj_path_name(a), gdj_path_name(b)); count++) {
        a = gdj_str_before_last(a, '/');
        b = gdj_str_before_last(b, '/');
    }
    return count;
}

// Any file will do that lies in the root as the logged one lay in some folder. Short of that, a source must
// share its folder's name too, or all that was logged, since a library may have a file of the same name.
static Str by_longest_suffix(PathFinder *finder, Str logged) {
    Str best = STR("");
    uint32_t longest = 0, whole = common_components(logged, logged);
    for (Str suffix = logged; suffix.length && !best.length; gdj_str_cut(&suffix, '/')) {
        Str path = gdj_path_join(finder->arena, finder->workspace->project->root, suffix);
        if (is_file_here(finder, path)) {
            best = path;
            longest = common_components(suffix, suffix);
        }
    }

    uint32_t to_beat = longest;
    VEC_EACH (namesake, namesakes_of(finder, logged)) {
        uint32_t count = common_components(logged, *namesake);
        if (count <= to_beat || count < longest || (count == 1 && whole > 1))
            continue;
        best = count > longest ? *namesake : STR("");
        longest = count;
    }
    return best;
}

Str gdj_find_logged_file(PathFinder *finder, Str logged) {
    if (logged.length == 0 || logged.length > LONGEST_PATH_BYTES)
        return STR("");
    Str path = gdj_path_join(finder->arena, finder->directory, logged);
    if (is_file_here(finder, path))
        return path;
    return finder->is_foreign ? by_longest_suffix(finder, logged) : through_links(finder, path);
}
