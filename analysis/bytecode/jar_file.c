#include "analysis/bytecode/jar_file.h"

#include "analysis/project/disk.h"
#include "analysis/project/native.h"

#include <stddef.h>
#include <stdlib.h>
#include <uv.h>

// libzip asks for a few bytes at a time, and entries that belong together mostly lie together.
enum { PAGE_BYTES = 8 * 1024, PAGE_COUNT = 32, CLOSED = -1 };

typedef struct {
    uint64_t number;
    size_t length; // 0 until it is read.
} Page;

struct JarFile {
    Str path;
    int descriptor;
    uint64_t size, position;
    zip_error_t error;
    Page pages[PAGE_COUNT];
    char bytes[PAGE_COUNT][PAGE_BYTES]; // Not cleared, so a small JAR takes little memory.
};

void gdj_rest_jar_file(JarFile *file) {
    if (file->descriptor != CLOSED)
        gdj_close_file(file->descriptor);
    file->descriptor = CLOSED;
}

static size_t read_page(JarFile *file, uint64_t number) {
    if (file->descriptor == CLOSED && gdj_open_file(file->path, &file->descriptor, &(uint64_t){0})) {
        file->descriptor = CLOSED;
        return 0;
    }
    uv_fs_t request;
    uv_buf_t buffer = uv_buf_init(file->bytes[number % PAGE_COUNT], PAGE_BYTES);
    int count =
        uv_fs_read(NULL, &request, file->descriptor, &buffer, 1, (int64_t)(number * PAGE_BYTES), NULL);
    uv_fs_req_cleanup(&request);
    return count > 0 ? (size_t)count : 0;
}

// Some of the bytes from the position on. Empty if they cannot be read.
static Str bytes_ahead(JarFile *file) {
    uint64_t number = file->position / PAGE_BYTES, offset = file->position % PAGE_BYTES;
    Page *page = &file->pages[number % PAGE_COUNT];
    if (page->length == 0 || page->number != number) {
        page->number = number;
        page->length = read_page(file, number);
    }
    return offset < page->length ? (Str){file->bytes[number % PAGE_COUNT] + offset, page->length - offset}
                                 : STR("");
}

static int64_t read_on(JarFile *file, char *data, uint64_t capacity) {
    uint64_t done = 0;
    while (done < capacity && file->position < file->size) {
        Str ahead = bytes_ahead(file);
        if (ahead.length == 0) {
            zip_error_set(&file->error, ZIP_ER_EOF, 0);
            return -1;
        }
        size_t length = ahead.length < capacity - done ? ahead.length : capacity - done;
        memcpy(data + done, ahead.data, length);
        done += length;
        file->position += length;
    }
    return (int64_t)done;
}

static int64_t seek(JarFile *file, void *arguments, uint64_t length) {
    int64_t position =
        zip_source_seek_compute_offset(file->position, file->size, arguments, length, &file->error);
    if (position < 0)
        return -1;
    file->position = (uint64_t)position;
    return 0;
}

static int64_t tell_size(const JarFile *file, zip_stat_t *facts) {
    zip_stat_init(facts);
    facts->size = file->size;
    facts->valid = ZIP_STAT_SIZE;
    return sizeof *facts;
}

static void free_file(JarFile *file) {
    gdj_rest_jar_file(file);
    zip_error_fini(&file->error);
    free(file);
}

static zip_int64_t obey(void *state, void *data, zip_uint64_t length, zip_source_cmd_t command) {
    JarFile *file = state;
    switch (command) {
    case ZIP_SOURCE_READ:
        return read_on(file, data, length);
    case ZIP_SOURCE_SEEK:
        return seek(file, data, length);
    case ZIP_SOURCE_TELL:
        return (int64_t)file->position;
    case ZIP_SOURCE_STAT:
        return tell_size(file, data);
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&file->error, data, length);
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    case ZIP_SOURCE_FREE:
        free_file(file);
        return 0;
    default: // It is opened and closed once.
        return 0;
    }
}

zip_t *gdj_open_jar_file(Str path, JarFile **file, const char **fault) {
    int descriptor;
    uint64_t size;
    if ((*fault = gdj_open_file(path, &descriptor, &size)))
        return NULL;
    gdj_settle_time_zone(); // libzip converts each entry's date.
    *file = memset(gdj_malloc(sizeof(JarFile)), 0, offsetof(JarFile, bytes));
    (*file)->path = path;
    (*file)->descriptor = descriptor;
    (*file)->size = size;
    zip_error_init(&(*file)->error);
    // libzip takes no bytes at all for an archive without entries.
    zip_source_t *source = size ? zip_source_function_create(obey, *file, NULL) : NULL;
    zip_t *jar = source ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL;
    if (!source)
        free_file(*file);
    else if (!jar)
        zip_source_free(source);
    *fault = "it is truncated, or is not a JAR";
    return jar;
}
