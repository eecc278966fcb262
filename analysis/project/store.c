#include "analysis/project/store.h"

#include "analysis/base/parallel.h"
#include "analysis/project/disk.h"
#include "analysis/project/native.h"

#include <stdatomic.h>

FileStore *gdj_store_new(void) {
    Arena *arena = gdj_arena_new();
    FileStore *store = NEW(arena, FileStore);
    store->arena = arena;
    store->parser = gdj_parser_new();
    return store;
}

void gdj_store_free(FileStore *store) {
    VEC_EACH (file, store->files)
        gdj_arena_free((*file)->arena);
    gdj_parser_free(store->parser);
    gdj_arena_free(store->arena);
}

SourceFile *gdj_store_file(FileStore *store, Str path, Language language) {
    MapEntry *entry = gdj_map_entry(store->arena, &store->by_path, path);
    if (!entry->value) {
        SourceFile *file = entry->value = NEW(store->arena, SourceFile);
        file->path = entry->key = gdj_str_copy(store->arena, path);
        file->language = language;
        VEC_PUSH(store->arena, store->files, file);
    }
    return entry->value;
}

// Takes `arena`, which holds `text`.
static void replace_version(SourceFile *file, Parser *parser, Arena *arena, Str text, const char *error) {
    if (!error && text.length && memchr(text.data, '\0', text.length))
        error = "it is not UTF-8 text (it may be UTF-16); save it as UTF-8";
    gdj_arena_free(file->arena);
    file->arena = arena;
    file->text = error ? STR("") : text;
    file->unit = error ? NULL : gdj_parse(arena, parser, file->language, text);
    file->read_error = error;
    file->lines = (LineIndex){0};
}

void gdj_store_set_text(FileStore *store, SourceFile *file, Str text) {
    Arena *arena = gdj_arena_new();
    if (text.length > LARGEST_FILE_BYTES)
        replace_version(file, store->parser, arena, STR(""), "larger than 16 MiB");
    else
        replace_version(file, store->parser, arena, gdj_str_copy(arena, text), NULL);
    file->has_unsaved_text = true;
}

typedef struct {
    const SourceFiles *files;
    bool hoards;
    atomic_uint next;
    _Atomic(Parser *) spare_parser; // The store's, for whichever thread comes first.
} Batch;

static void read_share(Batch *batch, Parser *parser) {
    for (unsigned i; (i = atomic_fetch_add(&batch->next, 1)) < batch->files->count;) {
        SourceFile *file = batch->files->items[i];
        Arena *arena = gdj_arena_new_tight(0);
        Str text = {0};
        const char *error = gdj_read_file(arena, file->path, &text);
        replace_version(file, parser, arena, text, error);
        file->has_unsaved_text = false;
    }
}

static void work(void *context) {
    Batch *batch = context;
    if (batch->hoards)
        gdj_hoard_memory();
    Parser *spare = atomic_exchange(&batch->spare_parser, NULL), *parser = spare ? spare : gdj_parser_new();
    read_share(batch, parser);
    if (!spare)
        gdj_parser_free(parser);
}

void gdj_store_read(FileStore *store, const SourceFiles *files) {
    enum { FILES_PER_HUGE_PAGE = 64 };
    Batch batch = {files, store->may_hoard && files->count >= FILES_PER_HUGE_PAGE,
                   .spare_parser = store->parser};
    gdj_run_on_cores(files->count, work, &batch);
}

const LineIndex *gdj_source_lines(SourceFile *file) {
    if (file->lines.count == 0)
        file->lines = gdj_lines_index(file->arena, file->text);
    return &file->lines;
}
