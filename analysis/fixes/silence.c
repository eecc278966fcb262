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

// A place between two tokens, at or shortly before `offset`. Local classes may stand in a string's template,
// and what is broken may be cut anywhere.
static uint32_t boundary_before(const SourceUnit *unit, uint32_t offset) {
    const Decl *nearest = unit && unit->errors.count == 0 ? gdj_decl_up_to(unit, offset) : NULL;
    for (const Decl *decl = nearest; decl; decl = decl->parent)
        if (gdj_decl_has(decl, MOD_LOCAL))
            nearest = decl->parent;
    return !nearest ? 0 : nearest->span.end <= offset ? nearest->span.end : nearest->span.start;
}

// The first code on the line of `offset`. TOKEN_END if a string or a comment reaches into the line.
static Token first_on_line(const Draft *draft, const SourceUnit *unit, uint32_t offset) {
    offset = gdj_line_around(draft->index, offset).start;
    Lexer lexer = gdj_lexer(draft->language, draft->text,
                            (Span){boundary_before(unit, offset), (uint32_t)draft->text.length});
    lexer.keeps_comments = true;
    Token token;
    do
        token = gdj_lexer_next(&lexer);
    while (token.kind != TOKEN_END && token.span.end <= offset);
    return token.span.start < offset ? (Token){0} : token;
}

// A comment goes above a declaration's annotations, not among them.
static uint32_t start_of_header(const SourceUnit *unit, uint32_t offset) {
    uint32_t start = offset, next = unit ? gdj_decls_before(&unit->by_place, offset) : 0;
    if (!unit || next == unit->by_place.count)
        return start;
    for (const Decl *decl = unit->by_place.items[next]; decl; decl = decl->parent)
        if (decl->span.start < start && offset <= decl->name_span.start)
            start = decl->span.start;
    return start;
}

bool gdj_silencing_fix(Arena *arena, Workspace *workspace, Str path, const Finding *finding, Fix *fix) {
    SourceFile *source = gdj_map_get(&workspace->store->by_path, path);
    if (!is_worth_silencing(finding->rule) ||
        !(source || gdj_str_is_one_of(gdj_str_after_last(path, '.'), "gradle kts")))
        return false;
    Str text = gdj_workspace_text(workspace, arena, path);
    Draft draft =
        source ? gdj_text_draft(arena, source->language, text) : gdj_script_draft(arena, path, text);
    if (finding->span.start > draft.text.length)
        return false;
    const SourceUnit *unit = source ? source->unit : NULL;
    if (source) // An editor may ask about thousands of findings at once.
        draft.index->lines = *gdj_source_lines(source);
    Token first = first_on_line(&draft, unit, start_of_header(unit, finding->span.start));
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
