#include "lsp/server/publications.h"

Publication *gdj_add_publication(Publications *publications, Str identity, Str uri, uint64_t way) {
    Arena *arena = publications->arena = publications->arena ? publications->arena : gdj_arena_new();
    Publication *publication = NEW(arena, Publication);
    *publication = (Publication){gdj_str_copy(arena, uri), .way = way};
    gdj_map_put(arena, &publications->by_identity, gdj_str_copy(arena, identity), publication);
    return publication;
}

void gdj_list_published(const Publications *publications, PathSet *identities) {
    for (uint32_t i = 0; i < publications->by_identity.capacity; i++) {
        MapEntry entry = publications->by_identity.entries[i];
        if (entry.value && ((const Publication *)entry.value)->hash)
            gdj_path_set_add(identities, entry.key);
    }
}

static size_t size_of(const Publications *publications) {
    return publications->arena ? gdj_arena_size(publications->arena) : 0;
}

void gdj_prune_publications(Publications *publications, const Documents *documents) {
    enum { TOLERATED_GROWTH_BYTES = 64 * 1024 };
    if (size_of(publications) < 2 * publications->pruned_size + TOLERATED_GROWTH_BYTES)
        return;
    Publications kept = {0};
    for (uint32_t i = 0; i < publications->by_identity.capacity; i++) {
        MapEntry entry = publications->by_identity.entries[i];
        const Publication *old = entry.value;
        if (old && (old->hash || gdj_document_of(documents, entry.key)))
            gdj_add_publication(&kept, entry.key, old->uri, old->way)->hash = old->hash;
    }
    kept.pruned_size = size_of(&kept);
    gdj_arena_free(publications->arena);
    *publications = kept;
}
