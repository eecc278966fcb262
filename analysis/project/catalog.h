// Gradle's version catalogues, such as gradle/libs.versions.toml.
#ifndef GDJ_CATALOG_H
#define GDJ_CATALOG_H
#include "analysis/project/discovery.h"

typedef struct Catalog Catalog;

// Never fails: what is not TOML is left out.
const Catalog *gdj_catalog_read(Arena *arena, const TextFile *file);
// What `libs.<accessor>` stands for: a version, a plugin's `id:version` or a library's `group:name:version`.
// The origin is that of the version, if there is one.
Setting gdj_catalog_find(const Catalog *catalog, Str accessor);
#endif
