// Starts drafts, and finds the declarations that they are about.
#include "analysis/fixes/draft.h"

Draft gdj_text_draft(Arena *arena, Language language, Str text) {
    return (Draft){
        .arena = arena, .language = language, .text = text, .index = gdj_text_index(arena, language, text)};
}

Draft gdj_draft_of(Arena *arena, const Registration *registration, ProgramFile *file) {
    Draft draft = gdj_text_draft(arena, file->unit->language, file->unit->text);
    draft.registration = registration;
    draft.file = file;
    return draft;
}

const Decl *gdj_decl_up_to(const SourceUnit *unit, uint32_t offset) {
    uint32_t count = gdj_decls_before(&unit->by_place, offset + 1);
    return count ? unit->by_place.items[count - 1] : NULL;
}

const Decl *gdj_decl_around(const SourceUnit *unit, Span span) {
    const Decl *decl = gdj_decl_up_to(unit, span.start);
    while (decl && decl->span.end < span.end)
        decl = decl->parent;
    return decl;
}

const Decl *gdj_member_decl(const ProgramFile *file, Source source) {
    const DeclVec *decls = &file->unit->by_place;
    uint32_t place = source.name_span.start;
    for (uint32_t i = gdj_decls_before(decls, place);
         i < decls->count && decls->items[i]->name_span.start == place; i++) {
        const Decl *decl = decls->items[i];
        if (decl->kind == DECL_PROPERTY || decl->kind == DECL_FUNCTION || decl->kind == DECL_PARAMETER)
            return decl;
    }
    return NULL;
}
