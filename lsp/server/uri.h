// `file:` URIs, and the identity of the files that they name.
#ifndef GDJ_URI_H
#define GDJ_URI_H
#include "analysis/base/str.h"

// Empty unless `uri` names a local file.
Str gdj_path_of_uri(Arena *arena, Str uri);
Str gdj_uri_of_path(Arena *arena, Str path);
// `path` with the links among its folders resolved, so that every way to a file gives the same. The file
// need not exist.
Str gdj_identity_of(Arena *arena, Str path);
// The nearest folder at or above `path` that exists.
Str gdj_existing_folder(Arena *arena, Str path);
// `path`, which lies within `from`, as it would lie within `to`.
Str gdj_path_moved(Arena *arena, Str path, Str from, Str to);
#endif
