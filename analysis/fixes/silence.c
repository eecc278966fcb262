#include "analysis/fixes/silence.h"

#include "analysis/fixes/gradle_edits.h"
#include "analysis/rules/rule_names.h"

static bool is_worth_silencing(RuleId rule) {
    static const RuleId passing[] = {RULE_UNUSED_IGNORE, RULE_STALE_SCRIPT,     RULE_STALE_BUILD,
                                     RULE_NEVER_BUILT,   RULE_UNREADABLE_BUILD, RULE_COMPILE_ERROR,
                                     RULE_BUILD_FAILED};
    for (size_t i = 0; i < COUNT_OF(passing); i++)
        if (rule == passing[i])
            return false;
    return !gdj_is_about_reading(rule);
}

// The first code on the line of `offset`. TOKEN_END if a string or a comment reaches into the line.
static Token first_on_line(const Draft *draft, uint32_t offset) {
    offset = gdj_line_around(draft->index, offset).start;
    Lexer lexer = gdj_lexer(draft->language, draft->text, gdj_whole_text(draft));
    lexer.keeps_comments = true;
    Token token;
    do
        token = gdj_lexer_next(&lexer);
    while (token.kind != TOKEN_END && token.span.end <= offset);
    return token.span.start < offset ? (Token){0} : token;
}

// A comment goes above a declaration's annotations, not among them.
static uint32_t start_of_header(const SourceUnit *unit, uint32_t offset) {
    uint32_t start = offset;
    for (uint32_t i = 0; unit && i < unit->all.count; i++)
        if (unit->all.items[i]->span.start < start && offset <= unit->all.items[i]->name_span.start)
            start = unit->all.items[i]->span.start;
    return start;
}

bool gdj_silencing_fix(Arena *arena, Workspace *workspace, Str path, const Finding *finding, Fix *fix) {
    const SourceFile *source = gdj_map_get(&workspace->store->by_path, path);
    if (!is_worth_silencing(finding->rule) ||
        !(source || gdj_str_is_one_of(gdj_str_after_last(path, '.'), "gradle kts")))
        return false;
    Str text = gdj_workspace_text(workspace, arena, path);
    Draft draft =
        source ? gdj_text_draft(arena, source->language, text) : gdj_script_draft(arena, path, text);
    if (finding->span.start > draft.text.length)
        return false;
    Token first = first_on_line(&draft, start_of_header(source ? source->unit : NULL, finding->span.start));
    if (first.kind == TOKEN_END)
        return false;
    const char *name = gdj_rule(finding->rule)->name;
    gdj_insert(&draft, first.span.start,
               gdj_str_format(arena, "// gdjls: ignore[%s]%.*s", name,
                              STR_ARG(gdj_line_break(&draft, first.span.start))));
    *fix = (Fix){.title = gdj_str_format(arena, "Ignore `%s` here", name), .safety = FIX_CHOICE};
    VEC_PUSH(arena, fix->files, (FileEdits){path, draft.edits});
    return true;
}
