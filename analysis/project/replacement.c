#include "analysis/project/replacement.h"

#include "analysis/project/disk.h"

#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

// Ends a request that has run. Returns why it failed, or NULL.
static const char *failure_of(uv_fs_t *request, int status) {
    uv_fs_req_cleanup(request);
    return status < 0 ? uv_strerror(status) : NULL;
}

static const char *look_at(Str path, uv_stat_t *facts) {
    uv_fs_t request;
    int status = uv_fs_stat(NULL, &request, path.data, NULL);
    *facts = status == 0 ? request.statbuf : (uv_stat_t){0};
    return failure_of(&request, status);
}

static bool may_write(Str path) {
    uv_fs_t request;
    return !failure_of(&request, uv_fs_access(NULL, &request, path.data, W_OK, NULL));
}

Str gdj_mark_on_disk(Arena *arena, Str path, Str text) {
    Str mark = BYTE_ORDER_MARK;
    return gdj_file_stamp(arena, path).size == text.length + mark.length ? mark : STR("");
}

static const char *check_unchanged(Arena *arena, Str path, Str original) {
    Str current;
    const char *failure = gdj_read_file(arena, path, &current);
    return failure || gdj_str_equal(current, original) ? failure : "it has changed since it was read";
}

static bool give_to(uv_file file, uv_uid_t user, uv_gid_t group) {
    uv_fs_t request;
    return !failure_of(&request, uv_fs_fchown(NULL, &request, file, user, group, NULL));
}

static const char *fill(uv_file file, Str text, const uv_stat_t *model) {
    int status = gdj_write_all(file, text);
    if (status < 0)
        return uv_strerror(status);
    // Only the superuser may give a file away, but its group can often be kept.
    if (!give_to(file, (uv_uid_t)model->st_uid, (uv_gid_t)model->st_gid))
        give_to(file, (uv_uid_t)-1, (uv_gid_t)model->st_gid);
    uv_fs_t request;
    return failure_of(&request, uv_fs_fchmod(NULL, &request, file, (int)model->st_mode & ~S_IFMT, NULL));
}

// With an `original`, the file must still hold that.
static const char *swap_in(Arena *arena, Str path, const Str *original, Str text, const uv_stat_t *model) {
    uv_fs_t request;
    Str pattern = gdj_path_join(arena, gdj_path_parent(path), STR(".gdjls-XXXXXX"));
    uv_file file = uv_fs_mkstemp(NULL, &request, pattern.data, NULL);
    if (file < 0)
        return failure_of(&request, file);
    const char *temporary = gdj_str_copy(arena, gdj_str(request.path)).data;
    uv_fs_req_cleanup(&request);
    const char *failure = fill(file, text, model);
    // What is only ours to keep is not worth waiting for the disk.
    if (!failure && original)
        failure = failure_of(&request, uv_fs_fsync(NULL, &request, file, NULL));
    const char *late_failure = failure_of(&request, uv_fs_close(NULL, &request, file, NULL));
    failure = failure ? failure : late_failure;
    // As late as possible, since nothing keeps an editor from saving meanwhile.
    failure = failure || !original ? failure : check_unchanged(arena, path, *original);
    if (!failure)
        failure = failure_of(&request, uv_fs_rename(NULL, &request, temporary, path.data, NULL));
    if (failure)
        failure_of(&request, uv_fs_unlink(NULL, &request, temporary, NULL));
    return failure;
}

static const char *check_writable(Str path, uv_stat_t *facts) {
    const char *failure = look_at(path, facts);
    if (failure)
        return failure;
    // Renaming would ask only the folder for permission. The superuser may write anything, so the bits count
    // too.
    return may_write(path) && (facts->st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) ? NULL : "it is read-only";
}

const char *gdj_check_replaceable(Arena *arena, Str path, Str original) {
    path = gdj_str_copy(arena, gdj_path_real(arena, path));
    const char *failure = check_writable(path, &(uv_stat_t){0});
    if (!failure && !may_write(gdj_str_copy(arena, gdj_path_parent(path))))
        failure = "its folder is read-only";
    return failure ? failure : check_unchanged(arena, path, original);
}

const char *gdj_replace_file(Arena *arena, Str path, Str original, Str text) {
    path = gdj_str_copy(arena, gdj_path_real(arena, path));
    uv_stat_t facts;
    const char *failure = check_writable(path, &facts);
    return failure ? failure
                   : swap_in(arena, path, &original,
                             gdj_str_concat(arena, gdj_mark_on_disk(arena, path, original), text), &facts);
}

void gdj_make_folders(Arena *arena, Str folder) {
    if (folder.length == 0 || gdj_disk_kind(arena, folder) != DISK_NOTHING)
        return;
    gdj_make_folders(arena, gdj_path_parent(folder));
    uv_fs_t request;
    failure_of(&request, uv_fs_mkdir(NULL, &request, gdj_str_copy(arena, folder).data,
                                     S_IRWXU | S_IRWXG | S_IRWXO, NULL));
}

const char *gdj_write_file(Arena *arena, Str path, Str text) {
    Str folder = gdj_str_copy(arena, gdj_path_parent(path));
    uv_stat_t facts;
    gdj_make_folders(arena, folder);
    const char *failure = look_at(folder, &facts);
    // Windows calls folders read-only that are not.
    facts.st_mode = (facts.st_mode & (S_IRGRP | S_IWGRP | S_IROTH)) | S_IRUSR | S_IWUSR;
    return failure ? failure : swap_in(arena, gdj_str_copy(arena, path), NULL, text, &facts);
}
