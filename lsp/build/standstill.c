#include "lsp/build/standstill.h"

#include "analysis/freshness/fingerprint.h"
#include "analysis/project/disk.h"

// 0 if one is a folder, whose time says nothing of what is below it.
static uint64_t with_libraries(uint64_t hash, Arena *arena, const Classpath *classpath) {
    VEC_EACH (entry, classpath->entries) {
        if (!hash || gdj_disk_kind(arena, entry->path) != DISK_FILE)
            return 0;
        uint64_t changed = (uint64_t)gdj_file_stamp(arena, entry->path).changed;
        hash = gdj_hash_number(gdj_str_hash(hash, entry->path), changed << 1 | entry->may_be_stale) | 1;
    }
    return hash;
}

uint64_t gdj_library_times(const Workspace *workspace) {
    Arena *arena = gdj_arena_new();
    uint64_t hash = 1;
    VEC_EACH_VALUE (analysis, workspace->analyses) {
        Classpath classpath = gdj_find_classpath(arena, workspace->project, analysis->module);
        hash = with_libraries(hash, arena, &classpath);
    }
    gdj_arena_free(arena);
    return hash;
}

static bool is_as_on_disk(const SourceFile *source) {
    Arena *arena = gdj_arena_new();
    Str text;
    bool is = !gdj_read_file(arena, source->path, &text) && gdj_str_equal(text, source->text);
    gdj_arena_free(arena);
    return is;
}

bool gdj_has_stood_still(const Workspace *workspace, uint64_t library_times) {
    Arena *arena = gdj_arena_new();
    const Project *now = gdj_project_discover(arena, workspace->project->start, &(Str){0});
    bool has = now && gdj_project_digest(now) == gdj_project_digest(workspace->project) && library_times &&
               library_times == gdj_library_times(workspace);
    gdj_arena_free(arena);
    VEC_EACH_VALUE (source, workspace->store->files)
        has = has && is_as_on_disk(source);
    return has;
}
