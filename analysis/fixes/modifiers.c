// Edits a declaration's header: the keywords before its name, and what it extends.
#include "analysis/fixes/draft.h"

static Tokens head_of(const Draft *draft, const Decl *decl) {
    return gdj_draft_tokens(draft, (Span){decl->span.start, decl->name_span.start});
}

static bool is_in_annotation(const Decl *decl, Token token) {
    VEC_EACH (use, decl->annotations)
        if (use->span.start <= token.span.start && token.span.end <= use->span.end)
            return true;
    return false;
}

// The next token that is no part of an annotation.
static Token take_keyword(Tokens *tokens, const Decl *decl) {
    while (!gdj_at_end(tokens) && is_in_annotation(decl, tokens->next))
        gdj_take(tokens);
    return gdj_take(tokens);
}

// The first of these words among the modifiers and keywords before the name. Empty if there is none.
static Span find_modifier(const Draft *draft, const Decl *decl, const char *words) {
    if (!decl)
        return (Span){0};
    Tokens tokens = head_of(draft, decl);
    Token token;
    do
        token = take_keyword(&tokens, decl);
    while (token.kind != TOKEN_END && !(token.kind == TOKEN_WORD && gdj_str_is_one_of(token.text, words)));
    if (draft->language == LANGUAGE_SCALA && gdj_at(&tokens, "[")) // private[this]
        gdj_take_brackets(&tokens);
    return token.kind == TOKEN_END ? (Span){0} : (Span){token.span.start, tokens.previous_end};
}

void gdj_remove_modifier(Draft *draft, const Decl *decl, const char *words) {
    gdj_remove(draft, find_modifier(draft, decl, words));
}

// It goes after the annotations, and after any of the modifiers `earlier`.
static void add_modifier(Draft *draft, const Decl *decl, const char *word, const char *earlier) {
    Tokens tokens = head_of(draft, decl);
    Token token;
    do
        token = take_keyword(&tokens, decl);
    while (token.kind == TOKEN_WORD && gdj_str_is_one_of(token.text, earlier));
    gdj_insert(draft, token.span.start, gdj_str_format(draft->arena, "%s ", word));
}

static bool can_be_public_in_java(const Draft *draft, const Decl *decl) {
    Str stem = gdj_str_before_last(gdj_str_after_last(draft->file->path, '/'), '.');
    return decl->kind != DECL_PARAMETER && (decl->parent || gdj_str_equal(stem, decl->name));
}

void gdj_make_public(Draft *draft, const Decl *decl) {
    if (!gdj_require(draft, decl && !gdj_decl_has(decl, MOD_PUBLIC | MOD_LOCAL)))
        return;
    Span written = find_modifier(draft, decl, "private protected internal");
    // Kotlin's overrides are as visible as what they override, unless they say otherwise.
    bool needs_keyword = draft->language == LANGUAGE_JAVA ||
                         (draft->language == LANGUAGE_KOTLIN && gdj_decl_has(decl, MOD_OVERRIDE));
    bool is_bare_accessor =
        decl->kind == DECL_ACCESSOR && decl->span.end == decl->name_span.end && decl->annotations.count == 0;
    gdj_require(draft, draft->language != LANGUAGE_JAVA || can_be_public_in_java(draft, decl));
    if (!needs_keyword)
        gdj_remove(draft, is_bare_accessor ? decl->span : written);
    else if (gdj_span_is_empty(written))
        add_modifier(draft, decl, "public", "");
    else
        gdj_replace(draft, written, STR("public"));
}

// Whether one statement declares it along with others, as in `int a, b`.
static bool shares_modifiers(const Draft *draft, const Decl *decl) {
    const DeclVec *siblings =
        decl->parent ? &decl->parent->extras->members : &draft->file->unit->declarations;
    uint32_t at = gdj_decls_before(siblings, decl->name_span.start);
    for (uint32_t i = at ? at - 1 : 0; i <= at + 1 && i < siblings->count; i++)
        if (siblings->items[i] != decl && siblings->items[i]->span.start == decl->span.start)
            return true;
    return false;
}

void gdj_set_mutable(Draft *draft, const Decl *decl, bool is_mutable) {
    if (!gdj_require(draft, decl && decl->kind != DECL_FUNCTION && !shares_modifiers(draft, decl)))
        return;
    Span keyword = find_modifier(draft, decl, is_mutable ? "val" : "var");
    if (draft->language == LANGUAGE_JAVA && is_mutable)
        gdj_remove_modifier(draft, decl, "final");
    else if (draft->language == LANGUAGE_JAVA)
        add_modifier(draft, decl, "final", "public protected private static");
    else if (gdj_require(draft, !gdj_span_is_empty(keyword)))
        gdj_replace(draft, keyword, is_mutable ? STR("var") : STR("val"));
}

void gdj_add_supertype(Draft *draft, const Class *class, Str superclass) {
    const Decl *decl = class->decl, *constructor = gdj_primary_constructor(class);
    gdj_require(draft, decl->extras->supertypes.count + decl->extras->type_parameters.count == 0);
    // Without a constructor in its header, Kotlin leaves the call to the others.
    bool is_called = true;
    VEC_EACH (member, decl->extras->members)
        is_called &= constructor || (*member)->kind != DECL_CONSTRUCTOR;
    gdj_insert(draft, constructor ? constructor->span.end : decl->name_span.end,
               draft->language == LANGUAGE_KOTLIN
                   ? gdj_str_format(draft->arena, " : %.*s%s", STR_ARG(superclass), is_called ? "()" : "")
                   : gdj_str_concat(draft->arena, STR(" extends "), superclass));
}
