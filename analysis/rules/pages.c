#include "analysis/rules/pages.h"

// From embedded.S. Each page comes after a form feed.
extern const char gdj_rule_pages[], gdj_rule_pages_end[];

static Str after(Str text, Str marker) {
    ptrdiff_t at = gdj_str_find(text, marker);
    return at < 0 ? STR("") : gdj_str_from(text, (size_t)at + marker.length);
}

static Str first_paragraph(Arena *arena, Str text) {
    StrBuilder paragraph = {.arena = arena};
    for (Str line; (line = gdj_str_cut(&text, '\n')).length;)
        gdj_append_format(&paragraph, "%s%.*s", paragraph.length ? " " : "", STR_ARG(line));
    return gdj_built(&paragraph);
}

RulePage gdj_page_of_rule(Arena *arena, RuleId rule) {
    Str title = gdj_str_format(arena, "# %s\n\n", gdj_rule(rule)->name), text = STR("");
    for (Str rest = {gdj_rule_pages, (size_t)(gdj_rule_pages_end - gdj_rule_pages)};
         rest.length && !text.length;) {
        Str page = gdj_str_cut(&rest, '\f');
        text = gdj_str_starts_with(page, title) ? page : text;
    }
    return (RulePage){text, first_paragraph(arena, after(text, title)),
                      first_paragraph(arena, after(text, STR("\n## Why\n\n")))};
}
