// Paths and file reads. A path is absolute, with forward slashes and no `.`, `..` or trailing slash.
#ifndef GDJ_DISK_H
#define GDJ_DISK_H
#include "analysis/base/str.h"

enum { LARGEST_FILE_BYTES = 16 * 1024 * 1024 };
#define BYTE_ORDER_MARK STR("\xEF\xBB\xBF")

// Resolves `relative`, which may itself be absolute, against `base`, without touching the disk.
Str gdj_path_join(Arena *arena, Str base, Str relative);
bool gdj_path_is_absolute(Arena *arena, Str path);
// Resolves a path that the user gave against the working directory.
Str gdj_path_absolute(Arena *arena, Str path);
// The way from the directory `base` to `path`; `.` if they are the same.
Str gdj_path_relative(Arena *arena, Str base, Str path);
// Empty for a root.
Str gdj_path_parent(Str path);
// The last component.
static inline Str gdj_path_name(Str path) {
    return gdj_str_after_last(path, '/');
}
// Whether `path` is `directory` or lies below it.
bool gdj_path_is_within(Str path, Str directory);
// `path`, which lies within `from`, as it would lie within `to`.
Str gdj_path_moved(Arena *arena, Str path, Str from, Str to);

// Reads a regular file, without its byte order mark, into `arena`. Safe on any thread.
// Returns NULL, or why it failed as a lower-case clause in static storage.
const char *gdj_read_file(Arena *arena, Str path, Str *text);
// The same for at most the first `limit` bytes, however large the file.
const char *gdj_read_head(Arena *arena, Str path, size_t limit, Str *text);
// For a scene that is to be rewritten, which may be far larger than a source.
const char *gdj_read_large_file(Arena *arena, Str path, Str *text);

// For a file that is read piece by piece. These fail alike. Only one that has opened is to be closed.
const char *gdj_open_file(Str path, int *file, uint64_t *size);
// Fills `data`, unless the file ends.
const char *gdj_read_chunk(int file, char *data, size_t capacity, size_t *length);
// Returns 0 or a libuv error.
int gdj_write_all(int file, Str bytes);
void gdj_close_file(int file);

typedef enum {
    DISK_NOTHING,
    DISK_FILE,
    DISK_FOLDER,
    DISK_LINK,  // Only in a listing.
    DISK_OTHER, // A pipe, a socket or a device, or something that may not be looked at.
} DiskKind;

typedef struct {
    Str name;
    DiskKind kind;
} FolderEntry;
typedef VEC(FolderEntry) Listing;

// What `path` leads to.
DiskKind gdj_disk_kind(Arena *arena, Str path);
typedef struct {
    bool exists;
    int64_t modified; // In nanoseconds since 1970.
    uint64_t size;
    int64_t changed; // The same for its content or its attributes. No program can set it back.
} FileStamp;
FileStamp gdj_file_stamp(Arena *arena, Str path);
// `path` without symbolic links; `path` itself if it leads nowhere.
Str gdj_path_real(Arena *arena, Str path);
// `path` with the links among its folders resolved, so that every way to a file gives the same. The file
// need not exist.
Str gdj_identity_of(Arena *arena, Str path);
// The nearest folder at or above `path` that exists.
Str gdj_existing_folder(Arena *arena, Str path);
// In the order of their names. Fails as gdj_read_file does.
const char *gdj_list_folder(Arena *arena, Str path, Listing *listing);
#endif
