#include "analysis/project/disk.h"

#include "analysis/project/native.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <uv.h>

enum { LONGEST_PATH = 32 * 1024 };

// 1 for `/x`, 3 for `C:/x`, 5 for `//a/b/x` on Windows, 0 for a relative path.
static size_t root_length(Str path) {
    if (path.length >= 3 && path.data[0] != '/' && path.data[1] == ':' && path.data[2] == '/')
        return 3;
    size_t share = gdj_share_length(path);
    return share ? share : gdj_str_starts_with(path, STR("/"));
}

bool gdj_path_is_absolute(Arena *arena, Str path) {
    return root_length(gdj_path_notation(arena, STR(""), path)) > 0;
}

Str gdj_path_parent(Str path) {
    size_t root = root_length(path);
    if (path.length <= root)
        return STR("");
    Str parent = gdj_str_before_last(path, '/');
    return parent.length < root ? gdj_str_slice(path, 0, root) : parent;
}

Str gdj_path_join(Arena *arena, Str base, Str relative) {
    relative = gdj_path_notation(arena, base, relative);
    size_t root = root_length(relative);
    Str start = root ? gdj_str_slice(relative, 0, root) : base;
    char *data = gdj_arena_alloc(arena, start.length + relative.length + 2);
    size_t length = start.length;
    if (length)
        memcpy(data, start.data, length);
    for (Str rest = gdj_str_from(relative, root); rest.length;) {
        Str name = gdj_str_cut(&rest, '/');
        if (gdj_str_is(name, "..")) {
            Str path = {data, length};
            length = length > root_length(path) ? gdj_path_parent(path).length : length;
        } else if (name.length && !gdj_str_is(name, ".")) {
            if (length && data[length - 1] != '/')
                data[length++] = '/';
            memcpy(data + length, name.data, name.length);
            length += name.length;
        }
    }
    data[length] = '\0';
    return (Str){data, length};
}

Str gdj_path_absolute(Arena *arena, Str path) {
    char directory[LONGEST_PATH];
    size_t length = sizeof directory;
    bool is_known = uv_cwd(directory, &length) == 0;
    Str base = gdj_path_notation(arena, STR(""), is_known ? (Str){directory, length} : STR("/"));
    bool names_share = gdj_share_length(gdj_path_notation(arena, STR(""), path));
    return gdj_path_as_listed(arena, gdj_path_join(arena, names_share ? STR("") : base, path));
}

bool gdj_path_is_within(Str path, Str directory) {
    return directory.length && gdj_str_starts_with(path, directory) &&
           (path.length == directory.length || path.data[directory.length] == '/' ||
            directory.data[directory.length - 1] == '/');
}

Str gdj_path_relative(Arena *arena, Str base, Str path) {
    StrBuilder way = {.arena = arena};
    for (; !gdj_path_is_within(path, base); base = gdj_path_parent(base)) {
        if (base.length == 0)
            return gdj_str_copy(arena, path); // On another drive.
        gdj_append(&way, way.length ? STR("/..") : STR(".."));
    }
    Str below = gdj_str_from(path, base.length);
    below = gdj_str_from(below, gdj_str_starts_with(below, STR("/")));
    if (way.length && below.length)
        gdj_append_char(&way, '/');
    gdj_append(&way, below);
    return way.length ? gdj_built(&way) : STR(".");
}

Str gdj_path_moved(Arena *arena, Str path, Str from, Str to) {
    Str below = gdj_str_from(path, from.length);
    return gdj_path_join(arena, to, gdj_str_from(below, gdj_str_starts_with(below, STR("/"))));
}

// A path may be a slice of a longer one.
static const char *c_path(Arena *arena, Str path) {
    return gdj_str_copy(arena, path).data;
}

static DiskKind kind_of_mode(uint64_t mode) {
    return (mode & S_IFMT) == S_IFREG ? DISK_FILE : (mode & S_IFMT) == S_IFDIR ? DISK_FOLDER : DISK_OTHER;
}

DiskKind gdj_disk_kind(Arena *arena, Str path) {
    uv_fs_t request;
    int status = uv_fs_stat(NULL, &request, c_path(arena, path), NULL);
    DiskKind kind = status == 0           ? kind_of_mode(request.statbuf.st_mode)
                    : status == UV_EACCES ? DISK_OTHER
                                          : DISK_NOTHING;
    uv_fs_req_cleanup(&request);
    return kind;
}

static int64_t nanoseconds_of(uv_timespec_t time) {
    return (int64_t)((uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec);
}

FileStamp gdj_file_stamp(Arena *arena, Str path) {
    uv_fs_t request;
    FileStamp stamp = {.exists = uv_fs_stat(NULL, &request, c_path(arena, path), NULL) == 0};
    if (stamp.exists) {
        stamp.modified = nanoseconds_of(request.statbuf.st_mtim);
        stamp.size = request.statbuf.st_size;
        stamp.changed = nanoseconds_of(request.statbuf.st_ctim);
    }
    uv_fs_req_cleanup(&request);
    return stamp;
}

Str gdj_path_real(Arena *arena, Str path) {
    uv_fs_t request;
    if (uv_fs_realpath(NULL, &request, c_path(arena, path), NULL) == 0)
        path = gdj_path_join(arena, STR(""), gdj_str(request.ptr));
    uv_fs_req_cleanup(&request);
    return path;
}

Str gdj_existing_folder(Arena *arena, Str path) {
    while (gdj_path_parent(path).length && gdj_disk_kind(arena, path) != DISK_FOLDER)
        path = gdj_path_parent(path);
    return path;
}

Str gdj_identity_of(Arena *arena, Str path) {
    path = gdj_path_as_listed(arena, path);
    Str folder = gdj_existing_folder(arena, gdj_path_parent(path));
    return folder.length ? gdj_path_moved(arena, path, folder, gdj_path_real(arena, folder))
                         : gdj_str_copy(arena, path);
}

static const char *regular_file_size(uv_file file, uint64_t *size) {
    uv_fs_t request;
    int status = uv_fs_fstat(NULL, &request, file, NULL);
    uv_stat_t facts = request.statbuf;
    uv_fs_req_cleanup(&request);
    if (status < 0)
        return uv_strerror(status);
    *size = facts.st_size;
    return kind_of_mode(facts.st_mode) == DISK_FILE ? NULL : "not a regular file";
}

void gdj_close_file(int file) {
    uv_fs_t request;
    uv_fs_close(NULL, &request, file, NULL);
    uv_fs_req_cleanup(&request);
}

const char *gdj_open_file(Str path, int *file, uint64_t *size) {
    Arena *scratch = gdj_arena_new();
    uv_fs_t request;
    // Opening a pipe would otherwise wait for a writer.
    *file = uv_fs_open(NULL, &request, c_path(scratch, path), UV_FS_O_RDONLY | UV_FS_O_NONBLOCK, 0, NULL);
    uv_fs_req_cleanup(&request);
    gdj_arena_free(scratch);
    if (*file < 0)
        return uv_strerror(*file);
    const char *failure = regular_file_size(*file, size);
    if (failure)
        gdj_close_file(*file);
    return failure;
}

const char *gdj_read_chunk(int file, char *data, size_t capacity, size_t *length) {
    *length = 0;
    for (int count = 1; count > 0 && *length < capacity; *length += (size_t)count) {
        uv_fs_t request;
        uv_buf_t buffer = uv_buf_init(data + *length, (unsigned)(capacity - *length));
        count = uv_fs_read(NULL, &request, file, &buffer, 1, -1, NULL);
        uv_fs_req_cleanup(&request);
        if (count < 0)
            return uv_strerror(count);
    }
    return NULL;
}

int gdj_write_all(int file, Str bytes) {
    while (bytes.length) {
        uv_fs_t request;
        uv_buf_t buffer = uv_buf_init((char *)bytes.data, (unsigned)bytes.length);
        int count = uv_fs_write(NULL, &request, file, &buffer, 1, -1, NULL);
        uv_fs_req_cleanup(&request);
        if (count < 0)
            return count;
        bytes = gdj_str_from(bytes, (size_t)count);
    }
    return 0;
}

static const char *read_bytes(Arena *arena, int file, size_t size, Str *text) {
    char *data = gdj_arena_alloc(arena, size + 1);
    Str all = {data, 0}, mark = BYTE_ORDER_MARK;
    const char *failure = gdj_read_chunk(file, data, size, &all.length);
    if (!failure)
        *text = gdj_str_from(all, gdj_str_starts_with(all, mark) ? mark.length : 0);
    return failure;
}

typedef struct {
    size_t bytes;
    const char *refusal;
} SizeLimit;

static const char *read_start(Arena *arena, Str path, size_t limit, SizeLimit largest, Str *text) {
    int file;
    uint64_t size = 0;
    const char *failure = gdj_open_file(path, &file, &size);
    if (failure)
        return failure;
    size = size < limit ? size : limit;
    failure = size > largest.bytes ? largest.refusal : read_bytes(arena, file, size, text);
    gdj_close_file(file);
    return failure;
}

const char *gdj_read_head(Arena *arena, Str path, size_t limit, Str *text) {
    return read_start(arena, path, limit, (SizeLimit){LARGEST_FILE_BYTES, "larger than 16 MiB"}, text);
}

const char *gdj_read_large_file(Arena *arena, Str path, Str *text) {
    enum { LARGEST_REWRITTEN_BYTES = 256 * 1024 * 1024 };
    return read_start(arena, path, SIZE_MAX, (SizeLimit){LARGEST_REWRITTEN_BYTES, "larger than 256 MiB"},
                      text);
}

const char *gdj_read_file(Arena *arena, Str path, Str *text) {
    return gdj_read_head(arena, path, SIZE_MAX, text);
}

static DiskKind kind_of_entry(Arena *arena, Str folder, uv_dirent_t entry) {
    switch (entry.type) {
    case UV_DIRENT_FILE:
        return DISK_FILE;
    case UV_DIRENT_DIR:
        return DISK_FOLDER;
    case UV_DIRENT_LINK:
        return DISK_LINK;
    case UV_DIRENT_UNKNOWN: { // Some file systems do not say. A folder might then be a link.
        DiskKind kind = gdj_disk_kind(arena, gdj_path_join(arena, folder, gdj_str(entry.name)));
        return kind == DISK_FOLDER ? DISK_LINK : kind;
    }
    default:
        return DISK_OTHER;
    }
}

const char *gdj_list_folder(Arena *arena, Str path, Listing *listing) {
    uv_fs_t request;
    int status = uv_fs_scandir(NULL, &request, c_path(arena, path), 0, NULL);
    *listing = (Listing){0};
    for (uv_dirent_t entry; status >= 0 && uv_fs_scandir_next(&request, &entry) == 0;)
        VEC_PUSH(arena, *listing,
                 (FolderEntry){gdj_str_copy(arena, gdj_str(entry.name)), kind_of_entry(arena, path, entry)});
    uv_fs_req_cleanup(&request);
    // libuv leaves the order to the file system on Windows. An entry starts with its name.
    if (listing->count > 1)
        qsort(listing->items, listing->count, sizeof(FolderEntry), gdj_str_order);
    return status < 0 ? uv_strerror(status) : NULL;
}
