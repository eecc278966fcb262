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

static const char *check_unchanged(Str path, Str original) {
    Arena *arena = gdj_arena_new();
    Str current;
    const char *failure = gdj_read_large_file(arena, path, &current);
    failure = failure || gdj_str_equal(current, original) ? failure : "it has changed since it was read";
    gdj_arena_free(arena);
    return failure;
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

void gdj_discard_file(const StagedFile *staged) {
    uv_fs_t request;
    failure_of(&request, uv_fs_unlink(NULL, &request, staged->temporary.data, NULL));
}

const char *gdj_commit_file(const StagedFile *staged) {
    uv_fs_t request;
    const char *failure =
        failure_of(&request, uv_fs_rename(NULL, &request, staged->temporary.data, staged->path.data, NULL));
    if (failure)
        gdj_discard_file(staged);
    return failure;
}

// `staged` has its path. What is only ours to keep is not worth waiting for the disk.
static const char *write_beside(Arena *arena, StagedFile *staged, Str text, const uv_stat_t *model,
                                bool is_users) {
    uv_fs_t request;
    Str pattern = gdj_path_join(arena, gdj_path_parent(staged->path), STR(".gdjls-XXXXXX"));
    uv_file file = uv_fs_mkstemp(NULL, &request, pattern.data, NULL);
    if (file < 0)
        return failure_of(&request, file);
    staged->temporary = gdj_str_copy(arena, gdj_str(request.path));
    uv_fs_req_cleanup(&request);
    const char *failure = fill(file, text, model);
    if (!failure && is_users)
        failure = failure_of(&request, uv_fs_fsync(NULL, &request, file, NULL));
    const char *late_failure = failure_of(&request, uv_fs_close(NULL, &request, file, NULL));
    if (failure || late_failure)
        gdj_discard_file(staged);
    return failure ? failure : late_failure;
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
    return failure ? failure : check_unchanged(path, original);
}

const char *gdj_stage_file(Arena *arena, Str path, Str original, Str text, StagedFile *staged) {
    staged->path = gdj_str_copy(arena, gdj_path_real(arena, path));
    uv_stat_t facts;
    const char *failure = check_writable(staged->path, &facts);
    Str mark = gdj_mark_on_disk(arena, staged->path, original);
    return failure ? failure
                   : write_beside(arena, staged, mark.length ? gdj_str_concat(arena, mark, text) : text,
                                  &facts, true);
}

const char *gdj_replace_file(Arena *arena, Str path, Str original, Str text) {
    StagedFile staged;
    const char *failure = gdj_stage_file(arena, path, original, text, &staged);
    if (failure)
        return failure;
    // As late as possible, since nothing keeps an editor from saving meanwhile.
    failure = check_unchanged(staged.path, original);
    if (failure)
        gdj_discard_file(&staged);
    return failure ? failure : gdj_commit_file(&staged);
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
    StagedFile staged = {.path = gdj_str_copy(arena, path)};
    failure = failure ? failure : write_beside(arena, &staged, text, &facts, false);
    return failure ? failure : gdj_commit_file(&staged);
}
