#include "analysis/syntax/declarations.h"

uint32_t gdj_decls_before(const DeclVec *decls, uint32_t offset) {
    uint32_t low = 0, high = decls->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (decls->items[middle]->name_span.start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Str gdj_sibling_key(Arena *arena, const Decl *decl) {
    return gdj_str_concat(arena, (Str){(const char *)&decl->parent, sizeof(Decl *)}, decl->name);
}
