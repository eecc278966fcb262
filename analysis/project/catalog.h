// Gradle's version catalogues, such as gradle/libs.versions.toml.
#ifndef GDJ_CATALOG_H
#define GDJ_CATALOG_H
#include "analysis/project/discovery.h"

typedef struct Catalog Catalog;

// What is not TOML is left out, and is the catalogue's mistake.
const Catalog *gdj_catalog_read(Arena *arena, const TextFile *file);
Mistake gdj_catalog_mistake(const Catalog *catalog);
// What `libs.<accessor>` stands for: a version, a plugin's `id:version` or a library's `group:name:version`.
// The origin is that of the version, if there is one.
Setting gdj_catalog_find(const Catalog *catalog, Str accessor);
#endif
