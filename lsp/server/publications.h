// What the client was last sent for each file.
#ifndef GDJ_PUBLICATIONS_H
#define GDJ_PUBLICATIONS_H
#include "lsp/server/documents.h"
#include "lsp/server/path_set.h"

typedef struct {
    Str uri;       // Kept when the file is closed, since it is the client's own spelling.
    uint64_t hash; // 0 for no diagnostics.
    uint64_t way;  // A hash of the project's path, which changes when a link on the way is moved.
} Publication;

// The zero value is empty.
typedef struct {
    Arena *arena;
    Map by_identity;
    size_t pruned_size; // Of the arena.
} Publications;

// Replaces any that the file has, with one of no diagnostics.
Publication *gdj_add_publication(Publications *publications, Str identity, Str uri, uint64_t way);
// Adds the identity of each file for which the client now shows any diagnostics.
void gdj_list_published(const Publications *publications, PathSet *identities);
// Now and then forgets the files that are closed and have no diagnostics. It moves the others.
void gdj_prune_publications(Publications *publications, const Documents *documents);
#endif
