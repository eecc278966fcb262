// jvm/editor/source-hashes.json, which builds after 1.0 write.
#ifndef GDJ_SOURCE_HASHES_H
#define GDJ_SOURCE_HASHES_H
#include "analysis/base/map.h"
#include "analysis/base/md5.h"

typedef struct {
    uint64_t digest; // Of the file. 0 if it is absent, half written, or of an unfamiliar shape.
    Map by_path;     // The Md5 of each source's bytes, a byte order mark included, by its path on disk.
    StrVec paths;    // The same paths.
    StrVec roots;    // The source folders that it covers, on disk. Empty if it does not say.
} SourceHashes;

Str gdj_source_hashes_path(Arena *arena, Str godot_root);
// The result lives in `arena`.
SourceHashes gdj_read_source_hashes(Arena *arena, Str godot_root);
#endif
