#include "analysis/project/replacement.h"

#include "analysis/project/disk.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

static const char *last_failure(void) {
    return uv_strerror(uv_translate_sys_error(errno));
}

Str gdj_mark_on_disk(Arena *arena, Str path, Str text) {
    Str mark = STR("\xEF\xBB\xBF");
    struct stat facts;
    bool has_mark = stat(gdj_str_copy(arena, path).data, &facts) == 0 &&
                    (size_t)facts.st_size == text.length + mark.length;
    return has_mark ? mark : STR("");
}

static const char *check_unchanged(Arena *arena, Str path, Str original) {
    Str current;
    const char *failure = gdj_read_file(arena, path, &current);
    return failure || gdj_str_equal(current, original) ? failure : "it has changed since it was read";
}

static const char *fill(int file, Str text, const struct stat *model) {
    while (text.length) {
        ssize_t count = write(file, text.data, text.length);
        if (count < 0 && errno != EINTR)
            return last_failure();
        text = gdj_str_from(text, count < 0 ? 0 : (size_t)count);
    }
    // Only the superuser may give a file away, but its group can often be kept.
    if (fchown(file, model->st_uid, model->st_gid) != 0 && fchown(file, (uid_t)-1, model->st_gid) != 0)
        errno = 0;
    return fchmod(file, model->st_mode & ~S_IFMT) == 0 ? NULL : last_failure();
}

// With an `original`, the file must still hold that.
static const char *swap_in(Arena *arena, Str path, const Str *original, Str text, const struct stat *model) {
    char *temporary = (char *)gdj_path_join(arena, gdj_path_parent(path), STR(".gdjls-XXXXXX")).data;
    int file = mkstemp(temporary);
    if (file < 0)
        return last_failure();
    const char *failure = fill(file, text, model);
    // What is only ours to keep is not worth waiting for the disk.
    if (!failure && original && fsync(file) != 0)
        failure = last_failure();
    if (close(file) != 0 && !failure)
        failure = last_failure();
    // As late as possible, since nothing keeps an editor from saving meanwhile.
    failure = failure || !original ? failure : check_unchanged(arena, path, *original);
    if (!failure && rename(temporary, path.data) != 0)
        failure = last_failure();
    if (failure)
        unlink(temporary);
    return failure;
}

static const char *check_writable(Str path, struct stat *facts) {
    if (stat(path.data, facts) != 0)
        return last_failure();
    // Renaming would ask only the folder for permission. The superuser may write anything, so the bits count
    // too.
    bool is_writable = access(path.data, W_OK) == 0 && (facts->st_mode & (S_IWUSR | S_IWGRP | S_IWOTH));
    return is_writable ? NULL : "it is read-only";
}

const char *gdj_check_replaceable(Arena *arena, Str path, Str original) {
    path = gdj_str_copy(arena, gdj_path_real(arena, path));
    const char *failure = check_writable(path, &(struct stat){0});
    if (!failure && access(gdj_str_copy(arena, gdj_path_parent(path)).data, W_OK) != 0)
        failure = "its folder is read-only";
    return failure ? failure : check_unchanged(arena, path, original);
}

const char *gdj_replace_file(Arena *arena, Str path, Str original, Str text) {
    path = gdj_str_copy(arena, gdj_path_real(arena, path));
    struct stat facts;
    const char *failure = check_writable(path, &facts);
    return failure ? failure
                   : swap_in(arena, path, &original,
                             gdj_str_concat(arena, gdj_mark_on_disk(arena, path, original), text), &facts);
}

void gdj_make_folders(Arena *arena, Str folder) {
    if (folder.length == 0 || gdj_disk_kind(arena, folder) != DISK_NOTHING)
        return;
    gdj_make_folders(arena, gdj_path_parent(folder));
    mkdir(gdj_str_copy(arena, folder).data, S_IRWXU | S_IRWXG | S_IRWXO);
}

const char *gdj_write_file(Arena *arena, Str path, Str text) {
    Str folder = gdj_str_copy(arena, gdj_path_parent(path));
    struct stat facts;
    gdj_make_folders(arena, folder);
    if (stat(folder.data, &facts) != 0)
        return last_failure();
    facts.st_mode &= S_IRUSR | S_IWUSR | S_IRGRP | S_IWGRP | S_IROTH;
    return swap_in(arena, gdj_str_copy(arena, path), NULL, text, &facts);
}
