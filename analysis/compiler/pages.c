#include "analysis/compiler/pages.h"

Page *gdj_page_copy(Arena *arena, const Page *page) {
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

Language gdj_language_to_lex(Str path) {
    Language language;
    if (gdj_language_of_path(path, &language))
        return language;
    return gdj_str_ends_with(path, STR(".kts")) ? LANGUAGE_KOTLIN : LANGUAGE_GROOVY;
}

bool gdj_is_build_script(Str path) {
    return gdj_str_ends_with(path, STR(".gradle")) || gdj_str_ends_with(path, STR(".gradle.kts"));
}
