#include "analysis/compiler/pages.h"

static Page *copy_of(Arena *arena, const Page *page) {
    Page *copy = NEW(arena, Page);
    *copy = (Page){.path = gdj_str_copy(arena, page->path),
                   .text = gdj_str_copy(arena, page->text),
                   .module = gdj_str_copy(arena, page->module),
                   .root = gdj_str_copy(arena, page->root),
                   .lasts = page->lasts};
    VEC_EACH (original, page->findings) {
        Finding finding = *original;
        finding.message = gdj_str_copy(arena, finding.message);
        finding.class_name = gdj_str_copy(arena, finding.class_name);
        finding.member = gdj_str_copy(arena, finding.member);
        VEC_PUSH(arena, copy->findings, finding);
    }
    return copy;
}

Binder *gdj_binder_new(void) {
    Arena *arena = gdj_arena_new();
    Binder *binder = NEW(arena, Binder);
    *binder = (Binder){arena, .holders = 1};
    return binder;
}

void gdj_binder_add(Binder *binder, const Page *page) {
    Arena *arena = binder->arena;
    Page *copy = copy_of(arena, page);
    MapEntry *entry = gdj_map_entry(arena, &binder->by_path, copy->path);
    Pages *pages = entry->value ? entry->value : NEW(arena, Pages);
    entry->value = pages;
    VEC_PUSH(arena, *pages, copy);
    VEC_PUSH(arena, binder->pages, copy);
}

void gdj_binder_let_go(Binder *binder) {
    if (binder && --binder->holders == 0)
        gdj_arena_free(binder->arena);
}
