// `file:` URIs.
#ifndef GDJ_URI_H
#define GDJ_URI_H
#include "analysis/base/str.h"

// Empty unless `uri` names a local file.
Str gdj_path_of_uri(Arena *arena, Str uri);
Str gdj_uri_of_path(Arena *arena, Str path);
#endif
